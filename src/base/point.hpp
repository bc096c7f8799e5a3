// Points and boxes in double precision.
#pragma once

#include "base/exact.hpp"
#include "motes/types.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {

struct Point {
    double x = 0;
    double y = 0;

    Point() = default;
    Point(double at_x, double at_y) : x(at_x), y(at_y) {}
    Point(Vec2 vector) : x(vector.x), y(vector.y) {}

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
    double dot(Point other) const { return x * other.x + y * other.y; }
    /// Positive if the other is clockwise from this on screen.
    double cross(Point other) const { return x * other.y - y * other.x; }
    double length() const { return std::sqrt(dot(*this)); }
    /// Turned by 90 degrees, clockwise on screen.
    Point across() const { return {0 - y, x}; }
    /// Turned as far as the unit vector `axis` is from the x axis, and back.
    Point turned(Point axis) const { return axis * x + axis.across() * y; }
    Point turned_back(Point axis) const { return {dot(axis), dot(axis.across())}; }
    bool operator==(const Point&) const = default;
};

inline Vec2 rounded(Point point) {
    return {to_float(point.x), to_float(point.y)};
}

/// x' = xx * x + xy * y, and y' = yx * x + yy * y.
struct Matrix {
    float xx = 1, xy = 0, yx = 0, yy = 1;

    Vec2 operator*(Vec2 v) const { return {xx * v.x + xy * v.y, yx * v.x + yy * v.y}; }
};

struct Extent {
    Point min;
    Point max;

    static Extent around(Point a, Point b, double margin) {
        return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
                {std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
    }
    bool meets(const Extent& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
};

/// The box around two of one kind: Extents, or Bounds.
template <class Area>
Area joined(const Area& a, const Area& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

} // namespace motes::detail
