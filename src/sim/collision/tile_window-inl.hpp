// Reading the tiles about many particles, a vector at a time. Compiled once for each target.

#if defined(MOTES_COLLISION_TILE_WINDOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_COLLISION_TILE_WINDOW_INL
#undef MOTES_COLLISION_TILE_WINDOW_INL
#else
#define MOTES_COLLISION_TILE_WINDOW_INL
#endif

#include "sim/collision/tile_grid.hpp"

#include "sim/collision/packets-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// The cells that a box touches, from its first column and row to its last. All beyond a side of the grid is one cell.
struct CellBox {
    Pair first;
    Pair last;
};

/// What `TileWindow::read` gives for a box that is over more than two cells either way, unless they are all empty.
inline constexpr std::uint32_t many_tiles = 0xFFFF;

class TileWindow {
public:
    /// How many floats it can need for a copy.
    static constexpr std::size_t room = 2 * block_size;

    /// A gather from the game's own array could read past its end. So the cells about the whole packet are copied to
    /// `scratch`, unless there are more of them than that is worth. Only boxes within the packet's can then be read.
    HWY_INLINE TileWindow(const Shape& shape, const Packet& packet, float* scratch)
        : grid_(shape.data->grid()),
          origin_(shape.solid.place), per_pixel_{to_float(1 / shape.solid.size.x), to_float(1 / shape.solid.size.y)},
          columns_{0, grid_.columns - 1}, rows_{0, grid_.rows - 1}, bytes_(shape.data->own_tiles()) {
        if (!shape.data->owns_tiles()) {
            copy_about(packet, reinterpret_cast<std::uint8_t*>(scratch));
        }
    }

    /// A point, measured in cells from the grid's origin.
    HWY_INLINE Pair in_cells(const Pair& point) const {
        const Pair offset = measured_from(origin_, point);
        return {offset.x * splat(per_pixel_.x), offset.y * splat(per_pixel_.y)};
    }

    /// A length, in cells along each axis.
    HWY_INLINE Pair in_cells(V length) const {
        return {length * splat(per_pixel_.x), length * splat(std::abs(per_pixel_.y))};
    }

    /// About two points and a margin, all in cells.
    HWY_INLINE CellBox cells_of(const Pair& a, const Pair& b, const Pair& margin) const {
        const auto cell = [](V at, int count) { return floor(clamp(at, -1, static_cast<float>(count))); };
        return {{cell(min(a.x, b.x) - margin.x, grid_.columns), cell(min(a.y, b.y) - margin.y, grid_.rows)},
                {cell(max(a.x, b.x) + margin.x, grid_.columns), cell(max(a.y, b.y) + margin.y, grid_.rows)}};
    }

    /// The tiles at the corners of each box that is wanted, in four bits each. From the lowest, they are the first and
    /// last rows of its first column, and then those of its last.
    HWY_INLINE U read(const CellBox& box, Mask is_wanted) const {
        const Pair spare = box.last - box.first;
        const Mask is_on_grid =
            hn::And(hn::And(is_wanted, min(box.last.x, box.last.y) >= splat(0)),
                    hn::And(box.first.x < constant(grid_.columns), box.first.y < constant(grid_.rows)));
        const Mask is_quick = hn::And(is_on_grid, max(spare.x, spare.y) < splat(bytes_ != nullptr ? 2 : 0));
        const auto where = [](Mask mask) { return bits_of(hn::VecFromMask(floats, mask)); };
        U tiles = word(0);
        if (bytes_ != nullptr) {
            const auto whole = [](V cell, int first) {
                return round_to_low_bits(cell - constant(first - 1)) & word(0xFFFF);
            };
            const U offset =
                whole(box.first.y, rows_.first) * word(static_cast<std::uint32_t>(window_pitch(columns_))) +
                whole(box.first.x, columns_.first);
            const V read = hn::GatherOffset(floats, reinterpret_cast<const float*>(bytes_),
                                            hn::BitCast(integers, offset & where(is_quick)));
            const U one_row = where(spare.y == splat(0));
            const U one_column = where(spare.x == splat(0));
            tiles = bits_of(read) & where(is_quick) & word(0xFFFF);
            tiles = hn::AndNot(one_row & word(0xF0F0), tiles) | (one_row & hn::ShiftLeft<4>(tiles & word(0x0F0F)));
            tiles = hn::AndNot(one_column & word(0xFF00), tiles) | (one_column & hn::ShiftLeft<8>(tiles & word(0xFF)));
        }
        const Mask is_left = hn::AndNot(is_quick, is_on_grid);
        return hn::AllFalse(floats, is_left) ? tiles : tiles | read_one_by_one(box, is_left);
    }

private:
    HWY_NOINLINE void copy_about(const Packet& packet, std::uint8_t* to) {
        Pair low = {splat(HUGE_VALF), splat(HUGE_VALF)};
        Pair high = {splat(-HUGE_VALF), splat(-HUGE_VALF)};
        for (std::size_t i = 0; i < packet.count; i += lane_count) {
            const Mask is_there = packet.lows()[i].x < splat(HUGE_VALF);
            low = choose(is_there, {min(low.x, packet.lows()[i].x), min(low.y, packet.lows()[i].y)}, low);
            high = choose(is_there, {max(high.x, packet.highs()[i].x), max(high.y, packet.highs()[i].y)}, high);
        }
        const CellBox box = cells_of(in_cells(Pair{hn::MinOfLanes(floats, low.x), hn::MinOfLanes(floats, low.y)}),
                                     in_cells(Pair{hn::MaxOfLanes(floats, high.x), hn::MaxOfLanes(floats, high.y)}),
                                     {splat(1), splat(1)});
        const auto range = [](V first, V last, int count) {
            return CellRange{std::clamp(static_cast<int>(hn::GetLane(first)), 0, count - 1),
                             std::clamp(static_cast<int>(hn::GetLane(last)), 0, count - 1)};
        };
        columns_ = range(box.first.x, box.last.x, grid_.columns);
        rows_ = range(box.first.y, box.last.y, grid_.rows);
        // So many cells can be copied in the time that one particle's are looked up.
        constexpr std::size_t cells_worth_a_particle = 16;
        const std::size_t most = std::min(room * sizeof(float), cells_worth_a_particle * packet.count);
        bytes_ = window_bytes(columns_, rows_) <= most ? to : nullptr;
        if (bytes_ != nullptr) {
            fill_window(grid_, columns_, rows_, to);
        }
    }

    HWY_NOINLINE U read_one_by_one(const CellBox& box, Mask which) const {
        const std::array cells = {LaneValues(box.first.x), LaneValues(box.last.x), LaneValues(box.first.y),
                                  LaneValues(box.last.y)};
        std::array<std::uint32_t, lane_count> tiles = {};
        for_each_lane(which, [&](std::size_t lane) {
            const CellRange columns = {static_cast<int>(cells[0][lane]), static_cast<int>(cells[1][lane])};
            const CellRange rows = {static_cast<int>(cells[2][lane]), static_cast<int>(cells[3][lane])};
            tiles[lane] = std::max(columns.count(), rows.count()) <= 2 ? corner_tiles(grid_, columns, rows)
                          : is_near_tiles(grid_, columns, rows)        ? many_tiles
                                                                       : 0;
        });
        return hn::LoadU(words, tiles.data());
    }

    const TileGrid& grid_;
    Point origin_;
    Vec2 per_pixel_;
    CellRange columns_; // Those that `bytes_` has.
    CellRange rows_;
    const std::uint8_t* bytes_; // A window, or null.
};

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
