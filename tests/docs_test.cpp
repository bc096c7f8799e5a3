// The C++ in the README and the docs, compiled as it stands and run.
#include "support.hpp"

#include <cmath>
#include <cstdio>
#include <filesystem>

namespace motes::test {
namespace {

// The snippets name files from the project's root.
class Docs : public testing::Test {
protected:
    void SetUp() override { std::filesystem::current_path(MOTES_SOURCE_DIR); }
};

TEST_F(Docs, TheReadmeExampleDrawsAFire) {
#include "README_1.inc"
    EXPECT_GT(lit(canvas.to_image()).size(), 100U);
}

TEST_F(Docs, TheGuideRunsFromTopToBottom) {
    const Vec2 player = {40, 30};
    const double dt = 0.2;
    std::vector<std::uint8_t> screen(std::size_t{128} * 128, 0);
    std::size_t triangles = 0;
    const auto draw_triangles = [&](auto /*vertices*/, auto indices, const Sprite* /*sprite*/, Blend /*blend*/) {
        triangles += indices.size() / 3;
    };

#include "in-a-game_1.inc"
#include "in-a-game_2.inc"
    EXPECT_EQ(world.stats().instances, 2U);
#include "in-a-game_3.inc"
    EXPECT_GT(std::count(screen.begin(), screen.end(), 12), 0);
#include "in-a-game_4.inc"
    EXPECT_GT(triangles, 10U);
#include "in-a-game_5.inc"
    run(world, 6);
    const Particle moth = world.particles().back();
    EXPECT_TRUE(moth.width == 5 && moth.velocity.y > 0);
    const std::uint64_t before = world.hash();
#include "in-a-game_6.inc"
    EXPECT_EQ(world.hash(), before);
}

} // namespace
} // namespace motes::test
