// What the tests of colliders and of collision share.
#pragma once

#include "support/support.hpp"

namespace motes::test {

inline constexpr double skin = 0.03; // Particles keep a little off a surface.

// '#' is solid and '=' a platform. Tiles are 8 pixels, from (-16, 0).
struct Map {
    explicit Map(const std::vector<std::string>& lines) : columns(static_cast<int>(lines[0].size())) {
        kinds['#'] = Tile::solid;
        kinds['='] = Tile::platform;
        for (const std::string& line : lines) {
            cells += line;
        }
    }
    TileGrid grid() const {
        return {.cells = cells.data(),
                .columns = columns,
                .rows = static_cast<int>(cells.size()) / columns,
                .origin = {-16, 0},
                .tile_size = {8, 8},
                .kinds = kinds};
    }

    int columns;
    std::string cells;
    std::array<Tile, 128> kinds = {};
};

// The same level ground at y = 16, of each kind.
inline const Map ground_map({"    ", "    ", "####"});
inline const std::vector<ColliderDef> grounds = {{Plane{{0, 16}, {0, -3}}},           {Box{{0, 20}, {400, 8}}},
                                                 {Box{{0, 20}, {8, 400}, 90}},        {Segment{{-200, 16}, {200, 16}}},
                                                 {Segment{{200, 18}, {-200, 18}, 2}}, {ground_map.grid()}};

inline Particle only(const World& world) {
    return world.particles().at(0);
}

inline World world_with(const std::vector<ColliderDef>& colliders, double tick_rate = 60) {
    World world({.tick_rate = tick_rate});
    for (const ColliderDef& collider : colliders) {
        EXPECT_TRUE(world.add_collider(collider));
    }
    return world;
}

} // namespace motes::test
