// The colours of an indexed file.
#pragma once

#include "bake/picture.hpp"

#include <cstdint>
#include <unordered_map>

namespace motes::detail::baking {

inline constexpr std::size_t table_size = 256;

/// Unless it has one. The entry has the colour of the first, so that a reader which ignores alpha sees no new one.
void add_clear_entry(std::vector<Color>& palette);

/// Finds the entries of pixels whose colours are in a palette. Of entries that are alike, the first is used.
class ColorTable {
public:
    /// It must have at most `table_size` colours.
    explicit ColorTable(std::span<const Color> palette);

    /// Returns false if the palette lacks a pixel's colour.
    bool look_up(const Image& image, std::vector<std::uint8_t>& indices) const;

private:
    std::unordered_map<std::uint32_t, std::uint8_t> entries_;
};

/// Leaves out colours that the image lacks, from the end, until the palette fits in a table. Empty if it cannot.
std::vector<Color> cut_to_fit(std::span<const Color> palette, const Image& image);

} // namespace motes::detail::baking
