#include "import/godot/color_spaces.hpp"

#include <cmath>

namespace motes::importing {
namespace {

using Matrix = std::array<std::array<double, 3>, 3>;

// Oklab is a linear mixture of the cube roots of these three responses, so to blend those roots is to blend in it.
constexpr Matrix to_cones = {{{0.4122214708, 0.5363325363, 0.0514459929},
                              {0.2119034982, 0.6806995451, 0.1073969566},
                              {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr Matrix from_cones = {{{4.0767416621, -3.3077115913, 0.2309699292},
                                {-1.2684380046, 2.6097574011, -0.3413193965},
                                {-0.0041960863, -0.7034186147, 1.7076147010}}};

Rgba each_channel(Rgba color, double (*change)(double)) {
    std::transform(color.begin(), color.end() - 1, color.begin(), change);
    return color;
}

Rgba mixed(const Matrix& by, const Rgba& color) {
    const auto row = [&](std::size_t i) { return by[i][0] * color[0] + by[i][1] * color[1] + by[i][2] * color[2]; };
    return {row(0), row(1), row(2), color[3]};
}

} // namespace

Rgba from_srgb(Rgba color, ColorSpace space) {
    if (space != ColorSpace::srgb) {
        color = each_channel(color,
                             [](double it) { return it < 0.04045 ? it / 12.92 : std::pow((it + 0.055) / 1.055, 2.4); });
    }
    return space == ColorSpace::oklab ? each_channel(mixed(to_cones, color), [](double it) { return std::cbrt(it); })
                                      : color;
}

Rgba to_srgb(Rgba color, ColorSpace space) {
    if (space == ColorSpace::oklab) {
        color = mixed(from_cones, each_channel(color, [](double it) { return it * it * it; }));
    }
    return space == ColorSpace::srgb ? color : each_channel(color, [](double it) {
        return it < 0.0031308 ? 12.92 * it : 1.055 * std::pow(it, 1 / 2.4) - 0.055;
    });
}

} // namespace motes::importing
