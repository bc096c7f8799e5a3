// Outlines, colours, order and flipbooks, against closed forms.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr View small = {.width = 64, .height = 64};

Pixels rectangle(int left, int top, int width, int height) {
    Pixels pixels;
    for (int i = 0; i < width * height; ++i) {
        pixels.emplace(left + i % width, top + i / width);
    }
    return pixels;
}

Pixels square(const std::string& keys, const PlayOptions& options = {}) {
    return lit(picture(with(single("draw = 'square'\n" + keys), options), small));
}

double angle_between(double a, double b) {
    return std::abs(std::remainder(a - b, 360));
}

TEST(Looks, WidthAndHeightAreSeparate) {
    EXPECT_EQ(square("size = 4\nheight = 7"), rectangle(-2, -3, 4, 7));
    EXPECT_EQ(square("size = 4\nheight = 3", {.scale = 2}), rectangle(-4, -3, 8, 6));
    EXPECT_EQ(square("size = 4\nsize_scale = { x = -2, y = 0.5 }"), rectangle(-4, -1, 8, 2));
    const Particle halfway =
        after(single("draw = 'square'\nlife = 1\nsize = 9\nheight = { from = 2, to = 4 }"), 30).at(0);
    EXPECT_TRUE(halfway.width == 9 && halfway.height == 3);
}

TEST(Looks, ANegativeScaleFlipsAsAnInstanceDoes) {
    const auto drawn = [](const std::string& keys, const PlayOptions& options) {
        const std::string sprite = "[[sprite]]\nname = 's'\npixels = ['###.', '#...']";
        return lit(picture(
            with(single("draw = 'sprite'\nsprite = 's'\npivot = { x = 0, y = 0 }\n" + keys, sprite), options), small));
    };
    EXPECT_EQ(drawn("", {}), (Pixels{{0, 0}, {1, 0}, {2, 0}, {0, 1}}));
    EXPECT_EQ(drawn("size_scale = { x = -1 }", {}), (Pixels{{-1, 0}, {-2, 0}, {-3, 0}, {-1, 1}}));
    EXPECT_EQ(drawn("size_scale = { x = -1 }", {}), drawn("", {.flip_x = true}));
    EXPECT_EQ(drawn("size_scale = { y = -1 }", {}), drawn("", {.flip_y = true}));
    EXPECT_EQ(drawn("size_scale = { x = -1, y = -1 }", {}), drawn("rotation = 180", {}));
    EXPECT_EQ(drawn("size_scale = { x = -1 }", {.flip_x = true}), drawn("", {}));
}

TEST(Looks, ThePivotStaysOnTheParticlesPixel) {
    for (const int height : {4, 5}) {
        const std::string keys = "size = 2\npivot = { y = 1 }\nheight = " + std::to_string(height);
        for (const float fraction : {0.0F, 0.5F, 0.99F}) {
            EXPECT_EQ(square(keys, {.position = {3 + fraction, fraction}}), rectangle(2, -height, 2, height));
        }
    }
    EXPECT_EQ(square("size = 2\nheight = 6\npivot = { y = 1 }\nrotation = 90"), rectangle(0, -1, 6, 2));

    const World world = with(single("draw = 'square'\nsize = 10\npivot = { x = 0, y = 2 }\nrotation = 33"));
    const Mark mark = list_of(world, {.width = 64, .height = 64, .snap = false}).batches()[0][0];
    EXPECT_TRUE(is_near(mark.position, Complex(5, -15) * polar(1, 33), 1e-4));
}

TEST(Looks, AnAlignedParticlePointsTheWayItGoesInEverySpace) {
    for (const std::string space : {"'world'", "'local'"}) {
        const Effect effect = emitter("rate = 900\nspeed = [1, 90]\ngravity = { y = 70 }\ndrift = { x = 9 }\n"
                                      "draw = 'square'\nalign = 'velocity'\nrotation = 20\nspace = " +
                                      space);
        for (const bool flip : {false, true}) {
            for (const Particle& particle : after(effect, 50, {.rotation = 77, .scale = 2, .flip_x = flip})) {
                const double heading = std::arg(point(particle.velocity)) * 180 / std::numbers::pi;
                ASSERT_LT(angle_between(particle.rotation, flip ? heading + 180 - 20 : heading + 20), 1e-3);
            }
        }
    }
}

TEST(Looks, AnAlignedParticleThatStopsKeepsItsHeading) {
    for (const std::string stop : {"deceleration = 200", "drag = 500", "collision = { type = 'stick', floor = 5 }"}) {
        const Particle arrow =
            after(single("speed = 50\ndirection = 130\ndraw = 'square'\nalign = 'velocity'\n" + stop), 200).at(0);
        EXPECT_EQ(arrow.velocity, Vec2{});
        EXPECT_LT(angle_between(arrow.rotation, 130), 1e-2) << stop;
    }
}

TEST(Looks, StretchTrailsBehindButNeverPastTheBirth) {
    const auto drawn = [](const std::string& keys, int ticks) {
        World world =
            with(single("draw = 'square'\nsize = 2\nspeed = 60\nstretch = 0.2\n" + keys), {.position = {0.5F, 0.5F}});
        run(world, ticks - 1);
        return lit(picture(world, small));
    };
    EXPECT_EQ(drawn("direction = 0", 20), rectangle(7, -1, 14, 2));
    EXPECT_EQ(drawn("direction = 0\nrotation = 90", 20), rectangle(7, -1, 14, 2));
    EXPECT_EQ(drawn("direction = 270", 20), rectangle(-1, -21, 2, 14));
    EXPECT_EQ(drawn("direction = 0", 4), rectangle(-1, -1, 6, 2));
}

TEST(Looks, RotationRunsOverLifeOnTopOfSpinAndTheInstance) {
    const Effect effect = single("draw = 'square'\nlife = 2\nrotation = { curve = [10, 90, 0] }\nspin = 8");
    EXPECT_NEAR(after(effect, 30, {.rotation = 100}).at(0).rotation, 100 + 50 + 4, 1e-3);
    EXPECT_NEAR(after(effect, 90, {.flip_x = true}).at(0).rotation, -45 - 12, 1e-3);
}

TEST(Looks, ChannelsDrawTheirOwnFractionsOnlyWhenAsked) {
    const auto covariance = [](const std::string& more) {
        const std::vector<Particle> all =
            after(emitter("bursts = [{ count = 9000 }]\ncolor = { between = ['#000000', '#ffff33']" + more + " }"), 1);
        EXPECT_NEAR(spread_of(all, [](const Particle& p) { return p.b; }).high, 0.2, 1e-3);
        EXPECT_NEAR(spread_of(all, [](const Particle& p) { return p.g; }).deviation, std::sqrt(1.0 / 12), 0.01);
        return 12 * spread_of(all, [](const Particle& p) { return (p.r - 0.5) * (p.g - 0.5); }).mean;
    };
    EXPECT_NEAR(covariance(""), 1, 0.04);
    EXPECT_NEAR(covariance(", per_channel = true"), 0, 0.04);
}

std::array<double, 3> from_hsv(double hue, double saturation, double value) {
    const double sixths = std::fmod(hue + 3600, 360) / 60;
    const double part = sixths - std::floor(sixths);
    const double low = value * (1 - saturation);
    const double falling = value * (1 - saturation * part);
    const double rising = value * (1 - saturation * (1 - part));
    return std::array<std::array<double, 3>, 6>{{{value, rising, low},
                                                 {falling, value, low},
                                                 {low, value, rising},
                                                 {low, falling, value},
                                                 {rising, low, value},
                                                 {value, low, falling}}}
        .at(static_cast<std::size_t>(sixths));
}

TEST(Looks, HueTurnsAColourAsHsvDoes) {
    // Each has a value of 0.8 and a saturation of 0.75.
    for (const auto& [color, own] : {std::pair("#cc6633", 20), {"#33cc99", 160}, {"#9933cc", 280}, {"#cc3366", 340}}) {
        for (int turn = -400; turn <= 400; turn += 25) {
            const Particle p =
                after(single("color = '" + std::string(color) + "'\nhue = " + std::to_string(turn)), 1).at(0);
            const std::array expected = from_hsv(own + turn, 0.75, 0.8);
            ASSERT_LT(std::abs(p.r - expected[0]) + std::abs(p.g - expected[1]) + std::abs(p.b - expected[2]), 1e-4)
                << turn;
        }
    }
    World world = with(single("life = 0.1\ncolor = 8\nhue = 120\nevents = { death = true }", "palette = 'pico8'"));
    EXPECT_FALSE(list_of(world, small).batches()[0][0].palette_index);
    EXPECT_EQ(events_of(world, 9).at(0).color, (Color{77, 255, 0}));
}

TEST(Looks, NewestBehindReversesEachInstanceHoweverItIsCutUp) {
    const auto backwards = [](std::size_t count, Task task) {
        while (count > 0) {
            task(--count);
        }
    };
    for (const ParallelFor& parallel_for : {ParallelFor(), ParallelFor(backwards)}) {
        World world({.parallel_for = parallel_for});
        const Effect effect = emitter("rate = 40000\nspeed = 50\ndirection = 0\ndraw = 'streak'\nnewest = 'behind'");
        world.play(effect);
        world.play(effect, {.position = {0, 9}});
        run(world, 30);
        const DrawList list = list_of(world, small);
        const std::vector<Particle> particles = world.particles();
        ASSERT_EQ(list.batches()[0].size(), 40000U);
        for (std::size_t i = 0; i < particles.size(); ++i) {
            const Mark mark = list.batches()[0][i];
            ASSERT_EQ(particles[i].id, 19999 - i % 20000);
            ASSERT_EQ(mark.position, (Vec2{std::floor(particles[i].position.x), i < 20000 ? 0.0F : 9.0F}));
            ASSERT_LE(mark.position.x - mark.tail.x, 1);
        }
    }
}

// Frame n is one pixel, of palette entry n.
const std::string counter = "palette = 'pico8'\n[[sprite]]\nname = 'four'\npixels = '1|2|3|4'\n"
                            "[[sprite]]\nname = 'two'\npixels = '8|9'";

std::size_t entry_shown(const Batch& batch, std::size_t mark) {
    const Region& frame = batch.sprite->frames.at(batch[mark].frame);
    return batch.sprite->palette_indices.at(static_cast<std::size_t>(frame.y) * batch.sprite->image.width + frame.x) -
           1U;
}

std::string capture(const std::string& flipbook) {
    World world;
    world.play(single("life = 0.2\ndraw = 'sprite'\nsprite = 'four'\nflipbook = {" + flipbook + "}", counter));
    std::string frames;
    for (world.step(); world.stats().particles > 0; world.step()) {
        frames += std::to_string(entry_shown(list_of(world, small).batches()[0], 0));
    }
    return frames;
}

TEST(Flipbooks, FramesComeOnTheirTicks) {
    EXPECT_EQ(capture(""), "11222333444");
    EXPECT_EQ(capture("cycles = 3"), "23412341234");
    EXPECT_EQ(capture("start = 0.5"), "33444111222");
    EXPECT_EQ(capture("rate = 30"), "12233441122");
    EXPECT_EQ(capture("rate = 30, loop = false"), "12233444444");
    EXPECT_EQ(capture("rate = -30"), "43322114433");
    EXPECT_EQ(capture("rate = 0, start = 1"), "44444444444");
}

TEST(Flipbooks, PicksAndRandomStartsAreEvenAndStayWithinTheirSprite) {
    World world = with(emitter("bursts = [{ count = 8000 }]\ndraw = 'sprite'\nsprite = { pick = ['four', 'two'] }\n"
                               "flipbook = { start = [0, 1], rate = 60 }\nwrap = { width = 500 }",
                               counter));
    const DrawList first = list_of(world, small);
    world.step();
    const DrawList second = list_of(world, small);
    std::map<std::size_t, int> counts;
    for (std::size_t i = 0; i < 8000; ++i) {
        const std::size_t entry = entry_shown(first.batches()[0], i);
        counts[entry] += 1;
        ASSERT_EQ(entry_shown(second.batches()[0], i), entry < 8 ? entry % 4 + 1 : 17 - entry);
    }
    ASSERT_EQ(counts.size(), 6U);
    for (const auto& [entry, count] : counts) {
        EXPECT_NEAR(count, entry < 8 ? 1000 : 2000, 130) << entry;
    }
}

TEST(Flipbooks, FramesOfDifferentSizesKeepTheirProportions) {
    const Resources images = {
        .images = {{"wide", {8, 2, std::vector(16, white)}}, {"tall", {2, 6, std::vector(12, white)}}}};
    for (const auto& [keys, factor] : {std::pair("", 1.0F), {"size = 16", 2.0F}}) {
        std::set<std::pair<float, float>> sizes;
        const std::string look = "bursts = [{ count = 50 }]\ndraw = 'sprite'\nsprite = { pick = ['wide', 'tall'] }\n";
        for (const Particle& particle : after(emitter(look + keys, "", images), 1)) {
            sizes.emplace(std::round(particle.width * 100 / factor), std::round(particle.height * 100 / factor));
        }
        EXPECT_EQ(sizes, (std::set<std::pair<float, float>>{{800, 200}, {200, 600}}));
    }
}

} // namespace
} // namespace motes::test
