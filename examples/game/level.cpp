#include "level.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace game {
namespace {

// # earth   B brick   = plank   ~ lava   f lava that spits fireballs   T tree   O portal   @ the start
// g gem   s slime   t torch.   Indoors: . wall   G gem   S slime   i torch
constexpr std::string_view map = "                                                                "
                                 "                                                                "
                                 "                                                                "
                                 "                                                                "
                                 "                                                                "
                                 "                                          t g t                 "
                                 "                                         BBBBBBB                "
                                 "                                         B.....B                "
                                 "                   g                  == ..i.G.. ==             "
                                 "                                         BB===BB         g      "
                                 "                  ===       g            B.....B                "
                                 "              g                    ===   B.i.i.B        ===     "
                                 "                       ==   =            B.....B                "
                                 "             ===                         .......     ==         "
                                 "                                 ##      .......                "
                                 " O T@   g   s      t  ##       #####T s  ...S... t     s  T   O "
                                 "################~~########~~~~######################~~##########"
                                 "################~f########f~~f######################f~##########"
                                 "################################################################";
static_assert(map.size() == std::size_t{map_columns} * map_rows);

} // namespace

const char* tiles() {
    return map.data();
}

char tile_at(int column, int row) {
    if (column < 0 || column >= map_columns) {
        return '#';
    }
    return tiles()[std::clamp(row, 0, map_rows - 1) * map_columns + column];
}

char tile_at(Point point) {
    return tile_at(static_cast<int>(std::floor(point.x / tile_size)),
                   static_cast<int>(std::floor(point.y / tile_size)));
}

bool is_solid(char tile) {
    return tile == '#' || tile == 'B';
}

} // namespace game
