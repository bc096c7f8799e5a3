// Bloom and distortion, which are smooth enough to be worked out on texels of several pixels.
#pragma once

#include "motes/effect_def.hpp"
#include "raster/post/pass_picture.hpp"
#include "raster/post/workshop.hpp"

namespace motes::detail {

/// How many of the grid's texels across one of a bloom's is.
int bloom_texel(const BloomDef& def, const TexelGrid& grid);

/// Begins the picture and fills it in with the light that spreads from the marks that the workshop has drawn. Returns
/// false if memory runs out.
[[nodiscard]] bool bloom_marks(const BloomDef& def, const TexelGrid& grid, Workshop& workshop, PassPicture& picture);

/// Gives the rectangles of a call that distorts, likewise.
[[nodiscard]] bool distort_by_marks(const DistortionDef& def, float scale, const TexelGrid& grid, const DrawList& list,
                                    Workshop& workshop, Array<Vertex>& rectangles);

} // namespace motes::detail
