// What the statements of `update` do, against closed forms and custom motions.
#include "support/support.hpp"

namespace motes::test {
namespace {

TEST(Update, TheClassicShardAndFireParticleFollowTheirEquations) {
    const auto check = [](const std::string& update, const auto& next) {
        World world({.tick_rate = 30});
        world.play(emitter("bursts = [{ count = 20 }]\nlife = 9\nupdate = '" + update +
                           "'\nlet = { dx = 'index / 10 - 1', dy = '0.5 - index / 20' }"),
                   {.position = {300, 200}});
        std::vector<std::pair<Complex, Complex>> states;
        states.reserve(20);
        for (int i = 0; i < 20; ++i) {
            states.emplace_back(Complex(300, 200), Complex(i / 10.0 - 1, 0.5 - i / 20.0));
        }
        for (int n = 0; n < 90; ++n) {
            world.step();
            for (const Particle& it : world.particles()) {
                next(states[it.id].first, states[it.id].second, n);
                ASSERT_TRUE(is_near(it.position, states[it.id].first, 0.005)) << update << " at " << n;
            }
        }
        EXPECT_EQ(world.stats().particles, 20U);
    };
    check("x += dx; y += dy; dy += 0.5", [](Complex& at, Complex& velocity, int /*n*/) {
        at += velocity;
        velocity += Complex(0, 0.5);
    });
    check("x += dx - sin(45 * frame); y -= 0.7; dx *= 0.94", [](Complex& at, Complex& velocity, int n) {
        at += Complex(velocity.real() - std::sin(2 * std::numbers::pi * n / 8), -0.7);
        velocity *= 0.94;
    });
}

TEST(Update, ItDoesWhatTheSameCustomMotionDoes) {
    const Resources resources = {.motions = {{"spring", per_particle([](MotionParticle p) {
                                                  p.vx -= 40 * p.x * p.dt;
                                                  p.y += p.vx * p.dt;
                                                  p.life = p.age > 0.505F ? 0 : p.life;
                                              })}}};
    const std::string keys = "rate = 97\nspeed = 50\ngravity.y = 30\ndrag = 0.5\n";
    const std::vector<Particle> typed = after(
        emitter(keys + "update = '''\nvx -= 40 * x * dt\r\n y += vx *\n dt;;\nlife = age > 0.505 ? 0 : life'''"), 80);
    const std::vector<Particle> coded = after(emitter(keys + "motion = 'spring'", "", resources), 80);
    ASSERT_EQ(typed.size(), coded.size());
    EXPECT_NEAR(static_cast<double>(typed.size()), 50, 2);
    for (std::size_t i = 0; i < typed.size(); ++i) {
        EXPECT_TRUE(is_near(typed[i].position, point(coded[i].position), 1e-3));
    }
}

TEST(Update, LooksSeeWhatItAssignsAndTheDeadStayDead) {
    const Particle it =
        after(single("let = { a = 1, b = 2, c = 0 }\nupdate = 'c = a; a = b; b = c + a'\ndraw = 'square'\nsize = 'b'"),
              6)
            .at(0);
    EXPECT_EQ(it.width, 34);
    EXPECT_EQ(
        after(emitter("bursts = [{ count = 90 }]\nlife = 'index < 3 ? 0.1 : 9'\nupdate = 'life += age > 0.2 ? 1 : 0'"),
              30)
            .size(),
        87U);
}

TEST(Update, AForceThatReadsThePlaceKeepsASpringsEnergy) {
    for (const double rate : {30.0, 120.0}) {
        const Particle it =
            after(single("offset.x = 50\ngravity.x = '-4 * x'"), static_cast<int>(9 * rate), {}, {.tick_rate = rate})
                .at(0);
        EXPECT_NEAR(it.position.x, 50 * std::cos(18.0), 0.2);
    }
}

TEST(Update, AHeadStartTakesAStepForEachOfItsTicks) {
    const std::vector<Particle> all =
        after(emitter("bursts = [{ count = 40 }]\nlife = 99\nhead_start = 'index / 10'\nupdate = 'y += 1'\n"
                      "offset.x = 10\ngravity.x = '-40 * x'"),
              6);
    ASSERT_EQ(all.size(), 40U);
    for (const Particle& it : all) {
        EXPECT_NEAR(it.age, 0.1 + it.id / 10.0, 1e-5);
        EXPECT_EQ(it.position.y, static_cast<float>(6 + 6 * it.id));
        EXPECT_NEAR(it.position.x, 10 * std::cos(std::sqrt(40.0) * it.age), 0.15);
    }
}

} // namespace
} // namespace motes::test
