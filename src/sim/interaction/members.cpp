#include "sim/interaction/members.hpp"

#include <tuple>

namespace motes::detail {
namespace {

// An instance at a scale of 0 must not be divided by.
constexpr double smallest_size = 1.0 / 64;

auto body_of(const MemberRun& member) {
    return std::tuple(member.group, member.size, member.run().step);
}

} // namespace

bool add_members(Array<MemberRun>& members, const EffectState& effect, RunRange instances,
                 std::optional<std::size_t> graph) {
    for (std::uint32_t index = 0; index < effect.pools.size(); ++index) {
        const Emitter& emitter = effect.program->emitters[index];
        if (!emitter.interacts() || emitter.graph != graph.value_or(emitter.graph)) {
            continue;
        }
        // The hashes of names are odd.
        const std::uint64_t group = emitter.interaction_group != 0 ? emitter.interaction_group : 2 * members.size();
        for (auto run = static_cast<std::uint32_t>(instances.first); run < instances.end; ++run) {
            MemberRun member = {&effect, index, run, static_cast<std::uint32_t>(members.size()), group};
            if (member.run().used == 0 || member.run().step == 0) {
                continue;
            }
            const double size = member.value_of(emitter.matter ? emitter.matter->spacing : emitter.flock->sight);
            member.size = to_float(std::max(size * member.scale(), smallest_size));
            if (!members.push_back(member)) {
                return false;
            }
        }
    }
    return true;
}

void sort_members(Array<MemberRun>& members) {
    std::sort(members.begin(), members.end(), [](const MemberRun& a, const MemberRun& b) {
        return std::pair(body_of(a), a.order) < std::pair(body_of(b), b.order);
    });
}

Body first_body(std::span<MemberRun> members) {
    const auto is_of_another = [&](const MemberRun& it) { return body_of(it) != body_of(members.front()); };
    return {members.begin(), std::find_if(members.begin(), members.end(), is_of_another)};
}

} // namespace motes::detail
