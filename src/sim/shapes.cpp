// The birth stage that finds where in the shape each newborn falls.
#include "sim/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/shapes.cpp"
#include <hwy/foreach_target.h>

#include "sim/birth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

Operand fraction_along(const Block& block, const Cradle& cradle, Spacing spacing) {
    return scatter(block, cradle, spacing, 0.5F, 1, block.emitter.shape.x_salt);
}

// Rings, arcs, discs and ellipses.
Spot round_spot(const Block& block, const Cradle& cradle) {
    const Shape& shape = block.emitter.shape;
    const ShapeDef& def = block.emitter.def->shape;
    const Operand angle = def.type == ShapeType::ring
                              ? scatter(block, cradle, Spacing::angle, 180, 360, shape.angle_salt)
                              : scatter(block, cradle, Spacing::angle_about, evaluate(shape.direction, block),
                                        evaluate(shape.spread, block), shape.angle_salt);
    const OperandXY outward = compute_pair(
        block, [](std::size_t, V degrees) { return unit_at(degrees); }, angle);

    const bool is_ellipse = def.type == ShapeType::ellipse;
    Operand radius = is_ellipse ? 0.5F : evaluate(shape.radius, block);
    if (def.type == ShapeType::disc || (is_ellipse && !def.edge)) {
        const auto even_by_area = [salt = shape.y_salt](V inner, V outer, V key) {
            return hn::Sqrt(lerp(inner * inner, outer * outer, uniform(key, salt)));
        };
        radius = compute(block, even_by_area, evaluate(shape.inner_radius, block), radius, block.key);
    }
    const OperandXY at = times(block, outward, radius);
    if (!is_ellipse) {
        return {at, outward};
    }
    return {{times(block, at.x, evaluate(shape.width, block)), times(block, at.y, evaluate(shape.height, block))},
            outward};
}

Spot box_spot(const Block& block, const Cradle& cradle) {
    const Shape& shape = block.emitter.shape;
    const bool is_upright = shape.width.is(0);
    const OperandXY at = {scatter(block, cradle, Spacing::ends, 0, evaluate(shape.width, block), shape.x_salt),
                          scatter(block, cradle, is_upright ? Spacing::ends : Spacing::random, 0,
                                  evaluate(shape.height, block), shape.y_salt)};
    return {at, at};
}

// Clockwise from the top left corner. The bottom and left sides are the top and right ones, turned half way round.
Spot box_edge_spot(const Block& block, const Cradle& cradle) {
    Spot spot = {{block.scratch.take(), block.scratch.take()}, {block.scratch.take(), block.scratch.take()}};
    const PairColumn position = {spot.position.x.column(), spot.position.y.column()};
    const PairColumn outward = {spot.outward.x.column(), spot.outward.y.column()};
    const auto walk = [&](std::size_t i, V fraction, V width, V height) {
        const V half = splat(0.5F);
        const Mask is_far_half = fraction >= half;
        const V sign = select(is_far_half, splat(-1), splat(1));
        const V way = select(is_far_half, fraction - half, fraction) * splat(2) * (width + height);
        const V is_side = hn::IfThenElseZero(way >= width, splat(1));
        position.set(i, Pair{min(way, width) - width * half, max(way - width, splat(0)) - height * half} * sign);
        outward.set(i, Pair{is_side, is_side - splat(1)} * sign);
    };
    const Shape& shape = block.emitter.shape;
    for_each_vector_plainly(block, walk, fraction_along(block, cradle, Spacing::loop), evaluate(shape.width, block),
                            evaluate(shape.height, block));
    return spot;
}

Spot line_spot(const Block& block, const Cradle& cradle) {
    const OperandXY from = evaluate(block.emitter.shape.from, block);
    const OperandXY along = plus(block, evaluate(block.emitter.shape.to, block), times(block, from, -1));
    return {plus(block, from, times(block, along, fraction_along(block, cradle, Spacing::ends))),
            {along.y, times(block, along.x, -1)}};
}

// Polylines, points and masks.
Spot listed_spot(const Block& block, const Cradle& cradle) {
    const Places& places = *block.emitter.shape.places;
    const ShapeDef& def = block.emitter.def->shape;
    const Spacing spacing = def.type != ShapeType::polyline ? Spacing::middles
                            : def.closed                    ? Spacing::loop
                                                            : Spacing::ends;
    Spot spot = {{block.scratch.take(), block.scratch.take()}, {block.scratch.take(), block.scratch.take()}};
    const PairColumn position = {spot.position.x.column(), spot.position.y.column()};
    const PairColumn outward = {spot.outward.x.column(), spot.outward.y.column()};
    const auto read = [](const std::vector<float>& table, U index) { return gather_lanes(table.data(), index); };
    const auto look_up = [&](std::size_t i, V fraction) {
        const V sought = min(fraction, splat(1 - 0x1p-24F)); // The padding starts at 1.
        U index = word(0);
        for (auto stride = static_cast<std::uint32_t>(places.starts.size() - 1) / 2; stride > 0; stride /= 2) {
            const Mask is_past = sought >= read(places.starts, index + word(stride));
            index = index + (bits_of(hn::VecFromMask(floats, is_past)) & word(stride));
        }
        Pair at = {read(places.x, index), read(places.y, index)};
        if (!places.along_x.empty()) {
            const V start = read(places.starts, index);
            const V share = divide_or_zero(fraction - start, read(places.starts, index + word(1)) - start);
            at = at + Pair{read(places.along_x, index), read(places.along_y, index)} * share;
        }
        position.set(i, at);
        if (!places.out_x.empty()) {
            const Pair own = {read(places.out_x, index), read(places.out_y, index)};
            const Mask has_own = own.dot(own) > splat(0);
            at = {select(has_own, own.x, at.x), select(has_own, own.y, at.y)};
        }
        outward.set(i, at);
        if (!places.tint.empty()) {
            store(block.columns[Column::own_tint] + i, read(places.tint, index));
        }
    };
    for_each_vector_plainly(block, look_up, fraction_along(block, cradle, spacing));
    return spot;
}

} // namespace

Operand scatter(const Block& block, const Cradle& cradle, Spacing spacing, const Operand& middle, const Operand& width,
                std::uint32_t salt) {
    if (width.is(0)) {
        return middle;
    }
    const auto anywhere = [salt](V centre, V extent, V key) { return centre + extent * uniform(key, salt, -0.5F); };
    if (spacing == Spacing::random || cradle.total.is(0)) {
        return compute(block, anywhere, middle, width, block.key);
    }
    Operand result = block.scratch.take();
    const auto evenly = [&](std::size_t i, V centre, V extent, V key, V rank, V total) {
        const V half = splat(0.5F);
        const V open = select(total > splat(1), divide_or_zero(rank, total - splat(1)) - half, splat(0));
        const V closed = divide_or_zero(spacing == Spacing::middles ? rank + half : rank, total) -
                         splat(spacing == Spacing::angle_about ? 0 : 0.5F);
        const V share = spacing == Spacing::ends   ? open
                        : spacing < Spacing::angle ? closed
                                                   : select(extent >= splat(360), closed, open);
        store(result.column() + i, select(total > splat(0), centre + extent * share, anywhere(centre, extent, key)));
    };
    for_each_vector_plainly(block, evenly, middle, width, block.key, cradle.rank, cradle.total);
    return result;
}

Spot find_spot(const Block& block, const Cradle& cradle) {
    const ShapeDef& def = block.emitter.def->shape;
    switch (def.type) {
    case ShapeType::ring:
    case ShapeType::disc:
    case ShapeType::arc:
    case ShapeType::ellipse: return round_spot(block, cradle);
    case ShapeType::box: return def.edge ? box_edge_spot(block, cradle) : box_spot(block, cradle);
    case ShapeType::line: return line_spot(block, cradle);
    case ShapeType::polyline:
    case ShapeType::points:
    case ShapeType::mask: return listed_spot(block, cradle);
    case ShapeType::point: break;
    }
    return {};
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
