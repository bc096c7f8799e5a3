#include "sim/collision/geometry.hpp"

#include "sim/collision/tile_grid.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

// Planes, boxes and capsules are worked on in their own axes.

Point in_own_axes(const ColliderState& collider, Point vector) {
    return {vector.dot(collider.axis), vector.dot(collider.axis.across())};
}

Point in_world_axes(const ColliderState& collider, Point vector) {
    return collider.axis * vector.x + collider.axis.across() * vector.y;
}

double sign_of(double value) {
    return value > 0 ? 1 : -1; // So a tie goes to the left, or up.
}

// How deep a particle is in a solid, or minus its gap, and which way is out.
struct Depth {
    double depth = 0;
    Point out;
};

Depth depth_in(const ColliderState& collider, Point at, double radius) {
    if (collider.kind == ColliderState::Kind::plane) {
        return {at.y + radius, {0, -1}};
    }
    if (collider.kind == ColliderState::Kind::box) {
        const double in_x = collider.size.x + radius - std::abs(at.x);
        const double in_y = collider.size.y + radius - std::abs(at.y);
        return in_x < in_y ? Depth{in_x, {sign_of(at.x), 0}} : Depth{in_y, {0, sign_of(at.y)}};
    }
    const Point from_core = {at.x - std::clamp(at.x, -collider.size.x, collider.size.x), at.y};
    const double distance = from_core.length();
    return {collider.size.y + radius - distance, distance > 1e-9 ? from_core * (1 / distance) : Point{0, -1}};
}

std::optional<Hit> cast_at_plane(Point from, Point way, double radius) {
    const double gap = std::max(-from.y - radius, 0.0);
    return way.y > 0 && gap <= way.y ? std::optional(Hit{gap / way.y, {0, -1}}) : std::nullopt;
}

std::optional<Hit> cast_at_box(Point from, Point way, Point half) {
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
    return entry.share >= 0 && entry.share <= std::min(exit, 1.0) ? std::optional(entry) : std::nullopt;
}

std::optional<Hit> cast_at_circle(Point from, Point way, double radius) {
    const double squared = way.dot(way);
    if (from.dot(way) >= 0) {
        return std::nullopt;
    }
    // From the nearest point of the line: the usual discriminant cancels when the way is long.
    const double nearest = -from.dot(way) / squared;
    const Point miss = from + way * nearest;
    const double room = radius * radius - miss.dot(miss);
    const double share = room < 0 ? 2 : std::max(nearest - std::sqrt(room / squared), 0.0);
    const Point at = from + way * share;
    return share <= 1 ? std::optional(Hit{share, at * (1 / at.length())}) : std::nullopt;
}

std::optional<Hit> cast_at_capsule(Point from, Point way, double half_length, double radius) {
    const double side = sign_of(from.y);
    const double gap = from.y * side - radius;
    // It can only meet the flat side that it faces, or else the end that it is beyond as it comes level with that.
    const double share = gap > 0 ? gap / -(way.y * side) : 0;
    if (gap > 0 && (way.y * side >= 0 || share > 1)) {
        return std::nullopt;
    }
    const double x = from.x + way.x * share;
    if (std::abs(x) < half_length) {
        return way.y * side < 0 ? std::optional(Hit{share, {0, side}}) : std::nullopt;
    }
    return cast_at_circle({from.x - sign_of(x) * half_length, from.y}, way, radius);
}

} // namespace

std::optional<Hit> cast(const ColliderState& collider, Point from, Point way, double radius) {
    if (collider.kind == ColliderState::Kind::grid) {
        return cast_at_grid(collider, from, way, radius);
    }
    from = in_own_axes(collider, from - collider.place);
    way = in_own_axes(collider, way);
    std::optional<Hit> hit = collider.kind == ColliderState::Kind::plane ? cast_at_plane(from, way, radius)
                             : collider.kind == ColliderState::Kind::box
                                 ? cast_at_box(from, way, collider.size + Point{radius, radius})
                                 : cast_at_capsule(from, way, collider.size.x, collider.size.y + radius);
    if (hit) {
        hit->normal = in_world_axes(collider, hit->normal);
    }
    return hit;
}

bool overlaps(const ColliderState& collider, Point at, double radius, bool with_platforms) {
    if (collider.kind == ColliderState::Kind::grid) {
        return overlaps_grid(collider, at, radius, with_platforms);
    }
    return depth_in(collider, in_own_axes(collider, at - collider.place), radius).depth > 0;
}

std::optional<Point> way_out(const ColliderState& collider, Point at, double radius) {
    if (collider.kind == ColliderState::Kind::grid) {
        return way_out_of_grid(collider, at, radius);
    }
    const Depth inside = depth_in(collider, in_own_axes(collider, at - collider.place), radius);
    return at + in_world_axes(collider, inside.out) * inside.depth;
}

} // namespace motes::detail
