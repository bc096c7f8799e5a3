#include "draw/pack_marks.hpp"

#include "draw/grounds.hpp"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/pack_marks.cpp"
#include <hwy/foreach_target.h>

#include "simd/compactor-inl.hpp"
#include "vm/arithmetic-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Sizes are cut to what a mark can hold.
HWY_INLINE V limited(V size) {
    return clamp(size, 0, largest_extent);
}

// A size in the units of Batch::extent, in the low 16 bits. It is rounded down, so that rounding it to whole pixels
// later gives what the exact size would.
HWY_INLINE U in_extent_units(V size) {
    return floor_to_low_bits(limited(size) * splat(1 / extent_unit));
}

HWY_INLINE V extent_of(U width, U height) {
    return from_bits((width & word(low_field)) | hn::ShiftLeft<16>(height));
}

// Decides which particles of a block become marks, and then writes their columns. Several short loops are quicker than
// one long one, whose stores would all wait for its mask.
class Writer {
public:
    Writer(const Block& block, ColumnStore& marks, std::size_t first)
        : block_(block), first_(marks[0] + first), stride_(marks.capacity()) {}

    std::size_t count() const { return count_; }

    // Keeps those for which `is_wanted(vectors...)`.
    template <class IsWanted, class... Readers>
    HWY_INLINE void cull(IsWanted is_wanted, const Readers&... read) {
        const auto judge = [=](std::size_t i) MOTES_INLINE_LAMBDA { return is_wanted(read(i)...); };
        const std::size_t groups = block_.slots / max_lanes;
        for (std::size_t group = 0; group < groups; ++group) {
            kept_[group] = group_bits(group * max_lanes, judge);
        }
        // The ends of the block may belong to runs that are not being drawn.
        kept_[0] &= ~low_bits(block_.pieces.front().first);
        kept_[groups - 1] &= low_bits(block_.pieces.back().end() + max_lanes - block_.slots);
        std::size_t count = 0;
        for (std::size_t group = 0; group < groups; ++group) {
            count += hwy::PopCount(kept_[group]);
        }
        count_ = count;
    }

    // `formula(vectors...)` gives an array, of which each member goes to the next column from `column` on.
    template <class Formula, class... Operands>
    HWY_INLINE void write(MarkColumn column, Formula formula, const Operands&... operands) const {
        float* const to = first_ + static_cast<std::size_t>(column) * stride_;
        const auto put = [stride = stride_](float* at, const auto& values, const auto& arrange) MOTES_INLINE_LAMBDA {
            HWY_UNROLL(3)
            for (std::size_t c = 0; c < values.size(); ++c) {
                store(at + c * stride, arrange(values[c]));
            }
        };
        if (!(operands.varies() || ...)) {
            const auto values = formula(load(operands.cells)...);
            sweep<false>(count_, [=](std::size_t i) MOTES_INLINE_LAMBDA { put(to + i, values, op_copy); });
            return;
        }
        const auto append = [=, kept = kept_.data(), slots = block_.slots](const auto&... read) MOTES_INLINE_LAMBDA {
            float* at = to;
            for (std::size_t group = 0; group < slots; group += max_lanes) {
                const std::uint32_t bits = kept[group / max_lanes];
                HWY_UNROLL(2)
                for (std::size_t lane = 0; lane < max_lanes; lane += lane_count) {
                    const Compactor compact(bits >> lane);
                    put(at, formula(read(group + lane)...), compact);
                    at += compact.count();
                }
            }
        };
        if (is_tuned_target && count_ == block_.slots && (operands.varies() && ...)) {
            sweep(
                count_, [=](std::size_t i, auto... in) MOTES_INLINE_LAMBDA { put(to + i, formula(in...), op_copy); },
                ColumnReader(operands)...);
        } else {
            append(Reader(operands)...);
        }
    }

private:
    const Block& block_;
    float* first_;
    std::size_t stride_;
    std::array<std::uint32_t, block_size / max_lanes> kept_;
    std::size_t count_ = 0;
};

HWY_INLINE Pair both(Vec2 vector) {
    return {splat(vector.x), splat(vector.y)};
}

HWY_INLINE Mask is_in_view(const Pair& at, const Pair& reach, const Pair& sees) {
    return hn::And(abs(at.x) - reach.x <= sees.x, abs(at.y) - reach.y <= sees.y);
}

HWY_INLINE ColumnReader lives_of(const LookMachine& looks) {
    return ColumnReader(Operand::column(looks.block().columns[Column::life]));
}

// A size covers any rotation, and the view's margin covers the snap.
HWY_NOINLINE void cull_shapes(Writer& out, const LookMachine& looks, Vec2 camera, Vec2 sees) {
    const auto is_wanted = [from = both(camera), view = both(sees)](V now, V end, V x, V y, V wide, V tall)
                               MOTES_INLINE_LAMBDA {
                                   const V across = min(max(wide, tall), splat(largest_extent));
                                   return hn::And(now < end, is_in_view(Pair{x, y} - from, {across, across}, view));
                               };
    const auto [x, y, width, height] =
        std::array{looks[Look::x], looks[Look::y], looks[Look::width], looks[Look::height]};
    const ColumnReader ages(looks[Look::age]);
    if (is_tuned_target && width.cells == height.cells) {
        const auto is_square_wanted = [=](V now, V end, V at_x, V at_y, V size)
                                          MOTES_INLINE_LAMBDA { return is_wanted(now, end, at_x, at_y, size, size); };
        out.cull(is_square_wanted, ages, lives_of(looks), ColumnReader(x), ColumnReader(y), Reader(width));
    } else {
        out.cull(is_wanted, ages, lives_of(looks), ColumnReader(x), ColumnReader(y), Reader(width), Reader(height));
    }
}

// Positions and the camera are floored apart, so that marks move in step with a scrolling map. `snap` and `is_square`
// are constants for the sake of the loop.
template <bool snap, bool is_square>
HWY_NOINLINE void write_outlines(const Writer& out, const LookMachine& looks, Vec2 camera, bool is_quad) {
    // On the grid, a quad an odd number of pixels across is centred on its pixel, and an even one on a corner.
    const auto on_grid = [half = splat(is_quad ? 0.5F : 0)](V at, V from, U size) MOTES_INLINE_LAMBDA {
        const Mask is_odd = hn::RebindMask(floats, hn::TestBit(size + word(8), word(16)));
        return snap ? (hn::Floor(at) - from) + hn::IfThenElseZero(is_odd, half) : at - from;
    };
    const auto outline = [on_grid, from = both(camera)](V x, V y, V wide, V tall) MOTES_INLINE_LAMBDA {
        const U across = in_extent_units(wide);
        const U down = is_square ? across : in_extent_units(tall);
        return std::array{on_grid(x, from.x, across), on_grid(y, from.y, down), extent_of(across, down)};
    };
    out.write(MarkColumn::x, outline, looks[Look::x], looks[Look::y], looks[Look::width], looks[Look::height]);
}

HWY_NOINLINE void write_streaks(Writer& out, const LookMachine& looks, Vec2 camera, Vec2 sees) {
    const auto cell = [from = both(camera)](V x, V y) MOTES_INLINE_LAMBDA { return Pair{floor(x), floor(y)} - from; };
    const auto is_wanted = [cell, view = both(sees)](V now, V end, V x, V y, V tail_x, V tail_y,
                                                     V size) MOTES_INLINE_LAMBDA {
        const Pair to = cell(x, y);
        const Pair from = cell(tail_x, tail_y);
        const V half = splat(0.5F);
        const Pair reach = Pair{abs(to.x - from.x), abs(to.y - from.y)} * half + Pair{limited(size), limited(size)};
        const Mask is_near = abs(to.x) + abs(to.y) + abs(from.x) + abs(from.y) < splat(farthest_mark);
        return hn::And(hn::And(now < end, is_near), is_in_view((to + from) * half, reach, view));
    };
    out.cull(is_wanted, ColumnReader(looks[Look::age]), lives_of(looks), Reader(looks[Look::x]), Reader(looks[Look::y]),
             Reader(looks[Look::tail_x]), Reader(looks[Look::tail_y]), Reader(looks[Look::width]));
    const auto head = [cell](V x, V y, V size) MOTES_INLINE_LAMBDA {
        return std::array{cell(x, y).x, cell(x, y).y, extent_of(in_extent_units(size), in_extent_units(size))};
    };
    out.write(MarkColumn::x, head, looks[Look::x], looks[Look::y], looks[Look::width]);
    const auto tail = [cell](V x, V y) MOTES_INLINE_LAMBDA { return std::array{cell(x, y).x, cell(x, y).y}; };
    out.write(MarkColumn::tail_x, tail, looks[Look::tail_x], looks[Look::tail_y]);
}

HWY_NOINLINE void write_details(const Writer& out, const LookMachine& looks) {
    const auto turned = [](V stored) MOTES_INLINE_LAMBDA {
        const V turns = degrees_in(stored) * splat(1.0F / 360);
        // With this added, the last bit of a float is 1/65536.
        return (bits_of((turns - hn::Floor(turns)) + splat(192)) & word(low_field)) |
               hn::ShiftLeft<31>(bits_of(stored));
    };
    if (looks[Look::entry].is(0) && looks[Look::angle].varies()) {
        const auto plain = [=](V angle, V color) MOTES_INLINE_LAMBDA {
            return std::array{from_bits(turned(angle)), color};
        };
        out.write(MarkColumn::detail, plain, looks[Look::angle], looks[Look::color]);
        return;
    }
    const auto with_entry = [=](V angle, V entry, V color) MOTES_INLINE_LAMBDA {
        return std::array{from_bits(turned(angle) | hn::ShiftLeft<16>(round_to_low_bits(entry))), color};
    };
    out.write(MarkColumn::detail, with_entry, looks[Look::angle], looks[Look::entry], looks[Look::color]);
}

HWY_NOINLINE void write_as_it_is(const Writer& out, MarkColumn column, const Operand& cells) {
    out.write(
        column, [](V cell) MOTES_INLINE_LAMBDA { return std::array{cell}; }, cells);
}

} // namespace

std::size_t pack(const Scene& scene, const LookMachine& looks, ColumnStore& marks, std::size_t first) {
    const Emitter& emitter = scene.emitter();
    const Vec2 camera = scene.camera_left();
    const Vec2 sees = emitter.wraps ? Camera().sees : scene.camera.sees; // Any that wraps may have a copy in view.
    Writer out(looks.block(), marks, first);
    if (emitter.draw == Draw::streak) {
        write_streaks(out, looks, camera, sees);
    } else {
        cull_shapes(out, looks, camera, sees);
        const bool snap = (scene.camera.snap || !emitter.is_quad()) && emitter.filter == Filter::nearest;
        const bool is_square = looks[Look::width].cells == looks[Look::height].cells;
        const auto write = !snap       ? write_outlines<false, false>
                           : is_square ? write_outlines<true, true>
                                       : write_outlines<true, false>;
        write(out, looks, camera, emitter.is_quad());
    }
    write_details(out, looks);
    if (emitter.has_frames) {
        const auto number = [](V frame) MOTES_INLINE_LAMBDA {
            return std::array{from_bits(round_to_low_bits(frame) & word(0xFFFF))};
        };
        out.write(MarkColumn::frame, number, looks[Look::frame]);
    }
    if (emitter.has_edges()) {
        write_as_it_is(out, MarkColumn::edge_color, looks[Look::edge_color]);
    }
    for (std::size_t k = 0; k < mark_values && emitter.has_material; ++k) {
        write_as_it_is(out, value_column(k), looks.value(k));
    }
    if (scene.sort != Sort::none && !is_sorted_whole(emitter, scene.ordered)) {
        std::array<float, block_size> grounds;
        find_grounds(scene, looks, grounds.data());
        write_as_it_is(out, MarkColumn::ground, Operand::column(grounds.data()));
    }
    return out.count();
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

MarkKind mark_kind(Draw draw) {
    switch (draw) {
    case Draw::none:
    case Draw::pixel: return MarkKind::pixels;
    case Draw::circle: return MarkKind::circles;
    case Draw::streak: return MarkKind::streaks;
    case Draw::ribbon: return MarkKind::ribbons;
    case Draw::square:
    case Draw::sprite: break;
    }
    return MarkKind::quads;
}

std::size_t pack_marks(const Scene& scene, const LookMachine& looks, ColumnStore& marks, std::size_t first) {
    assert(first + looks.block().slots <= marks.capacity());
    return MOTES_FOR_TARGET(pack, scene.world.target)(scene, looks, marks, first);
}

} // namespace motes::detail
#endif
