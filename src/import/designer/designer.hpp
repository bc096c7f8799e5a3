// Particle Designer's one model, which cocos2d reads from a .plist and Starling from a .pex.
#pragma once

#include "import/common/job.hpp"

namespace motes::importing {

bool is_designer_effect(const Entry& table);

/// Fills the job, or throws a Refusal.
void import_designer(const Entry& table, Job& job);

} // namespace motes::importing
