// Works out how fast something moves from where the game puts it in each frame.
#pragma once

#include "base/point.hpp"
#include "sim/world/slow_beat.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace motes::detail {

/// A frame's step over its time is the speed only if the game moves things by each frame's time. With physics at a rate
/// of its own, a frame has no step of that, or one, or several, and with whole pixels each is rounded. So steps that
/// are uneven in those ways are averaged, and others are taken as they are. A step that is far longer than those before
/// is a jump, unless the next is like it. Steps that come seldom are left to a SlowBeat.
class Speedometer {
public:
    explicit Speedometer(Vec2 velocity = {});

    /// Takes a frame in which it went that far, or nowhere.
    void add(Vec2 step, double seconds);
    /// Takes the step that put a new instance in its place. If the next is just the same, that is believed at once.
    void add_placing(Vec2 step);
    /// The coming frame's step will leave out some of its way.
    void add_teleport() { has_teleported_ = true; }
    /// How far a value has moved since the previous call; or 0 for the first.
    Vec2 step_to(Vec2 value);

    /// In a second.
    Vec2 velocity() const { return slow_beat_.velocity().value_or(velocity_); }
    std::uint64_t hash() const;

private:
    struct Sample {
        Vec2 step;
        float seconds = 0; // Since the one before.

        double speed() const { return Point(step).length() / seconds; }
    };

    // How many samples ago something was last seen.
    struct Sighting {
        std::uint8_t age = UINT8_MAX;

        void add(bool is_seen) { age = static_cast<std::uint8_t>(is_seen ? 0 : std::min(age + 1, int{UINT8_MAX})); }
        bool is_within(std::size_t samples) const { return age < samples; }
    };

    static constexpr std::size_t window = 20;

    void rest(double seconds);
    void record(const Sample& sample, bool had_gap);
    bool has_uneven_timing() const { return earlier_uneven_speed_.is_within(4 * window); }
    Point estimate() const;
    Point mean_over_straight_run() const;
    double mean_seconds() const;
    const Sample& recent(std::size_t age) const { return samples_[(newest_ + window - age) % window]; }

    Vec2 velocity_;
    Vec2 moving_velocity_; // The latest that was believed, which a short gap does not end.
    float waited_ = 0;     // Seconds since the latest step.
    float patience_ = 0;   // A wait shorter than this is only the gap between two steps of the game's physics.
    std::optional<Vec2> jump_;
    float margin_ = 0; // For that jump.
    std::optional<Vec2> value_;
    bool has_teleported_ = false;
    bool was_blind_ = false;
    std::uint8_t count_ = 0;
    std::uint8_t newest_ = 0;
    Sighting stop_, gap_, uneven_length_, rounding_, uneven_speed_, earlier_uneven_speed_;
    SlowBeat slow_beat_;
    std::array<Sample, window> samples_ = {};
};

} // namespace motes::detail
