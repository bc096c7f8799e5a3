// Draws any mark at any zoom, a run of pixels at a time. A target pixel is covered if its centre is, as on a GPU.
#pragma once

#include "raster/canvas/blender.hpp"

#include <utility>

namespace motes::detail {

struct Gradient;
class Triangle;

class Painter {
public:
    Painter(Surface& surface, const Batch& batch, Vec2 origin, float zoom);

    const Blender& blender() const { return blender_; }
    const Projection& projection() const { return projection_; }
    /// The world pixels that can touch the clip.
    const Cells& visible() const { return visible_; }

    void draw_mark(std::size_t index);
    void draw_ribbons();

private:
    std::int64_t column_from(double x) const { return first_pixel_from(x, clip_.left, clip_.right); }
    std::int64_t row_from(double y) const { return first_pixel_from(y, clip_.top, clip_.bottom); }

    void fill(const Quad& quad, std::size_t index);
    void fill(const Triangle& triangle, const Mark& rung);
    void fill_upright(const Cells& box, const Texels& texels, const Gradient& x, const Gradient& y, SourceColor tint);
    void fill_rotated(const Cells& rows, const Gradient& u, const Gradient& v, const Texels& texels, SourceColor tint);
    void sample(const Texels& texels, Strokes strokes, Vec2 step, SourceColor tint);
    void find_entries(const Texels& texels, std::size_t count, const ColorRow& tints, std::uint16_t entry);
    void add_flat(const Cells& pixels, SourceColor source);
    /// Takes the strokes that have been gathered.
    Strokes gathered() { return {strokes_.data(), std::exchange(stroke_count_, 0)}; }

    const Batch& batch_;
    Cells clip_;
    Vec2 origin_;
    float zoom_;
    Cells visible_;
    Projection projection_;
    Blender blender_;
    std::array<Stroke, 32> strokes_ = {};
    std::size_t stroke_count_ = 0;
    ColorRow colors_ = {};
    ColorRow entries_ = {};
    std::array<ColorRow, 2> spares_ = {};
};

} // namespace motes::detail
