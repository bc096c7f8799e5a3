#include "level.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace game {
namespace {

// # earth   B brick   = plank   ~ lava   f lava that spits fireballs   T tree   O portal   @ the start
// g gem   s slime   t torch.   Indoors: . wall   G gem   S slime   i torch
constexpr std::array<std::string_view, map_rows> map = {
    "                                                                ",
    "                                                                ",
    "                                                                ",
    "                                                                ",
    "                                                                ",
    "                                          t g t                 ",
    "                                         BBBBBBB                ",
    "                                         B.....B                ",
    "                   g                  == ..i.G.. ==             ",
    "                                         BB===BB         g      ",
    "                  ===       g            B.....B                ",
    "              g                    ===   B.i.i.B        ===     ",
    "                       ==   =            B.....B                ",
    "             ===                         .......     ==         ",
    "                                 ##      .......                ",
    " O T@   g   s      t  ##       #####T s  ...S... t     s  T   O ",
    "################~~########~~~~######################~~##########",
    "################~f########f~~f######################f~##########",
    "################################################################",
};

} // namespace

char tile_at(int column, int row) {
    if (column < 0 || column >= map_columns) {
        return '#';
    }
    return map[static_cast<std::size_t>(std::clamp(row, 0, map_rows - 1))][static_cast<std::size_t>(column)];
}

char tile_at(Point point) {
    return tile_at(static_cast<int>(std::floor(point.x / tile_size)),
                   static_cast<int>(std::floor(point.y / tile_size)));
}

bool is_solid(char tile) {
    return tile == '#' || tile == 'B';
}

} // namespace game
