// The Canvas's other true-colour formats, against what it draws in RGBA.
#include "raster/plain_colors.hpp"

#include <cstring>

namespace motes::test {
namespace {

constexpr int strip_width = 301; // More than a stroke.
constexpr int strip_height = 57;
constexpr Region strip_clip = {3, 2, strip_width - 8, strip_height - 5};

const std::vector<std::string> looks = {
    "",
    "draw = 'circle'\nsize = [0, 20]",
    "draw = 'streak'\nspeed = [0, 900]\nsize = { pick = [1, 3] }",
    "draw = 'square'\nsize = [2, 30]\nheight = 3\nrotation = { pick = [0, 90, 33] }",
    "draw = 'sprite'\nsprite = 'odd'\nsize = { pick = [5, 5, 10] }",
    "draw = 'sprite'\nsprite = 'odd'\nsize = 14\nfilter = 'linear'\nrotation = { pick = [0, 20] }",
    "draw = 'ribbon'\nsize = 4"};

// Calls `check(list)` for a few marks and for many, in each look, blend, zoom and instruction set.
template <class Check>
void for_each_scene(const Check& check) {
    for (const std::string& look : looks) {
        for (const auto& [blend, blend_name] : blend_modes) {
            for (const char* const births :
                 {"bursts = [{ count = 5 }]\nshape = { type = 'box', width = 60, height = 20 }",
                  "bursts = [{ count = 400 }]\nshape = { type = 'box', width = 330, height = 80 }"}) {
                const std::string keys =
                    std::string(births)
                        .append("\ncolor = { between = ['#404040', '#ffffff'], per_channel = true }")
                        .append("\nalpha = { pick = [0.3, 1] }\nblend = ")
                        .append(blend_name)
                        .append("\n")
                        .append(look);
                SCOPED_TRACE(keys);
                const Effect effect =
                    emitter(keys, "[[sprite]]\nname = 'odd'\npixels = ['#1.23', '45678', '.9ab#']\npalette = 'pico8'");
                for (float zoom = 1; const std::string_view simd : simd_names()) {
                    World world({.simd = std::string(simd)});
                    world.play(effect);
                    world.step();
                    check(list_of(world, {.width = strip_width, .height = strip_height}));
                    check(list_of(world, {.width = strip_width, .height = strip_height, .zoom = zoom += 0.3F}));
                }
            }
        }
    }
}

// Draws on a copy of `pixels` whose rows are unaligned and bottom-up.
template <class Pixel>
std::vector<Pixel> drawn_on(std::vector<Pixel> pixels, PixelFormat format, const DrawList& list, bool dither = false) {
    constexpr std::size_t row_bytes = strip_width * sizeof(Pixel);
    std::vector<std::uint8_t> memory((row_bytes + 1) * strip_height);
    Canvas canvas = Canvas::create({.width = strip_width,
                                    .height = strip_height,
                                    .format = format,
                                    .pixels = &memory[(row_bytes + 1) * (strip_height - 1)],
                                    .pitch = -std::ptrdiff_t{row_bytes + 1},
                                    .dither = dither})
                        .value();
    for (int y = 0; y < strip_height; ++y) {
        std::memcpy(canvas.row(y), &pixels[y * std::size_t{strip_width}], row_bytes);
    }
    canvas.set_clip(strip_clip);
    canvas.draw(list);
    for (int y = 0; y < strip_height; ++y) {
        std::memcpy(&pixels[y * std::size_t{strip_width}], canvas.row(y), row_bytes);
    }
    return pixels;
}

template <class From, class Convert>
auto each(const std::vector<From>& pixels, const Convert& convert) {
    std::vector<decltype(convert(pixels[0]))> result(pixels.size());
    std::transform(pixels.begin(), pixels.end(), result.begin(), convert);
    return result;
}

Color swapped(Color color) {
    return {color.b, color.g, color.r, color.a};
}

std::uint16_t to_565(Color color) {
    return static_cast<std::uint16_t>((color.r >> 3) * 2048 + (color.g >> 2) * 32 + (color.b >> 3));
}

Color from_565(std::uint16_t pixel) {
    return {static_cast<std::uint8_t>(pixel / 2048 * 33 / 4), static_cast<std::uint8_t>(pixel / 32 % 64 * 65 / 16),
            static_cast<std::uint8_t>(pixel % 32 * 33 / 4)};
}

std::vector<std::uint16_t> noise() {
    std::vector<std::uint16_t> pixels(std::size_t{strip_width} * strip_height);
    std::generate(pixels.begin(), pixels.end(), [n = 0U]() mutable { return static_cast<std::uint16_t>(++n * 40503); });
    return pixels;
}

TEST(Formats, EachHoldsWhatRgbaDoesInItsOwnOrderAndBits) {
    const std::vector<Color> behind = each(noise(), from_565);
    for_each_scene([&](const DrawList& list) {
        const std::vector<Color> wanted = drawn_on(behind, PixelFormat::rgba8, list);
        ASSERT_TRUE(wanted != behind);
        ASSERT_TRUE(drawn_on(each(behind, swapped), PixelFormat::bgra8, list) == each(wanted, swapped));
        ASSERT_TRUE(drawn_on(noise(), PixelFormat::rgb565, list) == each(wanted, to_565));
        ASSERT_TRUE(drawn_on(each(each(behind, swapped), to_565), PixelFormat::bgr565, list) ==
                    each(each(wanted, swapped), to_565));
    });
}

TEST(Formats, DitheringChangesOnlyWhatIsDrawnOnAndIsTheSameOnEveryInstructionSet) {
    const Effect glow = single("draw = 'sprite'\nsprite = 'glow'\nsize = 400\nheight = 30\nblend = 'add'");
    std::set<std::vector<std::uint16_t>> results;
    for (const std::string_view simd : simd_names()) {
        World world({.simd = std::string(simd)});
        world.play(glow);
        world.step();
        const DrawList list = list_of(world, {.width = strip_width, .height = strip_height});
        const std::vector<std::uint16_t> behind = noise();
        const std::vector<std::uint16_t> found = drawn_on(behind, PixelFormat::rgb565, list, true);
        const std::vector<Color> exact = drawn_on(each(behind, from_565), PixelFormat::rgba8, list);
        for (std::size_t i = 0; i < found.size(); ++i) {
            const Color color = from_565(found[i]);
            ASSERT_TRUE(exact[i] != from_565(behind[i]) || found[i] == behind[i]) << i;
            ASSERT_TRUE(std::abs(color.r - exact[i].r) < 9 && std::abs(color.g - exact[i].g) < 5) << i;
        }
        results.insert(found);
    }
    EXPECT_EQ(results.size(), 1U);
}

TEST(Formats, In16BitsFaintLightAddsUpAndAveragesOutButPixelArtStaysSolid) {
    World world;
    world.play(emitter("bursts = [{ count = 37 }]\ndraw = 'square'\nsize = 16\ncolor = '#010101'\nblend = 'add'"));
    world.play(single("draw = 'square'\nsize = 8\ncolor = '#858585'"), {.position = {20, 0}});
    world.step();
    Canvas canvas = Canvas::create({64, 16, PixelFormat::rgb565}).value();
    canvas.draw(list_of(world, {.width = 64, .height = 16}));
    const Image image = canvas.to_image();
    int sum = 0;
    for (int i = 0; i < 64; ++i) {
        sum += pixel_at(image, i % 8, i / 8).b;
        EXPECT_EQ(pixel_at(image, 16 + i % 8, i / 8 - 4), (Color{132, 134, 132}));
    }
    EXPECT_NEAR(sum / 64.0, 37, 0.6);
}

TEST(Formats, ClearBlurAndToImageAgreeWithRgba) {
    const Effect fire = load_builtin_effect("fire").value();
    World world = with(fire);
    run(world, 60);
    const DrawList list = list_of(world, {.width = 96, .height = 96});
    Blur blur = Blur::for_effect(fire).value();
    blur.update(list);
    const auto in = [&](PixelFormat format) {
        Canvas canvas = Canvas::create({.width = 96, .height = 96, .format = format, .dither = false}).value();
        canvas.clear({8, 32, 66});
        canvas.draw(blur);
        return canvas.to_image().pixels;
    };
    const std::vector<Color> wanted = in(PixelFormat::rgba8);
    EXPECT_NE(wanted[48 * 96 + 48], wanted[0]);
    EXPECT_TRUE(in(PixelFormat::bgra8) == wanted);
    EXPECT_TRUE(in(PixelFormat::rgb565) == each(each(wanted, to_565), from_565));
    EXPECT_TRUE(in(PixelFormat::bgr565) == in(PixelFormat::rgb565));
}

} // namespace
} // namespace motes::test
