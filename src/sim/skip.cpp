// Moving a schedule on by any time without making its waves. All that must be known afterwards is how many there were.
#include "sim/schedule.hpp"

namespace motes::detail {
namespace {

bool is_fixed(const Quantity& value) {
    return value.base.distribution == Distribution::fixed && value.from.distribution == Distribution::fixed &&
           value.to.distribution == Distribution::fixed;
}

bool cycles_are_alike(const Emitter& emitter) {
    return is_fixed(emitter.duration) && is_fixed(emitter.pause) && is_fixed(emitter.rate) &&
           std::all_of(emitter.bursts.begin(), emitter.bursts.end(), [](const Burst& burst) {
               return is_fixed(burst.time) && is_fixed(burst.count) && is_fixed(burst.every) && is_fixed(burst.times);
           });
}

} // namespace

void Schedule::skip_to(Clock time, const ScheduleInputs& inputs, Effort& effort) {
    const Emitter& emitter = inputs.emitter;
    const bool are_alike = cycles_are_alike(emitter);
    if (!over_ && time >= lap_end_) {
        clock_ = time - (time - lap_end_) % inputs.period;
        begin_lap(clock_, inputs);
        skip_in_cycle(clock_, inputs, effort); // For the bursts that have fired by now.
    }
    while (!over_ && time > std::max(clock_, cycle_start_)) {
        const Schedule earlier = *this;
        skip_in_cycle(std::min(time, cycle_end_), inputs, effort);
        const bool was_whole = earlier.clock_ <= earlier.cycle_start_ && cycle_ != earlier.cycle_;
        if (was_whole && lap_end_ == never && time > cycle_start_ &&
            (are_alike || !effort.spend(effort_of_a_cycle(emitter)))) {
            const Clock period = cycle_start_ - earlier.cycle_start_;
            repeat_cycle(earlier, static_cast<std::uint32_t>((time - cycle_start_) / period), inputs);
        }
    }
    clock_ = time;
    quiet_until_ = 0;
}

void Schedule::skip_in_cycle(Clock time, const ScheduleInputs& inputs, Effort& effort) {
    for (std::size_t i = 0; i < inputs.emitter.bursts.size(); ++i) {
        const Rounds rounds = rounds_of(inputs, i);
        const std::int64_t first = rounds.before(clock_);
        const std::int64_t end = rounds.before(time);
        const Quantity& count = inputs.emitter.bursts[i].count;
        const bool are_alike = (is_fixed(count) && count.keys.empty()) ||
                               !effort.spend(static_cast<std::uint64_t>(end - first) * effort_of_a_draw);
        const std::int64_t at_a_time = are_alike ? end - first : 1;
        for (std::int64_t round = first; round < end; round += at_a_time) {
            next_id_ += static_cast<std::uint32_t>(
                burst_count(inputs, i, rounds.place_in_lap(round), rounds.time_of(round)) * at_a_time);
        }
        fired_[i / 64] |= std::uint64_t{end > 0 ? 1U : 0U} << i % 64;
    }
    while (clock_ < time) {
        clock_ = std::min(time, stretch_end_);
        count_stream(inputs);
        if (clock_ == stretch_end_ && clock_ != cycle_end_) {
            begin_stretch(inputs);
        }
    }
    if (clock_ == cycle_end_) {
        burst_time_ = never;
        burst_index_ = burst_round_ = 0;
        end_cycle(inputs);
    } else {
        find_next_burst(inputs);
    }
}

// Both this schedule and the earlier one are about to start a cycle.
void Schedule::repeat_cycle(const Schedule& earlier, std::uint32_t times, const ScheduleInputs& inputs) {
    const auto in_bursts = next_id_ - earlier.next_id_ - static_cast<std::uint32_t>(streamed_ - earlier.streamed_);
    next_id_ += in_bursts * times;
    flowed_ = flowed_ + (flowed_ - earlier.flowed_) * times;
    cycle_ += times;
    cycle_key_ = key_of(cycle_, inputs.stream);
    cycle_start_ += (cycle_start_ - earlier.cycle_start_) * times;
    clock_ = stretch_start_ = cycle_start_;
    count_stream(inputs);
    begin_cycle(inputs);
}

} // namespace motes::detail
