// How a wall looks to a vector of particles. Compiled once for each target.

#if defined(MOTES_SIM_INTERACTION_WALLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_INTERACTION_WALLS_INL
#undef MOTES_SIM_INTERACTION_WALLS_INL
#else
#define MOTES_SIM_INTERACTION_WALLS_INL
#endif

#include "sim/interaction/records-inl.hpp"
#include "sim/interaction/walls.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

HWY_INLINE Pair each(Vec2 vector) {
    return {splat(vector.x), splat(vector.y)};
}

/// Whether any of the vector that starts with that particle can reach it, and which.
HWY_INLINE bool is_for_vector(const Wall& wall, std::size_t first) {
    return wall.first_lane < first % max_lanes + lane_count && wall.end_lane > first % max_lanes;
}

HWY_INLINE Mask lanes_of(const Wall& wall, std::size_t first) {
    const V lanes = hn::Iota(floats, static_cast<float>(first % max_lanes));
    return hn::And(lanes >= splat(wall.first_lane), lanes < splat(wall.end_lane));
}

/// From the world's axes to a wall's, and back.
HWY_INLINE Pair along_wall(const WallPose& pose, const Pair& vector) {
    return {vector.dot(each(pose.axis)), vector.dot(each(pose.axis).across())};
}

HWY_INLINE Pair along_world(const WallPose& pose, const Pair& vector) {
    return each(pose.axis) * vector.x + each(pose.axis).across() * vector.y;
}

/// From the nearest point of a wall's middle line, to a place in its axes.
HWY_INLINE Pair off_wall(const Wall& wall, const Pair& seen) {
    return {seen.x - clamp(seen.x, -wall.half_length, wall.half_length), seen.y};
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
