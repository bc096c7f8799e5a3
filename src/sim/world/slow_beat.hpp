// Works out the speed of something that the game moves only a few times a second.
#pragma once

#include "base/point.hpp"

#include <cstdint>
#include <optional>

namespace motes::detail {

/// Three like steps with like waits between them are a motion. It lasts while steps keep to that beat, which may be as
/// slow as one a second, and one step that is off the beat or far too long is passed over as a jump.
class SlowBeat {
public:
    /// Takes a frame in which it went that far, or nowhere.
    void add(Vec2 step, double seconds);
    /// Takes a frame in which it only teleported, which may have been in place of a step.
    void add_teleport(double seconds);

    /// Nothing unless it is moving so, at fewer than about 16 steps a second and not in every frame.
    std::optional<Vec2> velocity() const;

private:
    bool is_on_beat(double since, double frame) const;
    void take(Vec2 step, double since);

    Vec2 step_;            // The latest that was believed.
    float waited_ = 0;     // Seconds since the latest beat.
    float interval_ = 0;   // The mean from one to the next.
    float odd_length_ = 0; // Of the latest step, if that was passed over.
    std::uint8_t steps_ = 0;
    bool has_rested_ = false;
};

} // namespace motes::detail
