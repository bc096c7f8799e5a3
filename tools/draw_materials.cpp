// Draws the picture for the material guide: its examples, over scenery that shows what they do.
#include <motes/bake.hpp>
#include <motes/motes.hpp>

#include <array>
#include <fstream>
#include <iostream>

namespace {

using motes::Canvas;
using motes::Color;

constexpr int shot_side = 256;

class Shot {
public:
    Shot(const std::string& path, int ticks, const motes::View& view, motes::Sort sort = motes::Sort::none) {
        world_.play(motes::load_effect(path).value());
        for (int tick = 0; tick < ticks; ++tick) {
            world_.step();
        }
        world_.draw(view, list_, {.sort = sort});
    }

    void fill(int left, int top, int width, int height, Color color) {
        for (int y = std::max(top, 0); y < std::min(top + height, shot_side); ++y) {
            for (int x = std::max(left, 0); x < std::min(left + width, shot_side); ++x) {
                image_.pixels[static_cast<std::size_t>(y) * shot_side + static_cast<std::size_t>(x)] = color;
            }
        }
    }

    const motes::Image& draw(const motes::Slice& slice = {}) {
        canvas_.draw_slice(list_, slice);
        return image_;
    }

private:
    motes::World world_;
    motes::DrawList list_;
    motes::Image image_ = {shot_side, shot_side, std::vector<Color>(std::size_t{shot_side} * shot_side, {35, 38, 62})};
    Canvas canvas_ = Canvas::create({.width = shot_side, .height = shot_side, .pixels = image_.pixels.data()}).value();
};

motes::View view_of(motes::Vec2 center, float zoom) {
    return {.center = center, .width = shot_side, .height = shot_side, .zoom = zoom};
}

motes::Image over_a_wall(const std::string& path) {
    Shot shot(path, 70, view_of({0, -70}, 1.4F));
    for (int row = 0; row < 20; ++row) {
        for (int column = -1; column < 10; ++column) {
            const auto shade = static_cast<std::uint8_t>(84 + (row * 7 + column * 13 + 13) % 5 * 7);
            shot.fill(28 * column + 14 * (row % 2), 13 * row, 26, 11,
                      {shade, shade, static_cast<std::uint8_t>(shade + 30)});
        }
    }
    return shot.draw();
}

// Three characters stand behind the smoke, inside it and in front of it.
motes::Image from_above(const std::string& path) {
    constexpr int zoom = 2;
    Shot shot(path, 50, view_of({0, 0}, zoom), motes::Sort::particles);
    shot.fill(0, 0, shot_side, shot_side, {60, 122, 72});
    for (int tuft = 0; tuft < 60; ++tuft) {
        shot.fill(zoom * (tuft * 37 % 128), zoom * (tuft * tuft * 11 % 128), zoom, 2 * zoom, {88, 152, 84});
    }
    std::optional<float> drawn;
    for (const auto& [x, y] : {std::pair(-24, -24), {2, -2}, {24, 30}}) {
        shot.draw({.after = drawn, .up_to = static_cast<float>(y)});
        drawn = static_cast<float>(y);
        const auto part = [&, x = x, y = y](int left, int top, int width, int height, Color color) {
            shot.fill(shot_side / 2 + zoom * (x + left), shot_side / 2 + zoom * (y + top), zoom * width, zoom * height,
                      color);
        };
        part(-4, -5, 3, 5, {44, 36, 60});
        part(1, -5, 3, 5, {44, 36, 60});
        part(-6, -15, 12, 10, {208, 56, 64});
        part(-4, -23, 8, 8, {255, 204, 160});
        part(-5, -25, 10, 4, {104, 60, 40});
        part(-2, -19, 1, 2, {44, 36, 60});
        part(1, -19, 1, 2, {44, 36, 60});
    }
    return shot.draw({.after = drawn});
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: draw_materials FOLDER FILE.png\n";
        return 2;
    }
    const std::string folder = argv[1];
    const std::array shots = {Shot(folder + "/anime_explosion.toml", 20, view_of({0, -18}, 1)).draw(),
                              Shot(folder + "/merging_slime.toml", 138, view_of({0, -64}, 1.35F)).draw(),
                              over_a_wall(folder + "/heat_haze.toml"), from_above(folder + "/ground_smoke.toml")};
    motes::Image sheet = {static_cast<int>(shots.size()) * shot_side, shot_side};
    for (std::ptrdiff_t y = 0; y < shot_side; ++y) {
        for (const motes::Image& shot : shots) {
            const auto row = shot.pixels.begin() + y * shot_side;
            sheet.pixels.insert(sheet.pixels.end(), row, row + shot_side);
        }
    }
    std::ofstream file(argv[2], std::ios::binary);
    const motes::Diagnostics errors =
        motes::write_png(sheet, [&](std::string_view bytes) { return (file << bytes).good(); });
    std::cerr << to_string(errors);
    return errors.empty() ? 0 : 1;
}
