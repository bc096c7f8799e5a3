// Reading the text that names a parameter: "$size", "$size * 2" or "$color - 40%".
#pragma once

#include "motes/effect_def.hpp"

#include <span>
#include <string_view>

namespace motes::detail {

/// Whether the text is meant to name a parameter, however badly it does so.
bool mentions_param(std::string_view text);

/// A number, a parameter or a multiple of one, which need not be among `params` if it can be nothing else. Any other
/// text is a formula, and gives nothing.
std::optional<Number> read_number(std::string_view text, std::span<const Param> params);
/// Nothing for text of another form.
std::optional<Swatch> read_color_param(std::string_view text);

} // namespace motes::detail
