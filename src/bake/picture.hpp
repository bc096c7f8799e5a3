// Small jobs on pictures.
#pragma once

#include "motes/bake.hpp"

namespace motes::detail::baking {

inline constexpr Color clear = {0, 0, 0, 0};
inline constexpr double least_fps = 0.01;
inline constexpr double most_fps = 10000;

/// Where there is no partial transparency, such a pixel shows.
inline bool is_solid(Color color) {
    return color.a >= 128;
}

inline std::size_t index_of(const Image& image, int x, int y) {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(image.width) + static_cast<std::size_t>(x);
}

Image blank(int width, int height);
Image cropped(const Image& image, Region region);
void paste(const Image& part, Image& whole, int x, int y);

/// The least that holds both. An empty region holds nothing.
Region joined(Region a, Region b);
/// Around the pixels that are not wholly transparent; or empty.
Region visible_part(const Image& image);
/// Around the pixels that differ between two pictures of one size, but never empty.
Region changed_part(const Image& before, const Image& after);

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
