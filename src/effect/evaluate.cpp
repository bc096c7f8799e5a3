#include "effect/evaluate.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effect/evaluate.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Three ways to read `table[index]` in each lane, from the slowest to the fastest. The size of the table decides.

class Gather {
public:
    explicit Gather(U index) : index_(hn::BitCast(integers, index)) {}
    V operator()(const float* table) const { return hn::GatherIndex(floats, table, index_); }

private:
    hn::Vec<decltype(integers)> index_;
};

// The table fits in one vector.
class Permute {
public:
    explicit Permute(U index) : order_(hn::IndicesFromVec(floats, index)) {}
    V operator()(const float* table) const { return hn::TableLookupLanes(load(table), order_); }

private:
    decltype(hn::IndicesFromVec(floats, U())) order_;
};

// The table fits in 16 bytes, so no lane need cross from one half of a vector to the other.
#if HWY_TARGET == HWY_AVX2
class Shuffle {
public:
    explicit Shuffle(U index) : bytes_(index * word(0x04040404) + word(0x03020100)) {}
    V operator()(const float* table) const {
        return from_bits(hn::TableLookupBytes(bits_of(hn::LoadDup128(floats, table)), bytes_));
    }

private:
    U bytes_;
};
#else
using Shuffle = Permute;
#endif

// Some tracks that share their knots, and the columns that receive them.
struct Channels {
    std::size_t count = 0;
    std::array<const float*, paint_channels> tables;
    std::array<float*, paint_channels> results;
};

HWY_INLINE U segment_at(V position, const float* starts, std::size_t segments, bool even) {
    if (even) {
        const auto count = static_cast<float>(segments);
        return truncate(clamp(position * splat(count), 0, count - 1));
    }
    U index = word(0);
    for (std::size_t k = 1; k < segments; ++k) {
        index = index - bits_of(hn::VecFromMask(floats, position >= splat(starts[k]))); // True is -1.
    }
    return index;
}

template <class Lookup>
void sample_with(const Knots& knots, const float* positions, Channels channels, std::size_t count) {
    const float* const starts = knots.starts.data();
    const float* const inverse_widths = knots.inverse_widths.data();
    const std::size_t segments = knots.segments;
    const bool even = knots.even;
    if (knots.stepped) {
        for (std::size_t i = 0; i < count; i += lane_count) {
            const Lookup at(segment_at(load(positions + i), starts, segments, even));
            for (std::size_t c = 0; c < channels.count; ++c) {
                store(channels.results[c] + i, at(channels.tables[c]));
            }
        }
        return;
    }
    for (std::size_t i = 0; i < count; i += lane_count) {
        const V position = load(positions + i);
        const Lookup at(segment_at(position, starts, segments, even));
        const V fraction = (position - at(starts)) * at(inverse_widths);
        for (std::size_t c = 0; c < channels.count; ++c) {
            store(channels.results[c] + i, lerp(at(channels.tables[c]), at(channels.tables[c] + 1), fraction));
        }
    }
}

Operand random_fraction(std::uint32_t salt, const Evaluation& block) {
    return compute(
        block, [salt](V key) { return uniform(key, salt); }, block.key);
}

// Each particle's place on the axis, always as a column.
Operand positions_on(const Knots& knots, const Evaluation& block) {
    const Operand positions = knots.axis == Axis::life      ? block.life_fraction
                              : knots.axis == Axis::emitter ? block.emitter_progress
                                                            : random_fraction(knots.salt, block);
    if (positions.varies()) {
        return positions;
    }
    Operand column = block.scratch.take();
    assign(block, column.column(), positions);
    return column;
}

void sample(const Knots& knots, std::span<const Track> tracks, std::span<Operand> results, const Evaluation& block) {
    std::array<std::array<float, limits::list_entries + max_lanes>, paint_channels> bound_tables;
    Channels channels;
    for (std::size_t c = 0; c < tracks.size(); ++c) {
        const Track& track = tracks[c];
        const float* table = track.values.data();
        if (!track.params.empty()) {
            std::copy(track.values.begin(), track.values.end(), bound_tables[c].begin());
            for (const auto& [key, slot] : track.params) {
                bound_tables[c][key] = to_float(block.params[slot]);
            }
            table = bound_tables[c].data();
        }
        if (track.flat || knots.axis == Axis::none) {
            results[c] = table[0];
            continue;
        }
        results[c] = block.scratch.take();
        channels.tables[channels.count] = table;
        channels.results[channels.count++] = results[c].column();
    }
    if (channels.count == 0) {
        return;
    }
    const Operand positions = positions_on(knots, block);
    if (knots.segments > lane_count) {
        sample_with<Gather>(knots, positions.column(), channels, block.count);
    } else if (knots.segments > 4) {
        sample_with<Permute>(knots, positions.column(), channels, block.count);
    } else {
        sample_with<Shuffle>(knots, positions.column(), channels, block.count);
    }
}

Operand sample(const Knots& knots, const Track& track, const Evaluation& block) {
    Operand result;
    sample(knots, {&track, 1}, {&result, 1}, block);
    return result;
}

Operand roll(const Dice& dice, const Evaluation& block) {
    if (dice.chance == Chance::pick) {
        return sample(dice.knots, dice.track, block);
    }
    const float first = to_float(dice.terms.front().get(block.params));
    const float last = to_float(dice.terms.back().get(block.params));
    if (first == last) {
        return first;
    }
    const V low = splat(std::min(first, last));
    const V high = splat(std::max(first, last));
    return compute(
        block, [=, salt = dice.salt](V key) { return lerp(low, high, uniform(key, salt)); }, block.key);
}

PaintOperands sample(const PaintRamp& ramp, const Evaluation& block) {
    PaintOperands color;
    sample(ramp.knots, ramp.channels, color, block);
    return color;
}

} // namespace

Operand evaluate_quantity(const Quantity& quantity, const Evaluation& block) {
    Operand value = roll(quantity.base, block);
    if (!quantity.keys.empty()) {
        Operand curve = sample(quantity.knots, quantity.shape, block);
        const Operand from = roll(quantity.from, block);
        const Operand to = roll(quantity.to, block);
        if (!from.is(0) || !to.is(1)) {
            curve = lerp(block, from, to, curve);
        }
        value = times(block, value, curve);
    }
    if (!quantity.may_leave_range) {
        return value;
    }
    const auto low = static_cast<float>(quantity.min);
    const auto high = static_cast<float>(quantity.max);
    return compute(
        block, [=](V in) { return clamp(in, low, high); }, value);
}

PaintOperands evaluate_paint(const Paint& paint, const Evaluation& block) {
    PaintOperands color = sample(paint.ramps[0], block);
    if (paint.chance == Chance::fixed) {
        return color;
    }
    const Operand fraction = random_fraction(paint.salt, block);
    for (std::size_t k = 1; k < paint.ramps.size(); ++k) {
        const PaintOperands other = sample(paint.ramps[k], block);
        const V threshold = splat(static_cast<float>(k) / static_cast<float>(paint.ramps.size()));
        const auto pick = [=](V kept, V offered, V u) { return select(u >= threshold, offered, kept); };
        for (std::size_t c = 0; c < paint_channels; ++c) {
            if (!other[c].varies() && color[c].is(other[c].constant())) {
                continue;
            }
            if (paint.chance == Chance::pick) {
                color[c] = compute(block, pick, color[c], other[c], fraction);
            } else {
                const bool is_index = c + 1 == paint_channels;
                color[c] = is_index ? Operand() : lerp(block, color[c], other[c], fraction);
            }
        }
    }
    return color;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

Operand evaluate_varying(const Quantity& quantity, const Evaluation& block) {
    return MOTES_FOR_TARGET(evaluate_quantity, block.target)(quantity, block);
}

PaintOperands evaluate(const Paint& paint, const Evaluation& block) {
    return MOTES_FOR_TARGET(evaluate_paint, block.target)(paint, block);
}

} // namespace motes::detail
#endif
