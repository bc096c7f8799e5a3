// Which pixels a mark covers. The Canvas and the triangles both come from here, so they cannot disagree.
#pragma once

#include "motes/draw_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace motes::detail {

/// Cells of a pixel grid: left and top are inside, right and bottom outside.
struct Cells {
    std::int64_t left = 0, top = 0, right = 0, bottom = 0;

    bool empty() const { return left >= right || top >= bottom; }
    Cells within(const Cells& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    Cells joined(const Cells& other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
};

/// A rectangle about (x, y). `axis` is the unit vector along its width.
struct Quad {
    double x = 0, y = 0;
    double width = 0, height = 0;
    double axis_x = 1, axis_y = 0;
};

/// The world pixels that can touch `target`, when world pixel (0, 0) begins at `origin` and each is `zoom` wide.
Cells cells_in_view(const Cells& target, Vec2 origin, float zoom);

/// The first pixel whose centre is at or past `edge`, kept within [low, high].
inline std::int64_t first_pixel_from(double edge, std::int64_t low, std::int64_t high) {
    // Without SSE4, std::ceil is a call.
    const double inside = std::clamp(edge - 0.5, static_cast<double>(low), static_cast<double>(high));
    const auto whole = static_cast<std::int64_t>(inside);
    return whole + (static_cast<double>(whole) < inside ? 1 : 0);
}

/// Where world pixels land in part of a target.
class Projection {
public:
    Projection(const Cells& target, Vec2 origin, float zoom)
        : target_(target), origin_(origin), zoom_(zoom),
          is_one_to_one_(zoom == 1 && origin.x == std::floor(origin.x) && origin.y == std::floor(origin.y)) {}

    /// Each world pixel is a target pixel.
    bool is_one_to_one() const { return is_one_to_one_; }

    /// The target pixels whose centres lie in some world pixels, which must be among the `cells_in_view`. They are
    /// nudged as a quad is, so that a GPU can find the same ones in single precision.
    Cells pixels_of(const Cells& run) const {
        if (is_one_to_one_) {
            const auto x = static_cast<std::int64_t>(origin_.x);
            const auto y = static_cast<std::int64_t>(origin_.y);
            return {run.left + x, run.top + y, run.right + x, run.bottom + y};
        }
        const auto column = [&](std::int64_t x) {
            return first_pixel_from(origin_.x - quad_nudge + static_cast<double>(x) * zoom_, target_.left,
                                    target_.right);
        };
        const auto row = [&](std::int64_t y) {
            return first_pixel_from(origin_.y - quad_nudge + static_cast<double>(y) * zoom_, target_.top,
                                    target_.bottom);
        };
        return {column(run.left), row(run.top), column(run.right), row(run.bottom)};
    }

    /// The same rectangle in target pixels, nudged.
    Quad on_target(const Quad& quad) const {
        return {origin_.x + quad.x * zoom_ - quad_nudge,
                origin_.y + quad.y * zoom_ - quad_nudge,
                quad.width * zoom_,
                quad.height * zoom_,
                quad.axis_x,
                quad.axis_y};
    }

private:
    Cells target_;
    Vec2 origin_;
    double zoom_;
    bool is_one_to_one_;
};

/// A mark's width as a whole number of pixels.
inline int rounded_width(const Mark& mark) {
    return (static_cast<int>(2 * mark.width) + 1) / 2;
}

/// How far row `row`, counted from the top, of a disc `size` pixels across is set in from each side. `root` takes a
/// square root, rounded down.
///
/// In half pixels from the centre, the midpoint circle holds a pixel if (larger - 1)^2 + smaller^2 <= (size - 1)^2,
/// where those are its two distances along the axes. Written so, the rule also gives the even sizes.
template <class Root>
constexpr int disc_inset(int size, int row, const Root& root) {
    if (size <= 2) {
        return 0;
    }
    const int limit = (size - 1) * (size - 1);
    const int down = std::max(2 * row - (size - 1), (size - 1) - 2 * row);
    const int across = root(limit - down * down) + 1;
    // Pixel centres lie at every other half pixel.
    return (size - (across < down ? root(limit - (down - 1) * (down - 1)) : across)) / 2;
}

inline constexpr int largest_small_disc = 32;

/// By size, and then row.
inline constexpr auto small_disc_insets = [] {
    const auto root = [](int square) {
        int side = 0;
        while ((side + 1) * (side + 1) <= square) {
            ++side;
        }
        return side;
    };
    std::array<std::array<std::int32_t, largest_small_disc>, largest_small_disc + 1> table = {};
    for (int size = 0; size <= largest_small_disc; ++size) {
        for (int row = 0; row < size; ++row) {
            table[size][row] = disc_inset(size, row, root);
        }
    }
    return table;
}();

Quad quad_of(const Mark& mark);

/// The rectangle that draws a streak more than a pixel thick.
inline Quad thick_streak_quad(const Mark& streak) {
    const int thickness = rounded_width(streak);
    const double dx = static_cast<double>(streak.position.x) - streak.tail.x;
    const double dy = static_cast<double>(streak.position.y) - streak.tail.y;
    const double length = std::sqrt(dx * dx + dy * dy);
    // Each end is a square of the line's thickness, placed on the grid as a square particle would be.
    const double centre = thickness % 2 == 0 ? 0 : 0.5;
    return {streak.tail.x + dx / 2 + centre, streak.tail.y + dy / 2 + centre, length + thickness,
            static_cast<double>(thickness),  length > 0 ? dx / length : 1,    length > 0 ? dy / length : 0};
}

/// Calls `fill(cells)` for each run of equal rows of the disc that is inside `clip`. An even disc is centred on the top
/// left corner of pixel (x, y).
template <class Fill>
void for_each_disc_run(std::int64_t x, std::int64_t y, int size, const Cells& clip, const Fill& fill) {
    const std::int64_t left = x - size / 2;
    const std::int64_t top = y - size / 2;
    const auto inset_of = [&](std::int64_t row) {
        const auto root = [](int square) { return static_cast<int>(std::sqrt(static_cast<double>(square))); };
        const auto from_top = static_cast<int>(row - top);
        return size <= largest_small_disc ? small_disc_insets[size][from_top] : disc_inset(size, from_top, root);
    };
    const std::int64_t bottom = std::min(top + size, clip.bottom);
    for (std::int64_t row = std::max(top, clip.top); row < bottom;) {
        const std::int64_t first = row;
        const int inset = inset_of(row++);
        while (row < bottom && inset_of(row) == inset) {
            ++row;
        }
        if (const Cells run = Cells{left + inset, first, left + size - inset, row}.within(clip); !run.empty()) {
            fill(run);
        }
    }
}

/// Calls `fill(cells)` for each straight run of Bresenham's line, both ends included. The work depends on the size of
/// `clip`, not on the length of the line. Coordinates must be within 2^29 of 0.
template <class Fill>
void for_each_line_run(std::array<std::int64_t, 2> from, std::array<std::int64_t, 2> to, const Cells& clip,
                       const Fill& fill) {
    const bool steep = std::abs(to[1] - from[1]) > std::abs(to[0] - from[0]);
    const std::size_t along = steep ? 1 : 0;
    const std::size_t across = 1 - along;
    if (from[along] > to[along]) {
        std::swap(from, to);
    }
    const std::int64_t length = std::max<std::int64_t>(to[along] - from[along], 1);
    const std::int64_t rise = std::abs(to[across] - from[across]);
    const std::int64_t side = to[across] < from[across] ? -1 : 1;
    const std::int64_t first = std::max(from[along], steep ? clip.top : clip.left);
    const std::int64_t end = std::min(to[along] + 1, steep ? clip.bottom : clip.right);

    // Step n is (2 n rise + length) / (2 length) across, rounded down. So run k ends before step
    // (2 k + 1) length / (2 rise), rounded up, which is kept as a quotient and a remainder.
    const std::int64_t run = first > from[along] ? (2 * (first - from[along]) * rise + length) / (2 * length) : 0;
    const std::int64_t divisor = std::max<std::int64_t>(2 * rise, 1);
    const std::int64_t dividend = rise > 0 ? (2 * run + 1) * length + divisor - 1 : length + 1;
    const auto [whole_step, part_step] = std::pair(2 * length / divisor, 2 * length % divisor);
    std::int64_t next = from[along] + dividend / divisor;
    std::int64_t remainder = dividend % divisor;
    for (std::int64_t start = first, level = from[across] + side * run; start < end; level += side) {
        const std::int64_t stop = std::min(next, end);
        if (level >= (steep ? clip.left : clip.top) && level < (steep ? clip.right : clip.bottom)) {
            fill(steep ? Cells{level, start, level + 1, stop} : Cells{start, level, stop, level + 1});
        }
        start = stop;
        remainder += part_step;
        const bool carries = remainder >= divisor;
        next += whole_step + (carries ? 1 : 0);
        remainder -= carries ? divisor : 0;
    }
}

/// Calls `fill(cells)` for each run of world pixels that a pixel, circle or streak covers inside `clip`, or else
/// `fill_quad(quad)` if it is drawn as a rectangle.
template <class Fill, class FillQuad>
void trace_mark(MarkKind kind, const Mark& mark, const Cells& clip, const Fill& fill, const FillQuad& fill_quad) {
    const auto cell = [](float coordinate) { return static_cast<std::int64_t>(coordinate); };
    const std::int64_t x = cell(mark.position.x);
    const std::int64_t y = cell(mark.position.y);
    switch (kind) {
    case MarkKind::pixels:
        if (const Cells pixel = Cells{x, y, x + 1, y + 1}.within(clip); !pixel.empty()) {
            fill(pixel);
        }
        break;
    case MarkKind::circles: for_each_disc_run(x, y, rounded_width(mark), clip, fill); break;
    case MarkKind::streaks:
        if (rounded_width(mark) > 1) {
            fill_quad(thick_streak_quad(mark));
        } else if (mark.width > 0) { // Rain that is scaled down gets shorter, but must not vanish.
            for_each_line_run({cell(mark.tail.x), cell(mark.tail.y)}, {x, y}, clip, fill);
        }
        break;
    case MarkKind::quads: fill_quad(quad_of(mark)); break;
    case MarkKind::ribbons: break;
    }
}

/// Has the columns of `part` be `count` of those of `whole`, from `first` on.
inline void narrow_to(Batch& part, const Batch& whole, std::size_t first, std::size_t count) {
    const auto cut = [&](auto column) { return column.empty() ? column : column.subspan(first, count); };
    part.x = cut(whole.x);
    part.y = cut(whole.y);
    part.tail_x = cut(whole.tail_x);
    part.tail_y = cut(whole.tail_y);
    part.extent = cut(whole.extent);
    part.detail = cut(whole.detail);
    part.color = cut(whole.color);
    part.frame = cut(whole.frame);
    std::transform(whole.values.begin(), whole.values.end(), part.values.begin(), cut);
}

/// Whether a batch's marks keep to the target's grid, since the world's is finer. Whole pixels of that would fall
/// between the centres of the target's, and blink.
inline bool is_on_target_grid(MarkKind kind, float zoom) {
    return zoom < 1 && kind != MarkKind::quads && kind != MarkKind::ribbons;
}

/// Room for some of a batch's marks as they are on that grid.
class TargetGrid {
public:
    static constexpr std::size_t most_marks = 256;

    /// As many as fit from `first` on, to be drawn at an origin of 0 and a zoom of 1.
    Batch of(const Batch& batch, std::size_t first, Vec2 origin, float zoom);

private:
    std::array<std::array<float, most_marks + 16>, 4> places_ = {};
    std::array<std::uint32_t, most_marks + 16> extents_ = {};
};

/// Calls `draw(marks, origin, zoom)` for the batch as it is or, if it keeps to the target's grid, for each part of it.
template <class Draw>
void for_each_part_on_its_grid(const Batch& batch, Vec2 origin, float zoom, const Draw& draw) {
    if (!is_on_target_grid(batch.kind, zoom)) {
        draw(batch, origin, zoom);
        return;
    }
    TargetGrid grid;
    for (std::size_t first = 0; first < batch.size(); first += TargetGrid::most_marks) {
        draw(grid.of(batch, first, origin, zoom), Vec2{}, 1.0F);
    }
}

/// Calls `fill(corners, rung)` for each rung that is joined to the one before. The corners are in target pixels,
/// nudged, and their u and v are shares of the frame. They make the triangles 0 1 2 and 0 2 3.
template <class Fill>
void for_each_length_of_ribbon(const Batch& batch, Vec2 origin, float zoom, const Fill& fill) {
    const auto corner = [&](const Mark& rung, Vec2 at, float v) {
        return Vertex{origin.x - quad_nudge + at.x * zoom, origin.y - quad_nudge + at.y * zoom, rung.along, v,
                      rung.color};
    };
    Mark last;
    for (std::size_t i = 0; i < batch.size(); ++i) {
        const Mark rung = batch[i];
        if (!rung.starts_ribbon) {
            fill(std::array{corner(last, last.position, 0), corner(rung, rung.position, 0), corner(rung, rung.tail, 1),
                            corner(last, last.tail, 1)},
                 rung);
        }
        last = rung;
    }
}

} // namespace motes::detail
