// The small values that every part of motes shares. Units are pixels, seconds and degrees; y points down, 0 degrees
// is right and 90 is down.
#pragma once

#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#error "motes needs C++20: compile with -std=c++20, or include <motes/motes.h> and link its C library"
#endif

// The release of these headers.
#define MOTES_VERSION_MAJOR 1
#define MOTES_VERSION_MINOR 0
#define MOTES_VERSION_PATCH 0

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace motes {

/// A position, a velocity or a size.
struct Vec2 {
    float x = 0;
    float y = 0;

    constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    constexpr Vec2 operator*(float factor) const { return {x * factor, y * factor}; }
    bool operator==(const Vec2&) const = default;
};

/// Four bytes in memory order. Alpha is straight unless a declaration says premultiplied.
struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    bool operator==(const Color&) const = default;
};

/// From straight alpha to premultiplied, to the nearest value.
constexpr Color premultiply(Color color) {
    const auto multiply = [&](unsigned channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
    return {multiply(color.r), multiply(color.g), multiply(color.b), color.a};
}

/// And back. Straight alpha cannot hold light that is only added, so the alpha is first raised to the brightest
/// channel.
constexpr Color unpremultiply(Color color) {
    color.a = (std::max)({color.r, color.g, color.b, color.a});
    if (color.a == 0 || color.a == 255) {
        return color;
    }
    const auto divide = [&](unsigned channel) {
        return static_cast<std::uint8_t>(channel >= color.a ? 255 : (channel * 255 + color.a / 2U) / color.a);
    };
    return {divide(color.r), divide(color.g), divide(color.b), color.a};
}

/// A picture: `width * height` pixels, in rows from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels = {};
};

/// In whole pixels.
struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

/// Pixels of a picture, counted from the start of its first row, which is drawn at the top.
struct Region {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Region&) const = default;
};

/// What a premultiplied colour s makes of the colour d behind it. Results are kept within 0 to 1.
enum class Blend : std::uint8_t {
    normal,   ///< s + d * (1 - s.a)
    add,      ///< s + d
    multiply, ///< d * (s + 1 - s.a), but d keeps its alpha
    screen,   ///< s + d * (1 - s)
    subtract, ///< d - s, but d keeps its alpha
};

/// How a sprite is read between its texels.
enum class Filter : std::uint8_t { nearest, linear };

/// Names one playing effect in the World that played it. It names nothing in any other World, or once the instance has
/// finished, and nor does a default Instance. Calls that take such a handle do nothing.
struct Instance {
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    bool operator==(const Instance&) const = default;
};

/// Instances that pause, slow down, end or are drawn together. The game picks the numbers; 0 is a group like any other.
struct Group {
    int id = 0;

    bool operator==(const Group&) const = default;
};

/// Reads "#rgb", "#rrggbb" or "#rrggbbaa", in either case.
std::optional<Color> parse_color(std::string_view text);

/// The names of the built-in palettes, such as "pico8".
std::span<const std::string_view> palette_names();

/// The built-in palette of that name, in either case, or an empty span.
std::span<const Color> named_palette(std::string_view name);

/// The release of the library, such as "1.0.0". Results are the same to the bit within one release.
std::string_view version();

} // namespace motes
