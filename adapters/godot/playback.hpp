// The instances that one node has played.
#pragma once

#include "godot/arena.hpp"
#include "godot/weather.hpp"

namespace motes::godot {

/// All that a node's instances follow.
struct Controls {
    Transform transform = {};
    bool is_paused = false;
    float time_scale = 1;
    std::vector<WeatherPart> weather = {}; ///< If there are any, instances are at these and not at the origin.

    Vec2 place_of(std::size_t part) const { return part < weather.size() ? weather[part].place : transform.origin; }
};

class Playback {
public:
    struct Play {
        std::shared_ptr<Arena> arena;
        Effect effect;
        Instance instance;
        std::size_t part = 0;   ///< Of the weather.
        bool is_running = true; ///< It has been neither stopped nor killed.
        bool keeps_trails = false;
        double fading = 0; ///< The seconds for which a blur may still show once it has finished.
    };

    Playback() = default;
    Playback(const Playback&) = delete;
    ~Playback() { kill(); }

    /// From the oldest.
    std::span<const Play> plays() const { return plays_; }
    const Controls& controls() const { return controls_; }

    /// Has all instances follow. With `jumps`, no births are spread along the way.
    void control(Controls controls, bool jumps);
    /// Starts one more with those controls, or one for each part of the weather.
    void play(const std::shared_ptr<Arena>& arena, const Effect& effect, PlayOptions options, ObjectId node);
    /// Changes them in place to a new version of their effect.
    void replace(const Effect& effect);
    void set_param(std::string_view name, const ParamValue& value);
    /// Stops them, or only those that are endless. Returns whether there were any.
    bool stop(bool only_endless = false);
    void kill();
    /// Forgets those that are over.
    void settle(double seconds);

private:
    // A transform as an instance takes it.
    struct Pose {
        float rotation = 0;
        float scale = 1;
        bool flip_x = false;
        bool flip_y = false;

        bool operator==(const Pose&) const = default;
    };

    Pose pose_of(const Transform& transform) const;

    std::vector<Play> plays_;
    Controls controls_;
    Pose pose_;
};

} // namespace motes::godot
