#include "sim/collision/make_collider.hpp"

#include "sim/world/axes.hpp"

namespace motes::detail {
namespace {

Edge edge_between(Point from, Point to) {
    const Point half = (to - from) * 0.5;
    const double length = half.length();
    return {from + half, length > 0 ? half * (1 / length) : Point(1, 0), length};
}

void reverse_edges(Array<Edge>& edges) {
    std::reverse(edges.begin(), edges.end());
    for (Edge& edge : edges) {
        edge.axis = edge.axis * -1;
    }
}

// Checks each of the game's shapes, and puts it in pixels.
class Converter {
public:
    Converter(const WorldState& world, ShapeData* data) : world_(world), axes_(world.def.axes), data_(data) {}

    std::optional<Solid> operator()(const Plane& plane) const {
        if (!world_.accepts(plane.point, "a plane's point") || !world_.accepts(plane.normal, "a plane's normal") ||
            !holds(plane.normal != Vec2{}, Problem::out_of_range, "a plane's normal must not be 0")) {
            return std::nullopt;
        }
        const Point normal = other_direction(axes_, plane.normal);
        return Solid{.kind = Solid::Kind::plane,
                     .place = axes_.to_pixels(plane.point),
                     .axis = normal.across() * (1 / normal.length())};
    }

    std::optional<Solid> operator()(const Box& box) const {
        if (!world_.accepts(box.center, "a box's centre") || !accepts_length(box.size.x, "a box's width") ||
            !accepts_length(box.size.y, "a box's height") || !accepts_angle(box.rotation, "a box's rotation")) {
            return std::nullopt;
        }
        return Solid{.kind = Solid::Kind::box,
                     .place = axes_.to_pixels(box.center),
                     .axis = axis_at(box.rotation),
                     .size = Point(box.size) * (axes_.pixels_per_unit / 2.0)};
    }

    std::optional<Solid> operator()(const Circle& circle) const {
        if (!world_.accepts(circle.center, "a circle's centre") || !accepts_length(circle.radius, "a radius") ||
            !accepts_angle(circle.rotation, "a circle's rotation")) {
            return std::nullopt;
        }
        return Solid{.kind = Solid::Kind::capsule,
                     .place = axes_.to_pixels(circle.center),
                     .axis = axis_at(circle.rotation),
                     .size = {0, double{circle.radius} * axes_.pixels_per_unit}};
    }

    std::optional<Solid> operator()(const Segment& segment) const {
        if (!world_.accepts(segment.from, "a segment's end") || !world_.accepts(segment.to, "a segment's end") ||
            !accepts_length(segment.radius, "a radius")) {
            return std::nullopt;
        }
        const Edge edge = edge_between(axes_.to_pixels(segment.from), axes_.to_pixels(segment.to));
        return Solid{.kind = Solid::Kind::capsule,
                     .place = edge.center,
                     .axis = edge.axis,
                     .size = {edge.half_length, double{segment.radius} * axes_.pixels_per_unit}};
    }

    std::optional<Solid> operator()(const Polygon& polygon) const {
        const auto count = static_cast<double>(polygon.points.size());
        if (!world_.accepts(count, 3, limits::polygon_points, "the number of a polygon's points") ||
            !accepts_outline(polygon) || !make_edges(polygon.points, true) || !make_clockwise_and_check()) {
            return std::nullopt;
        }
        data_->finish_edges();
        return outlined(Solid::Kind::polygon, polygon);
    }

    std::optional<Solid> operator()(const Chain& chain) const {
        const auto count = static_cast<double>(chain.points.size());
        if (!world_.accepts(count, 2, limits::chain_points, "the number of a chain's points") ||
            !accepts_outline(chain) || !make_edges(chain.points, chain.closed) ||
            !holds(!data_->edges.empty(), Problem::out_of_range, "a chain's points are all in one place")) {
            return std::nullopt;
        }
        if (axes_.y_up) { // In a mirror, its two sides change places.
            reverse_edges(data_->edges);
        }
        data_->finish_edges();
        Solid solid = outlined(Solid::Kind::capsule, chain);
        solid.is_one_sided = chain.one_sided;
        return solid;
    }

    std::optional<Solid> operator()(TileGrid grid) const {
        const std::ptrdiff_t row_bytes = std::ptrdiff_t{grid.columns} * grid.cell_bytes;
        const double smallest = 0.0625 / axes_.pixels_per_unit;
        const double largest = 1e6 / axes_.pixels_per_unit;
        const auto is_tile = [](Tile tile) { return tile <= Tile::ceiling_down; };
        if (!holds(grid.cells != nullptr || grid.copy, Problem::bad_call, "a grid has no cells") ||
            !holds(grid.cell_bytes == 1 || grid.cell_bytes == 2 || grid.cell_bytes == 4, Problem::out_of_range,
                   "a grid's cell_bytes must be 1, 2 or 4") ||
            !world_.accepts(grid.columns, 1, limits::grid_side, "a grid's columns") ||
            !world_.accepts(grid.rows, 1, limits::grid_side, "a grid's rows") ||
            !holds(grid.pitch == 0 || grid.pitch >= row_bytes || grid.pitch <= -row_bytes, Problem::out_of_range,
                   "a grid's pitch is in bytes, and must be at least a row's") ||
            !holds(std::all_of(grid.kinds.begin(), grid.kinds.end(), is_tile), Problem::out_of_range,
                   "one of a grid's kinds is not a kind of tile") ||
            !world_.accepts(grid.origin, "a grid's origin") ||
            !world_.accepts(grid.tile_size.x, smallest, largest, "a tile's width") ||
            !world_.accepts(grid.tile_size.y, smallest, largest, "a tile's height")) {
            return std::nullopt;
        }
        grid.pitch = grid.pitch == 0 ? row_bytes : grid.pitch;
        if (!holds(data_ == nullptr || data_->set_grid(grid), Problem::out_of_memory,
                   "out of memory for a grid's tiles")) {
            return std::nullopt;
        }
        return Solid{
            .kind = Solid::Kind::grid, .place = axes_.to_pixels(grid.origin), .size = axes_.to_pixels(grid.tile_size)};
    }

private:
    template <class Outline>
    bool accepts_outline(const Outline& outline) const {
        return world_.accepts(outline.position, "a collider's position") &&
               accepts_angle(outline.rotation, "a collider's rotation") && accepts_length(outline.radius, "a radius") &&
               std::all_of(outline.points.begin(), outline.points.end(),
                           [&](Vec2 point) { return world_.accepts(point, "a collider's point"); });
    }

    template <class Outline>
    Solid outlined(Solid::Kind kind, const Outline& outline) const {
        return {.kind = kind,
                .place = axes_.to_pixels(outline.position),
                .axis = axis_at(outline.rotation),
                .size = {0, double{outline.radius} * axes_.pixels_per_unit}};
    }

    // A point that repeats the one before it makes no edge, and nor does one that only rounding parts from it.
    bool make_edges(std::span<const Vec2> points, bool is_closed) const {
        if (!holds(data_->edges.reserve(points.size()), Problem::out_of_memory,
                   "out of memory for a collider's points")) {
            return false;
        }
        Point from = axes_.to_pixels(points[0]);
        for (std::size_t i = 1; i < points.size() + (is_closed ? 1 : 0); ++i) {
            const Point to = axes_.to_pixels(points[i % points.size()]);
            if ((to - from).length() > 1e-3) {
                data_->edges.push_reserved(edge_between(std::exchange(from, to), to));
            }
        }
        return true;
    }

    // A corner may be a little hollow, as rounding leaves one that lies on a straight side.
    bool make_clockwise_and_check() const {
        Array<Edge>& edges = data_->edges;
        double area = 0;
        double far = 0;
        for (const Edge& edge : edges) {
            area += (edge.center - edges[0].center).cross(edge.axis) * edge.half_length;
            far = std::max(far, edge.center.length() + edge.half_length);
        }
        if (area < 0) {
            reverse_edges(edges);
        }
        const auto has_all_behind = [&](const Edge& edge) {
            return std::all_of(edges.begin(), edges.end(), [&](const Edge& other) {
                const Point way = other.center + other.axis * other.half_length - edge.center;
                return edge.axis.cross(way) >= -far * 0x1p-21 * (1 + way.length() / edge.half_length);
            });
        };
        return holds(std::all_of(edges.begin(), edges.end(), has_all_behind), Problem::out_of_range,
                     "a polygon must be convex, with its points in order; use several, or a closed chain") &&
               holds(std::abs(area) > 1e-6, Problem::out_of_range,
                     "a polygon's points are all on one line; use a segment");
    }

    Point axis_at(float degrees) const {
        const SinCos turn = sin_cos(other_angle(axes_, degrees));
        return {turn.cos, turn.sin};
    }

    bool accepts_angle(float degrees, std::string_view what) const {
        return world_.accepts(degrees, -limits::number, limits::number, what);
    }

    bool accepts_length(float length, std::string_view what) const {
        return world_.accepts(length, 0, limits::number / axes_.pixels_per_unit, what);
    }

    bool holds(bool is_so, Problem problem, std::string_view message) const {
        if (!is_so) {
            world_.refuse(problem, message);
        }
        return is_so;
    }

    const WorldState& world_;
    const Axes& axes_;
    ShapeData* data_;
};

} // namespace

std::optional<ColliderForm> make_collider(const WorldState& world, const ColliderDef& def, ShapeData* data) {
    const std::optional<Solid> solid = std::visit(Converter(world, data), def.shape);
    if (!solid) {
        return std::nullopt;
    }
    return ColliderForm{static_cast<std::uint8_t>(def.shape.index()), *solid, def.category, def.tag};
}

} // namespace motes::detail
