// From paths as text to std::filesystem's, and back. On Windows, those are UTF-16, and their own conversions either use
// the user's code page or throw.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace motes::detail {

/// For a path that is to be opened. Nothing if the system needs it to be UTF-8, and it is not.
inline std::optional<std::filesystem::path> native_path(std::string_view path) {
    try {
        return std::filesystem::path(std::u8string(path.begin(), path.end()));
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

/// Its inverse. Nothing for a name on Windows that has half of a surrogate pair.
inline std::optional<std::string> text_of(const std::filesystem::path& path) {
    try {
        const std::u8string text = path.generic_u8string();
        return std::string(text.begin(), text.end());
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

/// For a path that is only to be taken apart or compared, which a game's own reader may take in any encoding. Each byte
/// becomes one character. It is without "." and "..".
inline std::filesystem::path lexical_path(std::string_view path) {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(path.data());
    return std::filesystem::path(std::u16string(bytes, bytes + path.size())).lexically_normal();
}

/// Its inverse.
inline std::string bytes_of_lexical(const std::filesystem::path& path) {
    std::string bytes;
    for (const char16_t each : path.generic_u16string()) {
        bytes.push_back(static_cast<char>(each));
    }
    return bytes;
}

} // namespace motes::detail
