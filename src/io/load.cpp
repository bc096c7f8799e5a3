// Reading effects from text and from files.
#include "base/guard.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "compile/compile.hpp"
#include "effect/validate.hpp"
#include "io/effect_file.hpp"
#include "io/load_images.hpp"
#include "io/missing_file.hpp"
#include "io/native_path.hpp"
#include "motes/io.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>

namespace motes {
namespace {

Result<std::string> bytes_of(const std::string& path) {
    const auto failure = [&](Problem problem, std::string message) {
        return Diagnostic{.problem = problem, .message = std::move(message), .file = path};
    };
    const std::optional<std::filesystem::path> native = detail::native_path(path);
    if (!native) {
        return failure(Problem::cannot_read, "cannot read the file: its path is not UTF-8; on Windows, take it from "
                                             "the wide functions, such as wmain, and convert it");
    }
    std::ifstream stream(*native, std::ios::binary);
    std::string bytes;
    std::array<char, 16384> buffer{};
    while (stream && bytes.size() <= detail::limits::file_bytes) {
        stream.read(buffer.data(), buffer.size());
        bytes.append(buffer.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (bytes.size() > detail::limits::file_bytes) {
        return failure(Problem::too_large, fmt::format("the file is over {} MiB", detail::limits::file_bytes >> 20U));
    }
    if (!stream.eof()) {
        const int cause = errno;
        return failure(Problem::cannot_read, "cannot read the file: " + std::generic_category().message(cause) +
                                                 (cause == ENOENT ? detail::hint_for_missing_file(path) : ""));
    }
    return bytes;
}

Result<EffectDef> definition_in(std::string_view text, std::string_view file_name) {
    detail::EffectFile file(text, file_name);
    if (file.is_readable()) {
        detail::Report report;
        detail::validate(file.def(), report);
        file.add(report.diagnostics());
    }
    if (file.failed()) {
        return file.diagnostics();
    }
    return {file.def(), file.diagnostics()};
}

// Loads an effect and all that it includes, each of them once.
class EffectLoader {
public:
    explicit EffectLoader(const LoadOptions& options) : options_(options) {}

    // The diagnostics of included files come first, since errors in this one may follow from them.
    Result<Effect> load(std::string_view text, const std::string& path) {
        const Effect effect = load_one(text, {path, false});
        return effect ? Result<Effect>(effect, std::move(report_.diagnostics())) : std::move(report_.diagnostics());
    }

private:
    using Source = std::pair<std::string, bool>; // A path, or with true the name of a built-in effect.

    // Returns an empty effect if it fails.
    Effect load_one(std::string_view text, const Source& source) {
        detail::EffectFile file(text, source.first);
        Effect effect;
        if (file.is_readable()) {
            open_.push_back(source);
            const detail::IncludedEffects included = read_includes(file, source.first);
            open_.pop_back();
            for (EmitterDef& emitter : file.def().emitters) {
                emitter.events.hit =
                    emitter.events.hit || (options_.report_hits && (emitter.collision || emitter.matter));
            }
            const Result<Effect> compiled = detail::compile_with(file.def(), options_.resources,
                                                                 read_images(file, source.first, options_), included);
            file.add(compiled.diagnostics());
            effect = file.failed() ? Effect() : compiled.value();
        }
        for (const Diagnostic& diagnostic : file.diagnostics()) {
            report_.add(diagnostic);
        }
        return effect;
    }

    detail::IncludedEffects read_includes(detail::EffectFile& file, const std::string& path) {
        const std::vector<IncludeDef>& includes = file.def().includes;
        detail::IncludedEffects included;
        detail::Report report;
        for (std::size_t i = 0; i < detail::limits::listed(includes); ++i) {
            const std::string& name = includes[i].effect;
            if (options_.resources.effects.contains(name)) {
                continue;
            }
            const Result<Effect> effect = include(name, path);
            included[name] = effect.value_or({});
            for (const Diagnostic& cause : effect.diagnostics()) {
                report.error(cause.problem, detail::key_path("include", i) + ".effect",
                             detail::in_quotes(name) + cause.message);
            }
        }
        file.add(report.diagnostics());
        return included;
    }

    // An error's message is to follow the name.
    Result<Effect> include(const std::string& name, const std::string& path) {
        const Result<BuiltinEffect> builtin = find_builtin_effect(name);
        const Source source = {builtin ? std::string(builtin.value().name) : detail::path_beside(path, name),
                               static_cast<bool>(builtin)};
        const auto is_same = [&](const Source& it) {
            return it.second == source.second && detail::lexical_path(it.first) == detail::lexical_path(source.first);
        };
        if (const auto first = std::find_if(open_.begin(), open_.end(), is_same); first != open_.end()) {
            std::string cycle;
            for (auto it = first; it != open_.end(); ++it) {
                cycle += detail::in_quotes(detail::file_name(it->first)) + " includes ";
            }
            return Diagnostic{Problem::unsupported, " makes a cycle: " + cycle +
                                                        detail::in_quotes(detail::file_name(source.first)) +
                                                        "; move what they share to a file of its own"};
        }
        if (const auto known = loaded_.find(source); known != loaded_.end()) {
            return known->second;
        }
        if (open_.size() > detail::limits::include_depth || loaded_.size() >= detail::limits::list_entries) {
            return Diagnostic{Problem::too_large,
                              fmt::format(": an effect can have at most {} includes in all, and {} levels of them",
                                          detail::limits::list_entries, detail::limits::include_depth)};
        }
        Result<Effect> effect = builtin ? checked(load_one(builtin.value().text, source))
                                        : read_included(name, source, builtin.diagnostics()[0]);
        return loaded_.insert_or_assign(source, std::move(effect)).first->second;
    }

    Result<Effect> read_included(const std::string& name, const Source& source, const Diagnostic& why_not_built_in) {
        const Result<std::string> text = options_.reader(source.first);
        if (text) {
            return checked(load_one(text.value(), source));
        }
        if (name.find_first_of("./\\") == std::string::npos) {
            return Diagnostic{Problem::unknown_name,
                              " is not a file, whose name would end in .toml, and " + why_not_built_in.message};
        }
        const Diagnostic cause = text.diagnostics().empty() ? Diagnostic{Problem::cannot_read} : text.diagnostics()[0];
        return Diagnostic{cause.problem, ": " + cause.message};
    }

    Result<Effect> checked(const Effect& effect) {
        if (effect) {
            return effect;
        }
        const Diagnostics& all = report_.diagnostics();
        const auto cause =
            std::find_if(all.begin(), all.end(), [](const Diagnostic& it) { return it.severity == Severity::error; });
        return Diagnostic{cause->problem, " has errors of its own"};
    }

    const LoadOptions& options_;
    detail::Report report_;
    std::vector<Source> open_; // Each includes the next.
    std::map<Source, Result<Effect>> loaded_;
};

} // namespace

Result<std::string> read_file(const std::string& path) {
    return detail::unless_out_of_memory(path, [&] { return bytes_of(path); });
}

Result<EffectDef> parse_effect(std::string_view text, std::string_view file_name) {
    return detail::unless_out_of_memory(file_name, [&] { return definition_in(text, file_name); });
}

Result<Effect> load_effect_text(std::string_view text, const std::string& path, const LoadOptions& options) {
    return detail::unless_out_of_memory(path, [&] { return EffectLoader(options).load(text, path); });
}

Result<Effect> load_effect(const std::string& path, const LoadOptions& options) {
    const Result<std::string> text = options.reader(path);
    if (text) {
        return load_effect_text(text.value(), path, options);
    }
    Diagnostics errors = text.diagnostics();
    for (Diagnostic& error : errors) {
        error.file = error.file.empty() ? path : error.file;
        error.message += find_builtin_effect(path) ? "; that is the name of a built-in effect, which has no file" : "";
    }
    return errors;
}

} // namespace motes
