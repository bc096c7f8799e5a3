#include "compile/includes.hpp"

#include "base/diagnostics.hpp"

namespace motes::detail {
namespace {

const Field& include_field(std::string_view name) {
    const auto find = [](std::span<const Field> fields, std::string_view wanted) -> const Field& {
        return *std::find_if(fields.begin(), fields.end(), [&](const Field& field) { return field.name == wanted; });
    };
    return find(find(effect_fields(), "include").fields, name);
}

std::size_t depth_of(const Program& program) {
    std::size_t deepest = 0;
    for (const Part& part : program.parts) {
        deepest = std::max(deepest, part.depth);
    }
    return deepest;
}

// No emitter's name starts with it and a slash, so none of the new ones can clash.
std::string free_name(const IncludeDef& include, const Program& program) {
    std::string wanted = include.name;
    if (wanted.empty()) {
        wanted = include.effect.substr(include.effect.find_last_of("/\\") + 1);
        wanted.resize(std::min(wanted.size(), wanted.rfind('.')));
    }
    std::string name = wanted;
    const auto clashes = [&](const Emitter& emitter) { return emitter.name.starts_with(name + "/"); };
    for (int number = 2; std::any_of(program.emitters.begin(), program.emitters.end(), clashes); ++number) {
        name = wanted + "#" + std::to_string(number);
    }
    return name;
}

// A plain number that is set for a colour is an entry of the including effect's palette.
std::optional<Swatch> swatch_in(const SetDef& set, std::span<const Color> palette) {
    if (const auto* const swatch = std::get_if<Swatch>(&set.value)) {
        return *swatch;
    }
    const auto* const number = std::get_if<Value>(&set.value);
    for (int entry = 0; number != nullptr && entry < static_cast<int>(limits::listed(palette)); ++entry) {
        if (*number == Value(entry)) {
            return entry;
        }
    }
    return std::nullopt;
}

void check_settings(const IncludeDef& include, const EffectDef& outer, const EffectDef& inner, const Rules& rules) {
    for (const SetDef& set : std::span(include.set).first(limits::listed(include.set))) {
        const std::string key = key_path("set", set.name);
        const std::optional<FoundParam> param = find_param(inner.params, set.name);
        if (!param) {
            rules.fail_if(true, Problem::unknown_name, key,
                          in_quotes(include.effect) + " has no parameter " + in_quotes(set.name) +
                              suggest(set.name, param_names(inner.params)));
            continue;
        }
        const std::array<ParamValue, 3> kinds = {0.0, Vec2(), Color()};
        const bool is_color = std::holds_alternative<Color>(param->value);
        rules.fail_if(is_color ? !swatch_in(set, outer.palette) : set.value.index() != param->value.index(),
                      Problem::wrong_type, key,
                      "the parameter " + in_quotes(set.name) + " is " + std::string(kind_of(param->value)) + ", not " +
                          std::string(kind_of(kinds[set.value.index()])));
    }
}

void add_part(Program& program, const IncludeDef& include, const Program& inner) {
    const std::string prefix = free_name(include, program) + "/";
    const std::size_t first = program.parts.size();
    program.parts.push_back({include, prefix, inner.def.params, inner.def.palette, inner.def.scale});
    for (Part part : inner.parts) {
        part.path.insert(0, prefix);
        part.outer = part.outer ? first + 1 + *part.outer : first;
        part.depth += 1;
        program.parts.push_back(std::move(part));
    }
    for (const Emitter& source : inner.emitters) {
        Emitter& emitter = program.emitters.emplace_back(bound_like(source));
        emitter.name.insert(0, prefix);
        emitter.part = source.part ? first + 1 + *source.part : first;
        EmitterDef& def = program.def.emitters.emplace_back(*source.def);
        def.name = emitter.name;
        def.like.insert(0, def.like.empty() ? "" : prefix);
        def.layer = static_cast<int>(std::clamp(double{1} * def.layer + include.layer, -1e6, 1e6));
        for (SpawnDef& spawn : def.spawn) {
            spawn.emitter.insert(0, prefix);
        }
    }
    program.formula_terms += inner.formula_terms;
}

Scope scope_of(const Part& part, const Scope& outer, ParamRow& row) {
    const auto compiled = [&](const Scope& in, const Value& value, std::string_view field, const std::string& key) {
        return row.once_for_each_instance(ValueCompiler(in, row).value(value, include_field(field), part.path + key));
    };
    Scope scope = {part.params, part.palette, {}};
    for (const Param& param : part.params) {
        std::array<double, 4> values = {};
        write_slots(param.value, values.data());
        for (std::size_t k = 0; k < slot_count(param.value); ++k) {
            scope.slots.push_back(from_term({values[k]}));
        }
    }
    for (const SetDef& set : part.def.set) {
        const FoundParam param = find_param(part.params, set.name).value_or(FoundParam{});
        Formula* const slots = &scope.slots[param.slot];
        if (std::holds_alternative<Color>(param.value)) {
            for (std::size_t channel = 0; channel < 4; ++channel) {
                slots[channel] = from_term(outer.channel_of(swatch_in(set, outer.palette).value_or(Swatch()), channel));
            }
        } else if (const auto* const number = std::get_if<Value>(&set.value)) {
            slots[0] = compiled(outer, *number, "set", key_path("set", set.name));
        } else if (const auto* const vector = std::get_if<VectorValue>(&set.value)) {
            slots[0] = compiled(outer, vector->x, "set", key_path("set", set.name) + ".x");
            slots[1] = compiled(outer, vector->y, "set", key_path("set", set.name) + ".y");
        }
    }
    const auto place = [&](const Formula& origin, const Value& offset, const std::string& key) {
        return row.once_for_each_instance(origin + outer.scale * compiled(outer, offset, "offset", key));
    };
    scope.place = {place(outer.place.x, part.def.offset.x, "offset.x"),
                   place(outer.place.y, part.def.offset.y, "offset.y")};
    scope.delay = row.once_for_each_instance(outer.delay + compiled(outer, part.def.delay, "delay", "delay"));
    scope.scale =
        row.once_for_each_instance(kept_within(outer.scale * compiled(outer, part.def.scale, "scale", "scale") *
                                                   compiled(scope, part.scale, "scale", "own_scale"),
                                               0, limits::scale));
    return scope;
}

} // namespace

void add_includes(Program& program, const Resources& resources, const IncludedEffects& read, Report& report) {
    const std::vector<IncludeDef>& includes = program.def.includes;
    for (std::size_t i = 0; i < limits::listed(includes); ++i) {
        const IncludeDef& include = includes[i];
        const Rules rules = {key_path("include", i), report};
        const IncludedEffects& effects = read.contains(include.effect) ? read : resources.effects;
        const auto found = effects.find(include.effect);
        if (found == effects.end() || !found->second) {
            rules.fail_if(
                true, Problem::unknown_name, "effect",
                "unknown effect " + in_quotes(include.effect) +
                    (effects.empty() ? "; add it to Resources::effects" : suggest(include.effect, names_in(effects))));
            continue;
        }
        const Program& inner = *EffectAccess::program(found->second);
        check_settings(include, program.def, inner.def, rules);
        const auto is_within_limit = [&](std::size_t amount, std::size_t most, const std::string& what) {
            rules.fail_if(amount > most, Problem::too_large, "effect",
                          "with all that it includes, an effect can have at most " + std::to_string(most) + " " + what);
            return amount <= most;
        };
        if (!is_within_limit(program.emitters.size() + inner.emitters.size(), limits::list_entries, "emitters") ||
            !is_within_limit(program.parts.size() + inner.parts.size() + 1, limits::list_entries, "includes") ||
            !is_within_limit(depth_of(inner) + 1, limits::include_depth, "levels of includes") ||
            !is_within_limit(program.formula_terms + inner.formula_terms, limits::terms_in_effect,
                             "numbers, names and operations in its formulas")) {
            return;
        }
        add_part(program, include, inner);
    }
}

std::vector<Scope> scopes_of(Program& program) {
    std::vector<Scope> scopes(program.parts.size() + 1);
    scopes.back() = Scope::of(program.def);
    for (std::size_t i = 0; i < program.parts.size(); ++i) {
        const Part& part = program.parts[i];
        scopes[i] = scope_of(part, scopes[part.outer.value_or(program.parts.size())], program.row);
    }
    return scopes;
}

void check_included_tiles(const Program& program, Report& report) {
    for (const Emitter& emitter : program.emitters) {
        if (emitter.wraps && !emitter.scale.is_constant()) {
            report.error(Problem::unsupported, "include",
                         in_quotes(emitter.name) + " has a `wrap`, so its `scale` must be a plain number");
        }
    }
}

Emitter bound_like(const Emitter& emitter) {
    Emitter copy;
    copy.name = emitter.name;
    copy.part = emitter.part;
    copy.flipbook = emitter.flipbook;
    copy.passes = emitter.passes;
    copy.shape_table = emitter.shape_table;
    copy.motion = emitter.motion;
    return copy;
}

} // namespace motes::detail
