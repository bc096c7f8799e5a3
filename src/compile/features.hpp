// What an emitter's settings come to, where more than one routine must agree on it.
#pragma once

#include "compile/emitter_formulas.hpp"
#include "compile/program.hpp"

namespace motes::detail {

struct Features {
    Features(const Program& program, std::size_t emitter, const EmitterFormulas& of);

    bool is_spawned;
    bool has_even_bursts; ///< Its own, or its parents'.
    bool is_radial;       ///< It has a radial or a tangential acceleration.
    bool orbits;          ///< At whatever distance it is from the centre.
    bool steers;          ///< Its launch follows a curve over life.
    bool is_aligned;      ///< It points along its velocity.
    bool absorbs;
    bool update_moves; ///< It assigns to the place or the velocity.
    /// Births inherit the motion of their place, which parameters, curves or the time move.
    bool moves_births;
    bool moves_births_unaided; ///< With no parameter being changed.
    bool tells_of_hits;
    /// If not, spin needs no work in a tick: the angle follows from the age.
    bool spin_changes;

    // Whether a particle remembers these from one tick to the next.
    bool keeps_velocity;
    bool keeps_angle;
    bool keeps_previous; ///< Without it, a particle is drawn between ticks by stepping back along its velocity.
    bool keeps_flow;     ///< Without it, all that carries a particle is its drift.
    bool keeps_contact;
    bool keeps_hit_age;
};

} // namespace motes::detail
