// A day later, and a long way from the origin.
#include "support/support.hpp"

namespace motes::test {
namespace {

constexpr int day = 86400;

TEST(Long, ADayOfPlayKeepsTheRateAndTheSpacing) {
    World world({.tick_rate = 1});
    world.play(emitter("rate = 7.3\nlife = 2\nspeed = 73\ndirection = 0"));
    run(world, day);
    EXPECT_EQ(world.stats().births, 630720U);
    const std::vector<Particle> particles = world.particles();
    ASSERT_EQ(particles.size(), 14U);
    for (std::size_t i = 0; i < particles.size(); ++i) {
        EXPECT_NEAR(particles[i].position.x, 10 * static_cast<double>(particles.size() - i), 1e-3);
    }
}

// Over some seconds: the count, how evenly it fills its tile, its speed, and how much that changes in a tick.
std::array<double, 4> character_of(const Effect& effect, double start) {
    World world;
    world.seek(world.play(effect), start);
    std::array<double, 4> sums = {};
    for (int sample = 0; sample < 40; ++sample) {
        run(world, 11);
        std::map<std::uint32_t, Particle> before;
        for (const Particle& particle : world.particles()) {
            before[particle.id] = particle;
        }
        world.step();
        for (const Particle& particle : world.particles()) {
            const Particle& old = before.emplace(particle.id, particle).first->second;
            sums[0] += 1;
            sums[1] += std::abs(particle.position.x);
            sums[2] += std::abs(point(particle.velocity));
            sums[3] += std::abs(point(particle.velocity) - point(old.velocity));
        }
    }
    return sums;
}

TEST(Long, WeatherAndNoiseAreAfterADayAsInTheFirstMinute) {
    const Effect eddies =
        emitter("rate = 300\nirregularity = 1\nshape = { type = \"box\", width = 400, height = 400 }\n"
                "wrap = { width = 400, height = 400 }\nturbulence = { speed = 40, frequency = 3 }");
    for (const Effect& effect : {eddies, load_builtin_effect("snow").value(), load_builtin_effect("rain").value()}) {
        const std::array<double, 4> early = character_of(effect, 30);
        const std::array<double, 4> late = character_of(effect, day);
        for (std::size_t i = 0; i < early.size(); ++i) {
            EXPECT_NEAR(late[i], early[i], 0.05 * early[i]) << i;
        }
    }
}

TEST(Long, AParticleThatIsADayOldStillSwaysAndSpinsEvenly) {
    World world({.tick_rate = 8});
    world.play(
        single("life = 1e6\nwobble = { amplitude = { x = 10 }, frequency = 0.3 }\nspin = 50.3\ndraw = \"square\""));
    run(world, 8 * day);
    std::vector<Particle> moments;
    for (int tick = 0; tick < 30; ++tick) {
        world.step();
        moments.push_back(world.particles().at(0));
    }
    // Whatever its phase, the steps of a sine wave obey d0 + d2 = 2 cos(angle) d1.
    const auto stride = [&](std::size_t i) { return moments[i + 1].position.x - moments[i].position.x; };
    for (std::size_t i = 1; i + 2 < moments.size(); ++i) {
        EXPECT_NEAR(stride(i - 1) + stride(i + 1), 2 * polar(1, 360 * 0.3 / 8).real() * stride(i), 0.01);
        EXPECT_NEAR(std::remainder(moments[i].rotation - moments[i - 1].rotation, 360), 50.3 / 8, 0.01);
    }
}

TEST(Far, ASlowFlakeMovesSmoothlyOnceTheOriginIsShifted) {
    const Vec2 far = {1e6, -1e6};
    for (const std::string kind : {"", "wrap = { width = 640, height = 480 }"}) {
        World world;
        world.play(single("drift = { x = 1.5, y = 0.4 }\n" + kind), {.position = far});
        world.step();
        world.shift_origin(far);
        const Complex start = point(world.particles().at(0).position);
        for (int tick = 1; tick <= 120; ++tick) {
            world.step();
            ASSERT_TRUE(is_near(world.particles().at(0).position, start + Complex(1.5, 0.4) * (tick / 60.0), 1e-3));
        }
    }
}

TEST(Far, WeatherThatFollowsThePlayerIsBornAsFinelyAfterABillionPixels) {
    World world;
    const Instance snow =
        world.play(emitter("rate = 6000\nshape = { type = \"box\", width = 64 }\nwrap = { width = 64 }"));
    for (int leg = 0; leg < 1000; ++leg) {
        world.shift_origin({1e6, 0});
        world.teleport(snow, {});
    }
    world.step();
    std::set<float> places;
    for (const Particle& particle : world.particles()) {
        places.insert(particle.position.x);
    }
    EXPECT_EQ(places.size(), 100U);
}

TEST(Far, AShiftChangesNothingThatIsSeen) {
    static constexpr std::array<std::uint8_t, 4> cells = {0, 0, 1, 1};
    const Vec2 by = {512, -768};
    const std::string keys = "rate = 90\nspeed = [10, 60]\ngravity = { y = 60 }\ndraw = \"square\"\n";
    for (const std::string kind :
         {"", "space = \"local\"", "parallax = [0.2, 1.5]\nwrap = { width = 99, height = 70 }", "jitter = 3",
          "parallax = 0.5\nspace = \"local\"\nwrap = { width = 99 }", "collision = { type = \"stick\", floor = 9 }",
          "collision = { type = \"stick\" }", "tangential_acceleration = 50", "turbulence = { speed = 20 }",
          "homing = { offset = { x = 9 } }"}) {
        const Effect effect = emitter(keys + kind);
        const auto marks = [&](bool shifts) {
            World world({.axes = {.pixels_per_unit = 2, .y_up = true}});
            const Instance instance = world.play(effect);
            world.add_collider(
                {TileGrid{.cells = cells.data(), .columns = 2, .rows = 2, .origin = {-9, -9}, .tile_size = {9, 2}}});
            run(world, 30);
            world.set_emitting(instance, kind.find("parallax") == std::string::npos);
            world.emit_particle(instance, "0",
                                {.position = Vec2{3, 3}, .life = kind.find("parallax") == std::string::npos ? 1 : 0});
            world.shift_origin(shifts ? by : Vec2{});
            run(world, 10);
            const Vec2 center = shifts ? Vec2{-by.x, -by.y} : Vec2{};
            const DrawList list = list_of(world, {.center = center, .width = 300, .height = 300, .snap = false});
            std::vector<Vec2> positions;
            for (std::size_t i = 0; i < list.batches()[0].size(); ++i) {
                positions.push_back(list.batches()[0][i].position);
            }
            return positions;
        };
        const std::vector<Vec2> expected = marks(false);
        const std::vector<Vec2> found = marks(true);
        ASSERT_EQ(found.size(), expected.size()) << kind;
        for (std::size_t i = 0; i < found.size(); ++i) {
            ASSERT_TRUE(is_near(found[i], point(expected[i]), 0.02)) << kind;
        }
    }
}

TEST(Far, ABlursTrailAndTheDitherStayPutThroughAShift) {
    const auto last_frame = [](Vec2 by) {
        World world;
        world.play(single("speed = 60\ndirection = 0\ndraw = \"circle\"\nsize = 9\nalpha = 0.5"),
                   {.position = {0.5, 0.5}});
        Blur blur = Blur::create({.fade_time = 1}).value();
        Canvas canvas = Canvas::create({64, 64, PixelFormat::indexed8, {black, white}}).value();
        DrawList list;
        for (int tick = 0; tick < 20; ++tick) {
            world.shift_origin(tick == 15 ? by : Vec2{});
            world.step();
            world.draw({.center = tick < 15 ? Vec2{} : Vec2{-by.x, -by.y}, .width = 64, .height = 64}, list);
            blur.update(list);
        }
        canvas.draw(list);
        return std::pair(blur.picture().pixels, canvas.to_image().pixels);
    };
    EXPECT_TRUE(last_frame({1001, -303}) == last_frame({}));
}

} // namespace
} // namespace motes::test
