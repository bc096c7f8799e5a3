#include "godot/collision/outline.hpp"

namespace motes::godot {
namespace {

using Kind = Piece::Kind;

void add_shape(const Variant& shape, bool is_one_way, std::uint16_t category, std::vector<Piece>& pieces) {
    const std::string type = shape.call("get_class").text();
    const auto add = [&](Kind kind, Vec2 a, Vec2 b, float radius = 0) {
        pieces.push_back({kind, a, b, radius, category});
    };
    if (type == "RectangleShape2D") {
        const auto size = shape.get("size").as<Vec2>();
        is_one_way ? add(Kind::capsule, size * -0.5F, {size.x / 2, -size.y / 2}) : add(Kind::box, {}, size);
    } else if (type == "CircleShape2D" || type == "CapsuleShape2D") {
        const float radius = shape.get("radius").real();
        const float reach = std::max(shape.get("height").real() / 2 - radius, 0.0F);
        add(Kind::capsule, {0, -reach}, {0, reach}, radius);
    } else if (type == "SegmentShape2D") {
        add(Kind::capsule, shape.get("a").as<Vec2>(), shape.get("b").as<Vec2>());
    } else if (type == "WorldBoundaryShape2D") {
        const auto normal = shape.get("normal").as<Vec2>();
        add(Kind::plane, normal * shape.get("distance").real(), normal);
    } else if (type == "ConvexPolygonShape2D") {
        add_polygon(shape.get("points").cells<Vec2>(), is_one_way, category, pieces);
    } else if (type == "ConcavePolygonShape2D") {
        Variant segments = shape.get("segments");
        for (std::span<Vec2> ends = segments.cells<Vec2>(); ends.size() >= 2; ends = ends.subspan(2)) {
            add(Kind::capsule, ends[0], ends[1]);
        }
    }
}

ColliderDef collider_of(const Piece& piece, const Transform& transform) {
    const Vec2 a = transform * piece.a;
    if (piece.kind == Kind::box) {
        const Vec2 size = {length_of(transform.x) * piece.b.x, length_of(transform.y) * piece.b.y};
        return {Box{a, size, degrees_of(transform.x)}, piece.category};
    }
    if (piece.kind == Kind::plane) {
        return {Plane{a, transform.turned_normal(piece.b)}, piece.category};
    }
    const float radius = piece.radius * transform.scale();
    return piece.a == piece.b ? ColliderDef{Circle{a, radius}, piece.category}
                              : ColliderDef{Segment{a, transform * piece.b, radius}, piece.category};
}

// Of a box, or of an upright capsule.
std::vector<Vec2> corners_of(const Piece& piece) {
    if (piece.kind == Kind::box) {
        const Vec2 half = piece.b * 0.5F;
        return {piece.a - half, piece.a + Vec2{half.x, -half.y}, piece.a + half, piece.a + Vec2{-half.x, half.y}};
    }
    constexpr int sides_of_an_end = 24;
    std::vector<Vec2> corners;
    for (const auto& [center, radius] : {std::pair(piece.a, -piece.radius), std::pair(piece.b, piece.radius)}) {
        for (int i = 0; i <= sides_of_an_end; ++i) {
            const float angle = std::numbers::pi_v<float> * static_cast<float>(i) / sides_of_an_end;
            corners.push_back(center + Vec2{std::cos(angle), std::sin(angle)} * radius);
        }
    }
    return corners;
}

// A World has no ellipses or slanted boxes, so it is given their edges.
void add_piece(const Piece& piece, const Transform& transform, std::vector<ColliderDef>& colliders) {
    if (piece.kind == Kind::box ? transform.is_square() : piece.radius == 0 || transform.is_even()) {
        colliders.push_back(collider_of(piece, transform));
        return;
    }
    std::vector<Piece> edges;
    add_polygon(corners_of(piece), false, piece.category, edges);
    for (const Piece& edge : edges) {
        colliders.push_back(collider_of(edge, transform));
    }
}

void add_cells(const Cells& cells, const Transform& transform, std::vector<ColliderDef>& colliders) {
    static constexpr std::array kinds = {Tile::empty, Tile::solid, Tile::platform};
    const int rows = static_cast<int>(cells.tiles.size()) / cells.columns;
    const Vec2 size = cells.tile_size;
    if (transform.x.y == 0 && transform.y.x == 0 && transform.x.x > 0 && transform.y.y > 0) {
        colliders.push_back({TileGrid{.cells = cells.tiles.data(),
                                      .columns = cells.columns,
                                      .rows = rows,
                                      .origin = transform * cells.origin,
                                      .tile_size = transform.turned(size),
                                      .kinds = kinds},
                             cells.category});
        return;
    }
    // A grid cannot turn, so each run of tiles in a row is a shape of its own.
    for (int y = 0; y < rows; ++y) {
        const auto row = cells.tiles.begin() + std::ptrdiff_t{y} * cells.columns;
        for (auto first = row, end = row; first != row + cells.columns; first = end) {
            end = std::find_if(first, row + cells.columns, [&](Tile tile) { return tile != *first; });
            const Rect run = {cells.origin +
                                  Vec2{static_cast<float>(first - row) * size.x, static_cast<float>(y) * size.y},
                              {static_cast<float>(end - first) * size.x, size.y}};
            if (*first == Tile::solid) {
                add_piece({Kind::box, run.center(), run.size, 0, cells.category}, transform, colliders);
            } else if (*first == Tile::platform) {
                add_piece({Kind::capsule, run.position, {run.end().x, run.position.y}, 0, cells.category}, transform,
                          colliders);
            }
        }
    }
}

} // namespace

void add_polygon(std::span<const Vec2> corners, bool is_one_way, std::uint16_t category, std::vector<Piece>& pieces) {
    const auto after = [&](std::size_t i) { return corners[(i + 1) % corners.size()]; };
    float winding = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        winding += corners[i].x * after(i).y - after(i).x * corners[i].y;
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (corners[i] != after(i) && (!is_one_way || (after(i).x - corners[i].x) * winding > 0)) {
            pieces.push_back({Kind::capsule, corners[i], after(i), 0, category});
        }
    }
}

Outline outline_of_shape(Object node) {
    const Variant settings = node;
    const std::uint16_t category = category_of(node.call("get_parent").get("collision_layer"));
    const bool is_one_way = settings.get("one_way_collision").as<bool>();
    Outline outline;
    if (node.is("CollisionPolygon2D")) {
        add_polygon(settings.get("polygon").cells<Vec2>(), is_one_way, category, outline.pieces);
    } else {
        add_shape(settings.get("shape"), is_one_way, category, outline.pieces);
    }
    return outline;
}

std::vector<ColliderDef> colliders_of(const Outline& outline, const Transform& transform) {
    std::vector<ColliderDef> colliders;
    for (const Piece& piece : outline.pieces) {
        add_piece(piece, transform, colliders);
    }
    if (!outline.cells.tiles.empty()) {
        add_cells(outline.cells, transform, colliders);
    }
    return colliders;
}

} // namespace motes::godot
