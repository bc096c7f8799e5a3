#include "vm/evaluate.hpp"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vm/evaluate.cpp"
#include <hwy/foreach_target.h>

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Three ways to read `table[segment]` in each lane, from the slowest to the fastest. The size of the table decides.
// Each names a segment by `first + segment * stride`.

struct Gather {
    static constexpr std::uint32_t first = 0;
    static constexpr std::uint32_t stride = 1;
    static const float* hold(const float* table) { return table; }
    static V read(const float* table, U index) { return gather_lanes(table, index); }
};

// The table fits in one vector.
struct Permute : Gather {
    static V hold(const float* table) { return load(table); }
    static V read(V table, U index) { return Permutation(index)(table); }
};

// The table fits in 16 bytes, so no lane need cross from one half of a vector to the other.
#if HWY_TARGET == HWY_AVX2
struct Shuffle {
    static constexpr std::uint32_t first = 0x03020100;
    static constexpr std::uint32_t stride = 0x04040404;
    static V hold(const float* table) { return hn::LoadDup128(floats, table); }
    static V read(V table, U bytes) { return from_bits(hn::TableLookupBytes(bits_of(table), bytes)); }
};
#else
using Shuffle = Permute;
#endif

// One track's tables, and the column that receives it.
struct Channel {
    const float* values;
    const float* slopes;
    float* result;
};

// Works out `count` channels in one pass. That is a constant, so their tables stay in registers.
template <class Lookup, std::size_t count>
void sample_channels(const Knots& knots, const float* positions, const Channel* channels, std::size_t slots) {
    struct Held {
        decltype(Lookup::hold(nullptr)) values, slopes;
        float* result;
    };
    // On ARM, GCC cannot make the default constructor of a struct of vectors.
    const auto held = [&]<std::size_t... c>(std::index_sequence<c...>) MOTES_INLINE_LAMBDA {
        return std::array{
            Held{Lookup::hold(channels[c].values), Lookup::hold(channels[c].slopes), channels[c].result}...};
    }
    (std::make_index_sequence<count>());
    const auto starts = Lookup::hold(knots.starts.data());
    const auto write = [&](std::size_t i, V position, U segment) MOTES_INLINE_LAMBDA {
        const V offset = position - Lookup::read(starts, segment);
        HWY_UNROLL(4)
        for (const Held& channel : held) {
            store(channel.result + i,
                  Lookup::read(channel.values, segment) + Lookup::read(channel.slopes, segment) * offset);
        }
    };
    const auto past = [](V position, V start, U segment) {
        return segment + (bits_of(hn::VecFromMask(floats, position >= start)) & word(Lookup::stride));
    };

    const ColumnReader read = {positions};
    if (knots.even) {
        const auto multiply = [&, segments = static_cast<float>(knots.segments)](std::size_t i,
                                                                                 V position) MOTES_INLINE_LAMBDA {
            write(i, position, floor_to_low_bits(clamp(position * splat(segments), 0, segments - 1)) & word(0xFFFF));
        };
        sweep(slots, multiply, read);
    } else if (knots.segments == 2) {
        const auto compare = [&, middle = splat(knots.starts[1])](std::size_t i, V position) MOTES_INLINE_LAMBDA {
            write(i, position, past(position, middle, word(Lookup::first)));
        };
        sweep(slots, compare, read);
    } else {
        const auto search = [&, later = std::span(knots.starts).subspan(1, knots.segments - 1)](
                                std::size_t i, V position) MOTES_INLINE_LAMBDA {
            U segment = word(Lookup::first);
            for (const float start : later) {
                segment = past(position, splat(start), segment);
            }
            write(i, position, segment);
        };
        sweep(slots, search, read);
    }
}

template <class Lookup>
void sample_with(const Knots& knots, const float* positions, std::span<const Channel> channels, std::size_t slots) {
    for (; channels.size() >= 4; channels = channels.subspan(4)) {
        sample_channels<Lookup, 4>(knots, positions, channels.data(), slots);
    }
    for (const Channel& channel : channels) {
        sample_channels<Lookup, 1>(knots, positions, &channel, slots);
    }
}

Operand random_fraction(std::uint32_t salt, const Evaluation& block) {
    return compute(
        block, [salt](V seed) { return uniform(seed, salt); }, block.seed);
}

// A track's tables, with the instance's parameters filled in.
struct BoundTrack {
    std::array<float, limits::list_entries + max_lanes> values;
    std::array<float, limits::list_entries + max_lanes> slopes;
};

void sample(const Knots& knots, std::span<const Track> tracks, std::span<Operand> results, const Evaluation& block) {
    assert(tracks.size() == results.size() && tracks.size() <= color_channels);
    std::array<BoundTrack, 4> bound; // A palette index is never a parameter.
    std::array<Channel, color_channels> channels;
    std::size_t count = 0;
    for (std::size_t c = 0; c < tracks.size(); ++c) {
        const Track& track = tracks[c];
        Channel channel = {track.values.data(), track.slopes.data(), nullptr};
        if (!track.params.empty()) {
            assert(c < bound.size() && track.values.size() <= bound[c].values.size());
            std::copy(track.values.begin(), track.values.end(), bound[c].values.begin());
            std::copy(track.slopes.begin(), track.slopes.end(), bound[c].slopes.begin());
            for (const auto& [index, term] : track.params) {
                bound[c].values[index] = to_float(term.get(block.params));
            }
            find_slopes(knots, bound[c].values.data(), bound[c].slopes.data());
            channel = {bound[c].values.data(), bound[c].slopes.data(), nullptr};
        }
        results[c] = track.flat || knots.axis == Axis::none ? channel.values[0] : block.scratch.take();
        if (results[c].varies()) {
            channel.result = results[c].column();
            channels[count++] = channel;
        }
    }
    if (count == 0) {
        return;
    }
    Operand positions = knots.axis == Axis::life      ? block.life_fraction
                        : knots.axis == Axis::emitter ? block.emitter_progress
                                                      : random_fraction(knots.salt, block);
    if (!positions.varies()) {
        const Operand constant = std::exchange(positions, block.scratch.take());
        assign(block, positions.column(), constant);
    }
    if (knots.segments > lane_count) {
        sample_with<Gather>(knots, positions.column(), {channels.data(), count}, block.count);
    } else if (knots.segments > 4) {
        sample_with<Permute>(knots, positions.column(), {channels.data(), count}, block.count);
    } else {
        sample_with<Shuffle>(knots, positions.column(), {channels.data(), count}, block.count);
    }
}

Operand sample(const Knots& knots, const Track& track, const Evaluation& block) {
    Operand result;
    sample(knots, {&track, 1}, {&result, 1}, block);
    return result;
}

Operand draw_from(const CompiledDistribution& distribution, const Evaluation& block) {
    if (distribution.is_table()) {
        return sample(distribution.knots, distribution.track, block);
    }
    const float first = to_float(distribution.terms.front().get(block.params));
    const float last = to_float(distribution.terms.back().get(block.params));
    if (first == last) {
        return first;
    }
    const auto draw = [salt = distribution.salt, low = std::min(first, last), width = std::abs(last - first)](V seed) {
        return uniform(seed, salt, low, width);
    };
    return compute(block, draw, block.seed);
}

ColorOperands sample(const CompiledGradient& ramp, const Evaluation& block) {
    ColorOperands color;
    sample(ramp.knots, ramp.channels, color, block);
    return color;
}

} // namespace

Operand evaluate_value(const CompiledValue& compiled, const Evaluation& block) {
    Operand value = draw_from(compiled.base, block);
    if (!compiled.keys.empty()) {
        Operand curve = sample(compiled.knots, compiled.shape, block);
        const Operand from = draw_from(compiled.from, block);
        const Operand to = draw_from(compiled.to, block);
        if (!from.is(0) || !to.is(1)) {
            curve = lerp(block, from, compiled.relative ? plus(block, from, to) : to, curve);
        }
        value = times(block, value, curve);
    }
    if (!compiled.may_leave_range) {
        return value;
    }
    const auto low = static_cast<float>(compiled.min);
    const auto high = static_cast<float>(compiled.max);
    return compute(
        block, [=](V in) { return clamp(in, low, high); }, value);
}

namespace {

ColorOperands evaluate_gradients(const GradientSet& gradients, const Evaluation& block) {
    ColorOperands color = sample(gradients.ramps[0], block);
    if (gradients.distribution == Distribution::fixed) {
        return color;
    }
    const Operand fraction = random_fraction(gradients.salt, block);
    for (std::size_t k = 1; k < gradients.ramps.size(); ++k) {
        const ColorOperands other = sample(gradients.ramps[k], block);
        const V threshold = splat(static_cast<float>(k) / static_cast<float>(gradients.ramps.size()));
        const auto pick = [=](V kept, V offered, V u) { return select(u >= threshold, offered, kept); };
        // Ramp k takes over from those before it within its own segment of the fractions.
        const auto segments = static_cast<float>(gradients.ramps.size() - 1);
        const auto share = [&](const Operand& whole) {
            const auto within = [=](V u) {
                return clamp(u * splat(segments) - splat(static_cast<float>(k - 1)), 0, 1);
            };
            return segments == 1 ? whole : compute(block, within, whole);
        };
        for (std::size_t c = 0; c < color_channels; ++c) {
            if (!other[c].varies() && color[c].is(other[c].constant())) {
                continue;
            }
            if (gradients.distribution == Distribution::pick) {
                color[c] = compute(block, pick, color[c], other[c], fraction);
            } else {
                const bool is_index = c + 1 == color_channels;
                const auto salt = detail::mix(gradients.salt + static_cast<std::uint32_t>(c));
                color[c] = is_index ? Operand()
                                    : lerp(block, color[c], other[c],
                                           share(gradients.per_channel ? random_fraction(salt, block) : fraction));
            }
        }
    }
    return color;
}

// Keeps saturation and value.
void shift_hue(ColorOperands& color, const Operand& degrees, const Evaluation& block) {
    // In sixths of a turn, from red.
    const auto new_hue = [](V red, V green, V blue, V turn) {
        const V most = max(max(red, green), blue);
        const V chroma = most - min(min(red, green), blue);
        const V from_primary = select(red == most, green - blue, select(green == most, blue - red, red - green));
        const V primary = select(red == most, splat(0), select(green == most, splat(2), splat(4)));
        return primary + divide_or_zero(from_primary, chroma) + turn / splat(60);
    };
    const Operand hue = compute(block, new_hue, color[0], color[1], color[2], degrees);
    const std::array old = {color[0], color[1], color[2]};
    for (std::size_t c = 0; c < old.size(); ++c) {
        const auto channel = [own = static_cast<float>(2 * c)](V red, V green, V blue, V sixths) {
            const V turns = (sixths - splat(own)) / splat(6);
            const V away = abs(turns - round(turns)) * splat(6);
            return lerp(max(max(red, green), blue), min(min(red, green), blue), clamp(away - splat(1), 0, 1));
        };
        color[c] = compute(block, channel, old[0], old[1], old[2], hue);
    }
    // A palette entry that has been turned is another colour.
    const auto unless_turned = [](V index, V turn) { return hn::IfThenElseZero(turn == splat(0), index); };
    color.back() = color.back().is(0) ? 0 : compute(block, unless_turned, color.back(), degrees);
}

} // namespace

ColorOperands evaluate_color(const CompiledColor& compiled, const Evaluation& block) {
    ColorOperands color = compiled.gradients.per_cycle ? evaluate_gradients(compiled.gradients, seeded_by_cycle(block))
                                                       : evaluate_gradients(compiled.gradients, block);
    if (const Operand degrees = evaluate(compiled.hue, block); !degrees.is(0)) {
        shift_hue(color, degrees, block);
    }
    for (std::size_t c = 0; c < compiled.scale.size(); ++c) {
        if (!compiled.scale[c].is(1)) {
            color[c] = compute(
                block, [](V own, V by) { return clamp(own * by, 0, 1); }, color[c], evaluate(compiled.scale[c], block));
            color.back() = c < 3 ? 0 : color.back(); // No longer the palette's entry.
        }
    }
    return color;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

Operand evaluate_varying(const CompiledValue& compiled, const Evaluation& block) {
    const auto run = MOTES_FOR_TARGET(evaluate_value, block.target);
    return compiled.per_cycle ? run(compiled, seeded_by_cycle(block)) : run(compiled, block);
}

ColorOperands evaluate(const CompiledColor& compiled, const Evaluation& block) {
    return MOTES_FOR_TARGET(evaluate_color, block.target)(compiled, block);
}

} // namespace motes::detail
#endif
