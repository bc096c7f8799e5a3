// Choosing the importer for a file.
#pragma once

#include "import/common/job.hpp"

namespace motes::importing {

/// Fills the job, or throws a Refusal. Returns the name of the format.
std::string import_bytes(std::string_view bytes, Job& job);

} // namespace motes::importing
