// What comes of one Occasion: an event, and children.
#include "base/color.hpp"
#include "base/hash.hpp"
#include "sim/axes.hpp"
#include "sim/news.hpp"

namespace motes::detail {
namespace {

std::uint32_t bits_in(const RunView& source, Column column, std::size_t slot) {
    return bit_copy<std::uint32_t>(source.columns[column][slot]);
}

void describe_hit(const WorldState& world, const RunView& source, const Occasion& hit, Event& event) {
    event.normal = other_direction(world.def.axes, hit.normal);
    const auto what = static_cast<std::size_t>(source.columns[Column::hit_what][hit.slot]);
    if (what < hit_first_collider) {
        return;
    }
    const Obstacle& obstacle = world.sim.obstacles.all()[what - hit_first_collider];
    event.collider = obstacle.handle;
    event.tag = obstacle.tag;
    if (obstacle.kind == Obstacle::Kind::grid) {
        const auto cell = static_cast<int>(bits_in(source, Column::hit_cell, hit.slot));
        event.column = cell % obstacle.grid.columns;
        event.row = cell / obstacle.grid.columns;
    }
}

void report(WorldState& world, const RunView& source, const Occasion& occasion, EventType type) {
    const InstanceState& instance = source.effect.instances[source.run];
    Event event;
    event.type = type;
    event.instance = instance.handle;
    event.emitter = source.emitter.name;
    event.id = id_of(bits_in(source, Column::key, occasion.slot), source.state.stream);
    event.position = world.def.axes.from_pixels(occasion.position);
    event.velocity = world.def.axes.from_pixels(occasion.velocity);
    event.color = times(occasion.color, instance.tint);
    if (type == EventType::hit) {
        describe_hit(world, source, occasion, event);
    }
    const bool is_held = !world.event_sources.empty() && world.event_sources.back() == source.effect.program;
    if (world.events.size() >= world.def.max_events ||
        !(is_held || world.event_sources.push_back(source.effect.program)) || !world.events.push_back(event)) {
        world.sim.stats.dropped_events += 1;
    }
}

// The births that a link gives on this occasion, counted from 0. `key` stands for both.
Wave wave_of(const WorldState& world, const RunView& source, const Link& link, const Occasion& occasion,
             std::uint32_t key) {
    const double* const params = source.effect.params_of(source.run);
    const double ago = std::floor((double{occasion.end_age} - occasion.age) * one_tick + 0.5);
    Wave wave = {.start = -std::clamp<Clock>(static_cast<Clock>(ago), 0, source.state.step)};
    if (!link.chance.is(1) && uniform(key, link.salt) >= evaluate_once(link.chance, params, key)) {
        return wave;
    }
    if (occasion.what != Trigger::path) {
        wave.count = evaluate_count(link.count, params, key, 0);
        wave.even_total = link.def->even ? static_cast<float>(wave.count) : 0;
        return wave;
    }
    // Child n comes as the parent's age passes n over the rate. Each step starts at the very age that the last ended
    // on.
    const double per_tick = evaluate_once(link.rate, params, key) / world.sim.tick_rate;
    const double first = std::ceil(occasion.age * per_tick);
    wave.first_id = static_cast<std::uint32_t>(static_cast<std::int64_t>(first));
    wave.count = static_cast<std::int64_t>(std::ceil(occasion.until * per_tick) - first);
    wave.lead = first - occasion.age * per_tick;
    wave.rate = per_tick / one_tick;
    return wave;
}

void spawn(WorldState& world, const RunView& source, const Link& link, const Occasion& occasion) {
    const float generation = link.is_cyclic ? source.columns[Column::generation][occasion.slot] + 1 : 0;
    if (generation > static_cast<float>(link.def->depth) ||
        source.effect.pools[link.emitter].runs[source.run].step == 0) {
        return;
    }
    const bool is_hit = occasion.what == Trigger::hit;
    const std::uint32_t key = link.key_for(bits_in(source, Column::key, occasion.slot),
                                           is_hit ? bits_in(source, Column::hit_count, occasion.slot) : 0);
    Wave wave = wave_of(world, source, link, occasion, key);
    wave.thin(world.quality);
    wave.first_id += key;
    const std::int64_t wanted = std::exchange(wave.count, std::min(wave.count, world.children_left));
    if (wanted == 0) {
        return;
    }

    const Emitter& child = source.effect.program->emitters[link.emitter];
    const InstanceState& instance = source.effect.instances[source.run];
    const Placing placing = placing_of(child, instance);
    // After a hit, children carry on as a perfect bounce would: the parent's own velocity leads into the wall.
    const Point normal = occasion.normal;
    const Point leaving = Point(occasion.velocity) - normal * (2 * std::min(normal.dot(occasion.velocity), 0.0));
    const Vec2 velocity = rounded(leaving);
    const Spawn children = {
        .effect = &source.effect,
        .emitter = link.emitter,
        .run = static_cast<std::uint32_t>(source.run),
        .sequence = world.spawns.size(),
        .wave = wave,
        .position = placing.point_from_world(occasion.position),
        .travel = placing.from_world * occasion.travel,
        .velocity = placing.from_world * velocity,
        .outward = child.def->outward ? instance.from_world(instance.tick_end, 1) *
                                            (occasion.normal != Vec2{} ? occasion.normal : velocity)
                                      : Vec2{},
        .tint = child.def->inherit_color ? Color{occasion.color.r, occasion.color.g, occasion.color.b} : Color{},
        .generation = generation,
        .key = key,
        .lap = source.emitter.has(Column::lap) ? bits_in(source, Column::lap, occasion.slot) : 0};
    const std::int64_t taken = wave.count > 0 && world.spawns.push_back(children) ? wave.count : 0;
    world.children_left -= taken;
    world.sim.stats.dropped_births += static_cast<std::uint64_t>(wanted - taken);
}

} // namespace

void act_on(WorldState& world, const RunView& source, const Occasion& occasion) {
    const EventsDef events = world.events_of(source.emitter);
    if (occasion.what == Trigger::hit && events.hit) {
        report(world, source, occasion, EventType::hit);
    } else if (occasion.what == Trigger::arrival && events.arrival) {
        report(world, source, occasion, EventType::arrival);
    } else if (occasion.what == Trigger::death && events.death) {
        report(world, source, occasion, EventType::death);
    }
    for (const Link& link : source.emitter.links) {
        if (link.def->on == occasion.what) {
            spawn(world, source, link, occasion);
        }
    }
}

} // namespace motes::detail
