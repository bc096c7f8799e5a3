// Choosing an emitter's stages and columns. The stages themselves are in sim/ and draw/.
#pragma once

#include "compile/program.hpp"

namespace motes::detail {

/// Works out the stages and columns that each emitter needs for its compiled values, and how `spawn` ties them
/// together.
void choose_stages(std::vector<Emitter>& emitters, const double* default_params);

} // namespace motes::detail
