#include "draw/ranges.hpp"

#include "draw/bounds.hpp"
#include "draw/culler.hpp"

namespace motes::detail {
namespace {

// Ribbons are joined a range at a time, and the points of this many stay in the nearest caches.
constexpr std::size_t ribbon_slots = 2 * block_size;

class RangeCutter {
public:
    RangeCutter(const WorldState& world, const Selection& selection, const Bounds& seen, float between_ticks,
                Array<DrawRange>& ranges)
        : world_(world), selection_(selection), seen_(seen), between_ticks_(between_ticks), ranges_(ranges) {}

    bool cut_pool(std::uint32_t effect_index, std::uint32_t emitter_index) {
        const EffectState& effect = world_.sim.effects[effect_index];
        const Emitter& emitter = effect.program->emitters[emitter_index];
        const Pool& pool = effect.pools[emitter_index];
        if (pool.slots() == 0 || emitter.def->draw == Draw::none) {
            return true;
        }
        const bool is_ribbon = emitter.def->draw == Draw::ribbon;
        // The marks of these are repeated or reversed a run at a time.
        const bool keeps_runs_apart = emitter.wraps || (emitter.def->newest == Newest::behind && !is_ribbon);
        const std::size_t most_slots = is_ribbon ? ribbon_slots : chunk_particles;
        Culler culler(world_.sim, effect, emitter_index, seen_);
        const RunRange runs = selected_runs(effect_index);
        DrawRange* open = nullptr; // The range that the next run can join.
        for (std::size_t index = runs.first; index < runs.end; ++index) {
            const Run& run = pool.runs[index];
            if (run.used == 0) {
                continue;
            }
            const InstanceState& instance = effect.instances[index];
            const int layer = instance.layer + emitter.def->layer;
            if (keeps_runs_apart ||
                (open != nullptr && (open->layer != layer || run.end() - open->span.first > most_slots))) {
                open = nullptr;
            }
            if (!is_selected(instance, layer) || !may_be_seen(effect, emitter_index, index, open != nullptr, culler)) {
                open = nullptr;
                continue;
            }
            for (std::size_t first = run.first; first < run.end(); first = open->span.end) {
                if (open == nullptr || first > run.first) {
                    const auto sequence = static_cast<std::uint32_t>(ranges_.size());
                    if (!ranges_.push_back({layer, effect_index, emitter_index, sequence, {{index, index}, first}})) {
                        return false;
                    }
                    open = &ranges_.back();
                }
                open->span.runs.end = index + 1;
                open->span.end =
                    is_ribbon ? run.end() : std::min(run.end(), first / max_lanes * max_lanes + most_slots);
                open->particles += open->span.end - first;
            }
        }
        return true;
    }

private:
    RunRange selected_runs(std::uint32_t effect) const {
        if (!selection_.instance) {
            return {0, world_.sim.effects[effect].instances.size()};
        }
        const Address* const address = world_.sim.find(*selection_.instance);
        return address != nullptr && address->effect == effect ? RunRange{address->index, address->index + 1U}
                                                               : RunRange{};
    }

    bool is_selected(const InstanceState& instance, int layer) const {
        return layer >= selection_.min_layer && layer <= selection_.max_layer &&
               selection_.group.value_or(instance.group) == instance.group;
    }

    bool may_be_seen(const EffectState& effect, std::size_t emitter, std::size_t run, bool would_share,
                     Culler& culler) const {
        const Vec2 place = effect.instances[run].latest.position;
        if (overlap(seen_, {place, place})) {
            return true;
        }
        // To sweep a small run along with its neighbours costs less than to measure it, or to break their range.
        constexpr std::uint32_t small_run = 128;
        const bool is_cheap = would_share && effect.pools[emitter].runs[run].used <= small_run;
        if (culler.hides(run)) {
            return is_cheap && run + 1 < effect.instances.size() && !culler.hides(run + 1);
        }
        return is_cheap || overlap(seen_, run_bounds(world_, effect, emitter, run, between_ticks_));
    }

    const WorldState& world_;
    const Selection& selection_;
    Bounds seen_;
    float between_ticks_;
    Array<DrawRange>& ranges_;
};

} // namespace

bool cut_ranges(const WorldState& world, const Selection& selection, const Bounds& seen, float between_ticks,
                Array<DrawRange>& ranges) {
    ranges.clear();
    RangeCutter cutter(world, selection, seen, between_ticks, ranges);
    for (std::uint32_t effect = 0; effect < world.sim.effects.size(); ++effect) {
        for (std::uint32_t emitter = 0; emitter < world.sim.effects[effect].pools.size(); ++emitter) {
            if (!cutter.cut_pool(effect, emitter)) {
                return false;
            }
        }
    }
    const auto in_draw_order = [](const DrawRange& a, const DrawRange& b) {
        return std::pair(a.layer, a.sequence) < std::pair(b.layer, b.sequence);
    };
    if (!std::is_sorted(ranges.begin(), ranges.end(), in_draw_order)) {
        std::sort(ranges.begin(), ranges.end(), in_draw_order);
    }
    return true;
}

} // namespace motes::detail
