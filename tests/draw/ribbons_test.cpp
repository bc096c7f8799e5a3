// Ribbons: which particles are joined, and the shape that they make.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr View wide_view = {.width = 600, .height = 600};

using Ribbon = std::vector<Mark>;

std::vector<Ribbon> ribbons_in(const World& world, const View& view = wide_view) {
    std::vector<Ribbon> ribbons;
    const DrawList list = list_of(world, view);
    for (const Batch& batch : list.batches()) {
        for (std::size_t i = 0; i < batch.size() && batch.kind == MarkKind::ribbons; ++i) {
            ribbons.resize(ribbons.size() + (batch[i].starts_ribbon ? 1 : 0));
            ribbons.back().push_back(batch[i]);
        }
    }
    return ribbons;
}

Vec2 middle(const Mark& rung) {
    return {(rung.position.x + rung.tail.x) / 2, (rung.position.y + rung.tail.y) / 2};
}

// Moves the instance right by 2 px a tick.
void walk(World& world, Instance instance, int from, int to, float y = 0) {
    for (int tick = from; tick < to; ++tick) {
        world.move(instance, {2 * static_cast<float>(tick + 1), y});
        world.step();
    }
}

TEST(Ribbons, BothEndsMoveSmoothlyHoweverFewParticlesThereAre) {
    World world;
    const Instance sword = world.play(emitter("rate = 7\nlife = 0.5\ndraw = 'ribbon'\nsize = { from = 8, to = 0 }\n"
                                              "offset = { y = 5 }"));
    walk(world, sword, 0, 40);
    for (int tick = 40; tick < 80; ++tick) {
        walk(world, sword, tick, tick + 1);
        const Ribbon ribbon = ribbons_in(world).at(0);
        ASSERT_TRUE(is_near(middle(ribbon.back()), Complex(2 * tick + 2, 5), 1e-3));
        ASSERT_EQ(ribbon.back().width, 8);
        // The old end is where the instance was, a life less one wait between births ago.
        ASSERT_TRUE(is_near(middle(ribbon.front()), Complex(2 * tick + 2 - 120 * (0.5 - 1.0 / 7), 5), 1e-2));
        ASSERT_TRUE(ribbon.front().along == 0 && ribbon.back().along == 1);
    }
}

TEST(Ribbons, NoPixelIsMissedOrCoveredTwice) {
    World world;
    const Instance hoop = world.play(emitter("distance_rate = 0.3\nlife = 9\ndraw = 'ribbon'\nsize = 9\n"
                                             "color = '#404040'\nblend = 'add'"),
                                     {.position = {40, 0}, .velocity = {0, 84}});
    for (int degrees = 2; degrees <= 300; degrees += 2) {
        const Complex at = polar(40, degrees);
        world.move(hoop, {static_cast<float>(at.real()), static_cast<float>(at.imag())});
        world.step();
    }
    const Image image = picture(world, {.width = 100, .height = 100});
    for (int i = 0; i < 100 * 100; ++i) {
        const auto [row, column] = std::div(i, 100);
        const Complex at(column - 49.5, row - 49.5);
        const double outside = std::max(std::abs(std::abs(at) - 40) - 4.5,
                                        40 * (std::abs(std::arg(at / polar(1, 150))) - std::arg(polar(1, 150))) / 3);
        const int red = pixel_at(image, column - 50, row - 50).r;
        ASSERT_TRUE(red == 64 ? outside < 0.1 : red == 0 && outside > -0.1) << at;
    }
}

TEST(Ribbons, AClosedOneIsAWholeRingWithNoSeam) {
    for (const std::string newest : {"'front'", "'behind'"}) {
        const Effect ring =
            emitter("bursts = [{ count = 48, even = true }]\nshape = { type = 'ring', radius = 40 }\n"
                    "draw = 'ribbon'\nclosed = true\nsize = 9\ncolor = '#404040'\nblend = 'add'\nnewest = " +
                    newest);
        const Image image = picture(with(ring), {.width = 100, .height = 100});
        for (int i = 0; i < 100 * 100; ++i) {
            const auto [row, column] = std::div(i, 100);
            const double outside = std::abs(std::hypot(column - 49.5, row - 49.5) - 40) - 4.5;
            const int red = pixel_at(image, column - 50, row - 50).r;
            ASSERT_TRUE(red == 64 ? outside < 0.15 : red == 0 && outside > -0.15) << column << " " << row;
        }
    }
}

TEST(Ribbons, SizeScaleTapersOneByTheTimeOfBirth) {
    World world;
    const Instance sword = world.play(emitter("rate = 12\nduration = 1\nlife = 9\ndraw = 'ribbon'\nsize = 8\n"
                                              "size_scale = { x = { from = 0, to = 6, over = 'emitter' } }"));
    walk(world, sword, 0, 61);
    const Ribbon ribbon = ribbons_in(world).at(0);
    ASSERT_EQ(ribbon.size(), 12U);
    for (std::size_t i = 0; i < ribbon.size(); ++i) {
        EXPECT_NEAR(ribbon[i].width, 4.0 * static_cast<double>(i), 0.07);
    }
    EXPECT_GE(world.bounds(sword).value_or(Bounds()).max.y, 22);

    const auto circle = [](const std::string& size) {
        return lit(picture(with(single("draw = 'circle'\n" + size)), wide_view));
    };
    EXPECT_EQ(circle("size = 3\nsize_scale = { x = 5 }"), circle("size = 15"));
}

TEST(Ribbons, AnUnseenParentLeavesOnlyItsTrail) {
    const std::string parent = "draw = 'none'\nspeed = 60\ndirection = 0\n";
    World world;
    const Instance alone = world.play(single(parent));
    run(world, 30);
    EXPECT_TRUE(list_of(world, wide_view).batches().empty() && !world.bounds(alone));
    EXPECT_EQ(world.particles().size(), 1U);

    world.play(emitter(parent + "bursts = [{ count = 1 }]\nspawn = [{ on = 'path', emitter = 't', rate = 9 }]\n"
                                "[[emitter]]\nname = 't'\ndraw = 'ribbon'"));
    run(world, 30);
    EXPECT_EQ(list_of(world, wide_view).batches().size(), 1U);
    EXPECT_TRUE(is_near(middle(ribbons_in(world).at(0).back()), 30, 1e-3));
}

TEST(Ribbons, ColourAndTheSpriteRunAlongIt) {
    const std::string keys = "rate = 10\ndraw = 'ribbon'\nsize = 4\n";
    const auto drawn = [&](const std::string& more) {
        World world;
        const std::string sprite = "palette = 'pico8'\n[[sprite]]\nname = 's'\npixels = ['89', 'bc']";
        walk(world, world.play(emitter(keys + more, sprite), {.velocity = {120, 0}}), 0, 45);
        return picture(world, {.width = 200, .height = 20});
    };
    const Image fading = drawn("color = { gradient = ['#ff0000', '#0000ff'] }");
    for (int x = 0; x < 90; ++x) {
        ASSERT_NEAR(pixel_at(fading, x, 0).b, 255 * (90 - x - 0.5) / 120, 1.1) << x;
    }
    const std::span<const Color> pico8 = named_palette("pico8");
    for (const char* newest : {"", "newest = 'behind'"}) {
        const Image striped = drawn(std::string("sprite = 's'\n") + newest);
        EXPECT_EQ(lit(striped).size(), 360U);
        EXPECT_TRUE(pixel_at(striped, 44, -1) == pico8[8] && pixel_at(striped, 45, -2) == pico8[9]);
        EXPECT_TRUE(pixel_at(striped, 0, 0) == pico8[11] && pixel_at(striped, 89, 1) == pico8[12]);
    }
}

TEST(Ribbons, AJumpAPauseInEmissionOrAnotherInstanceStartsANewOne) {
    const Effect trail = emitter("rate = 30\ndistance_rate = 0.2\nlife = 9\ndraw = 'ribbon'");
    World world;
    const Instance ship = world.play(trail);
    walk(world, ship, 0, 10);
    world.teleport(ship, {20, 50});
    walk(world, ship, 10, 20, 50);
    world.set_emitting(ship, false);
    walk(world, ship, 20, 30, 100);
    world.set_emitting(ship, true);
    EXPECT_EQ(middle(ribbons_in(world).back().back()).y, 50);
    walk(world, ship, 30, 40, 100);
    world.stop(ship);
    walk(world, world.play(trail, {.position = {0, 150}}), 0, 10, 150);
    const std::vector<Ribbon> ribbons = ribbons_in(world);
    ASSERT_EQ(ribbons.size(), 4U);
    for (std::size_t r = 0; r < ribbons.size(); ++r) {
        for (std::size_t i = 1; i < ribbons[r].size(); ++i) {
            ASSERT_NEAR(middle(ribbons[r][i]).y, 50 * static_cast<double>(r), 1e-4);
            ASSERT_GE(middle(ribbons[r][i]).x, middle(ribbons[r][i - 1]).x - 1e-4);
        }
    }
}

TEST(Ribbons, EachBurstAndEachParentHasItsOwn) {
    World bolts = with(emitter("bursts = [{ count = 5, even = true, every = 0.1, times = 3 }]\ndraw = 'ribbon'\n"
                               "shape = { type = 'line', to = { x = 80 } }\ndrift = { y = 60 }"));
    run(bolts, 20);
    EXPECT_EQ(ribbons_in(bolts).size(), 3U);

    World world = with(emitter("name = 'rockets'\nbursts = [{ count = 6 }]\nspeed = 100\n"
                               "spawn = [{ on = 'path', emitter = 'trails', rate = 11 }]\n"
                               "[[emitter]]\nname = 'trails'\ndraw = 'ribbon'"));
    run(world, 40);
    const std::vector<Ribbon> trails = ribbons_in(world);
    ASSERT_EQ(trails.size(), 6U);
    for (const Particle& rocket : of("rockets", world.particles())) {
        const auto follows = [&](const Ribbon& trail) {
            return is_near(middle(trail.back()), point(rocket.position), 1e-3) &&
                   is_near(middle(trail.at(3)), point(rocket.velocity) * (3.0 / 11), 1e-2);
        };
        EXPECT_EQ(std::count_if(trails.begin(), trails.end(), follows), 1);
    }
}

// A burst's particles with its even spacing lie on a circle, so each rung points at the centre.
TEST(Ribbons, RingsOfAnyLengthInAnyNumberMatchTheirPolygons) {
    for (const int sides : {3, 16, 17, 700, 5000}) {
        const Effect ring = emitter("bursts = [{ count = " + std::to_string(sides) +
                                    ", even = true }]\ndraw = 'ribbon'\n"
                                    "shape = { type = 'ring', radius = 100 }\nclosed = true\nsize = 6");
        World world;
        for (int i = 0; i < 9; ++i) {
            world.play(ring, {.position = {static_cast<float>(i), 0}, .scale = 1 + static_cast<float>(i) / 8});
        }
        run(world, 1);
        const std::vector<Ribbon> ribbons = ribbons_in(world);
        ASSERT_EQ(ribbons.size(), 9U);
        for (std::size_t i = 0; i < ribbons.size(); ++i) {
            ASSERT_EQ(ribbons[i].size(), sides + 1U);
            const double scale = 1 + static_cast<double>(i) / 8;
            const double mitre = 3 / std::cos(std::numbers::pi / sides);
            for (int n = 0; n <= sides; ++n) {
                const Mark& rung = ribbons[i][static_cast<std::size_t>(n)];
                const Complex out = polar(scale, 360.0 * n / sides);
                ASSERT_TRUE(is_near(rung.position, static_cast<double>(i) + out * (100 + mitre), 0.01)) << sides;
                ASSERT_TRUE(is_near(rung.tail, static_cast<double>(i) + out * (100 - mitre), 0.01)) << sides;
                ASSERT_NEAR(rung.along, 1.0 * n / sides, 1e-3);
            }
        }
    }
}

TEST(Ribbons, ThousandsOfTrailsKeepTheirOwnPointsAndTheirOrderOfDrawing) {
    World world = with(emitter("bursts = [{ count = 1500, even = true }]\nspeed = 100\nlife = 9\ndraw = 'none'\n"
                               "spawn = [{ on = 'path', emitter = 't', rate = [10, 40] }]\n"
                               "[[emitter]]\nname = 't'\ndraw = 'ribbon'\nlife = [0.3, 0.5]"));
    const auto directions = [&] {
        std::vector<long> found;
        for (const Ribbon& trail : ribbons_in(world)) {
            const Complex head = point(middle(trail.back()));
            for (std::size_t i = 1; i < trail.size(); ++i) {
                const double reach = std::abs(point(middle(trail[i])));
                EXPECT_TRUE(is_near(middle(trail[i]), head / std::abs(head) * reach, 1e-2));
                EXPECT_GT(reach, std::abs(point(middle(trail[i - 1]))) - 1e-3);
            }
            found.push_back((std::lround(std::arg(head) / std::arg(polar(1, 360.0 / 1500))) + 1500) % 1500);
        }
        return found;
    };
    run(world, 40);
    const std::vector<long> before = directions();
    EXPECT_EQ(std::set(before.begin(), before.end()).size(), 1500U);
    run(world, 40);
    EXPECT_EQ(directions(), before);
}

TEST(Ribbons, HeadStartsPutThePointsInOrderOfAge) {
    const World world = with(emitter("bursts = [{ count = 300 }]\nspeed = 100\ndirection = 0\nlife = 9\n"
                                     "head_start = [0, 2]\ndraw = 'ribbon'"));
    const Ribbon ribbon = ribbons_in(world).at(0);
    ASSERT_EQ(ribbon.size(), 300U);
    for (std::size_t i = 1; i < ribbon.size(); ++i) {
        ASSERT_LE(middle(ribbon[i]).x, middle(ribbon[i - 1]).x + 1e-3);
    }
}

TEST(Ribbons, ACornerKeepsItsWidthAndStandingStillShowsNothing) {
    World world;
    const Instance pen = world.play(emitter("draw = 'ribbon'\nsize = 10"), {.keep_alive = true});
    for (const Vec2 at : {Vec2{0, 0}, {50, 0}, {50, 0}, {50, 50}, {50, 0}}) {
        world.emit_particle(pen, "0", {.position = at});
    }
    world.play(emitter("rate = 60\ndraw = 'ribbon'\nsize = 10"));
    run(world, 9);
    const std::vector<Ribbon> ribbons = ribbons_in(world);
    ASSERT_EQ(ribbons.size(), 1U);
    EXPECT_TRUE(is_near(ribbons[0][1].position, {55, -5}, 1e-4) && is_near(ribbons[0][2].tail, {45, 5}, 1e-4));
    EXPECT_TRUE(is_near(ribbons[0][3].position, {55, 50}, 1e-4));
    EXPECT_EQ(parse_effect("[[emitter]]\ndraw = 'ribbon'\nwrap = { width = 9 }").diagnostics().at(0).line, 3);
}

TEST(Ribbons, OneBehindSomethingThatMovesInWholePixelsIsSmooth) {
    for (const auto& [pace, grid] :
         {std::pair(Complex(0.7, 0.3), 1.0), {{0.2, -0.15}, 1.0}, {{-1.4, 0.1}, 1.0}, {{1.2, 0.9}, 3.0}}) {
        World world;
        const Instance instance =
            world.play(emitter("rate = 60\nlife = 9\ndraw = 'ribbon'\nsize = 12\ncolor = '#404040'\nblend = 'add'"));
        for (int tick = 0; tick < 150; ++tick) {
            const Complex at = pace * (tick / grid);
            world.move(instance, {static_cast<float>(grid * std::floor(at.real())),
                                  static_cast<float>(grid * std::floor(at.imag()))});
            world.step();
        }
        const Image image = picture(world, wide_view);
        const auto count = [&](int level) {
            return static_cast<double>(
                std::count_if(image.pixels.begin(), image.pixels.end(), [&](Color it) { return it.r > level; }));
        };
        EXPECT_NEAR(count(0), 12 * 150 * std::abs(pace), 40 * grid) << pace;
        EXPECT_EQ(count(0x40), 0) << pace;
    }
}

} // namespace
} // namespace motes::test
