// The draw list: order, cameras, weather and triangles.
#include "support/support.hpp"

#include <algorithm>
#include <cmath>

namespace motes::test {
namespace {

Pixels shifted(const Pixels& pixels, int dx, int dy) {
    Pixels result;
    for (const auto& [x, y] : pixels) {
        result.emplace(x + dx, y + dy);
    }
    return result;
}

std::vector<float> xs_in_draw_order(const World& world) {
    DrawList list;
    world.draw({.width = 20000, .height = 100}, list);
    std::vector<float> xs;
    for (const Batch& batch : list.batches()) {
        xs.insert(xs.end(), batch.x.begin(), batch.x.end());
    }
    return xs;
}

TEST(Draw, OrderIsLayerEffectEmitterInstanceBirth) {
    const std::string burst = "[[emitter]]\nbursts = [{ count = 1 }]\n";
    const Effect first = effect_from(burst + burst + "offset = { x = 1 }\n" + burst + "offset = { x = 2 }\nlayer = -1");
    const Effect second = effect_from(burst);
    World world;
    world.play(first, {.position = {10, 0}});
    world.play(second, {.position = {20, 0}});
    world.play(first, {.position = {30, 0}, .layer = 1});
    world.play(first, {.position = {40, 0}});
    world.step();
    const std::vector<float> expected = {12, 42, 10, 40, 11, 41, 32, 20, 30, 31};
    EXPECT_EQ(xs_in_draw_order(world), expected);
    std::vector<float> listed;
    for (const Particle& particle : world.particles()) {
        listed.push_back(particle.position.x);
    }
    EXPECT_EQ(listed, expected);
}

TEST(Draw, ADeathNeverReordersTheSurvivors) {
    World world;
    const Instance instance = world.play(emitter("rate = 600\nlife = [0.02, 2]"));
    for (int tick = 1; tick < 400; ++tick) {
        world.move(instance, {20.0F * static_cast<float>(tick), 0}); // So x rises with birth order.
        world.step();
        const std::vector<float> xs = xs_in_draw_order(world);
        ASSERT_EQ(xs.size(), world.stats().particles);
        ASSERT_TRUE(std::is_sorted(xs.begin(), xs.end()));
    }
}

TEST(Draw, AnEffectOffScreenKeepsTimeAndItsParticlesOutliveItsLeaving) {
    const Effect effect = emitter("rate = 60\nlife = 2\nspeed = 5");
    World watched;
    World unwatched;
    const Instance instance = watched.play(effect);
    unwatched.play(effect);
    DrawList list;
    for (int tick = 0; tick < 60; ++tick) {
        watched.step();
        unwatched.step();
        watched.draw({.width = 64, .height = 64}, list);
        unwatched.draw({.center = {5000, 0}, .width = 64, .height = 64}, list);
        ASSERT_TRUE(list.batches().empty());
    }
    EXPECT_EQ(unwatched.hash(), watched.hash());
    watched.teleport(instance, {5000, 0});
    watched.step();
    watched.draw({.width = 64, .height = 64}, list);
    ASSERT_EQ(list.batches().size(), 1U);
    EXPECT_EQ(list.batches()[0].size(), 60U);
}

TEST(Draw, ARestingParticleKeepsItsPixelWhileItsEmitterMovesByFractions) {
    World world;
    const Instance instance = world.play(single(""), {.position = {3.7F, -0.2F}});
    world.step();
    for (int tick = 0; tick < 50; ++tick) {
        world.move(instance, {3.7F + 0.13F * static_cast<float>(tick), 0.07F * static_cast<float>(tick)});
        world.advance(0.011);
        ASSERT_EQ(lit(picture(world, {.width = 32, .height = 32})), Pixels({{3, -1}}));
    }
}

TEST(Draw, EveryShapeMovesInLockstepWithTheMapUnderASubPixelPan) {
    World world;
    float x = -40.3F;
    for (const std::string look : {"circle", "square", "streak", "pixel"}) {
        for (const int size : {1, 2, 3, 4}) {
            x += 5.37F;
            world.play(single("speed = 200\ndraw = \"" + look + "\"\nsize = " + std::to_string(size)),
                       {.position = {x, x / 3}});
        }
    }
    world.step();
    const Pixels still = lit(picture(world, {.width = 129, .height = 64}));
    for (int n = -30; n < 30; ++n) {
        const Vec2 camera = {0.17F * static_cast<float>(n), -0.11F * static_cast<float>(n)};
        ASSERT_EQ(lit(picture(world, {.center = camera, .width = 129, .height = 64})),
                  shifted(still, -static_cast<int>(std::floor(camera.x)), -static_cast<int>(std::floor(camera.y))));
    }
}

TEST(Draw, CullingNeverCutsWhatTouchesTheView) {
    const Resources tall = {.images = {{"tall", {1, 4, std::vector<Color>(4)}}}};
    for (const std::string look : {"draw = \"circle\"", "draw = \"square\"", "draw = \"streak\"\nstreak = 0.3",
                                   "draw = \"sprite\"\nsprite = \"tall\""}) {
        World world;
        world.play(emitter("rate = 200\nsize = [0, 12]\nspeed = 90\nrotation = [0, 360]\nalpha = 0.2\n"
                           "shape = { type = \"box\", width = 99, height = 99 }\n" +
                               look,
                           "", tall));
        run(world, 60);
        const Image whole = picture(world, {.width = 400, .height = 400});
        const Image part = picture(world, {.center = {7, -5}, .width = 31, .height = 20});
        for (int y = -10; y < 10; ++y) {
            for (int x = -15; x < 16; ++x) {
                ASSERT_EQ(pixel_at(part, x, y), pixel_at(whole, x + 7, y - 5)) << look;
            }
        }
    }
}

TEST(Draw, ParallaxScalesTheCamerasShiftForEachParticle) {
    World world;
    world.play(emitter("bursts = [{ count = 30 }]\nparallax = { pick = [0, 0.5, 1] }"));
    world.play(single("parallax = 0.25"));
    world.step();
    EXPECT_EQ(lit(picture(world, {.center = {20.5F, -8}, .width = 64, .height = 64})),
              Pixels({{0, 0}, {-5, 2}, {-10, 4}, {-20, 8}}));
}

TEST(Draw, AListOutlivesItsWorldAndEffect) {
    DrawList list;
    {
        World world;
        world.play(
            single("draw = \"sprite\"\nsprite = \"dot\"", "", {.images = {{"dot", {1, 1, {{200, 100, 0, 128}}}}}}));
        world.step();
        world.draw({.width = 8, .height = 8}, list);
    }
    EXPECT_EQ(list.batches()[0].sprite->image.pixels.at(0), (Color{100, 50, 0, 128}));
}

// The share of the marks in the outer eighth on each side, against the share in a central strip as wide.
void expect_even_density(const World& world, const View& view) {
    DrawList list;
    world.draw(view, list);
    std::array<std::array<double, 8>, 2> strips{};
    double total = 0;
    for (const Batch& batch : list.batches()) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const float u = (list.origin().x + (batch.x[i] + 0.5F) * view.zoom) / static_cast<float>(view.width);
            const float v = (list.origin().y + (batch.y[i] + 0.5F) * view.zoom) / static_cast<float>(view.height);
            if (u >= 0 && u < 1 && v >= 0 && v < 1) {
                strips[0].at(static_cast<std::size_t>(u * 8)) += 1;
                strips[1].at(static_cast<std::size_t>(v * 8)) += 1;
                total += 1;
            }
        }
    }
    const double tiles = view.width * view.height / (640.0 * 480 * view.zoom * view.zoom);
    EXPECT_NEAR(total / tiles / static_cast<double>(world.stats().particles), 1, 0.03);
    for (const auto& axis : strips) {
        for (const double strip : axis) {
            EXPECT_NEAR(strip / (total / 8), 1, 0.08);
        }
    }
}

TEST(Weather, IsAsDenseAtTheEdgesAsInTheCentreAfterAnyPanJumpZoomOrWindReversal) {
    for (const std::string name : {"rain", "snow"}) {
        World world;
        const Instance weather =
            world.play(load_builtin_effect(name).value(), {.rotation = 20, .params = {{"rate", 30000.0}}});
        for (const Vec2 camera : {Vec2{0, 0}, Vec2{333.3F, -80}, Vec2{-90000, 12345}}) {
            world.move(weather, camera);
            world.set_param(weather, "direction", camera.x > 0 ? 170.0 : 10.0);
            expect_even_density(world, {.center = camera, .width = 640, .height = 480});
            run(world, 20);
            expect_even_density(world, {.center = camera, .width = 640, .height = 480});
            expect_even_density(world, {.center = camera, .width = 800, .height = 800, .zoom = 0.5F});
        }
    }
}

TEST(Weather, MovingTheInstanceChangesWhichCopyIsSimulatedButNotWhatIsSeen) {
    // Whole numbers throughout, so that the two runs round alike.
    const Effect effect = emitter("rate = 60\nlife = 9\nspeed = 120\ndirection = { pick = [0, 90] }\noffset = { x = { "
                                  "pick = [-9, 4] }, y = 0.5 }\n"
                                  "wrap = { width = 50, height = 40 }\ndraw = \"circle\"\nsize = 3",
                                  "");
    World still({.tick_rate = 60});
    World moving({.tick_rate = 60});
    still.play(effect, {.position = {0.5F, 0}});
    const Instance instance = moving.play(effect, {.position = {0.5F, 0}, .velocity = {780, -420}});
    for (int tick = 1; tick <= 40; ++tick) {
        const Vec2 at = {13.0F * static_cast<float>(tick), -7.0F * static_cast<float>(tick)};
        moving.move(instance, at);
        moving.step();
        still.step();
        for (const Particle& particle : moving.particles()) {
            ASSERT_TRUE(std::abs(particle.position.x - at.x) <= 25 && std::abs(particle.position.y - at.y) <= 20);
        }
        const View view = {.center = at, .width = 170, .height = 90};
        ASSERT_EQ(picture(moving, view).pixels, picture(still, view).pixels);
    }
}

TEST(Weather, ATileRepeatsExactlyAndAParticleCrossesItsEdgeSmoothly) {
    World world({.tick_rate = 10});
    world.play(
        single("speed = 40\ndirection = 0\njitter = 1e-6\noffset = { x = 0.5, y = 0.5 }\nwrap = { width = 20 }"));
    run(world, 3);
    EXPECT_NEAR(world.particles().at(0).position.x, -7.5, 1e-3);
    EXPECT_EQ(lit(picture(world, {.width = 60, .height = 60, .between_ticks = 0.25F})),
              Pixels({{-11, 0}, {9, 0}, {29, 0}}));
}

TEST(Weather, EveryInstructionSetDrawsEachCopyInViewInOrderOfBirth) {
    const Effect effect = emitter("bursts = [{ count = 333 }]\nshape = { type = 'box', width = 40, height = 30 }\n"
                                  "wrap = { width = 40, height = 30 }\ncolor = { between = ['#004', '#fff'] }");
    using Dots = std::vector<std::tuple<float, float, int>>;
    for (const std::string_view simd : simd_names()) {
        World world({.simd = std::string(simd)});
        world.play(effect);
        world.step();
        for (const auto& [width, height] :
             std::array<std::pair<int, int>, 4>{{{16, 12}, {42, 30}, {110, 8}, {800, 70}}}) {
            const auto add_if_seen = [half = Vec2{static_cast<float>(width) / 2, static_cast<float>(height) / 2}](
                                         Dots& dots, float x, float y, int level) {
                if (x >= -half.x && x < half.x && y >= -half.y && y < half.y) {
                    dots.emplace_back(x, y, level);
                }
            };
            Dots expected;
            for (const Particle& particle : world.particles()) {
                for (int copy = 0; copy < 9 * 31; ++copy) {
                    const auto [row, column] = std::div(copy, 31);
                    add_if_seen(expected, std::floor(particle.position.x) - 7 + static_cast<float>(40 * (column - 15)),
                                std::floor(particle.position.y) + static_cast<float>(30 * (row - 4)),
                                static_cast<int>(std::lround(particle.r * 255)));
                }
            }
            Dots drawn;
            const DrawList list = list_of(world, {.center = {7, 0}, .width = width, .height = height});
            for (const Batch& batch : list.batches()) {
                for (std::size_t i = 0; i < batch.size(); ++i) {
                    add_if_seen(drawn, batch.x[i], batch.y[i], batch.color[i].r);
                }
            }
            EXPECT_TRUE(drawn == expected && drawn.size() > 20) << simd << " " << width;
        }
    }
}

TEST(Weather, AnAxisThatDoesNotWrapFollowsTheInstance) {
    World world;
    const Instance instance = world.play(emitter("rate = 60\nwrap = { width = 100 }"));
    world.teleport(instance, {200, 70});
    world.step();
    EXPECT_EQ(world.particles().at(0).position, (Vec2{200, 70}));
}

TEST(Weather, ScalingATileSpreadsItsParticlesAndItsCopiesStayInStep) {
    World world;
    const Instance instance = world.play(emitter("bursts = [{ count = 300 }]\nlife = 9\nshape = { type = \"box\", "
                                                 "width = 75, height = 75 }\nwrap = { width = 75, height = 75 }"));
    world.step();
    world.set_scale(instance, 1.5F);
    EXPECT_NEAR(spread_of(world.particles(), [](const Particle& p) { return p.position.x; }).deviation,
                113 / std::sqrt(12), 2);
    const Pixels before = lit(picture(world, {.width = 200, .height = 200}));
    world.move(instance, {100, 0});
    world.step();
    EXPECT_EQ(lit(picture(world, {.width = 200, .height = 200})), before);
}

TEST(Weather, ATinyTileInAHugeViewCostsBoundedWork) {
    World world;
    world.play(emitter("bursts = [{ count = 1000 }]\nwrap = { width = 1, height = 1 }"));
    world.step();
    DrawList list;
    world.draw({.width = 1000, .height = 1000}, list);
    ASSERT_EQ(list.batches().size(), 1U);
    EXPECT_LE(list.batches()[0].size(), 1U << 22U);
}

// The pixels whose centres lie in the mesh's triangles.
Pixels covered_by(const Mesh& mesh, const View& view) {
    Pixels pixels;
    for (std::size_t first = 0; first < mesh.indices().size(); first += 3) {
        const auto corner = [&](std::size_t k) { return mesh.vertices()[mesh.indices()[first + k % 3]]; };
        const auto [top, bottom] = std::minmax({corner(0).y, corner(1).y, corner(2).y});
        for (int y = std::max(0, static_cast<int>(top)); y < std::min(view.height, static_cast<int>(bottom) + 1); ++y) {
            for (int x = 0; x < view.width && top < bottom; ++x) {
                std::array<double, 3> sides{};
                for (std::size_t k = 0; k < 3; ++k) {
                    const Vertex a = corner(k);
                    const Vertex b = corner(k + 1);
                    sides.at(k) = (b.x - a.x) * (y + 0.5 - a.y) - (b.y - a.y) * (x + 0.5 - a.x);
                }
                if (std::min({sides[0], sides[1], sides[2]}) >= 0 || std::max({sides[0], sides[1], sides[2]}) <= 0) {
                    pixels.emplace(x - view.width / 2, y - view.height / 2);
                }
            }
        }
    }
    return pixels;
}

TEST(Triangles, CoverThePixelsThatTheCanvasFills) {
    for (const std::string look :
         {"draw = \"pixel\"", "draw = \"circle\"\nsize = [1, 12]", "draw = \"streak\"\nstreak = 0.4",
          "draw = \"square\"\nsize = [1, 9]", "draw = \"square\"\nsize = [3, 9]\nrotation = [1, 40]"}) {
        World world;
        world.play(emitter("rate = 30\nspeed = [10, 60]\n" + look), {.flip_x = true});
        run(world, 50);
        for (const float zoom : {1.0F, 3.0F}) {
            const View view = {.center = {4.6F, -3}, .width = 90, .height = 71, .zoom = zoom};
            DrawList list;
            world.draw(view, list);
            Mesh mesh;
            ASSERT_TRUE(mesh.build(list, list.batches()));
            EXPECT_EQ(covered_by(mesh, view), lit(picture(world, view))) << look << " at " << zoom;
        }
    }
}

TEST(Triangles, AMirroredSpriteSwapsItsCorners) {
    const Effect effect = single("draw = \"sprite\"\nsprite = \"s\"\ncolor = \"#ff000080\"", "",
                                 {.images = {{"s", {4, 2, std::vector<Color>(8)}}}});
    for (const bool flip : {false, true}) {
        World world;
        world.play(effect, {.flip_x = flip});
        world.step();
        DrawList list;
        world.draw({.width = 20, .height = 20}, list);
        Mesh mesh;
        mesh.build(list, list.batches());
        const Vertex corner = mesh.vertices()[0];
        EXPECT_EQ(std::tuple(corner.x, corner.y, corner.u, corner.v),
                  std::tuple((flip ? 12 : 8) - quad_nudge, 9 - quad_nudge, 0.0F, 0.0F));
        EXPECT_EQ(corner.color, (Color{128, 0, 0, 128}));
    }
}

} // namespace
} // namespace motes::test
