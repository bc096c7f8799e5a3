#include "import/common/base64.hpp"

#include "import/common/entry.hpp"

namespace motes::importing {

std::optional<std::string> from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t held = 0;
    unsigned bits = 0;
    for (const char c : text) {
        if (const std::size_t digit = digits.find(c); digit != std::string_view::npos) {
            held = held << 6U | static_cast<std::uint32_t>(digit);
            bits += 6;
        } else if (std::string_view("= \t\r\n").find(c) == std::string_view::npos) {
            return std::nullopt;
        }
        if (bits >= 8) {
            bits -= 8;
            bytes += static_cast<char>(held >> bits);
        }
    }
    return bytes;
}

} // namespace motes::importing
