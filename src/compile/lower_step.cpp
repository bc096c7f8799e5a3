#include "compile/lower_step.hpp"

#include "compile/lower_collision.hpp"
#include "compile/lower_forces.hpp"
#include "compile/lower_update.hpp"
#include "compile/lower_zones.hpp"

namespace motes::detail {
namespace {

// The exact solution of v' = a - drag * v over one step is linear in v and a. These are its factors.
struct Response {
    Expr kept;   // New velocity for each unit of old velocity.
    Expr first;  // Distance for each unit of old velocity, and new velocity for each unit of acceleration.
    Expr second; // Distance for each unit of acceleration.
};

class MotionLowering : public StepLowering {
public:
    MotionLowering(const EmitterSource& source, Stepping stepping)
        : StepLowering(source), travels_(stepping == Stepping::whole) {}

    Dataflow run() {
        // Births fall on a copy of the tile where the instance was played, but it is the one about it that meets the
        // world.
        if (emitter.wraps &&
            (def.collision || def.homing || !def.forces.empty() || !def.zones.empty() || emitter.has_formulas)) {
            shift_onto_tile(code.input(Input::is_first));
        }
        const ExprXY start = code.column_xy(Column::x);
        const ExprXY old_flow = code.column_xy(Column::flow_x);
        if (travels_) {
            code.set(Column::previous_x, start);
        }
        code.set(Column::start_age, start_age());
        code.set(Column::start_life, code.column(Column::life));
        code.set(Column::start_vx, code.column_xy(Column::vx));
        if (emitter.motion) {
            call_custom_motion();
        }
        run_update(*this);
        find_forces();
        integrate();
        now.ahead = 0;
        if (emitter.beam) {
            code.set(Column::x, place_on_beam(moment(0)));
        }
        if (def.matter) {
            push_matter(start, old_flow);
        }
        if (def.collision && travels_) {
            collide(*this);
        }
        if (def.homing) {
            home(*this);
        }
        absorb(*this);
        die_in_zones(*this);
        if (emitter.wraps) {
            wrap();
        }
        flag_events();
        return code.finish(std::array{code.input(Input::whole_ticks), code.input(Input::fraction)});
    }

private:
    void call_custom_motion() {
        static_assert(static_cast<std::size_t>(MotionOperand::age) == 5 + motion_data_count);
        std::vector<Column> lent = {Column::x, Column::y, Column::vx, Column::vy, Column::life};
        for (std::size_t k = 0; k < motion_data_count; ++k) {
            lent.push_back(data_column(k));
        }
        std::vector<Expr> operands(lent.size());
        std::transform(lent.begin(), lent.end(), operands.begin(), [&](Column column) { return code.column(column); });
        operands.insert(operands.end(), {age(1), dt, chance(code.column(Column::seed), "motion")});
        const std::vector<Expr> changed = code.call(Op::custom_motion, operands, lent.size());
        for (std::size_t k = 0; k < lent.size(); ++k) {
            code.set(lent[k], changed[k]);
        }
    }

    void find_forces() {
        now = moment(0.5F);
        if (emitter.has_formulas) { // Read half way, a force that follows from the place keeps a spring's energy.
            now.ahead = dt * 0.5F;
        }
        acceleration = along_world_axes(vector(of(def.gravity)));
        drag = value(def.drag);
        flow =
            along_world_axes(vector(emitter.drift)) + vector_from_world(code.input_xy(Input::wind_x)) * value(def.wind);
        add_forces(*this);
        code.set(Column::flow_x, flow);
    }

    void integrate() {
        const auto [kept, first, second] = code.call_for<3>(Op::respond, {drag, dt});
        response_ = {drag.is(0) ? 1 : kept, first, second};

        // A particle that stops must go on pointing the way it went.
        ExprXY velocity = code.column_xy(Column::vx);
        const ExprXY heading = code.column_xy(Column::heading_x);
        code.set(Column::heading_x,
                 code.call_xy(Op::aim, {velocity.x, velocity.y, flow.x, flow.y, heading.x, heading.y}));

        if (def.max_speed) { // A launch that is above it is cut at once, and not over the step.
            const auto [x, y, left] =
                code.call_for<3>(Op::clamp_speed, {velocity.x, velocity.y, scaled(of(def.max_speed))});
            code.set(Column::vx, velocity = {x, y});
            weaken_launch(left);
        }
        if (has.steers) {
            steer();
        }
        if (!of(def.deceleration).is(0) || !of(def.linear_acceleration).is(0) || def.max_speed) {
            brake();
        }
        if (travels_) {
            travel();
        }
        if (!of(def.jitter).is(0)) {
            jitter();
        }
        const ExprXY swayed = sway(1);
        code.set(Column::x, code.column_xy(Column::x) + (sway(0) - swayed));
        if (has.spin_changes) {
            code.set(Column::angle, code.call(Op::spin, {code.column(Column::angle), if_free(value(def.spin)) * dt}));
        }
    }

    void travel() {
        const ExprXY at = code.column_xy(Column::x);
        const ExprXY velocity = code.column_xy(Column::vx);
        if (!has.keeps_velocity) { // Unless the game has given it one.
            const ExprXY moved = {code.call(Op::add_product, {at.x, dt, velocity.x}),
                                  code.call(Op::add_product, {at.y, dt, velocity.y})};
            code.set(Column::x, moved + flow * dt);
            return;
        }
        const auto [x, y, vx, vy] =
            code.call_for<4>(Op::travel, {at.x, at.y, velocity.x, velocity.y, acceleration.x, acceleration.y, flow.x,
                                          flow.y, response_.kept, response_.first, response_.second, dt});
        code.set(Column::x, {x, y});
        code.set(Column::vx, {vx, vy});
    }

    // Leaves an acceleration and a flow for the next tick's interaction.
    void push_matter(const ExprXY& start, const ExprXY& old_flow) {
        // Dividing by this keeps a strong drag from overshooting.
        const Expr eased = 1 + drag * code.call(Op::max, {dt, 1 / code.input(Input::tick_rate)});
        const ExprXY push = (acceleration - code.column_xy(Column::vx) * drag) * (1 / eased);
        if (travels_) {
            code.set(Column::push_x, push);
            return;
        }
        // What would have moved it bodily must not take it through a wall, so that becomes a flow too.
        const ExprXY end = code.column_xy(Column::x);
        const auto speed = [&](Expr from, Expr to) {
            return from == to ? 0 : (to - from) * code.call(Op::inverse, {dt});
        };
        const ExprXY new_flow = flow + ExprXY{speed(start.x, end.x), speed(start.y, end.y)};
        code.set(Column::x, start);

        const ExprXY old = code.column_xy(Column::push_x);
        const float tolerance = def.matter->type == MatterType::grain ? 0.1F : 0.01F;
        const auto [calm, x, y] =
            code.call_for<3>(Op::keep_asleep, {code.column(Column::calm), old.x, old.y, push.x, push.y, tolerance});
        code.set(Column::calm, calm);
        code.set(Column::push_x, {x, y});
        // What is asleep is out of the wind.
        code.set(Column::flow_x, {code.call(Op::if_less, {calm, asleep, new_flow.x, old_flow.x}),
                                  code.call(Op::if_less, {calm, asleep, new_flow.y, old_flow.y})});
    }

    // What slows a particle slows what its launch has still to add, or a falling `speed` would drive it backwards.
    void weaken_launch(Expr factor) {
        for (const Column column : {Column::ahead_x, Column::aside_x}) {
            const ExprXY basis = code.column_xy(column);
            code.set(column, factor.is(1) ? basis : code.call_xy(Op::weaken, {basis.x, basis.y, factor}));
        }
    }

    // The launch that the curves give, as parts of the `ahead` and `aside` columns.
    ExprXY launch_at(float remaining) {
        const Moment then = moment(remaining);
        const Expr speed = value(of(def.speed), then);
        return of.direction().depends(on_life) ? unit_at(value(of.direction(), then)) * speed : ExprXY{speed, 0};
    }

    // This and `brake` add the acceleration that brings the velocity about, so that it is integrated with all the rest.
    void steer() {
        weaken_launch(response_.kept);
        const ExprXY start = launch_at(1);
        const ExprXY change = launch_at(0) - start;
        const ExprXY ahead = code.column_xy(Column::ahead_x);
        const ExprXY aside = of.direction().depends(on_life) ? code.column_xy(Column::aside_x) : ExprXY();
        acceleration = acceleration + code.call_xy(Op::steer, {ahead.x, ahead.y, aside.x, aside.y, change.x, change.y,
                                                               response_.first});
    }

    void brake() {
        const ExprXY at = code.column_xy(Column::x);
        const ExprXY velocity = code.column_xy(Column::vx);
        const auto [x, y, ax, ay, left] = code.call_for<5>(
            Op::brake, {at.x, at.y, velocity.x, velocity.y, acceleration.x, acceleration.y,
                        scaled(of(def.linear_acceleration)) - scaled(of(def.deceleration)),
                        def.max_speed ? scaled(of(def.max_speed)) : 1e30F, response_.kept, response_.first, dt});
        code.set(Column::x, {x, y});
        acceleration = {ax, ay};
        weaken_launch(left);
    }

    void jitter() {
        const ExprXY at = code.column_xy(Column::x);
        code.set(Column::x,
                 code.call_xy(Op::jitter, {at.x, at.y, code.column(Column::seed), code.column(Column::age),
                                           if_free(value(def.jitter)) * scale, Expr::integer(salt_of("jitter.step")),
                                           code.input(Input::whole_ticks), code.input(Input::fraction), dt}));
    }

    // The displacement of the wobble, with `remaining` of the step still to go.
    ExprXY sway(float remaining) {
        const Moment then = moment(remaining);
        const Expr phase = value(of(def.wobble.phase), then);
        const Expr per_tick = value(of(def.wobble.frequency), then) / code.input(Input::tick_rate);
        const Expr unit = if_free(code.call(Op::sway, {age(remaining), per_tick, phase, unit_at(phase).y}));
        return along_world_axes(vector(of(def.wobble.amplitude), then)) * unit;
    }

    // Shifts those that have left the tile back onto it, with the places that they remember. Returns how far.
    ExprXY shift_onto_tile(Expr is_wanted) {
        const ExprXY at = code.column_xy(Column::x);
        const ExprXY middle = part_position();
        const ExprXY shift = {
            def.wrap.width ? code.call(Op::whole_tiles, {at.x, middle.x, code.input(Input::tile_width), is_wanted}) : 0,
            def.wrap.height ? code.call(Op::whole_tiles, {at.y, middle.y, code.input(Input::tile_height), is_wanted})
                            : 0};
        for (const Column x : place_columns) {
            code.set(x, code.column_xy(x) - shift);
        }
        return shift;
    }

    void wrap() {
        if (!def.collision) {
            shift_onto_tile(1);
            return;
        }
        // One that has just died stays where that happened.
        const ExprXY shift = shift_onto_tile(code.call(Op::if_less, {age(0), code.column(Column::life), 1, 0}));
        take_shelter(*this, code.call(Op::length, {shift.x, shift.y}));
    }

    // Marks the few particles whose records are worth reading.
    void flag_events() {
        const Expr start = code.column(Column::start_age);
        const Expr life = code.column(Column::life);
        Expr reasons = has.tells_of_hits ? code.column(Column::hit_what) : 0;
        bool wants_deaths = def.events.death || def.events.arrival;
        for (const SubEmitter& sub_emitter : emitter.sub_emitters) {
            const Trigger on = sub_emitter.def->on;
            wants_deaths = wants_deaths || on == Trigger::death || on == Trigger::arrival;
            if (on == Trigger::birth) {
                reasons = reasons + code.input(Input::is_first);
            } else if (on == Trigger::path && sub_emitter.rate.depends(on_text)) {
                reasons = reasons + 1; // Its rate in floats may be far from that in doubles.
            } else if (on == Trigger::path) {
                const Expr seed =
                    code.call(Op::child_seed, {code.column(Column::seed), Expr::integer(sub_emitter.salt)});
                const Expr per_tick = value(sub_emitter.rate, {}, seed) / code.input(Input::tick_rate);
                reasons = reasons + code.call(Op::child_is_due, {start, age(0), per_tick});
            }
        }
        code.set(Column::has_event, code.call(Op::has_event, {start, wants_deaths ? age(0) : -1, life, reasons}));
    }

    bool travels_;
    Response response_;
};

} // namespace

Dataflow lower_step(const EmitterSource& source, Stepping stepping) {
    return MotionLowering(source, stepping).run();
}

} // namespace motes::detail
