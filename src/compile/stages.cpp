#include "compile/stages.hpp"

#include "compile/sub_emitter_graph.hpp"
#include "effect/look_rules.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

template <class Stage>
void add(std::vector<Stage>& list, Stage stage, bool needed = true) {
    if (needed) {
        list.insert(std::upper_bound(list.begin(), list.end(), stage), stage);
    }
}

template <class Items, class Test>
bool any(const Items& items, const Test& test) {
    return std::any_of(items.begin(), items.end(), test);
}

// What an emitter's settings come to.
struct Traits {
    explicit Traits(const Emitter& emitter)
        : def(*emitter.def), collides(def.collision.has_value()), homes(def.homing.has_value()),
          absorbs(any(def.forces, [](const ForceDef& force) { return force.absorb.has_value(); })),
          tells_of_hits(collides && (def.events.hit || any(def.spawn,
                                                           [&](const SpawnDef& spawn) {
                                                               return spawn.on == Trigger::hit ||
                                                                      (spawn.on == Trigger::death &&
                                                                       def.collision->type == CollisionType::die);
                                                           }))),
          is_radial(!emitter.radial_acceleration.is(0) || !emitter.tangential_acceleration.is(0)),
          orbits(!def.orbit.radius && !emitter.orbit_speed.is(0)), is_turbulent(!emitter.turbulence_speed.is(0)),
          swirls(any(def.forces, [](const ForceDef& force) { return force.type == ForceType::vortex; })),
          steers(!emitter.speed.is(0) && (emitter.speed.follows_life() || emitter.direction.follows_life())) {}

    const EmitterDef& def;
    bool collides, homes, absorbs, tells_of_hits, is_radial, orbits, is_turbulent, swirls, steers;

    bool has_center() const { return is_radial || orbits; }
};

bool steps_alone(const Emitter& emitter, const Traits& has) {
    const auto is_own = [&](const ForceTarget& target) {
        return emitter.follows_instance || !target.position || !target.offset.is(0);
    };
    return emitter.wraps || emitter.motion || has.is_turbulent || (has.homes && is_own(emitter.home)) ||
           any(emitter.forces, [&](const Force& force) { return is_own(force.target); }) ||
           (emitter.follows_instance ? has.collides : has.has_center() && has.def.center == Center::instance);
}

void choose_columns(Emitter& emitter, const Traits& has) {
    const EmitterDef& def = has.def;
    const auto keep = [&](bool needed, Column first, Column last) {
        emitter.columns |= needed ? set_of(first, last) : 0;
    };
    const auto keep_one = [&](bool needed, Column column) { keep(needed, column, column); };
    const bool has_angle = !emitter.spin.is(0) || !emitter.rotation.is(0) || emitter.is_quad();
    const bool has_tail = def.draw == Draw::streak || (emitter.is_quad() && !emitter.stretch.is(0));
    // The angle also says which way is clockwise.
    const bool is_handed = !emitter.tangential_acceleration.is(0) || has.orbits || has.swirls;
    const bool leaves_its_line = emitter.motion || !emitter.jitter.is(0) || !emitter.wobble_amplitude.is(0);
    const bool is_watched = has.collides || emitter.records_events;
    // Drift alone needs no column, unless something in a tick must know the whole velocity.
    const bool has_flow = has.orbits || def.orbit.radius || has.swirls || has.is_turbulent || has.homes ||
                          !emitter.wind.is(0) || (is_watched && !emitter.drift.is(0));

    keep(true, Column::x, Column::seed);
    keep_one(!def.per_cycle.empty(), Column::cycle_seed);
    keep_one(def.sprite.in_turn && emitter.has_frames(), Column::sprite_index);
    keep_one(has_angle || is_handed, Column::angle);
    keep(leaves_its_line || is_watched || has.homes || has.absorbs, Column::previous_x, Column::previous_y);
    keep_one(def.inherit_color || (def.shape.type == ShapeType::mask && def.shape.colored), Column::own_tint);
    keep(has.has_center() && def.center == Center::birth, Column::center_x, Column::center_y);
    keep(has_flow, Column::flow_x, Column::flow_y);
    keep(has.steers, Column::ahead_x, emitter.direction.follows_life() ? Column::aside_y : Column::ahead_y);
    keep(def.orbit.radius.has_value(), Column::orbit_angle, Column::orbit_radius);
    keep(emitter.is_aligned(), Column::heading_x, Column::heading_y);
    keep_one(def.draw == Draw::ribbon, Column::strand);
    keep_one(has.collides && def.collision->floor, Column::floor);
    keep_one(has.collides && def.collision->type != CollisionType::die, Column::contact);
    keep(emitter.records_events, Column::start_age, Column::start_vy);
    keep_one(emitter.records_events && has.absorbs, Column::arrived);
    keep_one(has.collides && has_tail && def.collision->type == CollisionType::bounce, Column::hit_age);
    keep(has.tells_of_hits, Column::hit_age, Column::hit_normal_y);
    keep(emitter.motion != nullptr, Column::data, data_column(motion_data_count - 1));
}

// So long that an angle which followed from the age would get too large for a float to turn it evenly.
bool lives_for_hours(const Emitter& emitter) {
    return !emitter.life.reads_params && greatest(emitter.life, nullptr) > 3600;
}

void choose_lists(Emitter& emitter, const Traits& has) {
    const EmitterDef& def = has.def;
    add(emitter.birth_stages, BirthStage::life);
    add(emitter.birth_stages, BirthStage::chance, !emitter.chance.is(1));
    add(emitter.birth_stages, BirthStage::offset, !emitter.offset.is(0));
    add(emitter.birth_stages, BirthStage::shape, def.shape.type != ShapeType::point);
    add(emitter.birth_stages, BirthStage::launch, !emitter.speed.is(0) || def.align == Align::launch);
    add(emitter.birth_stages, BirthStage::place);
    add(emitter.birth_stages, BirthStage::inherit, !emitter.inherit_velocity.is(0));
    add(emitter.birth_stages, BirthStage::orbit, emitter.has(Column::orbit_angle));
    add(emitter.birth_stages, BirthStage::floor, emitter.has(Column::floor));

    add(emitter.force_stages, ForceStage::enter, emitter.wraps && (has.collides || has.homes || !def.forces.empty()));
    add(emitter.force_stages, ForceStage::remember, emitter.has(Column::previous_x));
    add(emitter.force_stages, ForceStage::begin_record, emitter.records_events);
    add(emitter.force_stages, ForceStage::custom, emitter.motion != nullptr);
    add(emitter.force_stages, ForceStage::mid_life, emitter.reads_mid_life);
    add(emitter.force_stages, ForceStage::gravity, !emitter.gravity.is(0));
    add(emitter.force_stages, ForceStage::drag, !emitter.drag.is(0));
    add(emitter.force_stages, ForceStage::drift, !emitter.drift.is(0));
    add(emitter.force_stages, ForceStage::wind, !emitter.wind.is(0));
    add(emitter.force_stages, ForceStage::halfway, has.has_center() || !def.forces.empty() || has.is_turbulent);
    add(emitter.force_stages, ForceStage::radial, has.is_radial);
    add(emitter.force_stages, ForceStage::orbit, has.orbits);
    add(emitter.force_stages, ForceStage::orbit_at_radius, emitter.has(Column::orbit_angle));
    add(emitter.force_stages, ForceStage::forces, !def.forces.empty());
    add(emitter.force_stages, ForceStage::turbulence, has.is_turbulent);
    add(emitter.force_stages, ForceStage::keep_flow, emitter.has(Column::flow_x));

    add(emitter.integrate_stages, IntegrateStage::aim, emitter.is_aligned());
    add(emitter.integrate_stages, IntegrateStage::clamp_speed, def.max_speed.has_value());
    add(emitter.integrate_stages, IntegrateStage::steer, has.steers);
    add(emitter.integrate_stages, IntegrateStage::brake,
        !emitter.deceleration.is(0) || !emitter.linear_acceleration.is(0) || def.max_speed);
    add(emitter.integrate_stages, IntegrateStage::travel);
    add(emitter.integrate_stages, IntegrateStage::jitter, !emitter.jitter.is(0));
    add(emitter.integrate_stages, IntegrateStage::wobble, !emitter.wobble_amplitude.is(0));
    add(emitter.integrate_stages, IntegrateStage::spin, emitter.spin_changes);
    add(emitter.integrate_stages, IntegrateStage::collide, has.collides);
    add(emitter.integrate_stages, IntegrateStage::home, has.homes);
    add(emitter.integrate_stages, IntegrateStage::absorb, has.absorbs);
    add(emitter.integrate_stages, IntegrateStage::wrap, emitter.wraps);

    add(emitter.look_stages, LookStage::position);
    add(emitter.look_stages, LookStage::size);
    add(emitter.look_stages, LookStage::frame, emitter.has_frames());
    add(emitter.look_stages, LookStage::angle); // The game can give any particle an angle.
    add(emitter.look_stages, LookStage::align, emitter.is_aligned());
    add(emitter.look_stages, LookStage::fit,
        emitter.is_quad() && !(emitter.size_scale.is(1) && emitter.pivot.is(0.5F)));
    add(emitter.look_stages, LookStage::fit, has_only_a_size(def) && !emitter.size_scale.x.is(1));
    add(emitter.look_stages, LookStage::stretch, emitter.is_quad() && !emitter.stretch.is(0));
    add(emitter.look_stages, LookStage::color);
    add(emitter.look_stages, LookStage::tail, def.draw == Draw::streak);
    add(emitter.look_stages, LookStage::parallax, !emitter.parallax.is(1));
}

} // namespace

void choose_stages(std::vector<Emitter>& emitters, const double* default_params) {
    find_sub_emitter_graphs(emitters);
    for (Emitter& emitter : emitters) {
        const Traits has(emitter);
        emitter.wraps = has.def.wrap.width || has.def.wrap.height;
        emitter.follows_instance = has.def.space == Space::local;
        emitter.rotates_with_instance = emitter.follows_instance && !emitter.wraps;
        emitter.records_events = has.def.events != EventsDef() || !emitter.sub_emitters.empty();
        emitter.steps_alone = steps_alone(emitter, has);
        emitter.draws_alone = emitter.wraps || emitter.follows_instance || has.def.newest == Newest::behind;
        choose_columns(emitter, has);
        emitter.spin_changes = emitter.spin.follows_life() || emitter.spin.reads_params ||
                               ((emitter.has(Column::contact) || lives_for_hours(emitter)) && !emitter.spin.is(0));
        choose_lists(emitter, has);
        emitter.static_bounds = static_bounds_of(emitter, default_params);
    }
    for (Emitter& parent : emitters) {
        for (const SubEmitter& sub_emitter : parent.sub_emitters) {
            emitters[sub_emitter.child].static_bounds.reset();
            parent.columns |= emitters[sub_emitter.child].has(Column::strand) ? set_of(Column::period_index) : 0;
        }
    }
}

} // namespace motes::detail
