// When one burst fires in one cycle.
#pragma once

#include "sim/emission/schedule_inputs.hpp"

namespace motes::detail {

/// Its firings are round 0, round 1 and so on.
class BurstTimes {
public:
    BurstTimes(const ScheduleInputs& inputs, std::size_t burst, Clock cycle_start, std::uint32_t cycle_seed,
               double time_factor);

    /// `never` for a round past the last.
    Clock time_of(std::int64_t round) const;
    /// How many fire before that time.
    std::int64_t before(Clock time) const;
    /// Rounds that are a period apart have the same one.
    std::int64_t place_in_period(std::int64_t round) const { return round % in_a_period_; }

    /// For one that does not repeat for ever: its last round is no later than this.
    double latest_end() const {
        return static_cast<double>(first_) + static_cast<double>(times_ - 1) * every_ * (1 + swing_);
    }

    /// The mean wait.
    double interval() const { return every_; }
    std::int64_t times() const { return times_; }

private:
    double drift_of(std::int64_t place) const;

    Clock first_;
    Clock period_;
    std::int64_t in_a_period_ = never;
    double every_ = 0;
    std::int64_t times_ = 1;
    double swing_ = 0; // The most that a random wait differs from the mean, as a share of that.
    std::uint32_t seed_ = 0;
};

} // namespace motes::detail
