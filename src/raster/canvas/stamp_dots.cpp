// A dot costs only its cache miss, and the shorter the loop that draws it, the more of those overlap. So many
// are found first, a vector at a time.
#include "raster/canvas/painter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/canvas/stamp_dots.cpp"
#include <hwy/foreach_target.h>

#include "raster/canvas/stamp_dots-inl.hpp"
#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// A longer streak is left to the Painter, which does not walk through what is out of view.
constexpr float longest_streak = 256;

class Dots {
public:
    Dots(const Window& window, const Batch& batch, Painter& painter)
        : window_(window), batch_(batch), painter_(painter) {}

    void draw_pixels() {
        for (std::size_t first = 0; first < batch_.size(); first += marks_at_a_time) {
            const std::size_t count = std::min(marks_at_a_time, batch_.size() - first);
            add(count, [xs = &batch_.x[first], ys = &batch_.y[first], first](std::size_t n) {
                return Spots{{load(xs + n), load(ys + n)},
                             hn::Iota(words, 0) + word(static_cast<std::uint32_t>(first + n))};
            });
            draw();
        }
    }

    void draw_streaks() {
        Found chosen;
        for (std::size_t next = 0; next < batch_.size();) {
            for (const std::int32_t i :
                 std::span(chosen).first(find_visible_marks(batch_, next, painter_.visible(), chosen))) {
                add_streak(static_cast<std::size_t>(i));
            }
        }
        draw();
    }

private:
    struct Spots {
        Pair at;
        U mark;
    };

    // Keeps those that are in view. There must be room for all.
    template <class SpotsFrom>
    HWY_INLINE void add(std::size_t count, const SpotsFrom& spots_from) {
        const Window window = window_; // Copies that no store can alias.
        std::size_t kept = count_;
        for (std::size_t n = 0; n < count; n += lane_count) {
            const Spots spots = spots_from(n);
            const Pair at = spots.at - Pair{splat(window.corner.x), splat(window.corner.y)};
            const Mask is_inside =
                hn::And(min(at.x, at.y) >= splat(0), hn::And(at.x < splat(window.size.x), at.y < splat(window.size.y)));
            const Mask is_one = hn::MaskFromVec(from_bits(first_lanes(static_cast<std::int32_t>(count - n))));
            const Compactor compact(hn::And(is_inside, is_one));
            store_pixels(&offsets_[kept], compact(window.offset_of(at)));
            store_pixels(&marks_[kept], compact(spots.mark));
            kept += compact.count();
        }
        count_ = kept;
    }

    // The cells of for_each_line_run.
    HWY_INLINE void add_streak(std::size_t i) {
        const Vec2 tail = {batch_.tail_x[i], batch_.tail_y[i]};
        const Vec2 way = {batch_.x[i] - tail.x, batch_.y[i] - tail.y};
        const float length = std::max(std::abs(way.x), std::abs(way.y));
        const std::uint32_t sixteenths = batch_.extent[i] & low_field;
        const bool is_thin = sixteenths > 0 && sixteenths < 24;
        if (!is_thin || length > longest_streak || (window_.pixel_bytes == 1 && batch_.color[i].a < 255)) {
            draw();
            painter_.draw_mark(i);
            return;
        }
        const auto cells = static_cast<std::size_t>(static_cast<int>(length)) + 1;
        if (count_ + cells > marks_at_a_time) {
            draw();
        }
        // A tie goes to the side of the end that is further right or, if the line is steep, further down.
        const V tie = splat(std::copysign(1.0F / 2048, way.x * way.y));
        const Pair step = Pair{splat(way.x), splat(way.y)} * splat(1 / std::max(length, 1.0F));
        const auto gone = [&](std::size_t n) MOTES_INLINE_LAMBDA {
            return step * (hn::Iota(floats, 0) + splat(static_cast<float>(static_cast<int>(n)))) + Pair{tie, tie};
        };
        const U mark = word(static_cast<std::uint32_t>(i));
        if (!is_in_view(tail) || !is_in_view({batch_.x[i], batch_.y[i]})) {
            add(cells, [&](std::size_t n) MOTES_INLINE_LAMBDA {
                return Spots{{splat(tail.x) + round(gone(n).x), splat(tail.y) + round(gone(n).y)}, mark};
            });
            return;
        }
        const Window window = window_;
        const Pair start = {splat(tail.x - window.corner.x), splat(tail.y - window.corner.y)};
        for (std::size_t n = 0, first = std::exchange(count_, count_ + cells); n < cells; n += lane_count) {
            store_pixels(&offsets_[first + n], window.offset_of(start, gone(n)));
            store_pixels(&marks_[first + n], mark);
        }
    }

    HWY_INLINE bool is_in_view(Vec2 at) const {
        const Vec2 from_corner = {at.x - window_.corner.x, at.y - window_.corner.y};
        return std::min(from_corner.x, from_corner.y) >= 0 && from_corner.x < window_.size.x &&
               from_corner.y < window_.size.y;
    }

    HWY_NOINLINE void draw() {
        with_pen(window_, batch_, painter_, [this](auto pen) {
            std::uint8_t* const pixels = window_.pixels;
            const Color* const colors = batch_.color.data();
            const std::uint32_t* const details = batch_.detail.data();
            for (std::size_t n = 0, count = std::exchange(count_, 0); n < count; ++n) {
                const auto i = static_cast<std::size_t>(marks_[n]);
                pen.dip(colors[i], details[i]) ? pen.dot(pixels + offsets_[n]) : painter_.draw_mark(i);
            }
        });
    }

    Window window_;
    const Batch& batch_;
    Painter& painter_;
    Found offsets_;
    Found marks_;
    std::size_t count_ = 0;
};

} // namespace

void stamp_dots(const Window& window, const Batch& batch, Painter& painter) {
    Dots dots(window, batch, painter);
    batch.kind == MarkKind::pixels ? dots.draw_pixels() : dots.draw_streaks();
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
