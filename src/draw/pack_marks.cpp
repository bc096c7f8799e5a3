// The kernel that turns looks into marks: it snaps, culls, quantises and compacts in one pass.
#include "draw/marks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/pack_marks.cpp"
#include <hwy/foreach_target.h>

#include "sim/stages-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// These two give integers, in the bits of float columns.

Operand pack_color(const Block& block, const PaintOperands& color) {
    const auto pack = [](V red, V green, V blue, V alpha) {
        const V scale = alpha * splat(255);
        const auto byte = [](V value) { return round_to_low_bits(value); };
        // Above its low byte each term is the same constant, whose one surviving copy is subtracted.
        const U sum = byte(red * scale) + hn::ShiftLeft<8>(byte(green * scale)) +
                      hn::ShiftLeft<16>(byte(blue * scale)) + hn::ShiftLeft<24>(byte(scale));
        const auto constant = bit_copy<std::uint32_t>(rounder);
        return from_bits(sum - word(constant + (constant << 8U)));
    };
    return compute(block, pack, color[0], color[1], color[2], color[3]);
}

Operand pack_detail(const Block& block, const Looks& looks, MarkKind kind) {
    const auto pack_angle = [](V angle) {
        const V turns = degrees_of(angle) * splat(1.0F / 360);
        // With this added, the last bit of a float is 1/65536.
        const U units = bits_of((turns - hn::Floor(turns)) + splat(192)) & word(0xFFFF);
        return from_bits(units | hn::ShiftLeft<31>(bits_of(angle)));
    };
    Operand detail = compute(block, pack_angle, kind == MarkKind::quads ? looks.angle : 0);
    if (looks.color.back().is(0)) {
        return detail;
    }
    const auto add_index = [](V bits, V index) {
        return from_bits(bits_of(bits) | hn::ShiftLeft<16>(round_to_low_bits(index)));
    };
    return compute(block, add_index, detail, looks.color.back());
}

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
    return clamp(size, 0, 65535 * extent_unit);
}

// A limited size in the units of Batch::extent, in the low 16 bits. It is rounded down, so that rounding it to whole
// pixels later gives what the exact size would.
HWY_INLINE U in_extent_units(V size) {
    return floor_to_low_bits(size * splat(1 / extent_unit));
}

HWY_INLINE V extent_of(U width, U height) {
    return from_bits((width & word(0xFFFF)) | hn::ShiftLeft<16>(height));
}

// Culls marks, and appends those that are left to the list's columns.
class Writer {
public:
    Writer(const Camera& camera, ColumnStore& marks, std::size_t first)
        : sees_x_(splat(camera.sees.x)), sees_y_(splat(camera.sees.y)), next_(marks[0] + first),
          stride_(marks.capacity()) {}

    HWY_INLINE Mask wants(V age, V life, V x, V y, V reach_x, V reach_y) const {
        return hn::And(age < life, hn::And(abs(x) - reach_x <= sees_x_, abs(y) - reach_y <= sees_y_));
    }

    HWY_INLINE void put(MarkColumn column, const Compactor& compact, V value) const {
        store(next_ + static_cast<std::size_t>(column) * stride_, compact(value));
    }

    HWY_INLINE void append(const Compactor& compact, V x, V y, V extent, V detail, V color) {
        put(MarkColumn::x, compact, x);
        put(MarkColumn::y, compact, y);
        put(MarkColumn::extent, compact, extent);
        put(MarkColumn::detail, compact, detail);
        put(MarkColumn::color, compact, color);
        next_ += compact.count();
    }

    const float* end() const { return next_; }

private:
    V sees_x_;
    V sees_y_;
    float* next_;
    std::size_t stride_;
};

// What all kinds of mark are made from.
struct Ingredients {
    const Operand& age;
    Operand life;
    Placement head;
    Operand width;
    Operand height;
    Operand frame;
    Operand detail;
    Operand color;
};

// `snap` and `is_plain` are constants for the sake of the loop, which is the longest in a frame. A plain mark is as
// high as it is wide, and has no frame.
template <bool snap, bool is_plain>
HWY_NOINLINE const float* write_shapes(const Block& block, const Ingredients& in, bool is_quad, Writer out) {
    const bool has_frames = block.emitter.has_frames();
    const V camera_x = splat(in.head.camera.x);
    const V camera_y = splat(in.head.camera.y);
    // On the grid, a quad an odd number of pixels across is centred on its pixel, and an even one on a corner.
    const auto on_grid = [half = word(is_quad ? bit_copy<std::uint32_t>(0.5F) / 16 : 0)](V at, V camera, U size) {
        const U sixteen_if_odd = (size + word(8)) & word(16);
        return (hn::Floor(at) - camera) + from_bits(sixteen_if_odd * half);
    };
    const auto mark = [&](std::size_t, V age, V life, V at_x, V at_y, V size, V detail, V color, V tall = V(),
                          V frame = V()) MOTES_INLINE_LAMBDA {
        // A size covers any rotation, and the view's margin covers the snap. So the mask need not wait for those.
        const V reach = is_plain ? size : max(size, tall);
        const Compactor compact(out.wants(age, life, at_x - camera_x, at_y - camera_y, limited(reach), limited(reach)));
        const V width = limited(size);
        const V height = is_plain ? width : limited(tall);
        const U across = in_extent_units(width);
        const U down = in_extent_units(height);
        const V x = snap ? on_grid(at_x, camera_x, across) : at_x - camera_x;
        const V y = snap ? on_grid(at_y, camera_y, down) : at_y - camera_y;
        if (!is_plain && has_frames) {
            out.put(MarkColumn::frame, compact, from_bits(round_to_low_bits(frame) & word(0xFFFF)));
        }
        out.append(compact, x, y, extent_of(across, down), detail, color);
    };
    if constexpr (is_plain) {
        for_each_vector(block, mark, in.age, in.life, in.head.at.x, in.head.at.y, in.width, in.detail, in.color);
    } else {
        for_each_vector(block, mark, in.age, in.life, in.head.at.x, in.head.at.y, in.width, in.detail, in.color,
                        in.height, in.frame);
    }
    return out.end();
}

HWY_NOINLINE const float* write_streaks(const Block& block, const Ingredients& in, const OperandXY& tail, Writer out) {
    const V camera_x = splat(in.head.camera.x);
    const V camera_y = splat(in.head.camera.y);
    const auto streak = [&](std::size_t, V age, V life, V head_x, V head_y, V tail_x, V tail_y, V size, V detail,
                            V color) MOTES_INLINE_LAMBDA {
        const V x = floor(head_x) - camera_x;
        const V y = floor(head_y) - camera_y;
        const V end_x = floor(tail_x) - camera_x;
        const V end_y = floor(tail_y) - camera_y;
        const V half = splat(0.5F);
        const V width = limited(size);
        const Mask wanted = out.wants(age, life, (x + end_x) * half, (y + end_y) * half, abs(x - end_x) * half + width,
                                      abs(y - end_y) * half + width);
        const Compactor compact(hn::And(wanted, abs(x) + abs(y) + abs(end_x) + abs(end_y) < splat(farthest_mark)));
        out.put(MarkColumn::tail_x, compact, end_x);
        out.put(MarkColumn::tail_y, compact, end_y);
        out.append(compact, x, y, extent_of(in_extent_units(width), in_extent_units(width)), detail, color);
    };
    for_each_vector(block, streak, in.age, in.life, in.head.at.x, in.head.at.y, tail.x, tail.y, in.width, in.detail,
                    in.color);
    return out.end();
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
    const Ingredients in = {.age = looks.age,
                            .life = block.column(Column::life),
                            .head = shifted(block, placed(looks.position), looks.offset, snap),
                            .width = kind == MarkKind::pixels ? 1 : looks.width,
                            .height = looks.height,
                            .frame = looks.frame,
                            .detail = pack_detail(block, looks, kind),
                            .color = pack_color(block, looks.color)};
    const bool is_square =
        in.width.varies() ? in.width.column() == in.height.column() : in.height.is(in.width.constant());
    const Writer out(camera, marks, first);
    const float* end = nullptr;
    if (kind == MarkKind::streaks) {
        end = write_streaks(block, in, placed(looks.tail).at, out);
    } else if (!snap) {
        end = write_shapes<false, false>(block, in, is_quad, out);
    } else if (!is_quad || (is_square && !block.emitter.has_frames())) {
        end = write_shapes<true, true>(block, in, is_quad, out);
    } else {
        end = write_shapes<true, false>(block, in, is_quad, out);
    }
    return static_cast<std::size_t>(end - out.end());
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
    return MOTES_FOR_TARGET(pack, block.target)(block, looks, camera, marks, first);
}

} // namespace motes::detail
#endif
