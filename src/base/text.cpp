#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>

namespace motes::detail {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(), [](char c) { return lower_case(c); });
    return lower;
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

int characters_in(std::string_view text) {
    const auto starts_character = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; };
    return static_cast<int>(std::count_if(text.begin(), text.end(), starts_character));
}

// Older libc++ has no from_chars for doubles, and strtod follows the game's locale.
std::optional<double> take_number(std::string_view& text) {
    constexpr std::size_t longest = 400;
    std::string digits(text.substr(0, longest));
    digits.resize(std::min(digits.size(), digits.find_first_of(", \t\r\nxX")));
    std::replace(digits.begin(), digits.end(), '.', *std::localeconv()->decimal_point);
    char* end = nullptr;
    errno = 0;
    const double number = std::strtod(digits.c_str(), &end);
    if (end == digits.c_str() || errno != 0) {
        return std::nullopt;
    }
    text.remove_prefix(static_cast<std::size_t>(end - digits.c_str()));
    return number;
}

std::string number_text(double number) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.10g", number);
    return text.data();
}

std::string_view trimmed(std::string_view text, std::string_view blanks) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return lower_case(x) == lower_case(y); });
}

} // namespace motes::detail
