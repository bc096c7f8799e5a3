// The adapter's one shader program, and what it takes.
#pragma once

#include "opengl/api.hpp"

#include <motes/result.hpp>
#include <motes/types.hpp>

#include <array>

namespace motes::detail::gl {

/// One instance. `extent` and `detail` are as in a Batch.
struct QuadInstance {
    Vec2 position;
    Color color;
    std::array<std::uint16_t, 2> extent;
    std::array<std::uint16_t, 2> detail;
    std::array<std::uint16_t, 4> region; ///< x, y, width and height, in texels.
};

/// Triangles have no shape.
enum Attribute : unsigned { position_attribute, color_attribute, shape_attribute, region_attribute };

struct Program {
    Name name = 0;
    // The locations of its uniforms.
    int to_clip = 0;
    int placement = 0; ///< The list's origin and zoom.
    int is_instanced = 0;
    int image_size = 0; ///< Of the texture on unit 0, as is the next.
    int is_premultiplied = 0;
};

/// The caller deletes it.
Result<Program> make_program(const Api& gl);

} // namespace motes::detail::gl
