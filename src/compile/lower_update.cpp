#include "compile/lower_update.hpp"

namespace motes::detail {
namespace {

// The statements work on inputs, which are in the effect's own units. Columns take the results at the end.
class UpdateLowering {
public:
    explicit UpdateLowering(StepLowering& step) : step_(step), code_(step.code) {}

    void run() {
        step_.now = step_.moment(1);
        assigned(FormulaInput::t) = step_.input(FormulaInput::t, step_.now);
        assigned(FormulaInput::dt) = step_.dt;
        for (const Assignment& assignment : step_.emitter.update) {
            carry_out(assignment);
        }
        store_place(FormulaInput::x, Column::x, step_.part_position().x);
        store_place(FormulaInput::y, Column::y, step_.part_position().y);
        store_velocity(FormulaInput::vx, Column::vx);
        store_velocity(FormulaInput::vy, Column::vy);
        const std::optional<Expr> life = assigned(FormulaInput::life);
        step_.inputs = {};
        if (life) {
            code_.set(Column::life, code_.call(Op::assign_life,
                                               {code_.column(Column::life), step_.input(FormulaInput::life, step_.now),
                                                *life, code_.input(Input::tick_rate), step_.start_age()}));
        }
        code_.set(Column::frame, code_.column(Column::frame) + 1);
    }

private:
    std::optional<Expr>& assigned(FormulaInput input) { return step_.inputs[static_cast<std::size_t>(input)]; }
    std::optional<Expr>& moved(FormulaInput axis) { return moves_[axis == FormulaInput::y ? 1 : 0]; }

    void carry_out(const Assignment& assignment) {
        const Expr value = step_.value(assignment.value);
        if (assignment.target.kind == Formula::Kind::variable) {
            code_.set(variable_column(assignment.target.which), code_.call(Op::assign, {value, 0, 1}));
            return;
        }
        const auto input = static_cast<FormulaInput>(assignment.target.which);
        if (assignment.sign == 0) {
            assigned(input) = value;
            if (input == FormulaInput::x || input == FormulaInput::y) {
                moved(input).reset();
            }
            return;
        }
        const auto changed = [&](Expr old) { return assignment.sign > 0 ? old + value : old - value; };
        assigned(input) = changed(step_.input(input, step_.now));
        if (std::optional<Expr>& move = moved(input)) {
            move = changed(*move);
        }
    }

    // A place that has only been moved need not go to the effect's own pixels and back, which costs time and precision.
    void store_place(FormulaInput axis, Column column, Expr origin) {
        if (const std::optional<Expr> place = assigned(axis)) {
            const std::optional<Expr> move = moved(axis);
            code_.set(column, move ? code_.call(Op::assign, {*move, code_.column(column), step_.scale})
                                   : code_.call(Op::assign, {*place, origin, step_.scale}));
        }
    }

    void store_velocity(FormulaInput axis, Column column) {
        if (const std::optional<Expr> velocity = assigned(axis)) {
            code_.set(column, code_.call(Op::assign, {*velocity, 0, step_.scale}));
        }
    }

    StepLowering& step_;
    Builder& code_;
    std::array<std::optional<Expr>, 2> moves_ = {Expr(), Expr()}; // Unset once that axis has been given a new value.
};

} // namespace

void run_update(StepLowering& step) {
    if (!step.emitter.update.empty()) {
        UpdateLowering(step).run();
    }
}

} // namespace motes::detail
