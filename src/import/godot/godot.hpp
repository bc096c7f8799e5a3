// A Godot scene to an effect: its particle nodes, and how they are tied together.
#pragma once

#include "import/common/job.hpp"

namespace motes::importing {

/// Fills the job, or throws a Refusal.
void import_godot(std::string_view text, Job& job);

} // namespace motes::importing
