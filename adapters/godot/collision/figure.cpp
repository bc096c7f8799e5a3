#include "godot/collision/figure.hpp"

#include <utility>

namespace motes::godot {
namespace {

Transform stretch_of(const Transform& transform) {
    const float length = length_of(transform.x);
    const auto [x, y, origin] = transform;
    return {{length, 0}, {(x.x * y.x + x.y * y.y) / length, transform.determinant() / length}};
}

// Whether they differ by no more than the rounding of a rotation.
bool are_alike_stretches(const Transform& a, const Transform& b) {
    constexpr float share = 1e-5F;
    return length_of(a.x - b.x) <= share * length_of(a.x) && length_of(a.y - b.y) <= share * length_of(a.y);
}

} // namespace

void Figure::reshape(Outline outline, std::uint64_t tag) {
    outline_ = std::move(outline);
    tag_ = tag;
    is_stale_ = true;
}

void Figure::place(World& world, const Transform& transform, bool jumps) {
    if (!is_stale_ && transform_ == transform) {
        return;
    }
    const Transform stretch = stretch_of(transform);
    const bool is_restretched = !are_alike_stretches(stretch, stretch_);
    jumps = jumps || !transform_ || (stretch.y.y < 0) != (stretch_.y.y < 0);
    transform_ = transform;
    if (is_restretched) {
        stretch_ = stretch;
        for (auto& [piece, part] : parts_) {
            part.piece = StretchedPiece(piece, stretch_);
        }
    }
    // A grid cannot turn. A layer that rocks keeps its pieces as it passes through the upright, so that they sweep on.
    const bool is_upright =
        transform.x.y == 0 && transform.y.x == 0 && transform.x.x > 0 && transform.y.y > 0 && (is_upright_ || jumps);
    is_stale_ = std::exchange(is_upright_, is_upright) != is_upright || is_stale_;
    if (std::exchange(is_stale_, false)) {
        match_pieces(world);
        match_tiles(world);
    }
    for (auto& [piece, part] : parts_) {
        put(world, part.collider, part.piece.at(transform), jumps);
    }
    if (!in_grid_.tiles.empty()) { // Its tiles change their size at once, so its corner must not lag behind.
        put(world, grid_, grid_at(transform, !grid_), jumps || is_restretched);
    }
}

void Figure::remove(World& world) {
    if (!transform_) {
        return;
    }
    for (const auto& [piece, part] : std::exchange(parts_, {})) {
        world.remove_collider(part.collider);
    }
    world.remove_collider(std::exchange(grid_, {}));
    in_grid_ = {};
    transform_.reset();
    is_stale_ = true;
}

void Figure::match_pieces(World& world) {
    std::map<Piece, Part> old = std::exchange(parts_, {});
    const auto keep_or_add = [&](const Piece& piece) {
        if (auto kept = old.extract(piece)) {
            parts_.insert(std::move(kept));
        } else {
            parts_.try_emplace(piece, Part{StretchedPiece(piece, stretch_)});
        }
    };
    std::ranges::for_each(outline_.pieces, keep_or_add);
    if (!is_upright_) {
        std::ranges::for_each(pieces_of(outline_.cells), keep_or_add);
    }
    for (const auto& [piece, part] : old) {
        world.remove_collider(part.collider);
    }
}

void Figure::match_tiles(World& world) {
    const Cells& cells = outline_.cells;
    if (!is_upright_ || !cells.has_layout_of(in_grid_)) {
        world.remove_collider(std::exchange(grid_, {}));
    }
    for (int row = 0; grid_ && row < cells.rows; ++row) {
        for (int column = 0; column < cells.columns; ++column) {
            if (cells.at(column, row) != in_grid_.at(column, row)) {
                world.set_tile(grid_, column, row, cells.at(column, row));
            }
        }
    }
    in_grid_ = is_upright_ ? cells : Cells();
}

ColliderDef Figure::grid_at(const Transform& transform, bool has_tiles) const {
    static constexpr auto kinds = [] {
        std::array<Tile, static_cast<std::size_t>(Tile::ceiling_down) + 1> all = {};
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = static_cast<Tile>(i);
        }
        return all;
    }();
    return {TileGrid{.cells = has_tiles ? in_grid_.tiles.data() : nullptr,
                     .columns = in_grid_.columns,
                     .rows = in_grid_.rows,
                     .origin = transform * in_grid_.origin,
                     .tile_size = transform.turned(in_grid_.tile_size),
                     .kinds = kinds,
                     .copy = true},
            in_grid_.category};
}

void Figure::put(World& world, Collider& collider, ColliderDef def, bool jumps) const {
    def.tag = tag_;
    if (!collider) {
        collider = world.add_collider(def);
    } else if (!(jumps ? world.teleport_collider(collider, def) : world.set_collider(collider, def))) {
        world.remove_collider(std::exchange(collider, {}));
    }
}

} // namespace motes::godot
