// The player's text.
#pragma once

#include <motes/types.hpp>

#include <string>
#include <vector>

struct SDL_Renderer;

namespace motes::cli {

struct TextLine {
    std::string text;
    Color color = {};
};

/// Draws lines on dark strips at the top left and bottom left of the window, wrapping those that are too long.
void draw_overlay(SDL_Renderer* renderer, const std::vector<TextLine>& top, const std::vector<TextLine>& bottom);

} // namespace motes::cli
