// The game's pictures, all 8 x 8, in one texture.
#pragma once

#include <motes/types.hpp>

#include <SDL.h>

namespace game {

enum class Picture {
    wizard,
    wizard_striding,
    slime,
    slime_squashed,
    gem,
    grass,
    earth,
    bedrock,
    brick,
    wall,
    plank,
    lava_top,
    lava,
    torch,
    tree_top,
    tree,
    tuft,
    gem_pip,
    empty_pip
};

/// An entry of the pico8 palette.
SDL_Color palette_color(int index);

motes::Image image_of(Picture picture);

/// The pictures side by side, in order. The renderer owns it.
SDL_Texture* make_atlas(SDL_Renderer* renderer);

} // namespace game
