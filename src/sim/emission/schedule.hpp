// When an emitter's births fall. This depends only on the emitter's own clock, never on how ticks divide it.
#pragma once

#include "sim/emission/burst_times.hpp"
#include "sim/emission/emission_event.hpp"
#include "sim/emission/loop_period.hpp"
#include "sim/emission/rate_integral.hpp"
#include "sim/world/seek_effort.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace motes::detail {

class Schedule {
public:
    void start(const ScheduleInputs& inputs);
    /// Call when a parameter has changed.
    void refresh(const ScheduleInputs& inputs);
    void stop();

    /// The next births that are due before `end`. Returns nothing once the clock has reached `end`.
    std::optional<EmissionEvent> next_emission(Clock end, const ScheduleInputs& inputs);

    /// For an instance that does not travel, nothing is due before this. It may be too early, but never too late.
    Clock quiet_until() const;
    /// A quick way to a time before that.
    void pass_to(Clock time) {
        assert(time >= clock_ && "a clock never goes back");
        clock_ = time;
    }

    /// Leaves the schedule as `next_emission` would at that time, with no travel. No parameter may have changed since
    /// the start. Only numbers that are drawn afresh for each cycle or round cost effort, and without it they are
    /// repeated.
    void skip_to(Clock time, const ScheduleInputs& inputs, Effort& effort);

    /// Takes the place of a schedule whose settings have been edited, at that time and in its cycle. Each burst that
    /// stands for an old one has fired if that had, wherever it has moved to.
    void take_over(const Schedule& old, Clock now, std::span<const std::optional<std::size_t>> old_bursts,
                   const ScheduleInputs& inputs);

    /// An event of one birth, now, that is not part of the schedule.
    EmissionEvent extra_birth(std::uint32_t id) const;

    bool births_to_come(const ScheduleInputs& inputs) const;
    /// Whether it will emit nothing whatever the game does, and `spent` can stand in for it from now on.
    bool is_spent(const Emitter& emitter) const;
    /// Only `take_over` needs to be told when its cycle began, and how many ids it gave out.
    static Schedule spent(std::uint32_t run_seed, Clock cycle_start = 0, std::uint32_t ids = 0);
    Clock cycle_start() const { return cycle_start_; }
    std::uint32_t ids_given() const { return next_id_; }
    bool is_over() const { return over_; }
    Clock clock() const { return clock_; }
    /// Counts the passes of `next_emission`, each of which costs up to a cycle's effort.
    std::uint32_t iterations() const { return iterations_; }
    Clock prewarm(const ScheduleInputs& inputs) const;
    std::uint64_t hash() const;

private:
    void begin_period(Clock start, const ScheduleInputs& inputs);
    void fit_period(const ScheduleInputs& inputs);
    void end_cycle(const ScheduleInputs& inputs);
    void begin_cycle(const ScheduleInputs& inputs);
    void begin_segment(const ScheduleInputs& inputs);
    BurstTimes rounds_of(const ScheduleInputs& inputs, std::size_t burst) const;
    EmissionEvent next_burst(const ScheduleInputs& inputs);
    EmissionEvent walk(Clock end, const ScheduleInputs& inputs);
    std::int64_t burst_count(const ScheduleInputs& inputs, std::size_t burst, std::int64_t place, Clock time) const;
    bool has_fired(std::size_t burst) const { return (fired_[burst / 64] >> burst % 64 & 1U) != 0; }
    void find_next_burst(const ScheduleInputs& inputs);
    void count_stream(const ScheduleInputs& inputs);
    void skip_in_cycle(Clock time, const ScheduleInputs& inputs, Effort& effort);
    void repeat_cycle(const Schedule& earlier, std::uint32_t times, const ScheduleInputs& inputs);
    double rate_in_period(double wanted, const ScheduleInputs& inputs) const;
    double progress(Clock time) const;
    Occasion occasion_at(Clock time, const ScheduleInputs& inputs) const;
    RateIntegral flow_at(Clock time) const;

    Clock clock_ = 0;
    Clock cycle_start_ = 0;
    Clock cycle_end_ = never;
    std::uint32_t cycle_ = 0;
    std::uint32_t cycle_seed_ = 0; // The source of its random numbers.
    std::uint32_t next_id_ = 0;
    std::uint32_t iterations_ = 0;
    bool over_ = false;
    bool has_repeated_ = false;

    std::uint32_t burst_index_ = 0;
    Clock burst_time_ = never;

    // A segment is a time in which the rate is a straight line. Its births are counted afresh from its start at each
    // tick, so no error builds up.
    Clock segment_start_ = 0;
    Clock segment_end_ = never;
    double rate_ = 0;
    double slope_ = 0;
    RateIntegral flowed_;       // Up to the start of the segment.
    std::int64_t streamed_ = 0; // In all cycles.

    // One bit for each burst that has fired in this cycle: its time alone cannot say, if that is a parameter.
    std::array<std::uint64_t, limits::list_entries / 64> fired_ = {};
    Clock last_burst_time_ = -1;
    std::uint32_t last_burst_index_ = 0;
    std::uint32_t burst_round_ = 0; // How often the next burst has already fired in this cycle.

    Clock walked_ = 0; // Births by distance have been counted up to this time.
    double walk_lead_ = 0;
    std::uint32_t next_walk_id_ = 0;

    Clock period_end_ = never;
    PeriodFit fit_;
};

} // namespace motes::detail
