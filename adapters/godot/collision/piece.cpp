#include "godot/collision/piece.hpp"

#include <tuple>

namespace motes::godot {
namespace {

// Any that is further could overflow as it is stretched.
bool is_within_reach(Vec2 point) {
    return std::abs(point.x) + std::abs(point.y) < 1e9F;
}

void make_a_loop(Piece& polygon) {
    polygon.kind = Piece::Kind::chain;
    polygon.points.push_back(polygon.points.front());
}

} // namespace

Points Piece::corners() const {
    if (kind == Kind::box) {
        const Vec2 half = b * 0.5F;
        return {half * -1, {half.x, -half.y}, half, {-half.x, half.y}};
    }
    if (kind != Kind::capsule) {
        return points;
    }
    constexpr int sides_of_an_end = 24;
    Points all;
    for (const auto& [center, reach] : {std::pair(Vec2(), -radius), std::pair(b - a, radius)}) {
        for (int i = 0; i <= sides_of_an_end; ++i) {
            const float angle = std::numbers::pi_v<float> * static_cast<float>(i) / sides_of_an_end;
            all.push_back(center + Vec2{std::cos(angle), std::sin(angle)} * reach);
        }
    }
    return all;
}

bool Piece::operator<(const Piece& other) const {
    const auto key = [](const Piece& it) {
        return std::tuple(it.a.x, it.a.y, it.b.x, it.b.y, it.radius, it.kind, it.category);
    };
    const auto pair = [](Vec2 it) { return std::pair(it.x, it.y); };
    return key(*this) != key(other) ? key(*this) < key(other)
                                    : std::ranges::lexicographical_compare(points, other.points, {}, pair, pair);
}

std::vector<Piece> convex_pieces_of(std::vector<Piece> pieces) {
    std::vector<Piece> convex;
    for (Piece& piece : pieces) {
        if (!is_within_reach(piece.a + piece.b) || !std::isfinite(piece.radius) ||
            !std::ranges::all_of(piece.points, is_within_reach)) {
            continue;
        }
        if (piece.kind != Piece::Kind::polygon) {
            convex.push_back(std::move(piece));
        } else if (std::vector<Points> parts = convex_parts_of(piece.points); !parts.empty()) {
            for (Points& part : parts) {
                convex.push_back({piece.kind, piece.a, {}, 0, std::move(part), piece.category});
            }
        } else if (!piece.points.empty()) {
            make_a_loop(convex.emplace_back(std::move(piece)));
        }
    }
    return convex;
}

StretchedPiece::StretchedPiece(const Piece& piece, const Transform& stretch) : piece_(piece) {
    if (piece.kind == Piece::Kind::box && stretch.is_square()) {
        piece_.b = {length_of(stretch.x) * piece.b.x, length_of(stretch.y) * piece.b.y};
        return;
    }
    if (piece.kind == Piece::Kind::plane ||
        (piece.kind == Piece::Kind::capsule && (piece.radius == 0 || stretch.is_even()))) {
        piece_.radius *= stretch.scale();
        return;
    }
    Points& points = piece_.points = piece.corners();
    std::ranges::transform(points, points.begin(), [&](Vec2 it) { return stretch.turned(it); });
    if (piece.kind == Piece::Kind::ledge && stretch.determinant() < 0) {
        std::ranges::reverse(points);
    }
    // A World refuses a polygon that rounding has dented, or that has no inside, and a chain that has no length.
    constexpr float least = 0.01F;
    if (piece.kind != Piece::Kind::chain && piece.kind != Piece::Kind::ledge) {
        piece_.kind = Piece::Kind::polygon;
        points = hull_of(std::move(points));
        if (area_of(points) < least) {
            make_a_loop(piece_);
        }
    }
    if (std::ranges::all_of(points, [&](Vec2 it) { return length_of(it - points[0]) < least; })) {
        const Vec2 place = piece.a + piece.corners()[0];
        piece_ = {.kind = Piece::Kind::capsule, .a = place, .b = place, .category = piece.category};
    }
}

ColliderDef StretchedPiece::at(const Transform& transform) const {
    const auto& [kind, a, b, radius, points, category] = piece_;
    const Vec2 place = transform * a;
    const float rotation = degrees_of(transform.x);
    switch (kind) {
    case Piece::Kind::box: return {Box{place, b, rotation}, category};
    case Piece::Kind::plane: return {Plane{place, transform.turned_normal(b)}, category};
    case Piece::Kind::polygon: return {Polygon{points, place, rotation}, category};
    case Piece::Kind::chain:
    case Piece::Kind::ledge:
        return {
            Chain{.points = points, .position = place, .rotation = rotation, .one_sided = kind == Piece::Kind::ledge},
            category};
    case Piece::Kind::capsule: break;
    }
    return a != b ? ColliderDef{Segment{place, transform * b, radius}, category}
                  : ColliderDef{Circle{place, radius, rotation}, category};
}

} // namespace motes::godot
