#include "sim/world/speedometer.hpp"

#include "base/hash.hpp"

#include <utility>

namespace motes::detail {
namespace {

constexpr double longest_gap = 0.07; // Seconds. After a longer wait, a step by itself cannot be told from a jump.
constexpr double slow = 30;          // Any speed may grow by this much at once.
constexpr double small_step = 8;     // Rounding to whole pixels bends a step that is shorter than this.

// How far a step can differ from a jump before it, as a share of the longer, and still show that to have been motion.
constexpr float margin_of_a_start = 0.7F; // From rest, the second step is three times the first.
constexpr float margin_of_a_placing = 0.05F;

bool are_alike(Point a, Point b, double margin) {
    return (a - b).length() <= margin * std::max(a.length(), b.length());
}

// Whether the middle one stands out from both its neighbours, as it never does under a smooth acceleration.
bool is_spike(double before, double middle, double after) {
    const double margin = 0.02 * std::abs(middle);
    return std::min(before, after) > middle + margin || std::max(before, after) < middle - margin;
}

// A bounce is a spike too, but a true one.
bool run_straight(Point a, Point b) {
    return a.dot(b) > 0.9 * a.length() * b.length();
}

bool is_small_and_whole(Vec2 step) {
    return step.x == std::floor(step.x) && step.y == std::floor(step.y) && Point(step).length() < small_step;
}

bool differ_by_rounding(Vec2 before, Vec2 middle, Vec2 after) {
    const auto is_close = [&](Vec2 other) {
        return is_small_and_whole(other) && std::abs(other.x - middle.x) <= 1 && std::abs(other.y - middle.y) <= 1;
    };
    return is_close(before) && is_close(after) &&
           (is_spike(before.x, middle.x, after.x) || is_spike(before.y, middle.y, after.y));
}

} // namespace

Speedometer::Speedometer(Vec2 velocity) : velocity_(velocity), moving_velocity_(velocity) {}

Vec2 Speedometer::step_to(Vec2 value) {
    return value - std::exchange(value_, value).value_or(value);
}

void Speedometer::add_placing(Vec2 step) {
    jump_ = step;
    margin_ = margin_of_a_placing;
}

void Speedometer::add(Vec2 step, double seconds) {
    // A frame with only a teleport says nothing of the speed, unless they all are so.
    const bool is_blind = std::exchange(has_teleported_, false) && step == Vec2{};
    if (const bool was_blind = std::exchange(was_blind_, is_blind); is_blind && !was_blind) {
        slow_beat_.add_teleport(seconds);
        return;
    }
    slow_beat_.add(step, seconds);
    if (step == Vec2{}) {
        rest(seconds);
        return;
    }
    // A wait far longer than the usual one was a true stop. If another soon follows, the steps have become rarer.
    const double waited = std::exchange(waited_, 0.0F);
    const bool is_long = count_ >= 4 && waited > 0 && waited + seconds > 2.5 * mean_seconds();
    const bool has_slowed = is_long && stop_.is_within(3);
    const bool had_stopped = waited > longest_gap || (is_long && !has_slowed);
    stop_.add(is_long);
    const double since = !had_stopped ? waited + seconds : count_ > 0 ? mean_seconds() : seconds;
    const Sample sample = {step, static_cast<float>(since)};

    const std::optional<Vec2> jump = std::exchange(jump_, std::nullopt);
    const bool is_confirmed = jump && are_alike(*jump, step, margin_);
    const double old_speed = Point(moving_velocity_).length();
    if (!is_confirmed && (Point(step) * (1 / since) - moving_velocity_).length() > 1.5 * old_speed + slow) {
        jump_ = step;
        margin_ = margin_of_a_start;
        return;
    }
    if (is_confirmed || has_slowed) {
        count_ = 0;
    }
    record(sample, waited > 0 && !had_stopped);

    // Twice the speed may be two steps of physics in one frame, which only the next frame can tell.
    const Point found = estimate();
    const bool is_doubtful = !is_confirmed && found.length() > 1.5 * old_speed + slow;
    velocity_ = is_doubtful ? moving_velocity_ : rounded(found);
    moving_velocity_ = rounded(found);
}

void Speedometer::rest(double seconds) {
    waited_ = static_cast<float>(std::min(waited_ + seconds, 2 * longest_gap));
    if (waited_ >= std::max<double>(patience_, count_ > 0 && has_uneven_timing() ? 1.5 * mean_seconds() : 0)) {
        velocity_ = {};
    }
    if (waited_ > longest_gap) {
        velocity_ = moving_velocity_ = {};
        jump_.reset();
        count_ = 0;
        stop_ = {};
    }
}

void Speedometer::record(const Sample& sample, bool had_gap) {
    newest_ = static_cast<std::uint8_t>((newest_ + 1U) % window);
    samples_[newest_] = sample;
    count_ = static_cast<std::uint8_t>(std::min<std::size_t>(count_ + 1U, window));

    gap_.add(had_gap);
    patience_ = !gap_.is_within(UINT8_MAX) ? 0 : had_gap ? std::max(patience_, 1.25F * sample.seconds) : patience_;

    const auto [before, middle, after] = std::array{recent(2), recent(1), recent(0)};
    const bool is_straight =
        count_ >= 3 && run_straight(before.step, middle.step) && run_straight(middle.step, after.step);
    const auto length = [](const Sample& it) { return Point(it.step).length(); };
    uneven_length_.add(is_straight && is_spike(length(before), length(middle), length(after)));
    rounding_.add(count_ >= 3 && differ_by_rounding(before.step, middle.step, after.step));
    const bool is_uneven = is_straight && is_spike(before.speed(), middle.speed(), after.speed());
    earlier_uneven_speed_ = is_uneven ? uneven_speed_ : earlier_uneven_speed_;
    earlier_uneven_speed_.add(false);
    uneven_speed_.add(is_uneven);
}

Point Speedometer::estimate() const {
    const Point step = recent(0).step;
    if (rounding_.is_within(2 * window) && is_small_and_whole(recent(0).step)) {
        return mean_over_straight_run();
    }
    if (!gap_.is_within(window) && !has_uneven_timing()) {
        return step * (1 / double{recent(0).seconds});
    }
    // Only the timing is in doubt, so the direction is that of the latest step. So is the length, if each step is one
    // of the game's physics: an average would lag behind an acceleration.
    double length = step.length();
    const bool is_odd = count_ > 1 && std::abs(length - Point(recent(1).step).length()) > 0.15 * length;
    if (is_odd || uneven_length_.is_within(4 * window)) {
        for (std::size_t age = 1; age < count_; ++age) {
            length += Point(recent(age).step).length();
        }
        length /= count_;
    }
    return step * (length / step.length() / mean_seconds());
}

// Of the latest steps, as far back as rounding alone can explain how they stray from a straight line.
Point Speedometer::mean_over_straight_run() const {
    Point way = recent(0).step;
    double seconds = recent(0).seconds;
    for (std::size_t age = 1; age < count_ && way.dot(recent(age).step) >= 0; ++age) {
        const Point longer = way + recent(age).step;
        const double most = 1.2 * longer.length();
        Point passed;
        for (std::size_t later = 0; later < age; ++later) {
            passed = passed + recent(later).step;
            if (std::abs(passed.dot(longer.across())) > most) {
                return way * (1 / seconds);
            }
        }
        way = longer;
        seconds += recent(age).seconds;
    }
    return way * (1 / seconds);
}

// What it remembers of a motion that has ended is left out, so that all which stand still are alike.
std::uint64_t Speedometer::hash() const {
    Hasher hasher;
    hasher.add(velocity().x, velocity().y, moving_velocity_.x, moving_velocity_.y);
    for (std::size_t age = 0; age < count_; ++age) {
        hasher.add(recent(age).step.x, recent(age).step.y, recent(age).seconds, waited_);
    }
    return hasher.value();
}

double Speedometer::mean_seconds() const {
    double seconds = 0;
    for (std::size_t age = 0; age < count_; ++age) {
        seconds += recent(age).seconds;
    }
    return seconds / count_;
}

} // namespace motes::detail
