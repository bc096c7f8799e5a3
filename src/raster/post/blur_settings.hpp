// Whether a BlurDef that the game has made is valid.
#pragma once

#include "motes/blur.hpp"

namespace motes::detail {

std::optional<Diagnostic> fault_in(const BlurDef& def, std::span<const Color> palette);

} // namespace motes::detail
