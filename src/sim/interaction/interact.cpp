#include "sim/interaction/interact.hpp"

#include "sim/interaction/flock.hpp"
#include "sim/interaction/matter.hpp"
#include "sim/interaction/waking.hpp"
#include "sim/world/profile.hpp"

namespace motes::detail {
namespace {

constexpr std::uint64_t effort_of_a_body = 2048;
constexpr std::uint64_t effort_of_a_substep = 48; // For each particle.

template <class Visit>
void for_each_body(WorldState& world, const Visit& visit) {
    for (std::span<MemberRun> left(world.members.data(), world.members.size()); !left.empty();) {
        const Body body = first_body(left);
        const Stopwatch stopwatch(world, *body.front().effect, Phase::move);
        visit(body);
        left = left.subspan(body.size());
    }
}

void note_memory(const WorldState& world, bool had_enough) {
    if (!had_enough) {
        world.refuse(Problem::out_of_memory, "out of memory: some matter or flock has missed a tick");
    }
}

std::uint64_t step_bodies(WorldState& world) {
    sort_members(world.members);
    std::uint64_t effort = 0;
    for_each_body(world, [&](Body body) {
        const bool is_matter = body.front().emitter().matter != nullptr;
        const std::optional<std::uint64_t> work = is_matter ? step_matter(world, body) : steer_flock(world, body);
        note_memory(world, work.has_value());
        effort += effort_of_a_body + work.value_or(0) * effort_of_a_substep * (is_matter ? 1 : 4);
    });
    return effort;
}

} // namespace

void interact(WorldState& world) {
    assert(world.members.empty());
    for (const EffectState& effect : world.sim.playing_effects()) {
        if (effect.program->has_interaction) {
            note_memory(world, add_members(world.members, effect, {0, effect.instances.size()}));
        }
    }
    step_bodies(world);
}

std::uint64_t interact_alone(WorldState& world, const EffectState& effect, std::size_t instance, std::size_t graph) {
    assert(world.members.empty());
    note_memory(world, add_members(world.members, effect, {instance, instance + 1}, graph));
    return step_bodies(world);
}

void end_interaction(WorldState& world) {
    for_each_body(world, [&](Body body) {
        note_memory(world, body.front().emitter().matter == nullptr || wake_near_the_dead(world, body));
    });
    world.members.clear();
}

} // namespace motes::detail
