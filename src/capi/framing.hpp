// How a view and a list line up with the camera of a game that says where it draws as a transform.
#pragma once

#include "motes/renderer.h"
#include "motes/world.hpp"

namespace motes::capi {

/// `first`, and then `second`.
motes_transform combined(const motes_transform& first, const motes_transform& second);

/// Whether its numbers are finite, and it does not flatten the world. The functions below need that of a target's.
bool has_inverse(const motes_transform& transform);

/// The view that covers a target, pixel for pixel unless the target is stretched. It draws into `scratch`.
motes_view view_covering(const motes_target& target, const World& world, DrawList& scratch);

/// From the pixels of a list's view to the world's axes. If those pixels are as large as the target's and square with
/// them, it also moves them by up to half a pixel, to lie exactly on the target's.
motes_transform list_to_world(const DrawList& list, const motes_target& target);

} // namespace motes::capi
