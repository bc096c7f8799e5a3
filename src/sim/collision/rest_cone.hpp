// The directions in which a resting particle can be pressed without moving.
#pragma once

#include "base/point.hpp"

#include <cstdint>

namespace motes::detail {

/// What a solver writes to Column::rest_key for a particle that may sleep. It is then given its true key.
inline constexpr std::uint32_t drowsy = 2;

/// The vector points against the middle of the cone, and its length is the cosine of the angle from there to the edge.
/// Friction may hold more.
struct RestCone {
    /// Each part is stored in 16 bits, in these units.
    static constexpr float steps = 16384;
    /// A longer one holds nothing, whatever the friction.
    static constexpr float longest = 1.25F;

    Point vector;

    static RestCone all() { return {}; }
    static RestCone none() { return {{1.5, 0}}; }
    static RestCone on(Point normal) { return {normal}; }
    static RestCone between(Point normal, Point other) { return {(normal + other) * 0.5}; }
    /// Only that press, and those within a degree of it.
    static RestCone about(Point press) {
        return press.length() > 0 ? RestCone{press * (-0.9997 / press.length())} : none();
    }

    /// The x is in the low half.
    std::uint32_t bits() const {
        const auto half = [](double part) {
            return static_cast<std::uint32_t>(static_cast<int>(std::floor(part * steps + 0.5))) & 0xFFFFU;
        };
        return half(vector.x) | half(vector.y) << 16U;
    }
};

} // namespace motes::detail
