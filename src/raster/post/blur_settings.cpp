#include "raster/post/blur_settings.hpp"

#include "base/diagnostics.hpp"
#include "base/exact.hpp"

namespace motes::detail {

std::optional<Diagnostic> fault_in(const BlurDef& def, std::span<const Color> palette) {
    const auto outside = [](std::string_view name, double value, double low, double high) {
        return in_range(value, low, high)
                   ? std::nullopt
                   : std::optional(Diagnostic{Problem::out_of_range,
                                              must_be_within("a blur's " + std::string(name), value, low, high)});
    };
    for (const std::optional<Diagnostic>& fault :
         {outside("radius", def.radius, 0, limits::blur_radius),
          outside("fade_time", def.fade_time, 0, limits::blur_fade_time),
          outside("drift", def.drift.x, -limits::blur_drift, limits::blur_drift),
          outside("drift", def.drift.y, -limits::blur_drift, limits::blur_drift)}) {
        if (fault) {
            return fault;
        }
    }
    if (def.blend > Blend::subtract || def.min_layer > def.max_layer) {
        return Diagnostic{Problem::out_of_range,
                          "a blur needs a known blend mode, and a min_layer up to its max_layer"};
    }
    double time = -1;
    const Ramp colors = def.colors.value_or(Ramp());
    for (const ColorKey& key : colors.keys) {
        if (!in_range(key.time, 0, 1) || key.time <= std::exchange(time, key.time)) {
            return Diagnostic{Problem::bad_curve, "the times of a blur's colours must rise from 0 to 1"};
        }
        if (!key.color.param.empty() ||
            (key.color.index && static_cast<std::size_t>(*key.color.index) >= palette.size())) {
            return Diagnostic{Problem::bad_color, "a blur's colour is a parameter, or an index that the palette lacks"};
        }
    }
    return time < 0 ? std::optional(Diagnostic{Problem::bad_curve, "a ramp needs at least one colour"}) : std::nullopt;
}

} // namespace motes::detail
