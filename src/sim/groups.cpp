// The calls that act on a whole group.
#include "sim/controls.hpp"

namespace motes {
namespace detail {
namespace {

template <class Visit>
void for_each_member(Simulation& sim, Group group, const Visit& visit) {
    for (EffectState& effect : sim.effects) {
        for (std::size_t index = 0; index < effect.instances.size(); ++index) {
            if (effect.instances[index].group == group) {
                visit(effect, index);
            }
        }
    }
}

void set_pace(WorldState& world, const Pace& pace) {
    if (world.sim.pace_of(pace.group).stands_still() && !pace.stands_still()) {
        for_each_member(world.sim, pace.group,
                        [](EffectState& effect, std::size_t index) { effect.instances[index].resumed = true; });
    }
    Array<Pace>& paces = world.sim.paces;
    paces.erase_if([&](const Pace& old) { return old.group == pace.group; });
    if (pace == Pace{pace.group}) {
        return;
    }
    if (!paces.push_back(pace)) {
        world.refuse(Problem::out_of_memory, "out of memory: a group runs as usual");
        return;
    }
    const auto comes_before = [&](const Pace& other) { return other.group.id < pace.group.id; };
    std::rotate(std::partition_point(paces.begin(), paces.end() - 1, comes_before), paces.end() - 1, paces.end());
}

} // namespace
} // namespace detail

using detail::EffectState;

void World::set_paused(Group group, bool paused) {
    detail::Pace pace = state_->sim.pace_of(group);
    pace.paused = paused;
    detail::set_pace(*state_, pace);
}

void World::set_time_scale(Group group, float time_scale) {
    if (accepts_time_scale(*state_, time_scale)) {
        detail::Pace pace = state_->sim.pace_of(group);
        pace.step = detail::step_for(time_scale);
        detail::set_pace(*state_, pace);
    }
}

void World::stop(Group group) {
    detail::for_each_member(state_->sim, group, detail::stop_instance);
}

void World::kill(Group group) {
    detail::for_each_member(state_->sim, group,
                            [&](EffectState& effect, std::size_t index) { kill_instance(*state_, effect, index); });
}

} // namespace motes
