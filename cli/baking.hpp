// From flags and an effect's preview to an Animation.
#pragma once

#include "flags.hpp"
#include "progress.hpp"

#include <motes/bake.hpp>

namespace motes::cli {

enum class Product : std::uint8_t { still, gif, apng, frames, sheet };

inline constexpr Size pico8_sheet = {128, 128};

struct Order {
    Product product;
    const RenderFlags& wish;
    std::size_t clips;  ///< How many animations share the output.
    Progress& progress; ///< It must outlive the animations.
};

/// The size that a grid's cells must have, if the flags fix one.
std::optional<Size> cell_of(const RenderFlags& wish, const SceneFlags& flags);

/// Prints any warnings, and throws any errors. For a still, the first frame is the one.
Animation bake_as_asked(const Effect& effect, const std::string& name, const SceneFlags& flags, const Order& order);

} // namespace motes::cli
