// Choosing one palette for all the frames of an animation.
#pragma once

#include "bake/picture.hpp"

#include <array>
#include <cstdint>
#include <unordered_map>

namespace motes::detail::baking {

/// Counts colours in bounded memory: when there are too many, those that are alike are counted together.
class ColorHistogram {
public:
    /// If the frames have `favourite`, it is chosen as it is.
    explicit ColorHistogram(Color favourite) : favourite_(favourite) {}

    void count(const Image& frame);

    /// Some pixel was less than half opaque. Such pixels are not counted, and the rest are taken to be opaque.
    bool saw_clear() const { return saw_clear_; }
    /// The very colours that were seen, if there are at most so many.
    std::vector<Color> choose(std::size_t most) const;
    /// Those that were seen most.
    std::vector<Color> commonest(std::size_t most) const;

private:
    struct Bin {
        std::uint64_t pixels = 0;
        std::array<std::uint64_t, 3> sums = {};
    };

    void add(Color color, const Bin& more);
    std::vector<Bin> sorted_bins() const;

    Color favourite_;
    bool saw_favourite_ = false;
    bool saw_clear_ = false;
    std::uint32_t mask_ = 0xFFFFFF; // The bits of a colour that tell its bin.
    std::unordered_map<std::uint32_t, Bin> bins_;
};

} // namespace motes::detail::baking
