// An effect that follows its files.
#pragma once

#include "scene.hpp"

#include <map>

namespace motes::cli {

class WatchedEffect {
public:
    /// Throws BadInput if it cannot be loaded.
    explicit WatchedEffect(std::string name);

    /// Loads it again if the file, or an image that it names, has been saved. Returns true if that gave a new Effect.
    bool poll();

    const std::string& name() const { return name_; }
    /// The last good version.
    const Effect& effect() const { return effect_; }
    /// From the latest attempt.
    const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    static Stamp stamp_of(const std::string& path);
    bool load();

    std::string name_;
    Effect effect_;
    Diagnostics diagnostics_;
    std::map<std::string, Stamp> files_;
};

} // namespace motes::cli
