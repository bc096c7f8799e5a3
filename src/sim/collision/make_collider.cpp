#include "sim/collision/make_collider.hpp"

#include "sim/world/axes.hpp"

namespace motes::detail {
namespace {

// Checks each of the game's shapes, and puts it in pixels.
class Converter {
public:
    explicit Converter(const WorldState& world) : world_(world), axes_(world.def.axes) {}

    std::optional<ColliderState> operator()(const Plane& plane) const {
        if (!world_.accepts(plane.point, "a plane's point") || !world_.accepts(plane.normal, "a plane's normal") ||
            !holds(plane.normal != Vec2{}, Problem::out_of_range, "a plane's normal must not be 0")) {
            return std::nullopt;
        }
        const Point normal = other_direction(axes_, plane.normal);
        const Point place = axes_.to_pixels(plane.point);
        // One that is level or upright is endless on three sides only.
        const auto limit = [](double across, double along, double at, double side) {
            return along == 0 && across * side > 0 ? at : side * HUGE_VAL;
        };
        return ColliderState{
            .kind = ColliderState::Kind::plane,
            .place = place,
            .axis = normal.across() * (1 / normal.length()),
            .extent = {{limit(normal.x, normal.y, place.x, -1), limit(normal.y, normal.x, place.y, -1)},
                       {limit(normal.x, normal.y, place.x, 1), limit(normal.y, normal.x, place.y, 1)}}};
    }

    std::optional<ColliderState> operator()(const Box& box) const {
        if (!world_.accepts(box.center, "a box's centre") || !accepts_length(box.size.x, "a box's width") ||
            !accepts_length(box.size.y, "a box's height") ||
            !world_.accepts(box.rotation, -limits::number, limits::number, "a box's rotation")) {
            return std::nullopt;
        }
        const SinCos turn = sin_cos(other_angle(axes_, box.rotation));
        return solid(ColliderState::Kind::box, axes_.to_pixels(box.center), {turn.cos, turn.sin},
                     Point(box.size) * (axes_.pixels_per_unit / 2.0));
    }

    std::optional<ColliderState> operator()(const Circle& circle) const {
        if (!world_.accepts(circle.center, "a circle's centre")) {
            return std::nullopt;
        }
        return (*this)(Segment{circle.center, circle.center, circle.radius});
    }

    std::optional<ColliderState> operator()(const Segment& segment) const {
        if (!world_.accepts(segment.from, "a segment's end") || !world_.accepts(segment.to, "a segment's end") ||
            !accepts_length(segment.radius, "a radius")) {
            return std::nullopt;
        }
        const Point from = axes_.to_pixels(segment.from);
        const Point half = (Point(axes_.to_pixels(segment.to)) - from) * 0.5;
        const double length = half.length();
        return solid(ColliderState::Kind::capsule, from + half, length > 0 ? half * (1 / length) : Point(1, 0),
                     {length, double{segment.radius} * axes_.pixels_per_unit});
    }

    std::optional<ColliderState> operator()(TileGrid grid) const {
        const std::ptrdiff_t row_bytes = std::ptrdiff_t{grid.columns} * grid.cell_bytes;
        const double smallest = 0.0625 / axes_.pixels_per_unit;
        const double largest = 1e6 / axes_.pixels_per_unit;
        if (!holds(grid.cells != nullptr, Problem::bad_call, "a grid has no cells") ||
            !holds(grid.cell_bytes == 1 || grid.cell_bytes == 2 || grid.cell_bytes == 4, Problem::out_of_range,
                   "a grid's cell_bytes must be 1, 2 or 4") ||
            !world_.accepts(grid.columns, 1, limits::grid_side, "a grid's columns") ||
            !world_.accepts(grid.rows, 1, limits::grid_side, "a grid's rows") ||
            !holds(grid.pitch == 0 || grid.pitch >= row_bytes || grid.pitch <= -row_bytes, Problem::out_of_range,
                   "a grid's pitch is in bytes, and must be at least a row's") ||
            !world_.accepts(grid.origin, "a grid's origin") ||
            !world_.accepts(grid.tile_size.x, smallest, largest, "a tile's width") ||
            !world_.accepts(grid.tile_size.y, smallest, largest, "a tile's height")) {
            return std::nullopt;
        }
        grid.pitch = grid.pitch == 0 ? row_bytes : grid.pitch;
        const Point origin = axes_.to_pixels(grid.origin);
        const Point tile = axes_.to_pixels(grid.tile_size);
        return ColliderState{.kind = ColliderState::Kind::grid,
                             .place = origin,
                             .size = tile,
                             .grid = grid,
                             .extent =
                                 Extent::around(origin, origin + Point(tile.x * grid.columns, tile.y * grid.rows), 0)};
    }

private:
    static ColliderState solid(ColliderState::Kind kind, Point center, Point axis, Point size) {
        const Point half = {size.x + (kind == ColliderState::Kind::capsule ? size.y : 0), size.y};
        const Point reach = {std::abs(axis.x) * half.x + std::abs(axis.y) * half.y,
                             std::abs(axis.y) * half.x + std::abs(axis.x) * half.y};
        return {.kind = kind, .place = center, .axis = axis, .size = size, .extent = {center - reach, center + reach}};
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
};

} // namespace

std::optional<ColliderState> make_collider(const WorldState& world, const ColliderDef& def, Collider handle) {
    std::optional<ColliderState> collider = std::visit(Converter(world), def.shape);
    if (collider) {
        collider->handle = handle;
        collider->category = def.category;
        collider->tag = def.tag;
    }
    return collider;
}

} // namespace motes::detail
