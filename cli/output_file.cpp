#include "output_file.hpp"

#include "flags.hpp"

#include <motes/io.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <random>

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

bool needs_writing(const std::string& path, std::string_view text, bool force) {
    if (!lower_case(path).ends_with(".toml")) {
        throw BadUsage(fmt::format("-o: the file's name must end in .toml, not \"{}\"", path));
    }
    const Result<std::string> old_text = contents(path);
    const bool is_there = old_text && old_text.value() == text;
    if (!is_there && !force && is_taken(path)) {
        throw BadInput(fmt::format("{} is there already, and is different; --force replaces it", path));
    }
    return !is_there;
}

OutputFile::OutputFile(const std::string& name)
    : name_(name), partial_(utf8_path(fmt::format("{}.{:x}.partial", name, std::random_device()()))),
      stream_(partial_, std::ios::binary) {
    check();
}

OutputFile::~OutputFile() {
    stream_.close();
    std::error_code ignored;
    std::filesystem::remove(partial_, ignored);
}

ByteSink OutputFile::sink() {
    return [this](std::string_view bytes) {
        return stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).good();
    };
}

void OutputFile::close(const Diagnostics& errors) {
    if (stream_.is_open()) {
        stream_.close();
    }
    check();
    if (!errors.empty()) {
        throw BadInput(errors);
    }
}

void OutputFile::commit(const Diagnostics& errors) {
    close(errors);
    std::error_code error;
    std::filesystem::rename(partial_, utf8_path(name_), error);
    if (error) {
        throw BadInput(fmt::format("cannot write {}: {}", name_, error.message()));
    }
}

void OutputFile::check() const {
    if (!stream_) {
        throw BadInput(fmt::format("cannot write {}: {}", name_, std::generic_category().message(errno)));
    }
}

OutputFile& OutputFiles::open(const std::string& name) {
    std::error_code ignored; // Opening the file then says what is wrong.
    std::filesystem::create_directories(utf8_path(folder_of(name)), ignored);
    return files_.emplace_back(name);
}

void OutputFiles::add(const std::string& name, std::string_view text) {
    OutputFile& file = open(name);
    file.sink()(text);
    file.close();
}

void OutputFiles::commit() {
    for (OutputFile& file : files_) {
        file.commit();
    }
}

} // namespace motes::cli
