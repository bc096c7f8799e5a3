#include "sim/interaction/regions.hpp"

#include "sim/world/emitter_space.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/interaction/regions.cpp"
#include <hwy/foreach_target.h>

#include "sim/interaction/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Tests the places of a pool's particles against a box in the world.
class BoxTest {
public:
    BoxTest(const Columns& columns, const EmitterSpace& space, const Bounds& box)
        : places_{columns[Column::x], columns[Column::y]}, space_(space), box_(box) {}

    HWY_INLINE Mask operator()(std::size_t i) const {
        const Pair at = places_[i];
        const Matrix& by = space_.to_world;
        return is_in_box({at.x * splat(by.xx) + at.y * splat(by.xy) + splat(space_.origin.x),
                          at.x * splat(by.yx) + at.y * splat(by.yy) + splat(space_.origin.y)},
                         box_.min, box_.max);
    }

private:
    PairColumn places_;
    EmitterSpace space_;
    Bounds box_;
};

} // namespace

std::size_t count_in_box_kernel(const Pool& pool, const Run& run, const EmitterSpace& space, const Bounds& box) {
    return RunScan(pool.columns_at(0), run, run.fraction).count_living(BoxTest(pool.columns_at(0), space, box));
}

// Returns whether it reached any.
bool blast_kernel(const Pool& pool, const Run& run, const EmitterSpace& space, const Blast& blast) {
    const Columns columns = pool.columns_at(0);
    const Vec2 corner = {blast.radius, blast.radius};
    bool has_reached = false;
    const auto push = [&](std::size_t slot) {
        const Point away =
            Point(space.point_to_world({columns[Column::x][slot], columns[Column::y][slot]})) - blast.position;
        const double distance = away.length();
        if (distance >= blast.radius) {
            return;
        }
        const Point whole = Point(blast.velocity) + away * (distance > 0 ? blast.speed / distance : 0);
        const Vec2 gain = space.from_world * rounded(whole * (1 - distance / blast.radius));
        columns[Column::vx][slot] += gain.x;
        columns[Column::vy][slot] += gain.y;
        for (float* const sleep : {columns[Column::calm], columns[Column::rest_key]}) {
            if (sleep != nullptr) {
                sleep[slot] = 0;
            }
        }
        has_reached = true;
    };
    RunScan(columns, run, run.fraction)
        .for_each_living(BoxTest(columns, space, {blast.position - corner, blast.position + corner}), push);
    return has_reached;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {
namespace {

// Calls `visit(effect, emitter, instance, space)` for each run that has particles, and is selected.
template <class State, class Visit>
void for_each_selected_run(State& sim, const Selection& selection, std::string_view name, const Visit& visit) {
    const auto visit_some = [&](auto& effect, RunRange instances) {
        SpaceCache spaces(effect.instances.data());
        for (std::size_t index = 0; index < effect.pools.size(); ++index) {
            const Emitter& emitter = effect.program->emitters[index];
            const bool is_wanted = !emitter.wraps && !emitter.has_parallax && (name.empty() || emitter.name == name);
            for (std::size_t run = instances.first; run < instances.end && is_wanted; ++run) {
                const InstanceState& instance = effect.instances[run];
                const int layer = instance.layer + emitter.layer;
                if (effect.pools[index].runs[run].live > 0 && layer >= selection.min_layer &&
                    layer <= selection.max_layer && selection.group.value_or(instance.group) == instance.group) {
                    visit(effect, index, run, spaces.of(emitter, run));
                }
            }
        }
    };
    if (!selection.instance) {
        for (auto& effect : sim.playing_effects()) {
            visit_some(effect, {0, effect.instances.size()});
        }
    } else if (const Address* const address = sim.find(*selection.instance)) {
        visit_some(sim.effects[address->effect], {address->index, address->index + std::size_t{1}});
    }
}

} // namespace

void apply_blast(WorldState& world, const Blast& blast, const Selection& selection) {
    const Vec2 corner = {blast.radius, blast.radius};
    const auto visit = [&](EffectState& effect, std::size_t emitter, std::size_t instance, const EmitterSpace& space) {
        Pool& pool = effect.pools[emitter];
        const Bounds box = {blast.position - corner, blast.position + corner};
        // Particles that had no need of a velocity get one only if they must.
        if (effect.program->emitters[emitter].beam ||
            (!pool.layout().has(Column::vy) &&
             MOTES_FOR_TARGET(count_in_box_kernel, world.target)(pool, pool.runs[instance], space, box) == 0)) {
            return;
        }
        if (!pool.require(Column::vx) || !pool.require(Column::vy)) {
            world.refuse(Problem::out_of_memory, "blast: out of memory, so some particles were not pushed");
        } else if (MOTES_FOR_TARGET(blast_kernel, world.target)(pool, pool.runs[instance], space, blast)) {
            effect.instances[instance].was_blasted = true;
        }
    };
    for_each_selected_run(world.sim, selection, {}, visit);
}

std::size_t count_in_box(const WorldState& world, const Bounds& box, const Selection& selection,
                         std::string_view emitter) {
    std::size_t count = 0;
    const auto visit = [&](const EffectState& effect, std::size_t index, std::size_t run, const EmitterSpace& space) {
        const Pool& pool = effect.pools[index];
        count += MOTES_FOR_TARGET(count_in_box_kernel, world.target)(pool, pool.runs[run], space, box);
    };
    for_each_selected_run(world.sim, selection, emitter, visit);
    return count;
}

} // namespace motes::detail
#endif
