// The expressions in x that a PixiJS path is written in, such as sin(x / 10) * 20.
#pragma once

#include <optional>
#include <string_view>

namespace motes::importing {

/// Nothing if it is not understood, or has no finite value there.
std::optional<double> evaluate_formula(std::string_view formula, double x);

} // namespace motes::importing
