// Hot reload, through a reader of the game's own.
#include "support/support.hpp"

namespace motes::test {
namespace {

class Watching : public testing::Test {
protected:
    static std::string ring(int radius) {
        return "[params]\nrate = 60\n[[emitter]]\nrate = '$rate'\noffset = { x = " + std::to_string(radius) + " }";
    }

    WatcherDef def(double interval) {
        const auto read = [this](const std::string& path) -> Result<std::string> {
            ++reads;
            if (archive.contains(path)) {
                return archive[path];
            }
            return Diagnostic{Problem::cannot_read, "not in the archive"};
        };
        return {.load = {.reader = read}, .interval = interval, .log = [this](const Diagnostic& d) {
                    heard += to_string(d) + "\n";
                }};
    }

    float newest_x() {
        world.step();
        return world.particles().back().position.x;
    }

    std::map<std::string, std::string> archive = {{"fx/a.toml", ring(1)}};
    int reads = 0;
    std::string heard;
    Watcher watcher{def(0)};
    World world;
};

TEST_F(Watching, AChangeReachesPlayingInstancesWhichKeepTheirHandlesAndParameters) {
    const Effect& effect = watcher.effect("fx/a.toml");
    const Effect first = effect;
    const Instance instance = world.play(effect, {.params = {{"rate", 600}}});
    EXPECT_TRUE(watcher.poll(world).empty());
    EXPECT_EQ(newest_x(), 1);

    archive["fx/a.toml"] = ring(2);
    const std::vector<Reload> reloads = watcher.poll(world);
    ASSERT_EQ(reloads.size(), 1U);
    EXPECT_TRUE(reloads[0].old_effect == first && reloads[0].new_effect == effect && effect != first);
    EXPECT_EQ(newest_x(), 2);
    EXPECT_TRUE(world.alive(instance));
    EXPECT_EQ(world.stats().particles, 20U);
    EXPECT_EQ(heard, "");
}

TEST_F(Watching, ABrokenEmptyOrMissingFileKeepsTheLastGoodVersionAndIsReportedOnce) {
    world.play(watcher.effect("fx/a.toml"));
    for (const char* text : {"[[emitter]]\nrat = 5", "", static_cast<const char*>(nullptr)}) {
        text != nullptr ? void(archive["fx/a.toml"] = text) : archive.clear();
        heard.clear();
        EXPECT_FALSE(watcher.poll(world).at(0).new_effect);
        EXPECT_TRUE(watcher.poll(world).empty());
        EXPECT_TRUE(heard.starts_with("fx/a.toml:")) << heard;
        EXPECT_EQ(heard, to_string(watcher.diagnostics("fx/a.toml")));
        EXPECT_EQ(newest_x(), 1);
    }
    archive["fx/a.toml"] = ring(3);
    watcher.poll(world);
    EXPECT_EQ(newest_x(), 3);
    EXPECT_TRUE(watcher.diagnostics("fx/a.toml").empty());
}

TEST_F(Watching, AnImageThatArrivesLateLoadsItsEffect) {
    archive["fx/b.toml"] = "[[emitter]]\nrate = 1\ndraw = 'sprite'\nsprite = 'dot.png'";
    const Effect& effect = watcher.effect("fx/b.toml");
    EXPECT_FALSE(effect);
    archive["fx/dot.png"] = read_file(MOTES_SOURCE_DIR "/tests/data/dot.png").value();
    EXPECT_EQ(watcher.poll(world).size(), 1U);
    EXPECT_TRUE(effect);
}

TEST_F(Watching, AnEditThatSilencesAnEndlessInstanceDoesNotEndIt) {
    archive["fx/once.toml"] = "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 0.1";
    const Instance torch = world.play(watcher.effect("fx/a.toml"));
    const Instance flash = world.play(watcher.effect("fx/once.toml"));
    archive["fx/a.toml"] = "[[emitter]]\nrate = 0";
    archive["fx/once.toml"] += "\nspeed = 1";
    EXPECT_EQ(watcher.poll(world).size(), 2U);
    run(world, 20);
    archive["fx/a.toml"] = ring(4);
    watcher.poll(world);
    EXPECT_EQ(newest_x(), 4);
    world.stop(torch);
    run(world, 70);
    EXPECT_FALSE(world.alive(torch) || world.alive(flash));
}

TEST_F(Watching, ResourcesCanBeAddedForLaterLoads) {
    archive["fx/b.toml"] = "[[emitter]]\nrate = 1\ndraw = 'sprite'\nsprite = 'leaf'";
    watcher.resources().textures["leaf"] = {1, 8, 8};
    EXPECT_TRUE(watcher.effect("fx/b.toml"));
}

TEST_F(Watching, NothingIsReadBetweenLooks) {
    Watcher patient(def(3600));
    for (int frame = 0; frame < 10; ++frame) {
        EXPECT_TRUE(patient.effect("fx/a.toml"));
        patient.poll(world);
    }
    EXPECT_EQ(reads, 1);
}

} // namespace
} // namespace motes::test
