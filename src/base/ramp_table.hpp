// Colours that are fixed when an effect is loaded, as the bytes that a picture is made with.
#pragma once

#include "base/color.hpp"
#include "motes/value.hpp"

#include <array>
#include <span>

namespace motes::detail {

/// It must be no parameter, and any index must be in the palette. So too for each key of a ramp.
SourceColor color_of(const Swatch& swatch, std::span<const Color> palette);

/// A ramp at each 255th of its length.
class RampTable {
public:
    RampTable(const Ramp& ramp, std::span<const Color> palette);

    SourceColor operator[](std::size_t place) const { return colors_[place]; }
    /// The mean of those within `reach` of a place, which smooths the edge between two steps.
    Color around(int place, int reach) const;

private:
    std::array<SourceColor, 256> colors_;
    std::array<std::array<int, 4>, 257> sums_ = {}; // Of the channels before each place.
};

} // namespace motes::detail
