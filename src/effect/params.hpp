// An effect's parameters as a flat row of numbers, which is how an instance stores them and the stages read them.
#pragma once

#include "motes/effect_def.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace motes::detail {

using ParamSlot = std::uint16_t;

/// 1 for a number, 2 for a vector and 4 for a colour.
std::size_t slot_count(const ParamValue& value);

/// A colour's channels are written from 0 to 1.
void write_slots(const ParamValue& value, double* slots);

/// The other way, for a value of the same kind as `like`.
ParamValue read_slots(const ParamValue& like, const double* slots);

bool is_sane_param(const ParamValue& value);

/// "a number", "a vector" or "a colour".
std::string_view kind_of(const ParamValue& value);

struct FoundParam {
    std::size_t index = 0; ///< In the effect's list.
    ParamSlot slot = 0;
    ParamValue value; ///< The default.
};

/// "wind.x" finds one component of a vector, as a number.
std::optional<FoundParam> find_param(std::span<const Param> params, std::string_view name);

std::vector<std::string_view> param_names(std::span<const Param> params);

} // namespace motes::detail
