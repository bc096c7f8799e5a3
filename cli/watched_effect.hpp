// An effect in the player: a file, which is followed as it changes, or a built-in one.
#pragma once

#include "loading.hpp"

#include <motes/watcher.hpp>

namespace motes::cli {

class WatchedEffect {
public:
    /// Throws BadInput if it cannot be loaded.
    WatchedEffect(std::string name, const SceneFlags& flags);

    /// Reloads it if the file, or an image that it names, has changed. Returns true if that succeeded.
    bool poll();

    const std::string& name() const { return name_; }
    /// The last good version.
    const Effect& effect() const { return effect_; }
    /// From the latest attempt.
    const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    std::string name_;
    Watcher watcher_;
    Effect effect_;
    Diagnostics diagnostics_;
};

} // namespace motes::cli
