// JSON to entries.
#pragma once

#include "import/common/entry.hpp"

namespace motes::importing {

/// Returns a table.
Entry parse_json(std::string_view text);

} // namespace motes::importing
