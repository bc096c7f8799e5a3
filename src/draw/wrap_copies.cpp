#include "draw/wrap_copies.hpp"

#include "base/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/wrap_copies.cpp"
#include <hwy/foreach_target.h>

#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

constexpr std::size_t marks_at_a_time = 128;

// The copies of some marks along one axis: [first, first + count).
struct CopiesAlong {
    std::array<float, marks_at_a_time> first;
    std::array<std::uint32_t, marks_at_a_time> count;

    // Returns the count.
    HWY_INLINE V find(std::size_t i, V head, V tail, V reach, float size, float sees) {
        const V low = min(head, tail) - reach;
        const V high = max(head, tail) + reach;
        V nearest = splat(0);
        V copies = hn::IfThenElseZero(hn::And(high >= splat(-sees), low <= splat(sees)), splat(1));
        if (size != 0) {
            nearest = splat(0) - floor((splat(sees) + high) / splat(size));
            copies = clamp(floor((splat(sees) - low) / splat(size)) - nearest + splat(1), 0, float{ExtraMarks::most});
        }
        store(&first[i], nearest);
        hn::StoreU(hn::BitCast(words, hn::ConvertTo(integers, copies)), words, &count[i]);
        return copies;
    }
};

// The columns of some marks. Without tails, those are the positions again.
struct MarkCells {
    MarkCells(ColumnStore& store, std::size_t first, bool has_tails)
        : x(column_of(store, MarkColumn::x) + first), y(column_of(store, MarkColumn::y) + first),
          tail_x(has_tails ? column_of(store, MarkColumn::tail_x) + first : x),
          tail_y(has_tails ? column_of(store, MarkColumn::tail_y) + first : y),
          extent(column_of(store, MarkColumn::extent) + first), detail(column_of(store, MarkColumn::detail) + first),
          color(column_of(store, MarkColumn::color) + first), stride(store.capacity()) {}

    // For one that the store may lack.
    float* of(MarkColumn column) const { return x + static_cast<std::size_t>(column) * stride; }

    float *x, *y, *tail_x, *tail_y, *extent, *detail, *color;
    std::size_t stride;
};

// Where the copies of some marks go.
struct CopyPlan {
    CopiesAlong across;
    CopiesAlong down;
    std::array<float, marks_at_a_time> totals;
    std::array<float, marks_at_a_time> pixels; // About how many of the target's all the copies of each cover.

    HWY_INLINE void make(const MarkCells& marks, std::size_t count, const Tiling& tiling, const Coverage& coverage) {
        const V view = splat(coverage.view);
        for (std::size_t i = 0; i < count; i += lane_count) {
            const U extent = bits_of(load(marks.extent + i));
            const V width = convert(extent & word(low_field)) * splat(extent_unit);
            const V height = convert(hn::ShiftRight<16>(extent)) * splat(extent_unit);
            const V reach = (width + height) * splat(0.5F);
            const Pair head = {load(marks.x + i), load(marks.y + i)};
            const Pair tail = {load(marks.tail_x + i), load(marks.tail_y + i)};
            const V copies = across.find(i, head.x, tail.x, reach, tiling.size.x, tiling.sees.x) *
                             down.find(i, head.y, tail.y, reach, tiling.size.y, tiling.sees.y);
            // A circle or a thin streak is traced in world pixels, however small it is on the target.
            const V length = width + abs(tail.x - head.x) + abs(tail.y - head.y);
            const V area = length * height * splat(coverage.zoom * coverage.zoom);
            const V outline = length * splat(tiling.is_quad ? coverage.zoom : 1);
            store(&totals[i], copies);
            store(&pixels[i], copies * (min(area, view) + min(outline, view)));
        }
    }
};

HWY_INLINE V bits_in_every_lane(const float& cell) {
    return from_bits(word(bit_copy<std::uint32_t>(cell)));
}

// Each store may run on into the next row or mark, whose own then overwrite it.
template <bool has_tails>
class CopyWriter {
public:
    HWY_INLINE CopyWriter(const MarkCells& from, const CopyPlan& plan, const Tiling& tiling, const MarkCells& to)
        : from_(from), to_(to), plan_(plan), size_{splat(tiling.size.x), splat(tiling.size.y)},
          has_frames_(!has_tails && tiling.has_frames), values_(tiling.has_values ? mark_values : 0) {}

    HWY_INLINE void write(std::size_t count) {
        for (std::size_t i = 0; i < count; i += lane_count) {
            const V totals = load(&plan_.totals[i]);
            // This is usual where the view is no larger than the tile.
            if (hn::AllTrue(floats, totals <= splat(1))) {
                write_single_copies(i, Compactor(lane_bits(totals > splat(0)) & low_bits(count - i)));
                continue;
            }
            for (std::size_t mark = i; mark < std::min(i + lane_count, count); ++mark) {
                write_all_copies(mark);
            }
        }
    }

private:
    // `read(column)` gives the cells of the marks that are being copied.
    template <class Read>
    HWY_INLINE void write_looks(std::size_t at, const Read& read) const {
        store(to_.extent + at, read(from_.extent));
        store(to_.detail + at, read(from_.detail));
        store(to_.color + at, read(from_.color));
        if (has_frames_) {
            store(to_.of(MarkColumn::frame) + at, read(from_.of(MarkColumn::frame)));
        }
        for (std::size_t k = 0; k < values_; ++k) {
            store(to_.of(value_column(k)) + at, read(from_.of(value_column(k))));
        }
    }

    template <class Read>
    HWY_INLINE void write_places(std::size_t at, const Read& read, V column, V row) const {
        store(to_.x + at, read(from_.x) + column * size_.x);
        store(to_.y + at, read(from_.y) + row * size_.y);
        if constexpr (has_tails) {
            store(to_.tail_x + at, read(from_.tail_x) + column * size_.x);
            store(to_.tail_y + at, read(from_.tail_y) + row * size_.y);
        }
    }

    HWY_INLINE void write_single_copies(std::size_t first, const Compactor& seen) {
        const auto read = [&](const float* cells) MOTES_INLINE_LAMBDA { return seen(load(cells + first)); };
        write_looks(at_, read);
        write_places(at_, read, read(plan_.across.first.data()), read(plan_.down.first.data()));
        at_ += seen.count();
    }

    HWY_INLINE void write_all_copies(std::size_t mark) {
        const auto read = [&](const float* cells)
                              MOTES_INLINE_LAMBDA { return from_bits(word(bit_copy<std::uint32_t>(cells[mark]))); };
        const std::size_t columns = plan_.across.count[mark];
        const std::size_t end = at_ + columns * plan_.down.count[mark];
        for (std::size_t n = at_; n < end; n += lane_count) {
            write_looks(n, read);
        }
        for (V row = read(plan_.down.first.data()); at_ < end; at_ += columns, row = row + splat(1)) {
            V along = hn::Iota(floats, 0);
            for (std::size_t n = 0; n < columns; n += lane_count, along = along + splat(float{lane_count})) {
                write_places(at_ + n, read, read(plan_.across.first.data()) + along, row);
            }
        }
    }

    MarkCells from_;
    MarkCells to_;
    const CopyPlan& plan_;
    Pair size_;
    bool has_frames_;
    std::size_t values_;
    std::size_t at_ = 0;
};

} // namespace

void repeat_kernel(ColumnStore& marks, std::size_t first, std::size_t count, const Tiling& tiling, Coverage& coverage,
                   ExtraMarks& copies) {
    CopyPlan plan;
    for (const std::size_t end = first + count; first < end; first += marks_at_a_time) {
        const std::size_t wanted = std::min(marks_at_a_time, end - first);
        const MarkCells from(marks, first, tiling.has_tails);
        plan.make(from, wanted, tiling, coverage);

        // The first mark that would pass a limit ends it.
        std::size_t taken = 0;
        std::uint64_t total = 0;
        double left = coverage.left;
        for (; taken < wanted; ++taken) {
            const std::uint64_t more = std::uint64_t{plan.across.count[taken]} * plan.down.count[taken];
            left -= plan.pixels[taken];
            if (left < 0 || copies.used + total + more > ExtraMarks::most) {
                break;
            }
            total += more;
        }
        coverage.left = left;
        if (!copies.make_room(total)) {
            return;
        }
        const MarkCells to(copies.columns, copies.used, tiling.has_tails);
        if (tiling.has_tails) {
            CopyWriter<true>(from, plan, tiling, to).write(taken);
        } else {
            CopyWriter<false>(from, plan, tiling, to).write(taken);
        }
        copies.used += static_cast<std::size_t>(total);
        if (taken < wanted) {
            return;
        }
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

Coverage::Coverage(int width, int height, float view_zoom)
    : view(static_cast<float>(width) * static_cast<float>(height)), zoom(view_zoom),
      left(limits::tile_overdraw * std::max(double{view}, 65536.0)) {}

void repeat_marks(Target target, ColumnStore& marks, std::size_t first, std::size_t count, const Tiling& tiling,
                  Coverage& coverage, ExtraMarks& copies) {
    MOTES_FOR_TARGET(repeat_kernel, target)(marks, first, count, tiling, coverage, copies);
}

} // namespace motes::detail
#endif
