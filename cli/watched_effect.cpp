#include "watched_effect.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::cli {

WatchedEffect::WatchedEffect(std::string name) : name_(std::move(name)) {
    if (!load()) {
        throw BadInput(diagnostics_);
    }
    fmt::print(stderr, "{}", to_string(diagnostics_));
}

bool WatchedEffect::poll() {
    if (std::all_of(files_.begin(), files_.end(),
                    [](const auto& file) { return stamp_of(file.first) == file.second; })) {
        return false;
    }
    const bool loaded = load();
    fmt::print(stderr, "{}{}: {}\n", to_string(diagnostics_), name_,
               loaded ? "reloaded" : "keeping the last good version");
    return loaded;
}

// A missing file has a stamp too, so an editor that saves by removing and renaming is followed.
WatchedEffect::Stamp WatchedEffect::stamp_of(const std::string& path) {
    std::error_code ignored;
    return {std::filesystem::last_write_time(utf8_path(path), ignored),
            std::filesystem::file_size(utf8_path(path), ignored)};
}

bool WatchedEffect::load() {
    const auto read_and_watch = [&](const std::string& path) {
        files_[path] = stamp_of(path);
        return read_file(path);
    };
    const bool was_file = !files_.empty();
    files_.clear();
    const Result<Effect> effect = was_file ? load_file(name_, read_and_watch) : find_effect(name_, read_and_watch);
    diagnostics_ = effect.diagnostics();
    if (effect) {
        effect_ = effect.value();
    }
    return static_cast<bool>(effect);
}

} // namespace motes::cli
