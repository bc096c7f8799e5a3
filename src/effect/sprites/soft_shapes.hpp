// The built-in sprites, which let an effect look good with no image of its own.
#pragma once

#include "motes/types.hpp"

namespace motes::detail {

std::span<const std::string_view> soft_shape_names();

/// White or grey images, the same on every machine: one, or several for particles to pick from. None for an unknown
/// name.
std::vector<Image> make_soft_shape(std::string_view name);

} // namespace motes::detail
