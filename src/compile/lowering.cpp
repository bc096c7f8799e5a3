#include "compile/lowering.hpp"

#include <cassert>

namespace motes::detail {
namespace {

struct CodeDomain {
    using Number = Expr;

    Lowering& out;
    Expr seed;
    const Moment& moment;
    Expr life;
    Expr emitter;

    Expr number(const Term& term) const { return out.code.term(term); }
    Expr input(FormulaInput which) const { return out.input(which, moment); }
    Expr variable(const Formula& leaf) const { return out.variable(leaf.which); }
    Expr nudge() const { return out.nudge == 0 ? 0 : out.code.input(Input::felt) * out.nudge; }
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
    Expr call(Op op, std::span<const Expr> operands) const {
        std::array<Expr, Formula::most_operands> in;
        std::copy(operands.begin(), operands.end(), in.begin());
        if (op == Op::pow && in[1].is(2)) {
            return out.code.call(Op::product, {in[0], in[0]});
        }
        // The quick loops are for a first factor that varies.
        if (op >= Op::product && op <= Op::product_taken && out.code.rate(in[0]) < out.code.rate(in[1])) {
            std::swap(in[0], in[1]);
        }
        return out.code.call(op, {in.data(), operands.size()}, 1)[0];
    }
};

} // namespace

Expr Lowering::value(const Formula& formula, const std::optional<Moment>& moment, std::optional<Expr> own_seed) {
    const Expr seed = own_seed ? *own_seed : code.column(formula.per_cycle ? Column::cycle_seed : Column::seed);
    const Moment& when = moment ? *moment : now;
    return interpret(formula, CodeDomain{*this, seed, when, when.share, progress()});
}

ExprXY Lowering::vector(const FormulaXY& formula, const std::optional<Moment>& moment) {
    return {value(formula.x, moment), value(formula.y, moment)};
}

// Past an end of the duration, a curve goes on as its first or last segment does.
Expr Lowering::progress() {
    const Expr own = code.column(Column::emitter_progress);
    if (nudge == 0) {
        return own;
    }
    return own + code.input(Input::pace) * nudge;
}

Expr Lowering::input(FormulaInput which, const Moment& moment) {
    if (const std::optional<Expr>& given = inputs[static_cast<std::size_t>(which)]) {
        return *given;
    }
    const Expr tick_rate = code.input(Input::tick_rate);
    const auto unscaled = [&](Expr stored) {
        return stored_scale().is(1) ? stored : stored * code.call(Op::inverse, {stored_scale()});
    };
    const auto own_place = [&](Expr ExprXY::*axis) {
        const Expr at = moment.place.value_or(code.column_xy(Column::x)).*axis;
        const Expr origin = (moment.origin ? *moment.origin : part_position()).*axis;
        return moment.ahead.is(0) ? unscaled(at - origin)
                                  : code.call(Op::own_place, {at, code.column_xy(Column::vx).*axis, moment.ahead,
                                                              origin, unscaled(1)});
    };
    switch (which) {
    case FormulaInput::t:
        return def.curve_time && !is_birth ? code.call(Op::share_of_life, {moment.age, code.column(Column::life)})
                                           : moment.share;
    case FormulaInput::age: return moment.age.is(0) ? 0 : moment.age / tick_rate;
    case FormulaInput::life: return code.call(Op::max, {code.column(Column::life), 0}) / tick_rate;
    case FormulaInput::x: return own_place(&ExprXY::x);
    case FormulaInput::y: return own_place(&ExprXY::y);
    case FormulaInput::vx: return unscaled(code.column(Column::vx));
    case FormulaInput::vy: return unscaled(code.column(Column::vy));
    case FormulaInput::speed:
        return code.call(Op::length, {input(FormulaInput::vx, moment), input(FormulaInput::vy, moment)});
    case FormulaInput::index: return code.column(Column::index);
    case FormulaInput::count: return code.column(Column::count);
    case FormulaInput::frame: return code.column(Column::frame);
    case FormulaInput::time:
        return is_birth ? code.column(Column::birth_time) + nudge : code.input(Input::time) - moment.back / tick_rate;
    default: assert(false && "only the routines that set these in `inputs` can read them"); return 0;
    }
}

Expr Lowering::variable(std::size_t index) {
    const Variable& wanted = emitter.variables[index];
    if (wanted.is_from_parent || (wanted.is_stored && !is_birth)) {
        return code.column(variable_column(index));
    }
    if (nudge != 0) {
        return value(wanted.definition);
    }
    // It is remembered, since the place and velocity that it may read still change as a birth goes on.
    return *(variables_[index] = variables_[index] ? *variables_[index] : value(wanted.definition));
}

Expr Lowering::world_scale() {
    return code.input(Input::scale) * value(emitter.scale);
}

Expr Lowering::stored_scale() {
    return emitter.rotates_with_instance ? value(emitter.scale) : world_scale();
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
    return emitter.rotates_with_instance ? transform_back(instance_axes(stored_scale()), given) : given * world_scale();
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

ExprXY Lowering::instance_position() {
    return emitter.follows_instance ? ExprXY() : code.input_xy(Input::x);
}

ExprXY Lowering::part_offset(const Basis& axes) {
    return transform(emitter.wraps ? Basis{{code.input(Input::scale), 0}} : axes, vector(emitter.place));
}

ExprXY Lowering::part_position() {
    return instance_position() +
           part_offset(emitter.rotates_with_instance ? Basis() : instance_axes(code.input(Input::scale)));
}

ExprXY Lowering::place_on_beam(const Moment& moment) {
    assert(emitter.beam);
    const ExprXY from = emitter.beam->from ? vector(*emitter.beam->from, moment) : part_position();
    const ExprXY to = vector(emitter.beam->to, moment);
    const Expr rightwards = emitter.rotates_with_instance ? stored_scale() : stored_scale() * code.input(Input::mirror);
    return code.call_xy(Op::on_beam, {from.x, from.y, to.x, to.y, value(emitter.beam->along, moment),
                                      value(emitter.beam->across, moment) * rightwards, code.column(Column::seed)});
}

} // namespace motes::detail
