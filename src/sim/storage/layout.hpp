// Which columns some particles have, and where those lie in memory.
#pragma once

#include "compile/columns.hpp"

#include <array>
#include <cassert>
#include <cstdint>

namespace motes::detail {

/// The life of a vacant slot: below any age.
inline constexpr float vacant = -1e30F;

/// What a column holds for a particle that has been given no value for it.
constexpr float blank_cell(Column column) {
    return column == Column::life ? vacant : column == Column::own_size ? -1 : 0;
}

/// The columns that some particles have, in the order they are stored.
class Layout {
public:
    Layout() { places_.fill(absent); }

    void add(Column column) {
        assert(!has(column));
        places_[static_cast<std::size_t>(column)] = count_;
        columns_[count_++] = column;
    }

    bool has(Column column) const { return place_of(column) != absent; }
    std::size_t place_of(Column column) const { return places_[static_cast<std::size_t>(column)]; }
    std::size_t size() const { return count_; }
    Column operator[](std::size_t place) const { return columns_[place]; }

private:
    static constexpr std::uint8_t absent = 0xFF;

    std::array<Column, column_count> columns_ = {};
    std::array<std::uint8_t, column_count> places_;
    std::uint8_t count_ = 0;
};

/// Where some particles' columns begin.
struct Columns {
    const Layout* layout = nullptr;
    float* first = nullptr;
    std::size_t stride = 0;

    float* at_place(std::size_t place) const {
        assert(place < layout->size());
        return first + place * stride;
    }
    /// Null for a column that they lack.
    float* operator[](Column column) const {
        return layout->has(column) ? at_place(layout->place_of(column)) : nullptr;
    }
};

/// Removes a particle without a trace: it is not drawn again, and its end is no death.
inline void drop(const Columns& columns, std::size_t slot) {
    columns[Column::life][slot] = vacant;
    if (float* const start_ages = columns[Column::start_age]) {
        start_ages[slot] = -1;
    }
}

} // namespace motes::detail
