#include "sim/collision/collider_calls.hpp"

#include "sim/collision/make_collider.hpp"
#include "sim/collision/tile_grid.hpp"

namespace motes::detail {
namespace {

// Null unless it is a grid.
const ShapeData* grid_data(const ColliderSet& colliders, std::optional<std::uint32_t> slot) {
    return slot && colliders[*slot].form.solid.kind == Solid::Kind::grid ? colliders.data_of(*slot) : nullptr;
}

bool keeps_its_tiles(const ShapeData* own, const ColliderDef& def) {
    const TileGrid* const grid = std::get_if<TileGrid>(&def.shape);
    return grid != nullptr && grid->copy && grid->cells == nullptr && own != nullptr && own->owns_tiles() &&
           own->grid().columns == grid->columns && own->grid().rows == grid->rows;
}

} // namespace

Collider add_collider(WorldState& world, const ColliderDef& def) {
    const std::optional<ColliderForm> form = make_collider(world, def, &world.shape_draft);
    const Collider made =
        form ? world.sim.colliders.add(world.sim.take_serial(), *form, world.shape_draft) : Collider{};
    world.shape_draft.clear();
    if (form && !made) {
        world.refuse(Problem::out_of_memory, "add_collider: out of memory");
    }
    return made;
}

bool set_collider(WorldState& world, Collider collider, const ColliderDef& def, bool jumps) {
    ColliderSet& colliders = world.sim.colliders;
    const std::optional<std::uint32_t> slot = colliders.find(collider);
    ShapeData* const data = keeps_its_tiles(grid_data(colliders, slot), def) ? nullptr : &world.shape_draft;
    const std::optional<ColliderForm> form = make_collider(world, def, data);
    const bool is_set = form && slot && colliders.set(*slot, *form, data, jumps);
    world.shape_draft.clear();
    if (form && slot && !is_set) {
        world.refuse(Problem::out_of_memory, "set_collider: out of memory");
    }
    return is_set;
}

void remove_collider(WorldState& world, Collider collider) {
    if (const std::optional<std::uint32_t> slot = world.sim.colliders.find(collider)) {
        world.sim.colliders.remove(*slot);
    }
}

bool set_tile(WorldState& world, Collider grid, int column, int row, Tile tile) {
    const std::optional<std::uint32_t> slot = world.sim.colliders.find(grid);
    const ShapeData* const data = grid_data(world.sim.colliders, slot);
    if (!slot) {
        return false;
    }
    if (data == nullptr || !data->owns_tiles()) {
        world.refuse(Problem::bad_call,
                     data == nullptr
                         ? "set_tile: the collider is not a tile grid"
                         : "set_tile: the grid was made without `copy`, so its cells are the game's to change");
        return false;
    }
    if (!world.accepts(column, 0, data->grid().columns - 1, "a tile's column") ||
        !world.accepts(row, 0, data->grid().rows - 1, "a tile's row") ||
        !world.accepts(static_cast<int>(tile), 0, tile_kinds - 1, "the kind of a tile")) {
        return false;
    }
    if (tile != tile_at(data->grid(), column, row)) {
        world.sim.colliders.set_tile(*slot, column, row, tile);
    }
    return true;
}

Tile tile_of(const WorldState& world, Collider grid, int column, int row) {
    const ShapeData* const data = grid_data(world.sim.colliders, world.sim.colliders.find(grid));
    return data != nullptr ? tile_at(data->grid(), column, row) : Tile::empty;
}

} // namespace motes::detail
