#include "sim/events/event_colors.hpp"

#include "vm/machine.hpp"

namespace motes::detail {

void find_event_colors(WorldState& world, const EventSource& source, std::span<ParticleEvent> events) {
    assert(!events.empty() && events.size() <= event_batch_size);
    const Routine& routine = source.emitter.event_color;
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
    Machine machine(world.target, routine, workspace + staging_cells(source.emitter), source.effect.param_rows());
    machine.aim(block);
    machine.provide(Input::tick_rate, static_cast<float>(world.sim.tick_rate));
    machine.run();
    const Operand colors = machine.result(0);
    for (std::size_t i = 0; i < events.size(); ++i) {
        events[i].color = color_from_bits(colors.bits(i));
    }
}

} // namespace motes::detail
