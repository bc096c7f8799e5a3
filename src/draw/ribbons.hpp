// Joining the particles of some runs into ribbons.
#pragma once

#include "draw/looks.hpp"
#include "draw/ribbon_shapes.hpp"

namespace motes::detail {

/// What joining needs.
struct RibbonNeeds {
    std::size_t marks;
    std::size_t workspace;
};

/// Both take a span of whole runs, which has `particles` used slots.
RibbonNeeds ribbon_needs(const Scene& scene, const Span& span, std::size_t particles);

/// Writes the rungs of each ribbon that may be in view, from mark `first` on. Returns how many.
std::size_t build_ribbons(const Scene& scene, const Span& span, std::size_t particles, float* workspace,
                          ColumnStore& marks, std::size_t first);

/// For a run of an emitter that reshapes its ribbons.
RibbonShape ribbon_shape(const Scene& scene, std::size_t run);

} // namespace motes::detail
