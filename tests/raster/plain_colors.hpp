// Colour arithmetic in doubles, straight from the definitions.
#pragma once

#include "support/support.hpp"

#include <cmath>

namespace motes::test {

/// From 0 to 1.
using Rgba = std::array<double, 4>;

inline Rgba shares_of(Color color) {
    return {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0};
}

/// Both are premultiplied.
inline Rgba plain_blend(Blend blend, const Rgba& s, const Rgba& d) {
    Rgba result = d;
    for (std::size_t c = 0; c < (blend == Blend::multiply || blend == Blend::subtract ? 3U : 4U); ++c) {
        const std::array by_mode = {s[c] + d[c] * (1 - s[3]), s[c] + d[c], s[c] * d[c] + d[c] * (1 - s[3]),
                                    1 - (1 - s[c]) * (1 - d[c]), d[c] - s[c]};
        result[c] = std::clamp(by_mode.at(static_cast<std::size_t>(blend)), 0.0, 1.0);
    }
    return result;
}

/// In the worst channel, and in 255ths.
inline double error_of(Color found, const Rgba& expected) {
    double worst = 0;
    for (std::size_t c = 0; c < 4; ++c) {
        worst = std::max(worst, 255 * std::abs(shares_of(found)[c] - expected[c]));
    }
    return worst;
}

inline const std::array<std::pair<Blend, std::string>, 5> blend_modes = {{{Blend::normal, "'normal'"},
                                                                          {Blend::add, "'add'"},
                                                                          {Blend::multiply, "'multiply'"},
                                                                          {Blend::screen, "'screen'"},
                                                                          {Blend::subtract, "'subtract'"}}};

} // namespace motes::test
