// The Canvas's sampling, blending and dithering, against a plain reference.
#include "raster/plain_colors.hpp"

#include <random>
#include <set>

namespace motes::test {
namespace {

constexpr int canvas_side = 48;

Image noise(int width, int height, unsigned seed) {
    std::mt19937 random(seed);
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    Image image = {width, height};
    image.pixels.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    std::generate(image.pixels.begin(), image.pixels.end(), [&] { return Color{byte(), byte(), byte(), byte()}; });
    return image;
}

// At a place in texels. Past the region's edge, its edge is repeated.
Rgba plain_sample(const Image& image, const Region& region, double x, double y, Filter filter,
                  bool is_premultiplied = false) {
    const double shift = filter == Filter::linear ? 0.5 : 0;
    Rgba sum = {};
    for (int corner = 0; corner < (filter == Filter::linear ? 4 : 1); ++corner) {
        const int column = static_cast<int>(std::floor(x - shift)) + corner % 2;
        const int row = static_cast<int>(std::floor(y - shift)) + corner / 2;
        const double weight =
            filter == Filter::linear ? (1 - std::abs(column + 0.5 - x)) * (1 - std::abs(row + 0.5 - y)) : 1;
        const int place = (region.y + std::clamp(row, 0, region.height - 1)) * image.width + region.x +
                          std::clamp(column, 0, region.width - 1);
        const Color stored = image.pixels.at(static_cast<std::size_t>(place));
        const Rgba texel = shares_of(is_premultiplied ? stored : premultiply(stored));
        for (std::size_t c = 0; c < 4; ++c) {
            sum[c] += weight * texel[c];
        }
    }
    return sum;
}

TEST(Sampling, ScaledTurnedAndMirroredFramesMatchThePlainReferenceInEveryFilterAndBlend) {
    const Image sheet = noise(20, 9, 1);
    const std::string grid =
        "[[sprite]]\nname = 's'\nimage = 'sheet'\nregion = { x = 1, y = 1, width = 18, height = 8 }\n"
        "columns = 3\nrows = 2";
    Image behind = noise(canvas_side, canvas_side, 2);
    std::transform(behind.pixels.begin(), behind.pixels.end(), behind.pixels.begin(), premultiply);
    int compared = 0;
    for (unsigned trial = 0; trial < 400; ++trial) {
        const auto& [blend, blend_name] = blend_modes[trial % 5];
        const Filter filter = trial % 2 == 0 ? Filter::nearest : Filter::linear;
        const std::string rotation = trial < 200 ? "[0, 360]" : "{ pick = [0, 0, 90, 180, 359.99] }";
        const std::string keys = "draw = 'sprite'\nsprite = 's'\nflipbook = { start = [0, 1] }\nsize = [2, 40]\n"
                                 "height = [2, 30]\nrotation = { pick = [0, 0, 180, 90, 17, 133, 222, 301, 359.99] "
                                 "}\nsize_scale = { x = { pick = [1, -1] } }\n"
                                 "color = { between = ['#40404040', '#ffffffff'], per_channel = true }\nblend = " +
                                 blend_name + (filter == Filter::linear ? "\nfilter = 'linear'" : "");
        const World world =
            with(single(keys, grid, {.images = {{"sheet", sheet}}}), {.position = {1.3F, -2.6F}, .seed = trial});
        const DrawList list =
            list_of(world, {.width = canvas_side, .height = canvas_side, .zoom = 1.3F, .snap = false});
        Image found = behind;
        Canvas::create({.width = canvas_side, .height = canvas_side, .pixels = found.pixels.data()}).value().draw(list);

        const Mark mark = list.batches()[0][0];
        // The six frames are read from the sheet as it was given. A small quad shows a reduced copy, which comes after
        // them.
        const Sprite& sprite = *list.batches()[0].sprite;
        const bool is_reduced = mark.frame >= 6;
        const Region frame = is_reduced ? sprite.frames.at(mark.frame)
                                        : Region{1 + 6 * static_cast<int>(mark.frame % 3),
                                                 1 + 4 * static_cast<int>(mark.frame / 3), 6, 4};
        ASSERT_TRUE(!is_reduced || filter == Filter::linear);
        for (int i = 0; i < canvas_side * canvas_side; ++i) {
            const auto [row, column] = std::div(i, canvas_side);
            const Complex pixel = Complex(column, row) + Complex(1, 1) * (0.5 + quad_nudge - canvas_side / 2.0);
            const Complex own = (pixel / 1.3 - Complex(1.3, -2.6)) * polar(1, -mark.rotation);
            const double x = (0.5 + (mark.mirrored ? -1 : 1) * own.real() / mark.width) * frame.width;
            const double y = (0.5 + own.imag() / mark.height) * frame.height;
            if (std::min(std::abs(x - std::round(x)), std::abs(y - std::round(y))) < 1e-4) {
                continue; // Too near an edge to say.
            }
            Rgba source = {};
            if (x > 0 && x < frame.width && y > 0 && y < frame.height) {
                source = plain_sample(is_reduced ? sprite.image : sheet, frame, x, y, filter, is_reduced);
                std::transform(source.begin(), source.end(), shares_of(mark.color).begin(), source.begin(),
                               std::multiplies());
                for (double& channel : source) { // A tinted texel has eight bits.
                    channel = filter == Filter::nearest ? std::round(channel * 255) / 255 : channel;
                }
                compared += 1;
            }
            const auto place = static_cast<std::size_t>(i);
            ASSERT_LE(error_of(found.pixels[place], plain_blend(blend, source, shares_of(behind.pixels[place]))),
                      filter == Filter::linear ? 3 : 1)
                << keys << "\ntrial " << trial;
        }
    }
    EXPECT_GT(compared, 100000);
}

// Rows are coloured in parts of a few hundred pixels.
TEST(Sampling, AWideSpriteHasNoSeams) {
    const Image sheet = noise(40, 2, 3);
    for (const std::string filter : {"nearest", "linear"}) {
        for (const int degrees : {0, 1}) {
            const World world = with(single("draw = 'sprite'\nsprite = 's'\nsize = 900\nheight = 60\nfilter = '" +
                                                filter + "'\nrotation = " + std::to_string(degrees),
                                            "", {.images = {{"s", sheet}}}));
            const Image found = picture(world, {.width = 880, .height = 2});
            const double angle = list_of(world, {.width = 2, .height = 2}).batches()[0][0].rotation;
            for (int x = -440; x < 440; ++x) {
                const Complex own = (Complex(x, -1) + Complex(1, 1) * (0.5 + quad_nudge)) * polar(1, -angle);
                const Rgba source = plain_sample(sheet, {0, 0, 40, 2}, 20 + own.real() / 22.5, 1 + own.imag() / 30,
                                                 filter == "linear" ? Filter::linear : Filter::nearest);
                ASSERT_LE(error_of(pixel_at(found, x, -1), plain_blend(Blend::normal, source, shares_of(black))), 3)
                    << filter << " at " << x << ", " << degrees << " degrees";
            }
        }
    }
}

TEST(Sampling, ALinearSpriteMovesByFractionsOfAPixel) {
    const auto centre_of_light = [](float x) {
        const World world = with(single("draw = 'sprite'\nsprite = 'glow'\nsize = 20"), {.position = {x, 0}});
        const Image image = picture(world, {.center = {0.9F, 0}, .width = canvas_side, .height = canvas_side});
        Complex sum;
        for (const auto& [column, row] : lit(image)) {
            sum += Complex(1, column + 0.5) * static_cast<double>(pixel_at(image, column, row).r);
        }
        return sum.imag() / sum.real();
    };
    for (const float x : {0.0F, 0.25F, 0.6F}) {
        EXPECT_NEAR(centre_of_light(x), x, 0.02);
    }
}

TEST(Sampling, SoftShapesHaveNoHueAndNoEdge) {
    for (const std::string name : {"glow", "disc", "ring", "spark", "cross", "swirl", "needle", "comet", "shard",
                                   "smoke", "puff", "beam", "edge"}) {
        const std::string keys =
            "bursts = [{ count = 80 }]\ndraw = 'sprite'\nflipbook.start = [0, 1]\nsprite = '" + name + "'";
        const DrawList list = list_of(with(emitter(keys)), {.width = 9, .height = 9});
        const Batch& batch = list.batches()[0];
        EXPECT_EQ(batch.filter, Filter::linear);
        std::set<std::uint32_t> frames;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            frames.insert(batch[i].frame);
        }
        EXPECT_EQ(frames.size(), name == "smoke" || name == "puff" ? 4U : 1U);
        for (const std::uint32_t number : frames) {
            const Region frame = batch.sprite->frames.at(number);
            ASSERT_TRUE(frame.width == 64 && frame.height == 64);
            double most = 0;
            for (int i = 0; i < 64 * 64; ++i) {
                const auto [y, x] = std::div(i, 64);
                const Rgba texel = plain_sample(batch.sprite->image, frame, x, y, Filter::nearest, true);
                ASSERT_TRUE(texel[3] == 0 || (y % 63 != 0 && (x % 63 != 0 || name == "beam" || name == "edge")))
                    << name;
                const bool is_shaded = name == "shard" || name == "puff";
                ASSERT_TRUE(texel[0] == texel[1] && texel[1] == texel[2] && (is_shaded || texel[0] == texel[3]))
                    << name;
                most = std::max(most, texel[3]);
            }
            EXPECT_GT(most, 0.8) << name;
        }
    }
}

const std::vector<Color> greys = {black, {64, 64, 64}, {128, 128, 128}, {192, 192, 192}, white, white, {64, 64, 64}};
const std::string greys_text = "palette = ['#000', '#404040', '#808080', '#c0c0c0', '#fff', '#fff', '#404040']\n";

// The indices of 16 x 16 pixels.
std::vector<std::uint8_t> indexed(const World& world, std::uint8_t background, Vec2 camera = {}, bool dither = true) {
    std::vector<std::uint8_t> indices(256, background);
    Canvas::create({16, 16, PixelFormat::indexed8, greys, indices.data(), 0, dither})
        .value()
        .draw(list_of(world, {.center = camera, .width = 16, .height = 16}));
    return indices;
}

double mean_grey(const std::vector<std::uint8_t>& indices) {
    double sum = 0;
    for (const std::uint8_t index : indices) {
        sum += greys.at(index).r;
    }
    return sum / 256;
}

TEST(Dithering, AFadeCoversItsShareOfThePixelsAndOnlyEverLosesThem) {
    std::vector<std::uint8_t> before(256, 5);
    for (int alpha = 255; alpha >= 0; --alpha) {
        const World world = with(single("draw = 'square'\nsize = 99\ncolor = 5", greys_text),
                                 {.tint = {.a = static_cast<std::uint8_t>(alpha)}});
        const std::vector<std::uint8_t> now = indexed(world, 1);
        const auto covered = std::count(now.begin(), now.end(), 5);
        ASSERT_EQ(covered + std::count(now.begin(), now.end(), 1), 256);
        ASSERT_NEAR(static_cast<double>(covered) / 256, alpha / 255.0, 1.0 / 32);
        ASSERT_TRUE(std::equal(now.begin(), now.end(), before.begin(), std::less_equal()));
        before = now;
    }
}

TEST(Dithering, ThePatternIsBayersAndStaysOnTheWorld) {
    const World quarter = with(single("draw = 'square'\nsize = 99\ncolor = 5\nalpha = 0.25", greys_text));
    const World half = with(single("draw = 'square'\nsize = 99\ncolor = 5\nalpha = 0.5", greys_text));
    for (const int camera : {0, 1, -3}) {
        const Vec2 center = {static_cast<float>(camera) + 0.7F, 0};
        for (int i = 0; i < 256; ++i) {
            const auto [y, x] = std::div(i, 16);
            const auto place = static_cast<std::size_t>(i);
            ASSERT_EQ(indexed(quarter, 0, center)[place], (x + camera) % 2 == 0 && y % 2 == 0 ? 5 : 0);
            ASSERT_EQ(indexed(half, 0, center)[place], (x + camera + y) % 2 == 0 ? 5 : 0);
        }
    }
}

TEST(Dithering, ThePatternKeepsToEachEmittersParallax) {
    for (const std::string blend : {"'normal'", "'add'"}) {
        const World sky = with(single("draw = 'square'\nsize = 99\nalpha = 0.35\nparallax = 0.1\nblend = " + blend));
        const std::vector<std::uint8_t> first = indexed(sky, 0);
        EXPECT_EQ(indexed(sky, 0, {7, 0}), first);
        EXPECT_NE(indexed(sky, 0, {11, 0}), first);
        EXPECT_TRUE(std::equal(first.begin() + 1, first.begin() + 16, indexed(sky, 0, {11, 0}).begin()));
    }
}

TEST(Dithering, EveryOtherBlendAveragesToItsTrueColourHoweverFaintItsParts) {
    for (const auto& [blend, name] : std::span(blend_modes).subspan(1)) {
        for (const int count : {1, 3, 10, 25}) {
            const World world = with(emitter("draw = 'square'\nsize = 99\ncolor = '#80808010'\nblend = " + name +
                                             "\nbursts = [{ count = " + std::to_string(count) + " }]"));
            const double exact = picture(world, {.width = 1, .height = 1}, greys[2]).pixels[0].r;
            EXPECT_NEAR(mean_grey(indexed(world, 2)), exact, 4) << name << count;
            EXPECT_NEAR(mean_grey(indexed(world, 2, {}, false)), exact, 32) << name << count;
        }
    }
}

TEST(Dithering, LightLeavesWhatItDoesNotChangeAndWhatIsDrawnOverIt) {
    const std::string glow = "draw = 'sprite'\nsprite = 'glow'\nsize = 14\nblend = 'add'\nbursts = [{ count = 1 }]\n";
    const World world = with(single(glow + "[[emitter]]\ncolor = 1", greys_text));
    const std::vector<std::uint8_t> indices = indexed(world, 6);
    EXPECT_TRUE(indices[17] == 6 && indices[8 * 16 + 8] == 1 && greys.at(indices[7 * 16 + 7]) == white);
    EXPECT_EQ(std::count(indices.begin(), indices.end(), 0), 0);
    EXPECT_EQ(indexed(world, 99)[17], 99); // Transparent.
}

TEST(Dithering, ASpriteWrittenInThePaletteKeepsItsIndices) {
    const auto row = [](const std::string& keys) {
        const std::string sprite = greys_text + "[[sprite]]\nname = 's'\npixels = '56#.'";
        const std::vector<std::uint8_t> all =
            indexed(with(single("draw = 'sprite'\nsprite = 's'\n" + keys, sprite)), 0);
        return std::vector<int>(&all[8 * 16 + 6], &all[8 * 16 + 10]);
    };
    EXPECT_EQ(row(""), (std::vector{5, 6, 4, 0}));
    EXPECT_EQ(row("color = 6"), (std::vector{6, 0, 6, 0}));
}

} // namespace
} // namespace motes::test
