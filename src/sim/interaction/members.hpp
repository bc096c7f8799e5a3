// Which particles can meet each other in a tick. A *member* is one run of matter or of a flock, and a *body* is all the
// members that meet.
#pragma once

#include "sim/world/simulation.hpp"

namespace motes::detail {

/// What a member's settings come to in its body. Matter and flocks each give these their own meanings.
inline constexpr std::size_t most_traits = 12;

struct MemberRun {
    const EffectState* effect = nullptr;
    std::uint32_t emitter_index = 0;
    std::uint32_t run_index = 0;
    std::uint32_t order = 0; ///< By effect, emitter and instance.

    // The members of a body agree on these, and on the length of their steps.
    std::uint64_t group = 0;
    float size = 0; ///< The spacing or the sight, in the world's pixels.

    std::array<float, most_traits> traits = {};
    float sleep_mark = 0;  ///< See waking.hpp.
    std::size_t first = 0; ///< Its part of a Crowd's slots.
    std::size_t end = 0;

    const Emitter& emitter() const { return effect->program->emitters[emitter_index]; }
    const Run& run() const { return effect->pools[emitter_index].runs[run_index]; }
    const InstanceState& instance() const { return effect->instances[run_index]; }
    /// From the pool's first slot.
    Columns columns() const { return effect->pools[emitter_index].columns_at(0); }
    int mask() const { return emitter().def->collision ? emitter().def->collision->mask : 0xFFFF; }
    bool is_grain() const { return emitter().def->matter && emitter().def->matter->type == MatterType::grain; }

    double value_of(const Formula& setting) const {
        return evaluate_once(setting, effect->params_of(run_index), {seed_of(0, run().seed)});
    }
    /// From its effect's pixels to the world's.
    double scale() const { return instance().scale * value_of(emitter().scale); }
};

using Body = std::span<MemberRun>;

/// Adds the runs of some instances that have particles and are taking a step; with `graph`, only those of that
/// sub-emitter graph. Returns false if memory runs out.
[[nodiscard]] bool add_members(Array<MemberRun>& members, const EffectState& effect, RunRange instances,
                               std::optional<std::size_t> graph = {});

/// Brings the members of each body together.
void sort_members(Array<MemberRun>& members);

/// The body with which some sorted members begin.
Body first_body(std::span<MemberRun> members);

} // namespace motes::detail
