#include "sim/world/slow_beat.hpp"

namespace motes::detail {
namespace {

constexpr double slowest = 1.1;    // Seconds.
constexpr double quickest = 0.06;  // A Speedometer loses some steps that are not much further apart than this.
constexpr double looseness = 0.25; // Of a beat. A step is also seen up to a frame late.
constexpr int steps_of_a_motion = 3;
constexpr int steps_in_the_mean = 12;

bool is_like(Point a, Point b) {
    return (a - b).length() <= 0.7 * std::max(a.length(), b.length());
}

} // namespace

void SlowBeat::add(Vec2 step, double seconds) {
    if (steps_ > 0 && waited_ > (steps_ > 1 ? interval_ * (1 + looseness) : slowest) + seconds) {
        *this = {};
    }
    const double rested = waited_;
    const double since = rested + seconds;
    waited_ = steps_ > 0 ? static_cast<float>(since) : 0;
    if (step == Vec2{}) {
        return;
    }
    const double length = Point(step).length();
    const bool is_moving = velocity().has_value();
    const bool is_in_time = steps_ == 1 || (steps_ > 1 && is_on_beat(since, seconds));
    // Much can change between slow steps, so once it is moving, it may turn or slow as it likes.
    const bool is_plausible =
        is_moving ? length <= 2.5 * std::max<double>(Point(step_).length(), odd_length_) + 30 * interval_
                  : is_like(step, step_);
    if (is_in_time && is_plausible) {
        has_rested_ = has_rested_ || rested > 0;
        take(step, since);
    } else if (is_moving && odd_length_ == 0) {
        odd_length_ = static_cast<float>(length);
        waited_ = is_in_time ? 0 : waited_;
    } else {
        // The step before may have been the first of a new beat.
        const bool is_second = !is_moving && steps_ > 0 && is_plausible;
        *this = {};
        steps_ = is_second ? 1 : 0;
        has_rested_ = is_second && rested > 0;
        take(step, since);
    }
}

void SlowBeat::add_teleport(double seconds) {
    add({}, seconds);
    waited_ = steps_ > 1 && is_on_beat(waited_, seconds) ? 0 : waited_;
}

std::optional<Vec2> SlowBeat::velocity() const {
    return steps_ >= steps_of_a_motion && has_rested_ && interval_ > quickest
               ? std::optional(rounded(Point(step_) * (1 / double{interval_})))
               : std::nullopt;
}

bool SlowBeat::is_on_beat(double since, double frame) const {
    return std::abs(since - interval_) <= looseness * interval_ + frame;
}

void SlowBeat::take(Vec2 step, double since) {
    interval_ = steps_ > 0 ? static_cast<float>(interval_ + (since - interval_) / steps_) : 0;
    steps_ = static_cast<std::uint8_t>(std::min(steps_ + 1, steps_in_the_mean));
    step_ = step;
    waited_ = odd_length_ = 0;
}

} // namespace motes::detail
