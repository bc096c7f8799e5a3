#include "sim/events/event_values.hpp"

#include "vm/machine.hpp"

namespace motes::detail {

namespace {

// The pool has them as they are at the end of the step.
void stage_motion(EventSource& source, std::span<const ParticleEvent> events, const Columns& staged) {
    for (std::size_t i = 0; i < events.size(); ++i) {
        const EmitterSpace& space = source.spaces.of(source.emitter, events[i].run);
        const Vec2 place = space.point_from_world(events[i].position);
        const Vec2 velocity = space.from_world * events[i].velocity;
        const auto own = [&](float whole, Column flow) {
            return whole - (source.columns[flow] != nullptr ? source.columns[flow][events[i].slot] : 0);
        };
        staged[Column::x][i] = place.x;
        staged[Column::y][i] = place.y;
        if (staged[Column::vx] != nullptr) {
            staged[Column::vx][i] = own(velocity.x, Column::flow_x);
            staged[Column::vy][i] = own(velocity.y, Column::flow_y);
        }
    }
}

void provide_inputs(Machine& machine, const WorldState& world, const EventSource& source,
                    std::span<const ParticleEvent> events) {
    machine.provide(Input::tick_rate, static_cast<float>(world.sim.tick_rate));
    machine.provide(Input::tick_length, 1 / static_cast<float>(world.sim.tick_rate));
    const auto emitter = static_cast<std::size_t>(&source.emitter - source.effect.program->emitters.data());
    const auto instance = [&](const ParticleEvent& it) -> const InstanceState& {
        return source.effect.instances[it.run];
    };
    machine.provide(Input::back, events, [](const ParticleEvent& it) { return it.end_age - it.age; });
    machine.provide(Input::time, events, [&](const ParticleEvent& it) {
        return to_float(world.sim.time_of(source.effect, emitter, it.run));
    });
    machine.provide(Input::x, events, [&](const ParticleEvent& it) { return instance(it).tick_end.position.x; });
    machine.provide(Input::y, events, [&](const ParticleEvent& it) { return instance(it).tick_end.position.y; });
    machine.provide(Input::angle, events,
                    [&](const ParticleEvent& it) { return instance(it).angle(instance(it).tick_end); });
    machine.provide(Input::mirror, events,
                    [&](const ParticleEvent& it) { return instance(it).mirrored() ? -1.0F : 1.0F; });
    machine.provide(Input::scale, events, [&](const ParticleEvent& it) { return instance(it).scale; });
}

} // namespace

void find_event_values(WorldState& world, EventSource& source, std::span<ParticleEvent> events) {
    assert(!events.empty() && events.size() <= event_batch_size);
    const Routine& routine = source.emitter.event;
    float* const workspace = world.chunks.workspace();
    std::array<Piece, event_batch_size> pieces;
    for (std::size_t i = 0; i < events.size(); ++i) {
        pieces[i] = {events[i].run, static_cast<std::uint16_t>(i), 1};
    }
    const Block block = {staging_columns_in(workspace, source.pool.layout()),
                         {pieces.data(), events.size()},
                         round_up(events.size(), max_lanes)};
    for (const Column column : routine.columns) {
        // Curves run over the life that it was to have, not one that a hit has cut short.
        const float* const from = source.columns[column == Column::life ? Column::start_life : column];
        float* const to = block.columns[column];
        for (std::size_t i = 0; i < events.size() && from != nullptr; ++i) {
            std::memcpy(to + i, column == Column::age ? &events[i].age : from + events[i].slot, sizeof(float));
        }
    }
    if (source.emitter.has_formulas || !source.emitter.exports.empty()) {
        stage_motion(source, events, block.columns);
    }
    Machine machine(world.target, routine, workspace + staging_cells(source.emitter), source.effect.param_rows());
    machine.aim(block);
    provide_inputs(machine, world, source, events);
    machine.run();
    const Operand colors = machine.result(0);
    for (std::size_t i = 0; i < events.size(); ++i) {
        events[i].color = color_from_bits(colors.bits(i));
    }
    for (std::size_t k = 0; k < source.emitter.exports.size(); ++k) {
        source.exports[k] = machine.result(1 + k);
    }
}

} // namespace motes::detail
