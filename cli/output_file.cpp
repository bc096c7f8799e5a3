#include "output_file.hpp"

#include "flags.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>

namespace motes::cli {

std::filesystem::path utf8_path(const std::string& text) {
    return std::u8string(text.begin(), text.end());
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

} // namespace motes::cli
