#include "compile/shape_table.hpp"

#include "base/color.hpp"
#include "base/diagnostics.hpp"
#include "base/exact.hpp"
#include "base/hash.hpp"
#include "compile/columns.hpp"

#include <algorithm>
#include <numeric>

namespace motes::detail {
namespace {

std::vector<float> starts_for(const std::vector<double>& weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::size_t padded = 1;
    while (padded < weights.size()) {
        padded *= 2;
    }
    std::vector<float> starts(padded + 1, 1);
    double sum = 0;
    for (std::size_t i = 0; i < weights.size(); sum += weights[i++]) {
        starts[i] = to_float(sum / total);
    }
    return starts;
}

} // namespace

ShapeTable shape_table_of(const ShapeDef& shape) {
    const bool is_line = shape.type == ShapeType::polyline;
    const std::size_t count = shape.points.size() - (is_line && !shape.closed ? 1 : 0);
    ShapeTable table;
    std::vector<double> weights;
    for (std::size_t i = 0; i < count; ++i) {
        const PointDef& point = shape.points[i];
        SinCos out = {0, 0};
        if (is_line) {
            const PointDef& next = shape.points[(i + 1) % shape.points.size()];
            const double dx = double{next.x} - point.x;
            const double dy = double{next.y} - point.y;
            if (dx == 0 && dy == 0) {
                continue;
            }
            const double length = weights.emplace_back(std::sqrt(dx * dx + dy * dy));
            table.along_x.push_back(to_float(dx));
            table.along_y.push_back(to_float(dy));
            out = {.sin = -dx / length, .cos = dy / length};
        } else {
            weights.push_back(1);
        }
        out = point.direction ? sin_cos(*point.direction) : out;
        table.x.push_back(to_float(point.x));
        table.y.push_back(to_float(point.y));
        table.out_x.push_back(to_float(out.cos));
        table.out_y.push_back(to_float(out.sin));
    }
    table.starts = starts_for(weights);
    return table;
}

Result<ShapeTable> mask_table_of(const ShapeDef& shape, const Cutout& mask_pixels, bool is_per_pixel) {
    ShapeTable table;
    std::vector<double> weights;
    bool has_black = false;
    mask_pixels.for_each_pixel([&](Vec2 from_centre, Color color) {
        if (weights.size() > limits::mask_pixels) {
            return;
        }
        weights.push_back(is_per_pixel ? 1 : color.a);
        table.x.push_back(from_centre.x);
        table.y.push_back(from_centre.y);
        has_black = has_black || color == Color{0, 0, 0};
        if (shape.colored) {
            table.tint.push_back(bit_copy<float>(tint_cell(is_per_pixel ? color : Color{color.r, color.g, color.b})));
        }
    });
    const std::string mask = "the mask " + in_quotes(shape.image);
    if (weights.empty()) {
        return Diagnostic{Problem::bad_image, mask + " is empty: all of its pixels are transparent"};
    }
    if (weights.size() > limits::mask_pixels) {
        return Diagnostic{Problem::too_large, mask + " has more than " + std::to_string(limits::mask_pixels) +
                                                  " pixels that are not transparent"};
    }
    table.starts = starts_for(weights);
    const Region& region = mask_pixels.region;
    Diagnostics warnings;
    if (has_black && !shape.colored && weights.size() == std::size_t{1} * region.width * region.height) {
        warnings.push_back(
            {Problem::ignored,
             mask + " has no transparent pixel, so births fall all over it; black does not count as empty", "",
             Severity::warning});
    }
    return {std::move(table), std::move(warnings)};
}

bool has_burst_per_pixel(const EmitterDef& emitter) {
    return std::any_of(emitter.bursts.begin(), emitter.bursts.end(), [](const BurstDef& it) { return it.per_pixel; });
}

} // namespace motes::detail
