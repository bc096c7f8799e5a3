// The user's paths, which are UTF-8.
#pragma once

#include <motes/result.hpp>

#include <filesystem>

namespace motes::cli {

std::filesystem::path utf8_path(const std::string& text);

/// Whether anything has that name, even a broken link.
bool is_taken(const std::string& path);
/// The bytes of a plain file.
Result<std::string> contents(const std::string& path);
/// Up to and with the last slash.
std::string folder_of(const std::string& path);
/// The rest, and that without its extension.
std::string file_name_of(const std::string& path);
std::string stem_of(const std::string& path);

} // namespace motes::cli
