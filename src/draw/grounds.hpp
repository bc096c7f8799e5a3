// The y that each particle is sorted by.
#pragma once

#include "draw/looks.hpp"

namespace motes::detail {

/// Whether all of a run's marks must stay together, at its instance's y. Each such run is then a batch of its own.
/// OrderedInstances never part a run, so their ribbons need not be, unless those are remade.
inline bool is_sorted_whole(const Emitter& emitter, const OrderedInstances* ordered) {
    return (emitter.draw == Draw::ribbon && (ordered == nullptr || emitter.reshapes_ribbons)) || emitter.wraps ||
           emitter.passes;
}

/// From the camera's y.
float ground_of_instance(const Scene& scene, std::size_t instance);

/// Likewise for each slot of the machine's block.
void find_grounds(const Scene& scene, const LookMachine& looks, float* grounds);

} // namespace motes::detail
