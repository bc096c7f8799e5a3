#include "effect/sprites/digits.hpp"

#include <array>

namespace motes::detail {
namespace {

constexpr int glyph_width = 5;
constexpr std::array<std::string_view, 7> glyph_rows = {
    ".###.|..##.|####.|####.|##.##|#####|.###.|#####|.###.|.###.|.....|.....|.....|.##..|.....|##..#",
    "##.##|.###.|...##|...##|##.##|##...|##...|...##|##.##|##.##|..#..|.....|.....|.##..|.....|##.##",
    "##.##|..##.|...##|...##|##.##|####.|####.|...##|##.##|##.##|..#..|.....|.....|.##..|##.##|...#.",
    "##.##|..##.|.###.|.###.|#####|...##|##.##|..##.|.###.|##.##|#####|#####|.....|.##..|.###.|..#..",
    "##.##|..##.|##...|...##|...##|...##|##.##|..##.|##.##|.####|..#..|.....|.....|.....|..#..|.#...",
    "##.##|..##.|##...|...##|...##|...##|##.##|.##..|##.##|...##|..#..|.....|.##..|.##..|.###.|##.##",
    ".###.|.####|#####|####.|...##|####.|.###.|.##..|.###.|.###.|.....|.....|.##..|.##..|##.##|#..##",
};

bool is_inked(std::size_t glyph, int x, int y) {
    return x >= 0 && x < glyph_width && y >= 0 && y < static_cast<int>(glyph_rows.size()) &&
           glyph_rows[static_cast<std::size_t>(y)][glyph * (glyph_width + 1) + static_cast<std::size_t>(x)] == '#';
}

char pixel_of(std::size_t glyph, int x, int y) {
    bool is_beside = false;
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        is_beside = is_beside || is_inked(glyph, x + neighbour % 3 - 1, y + neighbour / 3 - 1);
    }
    return is_inked(glyph, x, y) ? '#' : is_beside ? '0' : '.';
}

} // namespace

SpriteDef digits_sprite() {
    SpriteDef sprite = {.name = std::string(digits_name), .palette = {Color{0, 0, 0}}};
    for (int y = -1; y <= static_cast<int>(glyph_rows.size()); ++y) {
        std::string& row = sprite.pixels.emplace_back();
        for (std::size_t glyph = 0; glyph * (glyph_width + 1) < glyph_rows[0].size(); ++glyph) {
            row += glyph > 0 ? "|" : "";
            for (int x = -1; x <= glyph_width; ++x) {
                row += pixel_of(glyph, x, y);
            }
        }
    }
    return sprite;
}

} // namespace motes::detail
