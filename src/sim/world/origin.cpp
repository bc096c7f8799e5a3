#include "sim/world/origin.hpp"

#include "vm/machine.hpp"

namespace motes::detail {
namespace {

constexpr double farthest_origin = 1e15;

// A particle with parallax is drawn against that share of the camera's position, so it moves by that share.
void shift_pool(WorldState& world, const EffectState& effect, std::size_t index, Vec2 by) {
    const Emitter& emitter = effect.program->emitters[index];
    const Pool& pool = effect.pools[index];
    const float moved_with_instance = emitter.follows_instance ? 1 : 0;
    const float one = 1;
    const Operand whole = {&one};
    Machine machine(world.target, emitter.depth, world.chunks.workspace(), effect.param_rows());
    for (BlockCutter cutter(pool, {{0, pool.runs.size()}}); cutter.next();) {
        const Block& block = cutter.block();
        Operand parallax = whole;
        if (!emitter.parallax.is(1)) {
            machine.aim(block);
            machine.provide(Input::tick_rate, static_cast<float>(world.sim.tick_rate));
            machine.provide(Input::fraction, block.pieces, [&](const Piece& it) { return pool.runs[it.run].fraction; });
            machine.run();
            parallax = machine.result(0);
        }
        const auto shift = [&](Column column, float distance, const Operand& share) {
            float* const cells = block.columns[column];
            for (std::size_t i = block.pieces.front().first; i < block.pieces.back().end() && cells != nullptr; ++i) {
                cells[i] -= to_float(double{distance} * (share[i] - moved_with_instance));
            }
        };
        for (const Column x : place_columns) {
            shift(x, by.x, parallax);
            shift(after(x), by.y, parallax);
        }
        for (const Column level : level_columns) {
            shift(level, by.y, whole);
        }
    }
}

void shift_effect(WorldState& world, EffectState& effect, Vec2 by) {
    const std::vector<Emitter>& emitters = effect.program->emitters;
    for (InstanceState& instance : effect.instances) {
        for (Pose* const pose : {&instance.latest, &instance.frame_start, &instance.tick_start, &instance.tick_end}) {
            pose->position = pose->position - by;
        }
        instance.visited = {instance.visited.min - by, instance.visited.max - by};
        instance.anchor = instance.anchor - by;
        instance.shifted = instance.shifted + by;
    }
    for (const TargetAxis& axis : effect.program->target_axes) {
        effect.has_own_params = true;
        for (std::size_t instance = 0; instance < effect.instances.size(); ++instance) {
            effect.params_of(instance)[axis.shift] -= axis.is_y ? by.y : by.x;
        }
    }
    for (std::size_t emitter = 0; emitter < emitters.size(); ++emitter) {
        if (!emitters[emitter].rotates_with_instance) {
            shift_pool(world, effect, emitter, by);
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
    for (EffectState& effect : sim.playing_effects()) {
        shift_effect(world, effect, by);
    }
}

} // namespace motes::detail
