// The particle emitter of PixiJS. Its axes are ours, but one rotation is both a sprite's angle and its launch.
#pragma once

#include "import/common/job.hpp"

namespace motes::importing {

bool is_pixi_effect(const Entry& table);

/// Fills the job, or throws a Refusal.
void import_pixi(const Entry& table, Job& job);

} // namespace motes::importing
