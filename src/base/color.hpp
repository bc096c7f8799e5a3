// Eight-bit colour arithmetic.
#pragma once

#include "motes/types.hpp"

#include <cstdint>

namespace motes::detail {

/// A premultiplied colour, and the entry of the effect's palette that it was written as plus 1, or 0.
struct SourceColor {
    Color color;
    std::uint16_t entry = 0;
};

/// a * b / 255, rounded to nearest.
constexpr std::uint8_t times(unsigned a, unsigned b) {
    const unsigned product = a * b + 128;
    return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
}

constexpr Color times(Color a, Color b) {
    return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

constexpr Color swap_red_and_blue(Color color) {
    return {color.b, color.g, color.r, color.a};
}

/// Red in the low byte.
constexpr std::uint32_t to_bits(Color color) {
    return color.r | (color.g << 8U) | (color.b << 16U) | (std::uint32_t{color.a} << 24U);
}

constexpr Color color_from_bits(std::uint32_t bits) {
    const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return {byte(0), byte(8), byte(16), byte(24)};
}

/// Between the bits of two Colors, two channels at a time.
constexpr std::uint32_t mixed_bits(std::uint32_t from, std::uint32_t to, float share) {
    const auto weight = (static_cast<std::uint32_t>(share * 512) + 1) / 2;
    const auto channels = [&](unsigned shift) {
        constexpr std::uint32_t even = 0x00FF00FF;
        const std::uint32_t sum = (from >> shift & even) * (256 - weight) + (to >> shift & even) * weight + 0x00800080;
        return (sum >> 8U & even) << shift;
    };
    return channels(0) | channels(8);
}

} // namespace motes::detail
