// Colliders, wind, blasts and events.
#include "capi/drawing.hpp"
#include "capi/handles.hpp"

namespace motes::capi {
namespace {

std::span<const Vec2> points_of(const motes_collider_def& def) {
    static_assert(sizeof(Vec2) == 2 * sizeof(float));
    return needed(reinterpret_cast<const Vec2*>(def.points), def.point_count, "points");
}

ColliderDef collider_def(const motes_collider_def* def) {
    const motes_collider_def given = or_defaults(needed(def, "def"), MOTES_COLLIDER_DEF_INIT);
    const Vec2 place = {given.x, given.y};
    const Vec2 size = {given.width, given.height};
    ColliderDef collider = {.category = given.category, .tag = given.tag};
    switch (checked(given.type, MOTES_COLLIDER_CHAIN, "type of collider")) {
    case MOTES_COLLIDER_PLANE: collider.shape = Plane{place, {given.normal_x, given.normal_y}}; break;
    case MOTES_COLLIDER_BOX: collider.shape = Box{place, size, given.rotation}; break;
    case MOTES_COLLIDER_CIRCLE: collider.shape = Circle{place, given.radius, given.rotation}; break;
    case MOTES_COLLIDER_SEGMENT: collider.shape = Segment{place, {given.to_x, given.to_y}, given.radius}; break;
    case MOTES_COLLIDER_POLYGON: collider.shape = Polygon{points_of(given), place, given.rotation, given.radius}; break;
    case MOTES_COLLIDER_CHAIN:
        collider.shape = Chain{points_of(given), place, given.rotation, given.radius, given.closed, given.one_sided};
        break;
    default:
        collider.shape =
            TileGrid{.cells = given.cells,
                     .cell_bytes = given.cell_bytes,
                     .columns = given.columns,
                     .rows = given.rows,
                     .pitch = given.pitch,
                     .origin = place,
                     .tile_size = size,
                     .kinds = needed(reinterpret_cast<const Tile*>(given.kinds), given.kind_count, "kinds"),
                     .copy = given.copy};
    }
    return collider;
}

motes_event event_of(const Event& event) {
    return {.struct_size = 0,
            .type = static_cast<motes_event_type>(event.type),
            .id = event.id,
            .instance = {event.instance.id},
            .emitter = event.emitter.data(),
            .x = event.position.x,
            .y = event.position.y,
            .vx = event.velocity.x,
            .vy = event.velocity.y,
            .color = *to_c(&event.color),
            .normal_x = event.normal.x,
            .normal_y = event.normal.y,
            .collider = {event.collider.id},
            .tag = event.tag,
            .column = event.column,
            .row = event.row,
            .emitter_id = {event.emitter_id.id}};
}

} // namespace
} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

motes_collider motes_world_add_collider(motes_world world, const motes_collider_def* def) {
    return with_world(__func__, world,
                      [&](World& it) { return motes_collider{it.add_collider(collider_def(def)).id}; });
}

bool motes_world_set_collider(motes_world world, motes_collider collider, const motes_collider_def* def) {
    return with_world(__func__, world, [&](World& it) { return it.set_collider({collider.id}, collider_def(def)); });
}

bool motes_world_teleport_collider(motes_world world, motes_collider collider, const motes_collider_def* def) {
    return with_world(__func__, world,
                      [&](World& it) { return it.teleport_collider({collider.id}, collider_def(def)); });
}

void motes_world_remove_collider(motes_world world, motes_collider collider) {
    with_world(__func__, world, [&](World& it) { it.remove_collider({collider.id}); });
}

bool motes_world_set_tile(motes_world world, motes_collider grid, int column, int row, motes_tile tile) {
    return with_world(__func__, world, [&](World& it) {
        return it.set_tile({grid.id}, column, row,
                           static_cast<Tile>(checked(tile, MOTES_TILE_CEILING_DOWN, "kind of tile")));
    });
}

motes_tile motes_world_get_tile(motes_world world, motes_collider grid, int column, int row) {
    return with_world(__func__, world,
                      [&](World& it) { return static_cast<motes_tile>(it.tile({grid.id}, column, row)); });
}

void motes_world_shift_origin(motes_world world, float x, float y) {
    with_world(__func__, world, [&](World& it) { it.shift_origin({x, y}); });
}

void motes_world_blast(motes_world world, const motes_blast* blast, const motes_selection* selection) {
    with_world(__func__, world, [&](World& it) {
        const motes_blast given = or_defaults(needed(blast, "blast"), MOTES_BLAST_INIT);
        it.blast({{given.x, given.y}, given.radius, given.speed, {given.velocity_x, given.velocity_y}},
                 selection_of(or_defaults(selection, MOTES_SELECTION_INIT)));
    });
}

size_t motes_world_count_in(motes_world world, const motes_bounds* box, const motes_selection* selection,
                            const char* emitter) {
    return with_world(__func__, world, [&](World& it) {
        const motes_bounds given = *needed(box, "box");
        return it.count_in({{given.min_x, given.min_y}, {given.max_x, given.max_y}},
                           selection_of(or_defaults(selection, MOTES_SELECTION_INIT)),
                           emitter != nullptr ? emitter : "");
    });
}

void motes_world_set_wind(motes_world world, float x, float y) {
    with_world(__func__, world, [&](World& it) { it.set_wind({x, y}); });
}

bool motes_world_get_wind(motes_world world, float* x, float* y) {
    return with_world(__func__, world, [&](World& it) {
        *needed(x, "x") = it.wind().x;
        *needed(y, "y") = it.wind().y;
        return true;
    });
}

bool motes_world_get_event(motes_world world, size_t index, motes_event* event) {
    return with_world(__func__, world, [&](World& it) {
        size_given(needed(event, "event"));
        return index < it.events().size() && fill(event, "event", event_of(it.events()[index]));
    });
}
