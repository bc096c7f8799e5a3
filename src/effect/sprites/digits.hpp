// The built-in sprite whose frames are figures, for damage numbers and scores.
#pragma once

#include "motes/effect_def.hpp"

namespace motes::detail {

inline constexpr std::string_view digits_name = "digits";

/// Frames 0 to 9 are those digits, and then come + - . ! x and %. Each is white, with a black outline.
SpriteDef digits_sprite();

} // namespace motes::detail
