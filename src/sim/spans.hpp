// Cutting a pool into the pieces that tasks work on.
#pragma once

#include "base/tasks.hpp"
#include "sim/simulation.hpp"

#include <optional>

namespace motes::detail {

/// Some runs of a pool: [first, end).
struct RunRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Slots that can be treated alike, as if all belonged to `run`. Both ends are multiples of max_lanes.
struct Span {
    std::uint32_t run = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Calls `add(span)` for spans of at most chunk_particles slots that cover the runs' particles, in order.
///
/// Neighbouring runs share a span if `describe(run)` and their parameters agree. This is what makes many small
/// instances cost about as much as one large one. A run that is described by nothing is left out.
template <class Describe, class Add>
void cut_into_spans(const EffectState& effect, std::size_t emitter, RunRange range, const Describe& describe,
                    const Add& add) {
    constexpr std::uint32_t most_slack = 48; // Sweeping over more vacant slots than this costs more than a new span.
    const std::span<const ParamSlot> params = effect.program->emitters[emitter].life_params;
    Span span;
    decltype(describe(range.first)) description;
    std::uint32_t neighbour = 0;
    for (std::size_t i = range.first; i < range.end; ++i) {
        const Run& run = effect.pools[emitter].runs[i];
        const auto next = run.used > 0 ? describe(i) : std::nullopt;
        if (!next) {
            continue;
        }
        const bool joins = run.first == neighbour && run.first - (span.first + span.count) <= most_slack &&
                           next == description && effect.params_agree(span.run, i, params);
        if (!joins) {
            if (span.count > 0) {
                add(span);
            }
            span = {static_cast<std::uint32_t>(i), run.first, 0};
            description = next;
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
