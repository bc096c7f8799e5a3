// Telling the formats apart, and the steps that every import takes.
#include "motes/import.hpp"

#include "import/common/json.hpp"
#include "import/common/tidy.hpp"
#include "import/common/xml.hpp"
#include "import/designer/designer.hpp"
#include "import/godot/godot.hpp"
#include "import/libgdx/libgdx.hpp"
#include "import/libgdx/parser.hpp"
#include "import/pixi/pixi.hpp"
#include "import/pixi/sheet.hpp"

#include <fmt/format.h>

namespace motes {
namespace importing {
namespace {

enum class Syntax : std::uint8_t { unknown, xml, json, libgdx, godot, binary_plist, binary_godot };

Syntax syntax_of(std::string_view bytes) {
    const std::string head = lower_case(trimmed(detail::without_byte_order_mark(bytes)).substr(0, 4096));
    std::string_view start = head;
    while (start.starts_with(';') || start.starts_with("//") || start.starts_with("/*")) {
        const std::string_view closer = start.starts_with("/*") ? "*/" : "\n";
        const std::size_t end = start.find(closer, 1);
        if (end == std::string_view::npos) { // Only JSON is known to open with so long a comment.
            return start.starts_with(';') ? Syntax::unknown : Syntax::json;
        }
        start = trimmed(start.substr(end + closer.size()));
    }
    const std::string_view second_line = trimmed(start.substr(std::min(start.size(), start.find_first_of("\r\n"))));
    const auto is_delay = [](std::string_view line) {
        return line.starts_with('-') && trimmed(line.substr(1)).starts_with("delay");
    };
    if (is_delay(start) || is_delay(second_line)) {
        return Syntax::libgdx;
    }
    if (start.starts_with('{') || (start.starts_with('[') && trimmed(start.substr(1)).starts_with('{'))) {
        return Syntax::json;
    }
    return start.starts_with('<')                                   ? Syntax::xml
           : start.starts_with("[gd_")                              ? Syntax::godot
           : bytes.starts_with("bplist")                            ? Syntax::binary_plist
           : bytes.starts_with("RSRC") || bytes.starts_with("RSCC") ? Syntax::binary_godot
                                                                    : Syntax::unknown;
}

[[noreturn]] void refuse(std::string message) {
    throw Refusal{Problem::unsupported, std::move(message)};
}

// Returns the name of the format.
std::string import_tree(const Entry& root, Syntax syntax, Job& job) {
    const std::vector<const Entry*> tables =
        find_tables(root, [](const Entry& table) { return is_designer_effect(table) || is_pixi_effect(table); });
    if (tables.empty() && root.peek("frames") != nullptr) {
        refuse(syntax == Syntax::xml ? "this is a sprite atlas, not a particle effect"
                                     : "this is a sprite sheet, not a particle effect; give it with --texture");
    }
    if (tables.empty()) {
        refuse(syntax == Syntax::xml ? "this is no particle effect: it has no maxParticles"
               : root.peek("unique") != nullptr
                   ? "this is a 3D effect of libGDX, and only its 2D effects can be imported"
                   : "this JSON file is no PixiJS particle effect: it has no lifetime, or none of the other settings");
    }
    if (tables[0] != &root) {
        job.log.lose(tables[0]->place, "the file holds more than an effect's own settings, and the rest is left out",
                     Problem::unknown_key);
    }
    for (const Entry* table : tables) {
        (is_designer_effect(*table) ? import_designer : import_pixi)(*table, job);
    }
    return is_designer_effect(*tables[0]) ? "Particle Designer" : "PixiJS";
}

std::string import_bytes(std::string_view bytes, Job& job) {
    if (bytes.size() > limits::source_bytes) {
        throw Refusal{Problem::too_large, fmt::format("the file is over {} MiB", limits::source_bytes >> 20U)};
    }
    const std::string_view text = detail::without_byte_order_mark(bytes);
    switch (const Syntax syntax = syntax_of(bytes)) {
    case Syntax::xml: return import_tree(parse_xml(text), syntax, job);
    case Syntax::json: return import_tree(parse_json(text), syntax, job);
    case Syntax::libgdx: import_libgdx(parse_libgdx(text), job); return "libGDX";
    case Syntax::godot: import_godot(text, job); return "Godot";
    case Syntax::binary_plist: refuse("this is a binary property list; convert it with: plutil -convert xml1");
    case Syntax::binary_godot: refuse("this is a binary Godot file; save the scene as .tscn");
    case Syntax::unknown: break;
    }
    refuse(trimmed(text).empty() ? "the file is empty"
           : text.substr(0, 4).find('\0') != std::string_view::npos
               ? "this is UTF-16, or no text at all; save it as UTF-8"
           : text.find("[[emitter]]") != std::string_view::npos
               ? "this is a motes effect already"
               : "this is no Particle Designer, libGDX, PixiJS or Godot effect");
}

// If `spares` is empty, it sets that and returns nothing when some supplied textures have found no use.
std::optional<ImportedEffect> attempt(const std::string& path, std::string_view bytes, const ImportOptions& options,
                                      Spares& spares, ImportLog& log) {
    Job job = {path, options, log, Pictures(path, options, spares, log)};
    const std::string format = import_bytes(bytes, job);
    log.subject = "";
    const Spares unused = job.pictures.spares();
    if (spares.paths.empty() && !unused.paths.empty()) {
        spares = unused;
        return std::nullopt;
    }
    for (const std::string& texture : unused.paths) {
        log.lose({}, "the effect has no use for the texture " + in_quotes(file_name(texture)), Problem::ignored);
    }
    tidy(job.def, log);

    // What a game gets must be just what the written file gives.
    Result<EffectDef> def = parse_effect(to_toml(job.def));
    if (!def) {
        throw Refusal{def.diagnostics().front().problem,
                      "motes cannot play this: " + def.diagnostics().front().message};
    }
    ImportedEffect imported = {std::move(def).value(), job.pictures.take_images(job.def), log.comments()};
    imported.comments.insert(imported.comments.begin(),
                             fmt::format("Imported from {} ({}).", in_quotes(file_name(path)), format));
    return imported;
}

} // namespace
} // namespace importing

bool is_foreign_file(std::string_view bytes) {
    return importing::syntax_of(bytes) != importing::Syntax::unknown;
}

Result<ImportedEffect> import_effect(const std::string& path, const ImportOptions& options) {
    using namespace importing;
    const Result<std::string> bytes = options.reader(path);
    ImportLog log(path);
    try {
        if (!bytes) {
            throw Refusal{bytes.diagnostics().front().problem, bytes.diagnostics().front().message};
        }
        Spares spares;
        std::optional<ImportedEffect> imported;
        while (!imported) {
            log = ImportLog(path);
            imported = attempt(path, bytes.value(), options, spares, log);
        }
        Diagnostics found = log.warnings();
        if (!options.strict || found.empty()) {
            return {std::move(*imported), found};
        }
        for (Diagnostic& diagnostic : found) {
            diagnostic.severity = Severity::error;
        }
        return found;
    } catch (const Refusal& refusal) {
        return log.diagnostic(refusal);
    } catch (const std::bad_alloc&) {
        return log.diagnostic({Problem::out_of_memory, "out of memory"});
    }
}

Result<Effect> load_foreign_effect(const std::string& path, const ImportOptions& options) {
    Result<ImportedEffect> imported = import_effect(path, options);
    if (!imported) {
        return imported.diagnostics();
    }
    const Result<Effect> effect = compile(imported.value().def, {.images = std::move(imported.value().images)});
    Diagnostics found = imported.diagnostics();
    for (const Diagnostic& diagnostic : effect.diagnostics()) {
        found.push_back(diagnostic);
        found.back().file = path;
    }
    return effect ? Result<Effect>(effect.value(), found) : found;
}

std::string to_toml(const ImportedEffect& imported) {
    constexpr std::size_t width = 116;
    std::string text;
    for (const std::string& comment : imported.comments) {
        const std::string whole = importing::one_line(comment, 2000);
        std::string_view prefix = "# ";
        for (std::string_view rest = whole; !rest.empty(); prefix = "#   ") {
            const std::string_view line = rest.substr(0, rest.size() > width ? rest.rfind(' ', width) : width);
            text += fmt::format("{}{}\n", prefix, line);
            rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        }
    }
    return text + to_toml(imported.def);
}

} // namespace motes
