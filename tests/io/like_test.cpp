// Emitters that are `like` others.
#include "support/support.hpp"

namespace motes::test {
namespace {

const std::string model = "[[emitter]]\nname = 'a'\nrate = 90\nlife = [0.3, 1]\nspeed = [9, 90]\njitter = 4\n"
                          "gravity = { x = 5, y = 9 }\nturbulence = { speed = 20 }\n";

std::vector<Vec2> places(const std::string& emitter, const std::vector<Particle>& particles) {
    std::vector<Vec2> found;
    for (const Particle& particle : of(emitter, particles)) {
        found.push_back(particle.position);
    }
    EXPECT_GT(found.size(), 9U) << emitter;
    return found;
}

TEST(Like, CopiesWholeKeysAlongAChainInAnyOrder) {
    const EffectDef def = parse_effect("[[emitter]]\nname = 'c'\nlike = 'b'\njitter = 0\n"
                                       "[[emitter]]\nname = 'b'\nlike = 'a'\ngravity = { y = 1 }\n" +
                                       model + "events = { death = true }\nspawn = [{ on = 'death', emitter = 'b' }]")
                              .value();
    EmitterDef wanted = def.emitters[2];
    wanted.name = "c";
    wanted.like = "b";
    wanted.jitter = 0;
    wanted.gravity = {0, 1};
    wanted.events = {};
    wanted.spawn = {};
    EXPECT_TRUE(def.emitters[0] == wanted);
    const std::string written = to_toml(def);
    EXPECT_NE(written.find("name = \"c\"\nlike = \"b\"\njitter = 0\n\n"), std::string::npos) << written;
    EXPECT_TRUE(parse_effect(written).value() == def);
}

TEST(Like, ItsParticlesMoveWithTheOthersAndChangeNothingOfThem) {
    const Effect effect = effect_from(model + "[[emitter]]\nname = 'b'\nlike = 'a'\ndraw = 'circle'\nsize = [2, 9]");
    const std::vector<Particle> particles = after(effect, 70);
    EXPECT_EQ(places("a", particles), places("b", particles));
    EXPECT_EQ(places("a", particles), places("a", after(effect_from(model), 70)));
}

TEST(Like, SubEmittersThatAreSpawnedAlikeGetTheSameChildren) {
    const Effect effect = effect_from(model + R"(spawn = [
        { on = "death", emitter = "x", count = [1, 5] }, { on = "death", emitter = "y", count = [1, 5] },
        { on = "death", emitter = "z", count = [1, 5] }]
        [[emitter]]
        name = "x"
        speed = [9, 90]
        [[emitter]]
        name = "y"
        like = "x"
        [[emitter]]
        name = "z"
        speed = [9, 90])");
    const std::vector<Particle> particles = after(effect, 70);
    EXPECT_EQ(places("x", particles), places("y", particles));
    EXPECT_NE(places("x", particles), places("z", particles));
}

TEST(Like, CanDoWithoutTheOthersSprite) {
    const Result<EffectDef> read = parse_effect("[[emitter]]\nrate = 1\ndraw = 'ribbon'\nsprite = 'beam'\n"
                                                "[[emitter]]\nlike = '0'\nsprite = ''");
    EXPECT_TRUE(read.value().emitters[1].sprite.names.empty());
    EXPECT_TRUE(parse_effect(to_toml(read.value())).value() == read.value());
}

TEST(Like, EachMistakeIsReportedOnce) {
    for (const auto& [text, message] : std::map<std::string, std::string>{
             {"[[emitter]]\nname = 'edge'\n[[emitter]]\nlike = 'egde'",
              "f:4:8: like: unknown emitter \"egde\"; did you mean \"edge\"?\n"},
             {"[[emitter]]\nname = 'a'\nlike = 'a'", "f:3:8: like: leads back to this emitter\n"},
             {"[[emitter]]\nlife = -1\n[[emitter]]\nlike = '0'\n[[emitter]]\nlike = '1'",
              "f:2:8: life: must be at least 0, not -1\n"}}) {
        EXPECT_EQ(to_string(parse_effect(text, "f").diagnostics()), message);
    }
    EXPECT_FALSE(parse_effect("[[emitter]]\nlike = '1'\n[[emitter]]\nlike = '0'"));
    // Written as a file, this would come back with a `duration`.
    EXPECT_FALSE(compile({.emitters = {{.name = "a", .duration = 1}, {.like = "a"}}}));
}

TEST(Like, CannotMakeASmallFileHuge) {
    std::string text = "[[emitter]]\nshape = { type = 'points', points = [";
    for (int i = 0; i < 1000; ++i) {
        text += "{ x = 1 },";
    }
    text += "] }\n";
    for (int copies = 1; copies <= 50; ++copies) {
        text += "[[emitter]]\nlike = '0'\n";
        if (copies >= 49) {
            const Diagnostics found = parse_effect(text).diagnostics();
            EXPECT_EQ(to_string(found).find("at most 100000 values") != std::string::npos, copies == 50);
        }
    }
}

} // namespace
} // namespace motes::test
