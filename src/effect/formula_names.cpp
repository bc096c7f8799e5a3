#include "effect/formula_names.hpp"

#include "effect/emitter_fields.hpp"
#include "effect/formula_parser.hpp"
#include "effect/params.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

using Alias = std::pair<std::string_view, std::string_view>;
// clang-format off
constexpr std::array<Alias, 14> input_aliases = {{
    {"i", "index"}, {"id", "index"}, {"n", "count"}, {"v", "speed"}, {"velocity", "speed"}, {"lifetime", "life"},
    {"delta", "dt"}, {"progress", "t"}, {"position.x", "x"}, {"position.y", "y"}, {"velocity.x", "vx"},
    {"velocity.y", "vy"}, {"true", "1"}, {"false", "0"},
}};
// clang-format on

} // namespace

std::optional<std::size_t> find_let(const EmitterDef& emitter, std::string_view name) {
    for (std::size_t i = 0; i < std::min(emitter.let.size(), limits::lets); ++i) {
        if (emitter.let[i].name == name) {
            return i;
        }
    }
    return std::nullopt;
}

void add_let_names(const EmitterDef& emitter, std::vector<std::string_view>& names) {
    for (std::size_t i = 0; i < std::min(emitter.let.size(), limits::lets); ++i) {
        names.emplace_back(emitter.let[i].name);
    }
}

std::vector<std::string_view> input_names(Reads left_out) {
    std::vector<std::string_view> names;
    for (const InputInfo& input : formula_inputs()) {
        if (input.reads != left_out) {
            names.push_back(input.name);
        }
    }
    return names;
}

std::string readable_inputs(Reads reads, const std::string& start) {
    std::string names = (reads & reads::params) != 0 ? "parameters" : "only numbers";
    for (const InputInfo& input : formula_inputs()) {
        names += (input.reads & reads) != 0 ? ", " + std::string(input.name) : "";
    }
    return start + names;
}

std::string hint_for_unknown(const std::string& name, const NameScope& scope) {
    const auto alias =
        std::find_if(input_aliases.begin(), input_aliases.end(), [&](const Alias& it) { return it.first == name; });
    const auto is_key = [&](const Field& field) { return field.name == name; };
    if (find_param(scope.params, name)) {
        return "; for the parameter, write $" + name;
    }
    if (alias != input_aliases.end()) {
        return "; did you mean " + in_quotes(alias->second) + "?";
    }
    if (const FormulaFunction* const function = find_function(name)) {
        return "; write " + std::string(function->usage);
    }
    if (equal_ignoring_case(name.substr(name.rfind('.') + 1), "pi") || name == "\xCF\x80") {
        return "; angles are in degrees, so half a turn is 180";
    }
    if (std::any_of(emitter_fields().begin(), emitter_fields().end(), is_key)) {
        return "; a formula cannot read another key, so name the value with `let` and use that in both";
    }
    if (scope.model != nullptr && find_let(*scope.model, name)) {
        return "; a `let` of its own replaces all those of the emitter that it is `like`, so repeat that one here";
    }
    std::vector<std::string_view> names = input_names(reads::look);
    if (scope.emitter != nullptr) {
        add_let_names(*scope.emitter, names);
    }
    if (scope.key.ends_with(".over")) {
        names.emplace_back("emitter");
    }
    const std::string_view param = closest(name, param_names(scope.params));
    return !closest(name, names).empty() ? suggest(name, names)
           : !param.empty()              ? "; did you mean $" + std::string(param) + "?"
                            : "; define it with `let`, or use one of these" + readable_inputs(scope.readable, ": ");
}

} // namespace motes::detail
