#include "sim/world/groups.hpp"

#include "sim/world/finish.hpp"

namespace motes::detail {
namespace {

template <class Visit>
void for_each_member(Simulation& sim, Group group, const Visit& visit) {
    for (EffectState& effect : sim.playing_effects()) {
        if (!effect.by_group.may_have(group.id, group.id)) {
            continue;
        }
        for (std::size_t index = 0; index < effect.instances.size(); ++index) {
            if (effect.instances[index].group == group) {
                visit(effect, index);
            }
        }
    }
}

} // namespace

void change_group(const Simulation& sim, EffectState& effect, std::size_t index, Group group) {
    InstanceState& instance = effect.instances[index];
    instance.resumed = instance.resumed || sim.group_clock(instance.group).stands_still();
    instance.group = group;
    effect.by_group.change(index, group.id);
}

void set_group_clock(WorldState& world, const GroupClock& clock) {
    if (world.sim.group_clock(clock.group).stands_still() && !clock.stands_still()) {
        for_each_member(world.sim, clock.group,
                        [](EffectState& effect, std::size_t index) { effect.instances[index].resumed = true; });
    }
    Array<GroupClock>& group_clocks = world.sim.group_clocks;
    group_clocks.erase_if([&](const GroupClock& old) { return old.group == clock.group; });
    if (clock == GroupClock{clock.group}) {
        return;
    }
    if (!group_clocks.push_back(clock)) {
        world.refuse(Problem::out_of_memory, "out of memory: a group runs as usual");
        return;
    }
    const auto comes_before = [&](const GroupClock& other) { return other.group.id < clock.group.id; };
    std::rotate(std::partition_point(group_clocks.begin(), group_clocks.end() - 1, comes_before),
                group_clocks.end() - 1, group_clocks.end());
}

void stop_group(Simulation& sim, Group group) {
    for_each_member(sim, group, stop_instance);
}

void kill_group(WorldState& world, Group group) {
    for_each_member(world.sim, group,
                    [&](EffectState& effect, std::size_t index) { kill_instance(world, effect, index); });
}

} // namespace motes::detail
