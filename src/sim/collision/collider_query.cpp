#include "sim/collision/collider_query.hpp"

#include <numbers>

namespace motes::detail {
namespace {

// To a collider that turns, a straight way is a curve. It is followed in straight pieces of this many degrees.
constexpr double turn_of_a_piece = 6;

// How far from a path the straight pieces can be that stand for it. For the carrier there is only one.
double bend_of(const Path& path, const ColliderMotion* carrier) {
    constexpr double radians = std::numbers::pi / 180;
    const double length = std::abs(path.way.x) + std::abs(path.way.y);
    if (carrier == nullptr || carrier->turn == 0) {
        return length * turn_of_a_piece * radians / 4;
    }
    const double turn = std::max(std::abs(carrier->turn), turn_of_a_piece) * radians;
    return (length + carrier->travel.length() + (path.from - carrier->start).length() * turn) * turn;
}

} // namespace

ColliderQuery::ColliderQuery(const ColliderSet& colliders, int mask, std::optional<double> floor, bool sees_motion)
    : colliders_(colliders), mask_(mask), sees_motion_(sees_motion) {
    if (floor) {
        floor_ = ColliderPart{.solid = {.place = {0, *floor}}};
    }
}

template <class Visit>
void ColliderQuery::for_each_near(Point a, Point b, double radius, const Visit& visit) const {
    if (floor_) {
        visit(Obstacle{&*floor_});
    }
    // The corner of a square particle reaches further than its radius.
    colliders_.tree().for_each_near(Extent::around(a, b, radius * 1.5), mask_, [&](std::uint32_t index) {
        const ColliderPart& part = colliders_.part(index);
        visit(Obstacle{&part, sees_movers() ? colliders_.motion_of(part.collider) : nullptr});
    });
}

ColliderHit ColliderQuery::first_on(const Path& path, double radius, Obstacle carrier, Obstacle except) const {
    ColliderHit first;
    for_each_near(path.from, path.from + path.way, radius + (sees_movers() ? bend_of(path, carrier.motion) : 0),
                  [&](Obstacle obstacle) {
                      const ColliderHit hit = obstacle.part != except.part
                                                  ? cast_at(obstacle, path, radius, obstacle.motion == carrier.motion)
                                                  : ColliderHit();
                      if (hit && (!first || hit.share < first.share ||
                                  (hit.share == first.share && is_older(obstacle, first.obstacle)))) {
                          first = hit;
                      }
                  });
    met_collider_ = met_collider_ || (first && !first.obstacle.is_own_floor());
    return first;
}

Obstacle ColliderQuery::covering(Point at, double radius, double time, bool with_platforms) const {
    Obstacle found;
    for_each_near(at, at, radius, [&](Obstacle obstacle) {
        if (overlaps(shape_of(obstacle), obstacle.carry(at, time, 1), radius, with_platforms)) {
            met_collider_ = met_collider_ || !obstacle.is_own_floor();
            const bool moves = obstacle.motion != nullptr;
            found =
                !found || (moves != (found.motion != nullptr) ? moves : is_older(obstacle, found)) ? obstacle : found;
        }
    });
    return found;
}

std::optional<Point> ColliderQuery::escape(Point at, double radius, double lift, double time, int tries) const {
    const Obstacle inside = covering(at, radius, time);
    if (!inside) {
        return at;
    }
    const std::optional<Point> nearest = tries > 0 ? way_out_of(inside, at, radius + lift, time) : std::nullopt;
    if (!nearest) {
        return std::nullopt;
    }
    const auto first_towards = [&](Point to) { return first_on({at, to - at, time, time}, radius, {}, inside); };
    const Solid::Kind kind = inside.part->solid.kind;
    const bool has_sides = kind != Solid::Kind::plane && kind != Solid::Kind::grid;
    const ColliderHit block = has_sides || inside.motion != nullptr ? first_towards(*nearest) : ColliderHit();
    // What moves must give way. Squeezed along that, a particle would come out on the far side of a thin wall.
    const bool has_right_of_way = inside.motion == nullptr && block.obstacle.motion != nullptr;
    if (!block || has_right_of_way || is_shallowest(inside, {at, *nearest - at, time, time}, radius)) {
        return escape(*nearest, radius, lift, time, tries - 1);
    }
    // The short way leads into something else, as it does under a foot. So it squeezes out along that.
    if (!has_sides) {
        return std::nullopt;
    }
    std::optional<Point> best;
    for (const double side : {1.0, -1.0}) {
        std::optional<Point> out = exit_along(inside, at, block.normal.across() * side, radius + lift, time);
        out = out && !first_towards(*out) ? escape(*out, radius, lift, time, tries - 1) : std::nullopt;
        best = out && (!best || (*out - at).length() < (*best - at).length()) ? out : best;
    }
    return best;
}

Shape ColliderQuery::shape_of(Obstacle obstacle) const {
    return obstacle.is_own_floor() ? Shape{obstacle.part->solid} : colliders_.shape_of(*obstacle.part);
}

bool ColliderQuery::is_older(Obstacle a, Obstacle b) const {
    const auto rank = [&](Obstacle it) {
        return std::pair(it.is_own_floor() ? 0 : colliders_[it.part->collider].handle.id, it.part->number);
    };
    return rank(a) < rank(b);
}

// A part lies where the tick leaves it, so each point of the way is taken to where the part would carry it.
ColliderHit ColliderQuery::cast_at(Obstacle obstacle, const Path& path, double radius, bool bends) const {
    const auto time_at = [&](double share) { return path.start + (path.end - path.start) * share; };
    if (obstacle.motion == nullptr) {
        const Hit hit = cast(shape_of(obstacle), path.from, path.way, radius);
        return hit ? ColliderHit{hit, obstacle, path.from + path.way * hit.share, time_at(hit.share)} : ColliderHit();
    }
    const ColliderMotion& motion = *obstacle.motion;
    const int pieces =
        bends ? 1 : 1 + static_cast<int>(std::abs(motion.turn) * (path.end - path.start) / turn_of_a_piece);
    Point from = motion.carry(path.from, path.start, 1);
    for (int piece = 0; piece < pieces; ++piece) {
        const double share = (piece + 1.0) / pieces;
        const Point to = motion.carry(path.from + path.way * share, time_at(share), 1);
        if (const Hit hit = cast(shape_of(obstacle), from, to - from, radius)) {
            const double whole = (piece + hit.share) / pieces;
            const double time = time_at(whole);
            return ColliderHit{{whole, motion.turned(hit.normal, 1, time), hit.cell},
                               obstacle,
                               motion.carry(from + (to - from) * hit.share, 1, time),
                               time};
        }
        from = to;
    }
    return {};
}

std::optional<Point> ColliderQuery::way_out_of(Obstacle obstacle, Point at, double radius, double time) const {
    const std::optional<Point> out = way_out(shape_of(obstacle), obstacle.carry(at, time, 1), radius);
    return out ? std::optional(obstacle.carry(*out, 1, time)) : std::nullopt;
}

// Of several that a particle is inside, it leaves the shallowest first, if nothing else is in the way.
bool ColliderQuery::is_shallowest(Obstacle inside, const Path& exit, double radius) const {
    bool is_so = true;
    for_each_near(exit.from, exit.from + exit.way, radius, [&](Obstacle other) {
        const Point at = exit.from;
        if (other.part != inside.part && cast_at(other, exit, radius)) {
            is_so = is_so && overlaps(shape_of(other), other.carry(at, exit.start, 1), radius) &&
                    exit.way.length() < (way_out_of(other, at, radius, exit.start).value_or(at) - at).length();
        }
    });
    return is_so;
}

// Where a particle inside it comes out, if it goes along the unit vector `direction`.
std::optional<Point> ColliderQuery::exit_along(Obstacle obstacle, Point at, Point direction, double radius,
                                               double time) const {
    const Extent extent = extent_of(shape_of(obstacle));
    const Point way = direction * ((extent.max - extent.min).length() + 4 * radius);
    const ColliderHit hit = cast_at(obstacle, {at + way, way * -1, time, time}, radius);
    return hit ? std::optional(hit.at) : std::nullopt;
}

} // namespace motes::detail
