// The graphs that `spawn` ties emitters into, and how long their particles can last.
#pragma once

#include "compile/particle_ranges.hpp"

namespace motes::detail {

/// Sets each emitter's `graph`, `spawn_cycle` and `ribbon_parents`, and marks the sub-emitters that can lead back.
void find_sub_emitter_graphs(std::vector<Emitter>& emitters);

/// Multiplies a lifetime, to allow for lives and ages that have been rounded up.
inline constexpr double lifetime_margin = 1 + 1e-4;

/// The longest time from a birth in each emitter to the death of that particle's last descendant.
class GraphLifetimes {
public:
    GraphLifetimes(const Program& program, const double* params) : emitters_(program.emitters), params_(params) {
        known_.fill(-1);
    }

    double seconds_of(std::size_t emitter) {
        const std::uint32_t cycle = emitters_[emitter].spawn_cycle;
        if (known_[cycle] >= 0) {
            return known_[cycle];
        }
        double life = 0;
        double beyond = 0;
        int generations = 1;
        for (const Emitter& member : emitters_) {
            if (member.spawn_cycle != cycle) {
                continue;
            }
            life = std::max(life, longest_life_of(member, params_));
            for (const SubEmitter& sub_emitter : member.sub_emitters) {
                generations = std::max(generations, sub_emitter.is_cyclic ? 1 + sub_emitter.def->depth : 1);
                beyond = std::max(beyond, sub_emitter.is_cyclic ? 0 : seconds_of(sub_emitter.child));
            }
        }
        return known_[cycle] = life * generations + beyond;
    }

    /// The most for any emitter of a graph.
    double seconds_of_graph(std::size_t graph) {
        double seconds = 0;
        for (std::size_t emitter = graph; emitter < emitters_.size(); ++emitter) {
            seconds = std::max(seconds, emitters_[emitter].graph == graph ? seconds_of(emitter) : 0);
        }
        return seconds;
    }

private:
    const std::vector<Emitter>& emitters_;
    const double* params_;
    std::array<double, limits::list_entries> known_;
};

} // namespace motes::detail
