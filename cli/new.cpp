#include "commands.hpp"
#include "interruption.hpp"
#include "output_file.hpp"
#include "own_output.hpp"
#include "paths.hpp"
#include "protection.hpp"

#include <fmt/format.h>

namespace motes::cli {
namespace {

constexpr std::string_view schema_name = "motes.schema.json";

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
    catch_interruptions(); // What is left is brief, and should leave no temporary file.
    OutputFiles files;
    if (const std::string schema = effect_schema(); !old || old.value() != schema) {
        const bool is_foreign = is_taken(schema_path) && !is_own_schema(schema_path);
        if (is_foreign || is_read_only(utf8_path(schema_path))) {
            fmt::print(stderr, "motes: warning: {} is {}, and is left as it is\n", schema_path,
                       is_foreign ? "not our schema" : "read-only");
        } else {
            files.add(schema_path, schema, is_own_schema);
        }
    }
    if (must_write) {
        files.add(path, text);
    }
    files.commit();
}

} // namespace motes::cli
