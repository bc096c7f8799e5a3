#include "compile/step_lowering.hpp"

namespace motes::detail {

StepLowering::StepLowering(const EmitterSource& source) : Lowering(source), scale(stored_scale()) {
    const ExprXY length = code.call_xy(
        Op::step_length, {code.input(Input::ticks), code.column(Column::lived), code.input(Input::tick_rate)});
    ticks = length.x;
    dt = length.y;
}

Expr StepLowering::age(float remaining) {
    return code.call(Op::age_at, {code.column(Column::age), code.input(Input::whole_ticks), code.input(Input::fraction),
                                  ticks, remaining});
}

Expr StepLowering::share_of(Expr whole, float remaining) {
    return code.call(Op::share_at, {code.column(Column::age), code.input(Input::whole_ticks),
                                    code.input(Input::fraction), ticks, remaining, whole});
}

Moment StepLowering::moment(float remaining) {
    return {age(remaining), share_of(curve_ticks(), remaining), ticks * remaining};
}

Expr StepLowering::start_age() {
    return code.call(Op::age_at_start, {code.column(Column::age), code.column(Column::life),
                                        code.input(Input::start_fraction), code.input(Input::is_first)});
}

ExprXY StepLowering::vector_from_world(const ExprXY& given) {
    if (!emitter.rotates_with_instance) {
        return given;
    }
    return transform_back(instance_axes(1 / code.call(Op::max, {code.input(Input::scale), 1e-6F})), given);
}

ExprXY StepLowering::point_from_world(const ExprXY& given) {
    return vector_from_world(emitter.follows_instance ? given - code.input_xy(Input::x) : given);
}

} // namespace motes::detail
