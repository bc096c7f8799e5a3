#include "sim/emission/schedule.hpp"

#include "base/exact.hpp"
#include "base/hash.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace motes::detail {
namespace {

// A rate that is not made of straight lines is read so often, whatever the tick rate, and held in between.
constexpr double free_rates_in_a_second = 120;

Lateness lateness_from(std::int64_t birth, const ScheduleInputs& inputs) {
    return {inputs.emitter.irregularity, mix(inputs.run_seed) + static_cast<std::uint32_t>(birth)};
}

bool is_fixed(const Formula& value) {
    return !value.depends(on_chance | on_time);
}

bool cycles_are_alike(const Emitter& emitter) {
    return is_fixed(emitter.duration) && is_fixed(emitter.pause) && is_fixed(emitter.rate) &&
           std::all_of(emitter.bursts.begin(), emitter.bursts.end(), [](const Burst& burst) {
               return is_fixed(burst.time) && is_fixed(burst.count) && is_fixed(burst.every) && is_fixed(burst.times);
           });
}

} // namespace

void Schedule::start(const ScheduleInputs& inputs) {
    *this = {};
    cycle_seed_ = seed_of(cycle_, inputs.run_seed);
    cycle_start_ = clock_of(inputs.emitter.delay, inputs, cycle_seed_);
    fit_period(inputs);
    begin_cycle(inputs);
}

void Schedule::refresh(const ScheduleInputs& inputs) {
    if (over_) {
        return;
    }
    const Emitter& emitter = inputs.emitter;
    if (clock_ <= cycle_start_ && cycle_ == 0 && !has_repeated_ && emitter.delay.depends(on_params)) {
        cycle_start_ = std::max(clock_, clock_of(emitter.delay, inputs, cycle_seed_));
    }
    fit_period(inputs);
    if (clock_ <= cycle_start_) {
        begin_cycle(inputs);
        return;
    }
    if (emitter.rate.depends(on_params)) {
        begin_segment(inputs);
    }
    find_next_burst(inputs);
}

void Schedule::stop() {
    over_ = true;
}

std::optional<EmissionEvent> Schedule::next_emission(Clock end, const ScheduleInputs& inputs) {
    assert(end >= clock_ && "a clock never goes back");
    while (clock_ < end && !over_) {
        iterations_ += 1;
        if (clock_ < cycle_start_) {
            clock_ = std::min(end, cycle_start_);
            continue;
        }
        const Clock until = std::min({end, segment_end_, burst_time_});
        if (clock_ == burst_time_ || (inputs.travel > 0 && walked_ < until)) {
            const EmissionEvent emission = clock_ == burst_time_ ? next_burst(inputs) : walk(until, inputs);
            if (emission.count > 0) {
                return emission;
            }
            continue;
        }
        clock_ = until;
        const std::int64_t first = streamed_;
        const std::uint32_t first_id = next_id_;
        count_stream(inputs);
        const EmissionEvent emission = {.first_id = first_id,
                                        .count = streamed_ - first,
                                        .start = segment_start_,
                                        .lead = static_cast<double>(first - flowed_.whole) - flowed_.fraction(),
                                        .rate = rate_,
                                        .slope = slope_,
                                        .cycle_start = cycle_start_,
                                        .cycle_end = cycle_end_,
                                        .cycle_seed = cycle_seed_,
                                        .lateness = lateness_from(first, inputs)};
        if (clock_ == cycle_end_) {
            end_cycle(inputs);
        } else if (clock_ == period_end_) {
            begin_period(period_end_, inputs);
        } else if (clock_ == segment_end_) {
            begin_segment(inputs);
        }
        if (emission.count > 0) {
            return emission;
        }
    }
    clock_ = end;
    return std::nullopt;
}

// Irregularity only ever makes a birth later. The margins are far wider than any rounding.
Clock Schedule::quiet_until() const {
    if (over_ || clock_ < cycle_start_) {
        return over_ ? never : cycle_start_;
    }
    const Clock next_change = std::min(segment_end_, burst_time_);
    if (slope_ != 0 || rate_ == 0) {
        const bool is_dry = slope_ == 0 && streamed_ >= flowed_.whole + (flowed_.part > 0 ? 1 : 0);
        return is_dry ? next_change : 0;
    }
    const double births_away = static_cast<double>(streamed_ - flowed_.whole) - flowed_.fraction() - 1e-6;
    return std::min(next_change,
                    segment_start_ + static_cast<Clock>(std::clamp(births_away / rate_ * (1 - 1e-12), 0.0, 1e18)));
}

void Schedule::take_over(const Schedule& old, Clock now, std::span<const std::optional<std::size_t>> old_bursts,
                         const ScheduleInputs& inputs) {
    *this = {};
    cycle_ = old.cycle_;
    cycle_seed_ = old.cycle_seed_;
    // A delay matters only until it has passed.
    const bool is_delayed = cycle_ == 0 && !old.has_repeated_ && old.cycle_start_ >= now;
    cycle_start_ = is_delayed ? std::max(clock_of(inputs.emitter.delay, inputs, cycle_seed_), now) : old.cycle_start_;
    if (inputs.emitter.def->duration && is_periodic(inputs) && old.cycle_end_ != never && old.period_end_ != never &&
        !is_delayed) {
        has_repeated_ = true;
        period_end_ = old.period_end_;
    }
    fit_period(inputs);
    begin_cycle(inputs);
    Effort effort;
    skip_to(now, inputs, effort);
    next_id_ = std::max(next_id_, old.next_id_);
    next_walk_id_ = old.next_walk_id_;
    walk_lead_ = old.walk_lead_;
    if (over_ || cycle_ != old.cycle_) {
        return;
    }
    for (std::size_t i = 0; i < old_bursts.size(); ++i) {
        const std::optional<std::size_t> was = old_bursts[i];
        const bool had_fired = was && (old.over_ || old.has_fired(*was));
        if (was && had_fired != has_fired(i)) {
            fired_[i / 64] ^= std::uint64_t{1} << i % 64;
        }
    }
    find_next_burst(inputs);
}

EmissionEvent Schedule::extra_birth(std::uint32_t id) const {
    return {.first_id = id,
            .count = 1,
            .start = clock_,
            .cycle_start = cycle_start_,
            .cycle_end = cycle_end_,
            .cycle_seed = cycle_seed_};
}

BurstTimes Schedule::rounds_of(const ScheduleInputs& inputs, std::size_t burst) const {
    return {inputs, burst, cycle_start_, cycle_seed_, fit_.time_factor};
}

std::int64_t Schedule::burst_count(const ScheduleInputs& inputs, std::size_t burst, std::int64_t place,
                                   Clock time) const {
    const std::uint32_t seed = cycle_seed_ ^ mix(static_cast<std::uint32_t>(place));
    return evaluate_count(inputs.emitter.bursts[burst].count, inputs.params,
                          {seed, progress(time), time_at(inputs, time), cycle_seed_});
}

EmissionEvent Schedule::next_burst(const ScheduleInputs& inputs) {
    assert(clock_ == burst_time_);
    EmissionEvent emission = extra_birth(next_id_);
    emission.count =
        burst_count(inputs, burst_index_, rounds_of(inputs, burst_index_).place_in_period(burst_round_), clock_);
    const BurstDef& burst = inputs.emitter.def->bursts[burst_index_];
    emission.total = static_cast<float>(emission.count);
    emission.even_total = burst.per_pixel ? -emission.total : burst.even ? emission.total : 0;
    next_id_ += static_cast<std::uint32_t>(emission.count);
    fired_[burst_index_ / 64] |= std::uint64_t{1} << burst_index_ % 64;
    last_burst_index_ = burst_index_;
    last_burst_time_ = clock_;
    find_next_burst(inputs);
    return emission;
}

// Within a tick an instance moves evenly, so its births by distance are a stream like any other.
EmissionEvent Schedule::walk(Clock end, const ScheduleInputs& inputs) {
    const auto length = static_cast<double>(end - clock_);
    const double per_pixel =
        evaluate_once(inputs.emitter.distance_rate, inputs.params, occasion_at((clock_ + end) / 2, inputs));
    const double amount = std::min(per_pixel * inputs.travel * length, limits::number);
    EmissionEvent emission = extra_birth(next_walk_id_);
    emission.id_bits = id_by_distance;
    emission.count = static_cast<std::int64_t>(std::max(std::ceil(amount - walk_lead_ - 1e-9), 0.0));
    emission.lead = walk_lead_;
    emission.rate = amount / length;
    walked_ = end;
    walk_lead_ = std::max(walk_lead_ + static_cast<double>(emission.count) - amount, 0.0);
    next_walk_id_ += static_cast<std::uint32_t>(emission.count);
    return emission;
}

bool Schedule::births_to_come(const ScheduleInputs& inputs) const {
    const Emitter& emitter = inputs.emitter;
    if (over_) {
        return false;
    }
    if (burst_time_ != never || emitter.rate.depends(on_params) || emitter.emits_by_distance) {
        return true;
    }
    if (emitter.has_free_rate() && !(emitter.def->loop && !emitter.bursts.empty() && cycle_end_ != never)) {
        Known<Interval> future = widest_ranges();
        future[FormulaInput::time].low = inputs.period > 0 ? 0 : time_at(inputs, segment_start_);
        return greatest(emitter.rate, inputs.params, &future) > 0;
    }
    if (cycle_end_ == never) {
        return rate_ > 0;
    }
    if (emitter.def->loop) {
        return !emitter.rate.is(0) || !emitter.bursts.empty();
    }
    return Schedule(*this).next_emission(cycle_end_, inputs).has_value();
}

bool Schedule::is_spent(const Emitter& emitter) const {
    const bool cycle_matters = cycle_ > 0 || emitter.reads_progress; // To children and to manual particles.
    return !cycle_matters && (over_ || (emitter.only_bursts && burst_time_ == never));
}

Schedule Schedule::spent(std::uint32_t run_seed, Clock cycle_start, std::uint32_t ids) {
    Schedule schedule;
    schedule.cycle_start_ = cycle_start;
    schedule.next_id_ = ids;
    schedule.cycle_seed_ = seed_of(0, run_seed);
    schedule.over_ = true;
    return schedule;
}

Clock Schedule::prewarm(const ScheduleInputs& inputs) const {
    return inputs.emitter.prewarm.is(0) ? 0 : clock_of(inputs.emitter.prewarm, inputs, cycle_seed_);
}

std::uint64_t Schedule::hash() const {
    Hasher hasher;
    hasher.add(clock_, cycle_start_, cycle_end_, cycle_, next_id_, over_, burst_index_, burst_time_);
    hasher.add(segment_start_, segment_end_, rate_, slope_, flowed_.whole, flowed_.part, streamed_);
    hasher.add(burst_round_, walked_, walk_lead_, next_walk_id_, period_end_);
    for (const std::uint64_t bits : fired_) {
        hasher.add(bits);
    }
    return hasher.value();
}

void Schedule::end_cycle(const ScheduleInputs& inputs) {
    over_ = !inputs.emitter.def->loop;
    if (over_) {
        return;
    }
    cycle_seed_ = seed_of(++cycle_, inputs.run_seed);
    cycle_start_ = cycle_end_ + clock_of(inputs.emitter.pause, inputs, cycle_seed_, fit_.time_factor);
    if (period_end_ != never && (cycle_ >= fit_.cycles || cycle_start_ >= period_end_)) {
        begin_period(period_end_, inputs);
    } else {
        begin_cycle(inputs);
    }
}

void Schedule::begin_cycle(const ScheduleInputs& inputs) {
    if (inputs.emitter.def->duration) {
        const Clock length =
            std::max<Clock>(1, clock_of(inputs.emitter.duration, inputs, cycle_seed_, fit_.time_factor));
        cycle_end_ = std::min(cycle_start_ + length, period_end_);
    }
    begin_segment(inputs);
    fired_ = {};
    find_next_burst(inputs);
}

void Schedule::begin_segment(const ScheduleInputs& inputs) {
    const Clock start = std::max(clock_, cycle_start_);
    flowed_ = flow_at(std::max(clock_, segment_start_));
    segment_start_ = start;
    segment_end_ = std::min(cycle_end_, period_end_);

    const Formula& rate = inputs.emitter.rate;
    if (inputs.emitter.has_free_rate()) {
        const Clock length = std::max<Clock>(to_clock(inputs.units_per_second / free_rates_in_a_second), 1);
        segment_end_ = std::min(segment_end_, start + length - (start - cycle_start_) % length);
        rate_ = evaluate_once(rate, inputs.params, occasion_at((start + segment_end_) / 2, inputs)) /
                inputs.units_per_second;
        slope_ = 0;
        return;
    }
    const auto rate_at = [&](Clock time) {
        const double wanted =
            evaluate_once(rate, inputs.params, {cycle_seed_, progress(time)}) / inputs.units_per_second;
        return period_end_ == never ? wanted : rate_in_period(wanted, inputs);
    };
    rate_ = rate.is(0) ? 0 : rate_at(start);
    slope_ = 0;
    if (const KeyTable* const curve = rate.curve()) {
        const auto time_of_key = [&](double key) {
            return cycle_start_ + to_clock(key * static_cast<double>(cycle_end_ - cycle_start_));
        };
        const auto is_past = [&](double key) { return time_of_key(key) <= start; };
        segment_end_ = time_of_key(*std::partition_point(curve->times.begin(), curve->times.end() - 1, is_past));
        slope_ = (rate_at(segment_end_) - rate_) / static_cast<double>(segment_end_ - start);
    }
}

// Bursts fire in order of time, and then of their place in the list. One that a parameter has moved into the past fires
// now.
void Schedule::find_next_burst(const ScheduleInputs& inputs) {
    burst_time_ = never;
    burst_index_ = burst_round_ = 0;
    for (std::uint32_t i = 0; i < inputs.emitter.bursts.size(); ++i) {
        if (has_fired(i) && !inputs.emitter.def->bursts[i].every) {
            continue;
        }
        // Repeats are timed from the first, and any that a parameter has moved into the past are over.
        const BurstTimes rounds = rounds_of(inputs, i);
        const Clock earliest = clock_ + (last_burst_time_ == clock_ && i <= last_burst_index_ ? 1 : 0);
        const std::int64_t round = has_fired(i) ? std::max<std::int64_t>(1, rounds.before(earliest)) : 0;
        const Clock time = std::max(clock_, rounds.time_of(round));
        if (time < std::min(burst_time_, cycle_end_)) {
            burst_time_ = time;
            burst_index_ = i;
            burst_round_ = static_cast<std::uint32_t>(round);
        }
    }
}

double Schedule::progress(Clock time) const {
    return cycle_end_ == never
               ? 0
               : static_cast<double>(time - cycle_start_) / static_cast<double>(cycle_end_ - cycle_start_);
}

Occasion Schedule::occasion_at(Clock time, const ScheduleInputs& inputs) const {
    return {cycle_seed_, progress(time), time_at(inputs, time)};
}

RateIntegral Schedule::flow_at(Clock time) const {
    const auto elapsed = static_cast<double>(time - segment_start_);
    return flowed_ + RateIntegral::of((rate_ + slope_ * elapsed / 2) * elapsed);
}

// Counts in the stream's births that are due before the clock. How many those are follows from the flow alone.
void Schedule::count_stream(const ScheduleInputs& inputs) {
    // A birth that is due exactly now is not yet due. The margin keeps rounding from deciding such ties.
    const RateIntegral flow = flow_at(clock_);
    const double passed = flow.fraction() - std::min(1e-9 + static_cast<double>(flow.whole) * 1e-14, 0.5);
    const std::int64_t last = flow.whole - (passed < 0 ? 1 : 0);
    const bool is_late = lateness_from(last, inputs).at(0) > (passed < 0 ? passed + 1 : passed);
    const std::int64_t due = std::max(streamed_, last + (is_late ? 0 : 1));
    next_id_ += static_cast<std::uint32_t>(due - std::exchange(streamed_, due));
}

// Keeping to a period

void Schedule::fit_period(const ScheduleInputs& inputs) {
    if (!is_periodic(inputs)) {
        return;
    }
    if (!has_repeated_ && cycle_ == 0) {
        period_end_ = cycle_start_ + inputs.period;
    }
    if (inputs.emitter.def->duration) {
        fit_ = PeriodFit::of(inputs);
    }
}

void Schedule::begin_period(Clock start, const ScheduleInputs& inputs) {
    has_repeated_ = true;
    period_end_ = start + inputs.period;
    next_id_ = next_walk_id_ = 0;
    streamed_ = 0;
    flowed_ = {};
    rate_ = slope_ = walk_lead_ = 0;
    if (!inputs.emitter.def->duration) { // Its one cycle goes on, with the bursts that are timed from its start.
        begin_segment(inputs);
        return;
    }
    cycle_ = 0;
    cycle_seed_ = seed_of(cycle_, inputs.run_seed);
    cycle_start_ = start;
    begin_cycle(inputs);
}

double Schedule::rate_in_period(double wanted, const ScheduleInputs& inputs) const {
    if (cycle_end_ == never) {
        const auto period = static_cast<double>(inputs.period);
        return whole_times(wanted * period) / period;
    }
    const auto unstretched = static_cast<double>(clock_of(inputs.emitter.duration, inputs, cycle_seed_));
    return wanted * fit_.boost * unstretched / static_cast<double>(cycle_end_ - cycle_start_);
}

// Skipping. Afterwards, all that must be known of the skipped births is how many there were.

void Schedule::skip_to(Clock time, const ScheduleInputs& inputs, Effort& effort) {
    assert(time >= clock_ && "a clock never goes back");
    const Emitter& emitter = inputs.emitter;
    const bool are_alike = cycles_are_alike(emitter);
    if (!over_ && time >= period_end_) {
        clock_ = time - (time - period_end_) % inputs.period;
        begin_period(clock_, inputs);
        skip_in_cycle(clock_, inputs, effort); // For the bursts that have fired by now.
    }
    while (!over_ && time > std::max(clock_, cycle_start_)) {
        const Schedule earlier = *this;
        skip_in_cycle(std::min(time, cycle_end_), inputs, effort);
        const bool was_whole = earlier.clock_ <= earlier.cycle_start_ && cycle_ != earlier.cycle_;
        if (was_whole && period_end_ == never && time > cycle_start_ &&
            (are_alike || !effort.spend(effort_of_a_cycle(emitter)))) {
            const Clock period = cycle_start_ - earlier.cycle_start_;
            repeat_cycle(earlier, static_cast<std::uint32_t>((time - cycle_start_) / period), inputs);
        }
    }
    clock_ = time;
}

void Schedule::skip_in_cycle(Clock time, const ScheduleInputs& inputs, Effort& effort) {
    for (std::size_t i = 0; i < inputs.emitter.bursts.size(); ++i) {
        const BurstTimes rounds = rounds_of(inputs, i);
        const std::int64_t first = rounds.before(clock_);
        const std::int64_t end = rounds.before(time);
        const Formula& count = inputs.emitter.bursts[i].count;
        const bool are_alike = (is_fixed(count) && !count.depends(on_emitter)) ||
                               !effort.spend(static_cast<std::uint64_t>(end - first) *
                                             (count.depends(on_text) ? effort_of_reading(count) : effort_of_a_draw));
        const std::int64_t at_a_time = are_alike ? end - first : 1;
        for (std::int64_t round = first; round < end; round += at_a_time) {
            next_id_ += static_cast<std::uint32_t>(
                burst_count(inputs, i, rounds.place_in_period(round), rounds.time_of(round)) * at_a_time);
        }
        fired_[i / 64] |= std::uint64_t{end > 0 ? 1U : 0U} << i % 64;
    }
    while (clock_ < time) {
        // Out of effort, the rate is taken to stay as it is.
        if (inputs.emitter.has_free_rate() &&
            !effort.spend(effort_of_a_draw + effort_of_reading(inputs.emitter.rate))) {
            segment_end_ = time;
        }
        clock_ = std::min(time, segment_end_);
        count_stream(inputs);
        if (clock_ == segment_end_ && clock_ != cycle_end_) {
            begin_segment(inputs);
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
    cycle_seed_ = seed_of(cycle_, inputs.run_seed);
    cycle_start_ += (cycle_start_ - earlier.cycle_start_) * times;
    clock_ = segment_start_ = cycle_start_;
    count_stream(inputs);
    begin_cycle(inputs);
}

} // namespace motes::detail
