// Fusing marks into one body. They are blurred together, and the body is where that leaves enough opacity.
#pragma once

#include "base/passes.hpp"
#include "raster/post/pass_picture.hpp"
#include "raster/post/workshop.hpp"

namespace motes::detail {

/// Begins the picture and fills it in, from the marks that the workshop has drawn. The light is turned by `rotation`.
/// Returns false if memory runs out.
[[nodiscard]] bool merge_marks(const MergePass& pass, float rotation, const TexelGrid& grid, Workshop& workshop,
                               PassPicture& picture);

} // namespace motes::detail
