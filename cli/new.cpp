#include "commands.hpp"
#include "output_file.hpp"
#include "paths.hpp"

#include <fmt/format.h>

namespace motes::cli {
namespace {

constexpr std::string_view schema_name = "motes.schema.json";

// One from an earlier release is brought up to date. Any other file of that name is the user's.
bool is_our_schema(const Result<std::string>& text) {
    return text && text.value().find(R"("title": "motes effect")") != std::string::npos;
}

} // namespace

void new_effect(const std::string& name, const std::optional<std::string>& output, bool force) {
    const Result<BuiltinEffect> found = find_builtin_effect(name);
    if (!found) {
        throw BadInput(fmt::format("{}\n`new` copies one that `motes list` shows, and -o names the copy",
                                   found.diagnostics().front().message));
    }
    const BuiltinEffect effect = found.value();
    const std::string path = output.value_or(std::string(effect.name) + ".toml");
    // This is how Taplo, Even Better TOML and Tombi are told of a schema.
    const std::string text = fmt::format("#:schema ./{}\n\n{}", schema_name, effect.text);
    const bool must_write = needs_writing(path, text, force);

    const std::string schema_path = folder_of(path) + std::string(schema_name);
    const Result<std::string> old = contents(schema_path);
    OutputFiles files;
    if (is_taken(schema_path) && !is_our_schema(old)) {
        fmt::print(stderr, "motes: warning: {} is not our schema, and is left as it is\n", schema_path);
    } else if (const std::string schema = effect_schema(); !old || old.value() != schema) {
        files.add(schema_path, schema);
    }
    if (must_write) {
        files.add(path, text);
    }
    files.commit();
}

} // namespace motes::cli
