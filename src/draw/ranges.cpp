#include "draw/ranges.hpp"

#include "draw/bounds.hpp"
#include "draw/culler.hpp"
#include "draw/grounds.hpp"
#include "draw/pass_scales.hpp"
#include "sim/world/prefetch_effects.hpp"
#include "sim/world/profile.hpp"

namespace motes::detail {
namespace {

// Ribbons are joined a range at a time, and the points of this many stay in the nearest caches.
constexpr std::size_t ribbon_slots = 2 * block_size;

class RangeCutter {
public:
    RangeCutter(const WorldState& world, const Selection& selection, const OrderedInstances* ordered,
                const Bounds& seen, float between_ticks, DrawState& list)
        : world_(world), selection_(selection), ordered_(ordered), view_(seen), between_ticks_(between_ticks),
          ranges_(list.ranges), found_(list.selected) {}

    // Of the effect's instances, only the candidates can be selected.
    void cut_effect(std::uint32_t effect_index, RunRange candidates) {
        const EffectState& effect = world_.sim.effects[effect_index];
        const std::optional<Group> group = selection_.group;
        if (group && !effect.by_group.may_have(group->id, group->id)) {
            return;
        }
        const Stopwatch stopwatch(world_, effect, Phase::draw);
        const bool has_one = candidates.end - candidates.first == 1;
        const bool found_group = !has_one && group && effect.by_group.find(group->id, group->id, found_);
        for (std::uint32_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
            const Emitter& source = effect.program->emitters[emitter];
            const std::int64_t low = std::int64_t{selection_.min_layer} - source.layer;
            const std::int64_t high = std::int64_t{selection_.max_layer} - source.layer;
            if (effect.pools[emitter].slots() == 0 || source.draw == Draw::none ||
                !effect.by_layer.may_have(low, high)) {
                continue;
            }
            if (found_group || (!has_one && effect.by_layer.find(low, high, found_))) {
                for (const RunRange some : found_) {
                    cut_runs(effect_index, emitter, some);
                }
            } else {
                cut_runs(effect_index, emitter, candidates);
            }
        }
    }

    // Neighbours are cut together, so that they can share their blocks.
    void cut_entries(std::span<const OrderedInstances::Entry> entries) {
        while (!entries.empty()) {
            const std::uint32_t effect_index = entries.front().effect;
            const EffectState& effect = world_.sim.effects[effect_index];
            const Stopwatch stopwatch(world_, effect, Phase::draw);
            found_.clear();
            for (; !entries.empty() && entries.front().effect == effect_index; entries = entries.subspan(1)) {
                const std::size_t index = entries.front().index;
                if (!found_.empty() && found_.back().end == index) {
                    found_.back().end += 1;
                } else {
                    is_whole_ &= found_.push_back({index, index + 1});
                }
            }
            for (std::uint32_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
                if (effect.pools[emitter].slots() > 0 && effect.program->emitters[emitter].draw != Draw::none) {
                    for (const RunRange some : found_) {
                        cut_runs(effect_index, emitter, some);
                    }
                }
            }
        }
    }

    // False if memory ran out.
    bool is_whole() const { return is_whole_; }

private:
    void cut_runs(std::uint32_t effect_index, std::uint32_t emitter_index, RunRange runs) {
        const EffectState& effect = world_.sim.effects[effect_index];
        const Emitter& emitter = effect.program->emitters[emitter_index];
        const Pool& pool = effect.pools[emitter_index];
        const bool is_ribbon = emitter.draw == Draw::ribbon;
        // The marks of these are repeated, reversed, tiled or sorted a run at a time.
        const bool keeps_runs_apart = emitter.wraps || (emitter.newest == Newest::behind && !is_ribbon) ||
                                      (emitter.reshapes_ribbons && emitter.def->ribbon.tile) ||
                                      (selection_.sort != Sort::none && is_sorted_whole(emitter, ordered_));
        const std::size_t most_slots = is_ribbon ? ribbon_slots : chunk_particles;
        const Vec2 margin = pass_margin(emitter);
        seen_ = {view_.min - margin, view_.max + margin};
        Culler culler(world_.sim, effect, emitter_index, seen_);
        const Run* const all_runs = pool.runs.data();
        const InstanceState* const instances = effect.instances.data();
        const int own_layer = emitter.layer;
        DrawRange open = {.effect = effect_index, .emitter = emitter_index}; // The next run can join it, if it has any.
        const auto close = [&] {
            open.sequence = static_cast<std::uint32_t>(ranges_.size());
            is_whole_ &= open.particles == 0 || ranges_.push_back(open);
            open.particles = 0;
        };
        for (std::size_t index = runs.first; index < runs.end; ++index) {
            const Run& run = all_runs[index];
            if (run.used == 0) {
                continue;
            }
            const InstanceState& instance = instances[index];
            const int layer = instance.layer + own_layer;
            const bool joins = open.particles > 0 && !keeps_runs_apart && open.layer == layer &&
                               run.end() - open.span.first <= most_slots;
            const Vec2 place = instance.latest.position;
            if (!is_selected(instance, layer) ||
                !(overlap(seen_, {place, place}) || may_be_seen(effect, emitter_index, index, joins, culler))) {
                close();
                continue;
            }
            if (!joins) {
                close();
                open.layer = layer;
                open.span = {{index, index + 1}, run.first};
                // Only a ribbon must be made from a whole run.
                while (!is_ribbon && run.end() - open.span.first > most_slots) {
                    open.span.end = open.span.first / max_lanes * max_lanes + most_slots;
                    open.particles = open.span.end - open.span.first;
                    close();
                    open.span.first = open.span.end;
                }
            }
            open.span.runs.end = index + 1;
            open.span.end = run.end();
            open.particles += run.end() - std::max<std::size_t>(run.first, open.span.first);
        }
        close();
    }

    bool is_selected(const InstanceState& instance, int layer) const {
        return layer >= selection_.min_layer && layer <= selection_.max_layer &&
               selection_.group.value_or(instance.group) == instance.group;
    }

    // For a run whose instance is out of view.
    bool may_be_seen(const EffectState& effect, std::size_t emitter, std::size_t run, bool would_share,
                     Culler& culler) const {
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
    const OrderedInstances* ordered_;
    Bounds view_;
    Bounds seen_ = {}; ///< That, grown by the reach of the emitter that is being cut.
    float between_ticks_;
    Array<DrawRange>& ranges_;
    Array<RunRange>& found_;
    bool is_whole_ = true;
};

} // namespace

bool cut_ranges(const WorldState& world, const Selection& selection, const OrderedInstances* ordered,
                const Bounds& seen, float between_ticks, DrawState& list) {
    Array<DrawRange>& ranges = list.ranges;
    ranges.clear();
    RangeCutter cutter(world, selection, ordered, seen, between_ticks, list);
    if (ordered != nullptr) {
        cutter.cut_entries(ordered->entries());
    } else if (!selection.instance) {
        const bool selects_all = !selection.group && selection.min_layer == Selection().min_layer &&
                                 selection.max_layer == Selection().max_layer;
        if (selects_all) {
            prefetch_emitters(world.sim, &Emitter::look);
        }
        for (const std::uint32_t effect : world.sim.playing) {
            if (selects_all) {
                prefetch_instances(world.sim.effects[effect]);
            }
            cutter.cut_effect(effect, {0, world.sim.effects[effect].instances.size()});
        }
    } else if (const Address* const address = world.sim.find(*selection.instance)) {
        cutter.cut_effect(address->effect, {address->index, address->index + 1U});
    }
    const auto in_draw_order = [](const DrawRange& a, const DrawRange& b) {
        return std::pair(a.layer, a.sequence) < std::pair(b.layer, b.sequence);
    };
    if (!std::is_sorted(ranges.begin(), ranges.end(), in_draw_order)) {
        std::sort(ranges.begin(), ranges.end(), in_draw_order);
    }
    return cutter.is_whole();
}

} // namespace motes::detail
