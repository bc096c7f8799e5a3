#pragma once

#include "motes/value.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace motes::detail {

/// As files spell them, in the order of the enum.
std::span<const std::string_view> easing_names();

/// The curve's own keys, or its easing sampled finely enough to pass for smooth.
std::vector<CurveKey> keys_of(const Curve& curve);

} // namespace motes::detail
