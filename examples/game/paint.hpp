// Draws the game's own pictures, with its particles between them.
#pragma once

#include "particles.hpp"

#include <SDL.h>

namespace game {

/// Fills a target of 128 x 128.
void paint(const Game& game, Particles& particles, SDL_Renderer* renderer, SDL_Texture* atlas);

} // namespace game
