#include "vm/call.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vm/tables.cpp"
#include <hwy/foreach_target.h>

#include "vm/tables-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Ways to read `row[segment]` in each lane, from the slowest to the fastest. The length of the row decides. Each names
// a segment by `first + segment * stride`.

struct Gather {
    static constexpr std::uint32_t first = 0;
    static constexpr std::uint32_t stride = 1;
    static HWY_INLINE const float* hold(const float* row) { return row; }
    static HWY_INLINE V read(const float* row, U index) { return gather_lanes(row, index); }
};

// The row fits in two vectors.
struct PermuteTwo : Gather {
    static HWY_INLINE V read(const float* row, U index) {
        const Permutation lane(index & word(lane_count - 1));
        const Mask is_first = hn::RebindMask(floats, (index & word(lane_count)) == word(0));
        return select(is_first, lane(load(row)), lane(load(row + lane_count)));
    }
};

// It fits in one.
struct Permute : Gather {
    static HWY_INLINE V hold(const float* row) { return load(row); }
    static HWY_INLINE V read(V row, U index) { return Permutation(index)(row); }
};

// It fits in 16 bytes, so no lane need cross from one half of a vector to the other.
#if HWY_TARGET == HWY_AVX2
struct Shuffle {
    static constexpr std::uint32_t first = 0x03020100;
    static constexpr std::uint32_t stride = 0x04040404;
    static HWY_INLINE V hold(const float* row) { return hn::LoadDup128(floats, row); }
    static HWY_INLINE V read(V row, U bytes) { return from_bits(hn::TableLookupBytes(bits_of(row), bytes)); }
};
#else
using Shuffle = Permute;
#endif

constexpr std::size_t most_tracks = 5;

// The slots [first, end) of one instruction, with rows that suit their parameters.
struct SampleJob {
    const Sampler& sampler;
    const float* rows;
    Operand positions;
    std::array<float*, most_tracks> results;
    std::size_t first;
    std::size_t end;
};

// Works out `count` tracks in one pass. That is a constant, so their rows stay in registers.
template <class Lookup, std::size_t count>
HWY_NOINLINE void sample_tracks(const SampleJob& job, std::size_t first_track) {
    struct Held {
        decltype(Lookup::hold(nullptr)) values, slopes;
        float* result;
    };
    const Sampler& sampler = job.sampler;
    // On ARM, GCC cannot make the default constructor of a struct of vectors.
    const auto held = [&]<std::size_t... c>(std::index_sequence<c...>) MOTES_INLINE_LAMBDA {
        return std::array{Held{Lookup::hold(job.rows + sampler.values_of(first_track + c)),
                               Lookup::hold(job.rows + sampler.slopes_of(first_track + c)),
                               job.results[first_track + c]}...};
    }
    (std::make_index_sequence<count>());
    const float* const times = job.rows;
    const auto starts = Lookup::hold(times);
    const Reader positions(job.positions);
    const std::size_t segments = sampler.segments;
    const auto whole = static_cast<float>(segments);
    const bool is_even = sampler.even;
    const auto past = [](V position, V start, U segment) MOTES_INLINE_LAMBDA {
        return segment + bits_of(hn::IfThenElseZero(position >= start, from_bits(word(Lookup::stride))));
    };
    const auto search = [&](V position) MOTES_INLINE_LAMBDA {
        if (Lookup::stride == 1 && is_even) {
            return floor_to_low_bits(clamp(position * splat(whole), 0, whole - 1)) & word(0xFFFF);
        }
        U segment = word(Lookup::first);
        for (std::size_t key = 1; key < segments; ++key) {
            segment = past(position, splat(times[key]), segment);
        }
        return segment;
    };
    const auto interpolate = [&](std::size_t i, V position, U segment) MOTES_INLINE_LAMBDA {
        const V offset = position - Lookup::read(starts, segment);
        HWY_UNROLL(4)
        for (const Held& track : held) {
            store(track.result + i, Lookup::read(track.values, segment) + Lookup::read(track.slopes, segment) * offset);
        }
    };
    const std::size_t end = job.end;
    if (sampler.stepped) {
        for (std::size_t i = job.first; i < end; i += lane_count) {
            const U segment = search(positions(i));
            HWY_UNROLL(4)
            for (const Held& track : held) {
                store(track.result + i, Lookup::read(track.values, segment));
            }
        }
    } else if (is_tuned_target && std::is_same_v<Lookup, Shuffle> && segments == 2 && job.positions.varies()) {
        const V middle = splat(times[1]);
        const ColumnReader read(job.positions);
        for (std::size_t i = job.first; i < end; i += lane_count) {
            const V position = read(i);
            interpolate(i, position, past(position, middle, word(Lookup::first)));
        }
    } else {
        for (std::size_t i = job.first; i < end; i += lane_count) {
            interpolate(i, positions(i), search(positions(i)));
        }
    }
}

template <class Lookup>
void sample_with(const SampleJob& job) {
    std::size_t track = 0;
    if constexpr (lane_count > 1) {
        if (job.sampler.tracks >= 4) {
            sample_tracks<Lookup, 4>(job, 0);
            track = 4;
        } else if (job.sampler.tracks == 3) {
            sample_tracks<Lookup, 3>(job, 0);
            track = 3;
        }
    }
    for (; track < job.sampler.tracks; ++track) {
        sample_tracks<Lookup, 1>(job, track);
    }
}

void sample_slots(const SampleJob& job) {
    const std::size_t segments = job.sampler.segments;
    if (lane_count == 1 || segments > 2 * lane_count) {
        sample_with<Gather>(job);
    } else if constexpr (lane_count > 1) {
        if (segments > lane_count) {
            sample_with<PermuteTwo>(job);
        } else if (!std::is_same_v<Shuffle, Permute> && segments <= 4) {
            sample_with<Shuffle>(job);
        } else {
            sample_with<Permute>(job);
        }
    }
}

} // namespace

// Keys that are parameters make the rows differ from one instance to another. Those that agree are done together.
void sample(const Call& call) {
    const Sampler& sampler = call.machine().routine->samplers[call.instruction().detail];
    assert(sampler.tracks <= most_tracks && sampler.rows.size() <= Call::scratch_columns * block_stride);
    const ParamRows params = call.machine().params;
    const std::span<const Piece> pieces = call.block().pieces;
    const bool must_bind = params.stride > 0 && !sampler.params.empty();
    const bool varies = call.in(0).varies() || call.instruction().fills || (must_bind && pieces.size() > 1);
    SampleJob job = {sampler, sampler.rows.data(), call.in(0), {}, 0, varies ? call.count() : 1};
    for (std::size_t track = 0; track < sampler.tracks; ++track) {
        job.results[track] = call.out(track, varies);
    }
    if (!must_bind) {
        sample_slots(job);
        return;
    }
    job.rows = call.scratch();
    std::copy(sampler.rows.begin(), sampler.rows.end(), call.scratch());
    const std::size_t end = job.end;
    for (std::size_t k = 0; k < pieces.size(); job.first = job.end) {
        const double* const own = params[pieces[k].run];
        while (++k < pieces.size() && sampler.agree(own, params[pieces[k].run])) {
        }
        job.end = k < pieces.size() ? pieces[k].first : end;
        sampler.bind(call.scratch(), own);
        sample_slots(job);
    }
}

void look_up(const Call& call) {
    const std::span<const float> list = call.machine().routine->lists[call.instruction().detail];
    const Reader places(call.in(0));
    const bool varies = call.in(0).varies() || call.instruction().fills;
    const auto read = [to = call.out(0, varies), entries = list.data(),
                       last = static_cast<float>(list.size() - 1)](std::size_t i, V place) {
        store(to + i, gather_lanes(entries, hn::BitCast(words, hn::ConvertTo(integers, clamp(place, 0, last)))));
    };
    sweep<false>(varies ? call.count() : 1, read, places);
}

void point_in_table(const Call& call) {
    const ShapeTable& table = *call.machine().routine->shape_table;
    const Reader fractions(call.in(0));
    const PairColumn position = {call.out(0, true), call.out(1, true)};
    const PairColumn outward = {call.out(2, true), call.out(3, true)};
    float* const tints = call.out(4, true);
    const auto read = [](const std::vector<float>& column, U index) { return gather_lanes(column.data(), index); };
    const auto find = [&](std::size_t i, V fraction) {
        const V sought = min(fraction, splat(1 - 0x1p-24F)); // The padding starts at 1.
        U index = word(0);
        for (auto stride = static_cast<std::uint32_t>(table.starts.size() - 1) / 2; stride > 0; stride /= 2) {
            const Mask is_past = sought >= read(table.starts, index + word(stride));
            index = index + (bits_of(hn::VecFromMask(floats, is_past)) & word(stride));
        }
        Pair at = {read(table.x, index), read(table.y, index)};
        if (!table.along_x.empty()) {
            const V start = read(table.starts, index);
            const V share = divide_or_zero(fraction - start, read(table.starts, index + word(1)) - start);
            at = at + Pair{read(table.along_x, index), read(table.along_y, index)} * share;
        }
        position.set(i, at);
        if (!table.out_x.empty()) {
            const Pair own = {read(table.out_x, index), read(table.out_y, index)};
            at = choose(own.dot(own) > splat(0), own, at);
        }
        outward.set(i, at);
        if (!table.tint.empty()) {
            store(tints + i, read(table.tint, index));
        }
    };
    sweep<false>(call.count(), find, fractions);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
