// motes::import as a game uses it, with files that are all in memory.
#include "import/pixi/formula.hpp"
#include "support/support.hpp"

#include <motes/import.hpp>

namespace motes::test {
namespace {

struct Archive {
    std::map<std::string, std::string> files;
    std::vector<std::string> asked = {};

    Result<ImportedEffect> import(const std::string& path, ImportOptions options = {}) {
        options.lister = nullptr;
        options.reader = [this](const std::string& name) -> Result<std::string> {
            asked.push_back(name);
            return files.contains(name) ? Result<std::string>(files.at(name))
                                        : Diagnostic{Problem::cannot_read, "no such file"};
        };
        return import_effect(path, options);
    }
};

std::string fixture(const std::string& name) {
    return read_file(MOTES_SOURCE_DIR "/tests/data/import/" + name).value();
}

std::string pixi(const std::string& behaviors) {
    return R"({"lifetime": {"min": 1, "max": 1}, "frequency": 0.1, "behaviors": [)" + behaviors + "]}";
}

std::string with_texture(const std::string& name) {
    return pixi(R"({"type": "textureSingle", "config": {"texture": ")" + name + "\"}}");
}

Diagnostic refusal_of(const std::string& text) {
    const Result<ImportedEffect> result = Archive{{{"a", text}}}.import("a");
    EXPECT_FALSE(result) << text.substr(0, 200);
    return result ? Diagnostic{} : result.diagnostics().at(0);
}

TEST(Import, AllIsReadThroughTheGamesReaderAndTheTextGivesTheSameEffect) {
    Archive archive = {{{"pack:/fx/a.json", with_texture("wide.png")}, {"pack:/fx/wide.png", fixture("wide.png")}}};
    const Result<ImportedEffect> imported = archive.import("pack:/fx/a.json", {.strict = true});
    ASSERT_TRUE(imported) << to_string(imported.diagnostics());
    EXPECT_EQ(archive.asked, std::vector<std::string>({"pack:/fx/a.json", "pack:/fx/wide.png"}));
    EXPECT_EQ(imported.value().images.at("wide.png").pixels, parse_png(fixture("wide.png")).value().pixels);
    EXPECT_TRUE(parse_effect(to_toml(imported.value())).value() == imported.value().def);
    EXPECT_EQ(after(compile(imported.value().def, {.images = imported.value().images}).value(), 30).size(), 5U);
}

TEST(Import, OnlyImagesAreOpenedWhateverAnEffectNames) {
    for (const char* name : {"../../secret.txt", "/etc/passwd", "C:\\\\keys\\\\id_rsa", "a.png\\u0000.txt"}) {
        Archive archive = {{{"fx/a.json", with_texture(name)}}};
        EXPECT_EQ(archive.import("fx/a.json").diagnostics().at(0).problem, Problem::bad_image);
        for (const std::string& path : archive.asked) {
            EXPECT_TRUE(path == "fx/a.json" || (path.ends_with(".png") && !path.starts_with('/'))) << path;
        }
    }
}

TEST(Import, ALossIsAWarningAndACommentOrElseAnError) {
    Archive archive = {{{"a.json", pixi(R"({"type": "swirl\n[[emitter]]"})")}, {"wide.png", fixture("wide.png")}}};
    const Result<ImportedEffect> lenient = archive.import("a.json", {.textures = {"wide.png"}});
    ASSERT_EQ(lenient.diagnostics().size(), 1U);
    EXPECT_EQ(lenient.diagnostics()[0].severity, Severity::warning);
    EXPECT_NE(to_toml(lenient.value()).find("# Warning: unknown behaviour \"swirl [[emitter]]\""), std::string::npos);
    const Result<ImportedEffect> strict = archive.import("a.json", {.textures = {"wide.png"}, .strict = true});
    EXPECT_FALSE(strict);
    EXPECT_EQ(strict.diagnostics().at(0).severity, Severity::error);
}

TEST(Import, ForeignFilesAreToldFromOurOwn) {
    for (const BuiltinEffect& builtin : builtin_effects()) {
        EXPECT_FALSE(is_foreign_file(builtin.text)) << builtin.name;
    }
    EXPECT_FALSE(is_foreign_file("[[emitter]]"));
    for (const char* name : {"burst.plist", "smoke.pex", "old_layout.p", "v5_rect.json", "godot/g4_cpu.tscn"}) {
        EXPECT_TRUE(is_foreign_file(fixture(name))) << name;
        EXPECT_TRUE(load_foreign_effect(MOTES_SOURCE_DIR "/tests/data/import/" + std::string(name))) << name;
    }
}

TEST(Import, WhatIsTooLargeOrTooDeepIsRefused) {
    const auto times = [](const std::string& text, int count) {
        std::string all;
        for (int i = 0; i < count; ++i) {
            all += text;
        }
        return all;
    };
    const std::string scene = "[gd_scene format=2]\n[node name=\"a\" type=\"CPUParticles2D\"]\n";
    for (const std::string& text :
         {"{\"a\":" + times("[", 100000), "<plist>" + times("<array>", 1000) + times("</array>", 1000) + "</plist>",
          scene + "a = " + times("[", 100000), scene + "a = " + times("A(", 100000),
          "{\"a\":[" + times("0,", 1000001) + "0]}",
          scene + times("[node name=\"b\" type=\"Node2D\" parent=\"" + times("c/", 600) + "\"]\n", 2),
          times(fixture("old_layout.p") + "\n\n", 257), "{" + std::string(33 << 20, ' ') + "}"}) {
        EXPECT_EQ(refusal_of(text).problem, Problem::too_large) << text.substr(0, 100);
    }
    Archive archive = {{{"a.tscn", "[gd_scene format=2]\n[ext_resource path=\"a.tscn\" type=\"PackedScene\" id=1]\n"
                                   "[node name=\"a\" instance=ExtResource(1)]\n"}}};
    archive.files["./a.tscn"] = archive.files["a.tscn"];
    EXPECT_EQ(archive.import("a.tscn").diagnostics().at(0).problem, Problem::too_large);
}

TEST(Import, AnInstancedSceneIsIncludedWithItsOverrides) {
    Archive archive = {{{"game/project.godot", ""},
                        {"game/fx/puff.tscn", "[gd_scene format=3]\n[node name=\"Puff\" type=\"CPUParticles2D\"]\n"
                                              "amount = 10\nlifetime = 2.0\nposition = Vector2(99, 99)\n"},
                        {"game/levels/a.tscn", R"scene([gd_scene format=3]
[ext_resource type="PackedScene" path="res://fx/puff.tscn" id="1_a"]
[node name="Level" type="Node2D"]
rotation = 1.5707964
[node name="Left" parent="." instance=ExtResource("1_a")]
position = Vector2(5, 0)
amount = 40
)scene"}}};
    const Result<ImportedEffect> imported = archive.import("game/levels/a.tscn", {.strict = true});
    ASSERT_TRUE(imported) << to_string(imported.diagnostics());
    const EmitterDef& emitter = imported.value().def.emitters.at(0);
    EXPECT_EQ(emitter.name, "Left");
    EXPECT_TRUE(emitter.rate == Value(20) && emitter.offset == (VectorValue{0, 5})) << to_toml(imported.value());
}

TEST(Import, APathIsWorkedOutAsJavaScriptWould) {
    using importing::evaluate_formula;
    EXPECT_EQ(evaluate_formula("1 - 2 * (x + 1) / -4", 3), 3);
    EXPECT_EQ(evaluate_formula("pow(x, 2) + max(abs(-5), round(.5))", 3), 14);
    EXPECT_NEAR(evaluate_formula("sin(x / 10) * 20 + cos(PI)", 5).value_or(0), 8.5885108, 1e-6);
    for (const char* bad : {"", "x +", "(x", "x x", "random()", "min(alert(1), 2)", "1 / 0"}) {
        EXPECT_EQ(evaluate_formula(bad, 1), std::nullopt) << bad;
    }
}

} // namespace
} // namespace motes::test
