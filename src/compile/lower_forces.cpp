#include "compile/lower_forces.hpp"

namespace motes::detail {
namespace {

// It stays where it is in the world when the origin shifts.
ExprXY place_in_world(StepLowering& step, const FormulaXY& position) {
    const auto along = [&](const Formula& axis, bool is_y) {
        return step.value(axis) +
               step.code.term({.slot = step.program.find_target_axis(axis.first_slot(), is_y)->shift});
    };
    return {along(position.x, false), along(position.y, true)};
}

template <class Def>
ExprXY target_of(StepLowering& step, const Def& def) {
    return detail::target_of(step, def.position, def.offset);
}

ExprXY center_of(StepLowering& step) {
    return step.def.center == Center::birth ? step.code.column_xy(Column::center_x)
                                            : step.part_position() + step.slip();
}

// Where a particle is after half the step, at its own velocity and `flow`.
ExprXY coasted(StepLowering& step, const ExprXY& flow) {
    const ExprXY at = step.code.column_xy(Column::x);
    const ExprXY velocity = step.code.column_xy(Column::vx);
    return step.code.call_xy(Op::coast, {at.x, at.y, velocity.x, velocity.y, flow.x, flow.y, step.dt});
}

// How fast `vector` changes as it turns.
ExprXY circling(StepLowering& step, const ExprXY& vector, Expr degrees_per_second) {
    return step.code.call_xy(Op::circle,
                             {vector.x, vector.y, degrees_per_second, step.code.column(Column::angle), step.dt});
}

void orbit_at_radius(StepLowering& step) {
    Builder& code = step.code;
    const OrbitDef& orbit = step.def.orbit;
    const Expr radius = step.value(step.of(orbit.radius), step.moment(0)) * step.scale;
    const auto [angle, x, y] =
        code.call_for<3>(Op::swing, {code.column(Column::orbit_angle), code.column(Column::orbit_radius),
                                     step.value(orbit.angular_speed), radius, step.dt});
    code.set(Column::orbit_angle, angle);
    code.set(Column::orbit_radius, radius);
    step.flow = step.flow + ExprXY{x, y} * step.vector(step.of(orbit.scale));
}

// The share of a force that is felt so far from it.
Expr share_felt(StepLowering& step, const ForceDef& force, const ExprXY& way) {
    if (!force.radius) {
        return 1;
    }
    const Expr per_pixel = 1 / step.code.call(Op::max, {step.scaled(step.of(force.radius)), 1e-6F});
    return step.code.call(Op::fall_off, {way.x, way.y, per_pixel, static_cast<float>(force.falloff)});
}

void attract(StepLowering& step, const ForceDef& force, const ExprXY& halfway) {
    const ExprXY center = target_of(step, force);
    const Expr strength = step.scaled(step.of(force.strength)) * share_felt(step, force, center - halfway);
    step.acceleration = step.code.call_xy(
        Op::attract, {halfway.x, halfway.y, center.x, center.y, strength, step.acceleration.x, step.acceleration.y});
}

// A vortex keeps a particle on its circle, so it is measured from where the particle's own velocity alone takes it.
// It turns that velocity too, or a particle that is pulled in would be flung out again by the speed that it gained.
void swirl(StepLowering& step, const ForceDef& force, ExprXY& mid_velocity) {
    const ExprXY arm = coasted(step, {}) - target_of(step, force);
    const Expr speed = step.value(force.angular_speed) * share_felt(step, force, arm);
    step.flow = step.flow + circling(step, arm, speed);
    const ExprXY change = circling(step, mid_velocity, speed);
    step.acceleration = step.acceleration + change;
    mid_velocity = mid_velocity + change * step.dt;
}

void add_turbulence(StepLowering& step, const ExprXY& halfway) {
    Builder& code = step.code;
    const TurbulenceDef& turbulence = step.def.turbulence;
    const ExprXY anchor = (step.emitter.follows_instance ? ExprXY() : code.input_xy(Input::anchor_x)) + step.slip();
    // The weights' squares add up to 1, so that the flow never lulls.
    const ExprXY weights = step.unit_at(code.input(Input::noise_share) * 90);
    step.flow =
        code.call_xy(Op::turbulence, {halfway.x, halfway.y, anchor.x, anchor.y,
                                      code.call(Op::inverse, {step.scaled(step.of(turbulence.size))}),
                                      step.scaled(step.of(turbulence.speed)), code.input(Input::old_noise),
                                      code.input(Input::new_noise), weights.x, weights.y, step.flow.x, step.flow.y});
}

} // namespace

ExprXY target_of(StepLowering& step, const std::optional<VectorValue>& position, const VectorValue& offset) {
    const ExprXY place =
        position ? step.point_from_world(place_in_world(step, step.of(*position))) : step.part_position();
    const Basis axes = step.emitter.rotates_with_instance ? Basis{{step.scale, 0}} : step.instance_axes(step.scale);
    return step.transform(axes, step.vector(step.of(offset)), place + step.slip());
}

void add_forces(StepLowering& step) {
    Builder& code = step.code;
    const EmitterDef& def = step.def;
    // Forces that depend on place are read here, which makes their error shrink with the square of the step. This
    // step's flow is still being added up, and the last one's is near enough.
    const ExprXY halfway = coasted(step, step.has.keeps_flow ? code.column_xy(Column::flow_x) : step.flow);
    if (step.has.is_radial) {
        const ExprXY away = halfway - center_of(step);
        step.acceleration = step.acceleration +
                            code.call_xy(Op::push_from, {away.x, away.y, step.scaled(step.of(def.radial_acceleration)),
                                                         step.scaled(step.of(def.tangential_acceleration)),
                                                         code.column(Column::angle)});
    }
    if (step.has.orbits) {
        step.flow =
            step.flow + circling(step, coasted(step, {}) - center_of(step), step.value(def.orbit.angular_speed));
    }
    if (def.orbit.radius) {
        orbit_at_radius(step);
    }
    for (const ForceDef& force : def.forces) {
        switch (force.type) {
        case ForceType::attractor: attract(step, force, halfway); break;
        case ForceType::vortex: break; // It reads the sum of the accelerations.
        }
    }
    ExprXY mid_velocity = code.column_xy(Column::vx) + step.acceleration * (step.dt * 0.5F);
    for (const ForceDef& force : def.forces) {
        if (force.type == ForceType::vortex) {
            swirl(step, force, mid_velocity);
        }
    }
    if (!step.of(def.turbulence.speed).is(0)) {
        add_turbulence(step, halfway);
    }
}

Expr homing_share(StepLowering& step, float remaining) {
    return step.code.call(Op::homing_share, {step.share_of(step.code.column(Column::life), remaining),
                                             step.value(step.def.homing->start)});
}

void home(StepLowering& step) {
    Builder& code = step.code;
    const ExprXY at = code.column_xy(Column::x);
    const ExprXY previous = code.column_xy(Column::previous_x);
    const ExprXY flow = code.column_xy(Column::flow_x);
    const ExprXY target = target_of(step, *step.def.homing);
    const auto [x, y, flow_x, flow_y] =
        code.call_for<4>(Op::home, {at.x, at.y, flow.x, flow.y, previous.x, previous.y, target.x, target.y,
                                    homing_share(step, 1), homing_share(step, 0), step.dt});
    code.set(Column::x, {x, y});
    code.set(Column::flow_x, {flow_x, flow_y});
}

void absorb(StepLowering& step) {
    Builder& code = step.code;
    const ExprXY at = code.column_xy(Column::x);
    const ExprXY previous = code.column_xy(Column::previous_x);
    code.set(Column::arrived, 0);
    for (const ForceDef& force : step.def.forces) {
        if (force.absorb) {
            const ExprXY center = target_of(step, force);
            const auto [life, arrived] =
                code.call_for<2>(Op::absorb, {code.column(Column::life), code.column(Column::arrived), previous.x,
                                              previous.y, at.x, at.y, center.x, center.y,
                                              step.scaled(step.of(force.absorb)), step.start_age(), step.age(0)});
            code.set(Column::life, life);
            code.set(Column::arrived, arrived);
        }
    }
}

} // namespace motes::detail
