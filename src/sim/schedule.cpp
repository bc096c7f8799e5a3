#include "sim/schedule.hpp"

#include "base/exact.hpp"
#include "base/hash.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

// No stream bears more than this, which keeps all sums far from overflowing.
constexpr double most_births = 1e18;

Lateness lateness_from(std::int64_t birth, const ScheduleInputs& inputs) {
    return {inputs.emitter.def->irregularity, mix(inputs.stream) + static_cast<std::uint32_t>(birth)};
}

} // namespace

Tally Tally::of(double births) {
    // It is rounded down, so that a birth which is due exactly on a tick never comes in the tick before. But first it
    // is raised by its last few bits, so that a whole number stays whole.
    births = std::clamp(births * (1 + 1e-15), 0.0, most_births);
    const auto whole = static_cast<std::int64_t>(births);
    return {whole, static_cast<std::uint32_t>((births - static_cast<double>(whole)) * 0x1p32)};
}

Tally Tally::operator+(Tally other) const {
    const std::uint32_t sum = part + other.part;
    return {std::min(whole + other.whole + (sum < part ? 1 : 0), static_cast<std::int64_t>(most_births)), sum};
}

Tally Tally::operator-(Tally earlier) const {
    return {whole - earlier.whole - (part < earlier.part ? 1 : 0), part - earlier.part};
}

Tally Tally::operator*(std::uint32_t times) const {
    const std::uint64_t parts = std::uint64_t{part} * times;
    return {whole * times + static_cast<std::int64_t>(parts >> 32U), static_cast<std::uint32_t>(parts)};
}

Rounds::Rounds(const ScheduleInputs& inputs, std::size_t burst, Clock cycle_start, std::uint32_t cycle_key,
               double stretch)
    : first_(cycle_start + clock_of(inputs.emitter.bursts[burst].time, inputs, cycle_key, stretch)),
      period_(inputs.period) {
    if (const BurstDef& def = inputs.emitter.def->bursts[burst]; def.every) {
        const Burst& values = inputs.emitter.bursts[burst];
        every_ =
            evaluate_once(values.every, inputs.params, cycle_key) * inputs.units_per_second * stretch_of_gaps(stretch);
        times_ = def.times ? evaluate_count(values.times, inputs.params, cycle_key, 0) : never;
    }
    if (period_ > 0 && times_ == never && !inputs.emitter.def->duration) {
        in_a_lap_ = static_cast<std::int64_t>(whole_times(static_cast<double>(period_) / every_));
        every_ = static_cast<double>(period_) / static_cast<double>(in_a_lap_);
    }
}

Clock Rounds::time_of(std::int64_t round) const {
    return round < times_
               ? first_ + round / in_a_lap_ * period_ + to_clock(static_cast<double>(place_in_lap(round)) * every_)
               : never;
}

std::int64_t Rounds::before(Clock time) const {
    const std::int64_t round =
        time > first_ && times_ > 1 ? static_cast<std::int64_t>(static_cast<double>(time - first_) / every_) : 0;
    return std::min(times_, round + (time_of(round) < time ? 1 : 0));
}

float Wave::progress(double offset) const {
    const double elapsed = static_cast<double>(start - cycle_start) + offset;
    return to_float(std::clamp(elapsed / static_cast<double>(cycle_end - cycle_start), 0.0, 1.0));
}

void Wave::thin(Quality share) {
    if (share == full_quality) {
        return;
    }
    // A stream is counted by id, so that it does not matter how ticks divide it. Each burst is counted afresh.
    const std::int64_t before = is_burst() ? 0 : first_id;
    quality = share;
    phase = thinned(before, share) * full_quality - before * share;
    count = thinned(before + count, share) - thinned(before, share);
}

void Schedule::start(const ScheduleInputs& inputs) {
    *this = {};
    cycle_key_ = key_of(cycle_, inputs.stream);
    cycle_start_ = clock_of(inputs.emitter.delay, inputs, cycle_key_);
    fit_lap(inputs);
    begin_cycle(inputs);
}

void Schedule::refresh(const ScheduleInputs& inputs) {
    quiet_until_ = 0;
    if (over_) {
        return;
    }
    const Emitter& emitter = inputs.emitter;
    if (clock_ <= cycle_start_ && cycle_ == 0 && !has_lapped_ && emitter.delay.reads_params) {
        cycle_start_ = std::max(clock_, clock_of(emitter.delay, inputs, cycle_key_));
    }
    fit_lap(inputs);
    if (clock_ <= cycle_start_) {
        begin_cycle(inputs);
        return;
    }
    if (emitter.rate.reads_params) {
        begin_stretch(inputs);
    }
    find_next_burst(inputs);
}

void Schedule::stop() {
    over_ = true;
}

std::optional<Wave> Schedule::next_wave(Clock end, const ScheduleInputs& inputs) {
    while (clock_ < end && !over_) {
        turns_ += 1;
        if (clock_ < cycle_start_) {
            clock_ = std::min(end, cycle_start_);
            continue;
        }
        const Clock until = std::min({end, stretch_end_, burst_time_});
        if (clock_ == burst_time_ || (inputs.travel > 0 && walked_ < until)) {
            const Wave wave = clock_ == burst_time_ ? next_burst(inputs) : walk(until, inputs);
            if (wave.count > 0) {
                return wave;
            }
            continue;
        }
        clock_ = until;
        const std::int64_t first = streamed_;
        const std::uint32_t first_id = next_id_;
        count_stream(inputs);
        const Wave wave = {.first_id = first_id,
                           .count = streamed_ - first,
                           .start = stretch_start_,
                           .lead = static_cast<double>(first - flowed_.whole) - flowed_.fraction(),
                           .rate = rate_,
                           .slope = slope_,
                           .cycle_start = cycle_start_,
                           .cycle_end = cycle_end_,
                           .cycle_key = cycle_key_,
                           .lateness = lateness_from(first, inputs)};
        if (clock_ == cycle_end_) {
            end_cycle(inputs);
        } else if (clock_ == lap_end_) {
            begin_lap(lap_end_, inputs);
        } else if (clock_ == stretch_end_) {
            begin_stretch(inputs);
        }
        if (wave.count > 0) {
            quiet_until_ = find_quiet_until();
            return wave;
        }
    }
    clock_ = end;
    quiet_until_ = find_quiet_until();
    return std::nullopt;
}

// Irregularity only ever makes a birth later. The margins are far wider than any rounding.
Clock Schedule::find_quiet_until() const {
    if (over_ || clock_ < cycle_start_) {
        return over_ ? never : cycle_start_;
    }
    const Clock next_change = std::min(stretch_end_, burst_time_);
    if (slope_ != 0 || rate_ == 0) {
        const bool is_dry = slope_ == 0 && streamed_ >= flowed_.whole + (flowed_.part > 0 ? 1 : 0);
        return is_dry ? next_change : 0;
    }
    const double births_away = static_cast<double>(streamed_ - flowed_.whole) - flowed_.fraction() - 1e-6;
    return std::min(next_change,
                    stretch_start_ + static_cast<Clock>(std::clamp(births_away / rate_ * (1 - 1e-12), 0.0, 1e18)));
}

Wave Schedule::extra_birth(std::uint32_t id) const {
    return {.first_id = id,
            .count = 1,
            .start = clock_,
            .cycle_start = cycle_start_,
            .cycle_end = cycle_end_,
            .cycle_key = cycle_key_};
}

Rounds Schedule::rounds_of(const ScheduleInputs& inputs, std::size_t burst) const {
    return {inputs, burst, cycle_start_, cycle_key_, fit_.time_factor};
}

std::int64_t Schedule::burst_count(const ScheduleInputs& inputs, std::size_t burst, std::int64_t place,
                                   Clock time) const {
    const std::uint32_t key = cycle_key_ ^ mix(static_cast<std::uint32_t>(place));
    return evaluate_count(inputs.emitter.bursts[burst].count, inputs.params, key, progress(time));
}

Wave Schedule::next_burst(const ScheduleInputs& inputs) {
    Wave wave = extra_birth(next_id_);
    wave.count = burst_count(inputs, burst_index_, rounds_of(inputs, burst_index_).place_in_lap(burst_round_), clock_);
    wave.even_total = inputs.emitter.def->bursts[burst_index_].even ? static_cast<float>(wave.count) : 0;
    next_id_ += static_cast<std::uint32_t>(wave.count);
    fired_[burst_index_ / 64] |= std::uint64_t{1} << burst_index_ % 64;
    last_burst_index_ = burst_index_;
    last_burst_time_ = clock_;
    find_next_burst(inputs);
    return wave;
}

// Within a tick an instance moves evenly, so its births by distance are a stream like any other.
Wave Schedule::walk(Clock end, const ScheduleInputs& inputs) {
    const auto length = static_cast<double>(end - clock_);
    const double per_pixel =
        evaluate_once(inputs.emitter.distance_rate, inputs.params, cycle_key_, progress((clock_ + end) / 2));
    const double amount = std::min(per_pixel * inputs.travel * length, limits::number);
    Wave wave = extra_birth(next_walk_id_);
    wave.id_bits = id_by_distance;
    wave.count = static_cast<std::int64_t>(std::max(std::ceil(amount - walk_lead_ - 1e-9), 0.0));
    wave.lead = walk_lead_;
    wave.rate = amount / length;
    walked_ = end;
    walk_lead_ = std::max(walk_lead_ + static_cast<double>(wave.count) - amount, 0.0);
    next_walk_id_ += static_cast<std::uint32_t>(wave.count);
    return wave;
}

bool Schedule::births_to_come(const ScheduleInputs& inputs) const {
    const Emitter& emitter = inputs.emitter;
    if (over_) {
        return false;
    }
    if (burst_time_ != never || emitter.rate.reads_params || !emitter.distance_rate.is(0)) {
        return true;
    }
    if (cycle_end_ == never) {
        return rate_ > 0;
    }
    if (emitter.def->loop) {
        return !emitter.rate.is(0) || !emitter.bursts.empty();
    }
    return Schedule(*this).next_wave(cycle_end_, inputs).has_value();
}

Clock Schedule::prewarm(const ScheduleInputs& inputs) const {
    return inputs.emitter.prewarm.is(0) ? 0 : clock_of(inputs.emitter.prewarm, inputs, cycle_key_);
}

double Schedule::expected_population(const ScheduleInputs& inputs) const {
    if (over_ || rate_ == 0) {
        return 0;
    }
    const Quantity& life = inputs.emitter.life;
    double seconds = 0;
    if (life.keys.empty()) {
        for (const Term& term : life.base.terms) {
            seconds += std::max(0.0, term.get(inputs.params)) / static_cast<double>(life.base.terms.size());
        }
    } else {
        seconds = evaluate_once(life, inputs.params, 0, progress(clock_));
    }
    const Clock left = inputs.emitter.def->loop ? never : cycle_end_ - clock_;
    return rate_ * std::min(seconds * inputs.units_per_second, static_cast<double>(left));
}

std::uint64_t Schedule::hash() const {
    Hasher hasher;
    hasher.add(clock_, cycle_start_, cycle_end_, cycle_, next_id_, over_, burst_index_, burst_time_);
    hasher.add(stretch_start_, stretch_end_, rate_, slope_, flowed_.whole, flowed_.part, streamed_);
    hasher.add(burst_round_, walked_, walk_lead_, next_walk_id_, lap_end_);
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
    cycle_key_ = key_of(++cycle_, inputs.stream);
    cycle_start_ = cycle_end_ + clock_of(inputs.emitter.pause, inputs, cycle_key_, fit_.time_factor);
    if (lap_end_ != never && (cycle_ >= fit_.cycles || cycle_start_ >= lap_end_)) {
        begin_lap(lap_end_, inputs);
    } else {
        begin_cycle(inputs);
    }
}

void Schedule::begin_cycle(const ScheduleInputs& inputs) {
    if (inputs.emitter.def->duration) {
        const Clock length =
            std::max<Clock>(1, clock_of(inputs.emitter.duration, inputs, cycle_key_, fit_.time_factor));
        cycle_end_ = std::min(cycle_start_ + length, lap_end_);
    }
    begin_stretch(inputs);
    fired_ = {};
    find_next_burst(inputs);
}

void Schedule::begin_stretch(const ScheduleInputs& inputs) {
    const Clock start = std::max(clock_, cycle_start_);
    flowed_ = flow_at(std::max(clock_, stretch_start_));
    stretch_start_ = start;
    stretch_end_ = std::min(cycle_end_, lap_end_);

    const Quantity& rate = inputs.emitter.rate;
    const auto rate_at = [&](Clock time) {
        const double wanted = evaluate_once(rate, inputs.params, cycle_key_, progress(time)) / inputs.units_per_second;
        return lap_end_ == never ? wanted : rate_in_lap(wanted, inputs);
    };
    rate_ = rate.is(0) ? 0 : rate_at(start);
    slope_ = 0;
    if (!rate.keys.empty()) {
        const auto time_of_key = [&](const CurveKey& key) {
            return cycle_start_ + to_clock(key.time * static_cast<double>(cycle_end_ - cycle_start_));
        };
        const auto is_past = [&](const CurveKey& key) { return time_of_key(key) <= start; };
        stretch_end_ = time_of_key(*std::partition_point(rate.keys.begin(), rate.keys.end() - 1, is_past));
        slope_ = (rate_at(stretch_end_) - rate_) / static_cast<double>(stretch_end_ - start);
    }
}

// Bursts fire in order of time, and then of their place in the list. One that a parameter has moved into the past fires
// now.
void Schedule::find_next_burst(const ScheduleInputs& inputs) {
    burst_time_ = never;
    burst_index_ = burst_round_ = 0;
    for (std::uint32_t i = 0; i < inputs.emitter.bursts.size(); ++i) {
        const bool has_fired = (fired_[i / 64] >> i % 64 & 1U) != 0;
        if (has_fired && !inputs.emitter.def->bursts[i].every) {
            continue;
        }
        // Repeats are timed from the first, and any that a parameter has moved into the past are over.
        const Rounds rounds = rounds_of(inputs, i);
        const Clock earliest = clock_ + (last_burst_time_ == clock_ && i <= last_burst_index_ ? 1 : 0);
        const std::int64_t round = has_fired ? std::max<std::int64_t>(1, rounds.before(earliest)) : 0;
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

Tally Schedule::flow_at(Clock time) const {
    const auto elapsed = static_cast<double>(time - stretch_start_);
    return flowed_ + Tally::of((rate_ + slope_ * elapsed / 2) * elapsed);
}

// Counts in the stream's births that are due before the clock. How many those are follows from the flow alone.
void Schedule::count_stream(const ScheduleInputs& inputs) {
    // A birth that is due exactly now is not yet due. The margin keeps rounding from deciding such ties.
    const Tally flow = flow_at(clock_);
    const double passed = flow.fraction() - std::min(1e-9 + static_cast<double>(flow.whole) * 1e-14, 0.5);
    const std::int64_t last = flow.whole - (passed < 0 ? 1 : 0);
    const bool is_late = lateness_from(last, inputs).at(0) > (passed < 0 ? passed + 1 : passed);
    const std::int64_t due = std::max(streamed_, last + (is_late ? 0 : 1));
    next_id_ += static_cast<std::uint32_t>(due - std::exchange(streamed_, due));
}

} // namespace motes::detail
