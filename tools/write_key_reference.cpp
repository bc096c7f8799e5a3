// Prints docs/reference/effect-keys.md from the field table.
#include "effect/emitter_fields.hpp"
#include "io/write.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace motes::detail {
namespace {

std::string spellings(const Field& field) {
    switch (field.member.type) {
    case FieldType::value: return "value";
    case FieldType::vector: return "vector";
    case FieldType::color: return "colour";
    case FieldType::ramp: return "`gradient` or `steps`";
    case FieldType::sprite: return "name, or `pick`";
    case FieldType::texts: return field.is_picture ? "lines, or list of text" : "list of text";
    case FieldType::swatch: return "one colour";
    case FieldType::real: return "number";
    case FieldType::whole: return "whole number";
    case FieldType::boolean: return "`true`, `false`";
    case FieldType::text: return "text";
    case FieldType::choice: return fmt::format("`\"{}\"`", fmt::join(field.names, "\"`, `\""));
    case FieldType::list: return "list of tables";
    case FieldType::palette: return "name or list";
    case FieldType::lets: return "table of values";
    case FieldType::sets:
    case FieldType::params:
    case FieldType::table: break;
    }
    return "table";
}

std::string_view timing(const Field& field) {
    switch (field.when) {
    case When::instance: return "instance";
    case When::cycle: return "cycle";
    case When::emission: return "emission";
    case When::parent: return "parent";
    case When::birth: return "birth";
    case When::launch: return "launch";
    case When::life: return field.no_life_curve ? "life*" : "life";
    case When::always: break;
    }
    return "";
}

std::string bounds(const Field& field) {
    const bool has_min = field.min != -limits::number;
    const bool has_max = field.max != limits::number;
    return has_max ? fmt::format("{} to {}", field.min, field.max) : has_min ? fmt::format("from {}", field.min) : "";
}

std::string usual(const Field& field, const void* blank) {
    if (field.required || !field.unset.empty()) {
        return field.required ? "required" : std::string(field.unset);
    }
    return field.member.type == FieldType::table && field.fields[0].name != "x"
               ? ""
               : fmt::format("`{}`", setting_text(field, field.in(blank), nullptr));
}

void print_rows(std::span<const Field> fields, const void* blank, const std::string& prefix) {
    for (const Field& field : fields) {
        if (field.help.empty()) {
            continue; // The x and y of a vector.
        }
        const std::string types =
            field.only_for.empty() ? "" : fmt::format(" For {}.", fmt::join(types_for(field, fields), ", "));
        fmt::print("| `{}{}` | {}{} | {} | {} | {} | {} | {} |\n", prefix, field.name, field.help, types,
                   spellings(field), field.unit, usual(field, blank), bounds(field), timing(field));
        if (field.fields.data() != emitter_fields().data()) {
            const bool is_list = field.member.type == FieldType::list;
            print_rows(field.fields, defaults_of(field, blank),
                       fmt::format("{}{}{}.", prefix, field.name, is_list ? "[]" : ""));
        }
    }
}

void print_table(std::string_view title, std::span<const Field> fields, const void* blank) {
    fmt::print("\n## {}\n\n| Key | Meaning | Takes | Unit | Default | Range | Read |\n|---|---|---|---|---|---|---|\n",
               title);
    print_rows(fields, blank, "");
}

} // namespace
} // namespace motes::detail

int main() try {
    fmt::print(R"(<!-- Made by `make docs` from the field table in src/effect/. -->
# Effect keys

Every key of an effect file. [Effect files](../guides/effect-files.md) shows how values, vectors and colours are spelled.
No number can be more than 1e9 from 0.

"Read" says when the engine reads a value, which decides the curves that it takes:

| Read | When | Curves | A changed parameter reaches |
|---|---|---|---|
| instance | once for each instance | none | the instance, as `set_scale` would |
| cycle | once for each cycle | none | the next cycle; a `delay` or burst `time` still to come |
| emission | while the emitter runs | over its `duration` | later births |
| birth | at each birth | only with `over = "emitter"` | later births |
| launch | at each birth | over life, or `over = "emitter"` | later births, and what a curve over life has still to add |
| parent | once for each particle that spawns | none | later children |
| life | throughout each life | over life, or `over = "emitter"` | all particles, at once |
| life* | likewise | only with `over = "emitter"` | likewise |
)");
    const motes::EffectDef effect;
    const motes::EmitterDef emitter;
    motes::detail::print_table("In an `[[emitter]]`", motes::detail::emitter_fields(), &emitter);
    motes::detail::print_table("At the top of the file, after `format = 1`", motes::detail::effect_fields(), &effect);
} catch (const std::exception& error) {
    std::fprintf(stderr, "write_key_reference: %s\n", error.what());
    return 1;
}
