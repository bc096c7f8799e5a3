#include "sim/interaction/neighbours.hpp"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/interaction/neighbours.cpp"
#include <hwy/foreach_target.h>

#include "sim/interaction/scan-inl.hpp"
#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

constexpr std::uint32_t cells_aside = 2;
constexpr std::uint32_t record_bytes = 16;

HWY_INLINE Pair ahead(const Courses& courses, std::size_t i) {
    return Pair{load(courses.x + i), load(courses.y + i)} + PairColumn{courses.vx, courses.vy}[i] * splat(courses.lead);
}

HWY_INLINE U column_of(V x, float radius) {
    return cell_number(x * splat(cells_aside / radius));
}

HWY_INLINE U row_of(V y, float radius) {
    return cell_number(y * splat(1 / radius));
}

HWY_INLINE U cell_in(const CellGrid& grid, const Pair& at) {
    const U number = row_of(at.y, grid.radius) * word(grid.pitch) + column_of(at.x, grid.radius);
    return (number - word(grid.origin)) & word(grid.mask);
}

CellGrid lay_grid(const Courses& courses, float radius) {
    constexpr auto fastest = static_cast<float>(limits::number);
    Pair low = {splat(HUGE_VALF), splat(HUGE_VALF)};
    Pair high = {splat(-HUGE_VALF), splat(-HUGE_VALF)};
    for (std::size_t i = 0; i < round_up(courses.count, max_lanes); i += lane_count) {
        for (float* const speeds : {courses.vx + i, courses.vy + i}) {
            store(speeds,
                  hn::IfThenElseZero(abs(load(speeds)) >= splat(negligible), clamp(load(speeds), -fastest, fastest)));
        }
        const Pair at = ahead(courses, i);
        low = {min(at.x, low.x), min(at.y, low.y)};
        high = {max(at.x, high.x), max(at.y, high.y)};
    }
    const std::uint32_t left = hn::GetLane(column_of(hn::MinOfLanes(floats, low.x), radius)) - cells_aside;
    const std::uint32_t top = hn::GetLane(row_of(hn::MinOfLanes(floats, low.y), radius)) - 1;
    const std::uint32_t columns =
        hn::GetLane(column_of(hn::MaxOfLanes(floats, high.x), radius)) - left + cells_aside + 1;
    const std::uint32_t rows = hn::GetLane(row_of(hn::MaxOfLanes(floats, high.y), radius)) - top + 2;
    if (std::uint64_t{columns} * rows <= 8 * std::uint64_t{courses.count} + 256) {
        return {radius, columns, top * columns + left, ~0U, columns * rows};
    }
    // A pitch in the golden ratio to the table keeps any number of rows about as far apart as they can be.
    const auto cells = static_cast<std::uint32_t>(std::bit_ceil(4 * courses.count + 64));
    return {radius, static_cast<std::uint32_t>(cells * (std::numbers::phi - 1)) | 1U, 0, cells - 1, cells};
}

class NeighbourLister {
public:
    explicit NeighbourLister(const NeighbourSearch& search)
        : search_(search), grid_(search.grid),
          blank_(static_cast<std::uint32_t>(round_up(search.count, max_lanes)) * record_bytes) {}

    HWY_INLINE void list_group(std::size_t first) const {
        std::array<std::uint32_t, max_lanes> cells;
        for (std::size_t lane = 0; lane < max_lanes; lane += lane_count) {
            const Pair at = {load(search_.x + first + lane), load(search_.y + first + lane)};
            hn::StoreU(cell_in(grid_, at), words, &cells[lane]);
        }
        std::uint32_t* list = search_.lists.of(first);
        for (std::size_t i = first; i < first + max_lanes; ++i, list += NeighbourLists::length) {
            std::size_t count = i < search_.count ? find(static_cast<std::uint32_t>(i), cells[i - first], list) : 0;
            if (count > NeighbourLists::length) {
                count = thin(i, list, count);
            }
            for (std::size_t k = 0; k < NeighbourLists::length; k += lane_count) {
                hn::StoreU(word(blank_), words, list + count + k);
            }
            search_.lists.counts[i] = static_cast<std::uint8_t>(count);
        }
    }

private:
    static constexpr std::uint32_t most_candidates = 64;
    static_assert(most_candidates + 2 * max_lanes <= max_lanes * (NeighbourLists::columns - NeighbourLists::length));

    struct Stretch {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    HWY_INLINE std::uint32_t first_cell(std::uint32_t cell, std::uint32_t row) const {
        return (cell + (row - 1) * grid_.pitch - cells_aside) & grid_.mask;
    }

    HWY_INLINE std::size_t find(std::uint32_t self, std::uint32_t cell, std::uint32_t* list) const {
        constexpr std::uint32_t across = 2 * cells_aside + 1;
        const std::array firsts = {first_cell(cell, 0), first_cell(cell, 1), first_cell(cell, 2)};
        if (std::max({firsts[0], firsts[1], firsts[2]}) + across > grid_.cells) {
            return find_slowly(self, cell, list);
        }
        const auto stretch_of = [&](std::size_t row) MOTES_INLINE_LAMBDA {
            return Stretch{grid_.starts[firsts[row]], grid_.starts[firsts[row] + across]};
        };
        const Stretch above = stretch_of(0);
        const Stretch beside = stretch_of(1);
        const Stretch below = stretch_of(2);
        if (above.end - above.first + beside.end - beside.first + below.end - below.first > most_candidates) {
            return find_slowly(self, cell, list);
        }
        const Pair at = {splat(search_.x[self]), splat(search_.y[self])};
        std::uint32_t* next = add_near<false>(at, above, self, list);
        next = add_near<true>(at, beside, self, next);
        return static_cast<std::size_t>(add_near<false>(at, below, self, next) - list);
    }

    // A batch is enough for nearly every stretch, so that the loop's branch is seldom mispredicted.
    template <bool holds_self>
    HWY_INLINE std::uint32_t* add_near(const Pair& at, Stretch stretch, std::uint32_t self, std::uint32_t* next) const {
        constexpr std::uint32_t batch = lane_count > 4 ? 16 : 12;
        std::uint32_t first = stretch.first;
        do {
            std::uint32_t wanted = (1U << std::min(stretch.end - first, batch)) - 1;
            wanted &= holds_self ? ~(1U << std::min(self - first, batch)) : ~0U;
            HWY_UNROLL(3)
            for (std::uint32_t lane = 0; lane < batch; lane += lane_count) {
                const Pair way = Pair{load(search_.x + first + lane), load(search_.y + first + lane)} - at;
                const std::uint32_t near =
                    lane_bits(way.dot(way) < splat(grid_.radius * grid_.radius)) & wanted >> lane;
                hn::StoreU(hn::ShiftLeft<4>(Compactor::order_for(near) + word(first + lane)), words, next);
                next += hwy::PopCount(near);
            }
            first += batch;
        } while (first < stretch.end);
        return next;
    }

    // For stretches that run over the end of the table, or hold too many. It looks at an even sample.
    HWY_NOINLINE std::size_t find_slowly(std::uint32_t self, std::uint32_t cell, std::uint32_t* list) const {
        std::array<Stretch, 6> stretches;
        std::uint64_t total = 0;
        for (std::uint32_t row = 0; row < 3; ++row) {
            const std::uint32_t end = first_cell(cell, row) + 2 * cells_aside + 1;
            stretches[row] = {grid_.starts[first_cell(cell, row)], grid_.starts[std::min(end, grid_.cells)]};
            stretches[3 + row] = {0, grid_.starts[end - std::min(end, grid_.cells)]};
            total += stretches[row].end - stretches[row].first + stretches[3 + row].end;
        }
        const auto stride = static_cast<std::uint32_t>((total + most_candidates - 1) / most_candidates);
        std::uint32_t skipped = chance_of(self) % stride;
        std::size_t count = 0;
        for (const Stretch stretch : stretches) {
            std::uint32_t other = stretch.first + skipped;
            for (; other < stretch.end; other += stride) {
                const float x = search_.x[other] - search_.x[self];
                const float y = search_.y[other] - search_.y[self];
                list[count] = other * record_bytes;
                count += other != self && x * x + y * y < grid_.radius * grid_.radius ? 1 : 0;
            }
            skipped = other - stretch.end;
        }
        return count;
    }

    // To keep the first would push a crowd one way.
    HWY_NOINLINE std::size_t thin(std::size_t self, std::uint32_t* list, std::size_t count) const {
        const std::size_t start = chance_of(self) % count;
        for (std::size_t k = 0; k < NeighbourLists::length; ++k) {
            list[k] = list[(k * count + start) / NeighbourLists::length];
        }
        return NeighbourLists::length;
    }

    std::uint32_t chance_of(std::size_t self) const {
        return detail::mix(static_cast<std::uint32_t>(self) +
                           bit_copy<std::uint32_t>(search_.x[self] + search_.y[self]));
    }

    const NeighbourSearch search_;
    const CellGrid& grid_;
    std::uint32_t blank_;
};

} // namespace

std::optional<CellGrid> sort_by_cell_kernel(const Courses& courses, float radius, Array<std::uint32_t>& table,
                                            std::uint32_t* places) {
    CellGrid grid = lay_grid(courses, radius);
    table.clear();
    if (!table.resize(std::size_t{grid.cells} + 2)) {
        return std::nullopt;
    }
    std::fill(table.begin(), table.end(), 0U);
    const std::size_t count = courses.count;
    for (std::size_t i = 0; i < count; i += lane_count) {
        hn::StoreU(cell_in(grid, ahead(courses, i)), words, places + i);
    }
    // Each cell's count is kept two entries on, and its next place one on. That leaves its start in its own.
    std::uint32_t* const starts = table.data();
    for (std::size_t i = 0; i < count; ++i) {
        starts[places[i] + 2] += 1;
    }
    std::partial_sum(table.begin(), table.end(), starts);
    for (std::size_t i = 0; i < count; ++i) {
        places[i] = starts[places[i] + 1]++;
    }
    grid.starts = starts;
    return grid;
}

void look_ahead_kernel(const Courses& courses, float* x, float* y) {
    const std::size_t padded = round_up(courses.count, max_lanes);
    for (std::size_t i = 0; i < padded; i += lane_count) {
        PairColumn{x, y}.set(i, ahead(courses, i));
    }
    std::fill_n(x + padded, max_lanes, nowhere);
    std::fill_n(y + padded, max_lanes, nowhere);
}

void list_neighbours_kernel(const NeighbourSearch& search, std::size_t first, std::size_t end) {
    const NeighbourLister lister(search);
    for (; first < end; first += max_lanes) {
        lister.list_group(first);
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

std::optional<CellGrid> sort_by_cell(Target target, const Courses& courses, float radius, Array<std::uint32_t>& cells,
                                     std::uint32_t* places) {
    return MOTES_FOR_TARGET(sort_by_cell_kernel, target)(courses, radius, cells, places);
}

void look_ahead(Target target, const Courses& courses, float* x, float* y) {
    MOTES_FOR_TARGET(look_ahead_kernel, target)(courses, x, y);
}

void list_neighbours(Target target, const NeighbourSearch& search, std::size_t first, std::size_t end) {
    MOTES_FOR_TARGET(list_neighbours_kernel, target)(search, first, end);
}

} // namespace motes::detail
#endif
