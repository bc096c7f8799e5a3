// libGDX's 2D emitters. Its y points up, its angles turn anticlockwise, and its times are in milliseconds.
#pragma once

#include "import/common/job.hpp"

namespace motes::importing {

/// Fills the job, or throws a Refusal.
void import_libgdx(const Entry& emitters, Job& job);

} // namespace motes::importing
