// The addon's shaders, in Godot's language.
#pragma once

#include <cstdint>
#include <string>

namespace motes::godot {

enum class Shader : std::uint8_t {
    // These expand the marks of a MarkSheet.
    cover,
    cover_unshaded,
    add,
    add_unshaded,
    subtract,
    subtract_unshaded,
    multiply,
    /// Godot has no screen mode. To multiply the negative of the target by that of the marks comes to the same.
    multiply_by_negative,
    // These two read the target, and draw ordinary triangles.
    negative,
    distortion, ///< A vertex's UV is the way to the place that it shows, in the item's coordinates.
    count,
};

// How the marks of one call are read: the bits of SheetEntry::flags.
inline constexpr int nearest_flag = 1;
inline constexpr int local_flag = 2; ///< They are in the item's coordinates, and not the canvas's.

inline constexpr int marks_in_a_row = 256;
inline constexpr int entries_in_a_row = 64;
inline constexpr int marks_in_an_instance = 2048;

std::string source_of(Shader shader);

} // namespace motes::godot
