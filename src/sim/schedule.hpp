// When an emitter's births fall. This depends only on the emitter's own clock, never on how ticks divide it.
#pragma once

#include "effect/program.hpp"
#include "sim/wave.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

namespace motes::detail {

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
    double time_factor = 1; ///< Multiplies durations, pauses and the times of bursts.
    double boost = 1;       ///< Multiplies the stream's births in each cycle, so that a lap has a whole number.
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

    /// A quick way through what `next_wave` would find empty, for an instance that does not travel. Returns false, and
    /// does nothing, if anything might be due before `end`.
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
