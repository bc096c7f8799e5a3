#include "effect/sprites/dissolve_order.hpp"

#include "base/exact.hpp"
#include "base/hash.hpp"

#include <algorithm>
#include <numeric>

namespace motes::detail {
namespace {

// Round holes open about scattered points, each at its own time. Where they meet they leave concave strands with
// tapered tips, which is how drawn smoke tears; smooth noise would leave blots.
double time_of_hole(double x, double y, std::uint32_t seed) {
    double earliest = 2;
    for (int row = static_cast<int>(y) - 1; row <= static_cast<int>(y) + 1; ++row) {
        for (int column = static_cast<int>(x) - 1; column <= static_cast<int>(x) + 1; ++column) {
            const std::uint32_t bits =
                mix(mix(seed + static_cast<std::uint32_t>(column)) + static_cast<std::uint32_t>(row));
            const auto share = [&](unsigned shift) { return static_cast<double>(bits >> shift & 1023U) / 1023; };
            const double across = column + share(0) - x;
            const double down = row + share(10) - y;
            earliest = std::min(earliest, std::sqrt(across * across + down * down) + 0.35 * share(20));
        }
    }
    return earliest;
}

// Has each value say what share of the picture has a lower one, so that it dissolves at an even rate.
void equalize(std::vector<float>& values, const Image& image) {
    constexpr std::size_t bins = 64;
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    const auto place_of = [low = *least, scale = (bins - 0.01F) / std::max(*most - *least, 1e-6F)](float value) {
        return (value - low) * scale;
    };
    std::array<double, bins + 1> below = {};
    for (std::size_t i = 0; i < values.size(); ++i) {
        below[static_cast<std::size_t>(place_of(values[i])) + 1] += image.pixels[i].a;
    }
    std::partial_sum(below.begin(), below.end(), below.begin());
    for (float& value : values) {
        const float place = place_of(value);
        const auto bin = static_cast<std::size_t>(place);
        const double share = below[bin] + (below[bin + 1] - below[bin]) * (place - static_cast<float>(bin));
        value = to_float(share / std::max(below[bins], 1.0));
    }
}

// How far each texel is from one that is not in the mask, in thirds of a texel along the rows and diagonals.
std::vector<float> depths_in(const Image& mask) {
    std::vector<float> depths(mask.pixels.size());
    const auto at = [&](int x, int y) {
        const bool is_inside = x >= 0 && x < mask.width && y >= 0 && y < mask.height;
        return is_inside ? depths.begin()[std::ptrdiff_t{y} * mask.width + x] : 0;
    };
    for (const int way : {1, -1}) {
        for (std::size_t n = 0; n < depths.size(); ++n) {
            const std::size_t i = way > 0 ? n : depths.size() - 1 - n;
            const auto [y, x] = std::div(static_cast<int>(i), mask.width);
            const float nearest =
                std::min({at(x - way, y) + 3, at(x, y - way) + 3, at(x - 1, y - way) + 4, at(x + 1, y - way) + 4});
            depths[i] = mask.pixels[i].a == 0 ? 0 : way > 0 ? nearest : std::min(depths[i], nearest);
        }
    }
    return depths;
}

// Alpha gives no order to a solid body, which would all go at once. So that wears away from its edge, after the rest.
void order_by_alpha(const Image& image, std::vector<float>& values) {
    const auto is_fainter = [](Color a, Color b) { return a.a < b.a; };
    const int most = std::max<int>(std::max_element(image.pixels.begin(), image.pixels.end(), is_fainter)->a, 1);
    Image solid = image;
    double in_all = 0;
    double in_solid = 0;
    for (Color& color : solid.pixels) {
        values.push_back(static_cast<float>(color.a) / static_cast<float>(most));
        in_all += color.a;
        color.a = color.a == most ? color.a : 0;
        in_solid += color.a;
    }
    if (in_solid <= in_all / 10) {
        return;
    }
    std::vector<float> depths = depths_in(solid);
    equalize(depths, solid);
    const float share = to_float(in_solid / in_all);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = solid.pixels[i].a > 0 ? 1 - share + share * depths[i] : (1 - share) * values[i];
    }
}

} // namespace

void TexelField::find_slopes() {
    const auto at = [&](int x, int y) {
        return values.begin()[std::ptrdiff_t{std::clamp(y, 0, height - 1)} * width + std::clamp(x, 0, width - 1)];
    };
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const float across = at(x + 1, y) - at(x - 1, y);
            const float down = at(x, y + 1) - at(x, y - 1);
            slopes.push_back(std::sqrt(across * across + down * down) / 2);
        }
    }
}

TexelField dissolve_order(const Image& image, const DissolveDef& def, std::uint32_t seed) {
    TexelField order(image);
    if (def.by == DissolveBy::alpha) {
        order_by_alpha(image, order.values);
        order.find_slopes();
        return order;
    }
    // A hollow that is off the centre breaks through on one side, and leaves a crescent on the other.
    const SinCos way = sin_cos(100 + 137.0 * seed);
    const double off_center = def.hollow > 0 ? 0.14 : 0;
    const double per_texel = double{def.holes} / std::max(image.width, image.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const double across = (x + 0.5) / image.width - 0.5 - off_center * way.cos;
            const double down = (y + 0.5) / image.height - 0.5 - off_center * way.sin;
            const double hole = time_of_hole((x + 0.5) * per_texel, (y + 0.5) * per_texel, mix(seed + 1));
            order.values.push_back(to_float((1 - std::abs(def.hollow)) * hole +
                                            def.hollow * 2 * std::sqrt(across * across + down * down)));
        }
    }
    equalize(order.values, image);
    order.find_slopes();
    return order;
}

} // namespace motes::detail
