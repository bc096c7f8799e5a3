#include "godot/collision/polygons.hpp"

#include "godot/binding/variant.hpp"

#include <map>

namespace motes::godot {
namespace {

constexpr std::size_t most_corners = 256;

// Positive for a clockwise one.
double turn_at(Vec2 before, Vec2 corner, Vec2 after) {
    return (double{corner.x} - before.x) * (double{after.y} - before.y) -
           (double{corner.y} - before.y) * (double{after.x} - before.x);
}

bool are_equal_areas(double a, double b) {
    return std::abs(a - b) <= 1e-6 * b;
}

std::vector<Points> fan_of(const Points& hull) {
    std::vector<Points> parts;
    for (std::size_t first = 1; first + 1 < hull.size(); first += most_corners - 2) {
        const auto rim = std::span(hull).subspan(first, std::min(most_corners - 1, hull.size() - first));
        parts.emplace_back(rim.begin(), rim.end()).push_back(hull[0]);
    }
    return parts;
}

// Each is clockwise. Godot's own convex decomposition is not used, since it prints an error when it fails.
std::vector<Points> triangles_of(const Points& corners) {
    Variant polygon = Variant::packed(Type::vectors, corners.size());
    std::ranges::copy(corners, polygon.cells<Vec2>().begin());
    Variant indices = Object::singleton("Geometry2D").call("triangulate_polygon", polygon);
    std::vector<Points> triangles;
    for (std::span<std::uint32_t> rest = indices.cells<std::uint32_t>(); rest.size() >= 3; rest = rest.subspan(3)) {
        if (Points hull = hull_of({corners[rest[0]], corners[rest[1]], corners[rest[2]]}); hull.size() == 3) {
            triangles.push_back(std::move(hull));
        }
    }
    return triangles;
}

// Each part takes in the earlier ones that share an edge with it, wherever it then stays convex.
void join_neighbours(std::vector<Points>& parts) {
    const auto edge = [](Vec2 from, Vec2 to) { return std::array{from.x, from.y, to.x, to.y}; };
    std::map<std::array<float, 4>, std::size_t> owners;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        Points& part = parts[index];
        const Points triangle = part;
        for (std::size_t i = 0; i < triangle.size(); ++i) {
            const auto owner = owners.find(edge(triangle[(i + 1) % triangle.size()], triangle[i]));
            if (owner == owners.end()) {
                continue;
            }
            Points& other = parts[owner->second];
            Points both = part;
            both.insert(both.end(), other.begin(), other.end());
            both = hull_of(std::move(both));
            if (both.size() <= most_corners && are_equal_areas(area_of(part) + area_of(other), area_of(both))) {
                part = std::move(both);
                other.clear();
            }
        }
        for (std::size_t i = 0; i < part.size(); ++i) {
            owners[edge(part[i], part[(i + 1) % part.size()])] = index;
        }
    }
    std::erase(parts, Points());
}

} // namespace

double area_of(std::span<const Vec2> corners) {
    double twice = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        twice += turn_at(corners[0], corners[i - 1], corners[i]);
    }
    return twice / 2;
}

Points hull_of(Points points) {
    std::ranges::sort(points, {}, [](Vec2 it) { return std::pair(it.x, it.y); });
    if (points.size() < 3) {
        return points;
    }
    Points hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= start + 2 && turn_at(hull[hull.size() - 2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

std::vector<Points> convex_parts_of(const Points& corners) {
    const double area = std::abs(area_of(corners));
    if (area == 0) {
        return {};
    }
    if (const Points hull = hull_of(corners); are_equal_areas(area, area_of(hull))) {
        return fan_of(hull);
    }
    std::vector<Points> parts = triangles_of(corners);
    double covered = 0;
    for (const Points& part : parts) {
        covered += area_of(part);
    }
    if (!are_equal_areas(covered, area)) {
        return {};
    }
    join_neighbours(parts);
    return parts;
}

} // namespace motes::godot
