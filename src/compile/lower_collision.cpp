#include "compile/lower_collision.hpp"

#include "compile/lower_forces.hpp"

namespace motes::detail {
namespace {

class ContactOperands {
public:
    Expr& operator[](ContactOperand which) { return all_[static_cast<std::size_t>(which)]; }
    void set(ContactOperand x, const ExprXY& value) {
        (*this)[x] = value.x;
        all_[static_cast<std::size_t>(x) + 1] = value.y;
    }
    std::span<const Expr> all() const { return all_; }

private:
    std::array<Expr, contact_operands> all_;
};

// What both operations read.
ContactOperands operands_in_world(StepLowering& step) {
    Builder& code = step.code;
    const CollisionDef& collision = *step.def.collision;
    const Expr scale = step.world_scale();
    ContactOperands operands;
    operands[ContactOperand::life] = code.column(Column::life);
    operands.set(ContactOperand::x, step.point_to_world(code.column_xy(Column::x)));
    operands.set(ContactOperand::vx, step.vector_to_world(code.column_xy(Column::vx)));
    operands.set(ContactOperand::flow_x, step.vector_to_world(code.column_xy(Column::flow_x)));
    operands[ContactOperand::contact] = step.has.keeps_contact ? code.column(Column::contact) : 0;
    operands[ContactOperand::radius] = step.value(collision.radius) * scale;
    operands[ContactOperand::shelter] = step.value(collision.shelter) * scale;
    const Expr level = (step.emitter.follows_instance ? code.input(Input::y) : 0) +
                       (collision.fallback_floor ? code.input(Input::floor_drop) : 0);
    operands[ContactOperand::floor] = collision.floor ? code.column(Column::floor) + level : no_floor;
    // Weather that is stopped goes on as a stand-in, which follows from these. Its count of hits says if it has one.
    const bool counts_hits = step.has.tells_of_hits || (step.emitter.wraps && step.has.keeps_contact);
    operands[ContactOperand::hit_count] = counts_hits ? code.column(Column::hit_count) : 0;
    operands.set(ContactOperand::from_x, step.point_to_world(code.column_xy(Column::previous_x)));
    operands[ContactOperand::end_age] = step.age(0);
    operands.set(ContactOperand::ax, step.vector_to_world(step.acceleration));
    operands[ContactOperand::drag] = step.drag;
    return operands;
}

void add_step(StepLowering& step, ContactOperands& operands) {
    Builder& code = step.code;
    const CollisionDef& collision = *step.def.collision;
    if (step.has.steers) {
        operands.set(ContactOperand::ahead_x, step.vector_to_world(code.column_xy(Column::ahead_x)));
    }
    if (step.has.steers && step.of.direction().depends(on_life)) {
        operands.set(ContactOperand::aside_x, step.vector_to_world(code.column_xy(Column::aside_x)));
    }
    const bool sleeps = step.has.keeps_contact && !step.def.matter; // Matter has a sleep of its own.
    operands[ContactOperand::rest_key] = sleeps ? code.column(Column::rest_key) : 0;
    operands[ContactOperand::rest_cone] = sleeps ? code.column(Column::rest_cone) : 0;
    operands[ContactOperand::hit_age] = step.has.keeps_hit_age ? code.column(Column::hit_age) : 0;
    operands[ContactOperand::start_age] = step.start_age();
    operands[ContactOperand::dt] = step.dt;
    operands[ContactOperand::bounce] = step.value(collision.bounce);
    operands[ContactOperand::friction] = step.value(collision.friction);
    const Expr salt = Expr::integer(salt_of("collision.scatter.turn"));
    operands[ContactOperand::swerve] =
        code.call(Op::swerve, {code.column(Column::seed), salt, step.age(0)}) * step.value(collision.scatter);
    operands[ContactOperand::min_hit_speed] = step.value(collision.min_speed) * step.world_scale();
    operands[ContactOperand::homing] = step.def.homing ? homing_share(step, 0) : 0;
}

} // namespace

void collide(StepLowering& step) {
    Builder& code = step.code;
    ContactOperands before = operands_in_world(step);
    add_step(step, before);
    const std::vector<Expr> after = code.call(Op::collide, before.all(), contact_outputs);
    const auto pair_in = [](std::span<const Expr> all, ContactOperand x) {
        return ExprXY{all[static_cast<std::size_t>(x)], all[static_cast<std::size_t>(x) + 1]};
    };
    const auto if_same = [&](const ExprXY& a, const ExprXY& b, const ExprXY& yes, const ExprXY& no) {
        return code.call_xy(Op::if_same, {a.x, a.y, b.x, b.y, yes.x, yes.y, no.x, no.y});
    };
    // The way to the world and back is not exact, so what has not changed keeps its old value.
    const auto take = [&](Column column, ContactOperand x, const ExprXY& stored) {
        const ExprXY now = pair_in(after, x);
        const bool is_converted = !(stored.x == now.x);
        code.set(column, is_converted ? if_same(now, pair_in(before.all(), x), code.column_xy(column), stored) : now);
    };
    const ExprXY end = pair_in(after, ContactOperand::x);
    ExprXY stored_end = step.point_from_world(end);
    if (step.emitter.follows_instance) {
        stored_end =
            if_same(end, pair_in(before.all(), ContactOperand::from_x), code.column_xy(Column::previous_x), stored_end);
    }
    take(Column::x, ContactOperand::x, stored_end);
    take(Column::previous_x, ContactOperand::from_x, step.point_from_world(pair_in(after, ContactOperand::from_x)));
    for (const auto& [column, x] : {std::pair(Column::vx, ContactOperand::vx),
                                    {Column::flow_x, ContactOperand::flow_x},
                                    {Column::ahead_x, ContactOperand::ahead_x},
                                    {Column::aside_x, ContactOperand::aside_x}}) {
        take(column, x, step.vector_from_world(pair_in(after, x)));
    }
    for (const auto& [column, which] : {std::pair(Column::life, ContactOperand::life),
                                        {Column::contact, ContactOperand::contact},
                                        {Column::rest_key, ContactOperand::rest_key},
                                        {Column::rest_cone, ContactOperand::rest_cone},
                                        {Column::hit_age, ContactOperand::hit_age},
                                        {Column::hit_count, ContactOperand::hit_count},
                                        {Column::hit_what, ContactOperand::hit_what},
                                        {Column::hit_cell, ContactOperand::hit_cell}}) {
        code.set(column, after[static_cast<std::size_t>(which)]);
    }
    code.set(Column::hit_x, pair_in(after, ContactOperand::hit_x));
    code.set(Column::hit_vx, pair_in(after, ContactOperand::hit_vx));
    code.set(Column::hit_normal_x, pair_in(after, ContactOperand::hit_normal_x));
}

void take_shelter(StepLowering& step, Expr shifted) {
    ContactOperands operands = operands_in_world(step);
    operands[ContactOperand::shifted] = shifted;
    step.code.set(Column::life, step.code.call(Op::take_shelter, operands.all(), 1)[0]);
}

} // namespace motes::detail
