#include "compile/lowering.hpp"

namespace motes::detail {
namespace {

struct CodeDomain {
    using Number = Expr;

    Lowering& out;
    Expr seed;
    Expr life;
    Expr emitter;

    Expr number(const Term& term) const { return out.code.term(term); }
    Expr chance(std::uint32_t salt) const { return between(0, 1, salt); }
    Expr between(Expr a, Expr b, std::uint32_t salt) const {
        if (a == b) {
            return a;
        }
        const bool is_known = a.is_constant() && b.is_constant();
        const Expr low = is_known ? std::min(a.constant(), b.constant()) : out.code.call(Op::min, {a, b});
        const Expr width = is_known ? std::abs(b.constant() - a.constant()) : out.code.call(Op::abs, {b - a});
        return out.code.call(Op::random, {seed, Expr::integer(salt), low, width});
    }
    Expr sample(const std::shared_ptr<const KeyTable>& table, Expr position) const {
        return out.code.sample(table, position)[0];
    }
    static Expr add(Expr a, Expr b) { return a + b; }
    Expr multiply(Expr a, Expr b) const { return out.code.rate(a) < out.code.rate(b) ? b * a : a * b; }
    Expr lerp(Expr from, Expr to, Expr share) const { return out.lerp(from, to, share); }
    Expr clamp(Expr value, Expr low, Expr high) const { return out.code.call(Op::clamp, {value, low, high}); }
};

} // namespace

Expr Lowering::value(const Formula& formula, std::optional<Expr> life, std::optional<Expr> own_seed) {
    const Expr seed = own_seed ? *own_seed : code.column(formula.per_cycle ? Column::cycle_seed : Column::seed);
    return interpret(formula,
                     CodeDomain{*this, seed, life.value_or(life_share), code.column(Column::emitter_progress)});
}

ExprXY Lowering::vector(const FormulaXY& formula, std::optional<Expr> life) {
    return {value(formula.x, life), value(formula.y, life)};
}

Expr Lowering::seed_for(std::string_view key) {
    return code.column(of.is_per_cycle(key) ? Column::cycle_seed : Column::seed);
}

Expr Lowering::chance(Expr seed, std::string_view name) {
    return code.call(Op::random, {seed, Expr::integer(salt_of(name)), 0, 1});
}

Expr Lowering::curve_ticks() {
    return def.curve_time ? code.input(Input::tick_rate) * *def.curve_time : code.column(Column::life);
}

Expr Lowering::if_free(Expr amount) {
    return has.keeps_contact ? code.call(Op::if_less, {0, code.column(Column::contact), 0, amount}) : amount;
}

Expr Lowering::lerp(Expr from, Expr to, Expr share) {
    if (from == to || share.is(0)) {
        return from;
    }
    return from.is(0) ? share * to : code.call(Op::lerp, {from, to, share});
}

ExprXY Lowering::unit_at(Expr degrees) {
    if (!degrees.is_constant()) {
        return code.call_xy(Op::unit_at, {degrees});
    }
    const SinCos turn = sin_cos(degrees.constant());
    return {to_float(turn.cos), to_float(turn.sin)};
}

Basis Lowering::instance_axes(Expr factor) {
    return {unit_at(code.input(Input::angle)) * factor, code.input(Input::mirror)};
}

ExprXY Lowering::transform(const Basis& basis, const ExprXY& point, const ExprXY& origin) {
    if (point.is(0) || (basis.x_axis.y.is(0) && basis.mirror.is(1))) {
        return point * basis.x_axis.x + origin;
    }
    return code.call_xy(Op::transform,
                        {point.x, point.y, basis.x_axis.x, basis.x_axis.y, basis.mirror, origin.x, origin.y});
}

ExprXY Lowering::transform_back(const Basis& basis, const ExprXY& point) {
    if (point.is(0)) {
        return point;
    }
    return code.call_xy(Op::transform_back, {point.x, point.y, basis.x_axis.x, basis.x_axis.y, basis.mirror});
}

ExprXY Lowering::along_world_axes(const ExprXY& given) {
    return emitter.rotates_with_instance ? transform_back(instance_axes(1), given) : given * code.input(Input::scale);
}

ExprXY Lowering::vector_to_world(const ExprXY& stored) {
    return emitter.rotates_with_instance ? transform(instance_axes(code.input(Input::scale)), stored) : stored;
}

ExprXY Lowering::parallax_slip() {
    return emitter.has_parallax ? code.input_xy(Input::shifted_x) * (1 - value(emitter.parallax)) : ExprXY();
}

ExprXY Lowering::point_to_world(const ExprXY& stored) {
    if (!emitter.follows_instance) {
        return stored;
    }
    const Basis basis = emitter.rotates_with_instance ? instance_axes(code.input(Input::scale)) : Basis();
    return transform(basis, stored, code.input_xy(Input::x));
}

} // namespace motes::detail
