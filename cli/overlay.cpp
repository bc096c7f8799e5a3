#include "overlay.hpp"

#include <SDL.h>
#include <stb_easy_font.h>

#include <algorithm>
#include <array>

namespace motes::cli {
namespace {

constexpr int line_height = 12;
constexpr int margin = 3;

// The font has only printable ASCII.
std::string printable(std::string text) {
    std::erase_if(text, [](unsigned char c) { return (c & 0xC0U) == 0x80; });
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < 32 || c > 126; }, '?');
    return text;
}

int width_of(std::string text) {
    return stb_easy_font_width(text.data());
}

std::vector<TextLine> wrapped(const std::vector<TextLine>& lines, int width) {
    std::vector<TextLine> result;
    for (const TextLine& line : lines) {
        for (std::string rest = printable(line.text); !rest.empty();) {
            std::size_t fits = 1;
            while (fits < rest.size() && width_of(rest.substr(0, fits + 1)) <= width) {
                ++fits;
            }
            if (const std::size_t space = rest.rfind(' ', fits); fits < rest.size() && space != std::string::npos) {
                fits = space + 1;
            }
            result.push_back({rest.substr(0, fits), line.color});
            rest.erase(0, fits);
        }
    }
    return result;
}

void draw_line(SDL_Renderer* renderer, TextLine line, int y, int scale) {
    const SDL_Rect strip = {0, y * scale, (width_of(line.text) + 2 * margin) * scale, line_height * scale};
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 190);
    SDL_RenderFillRect(renderer, &strip);

    // stb_easy_font gives each stroke as four corners.
    struct Corner {
        float x, y, z, color;
    };
    constexpr std::size_t most_strokes = 16; // For one character.
    std::vector<std::array<Corner, 4>> strokes(line.text.size() * most_strokes);
    const int count = stb_easy_font_print(margin, static_cast<float>(y + 2), line.text.data(), nullptr, strokes.data(),
                                          static_cast<int>(strokes.size() * sizeof strokes[0]));
    strokes.resize(static_cast<std::size_t>(count));
    std::vector<SDL_Rect> rectangles;
    rectangles.reserve(strokes.size());
    for (const auto& stroke : strokes) {
        const auto scaled = [&](float length) { return static_cast<int>(length) * scale; };
        rectangles.push_back({scaled(stroke[0].x), scaled(stroke[0].y), scaled(stroke[2].x - stroke[0].x),
                              scaled(stroke[2].y - stroke[0].y)});
    }
    SDL_SetRenderDrawColor(renderer, line.color.r, line.color.g, line.color.b, 255);
    SDL_RenderFillRects(renderer, rectangles.data(), count);
}

} // namespace

void draw_overlay(SDL_Renderer* renderer, const std::vector<TextLine>& top, const std::vector<TextLine>& bottom) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    const int scale = width < 640 ? 1 : std::max(2, width / 800);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    const auto draw_lines = [&](const std::vector<TextLine>& lines, bool at_bottom) {
        const std::vector<TextLine> rows = wrapped(lines, width / scale - 2 * margin);
        int y = at_bottom ? height / scale - static_cast<int>(rows.size()) * line_height : 0;
        for (const TextLine& row : rows) {
            draw_line(renderer, row, y, scale);
            y += line_height;
        }
    };
    draw_lines(top, false);
    draw_lines(bottom, true);
}

} // namespace motes::cli
