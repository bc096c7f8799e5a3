// One of a particle's hits, as a step records it.
#pragma once

#include "motes/types.hpp"

#include <cstddef>
#include <cstdint>

namespace motes::detail {

/// In one step. After them, a particle waits for the next.
inline constexpr std::size_t most_contacts = 4;

/// The members are as the columns whose names begin with `hit_`. Those have room for one hit, which is all that most
/// steps make. For more, `hit_what` is `several_hits`, and `hit_cell` is where they begin in WorldState::hits.
struct HitRecord {
    float age;
    float count;
    float what;
    std::uint32_t cell;
    Vec2 position;
    Vec2 velocity;
    Vec2 normal;
    bool is_last = false; ///< Of those in that list that its step made.
};

inline constexpr float several_hits = 0.5F;

} // namespace motes::detail
