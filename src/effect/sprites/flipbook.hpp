// What an emitter shows, and making that from the frames that its names stand for.
#pragma once

#include "effect/sprites/levels.hpp"
#include "effect/sprites/stages.hpp"

#include <memory>

namespace motes::detail {

/// A particle picks a clip, which is some neighbouring frames, and plays that.
struct Flipbook {
    std::shared_ptr<const Sprite> sprite;
    /// If that is a texture of the game's, the same frames and their levels as an image: for batches that need a level.
    std::shared_ptr<const Sprite> reduced;
    Filter filter = Filter::nearest;
    std::size_t frame_count = 1; ///< The effect's own.
    std::vector<float> places;   ///< The number of each among the sprite's frames. Empty if that is its own.
    std::vector<float> clip_starts, clip_lengths;
    Vec2 box = {}; ///< The greatest width and height of any frame.
    /// Each frame's size as a share of that. Empty if all are the same.
    std::vector<float> widths, heights;
    std::vector<float> proportions; ///< Each frame's height over its width. Empty likewise.
    Stages stages;
    std::optional<Levels> levels;
};

/// How an emitter shows its frames.
struct Showing {
    std::optional<Filter> filter = {}; ///< If unset, linear for a soft shape.
    bool is_ribbon = false;
    bool adds_light = false;
    Treatment treatment = {};
    int soft_side = 0; ///< In how many texels a soft shape is painted for that.

    bool operator==(const Showing&) const = default;
};

/// Gives a Flipbook that has its clips and its filter all the rest. It takes the pixels of the sprite from `budget`. An
/// error has a message, but no key.
std::optional<Diagnostic> bind_frames(Flipbook& book, std::vector<Cutout> frames, const Showing& showing,
                                      std::span<const Color> palette, std::size_t& budget);

} // namespace motes::detail
