#include "sim/emission/birth_stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/emission/shapes.cpp"
#include <hwy/foreach_target.h>

#include "sim/emission/shapes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

Operand fraction_along(const Block& block, const SpawnParams& spawn_params, Spacing spacing) {
    return scatter(block, spawn_params, spacing, 0.5F, 1, block.emitter.shape.x_salt);
}

// Rings, arcs, discs and ellipses.
ShapePoint sample_round(const Block& block, const SpawnParams& spawn_params) {
    const Shape& shape = block.emitter.shape;
    const ShapeDef& def = block.emitter.def->shape;
    const Operand angle = def.type == ShapeType::ring
                              ? scatter(block, spawn_params, Spacing::angle, 180, 360, shape.angle_salt)
                              : scatter(block, spawn_params, Spacing::angle_about, evaluate(shape.direction, block),
                                        evaluate(shape.spread, block), shape.angle_salt);
    const OperandXY outward = compute_pair(
        block, [](std::size_t, V degrees) { return unit_at(degrees); }, angle);

    const bool is_ellipse = def.type == ShapeType::ellipse;
    Operand radius = is_ellipse ? 0.5F : evaluate(shape.radius, block);
    if (def.type == ShapeType::disc || (is_ellipse && !def.edge)) {
        const auto even_by_area = [salt = shape.y_salt](V inner, V outer, V seed) {
            return hn::Sqrt(lerp(inner * inner, outer * outer, uniform(seed, salt)));
        };
        radius = compute(block, even_by_area, evaluate(shape.inner_radius, block), radius, block.seed);
    }
    const OperandXY at = times(block, outward, radius);
    if (!is_ellipse) {
        return {at, outward};
    }
    return {{times(block, at.x, evaluate(shape.width, block)), times(block, at.y, evaluate(shape.height, block))},
            outward};
}

ShapePoint sample_box(const Block& block, const SpawnParams& spawn_params) {
    const Shape& shape = block.emitter.shape;
    const bool is_upright = shape.width.is(0);
    const OperandXY at = {scatter(block, spawn_params, Spacing::ends, 0, evaluate(shape.width, block), shape.x_salt),
                          scatter(block, spawn_params, is_upright ? Spacing::ends : Spacing::random, 0,
                                  evaluate(shape.height, block), shape.y_salt)};
    return {at, at};
}

// Clockwise from the top left corner. The bottom and left sides are the top and right ones, turned half way round.
ShapePoint sample_box_edge(const Block& block, const SpawnParams& spawn_params) {
    ShapePoint point = {{block.scratch.take(), block.scratch.take()}, {block.scratch.take(), block.scratch.take()}};
    const PairColumn position = {point.position.x.column(), point.position.y.column()};
    const PairColumn outward = {point.outward.x.column(), point.outward.y.column()};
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
    for_each_vector_plainly(block, walk, fraction_along(block, spawn_params, Spacing::loop),
                            evaluate(shape.width, block), evaluate(shape.height, block));
    return point;
}

ShapePoint sample_line(const Block& block, const SpawnParams& spawn_params) {
    const OperandXY from = evaluate(block.emitter.shape.from, block);
    const OperandXY along = plus(block, evaluate(block.emitter.shape.to, block), times(block, from, -1));
    return {plus(block, from, times(block, along, fraction_along(block, spawn_params, Spacing::ends))),
            {along.y, times(block, along.x, -1)}};
}

// Polylines, points and masks.
ShapePoint sample_table(const Block& block, const SpawnParams& spawn_params) {
    const ShapeTable& table = *block.emitter.shape.table;
    const ShapeDef& def = block.emitter.def->shape;
    const Spacing spacing = def.type != ShapeType::polyline ? Spacing::middles
                            : def.closed                    ? Spacing::loop
                                                            : Spacing::ends;
    ShapePoint point = {{block.scratch.take(), block.scratch.take()}, {block.scratch.take(), block.scratch.take()}};
    const PairColumn position = {point.position.x.column(), point.position.y.column()};
    const PairColumn outward = {point.outward.x.column(), point.outward.y.column()};
    const auto read = [](const std::vector<float>& column, U index) { return gather_lanes(column.data(), index); };
    const auto look_up = [&](std::size_t i, V fraction) {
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
            const Mask has_own = own.dot(own) > splat(0);
            at = {select(has_own, own.x, at.x), select(has_own, own.y, at.y)};
        }
        outward.set(i, at);
        if (!table.tint.empty()) {
            store(block.columns[Column::own_tint] + i, read(table.tint, index));
        }
    };
    for_each_vector_plainly(block, look_up, fraction_along(block, spawn_params, spacing));
    return point;
}

} // namespace

Operand scatter(const Block& block, const SpawnParams& spawn_params, Spacing spacing, const Operand& middle,
                const Operand& width, std::uint32_t salt) {
    if (width.is(0)) {
        return middle;
    }
    const auto anywhere = [salt](V centre, V extent, V seed) { return centre + extent * uniform(seed, salt, -0.5F); };
    if (spacing == Spacing::random || spawn_params.total.is(0)) {
        return compute(block, anywhere, middle, width, block.seed);
    }
    Operand result = block.scratch.take();
    const auto evenly = [&](std::size_t i, V centre, V extent, V seed, V rank, V total) {
        const V half = splat(0.5F);
        const V open = select(total > splat(1), divide_or_zero(rank, total - splat(1)) - half, splat(0));
        const V closed = divide_or_zero(spacing == Spacing::middles ? rank + half : rank, total) -
                         splat(spacing == Spacing::angle_about ? 0 : 0.5F);
        const V share = spacing == Spacing::ends   ? open
                        : spacing < Spacing::angle ? closed
                                                   : select(extent >= splat(360), closed, open);
        store(result.column() + i, select(total > splat(0), centre + extent * share, anywhere(centre, extent, seed)));
    };
    for_each_vector_plainly(block, evenly, middle, width, block.seed, spawn_params.rank, spawn_params.total);
    return result;
}

ShapePoint sample_shape(const Block& block, const SpawnParams& spawn_params) {
    const ShapeDef& def = block.emitter.def->shape;
    switch (def.type) {
    case ShapeType::ring:
    case ShapeType::disc:
    case ShapeType::arc:
    case ShapeType::ellipse: return sample_round(block, spawn_params);
    case ShapeType::box: return def.edge ? sample_box_edge(block, spawn_params) : sample_box(block, spawn_params);
    case ShapeType::line: return sample_line(block, spawn_params);
    case ShapeType::polyline:
    case ShapeType::points:
    case ShapeType::mask: return sample_table(block, spawn_params);
    case ShapeType::point: break;
    }
    return {};
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
