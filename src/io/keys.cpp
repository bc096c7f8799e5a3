// The field table as JSON, from which an editor makes its controls.
#include "effect/easing.hpp"
#include "effect/formula_inputs.hpp"
#include "effect/formula_parser.hpp"
#include "effect/sprites/soft_shapes.hpp"
#include "io/synonyms.hpp"
#include "io/write.hpp"
#include "motes/io.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace motes {
namespace detail {
namespace {

constexpr std::array<std::string_view, 18> field_type_names = {
    "value", "vector", "color",  "ramp",  "swatch", "sprite", "real",    "whole", "boolean",
    "text",  "texts",  "choice", "table", "list",   "params", "palette", "lets",  "sets"};
static_assert(static_cast<std::size_t>(FieldType::sets) + 1 == field_type_names.size());

std::string json_list(std::span<const std::string_view> names) {
    return names.empty() ? "[]" : fmt::format(R"(["{}"])", fmt::join(names, R"(", ")"));
}

std::string_view curves_of(const Field& rules) {
    return !takes_curves(rules.when)                          ? "none"
           : rules.when == When::emission                     ? "emission"
           : rules.when == When::birth || rules.no_life_curve ? "emitter"
                                                              : "life";
}

std::vector<std::string_view> synonyms_of(const Field& field) {
    std::vector<std::string_view> names;
    for (const auto& [theirs, ours] : synonyms) {
        if (ours == field.name) {
            names.push_back(theirs);
        }
    }
    return names;
}

// `blank` is the table that holds them, with every default.
std::string keys_json(std::span<const Field> fields, const void* blank, const Field* parent) {
    std::vector<std::string> rows;
    std::string_view section;
    for (const Field& field : fields) {
        const Field& rules = rules_for(field, parent);
        const void* const usual = field.in(blank);
        section = field.section.empty() ? section : field.section;
        rows.push_back(fmt::format(
            R"({{"name": "{}", "type": "{}", "section": "{}", "help": {}, "unit": "{}", "min": {}, "max": {}, )"
            R"("curves": "{}", "required": {}, "inherited": {}, "picture": {}, "code": {}, "default": {}, "unset": {}, )"
            R"("example": {}, "refersTo": "{}", "onlyFor": {}, "names": {}, "most": {}, "synonyms": {}, )"
            R"("keys": {}}})",
            field.name, field_type_names[static_cast<std::size_t>(field.member.type)], section,
            string_literal(field.help), rules.unit, rules.min, rules.max, curves_of(rules), field.required,
            !field.is_own, field.is_picture, field.is_code,
            string_literal(usual != nullptr ? setting_text(field, usual, usual) : ""), string_literal(field.unset),
            string_literal(field.example), field.refers_to, json_list(types_for(field, fields)), json_list(field.names),
            field.most_items, json_list(synonyms_of(field)),
            field.fields.empty() ? "[]" : keys_json(field.fields, defaults_of(field, blank), &field)));
    }
    return fmt::format("[{}]", fmt::join(rows, ",\n"));
}

std::string easings_json() {
    std::vector<std::string> entries;
    for (const std::string_view name : easing_names()) {
        const std::vector<CurveKey> keys = keys_of({.easing = static_cast<Easing>(entries.size())});
        std::vector<double> heights(keys.size());
        std::transform(keys.begin(), keys.end(), heights.begin(), [](const CurveKey& key) { return key.value; });
        entries.push_back(fmt::format(R"("{}": [{:.4f}])", name, fmt::join(heights, ",")));
    }
    return fmt::format("{{{}}}", fmt::join(entries, ",\n"));
}

std::string formula_words_json() {
    std::vector<std::string> inputs;
    for (const InputInfo& input : formula_inputs()) {
        inputs.push_back(fmt::format(R"({{"name": "{}", "help": {}, "parentOnly": {}}})", input.name,
                                     string_literal(input.help), input.reads == reads::look));
    }
    std::vector<std::string> functions;
    for (const FormulaFunction& function : formula_functions()) {
        functions.push_back(fmt::format(R"({{"name": "{}", "usage": "{}", "help": {}}})", function.name, function.usage,
                                        string_literal(function.help)));
    }
    return fmt::format(R"("inputs": [{}], "functions": [{}])", fmt::join(inputs, ",\n"), fmt::join(functions, ",\n"));
}

} // namespace
} // namespace detail

std::string effect_keys() {
    using namespace detail;
    const EffectDef blank;
    return fmt::format("{{\"keys\": {},\n\"easings\": {},\n\"palettes\": {}, \"softShapes\": {},\n{}}}\n",
                       keys_json(effect_fields(), &blank, nullptr), easings_json(), json_list(palette_names()),
                       json_list(soft_shape_names()), formula_words_json());
}

} // namespace motes
