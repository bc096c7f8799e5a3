// The steps that every import takes.
#include "motes/import.hpp"

#include "import/common/blank.hpp"
#include "import/common/tidy.hpp"
#include "import/formats.hpp"

#include <fmt/format.h>

namespace motes {
namespace importing {
namespace {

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
    ImportedEffect imported = {std::move(def).value(), job.pictures.take_images(job.def)};
    if (const std::optional<std::string> reason = why_blank(imported)) {
        log.lose({}, *reason, Problem::ignored);
    }
    imported.comments = log.comments();
    imported.comments.insert(imported.comments.begin(),
                             fmt::format("Imported from {} ({}).", in_quotes(file_name(path)), format));
    return imported;
}

} // namespace
} // namespace importing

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
