// How a view and a list line up with the camera of a game that says where it draws as a transform.
#pragma once

#include "host_camera.hpp"
#include "motes/renderer.h"
#include "motes/world.hpp"

namespace motes::capi {

using detail::Affine;

inline Affine from_world_of(const motes_target& target) {
    const auto& [a, b, c, d, tx, ty] = target.from_world;
    return {a, b, c, d, tx, ty};
}

// The functions below need a target whose transform has an inverse.

/// The view that covers a target, with `snap` off. It draws into `scratch`.
View view_of_target(const motes_target& target, const World& world, DrawList& scratch);

/// From the pixels of a list's view to the world's axes. If those pixels are as large as the target's and square with
/// them, it also moves them by up to half a pixel, to lie exactly on the target's.
Affine list_to_world(const DrawList& list, const motes_target& target);

} // namespace motes::capi
