// The last pass of every import, which makes its result valid and pleasant to read.
#pragma once

#include "import/common/job.hpp"

namespace motes::importing {

/// Rounds numbers, keeps them within their keys' ranges, and removes settings that do nothing.
void tidy(EffectDef& def, ImportLog& log);

} // namespace motes::importing
