#include "sim/world/world_state.hpp"

#include "base/diagnostics.hpp"

namespace motes::detail {

WorldState::WorldState(WorldDef settings)
    : def(std::move(settings)), heap(def.allocator, def.reserved_bytes), sim(heap.allocator()),
      replacements(heap.allocator()), finished(heap.allocator()), events(heap.allocator()),
      event_sources(heap.allocator()), chunks(heap.allocator()), moves(heap.allocator()),
      spawn_requests(heap.allocator()), spawn_jobs(heap.allocator()), spawn_batches(heap.allocator()),
      children(heap.allocator()), hits(heap.allocator(), static_cast<bool>(def.parallel_for)),
      stand_ins(heap.allocator(), static_cast<bool>(def.parallel_for)), stand_in_order(heap.allocator()),
      members(heap.allocator()), crowd(heap.allocator()), walls(heap.allocator()), footprints(heap.allocator()),
      shape_draft(heap.allocator()), repacking(heap.allocator()) {
    if (heap.lacks_its_block()) {
        refuse(Problem::out_of_memory, "out of memory for reserved_bytes, so nothing can be played");
    }
    const WorldDef defaults;
    const auto keep_within = [&](auto& setting, auto fallback, double low, double high, std::string_view name) {
        if (!accepts(static_cast<double>(setting), low, high, name)) {
            setting = fallback;
        }
    };
    keep_within(def.tick_rate, defaults.tick_rate, 1, 1000, "tick_rate");
    keep_within(def.axes.pixels_per_unit, defaults.axes.pixels_per_unit, 0.001, 1e6, "pixels_per_unit");
    keep_within(def.max_catch_up, defaults.max_catch_up, 0, 1e6, "max_catch_up");
    keep_within(def.max_particles, defaults.max_particles, 0, 250e6, "max_particles");
    keep_within(def.max_instances, defaults.max_instances, 0, 16e6, "max_instances");
    if (!find_target(def.simd)) {
        refuse(Problem::unknown_name, "cannot use simd " + in_quotes(def.simd) + suggest(def.simd, simd_names()));
        def.simd.clear();
    }
    target = find_target(def.simd).value_or(Target::baseline);
    sim.tick_rate = def.tick_rate;
    sim.seed = def.seed;
}

void WorldState::clear() {
    const std::uint64_t serial = sim.serial;
    sim = Simulation(heap.allocator());
    sim.tick_rate = def.tick_rate;
    sim.seed = def.seed;
    sim.serial = serial;
    identity = std::make_shared<bool>();
    finished.clear();
    events.clear(); // Their sources stay, since the game may be part way through the list.
}

bool WorldState::repack(Pool& pool, Repack why, std::size_t incoming) {
    const std::size_t floats = pool.floats_to_repack(why, incoming);
    const bool is_small = floats <= chunks.workspace_size();
    repacking.clear(); // So that growing copies nothing.
    return (is_small || repacking.resize(floats)) &&
           pool.repack(why, {target, is_small ? chunks.workspace() : repacking.data(), true, incoming});
}

void WorldState::refuse(Problem problem, std::string_view message) const {
    if (def.log) {
        def.log({problem, std::string(message)});
    }
}

void WorldState::warn(Problem problem, std::string_view message) const {
    if (def.log) {
        def.log({.problem = problem, .message = std::string(message), .severity = Severity::warning});
    }
}

bool WorldState::accepts(double value, double low, double high, std::string_view what) const {
    if (in_range(value, low, high)) {
        return true;
    }
    refuse(std::isfinite(value) ? Problem::out_of_range : Problem::not_finite, must_be_within(what, value, low, high));
    return false;
}

bool WorldState::accepts(Vec2 vector, std::string_view what) const {
    const double most = limits::number / def.axes.pixels_per_unit;
    return accepts(vector.x, -most, most, what) && accepts(vector.y, -most, most, what);
}

} // namespace motes::detail
