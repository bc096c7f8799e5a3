// The shapes that are lists: a polyline, points and a mask.
#pragma once

#include "effect/sprites/atlas.hpp"
#include "motes/effect_def.hpp"

#include <vector>

namespace motes::detail {

/// Columns, with an entry for each segment, point or pixel. Those that a shape does not need are empty.
struct ShapeTable {
    /// Entry i takes the fractions from starts[i] to starts[i + 1]. Padded with 1s to a power of two, and one more.
    std::vector<float> starts = {};
    std::vector<float> x = {}, y = {};
    std::vector<float> along_x = {}, along_y = {}; ///< From a segment's start to its end.
    std::vector<float> out_x = {}, out_y = {};     ///< Of length 1; or 0 for "away from the centre".
    std::vector<float> tint = {};                  ///< As Column::own_tint stores it.
};

/// `shape` must be a valid polyline or list of points.
ShapeTable shape_table_of(const ShapeDef& shape);

/// Diagnostics have no key. With `is_per_pixel`, a pixel's opacity goes into its colour and not into its share.
Result<ShapeTable> mask_table_of(const ShapeDef& shape, const Cutout& mask_pixels, bool is_per_pixel);

bool has_burst_per_pixel(const EmitterDef& emitter);

} // namespace motes::detail
