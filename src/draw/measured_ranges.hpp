// What a run's particles hold now of the inputs and variables of their formulas.
#pragma once

#include "draw/looks.hpp"

namespace motes::detail {

/// Only those that can change the outline of what is drawn are measured. The rest are as wide as can be.
Known<Interval> measured_ranges(const Scene& scene, std::size_t instance);

/// Around all the places that a beam's particles can now be drawn at, in the emitter's space.
Bounds beam_box(const Scene& scene, std::size_t instance, const Known<Interval>& known);

} // namespace motes::detail
