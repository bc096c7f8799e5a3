// The JSON Schema of effect files. It gives editors the keys, spellings and help; `motes check` has the last word.
#include "effect/easing.hpp"
#include "io/write.hpp"
#include "motes/io.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace motes {
namespace detail {
namespace {

// The spellings that the rows refer to.
constexpr std::string_view definitions = R"json(
    "parameter": { "type": "string", "pattern": "^([^$*]+\\* *)?\\$.+" },
    "formula": { "type": "string", "pattern": "^\\s*[^#\\s]|\\n" },
    "term": { "anyOf": [{ "type": "number" }, { "$ref": "#/definitions/formula" }] },
    "choice": { "anyOf": [
      { "$ref": "#/definitions/term" },
      { "type": "array", "items": { "$ref": "#/definitions/term" }, "minItems": 2, "maxItems": 2 },
      { "type": "object", "additionalProperties": false, "required": ["pick"],
        "properties": { "pick": { "type": "array", "items": { "$ref": "#/definitions/term" }, "minItems": 1 } } },
      { "type": "object", "additionalProperties": false, "required": ["between"],
        "properties": { "between": { "type": "array", "minItems": 2, "anyOf": [
          { "items": { "$ref": "#/definitions/term" } },
          { "items": { "type": "array", "items": [{ "$ref": "#/definitions/time" }, { "$ref": "#/definitions/term" }],
                       "minItems": 2, "maxItems": 2 } }
        ] } } }
    ] },
    "over": { "anyOf": [{ "enum": ["life", "emitter"] }, { "$ref": "#/definitions/formula" }] },
    "time": { "type": ["number", "string"], "minimum": 0, "maximum": 1 },
    "curve": {
      "type": "object", "additionalProperties": false,
      "anyOf": [{ "required": ["curve"] }, { "required": ["from"] }],
      "dependencies": { "from": { "oneOf": [{ "required": ["to"] }, { "required": ["by"] }] },
                        "to": ["from"], "by": ["from"] },
      "properties": {
        "curve": { "anyOf": [
          { "$ref": "#/definitions/easing" },
          { "type": "array", "items": { "$ref": "#/definitions/term" }, "minItems": 2 },
          { "type": "array", "minItems": 2, "items": {
            "type": "array", "items": [{ "$ref": "#/definitions/time" }, { "$ref": "#/definitions/term" }], "minItems": 2, "maxItems": 2 } }
        ] },
        "from": { "$ref": "#/definitions/choice" },
        "to": { "$ref": "#/definitions/choice" },
        "by": { "$ref": "#/definitions/choice" },
        "scale": { "$ref": "#/definitions/choice" },
        "over": { "$ref": "#/definitions/over" }
      }
    },
    "hex": { "type": "string", "pattern": "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" },
    "swatch": { "anyOf": [
      { "$ref": "#/definitions/hex" }, { "$ref": "#/definitions/parameter" }, { "type": "integer", "minimum": 0 }
    ] },
    "color_keys": { "type": "array", "minItems": 1, "anyOf": [
      { "items": { "$ref": "#/definitions/swatch" } },
      { "items": { "type": "array", "items": [{ "$ref": "#/definitions/time" }, { "$ref": "#/definitions/swatch" }],
                   "minItems": 2, "maxItems": 2 } }
    ] },
    "ramp": { "anyOf": [
      { "$ref": "#/definitions/swatch" },
      { "type": "object", "additionalProperties": false,
        "oneOf": [{ "required": ["gradient"] }, { "required": ["steps"] }],
        "properties": { "gradient": { "$ref": "#/definitions/color_keys" }, "steps": { "$ref": "#/definitions/color_keys" },
                        "over": { "$ref": "#/definitions/over" } } }
    ] },
    "color": { "anyOf": [
      { "$ref": "#/definitions/ramp" },
      { "type": "object", "additionalProperties": false,
        "oneOf": [{ "required": ["between"] }, { "required": ["pick"] }],
        "dependencies": { "per_channel": ["between"] }, "properties": {
        "per_channel": { "type": "boolean" },
        "between": { "type": "array", "items": { "$ref": "#/definitions/ramp" }, "minItems": 2 },
        "pick": { "type": "array", "items": { "$ref": "#/definitions/ramp" }, "minItems": 1 } } }
    ] },
    "texts": { "type": "array", "items": { "type": "string" }, "minItems": 1 },
    "sprite": { "anyOf": [
      { "type": "string" },
      { "type": "object", "additionalProperties": false, "minProperties": 1, "maxProperties": 1,
        "properties": { "pick": { "$ref": "#/definitions/texts" }, "in_turn": { "$ref": "#/definitions/texts" } } }
    ] },
    "let": { "anyOf": [{ "$ref": "#/definitions/choice" }, { "$ref": "#/definitions/curve" }] },
    "set": { "anyOf": [
      { "$ref": "#/definitions/choice" }, { "$ref": "#/definitions/hex" },
      { "type": "object", "additionalProperties": false,
        "properties": { "x": { "$ref": "#/definitions/choice" }, "y": { "$ref": "#/definitions/choice" } } }
    ] },
    "default": { "anyOf": [
      { "type": "number" }, { "$ref": "#/definitions/hex" },
      { "type": "object", "additionalProperties": false, "properties": { "x": { "type": "number" }, "y": { "type": "number" } } }
    ] })json";

std::string reference(std::string_view name) {
    return fmt::format(R"({{ "$ref": "#/definitions/{}" }})", name);
}

std::string names_schema(std::span<const std::string_view> names) {
    return fmt::format(R"("enum": ["{}"])", fmt::join(names, R"(", ")"));
}

std::string table_schema(std::span<const Field> fields, const Field* parent, const std::string& indent);

// The keywords of one row's schema, without braces.
std::string type_schema(const Field& field, const Field& rules, const std::string& indent) {
    const std::string range = fmt::format(R"("minimum": {}, "maximum": {})", rules.min, rules.max);
    switch (field.member.type) {
    case FieldType::value:
        return fmt::format(R"({}, "anyOf": [{}{}])", range, reference("choice"),
                           takes_curves(rules.when) ? ", " + reference("curve") : "");
    case FieldType::vector:
        return fmt::format(R"("anyOf": [{}, {{ {} }}])", reference("parameter"),
                           table_schema(field.fields, &field, indent));
    case FieldType::color: return fmt::format(R"("allOf": [{}])", reference("color"));
    case FieldType::ramp: return fmt::format(R"("allOf": [{}])", reference("ramp"));
    case FieldType::sprite: return fmt::format(R"("allOf": [{}])", reference("sprite"));
    case FieldType::texts:
        return fmt::format(R"("type": ["array"{}], "items": {{ "type": "string" }})",
                           field.is_picture ? R"(, "string")" : "");
    case FieldType::swatch: return fmt::format(R"("allOf": [{}])", reference("swatch"));
    case FieldType::real: return R"("type": ["number", "string"], )" + range;
    case FieldType::whole: return R"("type": ["integer", "string"], )" + range;
    case FieldType::boolean: return R"("type": "boolean")";
    case FieldType::text: return R"("type": "string")";
    case FieldType::choice: return names_schema(field.names);
    case FieldType::params: return R"("type": "object", "additionalProperties": )" + reference("default");
    case FieldType::lets: return R"("type": "object", "additionalProperties": )" + reference("let");
    case FieldType::sets: return R"("type": "object", "additionalProperties": )" + reference("set");
    case FieldType::palette:
        return fmt::format(R"("anyOf": [{{ {} }}, {{ "type": "array", "items": {} }}])", names_schema(palette_names()),
                           reference("hex"));
    case FieldType::list:
        return fmt::format(R"("type": "array", "maxItems": {}, "items": {{ {} }})", field.most_items,
                           table_schema(field.fields, &field, indent));
    case FieldType::table: break;
    }
    return table_schema(field.fields, &field, indent);
}

std::string table_schema(std::span<const Field> fields, const Field* parent, const std::string& indent) {
    const std::string inner = indent + "  ";
    std::vector<std::string> properties;
    std::vector<std::string> required;
    if (parent == nullptr) {
        properties.push_back(fmt::format(
            R"({}"format": {{ "description": "The version of the file format.", "const": {} }})", inner, file_format));
    }
    for (const Field& field : fields) {
        const std::string help =
            field.unit.empty() ? std::string(field.help) : fmt::format("{} In {}.", field.help, field.unit);
        properties.push_back(
            fmt::format(R"({}"{}": {{ {}{} }})", inner, field.name,
                        help.empty() ? "" : fmt::format(R"("description": {}, )", string_literal(help)),
                        type_schema(field, rules_for(field, parent), inner)));
        if (field.required && field.only_for.empty()) {
            required.push_back(string_literal(field.name));
        }
    }
    return fmt::format(
        "\"type\": \"object\", \"additionalProperties\": false, \"required\": [{}], \"properties\": {{\n{}\n{}}}",
        fmt::join(required, ", "), fmt::join(properties, ",\n"), indent);
}

} // namespace
} // namespace detail

std::string effect_schema() {
    using namespace detail;
    return fmt::format(R"({{
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "motes effect",
  "anyOf": [{{ "required": ["emitter"] }}, {{ "required": ["include"] }}],
  {},
  "definitions": {{
    "easing": {{ {} }},{}
  }}
}}
)",
                       table_schema(effect_fields(), nullptr, "  "), names_schema(easing_names()), definitions);
}

} // namespace motes
