#include "watched_effect.hpp"
#include "loading.hpp"

#include <fmt/format.h>

namespace motes::cli {

WatchedEffect::WatchedEffect(std::string name, const SceneFlags& flags)
    : name_(std::move(name)),
      watcher_({.interval = 0.1, .log = {}, .loader = [flags](const std::string& path, const LoadOptions& options) {
                    return load_file(path, options.reader, flags, true);
                }}) {
    if (names_a_builtin(name_)) {
        effect_ = open_effect(name_, flags);
        return;
    }
    effect_ = watcher_.effect(name_);
    diagnostics_ = watcher_.diagnostics(name_);
    if (!effect_) {
        throw BadInput(diagnostics_);
    }
    fmt::print(stderr, "{}", to_string(diagnostics_));
}

bool WatchedEffect::poll() {
    const std::vector<Reload> reloads = watcher_.poll();
    if (reloads.empty()) {
        return false;
    }
    const bool is_new = static_cast<bool>(reloads[0].new_effect);
    effect_ = watcher_.effect(name_);
    diagnostics_ = watcher_.diagnostics(name_);
    fmt::print(stderr, "{}{}: {}\n", to_string(diagnostics_), name_,
               is_new ? "reloaded" : "keeping the last good version");
    return is_new;
}

} // namespace motes::cli
