#include "compile/lower_shape.hpp"

#include <cassert>

namespace motes::detail {
namespace {

Expr fraction_along(const Scatterer& scatter, Spacing spacing) {
    return scatter(spacing, 0.5F, 1, salt_of("shape.x"));
}

// Rings, arcs, discs and ellipses.
ShapePoint point_in_round(Lowering& out, const Scatterer& scatter) {
    const ShapeDef& shape = out.def.shape;
    const std::uint32_t salt = salt_of("shape.angle");
    const ExprXY outward =
        out.unit_at(shape.type == ShapeType::ring
                        ? scatter(Spacing::angle, 180, 360, salt)
                        : scatter(Spacing::angle_about, out.value(shape.direction), out.value(shape.spread), salt));
    const bool is_ellipse = shape.type == ShapeType::ellipse;
    Expr radius = is_ellipse ? 0.5F : out.value(shape.radius);
    if (shape.type == ShapeType::disc || (is_ellipse && !shape.edge)) {
        radius = out.code.call(Op::radius_in_disc,
                               {out.value(shape.inner_radius), radius, out.chance(scatter.seed, "shape.y")});
    }
    const ExprXY at = outward * radius;
    return {is_ellipse ? at * ExprXY{out.value(shape.width), out.value(shape.height)} : at, outward};
}

ShapePoint point_in_box(Lowering& out, const Scatterer& scatter) {
    const ExprXY size = {out.value(out.def.shape.width), out.value(out.def.shape.height)};
    if (out.def.shape.edge) {
        const auto [x, y, out_x, out_y] =
            out.code.call_for<4>(Op::point_on_box, {fraction_along(scatter, Spacing::loop), size.x, size.y});
        return {{x, y}, {out_x, out_y}};
    }
    // An even burst lies along its width, unless it has none.
    const Scatterer down = {out, scatter.seed, size.x.is(0) ? scatter.even_total : 0};
    const ExprXY at = {scatter(Spacing::ends, 0, size.x, salt_of("shape.x")),
                       down(Spacing::ends, 0, size.y, salt_of("shape.y"))};
    return {at, at};
}

ShapePoint point_on_line(Lowering& out, const Scatterer& scatter) {
    const ExprXY from = out.vector(out.of(out.def.shape.from));
    const ExprXY along = out.vector(out.of(out.def.shape.to)) - from;
    return {from + along * fraction_along(scatter, Spacing::ends), {along.y, 0 - along.x}};
}

// Polylines, points and masks.
ShapePoint point_in_list(Lowering& out, const Scatterer& scatter) {
    const ShapeDef& shape = out.def.shape;
    const ShapeTable& table = *out.emitter.shape_table;
    const Spacing spacing = shape.type != ShapeType::polyline ? Spacing::middles
                            : shape.closed                    ? Spacing::loop
                                                              : Spacing::ends;
    Expr fraction = fraction_along(scatter, spacing);
    if (has_burst_per_pixel(out.def)) {
        const Expr total = 0 - out.code.input(Input::even_total);
        fraction = out.code.call(Op::space_evenly, {fraction, 0.5F, 1, static_cast<float>(Spacing::middles),
                                                    out.code.column(Column::rank), total});
    }
    const std::vector<Expr> found = out.code.point_in_table(table, fraction);
    if (!table.tint.empty()) {
        out.code.set(Column::own_tint, found[4]);
    }
    return {{found[0], found[1]}, {found[2], found[3]}};
}

} // namespace

Expr Scatterer::operator()(Spacing spacing, Expr middle, Expr width, std::uint32_t salt) const {
    if (width.is(0)) {
        return middle;
    }
    const Expr anywhere = out.code.call(Op::scatter, {seed, Expr::integer(salt), middle, width});
    if (even_total.is(0)) {
        return anywhere;
    }
    return out.code.call(Op::space_evenly, {anywhere, middle, width, static_cast<float>(spacing),
                                            out.code.column(Column::rank), even_total});
}

ShapePoint point_in_shape(Lowering& out, Expr even_total) {
    const Scatterer scatter = {out, out.seed_for("shape"), even_total};
    ShapePoint point;
    switch (out.def.shape.type) {
    case ShapeType::ring:
    case ShapeType::disc:
    case ShapeType::arc:
    case ShapeType::ellipse: point = point_in_round(out, scatter); break;
    case ShapeType::box: point = point_in_box(out, scatter); break;
    case ShapeType::line: point = point_on_line(out, scatter); break;
    case ShapeType::polyline:
    case ShapeType::points:
    case ShapeType::mask: point = point_in_list(out, scatter); break;
    case ShapeType::point: assert(false); break;
    }
    const Basis turn = {out.unit_at(out.value(out.def.shape.rotation))};
    return {out.transform(turn, point.position), out.transform(turn, point.outward)};
}

} // namespace motes::detail
