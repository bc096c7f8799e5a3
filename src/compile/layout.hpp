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
    explicit Layout(ColumnSet columns = 0) {
        for (std::size_t i = 0; columns >> i != 0; ++i) {
            if ((columns >> i & 1U) != 0) {
                add(static_cast<Column>(i));
            }
        }
    }

    /// It takes the last place, which is new.
    void add(Column column) {
        assert(!has(column));
        set_ |= set_of(column);
        columns_[count_] = column;
        places_[static_cast<std::size_t>(column)] = count_++;
    }

    bool has(Column column) const { return (set_ & set_of(column)) != 0; }
    ColumnSet set() const { return set_; }
    std::size_t place_of(Column column) const {
        assert(has(column));
        return places_[static_cast<std::size_t>(column)];
    }
    std::size_t places() const { return count_; }
    /// In the order they were added.
    std::span<const Column> columns() const { return {columns_.data(), count_}; }

private:
    ColumnSet set_ = 0;
    std::array<Column, column_count> columns_ = {};
    std::array<std::uint8_t, column_count> places_ = {};
    std::uint8_t count_ = 0;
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
