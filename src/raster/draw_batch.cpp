// From marks to pixels. A target pixel is covered if its centre is, as on a GPU.
#include "base/color.hpp"
#include "raster/canvas_state.hpp"

namespace motes::detail {
namespace {

// An ink puts a premultiplied colour on the pixels [left, right) of a row. `index` is the mark's palette index.

struct NormalInk {
    void operator()(std::uint8_t* row, std::int64_t left, std::int64_t right, Color color, std::optional<int>) const {
        const std::array source = {color.r, color.g, color.b, color.a};
        for (std::uint8_t* pixel = row + 4 * left; pixel != row + 4 * right; pixel += 4) {
            for (std::size_t c = 0; c < 4; ++c) {
                pixel[c] = static_cast<std::uint8_t>(source[c] + times(pixel[c], 255U - color.a));
            }
        }
    }
};

struct AddInk {
    void operator()(std::uint8_t* row, std::int64_t left, std::int64_t right, Color color, std::optional<int>) const {
        const std::array source = {color.r, color.g, color.b, color.a};
        for (std::uint8_t* pixel = row + 4 * left; pixel != row + 4 * right; pixel += 4) {
            for (std::size_t c = 0; c < 4; ++c) {
                pixel[c] = static_cast<std::uint8_t>(std::min(255, source[c] + pixel[c]));
            }
        }
    }
};

struct IndexedInk {
    PaletteMatcher& palette;
    bool shares_palette;

    void operator()(std::uint8_t* row, std::int64_t left, std::int64_t right, Color color,
                    std::optional<int> index) const {
        if (color.a >= 128) {
            std::fill(row + left, row + right,
                      shares_palette && index ? static_cast<std::uint8_t>(*index)
                                              : palette.nearest(unpremultiply(color)));
        }
    }
};

// A coordinate across a quad, from 0 to 1, as a linear function of the target position.
struct Gradient {
    double per_x = 0, per_y = 0, at_origin = 0;

    double at(double x, double y) const { return per_x * x + per_y * y + at_origin; }

    // Narrows [left, right) to where the coordinate is inside the quad, along the line at `y`.
    void narrow(double y, double& left, double& right) const {
        const double start = at(0, y);
        if (per_x == 0) {
            right = start >= 0 && start < 1 ? right : left;
            return;
        }
        const auto [first, last] = std::minmax({-start / per_x, (1 - start) / per_x});
        left = std::max(left, first);
        right = std::min(right, last);
    }
};

template <class Ink>
class Painter {
public:
    Painter(const CanvasState& canvas, Ink ink, Vec2 origin, float zoom)
        : canvas_(canvas), clip_(canvas.clip), visible_(cells_in_view(clip_, origin, zoom)),
          projection_(clip_, origin, zoom), ink_(ink) {}

    void draw(const Batch& batch) const {
        const Image* const image = batch.sprite ? &batch.sprite->image : nullptr;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Mark mark = batch[i];
            trace_mark(
                batch.kind, mark, visible_, [&](const Cells& run) { fill(run, mark); },
                [&](const Quad& quad) { fill(projection_.on_target(quad), mark, image); });
        }
    }

private:
    std::int64_t column_from(double x) const { return first_pixel_from(x, clip_.left, clip_.right); }
    std::int64_t row_from(double y) const { return first_pixel_from(y, clip_.top, clip_.bottom); }

    void fill(const Cells& run, const Mark& mark) const {
        const Cells pixels = projection_.pixels_of(run);
        for (std::int64_t y = pixels.top; y < pixels.bottom; ++y) {
            ink_(canvas_.row(y), pixels.left, pixels.right, mark.color, mark.palette_index);
        }
    }

    void fill(const Quad& quad, const Mark& mark, const Image* image) const {
        if (quad.width == 0 || quad.height == 0) {
            return;
        }
        const auto across = [&](double axis_x, double axis_y, double size) {
            return Gradient{axis_x / size, axis_y / size, 0.5 - (axis_x * quad.x + axis_y * quad.y) / size};
        };
        const Gradient u = across(quad.axis_x, quad.axis_y, mark.mirrored ? -quad.width : quad.width);
        const Gradient v = across(-quad.axis_y, quad.axis_x, quad.height);
        const double reach = (std::abs(quad.axis_y) * quad.width + std::abs(quad.axis_x) * quad.height) / 2;
        for (std::int64_t y = row_from(quad.y - reach), end = row_from(quad.y + reach); y < end; ++y) {
            const double line = static_cast<double>(y) + 0.5;
            auto from = static_cast<double>(clip_.left);
            auto to = static_cast<double>(clip_.right);
            u.narrow(line, from, to);
            v.narrow(line, from, to);
            const std::int64_t left = column_from(from);
            const std::int64_t right = std::max(left, column_from(to));
            if (image == nullptr) {
                ink_(canvas_.row(y), left, right, mark.color, mark.palette_index);
                continue;
            }
            for (std::int64_t x = left; x < right; ++x) {
                const double middle = static_cast<double>(x) + 0.5;
                const Color texel = nearest_texel(*image, u.at(middle, line), v.at(middle, line));
                ink_(canvas_.row(y), x, x + 1, times(texel, mark.color), std::nullopt);
            }
        }
    }

    static Color nearest_texel(const Image& image, double u, double v) {
        const auto cell = [](double fraction, int size) {
            return static_cast<std::size_t>(std::clamp(fraction * size, 0.0, size - 1.0));
        };
        return image.pixels[cell(v, image.height) * static_cast<std::size_t>(image.width) + cell(u, image.width)];
    }

    const CanvasState& canvas_;
    Cells clip_;
    Cells visible_;
    Projection projection_;
    Ink ink_;
};

} // namespace

void draw_batch(CanvasState& canvas, const Batch& batch, Vec2 origin, float zoom) {
    if (batch.sprite && batch.sprite->image.pixels.empty()) {
        return;
    }
    if (canvas.format == PixelFormat::indexed8) {
        const std::vector<Color>& colors = canvas.palette.colors();
        const bool shares_palette = batch.palette.size() <= colors.size() &&
                                    std::equal(batch.palette.begin(), batch.palette.end(), colors.begin());
        Painter(canvas, IndexedInk{canvas.palette, shares_palette}, origin, zoom).draw(batch);
    } else if (batch.blend == Blend::add) {
        Painter(canvas, AddInk{}, origin, zoom).draw(batch);
    } else {
        Painter(canvas, NormalInk{}, origin, zoom).draw(batch);
    }
}

} // namespace motes::detail
