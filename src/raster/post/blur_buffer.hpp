// The picture that a Blur carries from step to step. Only the rectangle that holds something is stored or worked on.
#pragma once

#include "base/memory.hpp"
#include "base/pixel_shapes.hpp"
#include "raster/post/blur_kernels.hpp"

namespace motes::detail {

/// Places are in target pixels from the world's origin, so the camera moves over it at no cost.
struct BlurBuffer {
    Cells stored = {};
    Cells used = {}; ///< All levels outside this are 0.
    std::size_t stride = 0;
    Array<Level> levels = Array<Level>(); ///< A plane for each channel. Alpha is the last.

    std::size_t place(int plane, std::int64_t x, std::int64_t y) const {
        return static_cast<std::size_t>(plane * (stored.bottom - stored.top) + y - stored.top) * stride +
               static_cast<std::size_t>(x - stored.left);
    }
    Level* at(int plane, std::int64_t x, std::int64_t y) { return levels.data() + place(plane, x, y); }
    const Level* at(int plane, std::int64_t x, std::int64_t y) const { return levels.data() + place(plane, x, y); }
};

struct BlurStep {
    BlurKernels kernels;
    int planes = 4; ///< Or 1, for alpha alone.
    Cells view = {};
    const Color* particles = nullptr; ///< The view's pixels.
    Cells drawn = {};                 ///< The part of those that is not clear.
    int radius = 0;
    Fade fade = {};
    std::array<std::int64_t, 2> drift = {};
};

/// Makes `next` from `past`. `spare` is scratch. Returns false if memory runs out.
[[nodiscard]] bool step_blur(const BlurStep& step, const BlurBuffer& past, BlurBuffer& next, Array<Level>& spare);

/// Enlarges a buffer about the world's origin, and keeps what is then in the step's view. Returns likewise.
[[nodiscard]] bool rescale_blur(const BlurStep& step, double factor, BlurBuffer& buffer);

inline Cells moved(const Cells& cells, std::int64_t x, std::int64_t y) {
    return {cells.left + x, cells.top + y, cells.right + x, cells.bottom + y};
}

} // namespace motes::detail
