#include "sim/world/finish.hpp"

#include "sim/interaction/waking.hpp"
#include "sim/world/param_notes.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// They die as the next step begins, so that they are counted and reported as any death is.
void end_lives(Pool& pool, const Run& run) {
    for (std::size_t i = 0; i < run.used; ++i) {
        const Columns columns = pool.columns_at(run.first);
        float& life = columns[Column::life][i];
        life = std::min(life, std::nextafter(std::max(columns[Column::age][i] + run.fraction, negligible), HUGE_VALF));
    }
}

} // namespace

bool has_ended(const Simulation& sim, const EffectState& effect, std::size_t instance) {
    const auto has_particles = [&](const Pool& pool) { return pool.runs[instance].live > 0; };
    if (std::any_of(effect.pools.begin(), effect.pools.end(), has_particles)) {
        return false;
    }
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        if (sim.births_to_come(effect, emitter, instance)) {
            return false;
        }
    }
    const InstanceState& state = effect.instances[instance];
    return !state.keep_alive && !state.outlasts_edits && state.waiting == 0;
}

void remove_particles(Simulation& sim, Pool& pool, std::size_t instance) {
    assert(pool.runs[instance].live <= sim.stats.particles);
    if (pool.runs[instance].live > 0 && pool.layout().has(Column::calm)) {
        wake_what_it_bore(sim, pool, pool.runs[instance]);
    }
    sim.stats.particles -= pool.runs[instance].live;
    pool.empty(instance);
    Run& run = pool.runs[instance];
    pool.runs.drop_schedule(run);
    run = {.first = run.first, .capacity = run.capacity, .manual_count = run.manual_count};
}

void remove_particles(Simulation& sim, EffectState& effect, std::size_t instance) {
    for (Pool& pool : effect.pools) {
        remove_particles(sim, pool, instance);
    }
}

void finish(WorldState& world, EffectState& effect, std::size_t instance, Array<Instance>& report) {
    assert(effect.instances[instance].handle && "an instance finishes only once");
    const Instance handle = std::exchange(effect.instances[instance].handle, {});
    Simulation& sim = world.sim;
    sim.addresses[address_index(handle)] = {.index = std::exchange(sim.free_address, address_index(handle))};
    sim.stats.instances -= 1;
    effect.finished_instances += 1;
    if (!report.push_back(handle)) {
        world.refuse(Problem::out_of_memory, "out of memory: a finished instance is missing from finished()");
    }
}

void stop_instance(EffectState& effect, std::size_t index) {
    effect.instances[index].stopped = true;
    effect.instances[index].keep_alive = effect.instances[index].outlasts_edits = false;
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        Pool& pool = effect.pools[emitter];
        if (Schedule* const schedule = pool.runs.schedule_of(pool.runs[index])) {
            schedule->stop();
        }
        if (effect.program->emitters[emitter].def->dies_on_stop) {
            end_lives(pool, pool.runs[index]);
        }
    }
}

void kill_instance(WorldState& world, EffectState& effect, std::size_t index) {
    remove_particles(world.sim, effect, index);
    if (effect.instances[index].handle) {
        finish(world, effect, index, world.sim.killed);
    }
}

void remove_finished_instances(Simulation& sim, EffectState& effect) {
    effect.by_layer.clear();
    effect.by_group.clear();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < effect.instances.size(); ++i) {
        if (!effect.instances[i].handle) {
            for (Pool& pool : effect.pools) {
                pool.abandon(i);
            }
            continue;
        }
        if (kept != i) {
            effect.instances[kept] = effect.instances[i];
            std::copy_n(effect.params_of(i), effect.param_slots(), effect.params_of(kept));
            std::copy_n(effect.meters_of(i), effect.program->meters, effect.meters_of(kept));
            for (Pool& pool : effect.pools) {
                pool.runs.move(i, kept);
            }
            sim.addresses[address_index(effect.instances[kept].handle)].index = static_cast<std::uint32_t>(kept);
        }
        effect.index(effect.instances[kept++]);
    }
    effect.instances.truncate(kept);
    effect.params.truncate(kept * effect.param_slots());
    forget_param_notes(sim, effect);
    effect.meters.truncate(kept * effect.program->meters);
    for (Pool& pool : effect.pools) {
        pool.runs.truncate(kept);
        pool.find_end();
    }
    effect.finished_instances = 0;
}

} // namespace motes::detail
