#include "sim/events/particle_event.hpp"

#include "base/color.hpp"
#include "base/hash.hpp"
#include "sim/world/axes.hpp"
#include "sim/world/emitter_space.hpp"
#include "sim/world/instance_velocity.hpp"

namespace motes::detail {
namespace {

std::uint32_t bits_in(const EventSource& source, Column column, std::size_t slot) {
    return bit_copy<std::uint32_t>(source.columns[column][slot]);
}

void describe_hit(const WorldState& world, const ParticleEvent& hit, Event& reported) {
    reported.normal = other_direction(world.def.axes, hit.normal);
    const auto what = static_cast<std::size_t>(hit.hit_what);
    if (what < hit_first_collider) {
        return;
    }
    const auto slot = static_cast<std::uint32_t>(what - hit_first_collider);
    const ColliderState& collider = world.sim.colliders[slot];
    reported.collider = collider.handle;
    reported.tag = collider.form.tag;
    if (collider.form.solid.kind == Solid::Kind::grid) {
        const auto cell = static_cast<int>(hit.hit_cell);
        const int columns = world.sim.colliders.data_of(slot)->grid().columns;
        reported.column = cell % columns;
        reported.row = cell / columns;
    }
}

void report(WorldState& world, const EventSource& source, const ParticleEvent& event, EventType type) {
    const InstanceState& instance = source.effect.instances[event.run];
    Event reported;
    reported.type = type;
    reported.instance = instance.handle;
    reported.emitter = source.emitter.name;
    reported.emitter_id = source.emitter.id;
    reported.id = id_of(bits_in(source, Column::seed, event.slot), source.pool.runs[event.run].seed);
    reported.position = world.def.axes.from_pixels(event.position);
    reported.velocity = world.def.axes.from_pixels(event.velocity);
    reported.color = times(event.color, instance.tint);
    if (type == EventType::hit) {
        describe_hit(world, event, reported);
    }
    const bool is_held = !world.event_sources.empty() && world.event_sources.back() == source.effect.program;
    if (world.events.size() >= world.def.max_events ||
        !(is_held || world.event_sources.push_back(source.effect.program)) || !world.events.push_back(reported)) {
        world.sim.stats.dropped_events += 1;
    }
}

// Without SSE4, std::ceil is a call.
std::int64_t rounded_up(double value) {
    const auto whole = static_cast<std::int64_t>(value);
    return whole + (static_cast<double>(whole) < value ? 1 : 0);
}

// The births that this event asks of a sub-emitter, counted from 0. The seed stands for the event and the sub-emitter.
EmissionEvent emission_of(const WorldState& world, const EventSource& source, const SubEmitter& sub_emitter,
                          const ParticleEvent& event, const Occasion& occasion) {
    const double* const params = source.effect.params_of(event.run);
    const std::uint32_t seed = occasion.seed;
    const double ago = (double{event.end_age} - event.age) * one_tick + 0.5;
    EmissionEvent emission = {.start =
                                  -std::clamp<Clock>(static_cast<Clock>(ago), 0, source.pool.runs[event.run].step)};
    if (!sub_emitter.chance.is(1) &&
        uniform(seed, sub_emitter.salt) >= evaluate_once(sub_emitter.chance, params, occasion)) {
        return emission;
    }
    if (event.what != Trigger::path) {
        emission.count = evaluate_count(sub_emitter.count, params, occasion);
        emission.total = static_cast<float>(emission.count);
        return emission;
    }
    // Child n comes as the parent's age passes n over the rate. Each step starts at the very age that the last ended
    // on.
    const double per_tick = evaluate_once(sub_emitter.rate, params, occasion) / world.sim.tick_rate;
    const std::int64_t first = rounded_up(event.age * per_tick);
    emission.first_id = static_cast<std::uint32_t>(first);
    emission.count = rounded_up(event.until * per_tick) - first;
    emission.lead = static_cast<double>(first) - event.age * per_tick;
    emission.rate = per_tick / one_tick;
    return emission;
}

// A local parent's event is placed by its instance's pose at the end of the tick. Children in the world must come from
// where the instance had carried it at their own moment, and can inherit that motion.
void add_instance_motion(const WorldState& world, EventSource& source, const Emitter& child, bool is_on_surface,
                         ChildEmission& children) {
    const InstanceState& instance = source.effect.instances[children.run];
    const Run& run = source.pool.runs[children.run];
    const bool turns = source.emitter.rotates_with_instance;
    const Point arm = Point(children.position) - instance.tick_end.position;
    if (child.inherits_velocity && !world.is_seeking && !is_on_surface) {
        const InstanceVelocity velocity = velocity_of(source.effect, children.run, run.ticks);
        children.velocity = rounded(Point(children.velocity) + velocity.at(turns ? arm : Point()));
    }
    if (instance.tick_start != instance.tick_end && !is_on_surface) {
        const SinCos back = sin_cos(turns ? -instance.turn() : 0);
        const Point way = Point(instance.travel()) + arm - arm.turned({back.cos, back.sin});
        children.position = rounded(Point(children.position) + way * (children.start / static_cast<double>(run.step)));
        children.travel = rounded(Point(children.travel) + way * (1 / double{run.ticks}));
    }
}

// Returns false if memory runs out.
bool give_values(WorldState& world, const EventSource& source, const SubEmitter& sub_emitter, std::size_t place) {
    return std::all_of(sub_emitter.gifts.begin(), sub_emitter.gifts.end(), [&](const SubEmitter::Gift& gift) {
        return world.children.next_values().push_back(source.exports[gift.from][place]);
    });
}

// `place` is the event's among those that are acted on together.
void request_children(WorldState& world, EventSource& source, const SubEmitter& sub_emitter, const ParticleEvent& event,
                      std::size_t place, const Known<double>* parent) {
    const float generation = sub_emitter.is_cyclic ? source.columns[Column::generation][event.slot] + 1 : 0;
    if (generation > static_cast<float>(sub_emitter.def->depth) ||
        source.effect.pools[sub_emitter.child].runs[event.run].step == 0) {
        return;
    }
    const std::uint32_t seed =
        sub_emitter.seed_for(bits_in(source, Column::seed, event.slot), bit_copy<std::uint32_t>(event.hit_count));
    EmissionEvent emission = emission_of(world, source, sub_emitter, event, {.seed = seed, .particle = parent});
    const Emitter& child = source.effect.program->emitters[sub_emitter.child];
    emission.thin(world.quality_of(child));
    emission.first_id += seed;
    const std::int64_t wanted = std::exchange(emission.count, std::min(emission.count, world.children_left));
    if (wanted == 0) {
        return;
    }

    // After a hit, children carry on as a perfect bounce would: the parent's own velocity leads into the wall.
    const Point normal = event.normal;
    const Point leaving = Point(event.velocity) - normal * (2 * std::min(normal.dot(event.velocity), 0.0));
    const Vec2 velocity = event.normal == Vec2{} ? event.velocity : rounded(leaving);
    ChildEmission children = {
        .effect = static_cast<std::uint32_t>(&source.effect - world.sim.effects.data()),
        .run = event.run,
        .emitter = static_cast<std::uint16_t>(sub_emitter.child),
        .generation = static_cast<std::uint16_t>(generation),
        .start = static_cast<std::int32_t>(emission.start),
        .first_id = emission.first_id,
        .count = static_cast<std::uint32_t>(emission.count),
        .phase = static_cast<std::uint32_t>(emission.phase),
        .total = emission.total,
        .first_value = static_cast<std::uint32_t>(world.children.next_values().size()),
        .is_even = sub_emitter.def->even,
        .lead = emission.lead,
        .rate = emission.rate,
        .position = event.position,
        .travel = event.travel,
        .velocity = velocity,
        .outward = child.def->outward
                       ? source.spaces.to_own_axes(event.run) * (event.normal != Vec2{} ? event.normal : velocity)
                       : Vec2{},
        .tint = child.def->inherit_color ? Color{event.color.r, event.color.g, event.color.b} : Color{},
        .seed = seed,
        .period_index =
            source.emitter.has(Column::period_index) ? bits_in(source, Column::period_index, event.slot) : 0};
    if (child.follows_instance) {
        const EmitterSpace& space = source.spaces.of(child, event.run);
        children.position = space.point_from_world(event.position);
        children.travel = space.from_world * event.travel;
        children.velocity = space.from_world * velocity;
    } else if (source.emitter.follows_instance) {
        add_instance_motion(world, source, child, event.normal != Vec2{}, children);
    }
    const std::int64_t taken =
        emission.count > 0 && give_values(world, source, sub_emitter, place) && world.children.push(children)
            ? emission.count
            : 0;
    world.children_left -= taken;
    world.sim.stats.dropped_births += static_cast<std::uint64_t>(wanted - taken);
}

void learn_exports(const EventSource& source, std::size_t place, Known<double>& known) {
    for (std::size_t k = 0; k < source.emitter.exports.size(); ++k) {
        const Formula& leaf = source.emitter.exports[k];
        if (leaf.kind == Formula::Kind::variable) {
            known.set_variable(leaf.which, source.exports[k][place]);
        } else if (leaf.kind == Formula::Kind::input) {
            known.inputs[leaf.which] = source.exports[k][place];
        }
    }
}

} // namespace

void act_on(WorldState& world, EventSource& source, std::span<const ParticleEvent> events) {
    const EventsDef wanted = world.events_of(source.emitter);
    std::optional<Known<double>> known;
    if (!source.emitter.exports.empty()) {
        known.emplace();
    }
    for (const ParticleEvent& event : events) {
        const auto place = static_cast<std::size_t>(&event - events.data());
        if (known) {
            learn_exports(source, place, *known);
        }
        if (event.what == Trigger::hit && wanted.hit) {
            report(world, source, event, EventType::hit);
        } else if (event.what == Trigger::arrival && wanted.arrival) {
            report(world, source, event, EventType::arrival);
        } else if (event.what == Trigger::death && wanted.death) {
            report(world, source, event, EventType::death);
        }
        for (const SubEmitter& sub_emitter : source.emitter.sub_emitters) {
            if (sub_emitter.def->on == event.what) {
                request_children(world, source, sub_emitter, event, place, known ? &*known : nullptr);
            }
        }
    }
}

} // namespace motes::detail
