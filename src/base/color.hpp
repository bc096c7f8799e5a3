// Eight-bit colour arithmetic.
#pragma once

#include "motes/types.hpp"

#include <algorithm>
#include <cstdint>

namespace motes::detail {

/// a * b / 255, rounded to nearest.
constexpr std::uint8_t times(unsigned a, unsigned b) {
    const unsigned product = a * b + 128;
    return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
}

constexpr Color times(Color a, Color b) {
    return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

constexpr Color premultiply(Color color) {
    return times(color, {color.a, color.a, color.a, 255});
}

constexpr Color unpremultiply(Color color) {
    if (color.a == 0 || color.a == 255) {
        return color;
    }
    const auto divide = [&](unsigned channel) {
        return static_cast<std::uint8_t>(std::min(255U, (channel * 255 + color.a / 2U) / color.a));
    };
    return {divide(color.r), divide(color.g), divide(color.b), color.a};
}

/// Red in the low byte.
constexpr std::uint32_t to_bits(Color color) {
    return color.r | (color.g << 8U) | (color.b << 16U) | (std::uint32_t{color.a} << 24U);
}

} // namespace motes::detail
