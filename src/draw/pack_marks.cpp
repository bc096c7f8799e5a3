#include "draw/pack_marks.hpp"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/pack_marks.cpp"
#include <hwy/foreach_target.h>

#include "sim/storage/columns-inl.hpp"
#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Positions relative to the camera: `at - camera`, where the floor of `at` is taken first if `snap` is set. The two are
// floored apart so that marks move in step with a scrolling map.
struct Placement {
    OperandXY at;
    Vec2 camera;
};

Placement place(const Block& block, const OperandXY& at, Vec2 camera, const Operand& parallax, bool snap_camera,
                bool snap) {
    const auto along = [&](const Operand& position, float center, float& shift) {
        // Without the snap, the list's origin carries the fraction of the camera's position.
        const auto offset = [=, fraction = center - std::floor(center)](V factor) {
            return snap_camera ? floor(splat(center) * factor) : splat(center) * factor - splat(fraction);
        };
        if (!parallax.varies()) {
            shift = hn::GetLane(offset(splat(parallax.constant())));
            return position;
        }
        return compute(
            block, [=](V own, V factor) { return (snap ? floor(own) : own) - offset(factor); }, position, parallax);
    };
    Vec2 shift;
    OperandXY moved = {along(at.x, camera.x, shift.x), along(at.y, camera.y, shift.y)};
    return {std::move(moved), shift};
}

// A pivot moves a quad from the pixel that its particle is in, so that it keeps its place about that pixel.
Placement shifted(const Block& block, Placement placement, const OperandXY& offset, bool snap) {
    if (offset.x.is(0) && offset.y.is(0)) {
        return placement;
    }
    const auto shift = [snap](V at, V by) { return snap ? floor(at) + floor(by + splat(1.0F / 256)) : at + by; };
    return {{compute(block, shift, placement.at.x, offset.x), compute(block, shift, placement.at.y, offset.y)},
            placement.camera};
}

// Sizes are cut to what a mark can hold.
HWY_INLINE V limited(V size) {
    return clamp(size, 0, largest_extent);
}

// A limited size in the units of Batch::extent, in the low 16 bits. It is rounded down, so that rounding it to whole
// pixels later gives what the exact size would.
HWY_INLINE U in_extent_units(V size) {
    return floor_to_low_bits(size * splat(1 / extent_unit));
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
    template <class IsWanted, class... Operands>
    HWY_INLINE void cull(IsWanted is_wanted, const Operands&... operands) {
        std::size_t count = 0;
        const auto judge = [is_wanted, &count, kept = kept_.data()](std::size_t i, auto... in) MOTES_INLINE_LAMBDA {
            const Compactor::Bits bits = Compactor::as_bits(is_wanted(in...));
            kept[i / lane_count] = bits;
            count += hwy::PopCount(bits);
        };
        for_each_vector(block_, judge, operands...);
        count_ = count;
    }

    // `formula(vectors...)` gives an array, of which each member goes to the next column from `column` on.
    template <class Formula, class... Operands>
    HWY_INLINE void write(MarkColumn column, Formula formula, const Operands&... operands) const {
        float* to = first_ + static_cast<std::size_t>(column) * stride_;
        const auto put = [stride = stride_](float* at, const auto& values, const auto& arrange) MOTES_INLINE_LAMBDA {
            for (std::size_t c = 0; c < values.size(); ++c) {
                store(at + c * stride, arrange(values[c]));
            }
        };
        const auto as_it_is = [](V value) MOTES_INLINE_LAMBDA { return value; };
        if (!(operands.varies() || ...)) {
            const auto values = formula(splat(operands.constant())...);
            sweep<false>(count_, [=](std::size_t i) MOTES_INLINE_LAMBDA { put(to + i, values, as_it_is); });
        } else if (count_ == block_.count && (operands.varies() && ...)) {
            sweep(
                count_, [=](std::size_t i, auto... in) MOTES_INLINE_LAMBDA { put(to + i, formula(in...), as_it_is); },
                ColumnReader{operands.column()}...);
        } else {
            const auto append = [=, &to, kept = kept_.data()](std::size_t i, auto... in) MOTES_INLINE_LAMBDA {
                const Compactor compact(kept[i / lane_count]);
                put(to, formula(in...), compact);
                to += compact.count();
            };
            for_each_vector(block_, append, operands...);
        }
    }

private:
    const Block& block_;
    float* first_;
    std::size_t stride_;
    std::array<Compactor::Bits, block_size / lane_count> kept_;
    std::size_t count_ = 0;
};

HWY_INLINE Pair both(Vec2 vector) {
    return {splat(vector.x), splat(vector.y)};
}

HWY_INLINE Mask is_in_view(const Pair& at, const Pair& reach, const Pair& sees) {
    return hn::And(abs(at.x) - reach.x <= sees.x, abs(at.y) - reach.y <= sees.y);
}

// A size covers any rotation, and the view's margin covers the snap.
HWY_NOINLINE void cull_shapes(Writer& out, const Operand& age, const Operand& life, const Placement& head,
                              const Operand& size, Vec2 sees) {
    const auto is_wanted = [camera = both(head.camera), view = both(sees)](V now, V end, V x, V y,
                                                                           V across) MOTES_INLINE_LAMBDA {
        return hn::And(now < end, is_in_view(Pair{x, y} - camera, {limited(across), limited(across)}, view));
    };
    out.cull(is_wanted, age, life, head.at.x, head.at.y, size);
}

// `snap` and `is_square` are constants for the sake of the loop.
template <bool snap, bool is_square>
HWY_NOINLINE void write_outlines(const Writer& out, const Placement& head, const Operand& width, const Operand& height,
                                 bool is_quad) {
    // On the grid, a quad an odd number of pixels across is centred on its pixel, and an even one on a corner.
    const auto on_grid = [half = word(is_quad ? bit_copy<std::uint32_t>(0.5F) / 16 : 0)](V at, V camera,
                                                                                         U size) MOTES_INLINE_LAMBDA {
        const U sixteen_if_odd = (size + word(8)) & word(16);
        return snap ? (hn::Floor(at) - camera) + from_bits(sixteen_if_odd * half) : at - camera;
    };
    const auto outline = [on_grid, camera = both(head.camera)](V x, V y, V wide, V tall) MOTES_INLINE_LAMBDA {
        const U across = in_extent_units(limited(wide));
        const U down = is_square ? across : in_extent_units(limited(tall));
        return std::array{on_grid(x, camera.x, across), on_grid(y, camera.y, down), extent_of(across, down)};
    };
    out.write(MarkColumn::x, outline, head.at.x, head.at.y, width, is_square ? width : height);
}

void write_streaks(Writer& out, const Operand& age, const Operand& life, const Placement& head, const OperandXY& tail,
                   const Operand& width, Vec2 sees) {
    const auto cell = [camera = both(head.camera)](V x, V y) MOTES_INLINE_LAMBDA {
        return Pair{floor(x), floor(y)} - camera;
    };
    const auto is_wanted = [cell, view = both(sees)](V now, V end, V x, V y, V tail_x, V tail_y,
                                                     V size) MOTES_INLINE_LAMBDA {
        const Pair to = cell(x, y);
        const Pair from = cell(tail_x, tail_y);
        const V half = splat(0.5F);
        const Pair reach = Pair{abs(to.x - from.x), abs(to.y - from.y)} * half + Pair{limited(size), limited(size)};
        const Mask is_near = abs(to.x) + abs(to.y) + abs(from.x) + abs(from.y) < splat(farthest_mark);
        return hn::And(hn::And(now < end, is_near), is_in_view((to + from) * half, reach, view));
    };
    out.cull(is_wanted, age, life, head.at.x, head.at.y, tail.x, tail.y, width);
    const auto end = [cell](V x, V y) MOTES_INLINE_LAMBDA { return std::array{cell(x, y).x, cell(x, y).y}; };
    out.write(MarkColumn::x, end, head.at.x, head.at.y);
    out.write(MarkColumn::tail_x, end, tail.x, tail.y);
    const auto extent = [](V size) MOTES_INLINE_LAMBDA {
        return std::array{extent_of(in_extent_units(limited(size)), in_extent_units(limited(size)))};
    };
    out.write(MarkColumn::extent, extent, width);
}

HWY_NOINLINE void write_colors(const Writer& out, const ColorOperands& color) {
    const auto pack = [](V red, V green, V blue, V alpha) MOTES_INLINE_LAMBDA {
        const V scale = alpha * splat(255);
        const auto byte = [](V value) { return round_to_low_bits(value); };
        // Above its low byte each term is the same constant, whose one surviving copy is subtracted.
        const U sum = byte(red * scale) + hn::ShiftLeft<8>(byte(green * scale)) +
                      hn::ShiftLeft<16>(byte(blue * scale)) + hn::ShiftLeft<24>(byte(scale));
        const auto constant = bit_copy<std::uint32_t>(rounder);
        return std::array{from_bits(sum - word(constant + (constant << 8U)))};
    };
    out.write(MarkColumn::color, pack, color[0], color[1], color[2], color[3]);
}

HWY_NOINLINE void write_details(const Writer& out, const Operand& angle, const Operand& entry) {
    const auto packed = [](V stored) MOTES_INLINE_LAMBDA {
        const V turns = degrees_of(stored) * splat(1.0F / 360);
        // With this added, the last bit of a float is 1/65536.
        const U units = bits_of((turns - hn::Floor(turns)) + splat(192)) & word(low_field);
        return units | hn::ShiftLeft<31>(bits_of(stored));
    };
    if (entry.is(0)) {
        out.write(
            MarkColumn::detail, [=](V stored) MOTES_INLINE_LAMBDA { return std::array{from_bits(packed(stored))}; },
            angle);
        return;
    }
    const auto with_entry = [=](V stored, V index) MOTES_INLINE_LAMBDA {
        return std::array{from_bits(packed(stored) | hn::ShiftLeft<16>(round_to_low_bits(index)))};
    };
    out.write(MarkColumn::detail, with_entry, angle, entry);
}

} // namespace

std::size_t pack(const Block& block, const Looks& looks, const Camera& camera, ColumnStore& marks, std::size_t first) {
    const MarkKind kind = mark_kind(block.emitter.def->draw);
    const bool is_quad = kind == MarkKind::quads;
    const bool snap_camera = camera.snap || !is_quad;
    const bool snap = snap_camera && block.emitter.filter == Filter::nearest;
    const auto placed = [&](const OperandXY& at) {
        return place(block, at, camera.center, looks.parallax, snap_camera, snap);
    };
    const Placement head = shifted(block, placed(looks.position), looks.offset, snap);
    const Operand life = block.column(Column::life);
    const Operand width = kind == MarkKind::pixels ? 1 : looks.width;
    const bool is_square =
        !is_quad || (width.varies() ? width.column() == looks.height.column() : looks.height.is(width.constant()));
    Writer out(block, marks, first);
    if (kind == MarkKind::streaks) {
        write_streaks(out, looks.age, life, head, placed(looks.tail).at, width, camera.sees);
    } else {
        const auto larger = [](V wide, V tall) { return max(wide, tall); };
        cull_shapes(out, looks.age, life, head, is_square ? width : compute(block, larger, width, looks.height),
                    camera.sees);
        const auto write = !snap       ? write_outlines<false, false>
                           : is_square ? write_outlines<true, true>
                                       : write_outlines<true, false>;
        write(out, head, width, looks.height, is_quad);
    }
    write_colors(out, looks.color);
    write_details(out, is_quad ? looks.angle : 0, looks.color.back());
    if (block.emitter.has_frames()) {
        const auto number = [](V frame) MOTES_INLINE_LAMBDA {
            return std::array{from_bits(round_to_low_bits(frame) & word(0xFFFF))};
        };
        out.write(MarkColumn::frame, number, looks.frame);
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

std::size_t pack_marks(const Block& block, const Looks& looks, const Camera& camera, ColumnStore& marks,
                       std::size_t first) {
    assert(first + block.count <= marks.capacity());
    return MOTES_FOR_TARGET(pack, block.target)(block, looks, camera, marks, first);
}

} // namespace motes::detail
#endif
