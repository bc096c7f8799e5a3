// Where ribbons are being born. A ribbon reaches to there: otherwise its end would jump from birth to birth.
#pragma once

#include "draw/strands.hpp"

namespace motes::detail {

/// Whether it has a stream of its own, all of which is born at one point of its instance.
bool streams_from_a_point(const Emitter& emitter);

/// Where a run's own ribbon is being born, in the world, if that is one point.
std::optional<Vec2> instance_head(const Scene& scene, std::size_t run);

/// What a particle that was born at that head would have in Column::blade_x and blade_y.
Vec2 instance_blade(const Scene& scene, std::size_t run);

/// Gives the strands of those runs their heads: the instance, or the parent. The workspace must suit each parent's
/// `locate`.
void find_heads(const Scene& scene, RunRange runs, float* workspace, Strands& strands);

} // namespace motes::detail
