// motes on Allegro 4: rain and snow over a scrolling map, at 640 x 480. The arrow keys steer, and Esc quits.
// `example_allegro4 8`, `16` or `32` picks the colour depth.
#include <motes/allegro4.hpp>
#include <motes/motes.hpp>

#include <allegro.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace {

constexpr int tile = 16;
constexpr int columns = 160;
constexpr int rows = 40;
using Map = std::vector<std::uint8_t>;

// Hills, and ledges that shelter them.
Map make_map() {
    Map map(std::size_t{columns} * rows);
    for (int column = 0; column < columns; ++column) {
        const auto ground = static_cast<int>(32 + 2.5 * std::sin(column * 0.17) + 1.5 * std::sin(column * 0.41));
        for (int row = 0; row < rows; ++row) {
            map[row * columns + column] = row >= ground || (column % 23 > 15 && row == 20 + column / 23 % 3 * 2);
        }
    }
    return map;
}

int pico8(std::size_t index) {
    const motes::Color color = motes::named_palette("pico8")[index];
    return makecol(color.r, color.g, color.b);
}

void draw_map(BITMAP* buffer, const Map& map, int left, int top) {
    for (int row = top / tile; row <= (top + 479) / tile; ++row) {
        for (int column = left / tile; column <= (left + 639) / tile; ++column) {
            const int x = column * tile - left;
            const int y = row * tile - top;
            if (map[row * columns + column] != 0) {
                rectfill(buffer, x, y, x + tile - 1, y + tile - 1, pico8(4));
                rectfill(buffer, x + 4 + row % 2 * 6, y + 9, x + 6 + row % 2 * 6, y + 10, pico8(2));
                if (map[(row - 1) * columns + column] == 0) {
                    rectfill(buffer, x, y, x + tile - 1, y + 3, pico8(3));
                }
            }
        }
    }
}

// It wraps, so one screenful is enough for the whole map. The near layers stop at the tiles.
constexpr std::string_view weather = R"(
palette = "pico8"

[[emitter]]
name = "far snow"
rate = 260
prewarm = 6
life = [4, 6]
shape = { type = "box", width = 640, height = 480 }
wrap = { width = 640, height = 480 }
drift = { x = 12, y = 30 }
jitter = 4
parallax = [0.3, 0.7]
color = { pick = [13, 13, 6] }
layer = -1

[[emitter]]
name = "snow"
rate = 260
prewarm = 6
life = [4, 6]
shape = { type = "box", width = 640, height = 1200 }
wrap = { width = 640, height = 1200 }
speed = [40, 70]
direction = [60, 90]
draw = "circle"
size = { pick = [2, 3, 3, 4] }
color = 7
collision = { type = "stick", shelter = 400 }

[[emitter]]
name = "rain"
rate = 700
prewarm = 1
life = [0.6, 1]
shape = { type = "box", width = 640, height = 1200 }
wrap = { width = 640, height = 1200 }
speed = [620, 760]
direction = 78
draw = "streak"
color = 12
collision = { type = "die", shelter = 400 }
)";

void play(BITMAP* buffer) {
    const Map map = make_map();
    motes::World world;
    world.add_collider(
        {motes::TileGrid{.cells = map.data(), .columns = columns, .rows = rows, .tile_size = {tile, tile}}});
    const motes::Instance sky = world.play(motes::load_effect_text(weather).value(), {.position = {320, 320}});
    motes::DrawList list;
    motes::Allegro4Renderer particles;

    int left = 0;
    int top = rows * tile - 480;
    int heading = 1;
    for (auto next = std::chrono::steady_clock::now(); key[KEY_ESC] == 0; std::this_thread::sleep_until(next)) {
        next += std::chrono::microseconds(1000000 / 60);
        heading = key[KEY_RIGHT] != 0 || left == 0                     ? 1
                  : key[KEY_LEFT] != 0 || left == columns * tile - 640 ? -1
                                                                       : heading;
        left = std::clamp(left + heading, 0, columns * tile - 640);
        top = std::clamp(top + (key[KEY_DOWN] != 0 ? 2 : key[KEY_UP] != 0 ? -2 : 0), 0, rows * tile - 480);
        const motes::View view = {{static_cast<float>(left + 320), static_cast<float>(top + 240)}, 640, 480};
        world.move(sky, view.center);
        world.step();

        clear_to_color(buffer, pico8(1));
        world.draw(view, list, {.max_layer = -1});
        particles.draw(buffer, list);
        draw_map(buffer, map, left, top);
        world.draw(view, list, {.min_layer = 0});
        particles.draw(buffer, list);
        blit(buffer, screen, 0, 0, 0, 0, 640, 480);
    }
}

} // namespace

int main(int argc, char** argv) {
    const int depth = argc > 1 ? std::atoi(argv[1]) : 32;
    if (allegro_init() != 0 || (depth != 8 && depth != 16 && depth != 32)) {
        std::fputs("This needs a display, and a depth of 8, 16 or 32\n", stderr);
        return 1;
    }
    install_keyboard();
    set_color_depth(depth);
    if (set_gfx_mode(GFX_AUTODETECT_WINDOWED, 640, 480, 0, 0) != 0) {
        std::fprintf(stderr, "%s\n", allegro_error);
        return 1;
    }
    PALETTE palette = {};
    for (std::size_t i = 0; const motes::Color color : motes::named_palette("pico8")) {
        palette[i++] = {static_cast<unsigned char>(color.r / 4), static_cast<unsigned char>(color.g / 4),
                        static_cast<unsigned char>(color.b / 4), 0};
    }
    set_palette(palette);
    BITMAP* const buffer = create_bitmap(640, 480);
    play(buffer);
    destroy_bitmap(buffer);
    return 0;
}
END_OF_MAIN()
