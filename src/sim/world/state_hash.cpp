#include "sim/world/state_hash.hpp"

#include "base/color.hpp"
#include "base/hash.hpp"
#include "sim/world/finish.hpp"

namespace motes::detail {
namespace {

// Handles, counters, dead particles, instances that have ended and the layout of pools are left out: they can differ
// between runs that look the same, such as one that was played and one that was sought.

void hash_instance(Hasher& hasher, const EffectState& effect, std::size_t index) {
    const InstanceState& instance = effect.instances[index];
    for (const Pose& pose : {instance.latest, instance.frame_start, instance.tick_end}) {
        hasher.add(pose.position.x, pose.position.y, pose.rotation);
    }
    hasher.add(instance.seed, instance.anchor.x, instance.anchor.y, instance.given_scale, to_bits(instance.tint))
        .add(instance.layer, instance.group.id, instance.step, instance.flip_x, instance.flip_y)
        .add(instance.paused, instance.emitting, instance.resumed, instance.stopped, instance.keep_alive)
        .add(instance.own_floor, instance.period, instance.outlasts_edits, instance.shifted.x, instance.shifted.y);
    for (const Speedometer& meter : std::span(effect.meters_of(index), effect.program->meters)) {
        hasher.add(meter.hash());
    }
    // A sum, so that the order in which a file lists its parameters does not matter.
    std::uint64_t params = 0;
    const double* slots = effect.params_of(index);
    for (const Param& param : effect.program->def.params) {
        Hasher one = Hasher().add(param.name);
        for (std::size_t k = 0; k < slot_count(param.value); ++k) {
            one.add(*slots++);
        }
        params += one.value();
    }
    hasher.add(params);
    for (const TargetAxis& axis : effect.program->target_axes) {
        hasher.add(effect.params_of(index)[axis.shift]);
    }
}

std::uint32_t comparable_bits(Column column, const float& cell) {
    if (bitwise_columns.has(column)) {
        return bit_copy<std::uint32_t>(cell);
    }
    return std::isnan(cell) ? ~0U : bit_copy<std::uint32_t>(cell + 0.0F); // Adding 0 turns -0 into 0.
}

void hash_run(Hasher& hasher, const Emitter& emitter, const Pool& pool, std::size_t index) {
    const Run& run = pool.runs[index];
    const Schedule* const own = pool.runs.schedule_of(run);
    Schedule schedule = own != nullptr && !own->is_spent(emitter) ? *own : Schedule::spent(run.seed);
    schedule.pass_to(run.clock);
    hasher.add(schedule.hash(), run.manual_count, run.live);
    for (std::size_t i = 0; i < run.used; ++i) {
        const Columns columns = pool.columns_at(run.first);
        if (columns[Column::age][i] + run.fraction < columns[Column::life][i]) {
            // Particles emitted by hand add columns to a pool for good, in any order.
            std::uint64_t added = 0;
            for (const Column column : pool.layout().columns()) {
                if (record_columns.has(column)) {
                    continue;
                }
                const std::uint32_t bits = comparable_bits(column, columns[column][i]);
                if (emitter.has(column)) {
                    hasher.add(bits);
                } else if (bits != comparable_bits(column, blank_cell(column))) {
                    added += Hasher().add(static_cast<int>(column), bits).value();
                }
            }
            hasher.add(added);
        }
    }
}

void hash_manual_particle(Hasher& hasher, const ManualParticle& manual) {
    const ParticleDef& particle = manual.particle;
    hasher.add(manual.emitter, manual.id, to_bits(particle.tint), manual.outward.x, manual.outward.y);
    for (const std::optional<Vec2>& vector : {particle.position, particle.velocity}) {
        hasher.add(vector.has_value(), vector.value_or(Vec2{}).x, vector.value_or(Vec2{}).y);
    }
    for (const std::optional<float>& number : {particle.life, particle.size, particle.rotation}) {
        hasher.add(number.has_value(), number.value_or(0));
    }
    for (const float& number : particle.data) {
        hasher.add(comparable_bits(Column::data, number));
    }
}

} // namespace

std::uint64_t hash_state(const Simulation& sim) {
    Hasher hasher;
    hasher.add(sim.tick_rate, sim.seed, sim.wind.x, sim.wind.y, sim.origin.x, sim.origin.y);
    hasher.add(sim.colliders.hash());
    for (const GroupClock& clock : sim.group_clocks) {
        hasher.add(clock.group.id, clock.step, clock.paused);
    }
    for (const EffectState& effect : sim.playing_effects()) {
        for (std::size_t i = 0; i < effect.instances.size(); ++i) {
            if (!effect.instances[i].handle || has_ended(sim, effect, i)) {
                continue;
            }
            hash_instance(hasher, effect, i);
            for (std::size_t e = 0; e < effect.pools.size(); ++e) {
                hash_run(hasher, effect.program->emitters[e], effect.pools[e], i);
            }
        }
        for (const ManualParticle& manual : effect.manual_particles) {
            hash_manual_particle(hasher, manual);
        }
    }
    return hasher.value();
}

} // namespace motes::detail
