// Names for the fields of Batch::extent and Batch::detail, which draw_list.hpp lays out.
#pragma once

#include <cstdint>

namespace motes::detail {

/// Of an extent, the width; of a detail, the rotation. The height and the palette entry come above it.
inline constexpr std::uint32_t low_field = 0xFFFF;
inline constexpr std::uint32_t entry_bits = 0x7FFF;
inline constexpr std::uint32_t mirror_bit = 1U << 31U; ///< For a rung, it starts a ribbon.
inline constexpr std::uint32_t extent_fractions = 0x000F000F;

inline constexpr float extent_unit = 1.0F / 16;
inline constexpr float largest_extent = low_field * extent_unit;

} // namespace motes::detail
