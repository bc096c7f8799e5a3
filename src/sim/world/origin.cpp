#include "sim/world/origin.hpp"

namespace motes::detail {
namespace {

constexpr double farthest_origin = 1e15;

// A particle with parallax is drawn against that share of the camera's position, so it moves by that share.
Operand parallax_of(Block& block, float fraction) {
    if (block.emitter.parallax.follows_life()) {
        block.life_fraction = block.scratch.take();
        for (std::size_t i = 0; i < block.count; ++i) {
            const float age = block.column(Column::age)[i] + fraction;
            block.life_fraction.column()[i] = age < block.curve_ticks()[i] ? age / block.curve_ticks()[i] : 1;
        }
    }
    return evaluate(block.emitter.parallax, block);
}

void shift_run(WorldState& world, const EffectState& effect, std::size_t emitter, std::size_t instance, Vec2 by) {
    const Run& run = effect.pools[emitter].runs[instance];
    const float moved_with_instance = effect.program->emitters[emitter].follows_instance ? 1 : 0;
    const auto shift_block = [&](Block& block, std::size_t /*first*/, std::size_t count) {
        const Operand parallax = parallax_of(block, tick_fraction(run.schedule.clock()));
        const auto shift = [&](Column column, float distance, const Operand& share) {
            for (std::size_t i = 0; i < count && block.columns[column] != nullptr; ++i) {
                block.columns[column][i] -= to_float(double{distance} * (share[i] - moved_with_instance));
            }
        };
        for (const Column x : place_columns) {
            shift(x, by.x, parallax);
            shift(after(x), by.y, parallax);
        }
        shift(Column::floor, by.y, 1);
    };
    for_each_block(world, effect, emitter, used_span(effect.pools[emitter], instance), world.chunks.workspace(),
                   shift_block);
}

void shift_effect(WorldState& world, EffectState& effect, Vec2 by) {
    const std::vector<Emitter>& emitters = effect.program->emitters;
    for (std::size_t i = 0; i < effect.instances.size(); ++i) {
        InstanceState& instance = effect.instances[i];
        for (Pose* const pose : {&instance.latest, &instance.frame_start, &instance.tick_start, &instance.tick_end}) {
            pose->position = pose->position - by;
        }
        instance.visited = {instance.visited.min - by, instance.visited.max - by};
        instance.anchor = instance.anchor - by;
        for (std::size_t emitter = 0; emitter < emitters.size(); ++emitter) {
            if (!emitters[emitter].rotates_with_instance && effect.pools[emitter].runs[i].used > 0) {
                shift_run(world, effect, emitter, i, by);
            }
        }
    }
    for (ManualParticle& manual : effect.manual_particles) {
        if (manual.particle.position && !emitters[manual.emitter].follows_instance) {
            manual.particle.position = *manual.particle.position - by;
        }
    }
}

} // namespace

void shift_world(WorldState& world, Vec2 by) {
    Simulation& sim = world.sim;
    sim.origin = {std::clamp(sim.origin.x + by.x, -farthest_origin, farthest_origin),
                  std::clamp(sim.origin.y + by.y, -farthest_origin, farthest_origin)};
    sim.colliders.shift(by);
    for (EffectState& effect : sim.effects) {
        shift_effect(world, effect, by);
    }
}

} // namespace motes::detail
