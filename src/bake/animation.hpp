// Checking an Animation, which may be the game's own, and wording what is wrong with it.
#pragma once

#include "bake/picture.hpp"

namespace motes::detail::baking {

inline constexpr double least_fps = 0.01;
inline constexpr double most_fps = 10000;

/// Such as "320x240".
std::string size_text(std::int64_t width, std::int64_t height);

/// To three figures, or as a whole number if it has more.
std::string rough_text(double number);

/// The errors that keep these from being encoded.
Diagnostics check_picture(const Image& image);
Diagnostics check_animation(const Animation& animation);

/// Draws the frames, and makes sure that they are as the animation says. It is no error for `take` to stop.
Diagnostics for_each_frame(const Animation& animation, const FrameSink& take);

} // namespace motes::detail::baking
