#include "paint.hpp"

#include "art.hpp"

#include <cmath>
#include <string_view>

namespace game {
namespace {

int whole(float number) {
    return static_cast<int>(std::floor(number));
}

class Painter {
public:
    Painter(const Game& game, SDL_Renderer* renderer, SDL_Texture* atlas)
        : game_(game), renderer_(renderer), atlas_(atlas), left_(whole(game.camera().x) - screen_size / 2),
          top_(whole(game.camera().y) - screen_size / 2) {}

    void sky() const {
        fill({0, 0, screen_size, screen_size}, 1);
        for (int y = -6; y <= 6; ++y) { // The moon.
            const int half = whole(std::sqrt(44.0F - static_cast<float>(y * y)));
            fill({100 - half, 24 + y, 2 * half + 1, 1}, 15);
            fill({96 - half, 22 + y, 2 * half + 1, 1}, 1);
        }
        for (int x = 0; x < screen_size; ++x) { // Wooded hills, far away.
            const int along = x + left_ / 3;
            const int tree = along / 6;
            const float hill =
                9 * std::sin(static_cast<float>(tree) * 0.4F) + 3 * std::sin(static_cast<float>(tree) * 2.3F);
            fill({x, 78 - top_ / 3 + whole(hill) + 2 * std::abs(along % 6 - 3), 1, screen_size}, 0);
        }
    }

    void backdrop() const {
        for_each_tile([&](char tile, int column, int row) {
            if (std::string_view(".GSi").find(tile) != std::string_view::npos ||
                (tile == '=' && tile_at(column, row + 1) == '.')) {
                put_tile(Picture::wall, column, row);
            }
            if (tile == 't' || tile == 'i') {
                put_tile(Picture::torch, column, row);
            } else if (tile == 'T') {
                put_tile(Picture::tree, column, row);
                put_tile(Picture::tree_top, column, row - 1);
            } else if (tile == ' ' && tile_at(column, row + 1) == '#' && column * 7 % 5 < 2) {
                put_tile(Picture::tuft, column, row);
            }
        });
    }

    void ground() const {
        for_each_tile([&](char tile, int column, int row) {
            const char above = tile_at(column, row - 1);
            if (tile == '#') {
                const Picture soil = row == map_rows - 1 ? Picture::bedrock : Picture::earth;
                put_tile(row <= 16 && above != '#' ? Picture::grass : soil, column, row);
            } else if (tile == '~' || tile == 'f') {
                put_tile(above == '~' ? Picture::lava : Picture::lava_top, column, row, beat(3));
            } else if (tile == 'B' || tile == '=') {
                put_tile(tile == 'B' ? Picture::brick : Picture::plank, column, row);
            }
        });
    }

    void actors() const {
        for (const Point gem : game_.gems) {
            put_actor(Picture::gem, {gem.x, gem.y - (beat(2) ? 1.0F : 0.0F)}, false);
        }
        for (const Slime& slime : game_.slimes) {
            put_actor(beat(3) ? Picture::slime : Picture::slime_squashed, slime.position, slime.velocity.x < 0);
        }
        const bool strides = !game_.is_standing || (game_.wizard.velocity.x != 0 && beat(8));
        put_actor(strides ? Picture::wizard_striding : Picture::wizard, game_.wizard.position, game_.facing < 0);
    }

    void score() const {
        const bool blinks = game_.gems.empty() && beat(6);
        for (int i = 0; i < game_.gems_broken + static_cast<int>(game_.gems.size()); ++i) {
            put(i < game_.gems_broken && !blinks ? Picture::gem_pip : Picture::empty_pip, 3 + 7 * i, 3, false);
        }
        if (game_.is_paused) {
            fill({58, 40, 4, 12}, 7);
            fill({66, 40, 4, 12}, 7);
        }
    }

private:
    bool beat(float per_second) const { return whole(game_.time * per_second) % 2 == 1; }

    template <class Visit>
    void for_each_tile(const Visit& visit) const {
        for (int row = top_ / tile_size; row <= (top_ + screen_size) / tile_size + 1; ++row) {
            for (int column = left_ / tile_size; column <= (left_ + screen_size) / tile_size; ++column) {
                visit(tile_at(column, row), column, row);
            }
        }
    }

    void fill(const SDL_Rect& box, int color) const {
        const SDL_Color rgb = palette_color(color);
        SDL_SetRenderDrawColor(renderer_, rgb.r, rgb.g, rgb.b, rgb.a);
        SDL_RenderFillRect(renderer_, &box);
    }

    void put(Picture picture, int x, int y, bool flipped) const {
        const SDL_Rect from = {static_cast<int>(picture) * tile_size, 0, tile_size, tile_size};
        const SDL_Rect to = {x, y, tile_size, tile_size};
        SDL_RenderCopyEx(renderer_, atlas_, &from, &to, 0, nullptr, flipped ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
    }

    void put_tile(Picture picture, int column, int row, bool flipped = false) const {
        put(picture, column * tile_size - left_, row * tile_size - top_, flipped);
    }

    void put_actor(Picture picture, Point at, bool flipped) const {
        put(picture, whole(at.x) - tile_size / 2 - left_, whole(at.y) - tile_size / 2 - top_, flipped);
    }

    const Game& game_;
    SDL_Renderer* renderer_;
    SDL_Texture* atlas_;
    int left_;
    int top_;
};

} // namespace

void paint(const Game& game, Particles& particles, SDL_Renderer* renderer, SDL_Texture* atlas) {
    const Painter painter(game, renderer, atlas);
    painter.sky();
    particles.draw({.max_layer = -2});
    painter.backdrop();
    particles.draw({.min_layer = -1, .max_layer = -1});
    painter.ground();
    painter.actors();
    particles.draw({.min_layer = 0});
    painter.score();
}

} // namespace game
