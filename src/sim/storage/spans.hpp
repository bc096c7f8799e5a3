// Cutting a pool into the spans that tasks work on.
#pragma once

#include "base/tasks.hpp"
#include "sim/world/simulation.hpp"

#include <cassert>

namespace motes::detail {

/// Some runs of a pool: [first, end).
struct RunRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Slots that can be treated alike, as if all belonged to `run`. Both ends are multiples of max_lanes, but for the end
/// of `used_span`.
struct Span {
    std::uint32_t run = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

inline Span used_span(const Pool& pool, std::size_t run) {
    return {static_cast<std::uint32_t>(run), pool.runs[run].first, pool.runs[run].used};
}

enum class Pass : std::uint8_t { step, look };

/// Whether two instances' particles of one emitter can share a block. This must cover all that the pass reads through
/// `step_context` or `look_context`.
inline bool runs_agree(Pass pass, const EffectState& effect, std::size_t emitter, std::size_t a, std::size_t b) {
    const Emitter& source = effect.program->emitters[emitter];
    const Run& run = effect.pools[emitter].runs[a];
    const Run& other_run = effect.pools[emitter].runs[b];
    const InstanceState& one = effect.instances[a];
    const InstanceState& other = effect.instances[b];
    if ((pass == Pass::step ? source.steps_alone : source.draws_alone) || run.step != other_run.step ||
        (run.schedule.clock() - other_run.schedule.clock()) % one_tick != 0 || one.scale != other.scale ||
        !effect.params_agree(a, b, source.life_params)) {
        return false;
    }
    if (pass == Pass::look) {
        return one.tint == other.tint && one.layer == other.layer;
    }
    return !source.rotates_with_instance ||
           (one.angle(one.tick_end) == other.angle(other.tick_end) && one.mirrored() == other.mirrored());
}

/// Calls `add(span)` for spans of at most chunk_particles slots that cover, in order, the particles of each run that
/// `is_wanted(run, would_share)`. Neighbouring runs that agree share a span, which is what makes many small instances
/// cost about as much as one large one.
template <class IsWanted, class Add>
void cut_into_spans(Pass pass, const EffectState& effect, std::size_t emitter, RunRange range,
                    const IsWanted& is_wanted, const Add& add) {
    constexpr std::uint32_t most_slack = 48; // Sweeping over more vacant slots than this costs more than a new span.
    Span span;
    std::uint32_t neighbour = 0;
    for (std::size_t i = range.first; i < range.end; ++i) {
        const Run& run = effect.pools[emitter].runs[i];
        if (run.used == 0) {
            continue;
        }
        assert(run.first % max_lanes == 0 && run.used <= run.capacity);
        const bool joins = span.count > 0 && run.first == neighbour &&
                           run.first - (span.first + span.count) <= most_slack &&
                           runs_agree(pass, effect, emitter, span.run, i);
        if (!is_wanted(i, joins)) {
            continue;
        }
        if (!joins) {
            if (span.count > 0) {
                add(span);
            }
            span = {static_cast<std::uint32_t>(i), run.first, 0};
        }
        span.count = run.first + static_cast<std::uint32_t>(round_up(run.used, max_lanes)) - span.first;
        neighbour = run.first + run.capacity;
        for (; span.count > chunk_particles; span.first += chunk_particles, span.count -= chunk_particles) {
            add(Span{span.run, span.first, chunk_particles});
        }
    }
    if (span.count > 0) {
        add(span);
    }
}

} // namespace motes::detail
