#include "loading.hpp"

#include "foreign_reader.hpp"
#include "framing.hpp"
#include "paths.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace motes::cli {
namespace {

// Such a file gets the importer's reason for refusing it, rather than errors in TOML.
bool has_foreign_name(const std::string& path) {
    const std::array endings = {".plist", ".pex",  ".p",   ".party",      ".json",
                                ".tscn",  ".tres", ".pfx", ".particlefx", ".prefab"};
    return std::any_of(endings.begin(), endings.end(), [&](const char* it) { return lower_case(path).ends_with(it); });
}

} // namespace

bool names_a_builtin(const std::string& name) {
    std::error_code ignored;
    return name.find_first_of("./\\") == std::string::npos &&
           !std::filesystem::is_regular_file(utf8_path(name), ignored);
}

Result<ImportedEffect> import_framed(const std::string& path, const ImportOptions& options) {
    Result<ImportedEffect> imported = import_effect(path, options);
    if (!imported) {
        return imported;
    }
    const Result<Effect> effect = compile(imported.value().def, {.images = imported.value().images});
    if (!effect) {
        return load_foreign_effect(path, options).diagnostics();
    }
    imported.value().def.preview = frame_effect(effect.value());
    return imported;
}

Result<Effect> load_file(const std::string& path, const FileReader& reader, const SceneFlags& flags, bool framed) {
    const Result<std::string> text = reader(path);
    // Read once only: it may be a pipe.
    const FileReader rereader = [&](const std::string& name) { return name == path ? text : reader(name); };
    if (!text || !(is_foreign_file(text.value()) || has_foreign_name(path))) {
        // Custom motions are the game's own code, so they are left out with a warning.
        return load_effect(path, {.resources = {.motions_optional = true}, .reader = rereader});
    }
    ImportOptions options = flags.import_options;
    options.reader = foreign_reader(rereader);
    if (!framed) {
        return load_foreign_effect(path, options);
    }
    const Result<ImportedEffect> imported = import_framed(path, options);
    if (!imported) {
        return imported.diagnostics();
    }
    return {compile(imported.value().def, {.images = imported.value().images}).value(), imported.diagnostics()};
}

Result<Effect> find_effect(const std::string& name, const SceneFlags& flags, bool framed, const FileReader& reader) {
    return names_a_builtin(name) ? load_builtin_effect(name) : load_file(name, reader, flags, framed);
}

Effect open_effect(const std::string& name, const SceneFlags& flags, bool framed, const FileReader& reader) {
    const Result<Effect> effect = find_effect(name, flags, framed, reader);
    if (effect) {
        fmt::print(stderr, "{}", to_string(effect.diagnostics()));
    }
    return value_or_throw(effect);
}

void open_palette(const std::string& name, SceneFlags& flags) {
    if (names_a_builtin(name)) {
        const std::span<const Color> colors = named_palette(name);
        if (colors.empty()) {
            throw BadUsage(
                fmt::format("expected a file or one of {}, not \"{}\"", fmt::join(palette_names(), ", "), name));
        }
        flags.palette.assign(colors.begin(), colors.end());
        return;
    }
    flags.palette = value_or_throw(parse_palette(value_or_throw(read_file(name)), name));
    flags.palette_file = name;
}

} // namespace motes::cli
