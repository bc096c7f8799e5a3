#include "sim/emission/manual_emission.hpp"

#include "sim/world/emitter_space.hpp"

namespace motes::detail {
namespace {

ParticleDef in_emitter_space(ParticleDef particle, const Emitter& emitter, const InstanceState& instance) {
    if (emitter.follows_instance && particle.position) {
        particle.position->x -= instance.latest.position.x;
        particle.position->y -= instance.latest.position.y;
    }
    if (emitter.rotates_with_instance) {
        const Matrix from_world = instance.from_world(instance.latest, 1 / std::max(instance.scale, 1e-6F));
        for (std::optional<Vec2>* vector : {&particle.position, &particle.velocity}) {
            if (*vector) {
                **vector = from_world * **vector;
            }
        }
        if (particle.rotation) {
            const float relative = *particle.rotation - instance.angle(instance.latest);
            particle.rotation = instance.mirrored() ? -relative : relative;
        }
    }
    return particle;
}

// Only pools whose particles have been given a velocity, size, angle or tint of their own pay for the column.
bool require_columns(Pool& pool, const ParticleDef& particle) {
    return (!particle.velocity || (pool.require(Column::vx) && pool.require(Column::vy))) &&
           (!particle.size || pool.require(Column::own_size)) && (!particle.rotation || pool.require(Column::angle)) &&
           (particle.tint == Color{} || pool.require(Column::own_tint));
}

} // namespace

bool queue_particle(WorldState& world, const RunRef& run, const ParticleDef& particle, Vec2 outward) {
    EffectState& effect = run.effect;
    InstanceState& instance = effect.instances[run.instance];
    Pool& pool = effect.pools[run.emitter];
    const std::uint32_t id = pool.runs[run.instance].manual_count++;
    const ParticleDef placed = in_emitter_space(particle, effect.program->emitters[run.emitter], instance);
    if (effect.manual_particles.size() >= world.def.max_particles || !require_columns(pool, particle) ||
        !effect.manual_particles.push_back({instance.handle, run.emitter, 0, id, placed, outward})) {
        world.sim.stats.dropped_births += 1;
        return false;
    }
    instance.waiting += 1;
    instance.age_at_emission = instance.age;
    return true;
}

std::size_t queue_pixels(WorldState& world, const RunRef& run, const Cutout& sprite) {
    const InstanceState& instance = run.effect.instances[run.instance];
    const EmitterSpace space = space_of(instance, instance.latest);
    std::size_t count = 0;
    sprite.for_each_pixel([&](Vec2 from_centre, Color color) {
        const ParticleDef particle = {.position = space.point_to_world(from_centre), .tint = color};
        if (queue_particle(world, run, particle, from_centre)) {
            run.effect.manual_particles.back().is_pixel = true;
            count += 1;
        }
    });
    return count;
}

void carry_queued_pixels(EffectState& effect, std::size_t index) {
    const InstanceState& instance = effect.instances[index];
    if (instance.waiting == 0) {
        return;
    }
    const EmitterSpace space = space_of(instance, instance.latest);
    for (ManualParticle& manual : effect.manual_particles) {
        if (manual.is_pixel && manual.instance == instance.handle) {
            const ParticleDef pixel = {.position = space.point_to_world(manual.outward)};
            manual.particle.position =
                in_emitter_space(pixel, effect.program->emitters[manual.emitter], instance).position;
        }
    }
}

} // namespace motes::detail
