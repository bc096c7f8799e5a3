// Bounds, and the culling that rests on them.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

const Resources tall_sprite = {.images = {{"tall", {1, 5, std::vector(5, white)}}}};

// Each reaches past its particles' centres in a way of its own.
const std::vector<std::string> bounded_looks = {
    "",
    "draw = 'circle'\nsize = { curve = [1, 14, 2], scale = [0.5, 1.5] }",
    "draw = 'square'\nsize = { from = 2, to = '$big', curve = 'out_elastic' }\nspin = 200",
    "draw = 'sprite'\nsprite = 'tall'\nsize = 6\nrotation = [0, 360]",
    "draw = 'streak'\nstreak = 0.4\ndrift = { x = -50, y = 30 }\nsize = [1, 4]",
    "draw = 'streak'\nstreak = 0.3\nspace = 'local'\ngravity = { y = 200 }\ndrift = { x = 40 }",
    "draw = 'circle'\nsize = 5\nspace = 'local'\noffset = { x = 30 }",
    "draw = 'streak'\nstreak = 0.2\njitter = 30\nwobble = { amplitude = { x = 20 }, frequency = 9 }",
    "gravity = { x = 900 }\ndrag = 20",
    "draw = 'streak'\nstreak = 0.3\norbit = { angular_speed = 500, radius = 20 }\nturbulence = { speed = 60 }",
    "draw = 'streak'\nstreak = 0.2\nhoming = { offset = { x = 60 } }\ncollision = { floor = 5 }",
    "draw = 'streak'\nstreak = 0.3\ndrift = { x = { curve = [0, 200, -200] } }",
    "draw = 'square'\nsize = 3\nheight = [4, 12]\nsize_scale.x = [-3, 3]\npivot = { x = -1, y = [0, 2] }\nspin = 90",
    "draw = 'square'\nsize = 2\nstretch = 0.4\nrotation = [0, 90]\ndrift = { x = -50 }\nspace = 'local'",
    "draw = 'ribbon'\nsize = [2, 9]\noffset = { x = 30 }",
};

// Plays it with a scale, turn and flip, and emits one oversized particle by hand.
Instance stage(World& world, const std::string& look, int ticks) {
    const Effect effect =
        emitter("name = 'a'\nrate = 40\nlife = 0.6\nspeed = [20, 60]\n" + look, "[params]\nbig = 3", tall_sprite);
    const Instance instance =
        world.play(effect, {.rotation = 35, .scale = 1.5F, .flip_x = true, .params = {{"big", 11}}});
    for (int tick = 0; tick < ticks; ++tick) {
        world.move(instance, {static_cast<float>(tick), 0});
        if (tick == 30) {
            world.emit_particle(instance, "a", {.position = Vec2{-60, 40}, .size = 16});
        }
        world.step();
    }
    return instance;
}

TEST(Bounds, HoldAllThatIsDrawn) {
    for (const std::string& look : bounded_looks) {
        for (const int ticks : {1, 20, 45}) {
            World world;
            const Bounds box = world.bounds(stage(world, look, ticks)).value();
            for (const float moment : {0.0F, 0.5F, 1.0F}) {
                for (const auto& [x, y] : lit(picture(world, {.width = 400, .height = 400, .between_ticks = moment}))) {
                    ASSERT_TRUE(x >= box.min.x && x + 1 <= box.max.x && y >= box.min.y && y + 1 <= box.max.y)
                        << look << "\nat " << x << "," << y << " after " << ticks;
                }
            }
        }
    }
}

TEST(Bounds, AreTightAndLeaveOutTheDead) {
    World world;
    const Instance jet = world.play(emitter("rate = 60\nspeed = 60\ndirection = 0\ndraw = 'circle'\nsize = 10"));
    EXPECT_FALSE(world.bounds(jet));
    run(world, 200);
    const Bounds box = world.bounds(jet).value();
    EXPECT_NEAR(box.min.x, -5, 3);
    EXPECT_NEAR(box.max.x, 65, 3);
    EXPECT_NEAR(box.max.y, 5, 2);
    world.kill(jet);
    EXPECT_FALSE(world.bounds(jet));
}

TEST(Bounds, AreEndlessWhereTheCameraDecidesWhatIsDrawn) {
    World world;
    const Instance band = world.play(single("wrap = { width = 50 }"));
    const Instance star = world.play(single("parallax = 0"));
    world.step();
    EXPECT_TRUE(std::isinf(world.bounds(band)->max.x) && std::isfinite(world.bounds(band)->max.y));
    EXPECT_TRUE(std::isinf(world.bounds(star)->min.y));
    EXPECT_EQ(lit(picture(world, {.center = {5000, 3}, .width = 16, .height = 16})), (Pixels{{0, -3}, {0, 0}}));
}

// In the large view the instance is in sight, so nothing is culled. Most of the small ones do not hold it.
TEST(Culling, SmallViewsSideBySideShowWhatOneLargeViewDoes) {
    constexpr int side = 8;
    constexpr int reach = 128;
    for (const std::string& look : bounded_looks) {
        World world;
        stage(world, look, 45);
        Pixels pieced;
        for (int y = -reach; y < reach; y += side) {
            for (int x = -reach; x < reach; x += side) {
                const int middle_x = x + side / 2;
                const int middle_y = y + side / 2;
                const Vec2 center = {static_cast<float>(middle_x), static_cast<float>(middle_y)};
                for (const auto& [dx, dy] :
                     lit(picture(world, {.center = center, .width = side, .height = side, .between_ticks = 0.3F}))) {
                    pieced.emplace(middle_x + dx, middle_y + dy);
                }
            }
        }
        EXPECT_GT(pieced.size(), 5U);
        EXPECT_TRUE(pieced == lit(picture(world, {.width = 2 * reach, .height = 2 * reach, .between_ticks = 0.3F})))
            << look;
    }
}

// Each leaves particles far from anywhere that the instance's present settings could put them.
TEST(Culling, ParticlesAreFoundHoweverTheyCameToBeFarAway) {
    using Change = std::function<void(World&, Instance)>;
    const std::vector<std::tuple<std::string, Change, Change>> histories = {
        {"",
         [](World& w, Instance i) {
             w.move(i, {5000, 0});
         },
         [](World& w, Instance i) { w.teleport(i, {}); }},
        {"offset = { x = 5 }", [](World& w, Instance i) { w.set_scale(i, 1000); },
         [](World& w, Instance i) { w.set_scale(i, 1); }},
        {"wind = 1",
         [](World& w, Instance) {
             w.set_wind({9e4F, 0});
         },
         [](World& w, Instance) { w.set_wind({}); }},
        {"offset = { x = '$far' }", [](World& w, Instance i) { w.set_param(i, "far", 5000); },
         [](World& w, Instance i) { w.set_param(i, "far", 0); }},
        {"",
         [](World& w, Instance i) {
             w.emit_particle(i, "a", {.position = Vec2{5000, 0}});
         },
         [](World&, Instance) {}},
        {"inherit_velocity = 1",
         [](World& w, Instance i) {
             for (const float x : {500.0F, 1000.0F}) {
                 w.move(i, {x, 0});
                 w.step();
             }
         },
         [](World&, Instance) {}},
        {"",
         [](World& w, Instance i) {
             w.move(i, {5000, 0});
         },
         [](World& w, Instance i) {
             w.teleport(i, {});
             w.shift_origin({-9000, 0});
         }},
        {"[[emitter]]\nspeed = 9e4\ndirection = 0\nrate = 60\nlife = 0.1\ndraw = 'none'\nspawn = [{ on = 'death', "
         "emitter = 'a' }]",
         [](World&, Instance) {}, [](World&, Instance) {}},
    };
    for (const auto& [keys, first, then] : histories) {
        World world;
        const Instance instance =
            world.play(emitter("name = 'a'\nrate = 600\nspeed = 0\n" + keys, "[params]\nfar = 0"));
        first(world, instance);
        run(world, 10);
        then(world, instance);
        world.step();
        const std::vector<Particle> all = of("a", world.particles());
        const Vec2 far = std::max_element(all.begin(), all.end(), [](const Particle& a, const Particle& b) {
                             return a.position.x < b.position.x;
                         })->position;
        EXPECT_GT(far.x, 4000) << keys;
        EXPECT_FALSE(list_of(world, {.center = far, .width = 4, .height = 4}).batches().empty()) << keys;
    }
}

} // namespace
} // namespace motes::test
