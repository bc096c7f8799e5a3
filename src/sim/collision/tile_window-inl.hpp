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
        : grid_(shape.data->grid()), origin_(shape.solid.place),
          per_pixel_(constant(Point(1 / shape.solid.size.x, 1 / shape.solid.size.y))),
          end_(constant(Point(grid_.columns, grid_.rows))),
          rounding_(in_cells(sides_of(constant(shape.solid.place)) * constant(8 * skin_per_pixel))),
          bytes_(shape.data->own_tiles()) {
        const auto [columns, rows] = shape.data->owns_tiles()
                                         ? std::array{CellRange{0, grid_.columns - 1}, CellRange{0, grid_.rows - 1}}
                                         : cells_about(packet);
        if (!shape.data->owns_tiles()) {
            // So many cells can be copied in the time that one particle's are looked up.
            constexpr std::size_t cells_worth_a_particle = 16;
            auto* const copy = reinterpret_cast<std::uint8_t*>(scratch);
            const bool is_worth_it =
                window_bytes(columns, rows) <= std::min(room * sizeof(float), cells_worth_a_particle * packet.count);
            bytes_ = is_worth_it ? copy : nullptr;
            if (is_worth_it) {
                fill_window(grid_, columns, rows, copy);
            }
        }
        corner_ = constant(Point(columns.first - 1, rows.first - 1));
        pitch_ = word(static_cast<std::uint32_t>(window_pitch(columns)));
    }

    /// A point, measured in cells from the grid's origin.
    HWY_INLINE Pair in_cells(const Pair& point) const {
        const Pair offset = origin_.to(point);
        return {offset.x * per_pixel_.x, offset.y * per_pixel_.y};
    }

    /// A length, in cells along each axis.
    HWY_INLINE Pair in_cells(V length) const { return {length * per_pixel_.x, length * abs(per_pixel_.y)}; }

    /// About two points and a margin, all in cells.
    HWY_INLINE CellBox cells_of(const Pair& a, const Pair& b, const Pair& margin) const {
        const auto cell = [](V at, V end) { return hn::Floor(min(max(at, splat(-1)), end)); };
        return {{cell(min(a.x, b.x) - margin.x, end_.x), cell(min(a.y, b.y) - margin.y, end_.y)},
                {cell(max(a.x, b.x) + margin.x, end_.x), cell(max(a.y, b.y) + margin.y, end_.y)}};
    }

    /// The tiles at the corners of each box that is wanted, in four bits each. From the lowest, they are the first and
    /// last rows of its first column, and then those of its last. A last row or column that is also the first gives 0.
    HWY_INLINE U read(const CellBox& box, Mask is_wanted) const {
        const Pair spare = box.last - box.first;
        const Mask is_on_grid = hn::And(hn::And(is_wanted, min(box.last.x, box.last.y) >= splat(0)),
                                        hn::And(box.first.x < end_.x, box.first.y < end_.y));
        if (bytes_ == nullptr) {
            return read_one_by_one(grid_, box, is_on_grid);
        }
        const Mask is_quick = hn::And(is_on_grid, max(spare.x, spare.y) < splat(2));
        const auto whole = [](V cell) { return hn::BitCast(words, hn::ConvertTo(integers, cell)); };
        const U offset = (whole(box.first.y - corner_.y) * pitch_ + whole(box.first.x - corner_.x)) & where(is_quick);
        const V read = hn::GatherOffset(floats, reinterpret_cast<const float*>(bytes_), hn::BitCast(integers, offset));
        const U unwanted = (where(spare.y == splat(0)) & word(0xF0F0)) | (where(spare.x == splat(0)) & word(0xFF00));
        const U tiles = hn::AndNot(unwanted, bits_of(read) & where(is_quick) & word(0xFFFF));
        const Mask is_left = hn::AndNot(is_quick, is_on_grid);
        return hn::AllFalse(floats, is_left) ? tiles : tiles | read_one_by_one(grid_, box, is_left);
    }

    /// Likewise for a vector of a packet's own boxes.
    HWY_INLINE U read(const Packet& packet, std::size_t i) const {
        const Pair low = packet.lows()[i];
        return read(cells_of(in_cells(low), in_cells(packet.highs()[i]), rounding_), low.x < splat(HUGE_VALF));
    }

private:
    HWY_INLINE std::array<CellRange, 2> cells_about(const Packet packet) const {
        Pair low = {splat(HUGE_VALF), splat(HUGE_VALF)};
        Pair high = {splat(-HUGE_VALF), splat(-HUGE_VALF)};
        for (std::size_t i = 0; i < packet.count; i += lane_count) {
            const Mask is_there = packet.lows()[i].x < splat(HUGE_VALF);
            low = choose(is_there, {min(low.x, packet.lows()[i].x), min(low.y, packet.lows()[i].y)}, low);
            high = choose(is_there, {max(high.x, packet.highs()[i].x), max(high.y, packet.highs()[i].y)}, high);
        }
        const CellBox box = cells_of(in_cells(Pair{hn::MinOfLanes(floats, low.x), hn::MinOfLanes(floats, low.y)}),
                                     in_cells(Pair{hn::MaxOfLanes(floats, high.x), hn::MaxOfLanes(floats, high.y)}),
                                     rounding_ + Pair{splat(1), splat(1)});
        const auto range = [](V first, V last, int count) {
            return CellRange{std::clamp(static_cast<int>(hn::GetLane(first)), 0, count - 1),
                             std::clamp(static_cast<int>(hn::GetLane(last)), 0, count - 1)};
        };
        return {range(box.first.x, box.last.x, grid_.columns), range(box.first.y, box.last.y, grid_.rows)};
    }

    static HWY_NOINLINE U read_one_by_one(const TileGrid& grid, const CellBox box, Mask which) {
        const std::array cells = {LaneValues(box.first.x), LaneValues(box.last.x), LaneValues(box.first.y),
                                  LaneValues(box.last.y)};
        std::array<std::uint32_t, lane_count> tiles = {};
        for_each_lane(which, [&](std::size_t lane) {
            const CellRange columns = {static_cast<int>(cells[0][lane]), static_cast<int>(cells[1][lane])};
            const CellRange rows = {static_cast<int>(cells[2][lane]), static_cast<int>(cells[3][lane])};
            tiles[lane] = std::max(columns.count(), rows.count()) <= 2 ? corner_tiles(grid, columns, rows)
                          : is_near_tiles(grid, columns, rows)         ? many_tiles
                                                                       : 0;
        });
        return hn::LoadU(words, tiles.data());
    }

    const TileGrid& grid_;
    Origin origin_;
    Pair per_pixel_;
    Pair end_;           // The numbers of columns and rows.
    Pair rounding_;      // In cells: how far off a place near the origin of the world can come out.
    Pair corner_ = end_; // The column and row of the first byte.
    U pitch_ = word(0);
    const std::uint8_t* bytes_; // A window, or null.
};

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
