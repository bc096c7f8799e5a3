// From text to a TOML table.
#pragma once

#include "base/diagnostics.hpp"

// The unreleased features let an inline table span lines and end in a comma. They must be compiled in here: an
// installed copy of the library lacks them.
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_UNRELEASED_FEATURES 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_EXCEPTIONS 0
#include <toml++/toml.h>

#include <optional>

namespace motes::detail {

/// Reports syntax errors, with hints for what people commonly type. A line that is wrong by itself is left out so that
/// the rest can be checked, so a table can come back even though `report` has failed.
std::optional<toml::table> parse_toml(std::string_view text, Report& report);

} // namespace motes::detail
