// Putting a list's marks in order of y.
#pragma once

#include "draw/marks.hpp"

namespace motes::detail {

/// It holds the sorted marks, and memory to reuse.
class MarkSorter {
public:
    explicit MarkSorter(const Allocator& allocator)
        : grounds(allocator), marks_(allocator), given_(allocator), styles_(allocator), style_of_mark_(allocator),
          places_(allocator), row_starts_(allocator) {}

    /// For each batch, its marks' column of grounds; or null if all are at the batch's own `ground`.
    Array<const float*> grounds;

    /// Replaces the batches with ones that are each on one row. Grounds that are far outside the view, which reaches
    /// `sees` from the camera, count as equal. Returns false if memory runs out.
    [[nodiscard]] bool sort(Array<Batch>& batches, std::size_t columns, float sees);

private:
    struct Rows;

    bool place_marks(const Rows& rows, std::size_t marks, std::int32_t& first_row);
    void find_styles();
    void move_marks();
    Batch batch_of(std::size_t first, std::size_t count, float ground);

    ColumnStore marks_;
    Array<Batch> given_;
    Array<std::uint32_t> styles_; ///< For each of those, the first that looks the same.
    Array<std::uint32_t> style_of_mark_;
    Array<std::uint32_t> places_; ///< Where each of their marks goes.
    Array<std::uint32_t> row_starts_;
};

} // namespace motes::detail
