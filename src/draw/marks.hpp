// Marks in memory.
#pragma once

#include "base/mark_bits.hpp"
#include "base/memory.hpp"
#include "motes/draw_list.hpp"
#include "simd/target.hpp"

#include <cassert>

namespace motes::detail {

/// The columns of a Batch, in the order that a ColumnStore holds them. A list has only as many as its emitters need.
enum class MarkColumn : std::uint8_t {
    x,
    y,
    extent,
    detail,
    color,
    frame,
    tail_x,
    tail_y,
    ground,              ///< For a sort: a y from the camera's.
    value,               ///< The first of `mark_values`.
    edge_color = tail_x, ///< Until a quad's dissolving edge is made a mark of its own.
};

inline constexpr std::size_t mark_values = 4;

constexpr MarkColumn value_column(std::size_t which) {
    return static_cast<MarkColumn>(static_cast<std::size_t>(MarkColumn::value) + which);
}

/// How many columns it takes to have that one.
constexpr std::size_t columns_up_to(MarkColumn column) {
    return static_cast<std::size_t>(column) + 1;
}

inline float* column_of(ColumnStore& marks, MarkColumn column) {
    assert(static_cast<std::size_t>(column) < marks.count());
    return marks[static_cast<std::size_t>(column)];
}

inline std::uint32_t* words_of(ColumnStore& marks, MarkColumn column) {
    return reinterpret_cast<std::uint32_t*>(column_of(marks, column));
}

/// Sets the columns of a batch whose kind and material are set.
inline void point_at_marks(Batch& batch, ColumnStore& marks, std::size_t first, std::size_t count, bool has_frames) {
    const auto cells = [&](MarkColumn which) { return std::span<const float>(column_of(marks, which) + first, count); };
    const auto words = [&](MarkColumn which) {
        return std::span<const std::uint32_t>(words_of(marks, which) + first, count);
    };
    batch.x = cells(MarkColumn::x);
    batch.y = cells(MarkColumn::y);
    batch.extent = words(MarkColumn::extent);
    batch.detail = words(MarkColumn::detail);
    batch.color = {reinterpret_cast<const Color*>(cells(MarkColumn::color).data()), count};
    if (has_frames) {
        batch.frame = words(MarkColumn::frame);
    }
    if (batch.kind == MarkKind::streaks || batch.kind == MarkKind::ribbons) {
        batch.tail_x = cells(MarkColumn::tail_x);
        batch.tail_y = cells(MarkColumn::tail_y);
    }
    for (std::size_t k = 0; k < mark_values && !batch.material.empty(); ++k) {
        batch.values[k] = cells(value_column(k));
    }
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
    std::size_t column_count = 0;

    /// Returns false if so many more would pass the limit, or memory runs out.
    bool make_room(std::uint64_t more) {
        if (used + more > most) {
            return false;
        }
        const std::size_t needed = used + static_cast<std::size_t>(more);
        if (needed + max_lanes <= columns.capacity() && columns.count() == column_count) {
            return true;
        }
        ColumnStore larger(columns.allocator());
        if (!larger.reset(column_count, needed + needed / 2 + max_lanes)) {
            return false;
        }
        if (used > 0) {
            larger.copy(0, columns, 0, used);
        }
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
