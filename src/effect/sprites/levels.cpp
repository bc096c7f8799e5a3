#include "effect/sprites/levels.hpp"

#include "base/color.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace motes::detail {
namespace {

// A level for each axis suits a sprite that is stretched, but takes four times the pixels. A large sheet does without.
constexpr std::int64_t most_pixels_for_both_axes = 1 << 17;

int count_levels(int side) {
    int count = 1;
    while (8 << count < 3 * side) {
        ++count;
    }
    return count;
}

struct Tap {
    int from;
    std::uint64_t weight; // In 256ths.
};

// The weights of a tent, for each of `side` texels and the two margins. `span` of the source's `length` are no margin.
std::vector<std::vector<Tap>> taps_for(int length, int span, int side) {
    const double step = static_cast<double>(span) / side;
    const double reach = std::max(step, 1.0);
    std::vector<std::vector<Tap>> all(static_cast<std::size_t>(side) + 2);
    for (std::size_t to = 0; to < all.size(); ++to) {
        const double middle = (length - span) / 2.0 + (static_cast<double>(to) - 0.5) * step - 0.5;
        const auto first = static_cast<int>(std::ceil(middle - reach));
        const auto weight_of = [&](int from) { return std::max(reach - std::abs(from - middle), 0.0); };
        double total = 0;
        for (int from = first; from < middle + reach; ++from) {
            total += weight_of(from);
        }
        // The running sum is what is rounded, so that the weights come to exactly 1.
        double sum = 0;
        std::uint64_t given = 0;
        for (int from = first; from < middle + reach; ++from) {
            sum += weight_of(from);
            const auto due = static_cast<std::uint64_t>(std::floor(256 * sum / total + 0.5));
            if (from >= 0 && from < length) {
                all[to].push_back({from, due - given});
            }
            given = due;
        }
    }
    return all;
}

// One axis of it, in so many texels. The four channels are worked side by side, with 16 bits each.
Image reduced(const Cutout& source, bool is_down, int margin, int side) {
    constexpr std::uint64_t channels = 0x00FF00FF00FF00FF;
    const int length = is_down ? source.region.height : source.region.width;
    const std::vector<std::vector<Tap>> taps = taps_for(length, length - 2 * margin, side);
    Image image = {is_down ? source.region.width : side + 2, is_down ? side + 2 : source.region.height};
    image.pixels.reserve(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            std::uint64_t sum = 0x0080008000800080;
            for (const Tap& tap : taps[static_cast<std::size_t>(is_down ? y : x)]) {
                const std::uint64_t bits = to_bits(is_down ? source.at(x, tap.from) : source.at(tap.from, y));
                sum += ((bits | bits << 24U) & channels) * tap.weight;
            }
            sum = sum >> 8U & channels;
            image.pixels.push_back(color_from_bits(static_cast<std::uint32_t>(sum | sum >> 24U)));
        }
    }
    return image;
}

// In the order of their frames' numbers. Each is made from the one before it, so no pixel is read more than a few
// times.
std::vector<Cutout> levels_of(const Cutout& frame, const Levels& levels, Darkroom& darkroom) {
    const auto next = [&](const Cutout& before, bool is_down, int level) {
        const int side = 2 << ((is_down ? levels.count_y : levels.count_x) - level);
        return reduced(before, is_down, level > 1 ? 1 : 0, side);
    };
    std::vector<Cutout> all = {frame};
    if (levels.stride_y == 0) {
        for (int level = 1; level <= std::min(levels.count_x, levels.count_y); ++level) {
            Darkroom halfway;
            all.push_back(darkroom.keep(next(halfway.keep(next(all.back(), false, level)), true, level)));
        }
        return all;
    }
    for (int level = 1; level <= levels.count_x; ++level) {
        all.push_back(darkroom.keep(next(all.back(), false, level)));
    }
    const std::size_t row = all.size();
    for (std::size_t above = 0; above < row * static_cast<std::size_t>(levels.count_y); ++above) {
        all.push_back(darkroom.keep(next(all[above], true, static_cast<int>(above / row) + 1)));
    }
    return all;
}

} // namespace

Levels add_levels(std::vector<Cutout>& frames, Darkroom& darkroom, bool is_ribbon) {
    Levels levels = {.stride_x = static_cast<std::uint32_t>(frames.size())};
    std::int64_t pixels = 0;
    for (const Cutout& frame : frames) {
        const Region& region = frame.region;
        levels.frame = {std::max(levels.frame.width, region.width), std::max(levels.frame.height, region.height)};
        levels.frames_differ |= region.width != frames[0].region.width || region.height != frames[0].region.height;
        pixels += std::int64_t{region.width + 2} * (region.height + 2);
    }
    levels.count_x = is_ribbon ? 0 : count_levels(levels.frame.width);
    levels.count_y = count_levels(levels.frame.height);
    if (is_ribbon || pixels <= most_pixels_for_both_axes) {
        levels.stride_y = levels.stride_x * static_cast<std::uint32_t>(levels.count_x + 1);
    }
    std::map<std::tuple<const Image*, int, int, int, int>, std::vector<Cutout>> made;
    for (std::size_t i = 0; i < levels.stride_x; ++i) {
        const Region region = frames[i].region;
        std::vector<Cutout>& own = made[{frames[i].image, region.x, region.y, region.width, region.height}];
        if (own.empty()) {
            own = levels_of(frames[i], levels, darkroom);
        }
        frames.resize(own.size() * levels.stride_x);
        for (std::size_t level = 1; level < own.size(); ++level) {
            frames[level * levels.stride_x + i] = own[level];
        }
    }
    return levels;
}

} // namespace motes::detail
