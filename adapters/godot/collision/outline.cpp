#include "godot/collision/outline.hpp"

namespace motes::godot {
namespace {

using Kind = Piece::Kind;

Points points_of(Variant array) {
    const std::span<const Vec2> points = array.cells<Vec2>();
    return {points.begin(), points.end()};
}

// It goes on from the last piece if it can.
void add_edge(Kind kind, Vec2 anchor, Vec2 from, Vec2 to, std::vector<Piece>& pieces) {
    if (!pieces.empty() && pieces.back().kind == kind && pieces.back().a == anchor &&
        pieces.back().points.back() == from) {
        pieces.back().points.push_back(to);
    } else {
        pieces.push_back({.kind = kind, .a = anchor, .points = {from, to}});
    }
}

void add_segments(std::span<const Vec2> ends, bool is_one_way, std::vector<Piece>& pieces) {
    for (; ends.size() >= 2; ends = ends.subspan(2)) {
        if (!is_one_way) {
            add_edge(Kind::chain, {}, ends[0], ends[1], pieces);
        } else if (ends[0].x != ends[1].x) {
            const auto [left, right] = std::ranges::minmax(ends.first(2), {}, &Vec2::x);
            add_edge(Kind::ledge, {}, left, right, pieces);
        }
    }
}

void add_shape(const Variant& shape, bool is_one_way, std::vector<Piece>& pieces) {
    const std::string type = shape.call("get_class").text();
    if (type == "RectangleShape2D") {
        add_piece({Kind::box, {}, shape.get("size").as<Vec2>()}, is_one_way, pieces);
    } else if (type == "CircleShape2D" || type == "CapsuleShape2D") {
        const float radius = shape.get("radius").real();
        const float reach = std::max(shape.get("height").real() / 2 - radius, 0.0F);
        add_piece({Kind::capsule, {0, -reach}, {0, reach}, radius}, is_one_way, pieces);
    } else if (type == "SegmentShape2D") {
        add_segments(std::array{shape.get("a").as<Vec2>(), shape.get("b").as<Vec2>()}, is_one_way, pieces);
    } else if (type == "WorldBoundaryShape2D") {
        const auto normal = shape.get("normal").as<Vec2>();
        pieces.push_back({Kind::plane, normal * shape.get("distance").real(), normal});
    } else if (type == "ConvexPolygonShape2D") {
        Points points = points_of(shape.get("points"));
        std::erase_if(points, [](Vec2 it) { return !std::isfinite(it.x + it.y); });
        add_piece({.kind = Kind::polygon, .points = hull_of(std::move(points))}, is_one_way, pieces);
    } else if (type == "ConcavePolygonShape2D") {
        add_segments(points_of(shape.get("segments")), is_one_way, pieces);
    }
}

} // namespace

void add_piece(Piece piece, bool is_one_way, std::vector<Piece>& pieces) {
    if (!is_one_way) {
        pieces.push_back(std::move(piece));
        return;
    }
    Points corners = piece.corners();
    if (area_of(corners) < 0) {
        std::ranges::reverse(corners);
    }
    std::vector<Piece> ledges;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (const Vec2 next = corners[(i + 1) % corners.size()]; next.x > corners[i].x) {
            add_edge(Kind::ledge, piece.a, corners[i], next, ledges);
        }
    }
    for (Piece& ledge : ledges) {
        pieces.emplace_back(std::move(ledge)).category = piece.category;
    }
}

std::vector<Piece> pieces_of_shape(Object node) {
    constexpr int builds_segments = 1;
    const Variant settings = node;
    const bool is_one_way = settings.get("one_way_collision").as<bool>();
    std::vector<Piece> pieces;
    if (!node.is("CollisionPolygon2D")) {
        add_shape(settings.get("shape"), is_one_way, pieces);
    } else if (Points points = points_of(settings.get("polygon"));
               settings.get("build_mode").integer() != builds_segments) {
        add_piece({.kind = Kind::polygon, .points = std::move(points)}, is_one_way, pieces);
    } else {
        for (std::size_t i = 0; i < points.size(); ++i) {
            add_segments(std::array{points[i], points[(i + 1) % points.size()]}, is_one_way, pieces);
        }
    }
    const std::uint16_t category = category_of(node.call("get_parent").get("collision_layer"));
    for (Piece& piece : pieces) {
        piece.category = category;
    }
    return pieces;
}

} // namespace motes::godot
