// Reading the text that names a parameter: "$size", "$size * 2" or "$color - 40%".
#pragma once

#include "motes/value.hpp"

#include <string_view>

namespace motes::detail {

/// Whether the text is meant to name a parameter, however badly it does so.
bool mentions_param(std::string_view text);

/// Both give nothing for text of another form. Neither knows which parameters there are.
std::optional<Number> read_number_param(std::string_view text);
std::optional<Swatch> read_color_param(std::string_view text);

} // namespace motes::detail
