// The surfaces near a crowd's particles. Every collider comes down to straight walls with round ends, which a vector of
// particles can be tested against at once.
#pragma once

#include "sim/interaction/crowd.hpp"

namespace motes::detail {

/// Where a wall is, in the world's pixels.
struct WallPose {
    Vec2 center;
    Vec2 axis; ///< Of length 1. Its outside is above it, when this points right.
};

/// It is cut down to the part that its particles can reach.
struct Wall {
    WallPose pose; ///< Now, and as the present substep began.
    WallPose earlier;
    float half_length = 0;
    float radius = 0;
    bool is_one_sided = false;
    bool moves = false;
    std::uint8_t first_lane = 0; ///< The particles of its group that can reach it.
    std::uint8_t end_lane = 0;
    float what = 0; ///< These two are as Column::hit_what and Column::hit_cell.
    std::uint32_t cell = 0;

    // In each substep, one that moves turns about a pivot, and travels with that.
    Vec2 pivot = {};
    Vec2 turn = {1, 0};
    Vec2 travel = {};
    // What it gives to particles, in pixels and radians for each of their seconds.
    Vec2 velocity = {};
    float spin = 0;

    void begin_substep();
};

/// Some substeps of a tick.
struct WallTime {
    bool sees_motion = false; ///< If not, all colliders stand where the tick leaves them.
    double start = 1;         ///< These two are shares of the tick.
    double end = 1;
    int substeps = 1;
    double time_scale = 1; ///< The particles' seconds in one of the world's.
    double seconds = 0;    ///< The particles' own, in all the substeps.
};

/// It is filled and forgotten within a tick.
class Walls {
public:
    /// How many of a crowd's columns `find` takes.
    static constexpr std::size_t columns = 2;

    explicit Walls(const Allocator& allocator) : walls_(allocator), starts_(allocator), parts_(allocator) {}

    /// Finds those within each particle's `reach`, in pixels. Where a wall moves, it adds to that how far the wall may
    /// push the particle. Returns false if memory runs out.
    [[nodiscard]] bool find(const ColliderSet& colliders, Crowd& crowd, Body body, const WallTime& time, float* reach);

    /// For the group of max_lanes particles that starts there. Those that move come first, and then the older.
    std::span<Wall> of_group(std::size_t first) {
        return {walls_.data() + starts_[first / max_lanes], walls_.data() + starts_[first / max_lanes + 1]};
    }

private:
    Array<Wall> walls_;
    Array<std::uint32_t> starts_;
    Array<std::uint32_t> parts_;
};

} // namespace motes::detail
