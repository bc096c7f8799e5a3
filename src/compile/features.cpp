#include "compile/features.hpp"

#include "compile/particle_ranges.hpp"

namespace motes::detail {
namespace {

template <class Items, class Test>
bool any(const Items& items, const Test& test) {
    return std::any_of(items.begin(), items.end(), test);
}

// So long that an angle which followed from the age would get too large for a float to turn it evenly.
bool lives_for_hours(const Emitter& emitter) {
    return !emitter.life.depends(on_params) && longest_life_of(emitter, nullptr) > 3600;
}

} // namespace

Features::Features(const Program& program, std::size_t emitter, const EmitterFormulas& of) {
    const Emitter& source = program.emitters[emitter];
    const EmitterDef& def = *source.def;
    const auto has_parent = [&](bool must_be_even) {
        return any(program.emitters, [&](const Emitter& parent) {
            return any(parent.sub_emitters,
                       [&](const SubEmitter& it) { return it.child == emitter && (it.def->even || !must_be_even); });
        });
    };
    const auto collides_as = [&](CollisionType type) { return def.collision && def.collision->type == type; };
    const auto needs_hits = [&](const SpawnDef& spawn) {
        return spawn.on == Trigger::hit || (spawn.on == Trigger::death && collides_as(CollisionType::die));
    };
    is_spawned = has_parent(false);
    has_even_bursts = has_parent(true) || any(def.bursts, [](const BurstDef& burst) { return burst.even; });
    is_radial = !of(def.radial_acceleration).is(0) || !of(def.tangential_acceleration).is(0);
    orbits = !def.orbit.radius && !of(def.orbit.angular_speed).is(0);
    steers = !of(def.speed).is(0) && (of(def.speed).depends(on_life) || of.direction().depends(on_life));
    is_aligned = source.is_quad() && (def.align == Align::velocity || !source.stretch.is(0));
    absorbs = any(def.forces, [](const ForceDef& force) { return force.absorb.has_value(); });
    tells_of_hits = def.collision && (def.events.hit || any(def.spawn, needs_hits) || !def.zones.empty());

    const auto assigns = [&](FormulaInput first, FormulaInput last) {
        return any(source.update, [&](const Assignment& it) {
            const auto input = static_cast<FormulaInput>(it.target.which);
            return it.target.kind == Formula::Kind::input && input >= first && input <= last;
        });
    };
    update_moves = assigns(FormulaInput::x, FormulaInput::vy);
    const bool inherits = source.inherits_velocity && !source.follows_instance;
    moves_births_unaided = inherits && (of.place_dependencies & (on_emitter | on_time)) != 0;
    moves_births = moves_births_unaided || (inherits && (of.place_dependencies & on_params) != 0);

    const Formula& spin = of(def.spin);
    const bool swirls = any(def.forces, [](const ForceDef& force) { return force.type == ForceType::vortex; });
    const bool is_watched = def.collision || source.records_events;
    const bool has_tail = def.draw == Draw::streak || (source.is_quad() && !source.stretch.is(0));
    const auto is_set = [&](const Value* value) { return !of(*value).is(0); };
    keeps_velocity = any(std::array{&def.speed, &def.inherit_velocity, &def.gravity.x, &def.gravity.y, &def.drag,
                                    &def.deceleration, &def.linear_acceleration},
                         is_set) ||
                     def.max_speed || is_radial || !def.forces.empty() || def.collision || source.motion ||
                     assigns(FormulaInput::vx, FormulaInput::vy) || def.flock;
    // The angle also says which way is clockwise.
    keeps_angle = !spin.is(0) || !of(def.rotation).is(0) || source.is_quad() ||
                  !of(def.tangential_acceleration).is(0) || orbits || swirls;
    const bool is_displaced = source.motion || !of(def.jitter).is(0) || !of(def.wobble.amplitude).is(0) ||
                              assigns(FormulaInput::x, FormulaInput::y);
    keeps_previous = is_displaced || is_watched || def.homing || absorbs || !def.zones.empty();
    keeps_flow = orbits || def.orbit.radius || swirls || !of(def.turbulence.speed).is(0) || def.homing ||
                 !of(def.wind).is(0) || (is_watched && !source.drift.is(0)) || source.drift.depends(on_text) ||
                 (def.matter && is_displaced);
    keeps_contact = def.collision && !collides_as(CollisionType::die);
    keeps_hit_age = tells_of_hits || (has_tail && collides_as(CollisionType::bounce));
    spin_changes =
        spin.depends(on_life) || spin.depends(on_params) || ((keeps_contact || lives_for_hours(source)) && !spin.is(0));
}

} // namespace motes::detail
