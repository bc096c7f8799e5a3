#include "base/ramp_table.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

Color straight_color_of(const Swatch& swatch, std::span<const Color> palette) {
    return swatch.index ? palette[static_cast<std::size_t>(*swatch.index)] : swatch.color;
}

SourceColor color_at(const Ramp& ramp, std::span<const Color> palette, double place) {
    const auto after = std::upper_bound(ramp.keys.begin() + 1, ramp.keys.end(), place,
                                        [](double time, const ColorKey& key) { return time < key.time; });
    const ColorKey& before = *(after - 1);
    if (ramp.stepped || after == ramp.keys.end()) {
        return color_of(before.color, palette);
    }
    const Color from = straight_color_of(before.color, palette);
    const Color to = straight_color_of(after->color, palette);
    const double share = std::max((place - before.time) / (after->time - before.time), 0.0);
    const auto between = [&](int a, int b) { return static_cast<std::uint8_t>(std::floor(a + (b - a) * share + 0.5)); };
    return {premultiply({between(from.r, to.r), between(from.g, to.g), between(from.b, to.b), between(from.a, to.a)})};
}

} // namespace

SourceColor color_of(const Swatch& swatch, std::span<const Color> palette) {
    return {premultiply(straight_color_of(swatch, palette)), static_cast<std::uint16_t>(swatch.index.value_or(-1) + 1)};
}

RampTable::RampTable(const Ramp& ramp, std::span<const Color> palette) {
    for (std::size_t place = 0; place < colors_.size(); ++place) {
        colors_[place] = color_at(ramp, palette, static_cast<double>(place) / 255);
        const auto [r, g, b, a] = colors_[place].color;
        const std::array<int, 4>& before = sums_[place];
        sums_[place + 1] = {before[0] + r, before[1] + g, before[2] + b, before[3] + a};
    }
}

Color RampTable::around(int place, int reach) const {
    const auto first = static_cast<std::size_t>(std::max(place - reach, 0));
    const auto end = static_cast<std::size_t>(std::min(place + reach + 1, 256));
    const float share = 1 / static_cast<float>(end - first);
    const auto mean = [&](std::size_t c) {
        return static_cast<std::uint8_t>(static_cast<float>(sums_[end][c] - sums_[first][c]) * share + 0.499F);
    };
    return reach == 0 ? colors_[first].color : Color{mean(0), mean(1), mean(2), mean(3)};
}

} // namespace motes::detail
