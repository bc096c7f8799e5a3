#include "draw/pixel_rectangles.hpp"

#include "base/hash.hpp"
#include "base/mark_bits.hpp"
#include "base/pixel_shapes.hpp"

namespace motes::detail {
namespace {

// The rectangles of a small disc, from its pixel.
struct DiscRuns {
    struct Run {
        float left, top, right, bottom;
    };

    std::array<Run, 19> runs;
    std::size_t count;
};

constexpr auto small_disc_runs = [] {
    std::array<DiscRuns, largest_small_disc + 1> table = {};
    for (int size = 1; size <= largest_small_disc; ++size) {
        const auto place = [half = size / 2](int cell) { return static_cast<float>(cell - half); };
        for (int row = 0; row < size; ++row) {
            const int inset = small_disc_insets[size][row];
            if (row == 0 || inset != small_disc_insets[size][row - 1]) {
                table[size].runs[table[size].count++] = {place(inset), place(row), place(size - inset), 0};
            }
            table[size].runs[table[size].count - 1].bottom = place(row + 1);
        }
    }
    return table;
}();

// Each reaches down to its own mirror image, so there are half as many. They overlap, which opaque colour hides.
constexpr auto crossed_disc_runs = [] {
    std::array<DiscRuns, largest_small_disc + 1> table = small_disc_runs;
    for (DiscRuns& disc : table) {
        for (std::size_t i = 0; 2 * i < disc.count; ++i) {
            disc.runs[i].bottom = disc.runs[disc.count - 1 - i].bottom;
        }
        disc.count = (disc.count + 1) / 2;
    }
    return table;
}();

class RectangleWriter {
public:
    RectangleWriter(const VertexStyle& style, Size view, Array<Vertex>& vertices)
        : style_(style), target_{0, 0, view.width, view.height}, vertices_(vertices) {}

    void add(const Batch& batch, Vec2 origin, float zoom) {
        const Projection projection(target_, origin, zoom);
        const Cells visible = cells_in_view(target_, origin, zoom);
        const auto is_whole = [](float number) { return number == std::floor(number); };
        const bool has_discs =
            batch.kind != MarkKind::streaks && is_whole(zoom) && is_whole(origin.x) && is_whole(origin.y);
        for (std::size_t i = 0; i < batch.size() && is_whole_; ++i) {
            i = has_discs ? add_small_discs(batch, i, origin, zoom) : i;
            if (i < batch.size() && bit_copy<std::uint32_t>(batch.color[i]) != 0) {
                add_any(batch.kind, outline_of(batch, i), projection, visible);
            }
        }
    }

    bool is_whole() const { return is_whole_; }

private:
    // Only what these kinds have, which is much quicker than the whole Mark.
    static Mark outline_of(const Batch& batch, std::size_t i) {
        Mark mark;
        mark.position = {batch.x[i], batch.y[i]};
        mark.tail = batch.tail_x.empty() ? mark.position : Vec2{batch.tail_x[i], batch.tail_y[i]};
        mark.width = static_cast<float>(batch.extent[i] & low_field) * extent_unit;
        mark.color = batch.color[i];
        return mark;
    }

    Color masked(Color color) const { return bit_copy<Color>(bit_copy<std::uint32_t>(color) & style_.color_mask); }

    static void put(Vertex* to, const DiscRuns::Run& box, const Bounds& uv, Color color) {
        to[0] = {box.left, box.top, uv.min.x, uv.min.y, color};
        to[1] = {box.right, box.top, uv.max.x, uv.min.y, color};
        to[2] = {box.right, box.bottom, uv.max.x, uv.max.y, color};
        to[3] = {box.left, box.bottom, uv.min.x, uv.max.y, color};
    }

    // The usual case, in which world pixels are whole target pixels and nothing need be clipped. A pixel is the
    // smallest disc. Returns the first mark that is no such case.
    std::size_t add_small_discs(const Batch& batch, std::size_t first, Vec2 origin, float zoom) {
        constexpr std::size_t at_a_time = 64;
        const std::size_t end = std::min(first + at_a_time, batch.size());
        if (!make_room_for_rectangles(vertices_, at_a_time * DiscRuns().runs.size())) {
            return first;
        }
        const Bounds uv = style_.plain;
        const Vec2 view = {static_cast<float>(target_.right), static_cast<float>(target_.bottom)};
        const bool are_pixels = batch.kind == MarkKind::pixels;
        Vertex* to = vertices_.end();
        for (; first < end; ++first) {
            const std::uint32_t size = are_pixels ? 1 : ((batch.extent[first] & low_field) + 8) / 16;
            const Vec2 at = {origin.x + batch.x[first] * zoom, origin.y + batch.y[first] * zoom};
            const float reach = static_cast<float>((size >> 1U) + 1) * zoom;
            if (size > largest_small_disc || std::min({at.x, at.y, view.x - at.x, view.y - at.y}) < reach) {
                break;
            }
            const auto& table = style_.may_overlap && batch.color[first].a == 255 ? crossed_disc_runs : small_disc_runs;
            const DiscRuns& disc = table[bit_copy<std::uint32_t>(batch.color[first]) != 0 ? size : 0];
            const Color color = masked(batch.color[first]);
            for (const DiscRuns::Run& run : std::span(disc.runs.data(), disc.count)) {
                put(to,
                    {at.x + run.left * zoom, at.y + run.top * zoom, at.x + run.right * zoom, at.y + run.bottom * zoom},
                    uv, color);
                to += 4;
            }
        }
        is_whole_ = vertices_.resize(static_cast<std::size_t>(to - vertices_.data()));
        return first;
    }

    void add_any(MarkKind kind, const Mark& mark, const Projection projection, const Cells visible) {
        // No mark has more runs than it has rows in view.
        const double rows = std::abs(mark.position.y - mark.tail.y) + mark.width + 2;
        const double most =
            std::min(static_cast<double>(std::max<std::int64_t>(visible.bottom - visible.top, 1)), rows);
        if (!make_room_for_rectangles(vertices_, static_cast<std::size_t>(most))) {
            is_whole_ = false;
            return;
        }
        const Color color = masked(mark.color);
        const Bounds uv = style_.plain;
        Vertex* to = vertices_.end();
        const auto add_run = [&](const Cells& run) {
            if (const Cells box = projection.pixels_of(run); !box.empty()) {
                const auto edge = [](std::int64_t cell) { return static_cast<float>(cell); };
                put(to, {edge(box.left), edge(box.top), edge(box.right), edge(box.bottom)}, uv, color);
                to += 4;
            }
        };
        const auto add_turned = [&](const Quad& in_world) {
            const Quad quad = projection.on_target(in_world);
            const auto corner = [&](double along, double across, float u, float v) {
                along *= quad.width / 2;
                across *= quad.height / 2;
                return Vertex{static_cast<float>(quad.x + along * quad.axis_x - across * quad.axis_y),
                              static_cast<float>(quad.y + along * quad.axis_y + across * quad.axis_x), u, v, color};
            };
            *to++ = corner(-1, -1, uv.min.x, uv.min.y);
            *to++ = corner(1, -1, uv.max.x, uv.min.y);
            *to++ = corner(1, 1, uv.max.x, uv.max.y);
            *to++ = corner(-1, 1, uv.min.x, uv.max.y);
        };
        trace_mark(kind, mark, visible, add_run, add_turned);
        is_whole_ = vertices_.resize(static_cast<std::size_t>(to - vertices_.data()));
    }

    const VertexStyle& style_;
    Cells target_;
    Array<Vertex>& vertices_;
    bool is_whole_ = true;
};

} // namespace

bool add_pixel_rectangles(const Batch& batch, const VertexStyle& style, Size view, Array<Vertex>& vertices) {
    RectangleWriter writer(style, view, vertices);
    for_each_part_on_its_grid(batch, style.origin, style.zoom,
                              [&](const Batch& part, Vec2 origin, float zoom) { writer.add(part, origin, zoom); });
    return writer.is_whole();
}

} // namespace motes::detail
