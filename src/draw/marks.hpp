// Marks in memory.
#pragma once

#include "base/mark_bits.hpp"
#include "base/memory.hpp"
#include "motes/draw_list.hpp"
#include "simd/target.hpp"

#include <cassert>

namespace motes::detail {

/// The columns of a Batch, in the order that a ColumnStore holds them. A list that needs neither tails nor frames
/// lacks the last two.
enum class MarkColumn : std::uint8_t { x, y, extent, detail, color, tail_x, tail_y, frame = tail_x };

inline constexpr std::size_t mark_columns = 5;
inline constexpr std::size_t mark_columns_with_tails = 7;

inline float* column_of(ColumnStore& marks, MarkColumn column) {
    assert(static_cast<std::size_t>(column) < marks.count());
    return marks[static_cast<std::size_t>(column)];
}

inline void reverse_marks(ColumnStore& marks, std::size_t first, std::size_t count) {
    for (std::size_t c = 0; c < marks.count(); ++c) {
        auto* const cells = reinterpret_cast<std::uint32_t*>(marks[c]) + first;
        std::reverse(cells, cells + count);
    }
}

/// Marks whose number is not known beforehand.
struct ExtraMarks {
    /// A tiny tile in a huge view would have no end of copies. A list holds at most this many.
    static constexpr std::size_t most = std::size_t{1} << 22U;

    ColumnStore columns;
    std::size_t used = 0;

    /// Returns false if so many more would pass the limit, or memory runs out.
    bool make_room(std::uint64_t more) {
        if (used + more > most) {
            return false;
        }
        const std::size_t needed = used + static_cast<std::size_t>(more);
        if (needed + max_lanes <= columns.capacity()) {
            return true;
        }
        ColumnStore larger(columns.allocator());
        if (!larger.reset(mark_columns_with_tails, needed + needed / 2 + max_lanes)) {
            return false;
        }
        larger.copy(0, columns, 0, used);
        columns = std::move(larger);
        return true;
    }
};

/// No mark is further than this from the camera, so renderers can turn coordinates into integers without checks.
inline constexpr float farthest_mark = 1e8F;

struct Camera {
    Vec2 center = {};
    bool snap = true;
    Vec2 sees = {farthest_mark, farthest_mark}; ///< How far to each side a mark can be and still touch the view.
};

} // namespace motes::detail
