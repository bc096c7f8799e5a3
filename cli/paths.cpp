#include "paths.hpp"

#include <motes/io.hpp>

namespace motes::cli {

std::filesystem::path utf8_path(const std::string& text) {
    return std::u8string(text.begin(), text.end());
}

bool is_taken(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(utf8_path(path), ignored));
}

Result<std::string> contents(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(utf8_path(path), ignored) ? read_file(path) : Diagnostic();
}

std::string folder_of(const std::string& path) {
    return path.substr(0, path.find_last_of(std::filesystem::path::preferred_separator == '/' ? "/" : "/\\") + 1);
}

std::string file_name_of(const std::string& path) {
    return path.substr(folder_of(path).size());
}

std::string stem_of(const std::string& path) {
    const std::string file = file_name_of(path);
    return file.substr(0, file.rfind('.'));
}

} // namespace motes::cli
