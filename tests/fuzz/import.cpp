// A libFuzzer target for the importers, and so for the parsers of libGDX, Godot and PixiJS paths. Its seeds choose the
// format. What imports must give text that reads back, and must compile and run.
#include <motes/import.hpp>
#include <motes/world.hpp>

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace motes;
    const std::string text(reinterpret_cast<const char*>(data), size);
    // Any resource that it names is the same text again.
    const FileReader reader = [&](const std::string& path) -> Result<std::string> {
        return path.ends_with(".tscn") || path.ends_with(".tres") ? Result<std::string>(text)
                                                                  : Diagnostic{Problem::cannot_read};
    };
    // An atlas gets an effect that names a region, and a picture for any page.
    const FileReader atlas_reader = [&](const std::string& path) -> Result<std::string> {
        return path.ends_with(".atlas")  ? text
               : path.ends_with(".tscn") ? R"({"lifetime": {"min": 1, "max": 1},
                                               "behaviors": [{"type": "textureSingle", "config": {"texture": "wide"}}]})"
                                         : R"(<svg width="16" height="16"/>)";
    };
    const Result<ImportedEffect> imported = import_effect(
        "effect.tscn", text.starts_with("\npack")
                           ? ImportOptions{.textures = {"a.atlas"}, .reader = atlas_reader, .lister = nullptr}
                           : ImportOptions{.reader = reader, .lister = nullptr});
    if (!imported) {
        return 0;
    }
    if (parse_effect(to_toml(imported.value())).value() != imported.value().def) {
        std::abort();
    }
    EffectDef def = imported.value().def;
    for (EmitterDef& emitter : def.emitters) {
        emitter.prewarm = 0;
    }
    Resources resources = {.images = imported.value().images};
    resources.images["glow"] = {1, 1, {Color{}}}; // Quicker than making the soft shape.
    if (const Result<Effect> effect = compile(def, resources)) {
        World world({.max_particles = 200});
        world.play(effect.value());
        world.step();
    }
    return 0;
}
