// Godot's plain values, laid out as in its usual build, whose reals are floats.
#pragma once

#include <motes/types.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::godot {

struct Vec2i {
    std::int32_t x = 0;
    std::int32_t y = 0;
};

struct Rgba {
    float r = 1, g = 1, b = 1, a = 1;

    static Rgba of(Color color) {
        const auto share = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
        return {share(color.r), share(color.g), share(color.b), share(color.a)};
    }
    Color bytes() const {
        const auto byte = [](float share) {
            return static_cast<std::uint8_t>(share > 0 ? std::min(share, 1.0F) * 255 + 0.5F : 0);
        };
        return {byte(r), byte(g), byte(b), byte(a)};
    }
    bool operator==(const Rgba&) const = default;
};

struct Rect {
    Vec2 position;
    Vec2 size;

    static Rect between(Vec2 least, Vec2 most) { return {least, most - least}; }
    Vec2 end() const { return position + size; }
    Vec2 center() const { return position + size * 0.5F; }
    Rect grown(float by) const { return between(position - Vec2{by, by}, end() + Vec2{by, by}); }
    Rect joined(const Rect& other) const {
        return between({std::min(position.x, other.position.x), std::min(position.y, other.position.y)},
                       {std::max(end().x, other.end().x), std::max(end().y, other.end().y)});
    }
    /// Its size is negative along an axis on which the two are apart.
    Rect within(const Rect& other) const {
        return between({std::max(position.x, other.position.x), std::max(position.y, other.position.y)},
                       {std::min(end().x, other.end().x), std::min(end().y, other.end().y)});
    }
    bool holds(const Rect& other) const {
        return position.x <= other.position.x && position.y <= other.position.y && end().x >= other.end().x &&
               end().y >= other.end().y;
    }
    bool is_empty() const { return !(size.x > 0 && size.y > 0); }
    bool operator==(const Rect&) const = default;
};

inline float length_of(Vec2 vector) {
    return std::sqrt(vector.x * vector.x + vector.y * vector.y);
}

inline float degrees_of(Vec2 vector) {
    return std::atan2(vector.y, vector.x) * (180 / std::numbers::pi_v<float>);
}

struct Transform {
    Vec2 x = {1, 0};
    Vec2 y = {0, 1};
    Vec2 origin = {};

    float determinant() const { return x.x * y.y - x.y * y.x; }
    /// Of a circle whose area it changes as much.
    float scale() const { return std::sqrt(std::abs(determinant())); }
    /// Whether it has an inverse.
    bool is_sound() const { return std::isnormal(determinant()) && std::isfinite(origin.x + origin.y); }
    /// Whether its axes are at right angles.
    bool is_square() const { return std::abs(x.x * y.x + x.y * y.y) <= 0.001F * std::abs(determinant()); }
    /// Whether a circle stays one.
    bool is_even() const { return is_square() && std::abs(length_of(x) - length_of(y)) <= 0.001F * scale(); }

    Vec2 turned(Vec2 vector) const { return x * vector.x + y * vector.y; }
    /// Of unit length, and square to the surface however that is stretched.
    Vec2 turned_normal(Vec2 normal) const {
        const Vec2 along = turned({-normal.y, normal.x});
        return Vec2{along.y, -along.x} * (std::copysign(1.0F, determinant()) / length_of(along));
    }
    Vec2 operator*(Vec2 point) const { return turned(point) + origin; }
    Transform operator*(const Transform& inner) const {
        return {turned(inner.x), turned(inner.y), *this * inner.origin};
    }
    /// The upright box around where it takes one.
    Rect operator*(const Rect& box) const {
        const Vec2 size = {std::abs(x.x * box.size.x) + std::abs(y.x * box.size.y),
                           std::abs(x.y * box.size.x) + std::abs(y.y * box.size.y)};
        return {*this * box.center() - size * 0.5F, size};
    }
    Transform inverse() const {
        const float factor = 1 / determinant();
        Transform result = {Vec2{y.y, -x.y} * factor, Vec2{-y.x, x.x} * factor};
        result.origin = result.turned(origin * -1);
        return result;
    }
    bool operator==(const Transform&) const = default;
};

/// Names something that the RenderingServer holds.
struct Rid {
    std::uint64_t id = 0;

    bool operator==(const Rid&) const = default;
};

} // namespace motes::godot
