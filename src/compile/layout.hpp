// Which columns some particles have, and where those lie in memory.
#pragma once

#include "compile/columns.hpp"

#include <array>
#include <cassert>
#include <cstdint>
#include <span>

namespace motes::detail {

/// The life of a vacant slot: below any age.
inline constexpr float vacant = -1e30F;

/// What a column holds for a particle that has been given no value for it.
constexpr float blank_cell(Column column) {
    return column == Column::life ? vacant : column == Column::own_size || column == Column::lived ? -1 : 0;
}

/// Gives each of some columns a place in a store.
class Layout {
public:
    explicit Layout(ColumnSet columns = {}) { add(columns); }

    /// Those that it lacks take the last places.
    void add(ColumnSet columns) {
        const ColumnSet more = columns & ~set_;
        for (std::size_t word = 0; word < more.words.size(); ++word) {
            for (std::uint64_t left = more.words[word]; left != 0; left &= left - 1) {
                add(static_cast<Column>(64 * word + static_cast<std::size_t>(std::countr_zero(left))));
            }
        }
    }

    /// It takes the last place, which is new.
    void add(Column column) {
        assert(!has(column));
        set_ |= set_of(column);
        columns_[count_] = column;
        places_[static_cast<std::size_t>(column)] = ++count_;
    }

    bool has(Column column) const { return places_[static_cast<std::size_t>(column)] != 0; }
    ColumnSet set() const { return set_; }
    std::size_t place_of(Column column) const {
        assert(has(column));
        return places_[static_cast<std::size_t>(column)] - std::size_t{1};
    }
    std::size_t places() const { return count_; }
    /// In the order they were added.
    std::span<const Column> columns() const { return {columns_.data(), count_}; }

private:
    ColumnSet set_;
    std::array<std::uint8_t, column_count> places_ = {}; // From 1, or 0 for a column that it lacks.
    std::uint8_t count_ = 0;
    std::array<Column, column_count> columns_ = {};
};

/// Where some particles' columns begin.
struct Columns {
    const Layout* layout = nullptr;
    float* first = nullptr;
    std::size_t stride = 0;

    /// Null for a column that they lack.
    float* operator[](Column column) const {
        return layout->has(column) ? first + layout->place_of(column) * stride : nullptr;
    }
};

} // namespace motes::detail
