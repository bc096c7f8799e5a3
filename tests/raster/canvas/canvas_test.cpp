// The software renderer's pixel rules.
#include "support/support.hpp"

#include <algorithm>
#include <cmath>

namespace motes::test {
namespace {

Pixels shape(const std::string& draw, double size, Vec2 position = {}) {
    return lit(picture(with(single("draw = \"" + draw + "\"\nsize = " + std::to_string(size)), {.position = position}),
                       {.width = 64, .height = 64}));
}

DrawList square_list(const World& world, int side) {
    return list_of(world, {.width = side, .height = side});
}

TEST(Canvas, OddCirclesMatchTheMidpointTable) {
    const std::vector<std::vector<int>> rows = {{1},
                                                {1, 3},
                                                {3, 5, 5},
                                                {3, 5, 7, 7},
                                                {3, 7, 7, 9, 9},
                                                {5, 7, 9, 11, 11, 11},
                                                {5, 7, 9, 11, 13, 13, 13},
                                                {5, 9, 11, 13, 13, 15, 15, 15},
                                                {5, 9, 11, 13, 15, 15, 17, 17, 17}};
    const std::vector<std::size_t> totals = {1, 5, 21, 37, 61, 97, 129, 177, 221};
    for (std::size_t r = 0; r < rows.size(); ++r) {
        const auto radius = static_cast<int>(r);
        Pixels expected;
        for (int y = -radius; y <= radius; ++y) {
            const int half = rows[r].at(static_cast<std::size_t>(radius - std::abs(y))) / 2;
            for (int x = -half; x <= half; ++x) {
                expected.emplace(x + 2, y - 1);
            }
        }
        ASSERT_EQ(expected.size(), totals[r]);
        for (const double size : {2 * radius + 0.5, 2 * radius + 1.0, 2 * radius + 1.49}) {
            EXPECT_EQ(shape("circle", size, {2.9F, -0.1F}), expected) << size;
        }
    }
    EXPECT_TRUE(shape("circle", 0.49).empty());
}

TEST(Canvas, EvenCirclesAreSymmetricDiscsBetweenTheirNeighbours) {
    for (int size = 2; size <= 40; size += 2) {
        const Pixels disc = shape("circle", size);
        EXPECT_GT(disc.size(), shape("circle", size - 1).size());
        EXPECT_LT(disc.size(), shape("circle", size + 1).size());
        EXPECT_EQ(disc.begin()->first, -size / 2);
        for (const auto& [x, y] : disc) {
            ASSERT_TRUE(disc.contains({-1 - x, y}) && disc.contains({x, -1 - y}) && disc.contains({y, x})) << size;
        }
    }
}

TEST(Canvas, CoordinatesAreFloored) {
    EXPECT_EQ(shape("pixel", 1, {-0.5F, -1e-9F}), Pixels({{-1, -1}}));
    EXPECT_EQ(shape("pixel", 1, {-32, 31.99F}), Pixels({{-32, 31}}));
    EXPECT_TRUE(shape("pixel", 1, {-32.5F, 0}).empty());
    for (int size = 1; size < 8; ++size) {
        const Pixels square = shape("square", size, {0.9F, 0.1F});
        EXPECT_EQ(square.size(), static_cast<std::size_t>(size * size));
        EXPECT_EQ(*square.begin(), std::pair(-(size / 2), -(size / 2)));
    }
}

TEST(Canvas, ATurnedSquareKeepsItsArea) {
    const Pixels diamond =
        lit(picture(with(single("draw = \"square\"\nsize = 30\nrotation = 45")), {.width = 64, .height = 64}));
    EXPECT_NEAR(static_cast<double>(diamond.size()), 900, 30);
    for (const auto& [x, y] : diamond) {
        ASSERT_LE(std::abs(x + 0.5) + std::abs(y + 0.5), 15 * std::sqrt(2));
    }
}

TEST(Canvas, AStreakIsTheBresenhamLineBetweenItsFlooredEndsEvenWhenClipped) {
    const Effect effect = emitter("draw = \"streak\"\nstreak = 1\nlife = 9");
    for (int n = 0; n < 300; ++n) {
        const std::array from = {n % 23 - 11, n % 17 - 8};
        const std::array delta = {n * 7 % 121 - 60, n * 13 % 97 - 48};
        World world({.tick_rate = 1});
        const auto real = [](std::array<int, 2> point, float add) {
            return Vec2{static_cast<float>(point[0]) + add, static_cast<float>(point[1]) + add};
        };
        world.emit_particle(world.play(effect), "0", {.position = real(from, 0.75F), .velocity = real(delta, 0)});
        world.step();
        const Pixels whole = lit(picture(world, {.width = 160, .height = 160}));

        // One pixel for each step along the longer axis, each within half a pixel of the true line.
        const int steps = std::max(std::abs(delta[0]), std::abs(delta[1]));
        ASSERT_EQ(whole.size(), static_cast<std::size_t>(steps) + 1);
        ASSERT_TRUE(whole.contains({from[0], from[1]}) && whole.contains({from[0] + delta[0], from[1] + delta[1]}));
        Pixels inside;
        for (const auto& [x, y] : whole) {
            ASSERT_LE(2 * std::abs((x - from[0]) * delta[1] - (y - from[1]) * delta[0]), steps);
            if (x >= -6 && x < 6 && y >= -6 && y < 6) {
                inside.emplace(x, y);
            }
        }
        ASSERT_EQ(lit(picture(world, {.width = 12, .height = 12})), inside);
    }
}

TEST(Canvas, AStreakHasItsThicknessAndNeverReachesBehindItsBirth) {
    const Pixels bar = lit(picture(with(single("draw = \"streak\"\nsize = 3\nspeed = 630\ndirection = 0\nstreak = 5")),
                                   {.width = 64, .height = 64}));
    EXPECT_EQ(bar.size(), 3U * 13U);
    EXPECT_EQ(*bar.begin(), std::pair(-1, -1));
}

TEST(Canvas, AThinStreakIsOnePixelThick) {
    EXPECT_EQ(shape("streak", 0.1), Pixels({{0, 0}}));
    EXPECT_TRUE(shape("streak", 0).empty());
}

TEST(Canvas, HugeMarksCostOnlyThePixelsInView) {
    for (const std::string look : {"circle", "square", "streak"}) {
        const World world = with(single("draw = \"" + look + "\"\nsize = 4095\nspeed = 1000"), {.scale = 10000});
        EXPECT_EQ(lit(picture(world, {.center = world.particles().at(0).position, .width = 16, .height = 16})).size(),
                  256U);
    }
    EXPECT_EQ(lit(picture(with(single("draw = \"streak\"\nspeed = 1e9\ndirection = 0")),
                          {.center = {900, 0}, .width = 16, .height = 16}))
                  .size(),
              16U);
}

TEST(Canvas, BlendsMatchTheirFormulas) {
    const Color under = {40, 200, 255};
    for (int alpha = 0; alpha <= 255; alpha += 5) {
        const std::string keys = "color = \"#ff6400\"\nalpha = " + std::to_string(alpha / 255.0) + "\nblend = ";
        const Color normal =
            pixel_at(picture(with(single(keys + "\"normal\"")), {.width = 2, .height = 2}, under), 0, 0);
        const Color added = pixel_at(picture(with(single(keys + "\"add\"")), {.width = 2, .height = 2}, under), 0, 0);
        const double a = alpha / 255.0;
        EXPECT_NEAR(normal.r, 255 * a + 40 * (1 - a), 1);
        EXPECT_NEAR(normal.g, 100 * a + 200 * (1 - a), 1);
        EXPECT_NEAR(added.r, std::min(255.0, 40 + 255 * a), 0.51);
        EXPECT_NEAR(added.g, std::min(255.0, 200 + 100 * a), 0.51);
        EXPECT_TRUE(normal.a == 255 && added.a == 255 && added.b == 255);
    }
    EXPECT_EQ(pixel_at(picture(with(single("color = \"#ff000033\"")), {.width = 2, .height = 2}, {0, 0, 0, 0}), 0, 0),
              (Color{255, 0, 0, 51}));
}

TEST(Canvas, ASpriteIsCopiedScaledTurnedMirroredAndTinted) {
    const Image flag = {3, 2, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {9, 9, 9}, {255, 255, 255, 0}, {200, 200, 200}}};
    const auto drawn = [&](const std::string& keys, const PlayOptions& options = {}) {
        return picture(
            with(single("draw = \"sprite\"\nsprite = \"flag\"\n" + keys, "", {.images = {{"flag", flag}}}), options),
            {.width = 16, .height = 16});
    };
    const Image plain = drawn("");
    const Image doubled = drawn("size = 6");
    const Image mirrored = drawn("", {.flip_x = true});
    const Image upside_down = drawn("", {.flip_y = true});
    const Image turned = drawn("size = 6\nrotation = 90");
    EXPECT_EQ(lit(plain).size(), 5U);
    for (int y = 0; y < 2; ++y) {
        for (int x = 0; x < 3; ++x) {
            const Color texel = pixel_at(flag, x - 1, y - 1).a == 0 ? black : pixel_at(flag, x - 1, y - 1);
            EXPECT_EQ(pixel_at(plain, x - 1, y - 1), texel);
            EXPECT_EQ(pixel_at(mirrored, 1 - x, y - 1), texel);
            EXPECT_EQ(pixel_at(upside_down, x - 1, -y), texel);
            EXPECT_EQ(pixel_at(doubled, 2 * x - 2, 2 * y - 1), texel);
            EXPECT_EQ(pixel_at(turned, -2 * y, 2 * x - 2), texel);
        }
    }
    EXPECT_EQ(pixel_at(drawn("color = \"#ff8000\""), 1, 0), (Color{200, 100, 0}));
}

TEST(Canvas, ZoomEnlargesWorldPixels) {
    const World world = with(single("draw = \"circle\"\nsize = 3"), {.position = {2.5F, 0}});
    const Pixels zoomed = lit(picture(world, {.width = 64, .height = 64, .zoom = 4}));
    EXPECT_EQ(zoomed.size(), 5U * 16U);
    EXPECT_EQ(*zoomed.begin(), std::pair(4, 0));
}

TEST(Canvas, DrawsIntoTheCallersMemoryAtAnyPitchAndOnlyInsideTheClip) {
    const DrawList list = square_list(with(single("draw = \"square\"\nsize = 99\ncolor = \"#010101\"")), 8);
    for (const PixelFormat format : {PixelFormat::rgba8, PixelFormat::indexed8}) {
        for (const std::ptrdiff_t pitch : {37, -41}) {
            std::vector<std::uint8_t> memory(1000, 77);
            Canvas canvas = Canvas::create({.width = 8,
                                            .height = 8,
                                            .format = format,
                                            .palette = {white, {1, 1, 1}},
                                            .pixels = &memory[501],
                                            .pitch = pitch})
                                .value();
            canvas.set_clip({-5, 2, 8, 99});
            canvas.draw(list);
            std::vector<std::uint8_t> expected(1000, 77);
            const std::ptrdiff_t bytes = format == PixelFormat::rgba8 ? 4 : 1;
            for (std::ptrdiff_t y = 2; y < 8; ++y) {
                for (std::ptrdiff_t i = 0; i < 3 * bytes; ++i) {
                    expected.at(static_cast<std::size_t>(501 + y * pitch + i)) = i % 4 == 3 ? 255 : 1;
                }
            }
            EXPECT_EQ(memory, expected);
        }
    }
}

TEST(Canvas, RefusesWhatItCannotHold) {
    std::array<std::uint8_t, 64> memory{};
    EXPECT_FALSE(Canvas::create({.width = 0, .height = 4}));
    EXPECT_FALSE(Canvas::create({.width = 4, .height = 16385}));
    EXPECT_FALSE(Canvas::create({.width = 4, .height = 4, .format = PixelFormat::indexed8}));
    EXPECT_FALSE(Canvas::create({.width = 4, .height = 4, .pixels = memory.data(), .pitch = 15}));
}

TEST(Canvas, APaletteIndexInTheFileIsTheIndexInTheBuffer) {
    // Entries 1 and 2 look the same, so only the index itself can tell them apart.
    const std::vector<Color> palette = {black, {255, 0, 0}, {255, 0, 0}, {0, 0, 250}};
    const auto index_of = [&](const std::string& keys, const std::vector<Color>& canvas_palette, Color tint = {}) {
        Canvas canvas =
            Canvas::create(
                {.width = 1, .height = 1, .format = PixelFormat::indexed8, .palette = canvas_palette, .dither = false})
                .value();
        canvas.draw(square_list(with(single(keys, R"(palette = ["#000", "#f00", "#f00"])"), {.tint = tint}), 1));
        return int{*canvas.row(0)};
    };
    for (const std::string color :
         {"2", "{ steps = [2, 1] }", "{ pick = [2, 2] }", "{ pick = [{ steps = [2, 0] }, 2] }"}) {
        for (const std::string draw : {"draw = 'pixel'", "draw = 'circle'", "draw = 'square'", "draw = 'streak'"}) {
            EXPECT_EQ(index_of(draw + std::string("\ncolor = ").append(color), palette), 2) << color << draw;
        }
    }
    EXPECT_EQ(index_of("color = \"#2000c0\"", palette), 3);
    EXPECT_EQ(index_of("color = 2", {black, white, {0, 0, 9}, {200, 0, 0}}), 3);
    EXPECT_EQ(index_of("color = 2", palette, {20, 20, 20}), 0);
    EXPECT_EQ(index_of("color = 2\nalpha = 0.6", palette), 2);
    EXPECT_EQ(index_of("color = 2\nalpha = 0.4", palette), 0);
}

} // namespace
} // namespace motes::test
