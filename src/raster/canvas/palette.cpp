#include "raster/canvas/palette.hpp"

#include "base/color.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

constexpr unsigned answer_bits = 15;

struct Difference {
    Difference(Color to, Color from) : r(to.r - from.r), g(to.g - from.g), b(to.b - from.b) {}

    int dot(const Difference& other) const { return r * other.r + g * other.g + b * other.b; }
    int squared() const { return dot(*this); }

    int r, g, b;
};

int lightness(Color color) {
    return 3 * color.r + 6 * color.g + color.b;
}

} // namespace

PaletteMatcher::PaletteMatcher(std::vector<Color> colors)
    : colors_(std::move(colors)), answers_(colors_.empty() ? 0 : 1U << answer_bits) {}

template <class Find>
std::uint32_t PaletteMatcher::recall(Question question, Color color, const Find& find) const {
    const std::uint32_t key = to_bits({color.r, color.g, color.b, static_cast<std::uint8_t>(question)});
    std::atomic<std::uint64_t>& slot = answers_[(key * 0x9E3779B1U) >> (32 - answer_bits)];
    std::uint64_t known = slot.load(std::memory_order_relaxed);
    if (known >> 32U != key) {
        known = std::uint64_t{key} << 32U | find();
        slot.store(known, std::memory_order_relaxed);
    }
    return static_cast<std::uint32_t>(known);
}

std::uint8_t PaletteMatcher::nearest(Color color) const {
    return static_cast<std::uint8_t>(recall(Question::nearest, color, [&] {
        const auto best = std::min_element(colors_.begin(), colors_.end(), [&](Color a, Color b) {
            return Difference(a, color).squared() < Difference(b, color).squared();
        });
        return static_cast<std::uint32_t>(best - colors_.begin());
    }));
}

PaletteMatcher::Mixture PaletteMatcher::mixture(Color color) const {
    const Color bytes = color_from_bits(recall(Question::mixture, color, [&] {
        const Mixture found = find_mixture(color, nearest(color));
        return to_bits({found.darker, found.lighter, found.sixteenths});
    }));
    return {bytes.r, bytes.g, bytes.b};
}

// A mixture's fault is how far its mean is from the colour, plus a part of how far its pixels are from that mean. That
// part grows to an eighth as the entries get further apart, or bright specks would stand for every faint tint.
PaletteMatcher::Mixture PaletteMatcher::find_mixture(Color color, std::size_t nearest) const {
    constexpr std::int64_t levels = dither_levels;
    constexpr std::int64_t far_apart = 30000; // A squared distance: 100 in each channel.
    const Difference wanted(color, colors_[nearest]);
    std::size_t partner = nearest;
    std::int64_t share = 0;
    std::int64_t least_fault = 0; // Less the fault of the nearest entry alone.
    for (std::size_t other = 0; other < colors_.size(); ++other) {
        const Difference way(colors_[other], colors_[nearest]);
        const std::int64_t gain = way.dot(wanted);
        const std::int64_t length = way.squared();
        if (gain <= 0) {
            continue;
        }
        const std::int64_t n = (2 * levels * gain + length) / (2 * length);
        const std::int64_t speckle = n * (levels - n) * length * std::min(length, far_apart) / (8 * far_apart);
        const std::int64_t fault = n * n * length - 2 * levels * n * gain + speckle;
        if (fault < least_fault) {
            least_fault = fault;
            partner = other;
            share = n;
        }
    }
    const auto byte = [](auto number) { return static_cast<std::uint8_t>(number); };
    // Were the nearest entry always first, the pattern would turn inside out halfway between two.
    return std::pair(lightness(colors_[nearest]), nearest) < std::pair(lightness(colors_[partner]), partner)
               ? Mixture{byte(nearest), byte(partner), byte(share)}
               : Mixture{byte(partner), byte(nearest), byte(levels - share)};
}

} // namespace motes::detail
