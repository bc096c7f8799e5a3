#include "effect/stages.hpp"

#include "effect/look_rules.hpp"

#include <algorithm>
#include <bitset>

namespace motes::detail {
namespace {

template <class Stage>
void add(std::vector<Stage>& list, Stage stage, bool needed = true) {
    if (needed) {
        list.push_back(stage);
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
          orbits(!def.orbit.radius && !emitter.orbit_speed.is(0)), is_turbulent(!emitter.turbulence_strength.is(0)),
          swirls(any(def.forces, [](const ForceDef& force) { return force.type == ForceType::vortex; })),
          steers(!emitter.speed.is(0) && (emitter.speed.follows_life() || emitter.direction.follows_life())) {}

    const EmitterDef& def;
    bool collides, homes, absorbs, tells_of_hits, is_radial, orbits, is_turbulent, swirls, steers;

    bool has_center() const { return is_radial || orbits; }
};

bool steps_alone(const Emitter& emitter, const Traits& has) {
    const auto is_own = [&](const Goal& goal) {
        return emitter.follows_instance || !goal.position || !goal.offset.is(0);
    };
    return emitter.wraps || emitter.motion || has.is_turbulent || (has.homes && is_own(emitter.home)) ||
           any(emitter.forces, [&](const Force& force) { return is_own(force.goal); }) ||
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
    const bool is_watched = has.collides || emitter.has_news;
    // Drift alone needs no column, unless something in a tick must know the whole velocity.
    const bool has_flow = has.orbits || def.orbit.radius || has.swirls || has.is_turbulent || has.homes ||
                          !emitter.wind.is(0) || (is_watched && !emitter.drift.is(0));

    keep(true, Column::x, Column::key);
    keep_one(!def.per_cycle.empty(), Column::cycle_key);
    keep_one(def.sprite.in_turn && emitter.has_frames(), Column::turn);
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
    keep(emitter.has_news, Column::start_age, Column::start_vy);
    keep_one(emitter.has_news && has.absorbs, Column::arrived);
    keep_one(has.collides && has_tail && def.collision->type == CollisionType::bounce, Column::hit_age);
    keep(has.tells_of_hits, Column::hit_age, Column::hit_normal_y);
    keep(emitter.motion != nullptr, Column::data, data_column(motion_data_count - 1));
}

bool motion_follows_life(const Emitter& emitter) {
    const auto follows = [](const auto&... values) { return (values.follows_life() || ...); };
    const Emitter& e = emitter;
    return follows(e.gravity, e.drag, e.friction, e.max_speed, e.linear_acceleration, e.radial_acceleration,
                   e.tangential_acceleration, e.orbit_speed, e.drift, e.wind, e.turbulence_strength, e.turbulence_size,
                   e.jitter, e.spin, e.home, e.bounce, e.surface_friction, e.collision_radius, e.shelter) ||
           any(e.forces, [&](const Force& f) { return follows(f.goal, f.strength, f.speed, f.radius, f.absorb); });
}

// So long that an angle which followed from the age would get too large for a float to turn it evenly.
bool lives_for_hours(const Emitter& emitter) {
    return !emitter.life.reads_params && greatest(emitter.life, nullptr) > 3600;
}

void choose_lists(Emitter& emitter, const Traits& has) {
    const EmitterDef& def = has.def;
    add(emitter.birth, BirthStage::life);
    add(emitter.birth, BirthStage::chance, !emitter.chance.is(1));
    add(emitter.birth, BirthStage::offset, !emitter.offset.is(0));
    add(emitter.birth, BirthStage::shape, def.shape.type != ShapeType::point);
    add(emitter.birth, BirthStage::launch, !emitter.speed.is(0) || def.align_to_launch);
    add(emitter.birth, BirthStage::place);
    add(emitter.birth, BirthStage::inherit, !emitter.inherit_velocity.is(0));
    add(emitter.birth, BirthStage::orbit, emitter.has(Column::orbit_angle));
    add(emitter.birth, BirthStage::floor, emitter.has(Column::floor));

    add(emitter.force, ForceStage::enter, emitter.wraps && (has.collides || has.homes || !def.forces.empty()));
    add(emitter.force, ForceStage::remember, emitter.has(Column::previous_x));
    add(emitter.force, ForceStage::begin_record, emitter.has_news);
    add(emitter.force, ForceStage::custom, emitter.motion != nullptr);
    add(emitter.force, ForceStage::mid_life, motion_follows_life(emitter));
    add(emitter.force, ForceStage::gravity, !emitter.gravity.is(0));
    add(emitter.force, ForceStage::drag, !emitter.drag.is(0));
    add(emitter.force, ForceStage::drift, !emitter.drift.is(0));
    add(emitter.force, ForceStage::wind, !emitter.wind.is(0));
    add(emitter.force, ForceStage::halfway, has.has_center() || !def.forces.empty() || has.is_turbulent);
    add(emitter.force, ForceStage::radial, has.is_radial);
    add(emitter.force, ForceStage::orbit, has.orbits);
    add(emitter.force, ForceStage::circle, emitter.has(Column::orbit_angle));
    add(emitter.force, ForceStage::forces, !def.forces.empty());
    add(emitter.force, ForceStage::turbulence, has.is_turbulent);
    add(emitter.force, ForceStage::keep_flow, emitter.has(Column::flow_x));

    add(emitter.integrate, IntegrateStage::aim, emitter.is_aligned());
    add(emitter.integrate, IntegrateStage::cap, def.max_speed.has_value());
    add(emitter.integrate, IntegrateStage::steer, has.steers);
    add(emitter.integrate, IntegrateStage::brake,
        !emitter.friction.is(0) || !emitter.linear_acceleration.is(0) || def.max_speed);
    add(emitter.integrate, IntegrateStage::travel);
    add(emitter.integrate, IntegrateStage::jitter, !emitter.jitter.is(0));
    add(emitter.integrate, IntegrateStage::wobble, !emitter.wobble_amplitude.is(0));
    add(emitter.integrate, IntegrateStage::spin, emitter.spin_changes);
    add(emitter.integrate, IntegrateStage::collide, has.collides);
    add(emitter.integrate, IntegrateStage::home, has.homes);
    add(emitter.integrate, IntegrateStage::absorb, has.absorbs);
    add(emitter.integrate, IntegrateStage::wrap, emitter.wraps);

    add(emitter.look, LookStage::position);
    add(emitter.look, LookStage::size);
    add(emitter.look, LookStage::frame, emitter.has_frames());
    add(emitter.look, LookStage::angle); // The game can give any particle an angle.
    add(emitter.look, LookStage::align, emitter.is_aligned());
    add(emitter.look, LookStage::fit, emitter.is_quad() && !(emitter.size_scale.is(1) && emitter.pivot.is(0.5F)));
    add(emitter.look, LookStage::fit, has_only_a_size(def) && !emitter.size_scale.x.is(1));
    add(emitter.look, LookStage::stretch, emitter.is_quad() && !emitter.stretch.is(0));
    add(emitter.look, LookStage::color);
    add(emitter.look, LookStage::tail, def.draw == Draw::streak);
    add(emitter.look, LookStage::parallax, !emitter.parallax.is(1));
}

using EmitterSet = std::bitset<limits::list_entries>;

// From "leads straight to" to "leads to", by Warshall's algorithm.
void close_over(std::vector<EmitterSet>& leads_to) {
    for (std::size_t via = 0; via < leads_to.size(); ++via) {
        for (EmitterSet& set : leads_to) {
            set |= set[via] ? leads_to[via] : EmitterSet();
        }
    }
}

void trace_families(std::vector<Emitter>& emitters) {
    std::vector<EmitterSet> descendants(emitters.size());
    std::vector<EmitterSet> kin(emitters.size());
    for (std::size_t e = 0; e < emitters.size(); ++e) {
        kin[e].set(e);
        for (const Link& link : emitters[e].links) {
            descendants[e].set(link.emitter);
            kin[e].set(link.emitter);
            kin[link.emitter].set(e);
        }
    }
    close_over(descendants);
    close_over(kin);
    for (std::size_t e = 0; e < emitters.size(); ++e) {
        Emitter& emitter = emitters[e];
        while (!kin[e][emitter.family]) {
            ++emitter.family;
        }
        while (emitter.circle != e && !(descendants[e][emitter.circle] && descendants[emitter.circle][e])) {
            ++emitter.circle;
        }
        for (Link& link : emitter.links) {
            link.is_cyclic = descendants[link.emitter][e];
        }
        emitter.columns |= descendants[e][e] ? set_of(Column::generation) : 0;
    }
}

} // namespace

void choose_stages(std::vector<Emitter>& emitters, const double* default_params) {
    trace_families(emitters);
    for (Emitter& emitter : emitters) {
        const Traits has(emitter);
        emitter.wraps = has.def.wrap.width || has.def.wrap.height;
        emitter.follows_instance = has.def.space == Space::local;
        emitter.turns_with_instance = emitter.follows_instance && !emitter.wraps;
        emitter.has_news = has.def.events != EventsDef() || !emitter.links.empty();
        emitter.steps_alone = steps_alone(emitter, has);
        emitter.draws_alone = emitter.wraps || emitter.follows_instance || has.def.newest == Newest::behind;
        choose_columns(emitter, has);
        emitter.spin_changes = emitter.spin.follows_life() || emitter.spin.reads_params ||
                               ((emitter.has(Column::contact) || lives_for_hours(emitter)) && !emitter.spin.is(0));
        choose_lists(emitter, has);
        emitter.reach = reach_of(emitter, default_params);
    }
    for (Emitter& parent : emitters) {
        for (const Link& link : parent.links) {
            emitters[link.emitter].reach.reset();
            parent.columns |= emitters[link.emitter].has(Column::strand) ? set_of(Column::lap) : 0;
        }
    }
}

} // namespace motes::detail
