#include "output_file.hpp"

#include "flags.hpp"
#include "protection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <random>

namespace motes::cli {
namespace {

void refuse_to_lose(const std::string& name, const OwnershipTest& is_own) {
    if (is_own && is_taken(name) && !is_own(name)) {
        throw BadInput(fmt::format("{} is there already, and is not this command's own earlier output; move it away, "
                                   "or give -o another name",
                                   name));
    }
    if (is_read_only(utf8_path(name))) {
        throw BadInput(fmt::format("cannot write {}: the file is read-only", name));
    }
}

} // namespace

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

OutputFile::OutputFile(const std::string& name, OwnershipTest is_own) : name_(name), is_own_(std::move(is_own)) {
    namespace fs = std::filesystem;
    std::error_code ignored; // Opening the file then says what is wrong.
    fs::path target = utf8_path(name);
    for (int links = 0; links < 40 && fs::is_symlink(target, ignored); ++links) {
        target = target.parent_path() / fs::read_symlink(target, ignored);
    }
    const fs::file_status status = fs::status(utf8_path(name), ignored);
    // A circle of links is left for opening to refuse.
    if ((!fs::exists(status) && !fs::is_symlink(target, ignored)) || fs::is_regular_file(status)) {
        const std::u8string text = target.u8string();
        target_.assign(text.begin(), text.end());
        partial_ =
            fmt::format("{}motes-{:x}{:x}.partial", folder_of(target_), std::random_device()(), std::random_device()());
        if (const std::error_code error = create_new_file(utf8_path(partial_), fs::exists(status))) {
            throw BadInput(fmt::format("cannot write {}: {}", name_, error.message()));
        }
    }
    stream_ = std::make_unique<std::ofstream>(utf8_path(partial_.empty() ? name : partial_), std::ios::binary);
    if (!*stream_) {
        const std::string cause = std::generic_category().message(errno);
        fs::remove(utf8_path(partial_), ignored);
        throw BadInput(fmt::format("cannot write {}: {}", name_, cause));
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

// A bake can be long, so the file that is there is looked at again.
void OutputFile::prepare() {
    close();
    refuse_to_lose(name_, is_own_);
    if (std::error_code error; !partial_.empty() && std::filesystem::is_regular_file(utf8_path(target_), error)) {
        error = copy_protection(utf8_path(target_), utf8_path(partial_));
        if (error) {
            throw BadInput(fmt::format("cannot keep the permissions of {}: {}", name_, error.message()));
        }
    }
}

void OutputFile::commit() {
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

void OutputFiles::note_input(const std::string& path) {
    if (is_taken(path)) {
        inputs_.insert(path);
    }
}

FileReader OutputFiles::input_reader() {
    return [this](const std::string& path) {
        note_input(path);
        return read_file(path);
    };
}

bool OutputFiles::is_input(const std::string& path) const {
    return is_taken(path) && std::any_of(inputs_.begin(), inputs_.end(), [&](const std::string& input) {
               std::error_code ignored;
               return std::filesystem::equivalent(utf8_path(input), utf8_path(path), ignored);
           });
}

void OutputFiles::check(const std::string& name, const OwnershipTest& is_own) const {
    if (is_input(name)) {
        throw BadInput(fmt::format("{} is one of the inputs, and would be lost; give -o another name", name));
    }
    refuse_to_lose(name, is_own);
}

OutputFile& OutputFiles::open(const std::string& name, const OwnershipTest& is_own) {
    check(name, is_own);
    std::error_code error; // Opening the file then says what is wrong.
    if (makes_folders_) {
        std::filesystem::create_directories(utf8_path(folder_of(name)), error);
    }
    OutputFile& file = files_.emplace_back(name, is_own);
    const std::filesystem::path target =
        std::filesystem::weakly_canonical(std::filesystem::absolute(utf8_path(file.target()), error), error);
    if (!file.target().empty() && !error && !targets_.insert(target).second) {
        throw BadInput(fmt::format("{} is linked to another of the outputs, so one of them would be lost", name));
    }
    return file;
}

void OutputFiles::add(const std::string& name, std::string_view text, const OwnershipTest& is_own) {
    OutputFile& file = open(name, is_own);
    file.sink()(text);
    file.close();
}

void OutputFiles::commit() {
    for (OutputFile& file : files_) {
        file.prepare();
    }
    for (OutputFile& file : files_) {
        file.commit();
    }
}

} // namespace motes::cli
