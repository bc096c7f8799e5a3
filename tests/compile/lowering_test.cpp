// What lowering makes of an emitter: only the columns and the work that it needs, however much that is.
#include "compile/program.hpp"
#include "support/support.hpp"

namespace motes::test {
namespace {

using detail::Column;
using detail::Op;

const detail::Emitter& first_of(const Effect& effect) {
    return detail::EffectAccess::program(effect)->emitters[0];
}

std::ptrdiff_t count_of(Op op, const detail::Routine& routine, detail::Rate rate = detail::Rate::particle) {
    return std::count_if(routine.instructions.begin(), routine.instructions.end(),
                         [&](const detail::Instruction& it) { return it.op == op && it.rate == rate; });
}

TEST(Lowering, AColumnIsKeptOnlyIfSomethingReadsIt) {
    const auto has = [](const std::string& keys, Column column) {
        return first_of(emitter("rate = 9\n" + keys)).has(column);
    };
    EXPECT_FALSE(has("drift = { y = 5 }", Column::vx));
    EXPECT_TRUE(has("speed = 5", Column::vx));
    EXPECT_FALSE(has("radial_acceleration = 5\ncenter = 'instance'", Column::center_x));
    EXPECT_TRUE(has("radial_acceleration = 5", Column::center_x));
    // A curve that is read at birth needs nothing kept.
    EXPECT_FALSE(has("duration = 1\nspeed = { from = 1, to = 2, over = 'emitter' }", Column::emitter_progress));
    EXPECT_TRUE(has("duration = 1\ndrag = { from = 1, to = 2, over = 'emitter' }", Column::emitter_progress));
    EXPECT_FALSE(has("speed = [1, 2]\nper_cycle = ['speed']", Column::cycle_seed));
    EXPECT_TRUE(has("drag = [1, 2]\nper_cycle = ['drag']", Column::cycle_seed));
}

TEST(Lowering, AValueIsWorkedOutOnceAndNoMoreOftenThanItChanges) {
    // A wobble is read at both ends of a step.
    EXPECT_EQ(count_of(Op::random, first_of(emitter("rate = 9\nwobble = { amplitude = { x = [1, 2] } }")).step), 1);
    const Effect falling = emitter("rate = 9\ngravity = { y = '$g' }", "[params]\ng = 5");
    EXPECT_EQ(count_of(Op::multiply, first_of(falling).step, detail::Rate::run), 1);
    EXPECT_EQ(count_of(Op::multiply, first_of(falling).step) + count_of(Op::scale, first_of(falling).step), 0);
}

TEST(Lowering, AStillEmittersParticleMovesIfTheGameGivesItAVelocity) {
    World world;
    const Instance instance = world.play(single("drift = { y = 30 }"));
    run(world, 30);
    world.emit_particle(instance, "0", {.velocity = Vec2{60, 0}});
    run(world, 30);
    EXPECT_TRUE(is_near(world.particles().at(0).position, {0, 30}, 1e-3));
    EXPECT_TRUE(is_near(world.particles().at(1).position, {30, 15}, 1e-3));
    EXPECT_TRUE(is_near(list_of(world, {.width = 99, .height = 99, .between_ticks = 0.25F}).batches()[0][1].position,
                        {29, 14}, 0));
}

// Each force's centre is needed twice, so all are in registers at once.
TEST(Lowering, TheLongestListOfForcesPullsAsTheirSumDoes) {
    std::string forces;
    for (int i = 0; i < 256; ++i) {
        forces +=
            "{ type = 'attractor', offset = { x = [1e6, 1.1e6], y = [-1, 1] }, strength = 0.5, absorb = [1, 2] },\n";
    }
    const Effect effect = emitter("bursts = [{ count = 1500 }]\nlife = 2\nforces = [" + forces + "]");
    EXPECT_GT(first_of(effect).step.registers, 512U);
    const std::vector<Particle> particles = after(effect, 60);
    ASSERT_EQ(particles.size(), 1500U);
    for (const Particle& particle : particles) {
        ASSERT_TRUE(is_near(particle.position, 256 * 0.5 / 2, 0.01));
    }
}

} // namespace
} // namespace motes::test
