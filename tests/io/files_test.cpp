// Reading, validating and writing effect files.
#include "effect/fields.hpp"
#include "support/support.hpp"

#include <cmath>
#include <numbers>

namespace motes::test {
namespace {

constexpr const char* every_key_path = MOTES_SOURCE_DIR "/tests/data/every_key.toml";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

TEST(Files, WritingAndReadingBackGivesTheSameEffect) {
    std::vector<std::string> texts = {read_file(every_key_path).value(), "[[emitter]]"};
    for (const BuiltinEffect& builtin : builtin_effects()) {
        texts.emplace_back(builtin.text);
        EXPECT_EQ(to_string(parse_effect(builtin.text).diagnostics()), "");
    }
    for (const std::string& text : texts) {
        const EffectDef def = parse_effect(text).value();
        EXPECT_TRUE(parse_effect(to_toml(def)).value() == def) << to_toml(def);
    }
}

TEST(Files, TheSampleUsesEveryKeyOfTheFieldTable) {
    const std::string written = to_toml(parse_effect(read_file(every_key_path).value()).value());
    const std::function<void(std::span<const detail::Field>)> expect_all = [&](std::span<const detail::Field> fields) {
        for (const detail::Field& field : fields) {
            const std::string name(field.name);
            EXPECT_TRUE(written.find(name + " = ") != std::string::npos ||
                        written.find("\n" + name + ".") != std::string::npos ||
                        written.find("[" + name + "]") != std::string::npos)
                << name;
            expect_all(field.fields);
        }
    };
    expect_all(detail::effect_fields());
}

TEST(Files, AnEffectFromCodeIsWrittenShortAndItsTextStaysText) {
    const EffectDef def = {.params = {{"größe", 0.1}},
                           .emitters = {{.name = "a\"\n[[emitter]]",
                                         .life = range(1, 2),
                                         .gravity = {0, 200},
                                         .size = curve({4, 16, 2}),
                                         .color = gradient({white, black})}}};
    EXPECT_EQ(to_toml(def), R"(format = 1

[params]
"größe" = 0.1

[[emitter]]
name = "a\"\u000a[[emitter]]"
life = [1, 2]
gravity = { y = 200 }
size = { curve = [4, 16, 2] }
color = { gradient = ["#ffffff", "#000000"] }
)");
    EXPECT_TRUE(parse_effect(to_toml(def)).value() == def);
}

TEST(Files, AFileAsPeopleSaveItGivesTheCleanFilesResult) {
    const std::string clean = read_file(every_key_path).value();
    const std::vector<std::pair<std::string, std::string>> changes = {
        {"# Uses", "\xEF\xBB\xBF# Uses"},
        {"\n", "\r\n"},
        {" = ", "\t=\t"},
        {"prewarm = 1", "prewarm = 1.0"},
        {"format = 1", "format = 1.0"},
        {"format = 1", ""},
        {"layer = -3", "layer = -3.0"},
        {"[0, 1, 2]", "[0.0, 1.0, 2.0]"},
        {"#FF8000", "#ff8000"},
        {"#f00", "#FF0000ff"},
        {"\"streak\"", "'Streak'"},
        {"\"box\"", "\"BOX\""},
        {"\"emitter\"", "\"Emitter\""},
        {"out_bounce", "Out_Bounce"},
        {"[10, 20]", "[20, 10]"},
        {"[1, 2]", "[2, 1,]"},
        {"launch_scale = { y = 0.5 }", "launch_scale.y = 0.5"},
        {"bursts = [{ count = 4 }]", "bursts = { count = 4 }"}};
    for (const auto& [from, to] : changes) {
        const Result<EffectDef> messy = parse_effect(replaced(clean, from, to));
        ASSERT_TRUE(messy) << to << to_string(messy.diagnostics());
        EXPECT_TRUE(messy.value() == parse_effect(clean).value()) << to;
    }
    EXPECT_EQ(parse_effect("palette = \"PICO8\"\n[emitter]").value().palette.size(), 16U);
}

struct Mistake {
    std::string line; // The fifth of the file.
    Problem problem;
    int column;
    std::string hint;
};

TEST(Files, EachMistakeGetsOneErrorWithItsPlaceAndAHint) {
    using enum Problem;
    const std::vector<Mistake> mistakes = {
        {"gravty = { y = 1 }", unknown_key, 1, "did you mean \"gravity\""},
        {"colour = \"#fff\"", unknown_key, 1, "did you mean \"color\""},
        {"Life = 1", unknown_key, 1, "did you mean \"life\""},
        {"lifetime = 1", unknown_key, 1, "did you mean \"life\""},
        {"velocity = 1", unknown_key, 1, "did you mean \"speed\""},
        {"palette = \"pico8\"", unknown_key, 1, "top of the file"},
        {"gravity = { z = 1 }", unknown_key, 13, "expected \"x\" or \"y\""},
        {"size = { curv = [1, 2] }", unknown_key, 10, "did you mean \"curve\""},
        {"size = { min = 1, max = 2 }", unknown_key, 8, "[low, high]"},
        {"shape = { type = \"box\", radius = 1 }", unknown_key, 34, "only for type = \"ring\""},
        {"shape = { type = \"rign\", radius = 1 }", unknown_name, 18, "did you mean \"ring\""},
        {"shape = { radius = 1 }", missing_key, 9, "shape.type"},
        {"shape = { type = \"ring\" }", missing_key, 9, "shape.radius"},
        {"shape = { type = 'disc', radius = 0 }", out_of_range, 35, "more than 0"},
        {"shape = { type = 'disc', radius = 2, inner_radius = 2 }", out_of_range, 53, "less than `radius`"},
        {"shape = { type = 'box' }", out_of_range, 9, "needs a `width` or a `height`"},
        {"shape = { type = 'ellipse', width = 3 }", out_of_range, 9, "needs a `width` and a `height`"},
        {"shape = { type = 'line', to = { x = 0 } }", out_of_range, 9, "no length"},
        {"shape = { type = 'polyline', points = [{ x = 1 }, { x = 1 }] }", out_of_range, 39, "no length"},
        {"shape = { type = 'points', points = [] }", out_of_range, 37, "empty"},
        {"shape = { type = 'points', points = [[1, 2]] }", wrong_type, 38, "a vector { x = ..., y = ... }"},
        {"bursts = [{ count = 1, times = 3 }]", missing_key, 32, "needs `every`"},
        {"spawn = [{ on = 'death', emitter = 'splash' }]", unknown_name, 36, "unknown sub-emitter \"splash\""},
        {"spawn = [{ on = 'path', emitter = '0' }]", missing_key, 10, "rate"},
        {"spawn = [{ on = 'death', emitter = '0', rate = 1 }]", unknown_key, 48, "only for on = \"path\""},
        {"spawn = [{ on = 'death', emitter = '0', count = { curve = [1, 2] } }]", bad_curve, 49, "each parent"},
        {"homing = { position = '$wnd' }", unknown_name, 23, "did you mean \"wind\""},
        {"forces = [{ type = 'vortex', strength = 1, angular_speed = 1 }]", unknown_key, 41, "\"attractor\""},
        {"collision = { type = 'die', bounce = 1 }", unknown_key, 38, "only for type = \"bounce\""},
        {"wind = 30", out_of_range, 8, "at most 4, not 30. The share of the world's wind"},
        {"floor = 20", unknown_key, 1, "belongs inside \"collision\""},
        {"shape = { type = 'polyline', points = [{}, [1, 2]] }", wrong_type, 44, "a vector"},
        {"draw = \"cirle\"", unknown_name, 8, "did you mean \"circle\""},
        {"draw = \"sprite\"", missing_key, 8, "needs an image"},
        {"rate = \"$rte\"", unknown_name, 8, "did you mean \"rate\""},
        {"rate = \"$wind\"", wrong_type, 8, "is a vector"},
        {"color = \"$rate\"", wrong_type, 9, "is a number"},
        {"rate = nan", not_finite, 8, "finite"},
        {"life = [1, inf]", not_finite, 12, "finite"},
        {"rate = 1e12", out_of_range, 8, "too large"},
        {"life = -1", out_of_range, 8, "at least 0"},
        {"alpha = 255", out_of_range, 9, "at most 1"},
        {"alpha = \"$rate\"", out_of_range, 9, "at most 1"},
        {"size = { curve = [1, 9], scale = [-1, 1] }", out_of_range, 8, "at least 0"},
        {"duration = 0", out_of_range, 12, "at least 0.001"},
        {"wrap = { width = 0 }", out_of_range, 18, "at least 1"},
        {"layer = 1.5", wrong_type, 9, "whole number"},
        {"layer = [1, 2]", wrong_type, 9, "not a list"},
        {"loop = 1", wrong_type, 8, "true or false"},
        {"rate = \"-50\"", out_of_range, 8, "at least 0"},
        {"life = [1, 2, 3]", wrong_type, 8, "pick"},
        {"life = { pick = [] }", wrong_type, 8, "nothing to pick"},
        {"gravity = [0, 200]", wrong_type, 11, "{ x = ..., y = ... }"},
        {"gravity = 200", wrong_type, 11, "{ x = ..., y = ... }"},
        {"jitter = { x = 1 }", wrong_type, 10, "not a vector"},
        {"direction = [350, 10]", ambiguous_range, 13, "[350, 370] or [10, 350]"},
        {"size = { from = 1 }", missing_key, 8, "`from` and `to`"},
        {"size = { curve = [4] }", bad_curve, 8, "two keys"},
        {"size = { curve = [[1, 2], [3, 4]] }", bad_curve, 8, "exactly 0 to exactly 1"},
        {"size = { curve = [[0, 1], [0.6, 2], [0.4, 2], [1, 3]] }", bad_curve, 8, "must rise"},
        {"size = { curve = [1, [2, 3]] }", bad_curve, 22, "never ranges"},
        {"size = { from = 0, to = 1, curve = \"ease_out_quad\" }", unknown_name, 36, "out_quad"},
        {"rate = { curve = [1, 2] }", missing_key, 8, "duration"},
        {"rate = { curve = [1, 2], over = \"life\" }", bad_curve, 33, "emitter's duration"},
        {"spread = { curve = [1, 2] }", bad_curve, 10, "over = \"emitter\""},
        {"delay = { curve = [1, 2] }", bad_curve, 9, "cannot be a curve"},
        {"homing = { start = { curve = [0, 0.5] } }", unsupported, 20, "over life"},
        {"sprite = ['a', 'b']", wrong_type, 10, "{ pick = [...] }"},
        {"sprite = { image = 'a.png', columns = 4 }", wrong_type, 10, "defined in a [[sprite]]"},
        {"sprite = { pick = [] }", wrong_type, 10, "nothing to pick"},
        {"flipbook = { fps = 12 }", unknown_key, 14, "did you mean \"rate\""},
        {"flipbook = { start = 3 }", out_of_range, 22, "share of the frames"},
        {"pivot = { x = 16 }", out_of_range, 15, "shares of its width"},
        {"blend = 'additive'", unknown_name, 9, "\"add\""},
        {"color = { pick = ['#f00'], per_channel = true }", wrong_type, 42, "only for `between`"},
        {"color = [\"#fff\", \"#000\"]", bad_color, 9, "bare list"},
        {"color = \"ff8000\"", bad_color, 9, "did you mean \"#ff8000\""},
        {"color = \"#ff80\"", bad_color, 9, "#rrggbb"},
        {"color = 7", bad_color, 9, "no palette"},
        {"life = .5", syntax, 8, "0.5"},
        {"life = [0.1, .5]", syntax, 14, "0.5"},
        {"life = 1/60", syntax, 9, "arithmetic"},
        {"life = 0,5", syntax, 9, "point"},
        {"life = 2s", syntax, 9, "no unit"},
        {"color = #fff", syntax, 9, "\"#fff\""},
        {"color = { steps = [#fff, #000] }", syntax, 20, "\"#fff\""},
        {"shape = { type = \"é\", width = #fff }", syntax, 31, "\"#fff\""},
        {"shape = { type = \"é\", width = [1", syntax, 31, "[ is never closed"},
        {"draw = circle", syntax, 8, "\"circle\""},
        {"blend = normal", syntax, 10, "\"normal\""},
        {"rate = $rate", syntax, 8, "\"$rate\""},
        {"loop = True", syntax, 8, "lower case"},
        {"draw = “circle”", syntax, 8, "straight quotes"},
        {"rate: 5", syntax, 5, "joined by ="},
        {"life = [1, 2", syntax, 8, "[ is never closed"},
        {"gravity = { y = 2", syntax, 11, "{ is never closed"},
        {"draw = \"circle", syntax, 15, "never closed"},
        {R"(sprite = "art\spark.png")", syntax, 15, "path with /"},
        {"speed = NaN", syntax, 9, "finite"},
        {"speed = 1e999", syntax, 14, "finite"},
        {"speed = 2,", syntax, 10, "comma"},
    };
    for (const Mistake& mistake : mistakes) {
        const Result<EffectDef> result = parse_effect(
            "[params]\nrate = 5\nwind = { x = 1 }\n[[emitter]]\n" + mistake.line + "\nspin = 1\n", "f.toml");
        const std::string text = to_string(result.diagnostics());
        SCOPED_TRACE(mistake.line + "  ->  " + text);
        EXPECT_FALSE(result);
        EXPECT_EQ(result.diagnostics().size(), 1U);
        EXPECT_TRUE(!result.diagnostics().empty() && result.diagnostics()[0].problem == mistake.problem);
        EXPECT_TRUE(text.starts_with("f.toml:5:" + std::to_string(mistake.column) + ": "));
        EXPECT_NE(text.find(mistake.hint), std::string::npos);
    }
}

TEST(Files, AllErrorsAreReportedAtOnceInOrder) {
    const Result<EffectDef> result =
        parse_effect("rate = 1\n[[emitter]]\nname = \"a\"\nlife = .5\nalpha = 2\nsped = 1\ndraw: circle\n"
                     "[[emitter]]\nname = \"a\"\ngravity = { x = nan, y = \"2 *\" }");
    std::vector<int> lines;
    for (const Diagnostic& diagnostic : result.diagnostics()) {
        lines.push_back(diagnostic.line);
    }
    EXPECT_EQ(lines, std::vector({1, 4, 5, 6, 7, 9, 10, 10})) << to_string(result.diagnostics());
    EXPECT_EQ(result.diagnostics().back().key, "emitter[1].gravity.y");
}

TEST(Files, WholeFileProblemsAreNamed) {
    const auto only_problem = [](const std::string& text) {
        const Result<EffectDef> result = parse_effect(text);
        EXPECT_FALSE(result);
        EXPECT_EQ(result.diagnostics().size(), 1U) << to_string(result.diagnostics());
        return result.diagnostics().at(0).problem;
    };
    const auto repeated = [](const std::string& part, int times) {
        std::string text;
        for (int i = 0; i < times; ++i) {
            text += part;
        }
        return text;
    };
    EXPECT_EQ(only_problem("format = 2\n[[emitter]]\nfuture = 1"), Problem::newer_format);
    EXPECT_EQ(only_problem(""), Problem::missing_key);
    EXPECT_EQ(only_problem("[params]\nr = \"75\"\n[[emitter]]\nrate = \"$r\""), Problem::wrong_type);
    EXPECT_EQ(only_problem("[params]\nr = \"fast\"\n[[emitter]]\nrate = \"$r\""), Problem::bad_color);
    EXPECT_EQ(only_problem(std::string("\xFF\xFE[\0e\0", 6)), Problem::syntax);
    EXPECT_EQ(only_problem(repeated("a.", 100000) + "a = 1"), Problem::too_large);
    EXPECT_EQ(only_problem("[" + repeated("\"a\" . ", 50000) + "a]"), Problem::too_large);
    EXPECT_EQ(only_problem("a = " + repeated("[", 100000)), Problem::syntax);
    EXPECT_EQ(only_problem(repeated("[[emitter]]\n", 257)), Problem::too_large);
    EXPECT_EQ(only_problem("[[emitter]]\nalpha = { curve = [" + repeated("0.5, ", 257) + "] }"), Problem::too_large);
    EXPECT_EQ(only_problem(repeated("#", 1 << 20) + "\n"), Problem::too_large);
    EXPECT_TRUE(parse_effect("description = \"" + repeated(".", 99) + "\" # " + repeated(".", 99) + "\n[[emitter]]"));
}

// Each of these breaks an assumption of the TOML library's.
TEST(Files, StrayBracketsAndLettersAreSyntaxErrors) {
    for (const char* const text :
         {"[[[emitter]]", "[[emitter]]\n[=]", "[[emitter]]\nname = é", "[[emitter]]\nrate = 1я",
          "[[emitter]]\nrate = 1 の", "[[emitter]]\nlife = [1, }]"}) {
        EXPECT_EQ(parse_effect(text).diagnostics().at(0).problem, Problem::syntax) << text;
    }
    EXPECT_EQ(parse_effect("description = \"\"\"a\\\n  é\"\"\"\n[[emitter]]").value().description, "aé");
    EXPECT_EQ(parse_effect("[params]\nскорость = 1\n[[emitter]]").value().params.at(0).name, "скорость");
}

TEST(Files, SettingsWithNoEffectGetWarnings) {
    for (const std::string keys : {"size = 4", "spread = 30", "loop = true", "sprite = \"a.png\"",
                                   "duration = 1\nbursts = [{ time = 1, count = 1 }]"}) {
        const Result<EffectDef> result = parse_effect("[[emitter]]\n" + keys);
        ASSERT_TRUE(result);
        ASSERT_EQ(result.diagnostics().size(), 1U) << keys;
        EXPECT_EQ(result.diagnostics()[0].severity, Severity::warning);
    }
}

TEST(Files, SettingsThatOthersMakePointlessGetAWarning) {
    const std::map<std::string, std::string> cases = {
        {"outward = true", "outward"},
        {"orbit = { angular_speed = 9 }", "orbit"},
        {"orbit = { phase = 9 }", "orbit.phase"},
        {"radial_acceleration = 9", "radial_acceleration"},
        {"linear_acceleration = 9", "linear_acceleration"},
        {"inherit_color = true", "inherit_color"},
        {"inherit_velocity = 1\nspace = 'local'", "inherit_velocity"},
        {"forces = [{ type = 'vortex', angular_speed = 1, falloff = 'none' }]", "forces[0].falloff"},
        {"collision = {}\nparallax = 0.5", "parallax"},
        {"events = { hit = true }", "events"},
        {"spawn = [{ on = 'arrival', emitter = '0' }]", "spawn[0].on"},
        {"bursts = [{ count = 9 }]\n[[emitter]]\nspawn = [{ on = 'death', emitter = '0' }]", "bursts"}};
    for (const auto& [keys, key] : cases) {
        const Diagnostics found = parse_effect("[[emitter]]\nrate = 1\n" + keys).diagnostics();
        EXPECT_TRUE(found.size() == 1 && found[0].severity == Severity::warning && found[0].key == "emitter[0]." + key)
            << keys << "\n"
            << to_string(found);
    }
}

TEST(Files, EverythingIsReadThroughTheGamesReader) {
    std::vector<std::string> asked;
    LoadOptions options = {.resources = {.motions = {{"swirl", [](const MotionBlock&) {}}}},
                           .reader = [&](const std::string& path) {
                               asked.push_back(path);
                               return read_file(replaced(path, "pack:/fx", MOTES_SOURCE_DIR "/tests/data"));
                           }};
    World world;
    world.play(load_effect("pack:/fx/every_key.toml", options).value());
    EXPECT_EQ(asked, std::vector<std::string>({"pack:/fx/every_key.toml", "pack:/fx/dot.png"}));
    world.step();
    EXPECT_EQ(of("1", world.particles()).back().height, 2);
}

TEST(Files, MissingResourcesAreErrorsAtTheLinesThatNameThem) {
    const std::string text = read_file(every_key_path).value();
    const LoadOptions options = {
        .resources = {.motions = {{"swirls", [](const MotionBlock&) {}}}},
        .reader = [&](const std::string& path) { return path == "e.toml" ? text : "\x89PNG but not really"; }};
    const Diagnostics diagnostics = load_effect("e.toml", options).diagnostics();
    ASSERT_EQ(diagnostics.size(), 5U) << to_string(diagnostics);
    EXPECT_TRUE(diagnostics[0].key == "sprite[0].image" && diagnostics[3].key == "emitter[6].shape.image");
    EXPECT_EQ(to_string(diagnostics[1]), "e.toml:81:10: motion: unknown motion \"swirl\"; did you mean \"swirls\"?");
    EXPECT_EQ(std::pair(diagnostics[2].problem, diagnostics[2].line), std::pair(Problem::bad_image, 98));
    EXPECT_EQ(load_effect("no/such/file.toml").diagnostics().at(0).problem, Problem::cannot_read);
    EXPECT_EQ(load_effect(MOTES_SOURCE_DIR).diagnostics().at(0).problem, Problem::cannot_read);
    EXPECT_NE(load_builtin_effect("firebal").diagnostics().at(0).message.find("\"fireball\""), std::string::npos);
}

TEST(Files, CompileRefusesMalformedDefinitionsFromCode) {
    const std::vector<EmitterDef> bad = {{.rate = NAN},
                                         {.life = pick({})},
                                         {.life = Choice(Distribution::between, {1})},
                                         {.draw = static_cast<Draw>(99)},
                                         {.size = curve({1})},
                                         {.color = gradient({})},
                                         {.color = 3},
                                         {.draw = Draw::sprite, .sprite = "short"}};
    for (const EmitterDef& def : bad) {
        EXPECT_FALSE(compile({.emitters = {def}}, {.images = {{"short", {4, 4, {}}}}}));
    }
}

TEST(Easings, MatchTheirFormulas) {
    constexpr double pi = std::numbers::pi;
    const std::map<std::string, std::function<double(double)>> formulas = {
        {"linear", [](double t) { return t; }},
        {"in_quad", [](double t) { return t * t; }},
        {"out_cubic", [](double t) { return 1 - std::pow(1 - t, 3); }},
        {"in_out_quart", [](double t) { return t < 0.5 ? 8 * std::pow(t, 4) : 1 - 8 * std::pow(1 - t, 4); }},
        {"in_quint", [](double t) { return std::pow(t, 5); }},
        {"in_out_sine", [](double t) { return (1 - std::cos(pi * t)) / 2; }},
        {"out_expo", [](double t) { return 1 - std::exp2(-10 * t); }},
        {"in_circ", [](double t) { return 1 - std::sqrt(1 - t * t); }},
        {"out_back", [](double t) { return 1 + 2.70158 * std::pow(t - 1, 3) + 1.70158 * std::pow(t - 1, 2); }},
        {"out_elastic", [](double t) { return std::exp2(-10 * t) * std::sin((10 * t - 0.75) * 2 * pi / 3) + 1; }},
        {"out_bounce", [](double t) {
             const auto arc = [&](double top, double height) { return 7.5625 * std::pow(t - top / 2.75, 2) + height; };
             return t < 1 / 2.75     ? arc(0, 0)
                    : t < 2 / 2.75   ? arc(1.5, 0.75)
                    : t < 2.5 / 2.75 ? arc(2.25, 0.9375)
                                     : arc(2.625, 0.984375);
         }}};
    for (const auto& [name, formula] : formulas) {
        const Effect effect =
            emitter("rate = 50\ndraw = \"square\"\nsize = { from = 10, to = 11, curve = \"" + name + "\" }");
        for (const Particle& particle : after(effect, 60)) {
            ASSERT_NEAR(particle.width - 10, formula(particle.age), 1e-3) << name << " at " << particle.age;
        }
    }
    const Effect fading = emitter("rate = 50\nalpha = { from = 1, to = 0, curve = \"in_out_back\" }");
    const Spread alpha = spread_of(after(fading, 60), [](const Particle& p) { return p.a; });
    EXPECT_TRUE(alpha.low == 0 && alpha.high == 1);
}

TEST(Files, WhatNewcomersTypeGetsAWayForward) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"[[emitter]]\nlife = inf", "dies_on_stop"},
        {"[[emitter]]\nfade_in = 0.3", "\"alpha\""},
        {"[[emitter]]\nshape = { type = 'circle' }", "did you mean \"disc\""},
        {"[[emitter]]\nshape = { type = 'box', size = 3 }", "did you mean \"width\""},
        {"[[emitter]]\ndraw = 'ring'", "sprite = \"ring\""},
        {"[[emitter]]\nsize = { from = 1, to = 2, ease = 'out_quad' }", "did you mean \"curve\""},
        {"[[emitter]]\ncollision = { bounciness = 1 }", "did you mean \"bounce\""},
        {"[[emitter]]\norbit = { speed = 1 }", "did you mean \"angular_speed\""},
        {"[[emitter]]\ndraw = 'streak'\nstretch = 1", "length is `streak`"},
        {"[[emitter]]\ndirection = 90\nspread = 20", "without a `speed`"},
        {"[[emitter]]\n[params]\ndrag = 3", "belongs under [[emitter]]"},
        {"name = 'poison'\n[[emitter]]", "`description`"},
        {"<?xml version='1.0'?>\n<plist>", "motes import"}};
    for (const auto& [text, hint] : cases) {
        const Diagnostics found = parse_effect(text).diagnostics();
        EXPECT_TRUE(found.size() == 1 && found[0].message.find(hint) != std::string::npos) << to_string(found);
    }
    EXPECT_TRUE(parse_effect("[params]\ndrag = 3\n[[emitter]]\ndrag = '$drag'").diagnostics().empty());
    EXPECT_NE(to_string(load_effect("explosion").diagnostics()).find("built-in"), std::string::npos);
}

TEST(Files, AVectorThatLeavesOutAComponentMeansTheSameInCodeAsInAFile) {
    const EmitterDef def = {
        .launch_scale = {.x = 2}, .gravity = {.x = 2}, .draw = Draw::square, .size_scale = {.y = 2}, .pivot = {.y = 1}};
    EXPECT_EQ(
        emitter("launch_scale.x = 2\ngravity.x = 2\ndraw = 'square'\nsize_scale.y = 2\npivot.y = 1").def().emitters[0],
        def);
}

} // namespace
} // namespace motes::test
