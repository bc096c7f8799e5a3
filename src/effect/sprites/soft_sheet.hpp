// The one Sprite that holds every soft shape, so that all of them, and plain marks too, can share a draw call.
#pragma once

#include "effect/sprites/levels.hpp"

namespace motes::detail {

struct SoftSheet {
    Sprite sprite; ///< Its first frames are the paintings, by their numbers.
    Levels levels;

    Cutout cutout_of(std::size_t painting) const { return {&sprite.image, sprite.frames[painting], {}, {}, true}; }
    /// Nothing for a part of any other picture.
    std::optional<std::size_t> painting_in(const Cutout& cutout) const;
};

/// It is painted when it is first needed, and lasts as long as the program.
const SoftSheet& soft_sheet();

} // namespace motes::detail
