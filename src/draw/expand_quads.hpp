// Turning quads into vertices.
#pragma once

#include "draw/frame_places.hpp"
#include "simd/target.hpp"

namespace motes::detail {

/// What all the vertices of a batch have in common.
struct VertexStyle {
    Vec2 origin;
    float zoom;
    Bounds plain;             ///< The texture coordinates of a mark that has no sprite.
    std::uint32_t color_mask; ///< For the bits of each colour.
    bool may_overlap;         ///< The rectangles of one opaque mark may.
};

/// Writes four vertices for each mark of a batch of quads. Its columns must be readable for max_lanes past their end,
/// and there must be room for as many more quads.
void expand_quads(Target target, const Batch& batch, const VertexStyle& style, Vertex* vertices);

} // namespace motes::detail
