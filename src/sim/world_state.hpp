// The inside of a World, and the passes that make up a tick.
#pragma once

#include "base/heap.hpp"
#include "sim/block.hpp"
#include "sim/spans.hpp"

namespace motes::detail {

/// Children that one particle is to have in this tick. Its place and velocities are in their emitter's space.
struct Spawn {
    EffectState* effect = nullptr;
    std::uint32_t emitter = 0;
    std::uint32_t run = 0;
    std::size_t sequence = 0;
    Wave wave = {};     ///< Its start is counted from the end of the tick.
    Vec2 position = {}; ///< The parent's, at that start.
    Vec2 travel = {};   ///< How far it goes in a tick.
    Vec2 velocity = {};
    Vec2 outward = {}; ///< Along the instance's axes.
    Color tint = {};
    float generation = 0;
    std::uint32_t key = 0; ///< See Link::key_for.
    std::uint32_t lap = 0; ///< The parent's.
};

/// Births of one run that have been let in, and that fit in one block.
struct Brood {
    Wave wave = {};
    const Order* order = nullptr; ///< For a particle emitted by hand.
    const Spawn* spawn = nullptr; ///< For children.
    std::uint32_t run = 0;
    std::uint32_t slot = 0;      ///< Of the first, within the run.
    std::uint32_t survivors = 0; ///< Those still alive at the end of the tick.
};

/// Broods that are born together: [first, end).
struct Litter {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t particles = 0;
};

/// Slots that are to be moved on.
struct Move {
    EffectState* effect = nullptr;
    std::uint32_t emitter = 0;
    Span span = {};
};

struct WorldState {
    explicit WorldState(WorldDef settings);

    WorldDef def;
    Heap heap; ///< All the arrays below take their memory from this.
    Target target = Target::baseline;
    Quality quality = full_quality;
    Simulation sim;
    bool has_warned_of_budget = false;
    int long_frames = 0; ///< In a row, until that has been warned of.
    Array<Instance> finished;
    Array<Event> events;
    Array<std::shared_ptr<const Program>> event_sources; ///< They hold the names in `events`.

    // What a tick fills and forgets. It is kept only for its memory.
    ChunkRunner chunks;
    Array<Move> moves;
    Array<Brood> broods;
    Array<Litter> litters;
    Array<Spawn> spawns;          ///< For the next round of children,
    Array<Spawn> due_spawns;      ///< and for this one.
    std::int64_t births_left = 0; ///< Other than children.
    std::int64_t children_left = 0;
    bool is_seeking = false;

    float quality_share() const { return static_cast<float>(quality) / full_quality; }
    EventsDef events_of(const Emitter& emitter) const { return is_seeking ? EventsDef() : emitter.def->events; }

    /// Tells the game's log of a call that was refused.
    void refuse(Problem problem, std::string_view message) const;
    /// Likewise of one that was carried out, but not in full.
    void warn(Problem problem, std::string_view message) const;
    /// Refuses a number from the game that is out of range, or NaN.
    bool accepts(double value, double low, double high, std::string_view what) const;
    /// Likewise for a vector in the game's axes, which must be within the limit on all numbers once it is in pixels.
    bool accepts(Vec2 vector, std::string_view what) const;
};

/// Calls `visit(block, first slot, slots)` for each block of the span.
template <class Visit>
void for_each_block(const WorldState& world, const EffectState& effect, std::size_t emitter, const Span& span,
                    Workspace& workspace, const Visit& visit) {
    Scratch scratch(workspace);
    Block block(world.target, scratch, effect.program->emitters[emitter], static_cast<float>(world.sim.tick_rate));
    block.params = effect.params_of(span.run);
    for (std::size_t first = span.first, end = first + span.count; first < end; first += block_size) {
        const std::size_t slots = std::min(block_size, end - first);
        block.aim(effect.pools[emitter].columns_at(first), slots);
        visit(block, first, slots);
    }
}

Placing placing_of(const Emitter& emitter, const InstanceState& instance);

/// For a step that takes the run's clock from `start` to `end`.
StepFrame step_frame(const Simulation& sim, const EffectState& effect, std::size_t emitter, std::size_t run,
                     Clock start, Clock end);

/// Comes first in a tick, or in a step of a seek.
void prepare_tick(WorldState& world, bool is_seeking);

/// `plan_moves`, `make_moves` and `count_deaths`, in that order, move the particles of some runs on by each run's
/// `step`. All that have been planned are made together, so that threads can share even small pools.
void plan_moves(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range);
void make_moves(WorldState& world);
void count_deaths(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range);

/// After `count_deaths`: moves the runs' clocks on by their `step`, and bears the particles that fall due. `orders`
/// must be for this emitter, and sorted by run.
void bear_particles(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range,
                    std::span<const Order> orders);

/// Last in a tick, bears the children that `count_deaths` and `bear_particles` have left in `world.spawns`, and then
/// theirs, and so on.
void bear_children(WorldState& world);

/// Starts an instance from the beginning, and takes it through any prewarm and so many seconds more. Its runs must be
/// empty.
void start_runs(WorldState& world, EffectState& effect, std::size_t instance, double seconds = 0);

/// It has no particles, and nothing can bring it any.
bool has_ended(const Simulation& sim, const EffectState& effect, std::size_t instance);

/// Empties its runs.
void remove_particles(Simulation& sim, EffectState& effect, std::size_t instance);

/// Makes the handle stale and adds it to `report`. The instance itself goes later.
void finish(WorldState& world, EffectState& effect, std::size_t instance, Array<Instance>& report);
void remove_finished_instances(Simulation& sim, EffectState& effect);

/// Frees the room that pools are not using, if they have too much or memory is short.
void trim_pools(WorldState& world);

} // namespace motes::detail
