#include "sim/collision/collider_query.hpp"

namespace motes::detail {
namespace {

// Where a particle inside a box or capsule comes out, if it goes along the unit vector `direction`.
std::optional<Point> exit_along(const ColliderState& solid, Point at, Point direction, double radius) {
    const Point way = direction * ((solid.extent.max - solid.extent.min).length() + 4 * radius);
    const std::optional<Hit> hit = cast(solid, at + way, way * -1, radius);
    return hit ? std::optional(at + way * (1 - hit->share)) : std::nullopt;
}

} // namespace

ColliderQuery::ColliderQuery(const ColliderSet& colliders, int mask, std::optional<double> floor)
    : colliders_(colliders), mask_(mask) {
    if (floor) {
        floor_ = ColliderState{.place = {0, *floor}, .axis = {1, 0}};
    }
}

template <class Visit>
void ColliderQuery::for_each_near(Point a, Point b, double radius, const Visit& visit) const {
    if (floor_) {
        visit(*floor_, std::nullopt);
    }
    // The corner of a square particle reaches further than its radius.
    colliders_.for_each_near(Extent::around(a, b, radius * 1.5), mask_,
                             [&](std::uint32_t index) { visit(colliders_.all()[index], index); });
}

std::optional<ColliderHit> ColliderQuery::first_on(Point from, Point way, double radius,
                                                   const ColliderState* except) const {
    std::optional<ColliderHit> first;
    for_each_near(from, from + way, radius, [&](const ColliderState& collider, std::optional<std::uint32_t> index) {
        const std::optional<Hit> hit = &collider != except ? cast(collider, from, way, radius) : std::nullopt;

        if (hit && (!first || std::pair(hit->share, index) < std::pair(first->share, first->collider))) {
            first = ColliderHit{*hit, index};
        }
    });
    met_collider_ = met_collider_ || (first && first->collider);
    return first;
}

const ColliderState* ColliderQuery::covering(Point at, double radius, bool with_platforms) const {
    const ColliderState* found = nullptr;
    for_each_near(at, at, radius, [&](const ColliderState& collider, std::optional<std::uint32_t> index) {
        if (overlaps(collider, at, radius, with_platforms)) {
            met_collider_ = met_collider_ || index;
            found = found == nullptr || collider.handle.id < found->handle.id ? &collider : found;
        }
    });
    return found;
}

std::optional<Point> ColliderQuery::escape(Point at, double radius, double lift, int tries) const {
    const ColliderState* const solid = covering(at, radius);
    if (solid == nullptr) {
        return at;
    }
    const std::optional<Point> nearest = tries > 0 ? way_out(*solid, at, radius + lift) : std::nullopt;
    if (!nearest) {
        return std::nullopt;
    }
    const bool has_sides = solid->kind == ColliderState::Kind::box || solid->kind == ColliderState::Kind::capsule;
    const std::optional<ColliderHit> block = has_sides ? first_on(at, *nearest - at, radius, solid) : std::nullopt;
    // Of two that it is inside, it leaves the shallower first.
    const ColliderState* const other = !block            ? nullptr
                                       : block->collider ? &colliders_.all()[*block->collider]
                                                         : &*floor_;
    const bool is_shallower = other != nullptr && overlaps(*other, at, radius) &&
                              (*nearest - at).length() < (way_out(*other, at, radius).value_or(at) - at).length();
    if (!block || is_shallower) {
        return escape(*nearest, radius, lift, tries - 1);
    }
    // The short way leads into something else, as it does under a foot. So it squeezes out along that.
    std::optional<Point> best;
    for (const double side : {1.0, -1.0}) {
        std::optional<Point> out = exit_along(*solid, at, block->normal.across() * side, radius + lift);
        out = out && !first_on(at, *out - at, radius, solid) ? escape(*out, radius, lift, tries - 1) : std::nullopt;
        best = out && (!best || (*out - at).length() < (*best - at).length()) ? out : best;
    }
    return best;
}

} // namespace motes::detail
