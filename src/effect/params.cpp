#include "effect/params.hpp"

#include "base/exact.hpp"

namespace motes::detail {

std::size_t slot_count(const ParamValue& value) {
    return std::holds_alternative<double>(value) ? 1 : std::holds_alternative<Vec2>(value) ? 2 : 4;
}

void write_slots(const ParamValue& value, double* slots) {
    if (const auto* number = std::get_if<double>(&value)) {
        slots[0] = *number;
    } else if (const auto* vector = std::get_if<Vec2>(&value)) {
        slots[0] = vector->x;
        slots[1] = vector->y;
    } else if (const auto* color = std::get_if<Color>(&value)) {
        for (const std::uint8_t channel : {color->r, color->g, color->b, color->a}) {
            *slots++ = channel / 255.0;
        }
    }
}

ParamValue read_slots(const ParamValue& like, const double* slots) {
    if (std::holds_alternative<double>(like)) {
        return slots[0];
    }
    if (std::holds_alternative<Vec2>(like)) {
        return Vec2{static_cast<float>(slots[0]), static_cast<float>(slots[1])};
    }
    const auto channel = [&](std::size_t i) { return static_cast<std::uint8_t>(std::floor(slots[i] * 255 + 0.5)); };
    return Color{channel(0), channel(1), channel(2), channel(3)};
}

bool is_sane_param(const ParamValue& value) {
    if (const auto* vector = std::get_if<Vec2>(&value)) {
        return is_sane(double{vector->x}) && is_sane(double{vector->y});
    }
    const auto* number = std::get_if<double>(&value);
    return number == nullptr || is_sane(*number);
}

std::string_view kind_of(const ParamValue& value) {
    return std::holds_alternative<double>(value) ? "a number"
           : std::holds_alternative<Vec2>(value) ? "a vector"
                                                 : "a colour";
}

std::optional<FoundParam> find_param(std::span<const Param> params, std::string_view name) {
    std::size_t slot = 0;
    for (std::size_t index = 0; index < params.size(); slot += slot_count(params[index++].value)) {
        const Param& param = params[index];
        if (!name.starts_with(param.name)) {
            continue;
        }
        const std::string_view rest = name.substr(param.name.size());
        const auto* vector = std::get_if<Vec2>(&param.value);
        if (rest.empty()) {
            return FoundParam{index, static_cast<ParamSlot>(slot), param.value};
        }
        if (vector != nullptr && rest == ".x") {
            return FoundParam{index, static_cast<ParamSlot>(slot), double{vector->x}};
        }
        if (vector != nullptr && rest == ".y") {
            return FoundParam{index, static_cast<ParamSlot>(slot + 1), double{vector->y}};
        }
    }
    return std::nullopt;
}

std::vector<std::string_view> param_names(std::span<const Param> params) {
    std::vector<std::string_view> names;
    names.reserve(params.size());
    for (const Param& param : params) {
        names.emplace_back(param.name);
    }
    return names;
}

} // namespace motes::detail
