#include "output_file.hpp"

#include "flags.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>

namespace motes::cli {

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

OutputFile::OutputFile(const std::string& name) : name_(name) {
    namespace fs = std::filesystem;
    std::error_code ignored; // Opening the file then says what is wrong.
    fs::path target = utf8_path(name);
    for (int links = 0; links < 40 && fs::is_symlink(target, ignored); ++links) {
        target = target.parent_path() / fs::read_symlink(target, ignored);
    }
    const fs::file_status status = fs::status(utf8_path(name), ignored);
    if (!fs::exists(status) || fs::is_regular_file(status)) {
        const std::u8string text = target.u8string();
        target_.assign(text.begin(), text.end());
        partial_ =
            fmt::format("{}motes-{:x}{:x}.partial", folder_of(target_), std::random_device()(), std::random_device()());
    }
    stream_ = std::make_unique<std::ofstream>(utf8_path(partial_.empty() ? name : partial_), std::ios::binary);
    if (!*stream_) {
        throw BadInput(fmt::format("cannot write {}: {}", name_, std::generic_category().message(errno)));
    }
}

OutputFile::~OutputFile() {
    stream_.reset();
    std::error_code ignored;
    std::filesystem::remove(utf8_path(partial_), ignored);
}

ByteSink OutputFile::sink() {
    return [this](std::string_view bytes) {
        written_ += bytes.size();
        stream_->write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        note_failure();
        return failure_.empty();
    };
}

void OutputFile::close(const Diagnostics& errors) {
    if (stream_) {
        stream_->close();
        note_failure();
        stream_.reset();
    }
    if (!failure_.empty()) {
        throw BadInput(fmt::format("cannot write {} bytes to {}: {}", written_, name_, failure_));
    }
    if (!errors.empty()) {
        throw BadInput(errors);
    }
}

void OutputFile::commit() {
    close();
    std::error_code error;
    if (!partial_.empty()) {
        std::filesystem::rename(utf8_path(partial_), utf8_path(target_), error);
    }
    if (error) {
        throw BadInput(fmt::format("cannot write {}: {}", name_, error.message()));
    }
    partial_.clear();
}

void OutputFile::note_failure() {
    if (!*stream_ && failure_.empty()) {
        failure_ = std::generic_category().message(errno);
    }
}

OutputFile& OutputFiles::open(const std::string& name) {
    if (std::error_code ignored; makes_folders_) { // Opening the file then says what is wrong.
        std::filesystem::create_directories(utf8_path(folder_of(name)), ignored);
    }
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
