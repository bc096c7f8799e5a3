// Effects made of effects.
#include "support/support.hpp"

namespace motes::test {
namespace {

struct IncludedFiles {
    std::map<std::string, std::string> texts;
    int reads = 0;

    LoadOptions options() {
        return {.reader = [this](const std::string& path) -> Result<std::string> {
            reads += 1;
            return texts.contains(path) ? Result<std::string>(texts.at(path))
                                        : Diagnostic{Problem::cannot_read, "no such file"};
        }};
    }
    Result<Effect> load(const std::string& path) { return load_effect(path, options()); }
};

// Nothing in these is left to chance.
const std::vector<std::string> steady_emitters = {
    "gravity = '$pull'\ndrift.x = 9\ndrag = 1\nmax_speed = 50",
    "space = 'local'\ngravity.y = 30\norbit = { angular_speed = 90 }\ncenter = 'instance'",
    "forces = [{ type = 'attractor', offset = { x = 20 }, strength = 90, radius = 80 }]\nwobble.amplitude.y = 3",
    "space = 'local'\nhoming = { offset = { y = 9 } }\norbit = { radius = 4, phase = 0, angular_speed = 200 }",
    "gravity.y = 300\ncollision = { floor = 12, radius = 2 }",
    R"(update = 'vx -= 9 * x * dt; y += sin(99 * time) * dt'
       height = '5 + y / 20'
       zones = [{ type = 'box', width = 70, height = 30, kill = 'outside' }])",
    R"(spawn = [{ on = 'path', emitter = '1', rate = 5 }]
       [[emitter]]
       offset.x = 3
       draw = 'circle'
       size = 'parent.size + x / 30')",
};

TEST(Includes, APartWithADelayIsPrewarmedWhenThatEndsWhetherPlayedOrSought) {
    const Effect part = emitter("rate = 13\nlife = 2\nspeed = 40\ndirection = '50 * index + 90 * time'\nprewarm = 1.5");
    const Effect whole = effect_from("[[include]]\neffect = 'part'\ndelay = 0.5", {.effects = {{"part", part}}});
    EXPECT_TRUE(after(whole, 29).empty());
    for (const int ticks : {30, 31, 70}) {
        World sought;
        sought.seek(sought.play(whole), ticks / 60.0);
        const std::vector<Particle> wanted = after(part, ticks - 30);
        ASSERT_GT(wanted.size(), 15U);
        for (const std::vector<Particle>& found : {after(whole, ticks), sought.particles()}) {
            ASSERT_EQ(found.size(), wanted.size()) << ticks;
            for (std::size_t i = 0; i < found.size(); ++i) {
                EXPECT_TRUE(is_near(found[i].position, point(wanted[i].position), 0.01)) << ticks;
            }
        }
    }
    World stopped;
    const Instance instance = stopped.play(whole, {.keep_alive = true});
    run(stopped, 10);
    stopped.stop(instance);
    run(stopped, 25);
    EXPECT_TRUE(stopped.particles().empty());
}

TEST(Includes, APartIsTheSameAsItsEffectPlayedAtThatPlaceScaleAndTime) {
    for (const std::string& keys : steady_emitters) {
        IncludedFiles files;
        files.texts["fx/part.toml"] =
            "scale = '$size'\npalette = ['#102030']\nparams = { size = 1, pull = { y = 9 }, glow = '#fff' }\n"
            "[[emitter]]\nrate = 13\nlife = 1.5\noffset.y = -2\nspeed = 40\ndirection = '50 * index'\ndraw = 'square'\n"
            "size = 3\ncolor = { gradient = [0, '$glow - 20%'] }\n" +
            keys;
        files.texts["whole.toml"] =
            "params = { n = 0.5, tint = '#0f0' }\n[[include]]\neffect = 'fx/part.toml'\noffset = { x = 100 }\n"
            "delay = 0.5\nscale = 2\nset = { size = '$n + 1', pull = { x = '$n * 8' }, glow = '$tint' }";
        const Effect whole = files.load("whole.toml").value();
        const Effect part = files.load("fx/part.toml").value();
        const Color pink = {255, 0, 128};
        const std::vector<Particle> found =
            after(whole, 90, {.position = {7, 7}, .rotation = 90, .scale = 0.5F, .params = {{"n", 2}, {"tint", pink}}});
        const std::vector<Particle> wanted = after(
            part, 60,
            {.position = {7, 57}, .rotation = 90, .params = {{"size", 3}, {"pull", Vec2{16, 0}}, {"glow", pink}}});
        SCOPED_TRACE(keys);
        ASSERT_EQ(found.size(), wanted.size());
        ASSERT_GT(found.size(), 3U);
        for (std::size_t i = 0; i < found.size(); ++i) {
            EXPECT_EQ(found[i].emitter, "part/" + std::string(wanted[i].emitter));
            EXPECT_TRUE(is_near(found[i].position, point(wanted[i].position), 0.01));
            EXPECT_NEAR(found[i].width, wanted[i].width, 1e-3);
            EXPECT_NEAR(found[i].height, wanted[i].height, 1e-3);
            EXPECT_NEAR(found[i].b, wanted[i].b, 1e-4);
        }
    }
}

TEST(Includes, AnOffsetTakesTilesAndTheHeadsOfRibbonsWithIt) {
    const Effect part = emitter(
        "bursts = [{ count = 1 }]\nspeed = 60\ndirection = 0\nspawn = [{ on = 'path', emitter = '1', rate = 20 }]\n"
        "[[emitter]]\ndraw = 'ribbon'\n"
        "[[emitter]]\nbursts = [{ count = 1 }]\nwrap.width = 64\ndraw = 'square'\nsize = 'life + $zero + x + 9'",
        "params.zero = 0");
    const Effect whole =
        compile({.includes = {{.effect = "part", .offset = {100, 0}}}}, {.effects = {{"part", part}}}).value();
    World alone = with(part, {.position = {100, 0}});
    World included = with(whole);
    run(alone, 20);
    run(included, 20);
    EXPECT_EQ(hash_of_marks(included), hash_of_marks(alone));
    EXPECT_EQ(of("part/2", included.particles()).at(0).width, 10);
}

TEST(Includes, NamesDoNotClashAndPartsNest) {
    IncludedFiles files = {
        {{"a/dot.toml", "params = { n = 1 }\n[[sprite]]\nname = 's'\npixels = ['###']\n[[emitter]]\nname = 'e'\nbursts "
                        "= [{ count = '$n' }]\nspeed = [1, 2]\ndraw = 'sprite'\nsprite = 's'"},
         {"a/pair.toml", "params = { n = 2 }\n[[include]]\neffect = 'dot.toml'\noffset.x = 10\nset = { n = '$n' "
                         "}\n[[include]]\neffect = './dot.toml'"},
         {"all.toml", "params = { n = 7 }\n[[sprite]]\nname = 's'\npixels = ['#']\n[[emitter]]\nname = 'e'\nbursts = "
                      "[{ count = '$n' }]\ndraw = 'sprite'\nsprite = 's'\n"
                      "[[include]]\neffect = 'a\\pair.toml'\nscale = 3\nlayer = 4\n[[include]]\neffect = "
                      "'a/pair.toml'\nname = 'twin'\nset.n = 5"}}};
    const Effect effect = files.load("all.toml").value();
    EXPECT_EQ(files.reads, 3);
    const std::vector<Particle> all = after(effect, 1);
    for (const auto& [name, count] : std::map<std::string, std::size_t>{
             {"e", 7}, {"pair/dot/e", 2}, {"pair/dot#2/e", 1}, {"twin/dot/e", 5}, {"twin/dot#2/e", 1}}) {
        EXPECT_EQ(of(name, all).size(), count) << name;
        EXPECT_TRUE(effect.emitter_id(name));
    }
    EXPECT_NEAR(of("pair/dot/e", all)[0].position.x, 30, 0.2);
    EXPECT_EQ(of("pair/dot/e", all)[0].width, 9);
    EXPECT_EQ(of("e", all)[0].width, 1);
    EXPECT_NE(of("twin/dot/e", all)[0].velocity, of("twin/dot#2/e", all)[0].velocity);
    EXPECT_EQ(effect.emitters()[1].layer, 4);
    EXPECT_EQ(parse_effect(to_toml(effect.def())).value(), parse_effect(files.texts["all.toml"]).value());
}

TEST(Includes, EveryBuiltInEffectCanBeOneAndIsNotCulledAtItsOffset) {
    for (const BuiltinEffect& builtin : builtin_effects()) {
        World world;
        world.play(
            load_effect_text("[[include]]\neffect = '" + std::string(builtin.name) + "'\noffset.x = 90000").value(),
            {.velocity = {60, 0}});
        bool is_seen = false;
        for (int tick = 0; tick < 40 && !is_seen; ++tick) {
            run(world, 1);
            is_seen = !list_of(world, {.center = {90000, 0}, .width = 600, .height = 600}).batches().empty();
        }
        EXPECT_TRUE(is_seen) << builtin.name;
    }
}

TEST(Includes, ANumberForAColourIsAnEntryOfThisEffectsPalette) {
    const Effect part = single("color = '$color'", "params = { color = '#fff' }");
    const std::string include = "[[include]]\neffect = 'part'\nset.color = ";
    const LoadOptions options = {.resources = {.effects = {{"part", part}}}};
    EXPECT_EQ(after(load_effect_text("palette = ['#fff', '#0f0']\n" + include + "1", "", options).value(), 1).at(0).r,
              0);
    EXPECT_FALSE(load_effect_text("palette = ['#fff', '#0f0']\n" + include + "2", "", options));
}

TEST(Includes, ARandomDelayIsOneForAllItsEmitters) {
    const Effect part =
        effect_from("[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\n[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9");
    const Effect effect =
        compile({.includes = {{.effect = "part", .delay = range(0, 1)}}}, {.effects = {{"part", part}}}).value();
    const std::vector<Particle> one = after(effect, 70, {.seed = 1});
    EXPECT_EQ(one.at(0).age, one.at(1).age);
    EXPECT_NE(after(effect, 70, {.seed = 2}).at(0).age, one.at(0).age);
}

TEST(Includes, SavingAPartReloadsTheWholeInPlace) {
    IncludedFiles files = {{{"part.toml", "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\ndraw = 'square'\nsize = 2"},
                            {"whole.toml", "[[include]]\neffect = 'part.toml'"}}};
    Watcher watcher({.load = files.options(), .interval = 0});
    World world;
    world.play(watcher.effect("whole.toml"));
    run(world, 30);
    files.texts["part.toml"].back() = '8';
    ASSERT_EQ(watcher.poll(world).size(), 1U);
    ASSERT_EQ(world.particles().size(), 1U);
    EXPECT_EQ(world.particles()[0].width, 8);
    EXPECT_EQ(world.particles()[0].age, 0.5);
}

TEST(Includes, MistakesAreReportedInTheFileThatHasThem) {
    IncludedFiles files = {{{"a.toml", "\n[[include]]\neffect = 'b.toml'"},
                            {"b.toml", "\n\n[[include]]\neffect = 'a.toml'"},
                            {"bad.toml", "[[emitter]]\n\n\nsize = 'tt'"}}};
    const auto expect = [&](const std::string& text, const std::string& words) {
        const Result<Effect> effect =
            load_effect_text("params = { n = 1 }\n[[include]]\n" + text, "top.toml", files.options());
        EXPECT_FALSE(effect) << text;
        EXPECT_NE(to_string(effect.diagnostics()).find(words), std::string::npos) << to_string(effect.diagnostics());
    };
    expect("effect = 'a.toml'",
           R"(b.toml:4:10: include[0].effect: "a.toml" makes a cycle: "a.toml" includes "b.toml" includes "a.toml")");
    expect("effect = './top.toml'", "makes a cycle");
    expect("effect = 'x/.././top.toml'", "makes a cycle");
    expect("effect = 'bad.toml'", "bad.toml:4:9: size");
    expect("effect = 'bad.toml'", R"(top.toml:3:10: include[0].effect: "bad.toml" has errors)");
    expect("effect = 'gone.toml'", "top.toml:3:10: include[0].effect: \"gone.toml\": no such file");
    expect("effect = 'hitt'", R"(did you mean "hit"?)");
    expect("effect = 'hit'\nset = { colour = '#fff' }",
           R"(top.toml:4:18: include[0].set.colour: "hit" has no parameter "colour"; did you mean "color"?)");
    expect("effect = 'hit'\nset = { color = 3 }", "is a colour, not a number");
    expect("effect = 'hit'\nscale = '1 + t'", "top.toml:4:14");
    expect("effect = 'fog'\nscale = '$n'", "must be a plain number");
}

TEST(Includes, OnesThatMultiplyAreRefusedAfterFewReads) {
    IncludedFiles files = {{{"0.toml", "[[emitter]]"}}};
    for (int level = 1; level < 30; ++level) {
        for (int copy = 0; copy < (level < 9 ? 9 : 1); ++copy) {
            files.texts[std::to_string(level) + ".toml"] +=
                "[[include]]\neffect = '" + std::to_string(level - 1) + ".toml'\n";
        }
    }
    EXPECT_EQ(files.load("2.toml").value().emitters().size(), 81U);
    for (const char* const name : {"8.toml", "29.toml"}) {
        const Result<Effect> effect = files.load(name);
        ASSERT_FALSE(effect);
        EXPECT_EQ(effect.diagnostics()[0].problem, Problem::too_large);
    }
    EXPECT_LT(files.reads, 25);
}

TEST(Includes, HitsCanBeReportedForEveryPartThatCollides) {
    const std::string drop = "[[emitter]]\nbursts = [{ count = 1 }]\nspeed = 600\ndirection = 90\n"
                             "collision = { type = 'die', floor = 2 }\n";
    IncludedFiles files = {{{"whole.toml", drop + "[[include]]\neffect = 'part.toml'"}, {"part.toml", drop}}};
    for (const bool reports : {false, true}) {
        LoadOptions options = files.options();
        options.report_hits = reports;
        World world;
        world.play(load_effect("whole.toml", options).value());
        EXPECT_EQ(events_of(world, 5).size(), reports ? 2U : 0U);
    }
}

} // namespace
} // namespace motes::test
