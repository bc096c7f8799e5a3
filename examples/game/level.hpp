// The tile map.
#pragma once

namespace game {

constexpr int screen_size = 128;
constexpr int tile_size = 8;
constexpr int map_columns = 64;
constexpr int map_rows = 19;

struct Point {
    float x = 0;
    float y = 0;
};

/// The map, row after row.
const char* tiles();
/// One of the characters that level.cpp lists. Past either end of the map is earth.
char tile_at(int column, int row);
char tile_at(Point point);
bool is_solid(char tile);

} // namespace game
