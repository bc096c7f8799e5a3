// The inside of a World.
#pragma once

#include "base/heap.hpp"
#include "base/shared_list.hpp"
#include "base/tasks.hpp"
#include "sim/collision/hit_record.hpp"
#include "sim/emission/child_queue.hpp"
#include "sim/interaction/walls.hpp"
#include "sim/storage/blocks.hpp"

#include <bitset>

namespace motes::detail {

/// Slots that are to be moved on.
struct MoveJob {
    EffectState* effect = nullptr;
    std::size_t emitter = 0;
    Span span = {};
    std::uint32_t steps = 1;
    bool has_whole_pool = false;         ///< It then sees to the dead, and to the runs' counts, by itself.
    std::uint32_t live_before = 0;       ///< Set only if it has the whole pool.
    std::uint32_t live = 0;              ///< Afterwards.
    std::uint32_t live_of_first_run = 0; ///< Of those, the ones whose run began in an earlier job, which counts for it.
};

/// A call of World::replace, which is made again for a snapshot from before it.
struct Replacement {
    std::weak_ptr<const Program> old_program;
    std::weak_ptr<const Program> new_program;
    std::uint64_t serial = 0;
    std::shared_ptr<const Program> held = {}; ///< The new one, during a restore.
};

struct WorldState {
    explicit WorldState(WorldDef settings);

    WorldDef def;
    Heap heap; ///< All the arrays below take their memory from this.
    std::shared_ptr<const void> identity = std::make_shared<bool>(); ///< By which a renderer knows its trails.
    Target target = Target::baseline;
    Quality quality = full_quality;
    Simulation sim;
    Array<Replacement> replacements; ///< Oldest first.
    bool has_warned_of_budget = false;
    bool has_warned_of_events = false;
    int long_frames = 0;                ///< In a row, until that has been warned of.
    std::size_t bytes_at_last_trim = 0; ///< While the heap stays at this, no pool has grown.
    Array<Instance> finished;
    Array<Event> events;
    Array<std::shared_ptr<const Program>> event_sources; ///< They hold the names in `events`.
    bool is_profiling = false;
    std::uint64_t profiled_ticks = 0;
    TimeTally tally;

    // What a tick fills and forgets. It is kept only for its memory.
    ChunkRunner chunks;
    Array<MoveJob> moves;
    Array<SpawnRequest> spawn_requests;
    Array<SpawnJob> spawn_jobs;
    Array<SpawnBatch> spawn_batches;
    ChildQueue children;
    // Steps add to these two, and change nothing else but their own particles.
    mutable SharedList<HitRecord> hits;
    mutable SharedList<std::uint32_t> stand_ins;
    Array<std::size_t> stand_in_order;
    Array<MemberRun> members;
    Crowd crowd;
    Walls walls;
    Array<float> footprints;
    ShapeData shape_draft;        ///< Of a collider that is being made.
    Array<float> repacking;       ///< For a pool that is too large to be repacked in a workspace.
    std::int64_t births_left = 0; ///< Other than children.
    std::int64_t children_left = 0;
    bool is_seeking = false;

    float quality_share() const { return static_cast<float>(quality) / full_quality; }
    EventsDef events_of(const Emitter& emitter) const { return is_seeking ? EventsDef() : emitter.def->events; }

    /// Gives it a new Simulation, and frees the old one.
    void clear();

    /// Repacks a pool while no chunks are running. Returns false if memory runs out.
    [[nodiscard]] bool repack(Pool& pool, Repack why, std::size_t incoming = 0);

    /// Tells the game's log of a call that was refused.
    void refuse(Problem problem, std::string_view message) const;
    /// Likewise of one that was carried out, but not in full.
    void warn(Problem problem, std::string_view message) const;
    /// Refuses a number from the game that is out of range, or NaN.
    bool accepts(double value, double low, double high, std::string_view what) const;
    /// Likewise for a vector in the game's axes, which must be within the limit on all numbers once it is in pixels.
    bool accepts(Vec2 vector, std::string_view what) const;

    Quality quality_of(const Emitter& emitter) const {
        return emitter.keeps_all && quality > 0 ? full_quality : quality;
    }
};

struct WorldAccess {
    static WorldState& state(World& world) { return *world.state_; }
    static const WorldState& state(const World& world) { return *world.state_; }
};

/// How many floats at the front of a workspace can hold a block of the emitter outside its pool.
inline std::size_t staging_cells(const Emitter& emitter) {
    return std::size_t{emitter.staged_columns} * block_stride;
}

} // namespace motes::detail
