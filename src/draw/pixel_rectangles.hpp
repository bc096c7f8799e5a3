// Pixels, circles and streaks as the rectangles of a Mesh.
#pragma once

#include "base/memory.hpp"
#include "draw/expand_quads.hpp"

namespace motes::detail {

/// Returns false if so many more would pass the limit of a Mesh, or memory runs out.
[[nodiscard]] inline bool make_room_for_rectangles(Array<Vertex>& vertices, std::size_t more) {
    constexpr std::size_t most = std::size_t{1} << 24U;
    return vertices.size() / 4 + more <= most + max_lanes && vertices.reserve(vertices.size() + 4 * more);
}

/// Appends those that are in a view of that size. Returns false likewise.
[[nodiscard]] bool add_pixel_rectangles(const Batch& batch, const VertexStyle& style, Size view,
                                        Array<Vertex>& vertices);

} // namespace motes::detail
