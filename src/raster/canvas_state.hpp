// The inside of a Canvas.
#pragma once

#include "base/memory.hpp"
#include "base/pixel_shapes.hpp"
#include "motes/canvas.hpp"

#include <array>

namespace motes::detail {

/// Finds the nearest entry of a palette, and remembers recent answers.
class PaletteMatcher {
public:
    explicit PaletteMatcher(std::vector<Color> colors) : colors_(std::move(colors)) {}

    const std::vector<Color>& colors() const { return colors_; }
    /// Ignores alpha. Of equally near entries, the first.
    std::uint8_t nearest(Color color);

private:
    struct Answer {
        std::uint32_t rgb = ~0U;
        std::uint8_t index = 0;
    };

    std::vector<Color> colors_;
    std::array<Answer, 1024> answers_ = {};
};

struct CanvasState {
    int width = 0;
    int height = 0;
    PixelFormat format = PixelFormat::rgba8;
    PaletteMatcher palette;
    std::uint8_t* pixels = nullptr;
    std::ptrdiff_t pitch = 0;
    Cells clip = {};
    Array<std::uint8_t> own_pixels = Array<std::uint8_t>();

    std::uint8_t* row(std::int64_t y) const { return pixels + y * pitch; }
};

/// Draws one batch inside the Canvas's clip rectangle.
void draw_batch(CanvasState& canvas, const Batch& batch, Vec2 origin, float zoom);

} // namespace motes::detail
