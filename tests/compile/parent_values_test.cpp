// What a sub-emitter's formulas read of its parent.
#include "support/support.hpp"

namespace motes::test {
namespace {

TEST(Parents, AChildReadsItsParentAsItWasWhenItSpawned) {
    const Effect effect = effect_from(R"x([[emitter]]
        bursts = [{ count = 3 }]
        life = 0.51
        let = { tag = "10 * index + 1" }
        direction = 0
        speed = 100
        drag = 1
        draw = "square"
        size = { from = 2, to = 12 }
        rotation = 20
        spin = 100
        spawn = [{ on = "death", emitter = "child", count = "index + 1", chance = "speed > 50" }]
        [[emitter]]
        name = "child"
        offset = { x = "-parent.x", y = "parent.tag + index / count" }
        draw = "square"
        size = "parent.size"
        height = "parent.speed + 0 * t"
        rotation = "parent.rotation")x");
    const std::vector<Particle> children = of("child", after(effect, 40, {.position = {70, 0}, .scale = 2}));
    ASSERT_EQ(children.size(), 6U);
    std::multiset<long> places;
    for (const Particle& it : children) {
        EXPECT_NEAR(it.position.x, 70, 1e-3);
        EXPECT_NEAR(it.width, 24, 1e-3);
        EXPECT_NEAR(it.height, 200 * std::exp(-0.51), 0.01);
        EXPECT_NEAR(it.rotation, 71, 1e-2);
        places.insert(std::lround(it.position.y * 3));
    }
    EXPECT_EQ(places, (std::multiset<long>{6, 66, 69, 126, 128, 130}));
    for (const Particle& it : of("child", after(effect, 40, {.rotation = 30, .flip_x = true}))) {
        EXPECT_NEAR(std::remainder(it.rotation - (30 - 71), 360), 0, 1e-2);
    }
}

} // namespace
} // namespace motes::test
