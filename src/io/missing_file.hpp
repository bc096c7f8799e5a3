// Why a file that seems to be there cannot be found.
#pragma once

#include <string>

namespace motes::detail {

/// The end of a message about a path that leads nowhere. It is empty unless the disk has a name that looks like the
/// first part of the path that it lacks.
std::string hint_for_missing_file(const std::string& path);

} // namespace motes::detail
