// Pictures to file formats. These need the target motes::bake.
#pragma once

#include "motes/result.hpp"
#include "motes/types.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace motes {

/// Takes the next bytes of a file. Returns false if they could not be written.
using ByteSink = std::function<bool(std::string_view bytes)>;

/// Each pixel becomes a square of `factor` pixels a side. `factor` must be at least 1.
Image enlarge(const Image& image, int factor);

/// Returns the errors: none on success.
[[nodiscard]] Diagnostics write_png(const Image& image, const ByteSink& sink);

/// The most frames a second that browsers play from a GIF. A faster animation is slowed to this.
inline constexpr double max_gif_fps = 50;

/// Writes a looping GIF, asking for frames 0 to `frame_count` - 1 in order; all must be of one size. A frame keeps its
/// exact colours if it has at most 255, and a pixel less than half opaque is transparent. Returns the errors.
[[nodiscard]] Diagnostics write_gif(int frame_count, double fps, const std::function<Image(int)>& frame,
                                    const ByteSink& sink);

} // namespace motes
