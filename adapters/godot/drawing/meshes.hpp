// Making Godot's meshes.
#pragma once

#include "godot/drawing/server.hpp"

#include <motes/draw_list.hpp>

namespace motes::godot {

/// For the shaders that read a MarkSheet.
OwnedRid make_numbered_quads(std::size_t count);

/// A multimesh whose instances all lie in one place.
OwnedRid make_copies(Rid mesh, std::size_t count);

/// Replaces its triangles with a Mesh's, in straight alpha. A material's values become CUSTOM0. `place` takes the
/// view's pixels to the item's coordinates, and `uv_of` gives each vertex its UV.
void fill_mesh(Rid mesh, const Mesh& triangles, const Transform& place,
               const std::function<Vec2(const Vertex&)>& uv_of);

} // namespace motes::godot
