// The stated limits on input. Limits on single settings are in the field table.
#pragma once

#include <cstddef>
#include <cstdint>

namespace motes::detail::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20;
inline constexpr std::size_t effect_text_bytes = std::size_t{1} << 20;
inline constexpr std::size_t list_entries = 256;                 ///< Emitters, bursts, keys, picks and palette colours.
inline constexpr std::size_t points = 65536;                     ///< Of a polyline or a list of points.
inline constexpr std::size_t mask_pixels = std::size_t{1} << 20; ///< Those that are not transparent.
inline constexpr std::size_t params = 64;
inline constexpr std::size_t text_bytes = 1024; ///< A name, path or description.
inline constexpr std::size_t diagnostics = 100;
inline constexpr int image_side = 8192;
inline constexpr std::size_t frames = 4096; ///< Of one sprite, or of all that one emitter picks from.
inline constexpr std::size_t sprite_pixels = std::size_t{1} << 27; ///< In all the frames that an effect shows.
inline constexpr std::size_t copied_values = 100000;               ///< By all the `like` keys of a file.
inline constexpr std::size_t formula_bytes = 4096;
inline constexpr std::size_t formula_depth = 100;
/// These count a formula's numbers, names and operations, with each `let` name written out in full.
inline constexpr std::size_t terms_in_formula = 1024;
inline constexpr std::size_t terms_in_emitter = 8192;
inline constexpr std::size_t terms_in_effect = 65536;
inline constexpr std::size_t lets = 48;
inline constexpr std::size_t parent_values = 12; ///< That one emitter reads.
inline constexpr std::size_t include_depth = 8;
inline constexpr double formula_result = 1e15; ///< The largest magnitude of a product or a power.
inline constexpr double scale = 10000;
inline constexpr int blur_radius = 32;
inline constexpr double blur_fade_time = 10;
inline constexpr double blur_drift = 1e4;
inline constexpr int texture_side = 16384;
inline constexpr int grid_side = 32768;
inline constexpr std::size_t polygon_points = 256;
inline constexpr std::size_t chain_points = 1000000;
inline constexpr std::size_t colliders = 16000000; ///< With each wall of a chain.
inline constexpr int canvas_side = 16384;
inline constexpr double tile_overdraw = 256; ///< How often the copies of wrapped particles can cover a view.
inline constexpr double period_seconds = 600;
inline constexpr double seek_time = 1e6;
inline constexpr std::uint64_t seek_effort = 4000000000;
inline constexpr double number = 1e9; ///< The largest magnitude of any number from a file or the game.

/// How many items of a list are looked at. Validation refuses a longer one, and must not be slow to.
template <class List>
constexpr std::size_t listed(const List& items) {
    return items.size() < list_entries ? items.size() : list_entries;
}

} // namespace motes::detail::limits
