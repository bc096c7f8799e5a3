// When an emitter's births fall. This depends only on the emitter's own clock, never on how ticks divide it.
#pragma once

#include "effect/program.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

namespace motes::detail {

/// A time on an emitter's clock.
using Clock = std::int64_t;

/// With this many units to a tick, common time scales and times typed in decimal are whole numbers of units.
inline constexpr Clock one_tick = 3600000;
inline constexpr int fastest_time_scale = 100;
inline constexpr Clock never = std::numeric_limits<Clock>::max();

/// The part of `clock` that is past a whole tick.
inline float tick_fraction(Clock clock) {
    return static_cast<float>(clock % one_tick) / one_tick;
}

inline float in_ticks(Clock length) {
    return static_cast<float>(static_cast<double>(length) / one_tick);
}

/// The share of births that happen, in 65,536ths.
using Quality = std::int64_t;
inline constexpr Quality full_quality = 65536;

/// How many of the first `count` births happen. Birth 0 always does, if any do.
inline std::int64_t thinned(std::int64_t count, Quality quality) {
    return (count * quality + full_quality - 1) / full_quality;
}

/// The bits that set apart the ids of particles which are not in the schedule's own count.
inline constexpr std::uint32_t id_by_hand = 2U << 30U;
inline constexpr std::uint32_t id_by_distance = 3U << 30U;

/// How late the births of an irregular stream are, each as a share of the gap to the next.
struct Lateness {
    float most = 0;
    std::uint32_t first = 0; ///< Stands for the birth at place 0.

    double at(std::int64_t place) const {
        return most == 0 ? 0 : most * uniform(key_of(first + static_cast<std::uint32_t>(place), 0), 0);
    }
};

/// One burst, or some of a stream.
struct Wave {
    std::uint32_t first_id = 0;
    std::uint32_t id_bits = 0;
    std::int64_t count = 0;
    float even_total = 0; ///< For an even burst, its count before any was left out.
    Clock start = 0;
    /// Birth n comes when the rate's integral from `start` reaches `lead + place(n)`. Both rates are 0 for a burst.
    double lead = 0;
    double rate = 0;  ///< Births in a clock unit, at `start`.
    double slope = 0; ///< Its change in a clock unit.
    Clock cycle_start = 0;
    Clock cycle_end = never;
    Quality quality = full_quality;
    std::int64_t phase = 0; ///< `quality` times the place of birth 0, before that is rounded down.
    std::uint32_t cycle_key = 0;
    Lateness lateness = {};

    /// Birth n's place among all that were scheduled, whose ids count up from `first_id`.
    std::int64_t place(std::int64_t n) const {
        return quality == full_quality ? phase / full_quality + n : (phase + n * full_quality) / quality;
    }
    /// Its births are evenly spaced in time, and none is left out.
    bool is_regular() const { return rate > 0 && slope == 0 && lateness.most == 0 && quality == full_quality; }
    std::uint32_t id(std::int64_t n) const {
        return id_bits | ((first_id + static_cast<std::uint32_t>(place(n))) & (id_by_hand - 1));
    }
    /// Clock units from `start` to birth n.
    double offset(std::int64_t n) const {
        const double amount = std::max(0.0, lead + static_cast<double>(place(n)) + lateness.at(place(n)));
        if (slope == 0) {
            return rate > 0 ? amount / rate : 0;
        }
        // The root of rate * t + slope * t^2 / 2 = amount, in the form that does not cancel.
        const double mean_rate = (rate + std::sqrt(std::max(0.0, rate * rate + 2 * slope * amount))) / 2;
        return mean_rate > 0 ? amount / mean_rate : 0;
    }
    /// The fraction of the cycle that has passed at that offset.
    float progress(double offset) const;

    /// Leaves out the first n births.
    void skip(std::int64_t n) {
        phase += n * full_quality;
        count -= n;
    }

    /// Leaves out all but an evenly spread share of a whole wave.
    void thin(Quality share);
};

/// The integral of a rate, in births. It is in fixed point, so many equal stretches add up to just what their product
/// is.
struct Tally {
    std::int64_t whole = 0;
    std::uint32_t part = 0; ///< In 2^32ths.

    static Tally of(double births);
    double fraction() const { return part * 0x1p-32; }

    Tally operator+(Tally other) const;
    Tally operator-(Tally earlier) const;
    Tally operator*(std::uint32_t times) const;
};

/// What a schedule reads besides its own state.
struct ScheduleInputs {
    const Emitter& emitter;
    const double* params;
    std::uint32_t stream; ///< The source of its random numbers.
    double units_per_second;
    Clock period = 0;  ///< The instance's, or 0.
    double travel = 0; ///< The instance's speed in this tick, at its own scale: pixels in a clock unit.
};

inline Clock to_clock(double units) {
    return static_cast<Clock>(std::floor(units + 0.5));
}

inline Clock clock_of(const Quantity& seconds, const ScheduleInputs& inputs, std::uint32_t key, double stretch = 1) {
    return to_clock(evaluate_once(seconds, inputs.params, key) * inputs.units_per_second * stretch);
}

/// Its own births never end.
bool is_endless(const Emitter& emitter);

/// With a period, a schedule that never ends runs in laps of that length, each of which starts afresh from id 0.
inline bool runs_in_laps(const ScheduleInputs& inputs) {
    const EmitterDef& def = *inputs.emitter.def;
    return inputs.period > 0 && (def.duration ? def.loop : is_endless(inputs.emitter));
}

/// The nearest whole number, but something stays something.
inline double whole_times(double times) {
    return times > 0 ? std::max(1.0, std::floor(times + 0.5)) : 0;
}

/// The stretch of the gaps between births within a cycle. They follow a slight one, so that births keep their places in
/// it, but a large one would change how dense the effect is.
inline double stretch_of_gaps(double stretch) {
    return std::abs(stretch - 1) < 0.045 ? stretch : 1;
}

/// How the cycles of an emitter that loops are made to fill a lap.
struct LapFit {
    double stretch = 1; ///< Multiplies durations, pauses and the times of bursts.
    double boost = 1;   ///< Multiplies the stream's births in each cycle, so that a lap has a whole number.
    std::uint32_t cycles = std::numeric_limits<std::uint32_t>::max();

    static LapFit of(const ScheduleInputs& inputs);
};

/// The mean of `rate` over a cycle.
double mean_rate(const ScheduleInputs& inputs, std::uint32_t cycle_key);

/// When one burst fires in one cycle: round 0, round 1 and so on.
class Rounds {
public:
    Rounds(const ScheduleInputs& inputs, std::size_t burst, Clock cycle_start, std::uint32_t cycle_key, double stretch);

    /// `never` for a round past the last.
    Clock time_of(std::int64_t round) const;
    /// How many fire before that time.
    std::int64_t before(Clock time) const;
    /// Rounds that are a lap apart have the same one.
    std::int64_t place_in_lap(std::int64_t round) const { return round % in_a_lap_; }

    double interval() const { return every_; }
    std::int64_t times() const { return times_; }

private:
    Clock first_;
    Clock period_;
    std::int64_t in_a_lap_ = never;
    double every_ = 0;
    std::int64_t times_ = 1;
};

/// The work that a seek may still do, in about what it takes to put one particle through one stage.
struct Effort {
    std::uint64_t left = limits::seek_effort;
    bool ran_out = false; ///< So something was done roughly.

    /// Returns false from the first time that there is not enough.
    bool spend(std::uint64_t amount) {
        ran_out = ran_out || amount > left;
        left -= std::min(amount, left);
        return !ran_out;
    }
};

inline constexpr std::uint64_t effort_of_a_draw = 16;

inline std::uint64_t effort_of_a_cycle(const Emitter& emitter) {
    return effort_of_a_draw * (2 + 4 * emitter.bursts.size() + emitter.rate.keys.size());
}

class Schedule {
public:
    void start(const ScheduleInputs& inputs);
    /// Call when a parameter has changed.
    void refresh(const ScheduleInputs& inputs);
    void stop();

    /// The next births that are due before `end`. Returns nothing once the clock has reached `end`.
    std::optional<Wave> next_wave(Clock end, const ScheduleInputs& inputs);

    /// A quick way to do that, for an instance that does not travel. Returns false, and does nothing, if anything might
    /// be due before `end`.
    bool pass_quietly(Clock end) {
        if (end >= quiet_until_) {
            return false;
        }
        clock_ = end;
        return true;
    }

    /// Leaves the schedule as `next_wave` would at that time, with no travel. No parameter may have changed since the
    /// start. Only numbers that are drawn afresh for each cycle or round cost effort, and without it they are repeated.
    void skip_to(Clock time, const ScheduleInputs& inputs, Effort& effort);

    /// A wave of one birth, now, that is not part of the schedule.
    Wave extra_birth(std::uint32_t id) const;

    bool births_to_come(const ScheduleInputs& inputs) const;
    Clock clock() const { return clock_; }
    /// Counts the passes of `next_wave`, each of which costs up to a cycle's effort.
    std::uint32_t turns() const { return turns_; }
    Clock prewarm(const ScheduleInputs& inputs) const;
    /// About how many of the stream's particles will be alive at once, or 0 if there is no stream.
    double expected_population(const ScheduleInputs& inputs) const;
    std::uint64_t hash() const;

private:
    void begin_lap(Clock start, const ScheduleInputs& inputs);
    void fit_lap(const ScheduleInputs& inputs);
    void end_cycle(const ScheduleInputs& inputs);
    void begin_cycle(const ScheduleInputs& inputs);
    void begin_stretch(const ScheduleInputs& inputs);
    Rounds rounds_of(const ScheduleInputs& inputs, std::size_t burst) const;
    Wave next_burst(const ScheduleInputs& inputs);
    Wave walk(Clock end, const ScheduleInputs& inputs);
    std::int64_t burst_count(const ScheduleInputs& inputs, std::size_t burst, std::int64_t place, Clock time) const;
    void find_next_burst(const ScheduleInputs& inputs);
    void count_stream(const ScheduleInputs& inputs);
    void skip_in_cycle(Clock time, const ScheduleInputs& inputs, Effort& effort);
    void repeat_cycle(const Schedule& earlier, std::uint32_t times, const ScheduleInputs& inputs);
    Clock find_quiet_until() const;
    double rate_in_lap(double wanted, const ScheduleInputs& inputs) const;
    double progress(Clock time) const;
    Tally flow_at(Clock time) const;

    Clock clock_ = 0;
    Clock quiet_until_ = 0; // It may be too early, but never too late.
    Clock cycle_start_ = 0;
    Clock cycle_end_ = never;
    std::uint32_t cycle_ = 0;
    std::uint32_t cycle_key_ = 0; // The source of its random numbers.
    std::uint32_t next_id_ = 0;
    std::uint32_t turns_ = 0;
    bool over_ = false;
    bool has_lapped_ = false;

    std::uint32_t burst_index_ = 0;
    Clock burst_time_ = never;

    // A stretch is a time in which the rate is a straight line. Its births are counted afresh from its start at each
    // tick, so no error builds up.
    Clock stretch_start_ = 0;
    Clock stretch_end_ = never;
    double rate_ = 0;
    double slope_ = 0;
    Tally flowed_;              // Up to the start of the stretch.
    std::int64_t streamed_ = 0; // In all cycles.

    // One bit for each burst that has fired in this cycle: its time alone cannot say, if that is a parameter.
    std::array<std::uint64_t, limits::list_entries / 64> fired_ = {};
    Clock last_burst_time_ = -1;
    std::uint32_t last_burst_index_ = 0;
    std::uint32_t burst_round_ = 0; // How often the next burst has already fired in this cycle.

    Clock walked_ = 0; // Births by distance have been counted up to this time.
    double walk_lead_ = 0;
    std::uint32_t next_walk_id_ = 0;

    Clock lap_end_ = never;
    LapFit fit_;
};

} // namespace motes::detail
