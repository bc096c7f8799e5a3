#include "raster/canvas/painter.hpp"

#include "base/exact.hpp"

namespace motes::detail {
namespace {

double middle_of(std::int64_t pixel) {
    return static_cast<double>(pixel) + 0.5;
}

} // namespace

// Something that is a linear function of the target position, such as a coordinate across a quad.
struct Gradient {
    double per_x = 0, per_y = 0, at_origin = 0;

    double at(double x, double y) const { return per_x * x + per_y * y + at_origin; }
    Gradient operator*(double factor) const { return {per_x * factor, per_y * factor, at_origin * factor}; }

    // A sliver of a triangle can give any number.
    static float tamed(double value) { return to_float(std::clamp(value, -1e5, 1e5)); }
    float in_pixel(std::int64_t x, std::int64_t y) const { return tamed(at(middle_of(x), middle_of(y))); }
    float step() const { return tamed(per_x); }
};

namespace {

// Where a Gradient is from 0 to 1.
class Strip {
public:
    explicit Strip(const Gradient& gradient)
        : gradient_(gradient), width_(gradient.per_x == 0 ? 0 : 1 / gradient.per_x) {}

    // Narrows [left, right) to it, along the line at `y`.
    void narrow(double y, double& left, double& right) const {
        const double start = gradient_.per_y * y + gradient_.at_origin;
        if (width_ == 0) {
            right = start >= 0 && start < 1 ? right : left;
            return;
        }
        left = std::max(left, std::min(width_, 0.0) - start * width_);
        right = std::min(right, std::max(width_, 0.0) - start * width_);
    }

private:
    Gradient gradient_;
    double width_;
};

bool is_white(Color color) {
    return color.r == color.a && color.g == color.a && color.b == color.a;
}

} // namespace

class Triangle {
public:
    Triangle(const Vertex& a, const Vertex& b, const Vertex& c) : corners_{a, b, c} {
        std::sort(corners_.begin(), corners_.end(), [](const Vertex& p, const Vertex& q) { return p.y < q.y; });
        area_ = cross([](const Vertex& at) { return at.x; }, &Vertex::y);
    }

    double top() const { return corners_[0].y; }
    double bottom() const { return corners_[2].y; }
    bool is_flat() const { return std::abs(area_) < 1e-9; }

    // Where a line from `top` up to `bottom` enters and leaves. Two triangles find the same for an edge that they
    // share.
    std::pair<double, double> crossings(double y) const {
        const auto crossing = [y](const Vertex& from, const Vertex& to) {
            return from.x + (double{to.x} - from.x) * ((y - from.y) / (double{to.y} - from.y));
        };
        const std::size_t upper = y < corners_[1].y ? 0 : 1;
        return std::minmax({crossing(corners_[0], corners_[2]), crossing(corners_[upper], corners_[upper + 1])});
    }

    template <class Read>
    Gradient gradient(const Read& read) const {
        const double per_x = cross(read, &Vertex::y) / area_;
        const double per_y = -cross(read, &Vertex::x) / area_;
        return {per_x, per_y, read(corners_[0]) - per_x * corners_[0].x - per_y * corners_[0].y};
    }

private:
    template <class Read>
    double cross(const Read& read, float Vertex::*axis) const {
        const auto rise = [&](std::size_t i) { return static_cast<double>(read(corners_[i])) - read(corners_[0]); };
        const auto run = [&](std::size_t i) { return double{corners_[i].*axis} - corners_[0].*axis; };
        return rise(1) * run(2) - rise(2) * run(1);
    }

    std::array<Vertex, 3> corners_;
    double area_; // Twice it, with a sign.
};

Painter::Painter(Surface& surface, const Batch& batch, Vec2 origin, float zoom)
    : batch_(batch), clip_(surface.clip), origin_(origin), zoom_(zoom), visible_(cells_in_view(clip_, origin, zoom)),
      projection_(clip_, origin, zoom), blender_(surface, batch) {}

void Painter::draw_mark(std::size_t index) {
    const SourceColor source = source_color_of(batch_.color[index], batch_.detail[index]);
    trace_mark(
        batch_.kind, batch_[index], visible_, [&](const Cells& run) { add_flat(projection_.pixels_of(run), source); },
        [&](const Quad& quad) { fill(projection_.on_target(quad), index); });
    blender_.fill(gathered(), source);
}

// These are filled when there are enough, or the mark ends.
void Painter::add_flat(const Cells& pixels, SourceColor source) {
    for (std::int64_t y = pixels.top; y < pixels.bottom && pixels.left < pixels.right; ++y) {
        if (stroke_count_ == strokes_.size()) {
            blender_.fill(gathered(), source);
        }
        strokes_[stroke_count_++] = {static_cast<int>(pixels.left), static_cast<int>(y),
                                     static_cast<int>(pixels.right - pixels.left)};
    }
}

void Painter::draw_ribbons() {
    for_each_length_of_ribbon(batch_, origin_, zoom_, [&](const std::array<Vertex, 4>& at, const Mark& rung) {
        const auto [top, bottom] = std::minmax({at[0].y, at[1].y, at[2].y, at[3].y});
        if (row_from(top) < row_from(bottom)) {
            fill(Triangle(at[0], at[1], at[2]), rung);
            fill(Triangle(at[0], at[2], at[3]), rung);
        }
    });
}

void Painter::fill(const Quad& quad, std::size_t index) {
    const SourceColor source = source_color_of(batch_.color[index], batch_.detail[index]);
    const double reach = (std::abs(quad.axis_y) * quad.width + std::abs(quad.axis_x) * quad.height) / 2;
    const std::int64_t top = row_from(quad.y - reach);
    const std::int64_t bottom = row_from(quad.y + reach);
    if (quad.width == 0 || quad.height == 0 || top == bottom || source.color == Color{0, 0, 0, 0}) {
        return;
    }
    const auto across = [&](double axis_x, double axis_y, double size) {
        return Gradient{axis_x, axis_y, size / 2 - (axis_x * quad.x + axis_y * quad.y)} * (1 / size);
    };
    const Gradient u = across(quad.axis_x, quad.axis_y, batch_[index].mirrored ? -quad.width : quad.width);
    const Gradient v = across(-quad.axis_y, quad.axis_x, quad.height);
    const Texels texels = batch_.sprite ? Texels::of(*batch_.sprite, batch_[index].frame) : Texels();
    if (quad.axis_y != 0) {
        fill_rotated({clip_.left, top, clip_.right, bottom}, u, v, texels, source);
        return;
    }
    const Cells box = {column_from(quad.x - quad.width / 2), top, column_from(quad.x + quad.width / 2), bottom};
    batch_.sprite ? fill_upright(box, texels, u * texels.width, v * texels.height, source) : add_flat(box, source);
}

void Painter::fill_rotated(const Cells& rows, const Gradient& u, const Gradient& v, const Texels& texels,
                           SourceColor tint) {
    const std::array strips = {Strip(u), Strip(v)};
    const Gradient x = u * texels.width;
    const Gradient y = v * texels.height;
    std::size_t pixels = 0;
    const auto lay_gathered = [&] {
        const Strokes strokes = gathered();
        sample(texels, strokes, {x.step(), y.step()}, tint);
        blender_.lay(strokes, colors_, entries_);
        pixels = 0;
    };
    for (std::int64_t row = rows.top; row < rows.bottom; ++row) {
        auto from = static_cast<double>(rows.left);
        auto to = static_cast<double>(rows.right);
        strips[0].narrow(middle_of(row), from, to);
        strips[1].narrow(middle_of(row), from, to);
        if (!batch_.sprite) {
            add_flat({column_from(from), row, column_from(to), row + 1}, tint);
            continue;
        }
        for_each_stroke(column_from(from), column_from(to), row, [&](const Stroke& stroke) {
            if (stroke_count_ == strokes_.size() || pixels + static_cast<std::size_t>(stroke.count) > stroke_length) {
                lay_gathered();
            }
            const auto in_first = [&](const Gradient& place) {
                return static_cast<float>(place.at(middle_of(stroke.x), middle_of(row)));
            };
            strokes_[stroke_count_++] = {stroke.x, stroke.y, stroke.count, {in_first(x), in_first(y)}};
            pixels += static_cast<std::size_t>(stroke.count);
        });
    }
    if (pixels > 0) {
        lay_gathered();
    }
}

// All the rows of an upright quad read the same columns, so each row of texels need be sampled only once.
void Painter::fill_upright(const Cells& box, const Texels& texels, const Gradient& x, const Gradient& y,
                           SourceColor tint) {
    for_each_stroke(box.left, box.right, box.top, [&](Stroke stroke) {
        const Strokes one(&stroke, 1);
        const auto aim_at = [&](int row) { stroke.texel = {x.in_pixel(stroke.x, 0), static_cast<float>(row) + 0.5F}; };
        std::array held = {-1, -1};
        const auto filtered = [&](int row) -> const ColorRow& {
            const auto place = static_cast<std::size_t>(row % 2);
            if (std::exchange(held[place], row) != row) {
                aim_at(row);
                blender_.kernels().sample(texels, one, {x.step(), 0}, Color(), spares_[place], nullptr);
            }
            return spares_[place];
        };
        for (; stroke.y < box.bottom; ++stroke.y) {
            const float down = y.in_pixel(0, stroke.y);
            if (batch_.filter == Filter::linear) {
                const int place = filtered_place(down, texels.height);
                blender_.kernels().mix(filtered(place / 256), filtered((place + 255) / 256), place % 256, tint.color,
                                       static_cast<std::size_t>(stroke.count), colors_);
            } else if (const int row = std::max(static_cast<int>(down), 0); std::exchange(held[0], row) != row) {
                aim_at(row);
                sample(texels, one, {x.step(), 0}, tint);
            }
            blender_.lay(one, colors_, entries_);
        }
    });
}

void Painter::fill(const Triangle& triangle, const Mark& rung) {
    if (triangle.is_flat()) {
        return;
    }
    const auto channel = [&](std::uint8_t Color::*which) {
        return triangle.gradient([which](const Vertex& at) { return at.color.*which; });
    };
    const std::array channels = {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
    const Texels texels = batch_.sprite ? Texels::of(*batch_.sprite, rung.frame) : Texels();
    const Gradient x = triangle.gradient([](const Vertex& at) { return at.u; }) * texels.width;
    const Gradient y = triangle.gradient([](const Vertex& at) { return at.v; }) * texels.height;
    const auto entry = static_cast<std::uint16_t>(rung.palette_index.value_or(-1) + 1);
    const RowKernels& kernels = blender_.kernels();
    for (std::int64_t row = row_from(triangle.top()), end = row_from(triangle.bottom()); row < end; ++row) {
        const auto [from, to] = triangle.crossings(middle_of(row));
        for_each_stroke(column_from(from), column_from(to), row, [&](Stroke stroke) {
            const auto count = static_cast<std::size_t>(stroke.count);
            const auto slope = [&](std::size_t c) {
                return Slope{channels[c].in_pixel(stroke.x, row), channels[c].step()};
            };
            ColorRow& tints = batch_.sprite ? spares_[0] : colors_;
            kernels.shade({slope(0), slope(1), slope(2), slope(3)}, batch_.adds_light, count, tints);
            if (batch_.sprite) {
                stroke.texel = {x.in_pixel(stroke.x, row), y.in_pixel(stroke.x, row)};
                kernels.sample(texels, {&stroke, 1}, {x.step(), y.step()}, Color(), colors_, &entries_);
                kernels.multiply(colors_, tints, count);
            }
            if (blender_.wants_entries()) {
                find_entries(texels, count, tints, entry);
            }
            blender_.lay({&stroke, 1}, colors_, entries_);
        });
    }
}

void Painter::sample(const Texels& texels, Strokes strokes, Vec2 step, SourceColor tint) {
    blender_.kernels().sample(texels, strokes, step, tint.color, colors_,
                              blender_.wants_entries() ? &entries_ : nullptr);
    if (blender_.wants_entries()) {
        std::size_t count = 0;
        for (const Stroke& stroke : strokes) {
            count += static_cast<std::size_t>(stroke.count);
        }
        std::fill_n(spares_[0].begin(), count, to_bits(tint.color));
        find_entries(texels, count, spares_[0], tint.entry);
    }
}

// Turns the places of texels into entries. White leaves a palette entry what it is, whether that is the texel's or the
// tint's.
void Painter::find_entries(const Texels& texels, std::size_t count, const ColorRow& tints, std::uint16_t entry) {
    if (!batch_.sprite) {
        std::fill_n(entries_.begin(), count, entry);
        return;
    }
    const std::vector<std::uint16_t>& own = batch_.sprite->palette_indices;
    const auto first = static_cast<std::size_t>(texels.first - batch_.sprite->image.pixels.data());
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t place = entries_[i];
        entries_[i] = entry > 0 && is_white(texels.first[place])            ? entry
                      : !own.empty() && is_white(color_from_bits(tints[i])) ? own[first + place]
                                                                            : 0;
    }
}

} // namespace motes::detail
