// What follows from the way that `spawn` ties emitters together.
#pragma once

#include "effect/program.hpp"

namespace motes::detail {

/// Sets each emitter's `family` and `spawn_cycle`, and marks the links that can lead back.
void trace_families(std::vector<Emitter>& emitters);

/// Multiplies a lifetime, to allow for lives and ages that have been rounded up.
inline constexpr double lifetime_margin = 1 + 1e-4;

/// The longest time from a birth in each emitter to the death of that particle's last descendant.
class Lineages {
public:
    Lineages(const Program& program, const double* params) : emitters_(program.emitters), params_(params) {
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
            life = std::max(life, greatest(member.life, params_));
            for (const Link& link : member.links) {
                generations = std::max(generations, link.is_cyclic ? 1 + link.def->depth : 1);
                beyond = std::max(beyond, link.is_cyclic ? 0 : seconds_of(link.emitter));
            }
        }
        return known_[cycle] = life * generations + beyond;
    }

    /// The most for any emitter of a family.
    double seconds_of_family(std::size_t family) {
        double seconds = 0;
        for (std::size_t emitter = family; emitter < emitters_.size(); ++emitter) {
            seconds = std::max(seconds, emitters_[emitter].family == family ? seconds_of(emitter) : 0);
        }
        return seconds;
    }

private:
    const std::vector<Emitter>& emitters_;
    const double* params_;
    std::array<double, limits::list_entries> known_;
};

} // namespace motes::detail
