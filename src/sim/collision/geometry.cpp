#include "sim/collision/geometry.hpp"

#include "sim/collision/tile_grid.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

// All but grids are worked on in their own axes.

double sign_of(double value) {
    return value > 0 ? 1 : -1; // So a tie goes to the left, or up.
}

// How deep a particle is in a solid, or minus its gap, and which way is out.
struct Depth {
    double depth = 0;
    Point out;
};

Depth depth_in_capsule(Point at, double half_length, double radius) {
    const Point from_core = {at.x - std::clamp(at.x, -half_length, half_length), at.y};
    const double distance = from_core.length();
    return {radius - distance, distance > 1e-9 ? from_core * (1 / distance) : Point{0, -1}};
}

// From inside, the nearest edge is the one whose line is nearest. From outside, it is one of those that face the point.
Depth depth_in_polygon(std::span<const Edge> edges, Point at, double radius) {
    Depth inside = {HUGE_VAL, {}};
    Depth outside = {-HUGE_VAL, {}};
    for (const Edge& edge : edges) {
        const Point seen = (at - edge.center).turned_back(edge.axis);
        if (seen.y >= 0) {
            inside = seen.y + radius < inside.depth ? Depth{seen.y + radius, edge.axis.across() * -1} : inside;
        } else if (const Depth near = depth_in_capsule(seen, edge.half_length, radius); near.depth > outside.depth) {
            outside = {near.depth, near.out.turned(edge.axis)};
        }
    }
    return outside.depth > -HUGE_VAL ? outside : inside;
}

std::span<const Edge> edges_of(const Shape& polygon) {
    return {polygon.data->edges.data(), polygon.data->edges.size()};
}

Depth depth_in(const Shape& shape, Point at, double radius) {
    const Solid& solid = shape.solid;
    at = (at - solid.place).turned_back(solid.axis);
    switch (solid.kind) {
    case Solid::Kind::plane: return {at.y + radius, {0, -1}};
    case Solid::Kind::box: {
        const double in_x = solid.size.x + radius - std::abs(at.x);
        const double in_y = solid.size.y + radius - std::abs(at.y);
        return in_x < in_y ? Depth{in_x, {sign_of(at.x), 0}} : Depth{in_y, {0, sign_of(at.y)}};
    }
    case Solid::Kind::polygon: return depth_in_polygon(edges_of(shape), at, solid.size.y + radius);
    default:
        return solid.is_one_sided && at.y > 0 ? Depth{} : depth_in_capsule(at, solid.size.x, solid.size.y + radius);
    }
}

Hit cast_at_plane(Point from, Point way, double radius) {
    const double gap = std::max(-from.y - radius, 0.0);
    return way.y > 0 && gap <= way.y ? Hit{gap / way.y, {0, -1}} : Hit();
}

Hit cast_at_box(Point from, Point way, Point half) {
    Hit entry = {-HUGE_VAL, {}};
    double exit = HUGE_VAL;
    const auto clip = [&](double start, double change, double reach, Point axis) {
        if (change == 0) {
            exit = std::abs(start) < reach ? exit : -HUGE_VAL;
            return;
        }
        const double sign = sign_of(change);
        exit = std::min(exit, (sign * reach - start) / change);
        if (const double share = (-sign * reach - start) / change; share > entry.share) {
            entry = {share, axis * -sign};
        }
    };
    clip(from.y, way.y, half.y, {0, 1});
    clip(from.x, way.x, half.x, {1, 0});
    return entry.share >= 0 && entry.share <= std::min(exit, 1.0) ? entry : Hit();
}

Hit cast_at_circle(Point from, Point way, double radius) {
    const double squared = way.dot(way);
    if (from.dot(way) >= 0) {
        return Hit();
    }
    // From the nearest point of the line: the usual discriminant cancels when the way is long.
    const double nearest = -from.dot(way) / squared;
    const Point miss = from + way * nearest;
    const double room = radius * radius - miss.dot(miss);
    const double share = room < 0 ? 2 : std::max(nearest - std::sqrt(room / squared), 0.0);
    const Point at = from + way * share;
    return share <= 1 ? Hit{share, at * (1 / at.length())} : Hit();
}

Hit cast_at_capsule(Point from, Point way, double half_length, double radius) {
    const double side = sign_of(from.y);
    const double gap = from.y * side - radius;
    // It can only meet the flat side that it faces, or else the end that it is beyond as it comes level with that.
    const double share = gap > 0 ? gap / -(way.y * side) : 0;
    if (gap > 0 && (way.y * side >= 0 || share > 1)) {
        return Hit();
    }
    const double x = from.x + way.x * share;
    if (std::abs(x) < half_length) {
        return way.y * side < 0 ? Hit{share, {0, side}} : Hit();
    }
    return cast_at_circle({from.x - sign_of(x) * half_length, from.y}, way, radius);
}

// From outside, it can only meet an edge that faces it.
Hit cast_at_polygon(std::span<const Edge> edges, Point from, Point way, double radius) {
    Hit first;
    for (const Edge& edge : edges) {
        const Point seen = (from - edge.center).turned_back(edge.axis);
        const Hit hit =
            seen.y < 0 ? cast_at_capsule(seen, way.turned_back(edge.axis), edge.half_length, radius) : Hit();
        if (hit.share < first.share) {
            first = Hit{hit.share, hit.normal.turned(edge.axis)};
        }
    }
    return first;
}

Hit cast_in_own_axes(const Shape& shape, Point from, Point way, double radius) {
    const Solid& solid = shape.solid;
    switch (solid.kind) {
    case Solid::Kind::plane: return cast_at_plane(from, way, radius);
    case Solid::Kind::box: return cast_at_box(from, way, solid.size + Point{radius, radius});
    case Solid::Kind::polygon: return cast_at_polygon(edges_of(shape), from, way, solid.size.y + radius);
    default: {
        const Hit hit = cast_at_capsule(from, way, solid.size.x, solid.size.y + radius);
        return hit && solid.is_one_sided && hit.normal.y >= 0 ? Hit() : hit;
    }
    }
}

// One that is level or upright is endless on three sides only.
Extent extent_of_plane(const Solid& plane) {
    const Point normal = plane.axis.across() * -1;
    const auto limit = [](double across, double along, double at, double side) {
        return along == 0 && across * side > 0 ? at : side * HUGE_VAL;
    };
    return {{limit(normal.x, normal.y, plane.place.x, -1), limit(normal.y, normal.x, plane.place.y, -1)},
            {limit(normal.x, normal.y, plane.place.x, 1), limit(normal.y, normal.x, plane.place.y, 1)}};
}

Extent extent_of_polygon(const Shape& polygon) {
    Extent extent = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (const Edge& edge : edges_of(polygon)) {
        const Point corner =
            (edge.center + edge.axis * edge.half_length).turned(polygon.solid.axis) + polygon.solid.place;
        extent = joined(extent, Extent::around(corner, corner, polygon.solid.size.y));
    }
    return extent;
}

} // namespace

Extent extent_of(const Shape& shape) {
    const auto [kind, is_one_sided, place, axis, size] = shape.solid;
    switch (kind) {
    case Solid::Kind::plane: return extent_of_plane(shape.solid);
    case Solid::Kind::box: {
        const Point reach = {std::abs(axis.x) * size.x + std::abs(axis.y) * size.y,
                             std::abs(axis.y) * size.x + std::abs(axis.x) * size.y};
        return {place - reach, place + reach};
    }
    case Solid::Kind::capsule: return Extent::around(place - axis * size.x, place + axis * size.x, size.y);
    case Solid::Kind::polygon: return extent_of_polygon(shape);
    default:
        return Extent::around(place,
                              place + Point(size.x * shape.data->grid().columns, size.y * shape.data->grid().rows), 0);
    }
}

Hit cast(const Shape& shape, Point from, Point way, double radius) {
    const Solid& solid = shape.solid;
    if (solid.kind == Solid::Kind::grid) {
        return cast_at_grid(shape, from, way, radius);
    }
    Hit hit =
        cast_in_own_axes(shape, (from - solid.place).turned_back(solid.axis), way.turned_back(solid.axis), radius);
    if (hit) {
        hit.normal = hit.normal.turned(solid.axis);
    }
    return hit;
}

bool overlaps(const Shape& shape, Point at, double radius, bool with_platforms) {
    return shape.solid.kind == Solid::Kind::grid ? overlaps_grid(shape, at, radius, with_platforms)
                                                 : depth_in(shape, at, radius).depth > 0;
}

std::optional<Point> way_out(const Shape& shape, Point at, double radius) {
    if (shape.solid.kind == Solid::Kind::grid) {
        return way_out_of_grid(shape, at, radius);
    }
    const Depth inside = depth_in(shape, at, radius);
    return at + inside.out.turned(shape.solid.axis) * inside.depth;
}

} // namespace motes::detail
