// The kernel that turns looks into marks: it snaps, culls, quantises and compacts in one pass.
#include "draw/marks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/pack_marks.cpp"
#include <hwy/foreach_target.h>

#include "sim/stages-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// These three give integers, in the bits of float columns.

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
    const auto pack = [](V angle, V index) {
        const V turns = degrees_of(angle) * splat(1.0F / 360);
        const U units = round_to_low_bits((turns - round(turns)) * splat(65536)) & word(0xFFFF);
        return from_bits(units | hn::ShiftLeft<16>(round_to_low_bits(index)) | hn::ShiftLeft<31>(bits_of(angle)));
    };
    // A sprite's colours are its own, whatever multiplies them.
    return compute(block, pack, kind == MarkKind::quads ? looks.angle : 0,
                   block.emitter.image == nullptr ? looks.color.back() : 0);
}

// Rounding down here means that rounding to whole pixels later gives what it would have for the exact size.
Operand pack_extent(const Block& block, const Looks& looks, MarkKind kind) {
    const auto units = [](V size) { return truncate(clamp(size * splat(1 / extent_unit), 0, 65535)); };
    if (kind == MarkKind::pixels || block.emitter.image == nullptr) {
        const auto pack = [=](V size) { return from_bits(units(size) | hn::ShiftLeft<16>(units(size))); };
        return compute(block, pack, kind == MarkKind::pixels ? 1 : looks.width);
    }
    const auto pack = [=](V width, V height) { return from_bits(units(width) | hn::ShiftLeft<16>(units(height))); };
    return compute(block, pack, looks.width, looks.height);
}

// One coordinate, relative to the camera. Both are floored apart, so that marks move in step with a scrolling map.
Operand from_camera(const Block& block, const Operand& at, float camera, const Operand& parallax, bool snap) {
    // Without the snap, the list's origin carries the fraction of the camera's position.
    const float fraction = camera - std::floor(camera);
    const auto shift = [=](V factor) {
        return snap ? floor(splat(camera) * factor) : splat(camera) * factor - splat(fraction);
    };
    const Operand offset = compute(block, shift, parallax);
    if (snap) {
        return compute(
            block, [](V position, V by) { return floor(position) - by; }, at, offset);
    }
    return compute(
        block, [](V position, V by) { return position - by; }, at, offset);
}

} // namespace

std::size_t pack(const Block& block, const Looks& looks, const Camera& camera, ColumnStore& marks, std::size_t first) {
    const MarkKind kind = mark_kind(block.emitter.def->draw);
    const bool snap = camera.snap || kind != MarkKind::quads;
    const auto relative = [&](const OperandXY& at) {
        return OperandXY{from_camera(block, at.x, camera.center.x, looks.parallax, snap),
                         from_camera(block, at.y, camera.center.y, looks.parallax, snap)};
    };
    const OperandXY head = relative(looks.position);
    const Operand extents = pack_extent(block, looks, kind);
    const Operand details = pack_detail(block, looks, kind);
    const Operand colors = pack_color(block, looks.color);

    const auto out = [&](MarkColumn column) { return column_of(marks, column) + first; };
    float* const to_x = out(MarkColumn::x);
    float* const to_y = out(MarkColumn::y);
    float* const to_extent = out(MarkColumn::extent);
    float* const to_detail = out(MarkColumn::detail);
    float* const to_color = out(MarkColumn::color);
    const float* const ages = looks.age.column();
    const float* const lives = block.columns[Column::life];
    const Bounds sees = camera.sees;
    std::size_t count = 0;

    const auto is_shown = [=](std::size_t i) {
        return hn::And(load(ages + i) >= splat(0), load(ages + i) < load(lives + i));
    };
    // Half the sum of the sides covers any rotation.
    const auto reach_of = [](V extent) {
        return convert((bits_of(extent) & word(0xFFFF)) + hn::ShiftRight<16>(bits_of(extent))) * splat(extent_unit / 2);
    };
    const auto overlaps = [](V low, V high, V reach, float from, float to) {
        return hn::And(high + reach >= splat(from), low - reach <= splat(to));
    };
    const auto write = [&](const Compactor& compact, V x, V y, V extent, V detail, V color) {
        store(to_x + count, compact(x));
        store(to_y + count, compact(y));
        store(to_extent + count, compact(extent));
        store(to_detail + count, compact(detail));
        store(to_color + count, compact(color));
        count += compact.count();
    };

    if (kind == MarkKind::streaks) {
        const OperandXY tail = relative(looks.tail);
        float* const to_tail_x = out(MarkColumn::tail_x);
        float* const to_tail_y = out(MarkColumn::tail_y);
        const auto streak = [&](std::size_t i, V x, V y, V end_x, V end_y, V extent, V detail, V color) {
            const V reach = reach_of(extent);
            const Mask in_view = hn::And(overlaps(min(x, end_x), max(x, end_x), reach, sees.left, sees.right),
                                         overlaps(min(y, end_y), max(y, end_y), reach, sees.top, sees.bottom));
            const Mask is_near = abs(x) + abs(y) + abs(end_x) + abs(end_y) < splat(farthest_mark);
            const Compactor compact(hn::And(is_shown(i), hn::And(in_view, is_near)));
            store(to_tail_x + count, compact(end_x));
            store(to_tail_y + count, compact(end_y));
            write(compact, x, y, extent, detail, color);
        };
        for_each_vector(block, streak, head.x, head.y, tail.x, tail.y, extents, details, colors);
        return count;
    }

    // On the grid, a quad that is an odd number of pixels across is centred on its pixel, and an even one on a corner.
    const V half_if_odd = splat(kind == MarkKind::quads && snap ? 0.5F / 16 : 0);
    const auto mark = [&](std::size_t i, V x, V y, V extent, V detail, V color) {
        const V reach = reach_of(extent);
        const Compactor compact(hn::And(is_shown(i), hn::And(overlaps(x, x, reach, sees.left, sees.right),
                                                             overlaps(y, y, reach, sees.top, sees.bottom))));
        const auto centred = [&](V at, U units) { return at + convert((units + word(8)) & word(16)) * half_if_odd; };
        write(compact, centred(x, bits_of(extent)), centred(y, hn::ShiftRight<16>(bits_of(extent))), extent, detail,
              color);
    };
    for_each_vector(block, mark, head.x, head.y, extents, details, colors);
    return count;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

MarkKind mark_kind(Draw draw) {
    switch (draw) {
    case Draw::pixel: return MarkKind::pixels;
    case Draw::circle: return MarkKind::circles;
    case Draw::streak: return MarkKind::streaks;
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
