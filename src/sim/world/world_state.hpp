// The inside of a World.
#pragma once

#include "base/heap.hpp"
#include "sim/emission/spawn_request.hpp"
#include "sim/storage/block.hpp"
#include "sim/storage/spans.hpp"

#include <cassert>

namespace motes::detail {

/// Slots that are to be moved on.
struct MoveJob {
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
    Array<MoveJob> moves;
    Array<SpawnRequest> spawn_requests;
    Array<SpawnBatch> spawn_batches;
    Array<ChildEmission> pending_children; ///< For the next round of children,
    Array<ChildEmission> due_children;     ///< and for this one.
    std::int64_t births_left = 0;          ///< Other than children.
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

struct WorldAccess {
    static WorldState& state(World& world) { return *world.state_; }
    static const WorldState& state(const World& world) { return *world.state_; }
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
        assert(first + slots <= effect.pools[emitter].slots());
        block.aim(effect.pools[emitter].columns_at(first), slots);
        visit(block, first, slots);
    }
}

} // namespace motes::detail
