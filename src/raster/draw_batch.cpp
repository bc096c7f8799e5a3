// From marks to pixels. A target pixel is covered if its centre is, as on a GPU.
#include "raster/sampler.hpp"

namespace motes::detail {
namespace {

// Something that is a linear function of the target position, such as a coordinate across a quad.
struct Gradient {
    double per_x = 0, per_y = 0, at_origin = 0;

    double at(double x, double y) const { return per_x * x + per_y * y + at_origin; }

    // Narrows [left, right) to where it is from 0 to 1, along the line at `y`.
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

Dab dab_of(const Mark& mark) {
    return {mark.color, static_cast<std::uint16_t>(mark.palette_index.value_or(-1) + 1)};
}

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

template <Filter filter>
class Painter {
public:
    Painter(CanvasState& canvas, const Batch& batch, Vec2 origin, float zoom)
        : batch_(batch), clip_(canvas.clip), origin_(origin), zoom_(zoom),
          ink_(canvas, batch.blend, filter == Filter::linear, batch.palette) {}

    void draw() {
        if (batch_.kind == MarkKind::ribbons) {
            for_each_length_of_ribbon(batch_, origin_, zoom_, [&](const std::array<Vertex, 4>& at, const Mark& rung) {
                fill(Triangle(at[0], at[1], at[2]), rung);
                fill(Triangle(at[0], at[2], at[3]), rung);
            });
            return;
        }
        const Cells visible = cells_in_view(clip_, origin_, zoom_);
        const Projection projection(clip_, origin_, zoom_);
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            const Mark mark = batch_[i];
            trace_mark(
                batch_.kind, mark, visible,
                [&](const Cells& run) { ink_.fill(projection.pixels_of(run), dab_of(mark)); },
                [&](const Quad& quad) { fill(projection.on_target(quad), mark); });
        }
    }

private:
    std::int64_t column_from(double x) const { return first_pixel_from(x, clip_.left, clip_.right); }
    std::int64_t row_from(double y) const { return first_pixel_from(y, clip_.top, clip_.bottom); }
    static double middle_of(std::int64_t pixel) { return static_cast<double>(pixel) + 0.5; }

    std::optional<Sampler> sampler_for(const Mark& mark) const {
        return batch_.sprite ? std::optional(Sampler(*batch_.sprite, mark.frame, ink_.wants_entries())) : std::nullopt;
    }

    void fill(const Quad& quad, const Mark& mark) {
        if (quad.width == 0 || quad.height == 0 || mark.color == Color{0, 0, 0, 0}) {
            return;
        }
        const auto across = [&](double axis_x, double axis_y, double size) {
            return Gradient{axis_x / size, axis_y / size, 0.5 - (axis_x * quad.x + axis_y * quad.y) / size};
        };
        const Gradient u = across(quad.axis_x, quad.axis_y, mark.mirrored ? -quad.width : quad.width);
        const Gradient v = across(-quad.axis_y, quad.axis_x, quad.height);
        const double reach = (std::abs(quad.axis_y) * quad.width + std::abs(quad.axis_x) * quad.height) / 2;
        const std::optional<Sampler> sampler = sampler_for(mark);
        for (std::int64_t y = row_from(quad.y - reach), end = row_from(quad.y + reach); y < end; ++y) {
            auto from = static_cast<double>(clip_.left);
            auto to = static_cast<double>(clip_.right);
            u.narrow(middle_of(y), from, to);
            v.narrow(middle_of(y), from, to);
            const Cells run = {column_from(from), y, column_from(to), y + 1};
            if (run.empty()) {
                continue;
            }
            if (sampler) {
                stroke(run, *sampler, u, v, [dab = dab_of(mark)](std::int64_t) { return dab; });
            } else {
                ink_.fill(run, dab_of(mark));
            }
        }
    }

    void fill(const Triangle& triangle, const Mark& rung) {
        if (triangle.is_flat()) {
            return;
        }
        const auto channel = [&](std::uint8_t Color::*which) {
            return triangle.gradient([which](const Vertex& at) { return at.color.*which; });
        };
        const std::array channels = {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
        const Gradient u = triangle.gradient([](const Vertex& at) { return at.u; });
        const Gradient v = triangle.gradient([](const Vertex& at) { return at.v; });
        const std::optional<Sampler> sampler = sampler_for(rung);
        for (std::int64_t y = row_from(triangle.top()), end = row_from(triangle.bottom()); y < end; ++y) {
            const auto tint_at = [&, entry = dab_of(rung).entry](std::int64_t x) {
                const auto byte = [&](std::size_t c) {
                    return static_cast<std::uint8_t>(
                        std::clamp(channels[c].at(middle_of(x), middle_of(y)) + 0.5, 0.0, 255.0));
                };
                const std::uint8_t alpha = byte(3); // Rounding must not lift a channel above it.
                return Dab{{std::min(byte(0), alpha), std::min(byte(1), alpha), std::min(byte(2), alpha), alpha},
                           entry};
            };
            const auto [from, to] = triangle.crossings(middle_of(y));
            if (sampler) {
                stroke({column_from(from), y, column_from(to), y + 1}, *sampler, u, v, tint_at);
            } else {
                ink_.stroke(y, column_from(from), column_from(to), tint_at);
            }
        }
    }

    template <class TintAt>
    void stroke(const Cells& run, const Sampler& sampler, const Gradient& u, const Gradient& v, const TintAt& tint_at) {
        const Sampler::Fixed first_x = sampler.x_of(u.at(middle_of(run.left), middle_of(run.top)));
        const Sampler::Fixed first_y = sampler.y_of(v.at(middle_of(run.left), middle_of(run.top)));
        const Sampler::Fixed step_x = sampler.x_of(u.per_x);
        const Sampler::Fixed step_y = sampler.y_of(v.per_x);
        ink_.stroke(run.top, run.left, run.right, [=, left = run.left](std::int64_t x) {
            return sampler.tinted<filter>(first_x + step_x * (x - left), first_y + step_y * (x - left), tint_at(x));
        });
    }

    const Batch& batch_;
    Cells clip_;
    Vec2 origin_;
    float zoom_;
    Ink ink_;
};

} // namespace

void draw_batch(CanvasState& canvas, const Batch& batch, Vec2 origin, float zoom) {
    if (batch.sprite && batch.sprite->image.pixels.empty()) {
        return;
    }
    if (batch.filter == Filter::linear) {
        Painter<Filter::linear>(canvas, batch, origin, zoom).draw();
    } else {
        Painter<Filter::nearest>(canvas, batch, origin, zoom).draw();
    }
}

} // namespace motes::detail
