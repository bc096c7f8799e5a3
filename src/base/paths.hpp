// Paths as text, with slashes of either kind. Nothing here looks at a disk, since a game's files may be in an archive.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace motes::detail {

/// What follows the last slash.
inline std::string file_name(std::string_view path) {
    return std::string(path.substr(path.find_last_of("/\\") + 1));
}

/// The rest: empty, or ending in a slash.
inline std::string folder_of(std::string_view path) {
    return std::string(path.substr(0, path.find_last_of("/\\") + 1));
}

/// The folder that holds `folder`, or nothing if its text does not say: as for "", "../", "/" and "C:/".
inline std::optional<std::string> parent_of(std::string_view folder) {
    std::string parent = folder_of(folder.substr(0, folder.size() - 1));
    const std::string_view last = folder.substr(parent.size());
    const bool is_named =
        last.find_first_not_of("./\\") != std::string_view::npos && last.find(':') == std::string_view::npos;
    return is_named ? std::optional(std::move(parent)) : std::nullopt;
}

} // namespace motes::detail
