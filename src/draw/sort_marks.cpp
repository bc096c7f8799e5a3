// A counting sort by rows of world pixels. Finer steps would show no better, and would cut the list into a batch for
// every mark.
#include "draw/sort_marks.hpp"

#include <cmath>
#include <cstring>
#include <numeric>

namespace motes::detail {
namespace {

bool look_the_same(const Batch& a, const Batch& b) {
    return a.kind == b.kind && a.blend == b.blend && a.filter == b.filter && a.layer == b.layer &&
           a.sprite.get() == b.sprite.get() && a.frame.empty() == b.frame.empty() && a.camera == b.camera &&
           a.adds_light == b.adds_light && a.material == b.material && a.passes == b.passes &&
           a.instance == b.instance &&
           std::equal(a.palette.begin(), a.palette.end(), b.palette.begin(), b.palette.end());
}

} // namespace

// A view that is zoomed far out has rows of several pixels, so that there are never very many.
struct MarkSorter::Rows {
    explicit Rows(float sees) : furthest(2 * sees + 4096) {
        while (furthest / height > 32768) {
            height *= 2;
        }
    }

    // NaN is taken for the furthest back.
    std::int32_t of(float ground) const {
        const float rows = std::min(furthest, std::max(-furthest, ground)) / height;
        const auto whole = static_cast<std::int32_t>(rows);
        return whole - (static_cast<float>(whole) > rows ? 1 : 0);
    }

    float furthest;
    float height = 1;
};

bool MarkSorter::sort(Array<Batch>& batches, std::size_t columns, float sees) {
    std::size_t marks = 0;
    for (const Batch& batch : batches) {
        marks += batch.size();
    }
    std::swap(batches, given_);
    const Rows rows(sees);
    std::int32_t first_row = 0;
    const bool fits = marks_.count() == columns && marks_.capacity() >= marks + max_lanes;
    bool ok = (fits || marks_.reset(columns, marks + marks / 4 + max_lanes)) && styles_.resize(given_.size()) &&
              style_of_mark_.resize(marks) && place_marks(rows, marks, first_row);
    if (ok) {
        find_styles();
        move_marks();
    }
    // Each row's entry has by now moved on to its end.
    for (std::size_t row = 0, first = 0; ok && first < marks; ++row) {
        const float ground = static_cast<float>(first_row + static_cast<std::int32_t>(row)) * rows.height;
        while (ok && first < row_starts_[row]) {
            std::size_t end = first + 1;
            while (end < row_starts_[row] && style_of_mark_[end] == style_of_mark_[first]) {
                ++end;
            }
            ok = batches.push_back(batch_of(first, end - first, ground));
            first = end;
        }
    }
    given_.clear();
    return ok;
}

bool MarkSorter::place_marks(const Rows& rows, std::size_t marks, std::int32_t& first_row) {
    if (!places_.resize(marks)) {
        return false;
    }
    auto* const own_rows = reinterpret_cast<std::int32_t*>(places_.data());
    std::int32_t* next = own_rows;
    for (std::size_t b = 0; b < given_.size(); ++b) {
        const std::size_t count = given_[b].size();
        next = grounds[b] == nullptr ? std::fill_n(next, count, rows.of(given_[b].ground))
                                     : std::transform(grounds[b], grounds[b] + count, next,
                                                      [rows](float ground) { return rows.of(ground); });
    }
    std::int32_t last_row = first_row = marks > 0 ? own_rows[0] : 0;
    for (const std::int32_t row : std::span(own_rows, marks)) {
        first_row = std::min(first_row, row);
        last_row = std::max(last_row, row);
    }
    if (!row_starts_.resize(static_cast<std::size_t>(last_row - first_row) + 2)) {
        return false;
    }
    std::fill(row_starts_.begin(), row_starts_.end(), 0);
    std::uint32_t* const starts = row_starts_.data();
    const std::int32_t top = first_row;
    for (std::size_t i = 0; i < marks; ++i) {
        starts[own_rows[i] - top + 1] += 1;
    }
    std::partial_sum(row_starts_.begin(), row_starts_.end(), starts);
    for (std::size_t i = 0; i < marks; ++i) {
        own_rows[i] = static_cast<std::int32_t>(starts[own_rows[i] - top]++);
    }
    return true;
}

// Marks of one style that are neighbours on a row share a batch, whatever their emitters. Only a few batches back are
// searched, since those of one effect are together and there may be very many.
void MarkSorter::find_styles() {
    constexpr std::size_t furthest = 32;
    for (std::size_t b = 0; b < given_.size(); ++b) {
        styles_[b] = static_cast<std::uint32_t>(b);
        for (std::size_t other = b; other-- > 0 && b - other <= furthest;) {
            if (look_the_same(given_[other], given_[b])) {
                styles_[b] = styles_[other];
                break;
            }
        }
    }
}

void MarkSorter::move_marks() {
    const std::uint32_t* places = places_.data();
    for (std::size_t b = 0; b < given_.size(); ++b) {
        const Batch& batch = given_[b];
        const auto move = [&](auto cells, MarkColumn column) {
            float* const to = cells.empty() ? nullptr : column_of(marks_, column);
            for (std::size_t i = 0; i < cells.size(); ++i) {
                std::memcpy(to + places[i], &cells[i], sizeof(float));
            }
        };
        move(batch.x, MarkColumn::x);
        move(batch.y, MarkColumn::y);
        move(batch.extent, MarkColumn::extent);
        move(batch.detail, MarkColumn::detail);
        move(batch.color, MarkColumn::color);
        move(batch.frame, MarkColumn::frame);
        move(batch.tail_x, MarkColumn::tail_x);
        move(batch.tail_y, MarkColumn::tail_y);
        for (std::size_t k = 0; k < mark_values; ++k) {
            move(batch.values[k], value_column(k));
        }
        for (const std::uint32_t* const end = places + batch.size(); places != end; ++places) {
            style_of_mark_[*places] = styles_[b];
        }
    }
}

Batch MarkSorter::batch_of(std::size_t first, std::size_t count, float ground) {
    Batch batch = given_[style_of_mark_[first]];
    point_at_marks(batch, marks_, first, count, !batch.frame.empty());
    batch.ground = ground;
    return batch;
}

} // namespace motes::detail
