#include "godot/params.hpp"

namespace motes::godot {
namespace {

const ParamValue* default_in(const Effect& effect, std::string_view name) {
    const auto found = std::ranges::find(effect.def().params, name, &Param::name);
    return found != effect.def().params.end() ? &found->value : nullptr;
}

Variant variant_of(const ParamValue& value) {
    const auto* const color = std::get_if<Color>(&value);
    const auto* const vector = std::get_if<Vec2>(&value);
    return color != nullptr ? Rgba::of(*color) : vector != nullptr ? Variant(*vector) : std::get<double>(value);
}

// Nothing if it is of another type.
std::optional<ParamValue> converted(const Variant& value, const ParamValue& like) {
    const Type type = variant_of(like).type();
    if (api.variant_can_convert_strict(raw(value.type()), raw(type)) == 0) {
        return std::nullopt;
    }
    return type == Type::color    ? ParamValue(value.as<Rgba>().bytes())
           : type == Type::vector ? ParamValue(value.as<Vec2>())
                                  : ParamValue(value.as<double>());
}

} // namespace

void Params::set(const Effect& effect, std::string_view name, const Variant& value) {
    const ParamValue* const usual = default_in(effect, name);
    const std::optional<ParamValue> given = usual != nullptr ? converted(value, *usual) : std::nullopt;
    if (value.type() != Type::nil && !(given && *given == *usual)) {
        values_.insert_or_assign(std::string(name), given ? value.converted(variant_of(*usual).type()) : value);
    } else if (values_.erase(std::string(name)) > 0) {
        reverted_.emplace(name);
    }
}

bool Params::fits(const Effect& effect, std::string_view name, const Variant& value) {
    const ParamValue* const usual = default_in(effect, name);
    return usual != nullptr && (value.type() == Type::nil || converted(value, *usual));
}

std::optional<Variant> Params::get(const Effect& effect, std::string_view name) const {
    if (const auto found = values_.find(name); found != values_.end()) {
        return found->second;
    }
    const ParamValue* const usual = default_in(effect, name);
    return usual != nullptr ? std::optional(variant_of(*usual)) : std::nullopt;
}

std::vector<Slot> Params::properties(const Effect& effect) const {
    std::vector<Slot> slots;
    const auto add = [&](const std::string& name, Type type, std::uint32_t usage) {
        slots.push_back({.type = type, .name = std::string(prefix) + name, .usage = usage});
    };
    for (const Param& param : effect.def().params) {
        const bool is_own = values_.contains(param.name) || reverted_.contains(param.name);
        add(param.name, variant_of(param.value).type(), is_shown | (is_own ? is_stored : 0));
    }
    for (const auto& [name, value] : values_) {
        if (default_in(effect, name) == nullptr) {
            add(name, value.type(), is_stored);
        }
    }
    return slots;
}

std::optional<ParamValue> Params::value_for(const Effect& effect, std::string_view name) const {
    const ParamValue* const usual = default_in(effect, name);
    if (usual == nullptr) {
        return std::nullopt;
    }
    const auto found = values_.find(name);
    return found != values_.end() ? converted(found->second, *usual) : *usual;
}

std::vector<Param> Params::all_for(const Effect& effect) const {
    std::vector<Param> all;
    for (const auto& [name, value] : values_) {
        if (const std::optional<ParamValue> given = value_for(effect, name)) {
            all.push_back({name, *given});
        }
    }
    return all;
}

} // namespace motes::godot
