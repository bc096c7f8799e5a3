// libGDX's text to entries. libGDX reads by position; reading by name copes with all its versions at once.
#pragma once

#include "import/common/entry.hpp"

namespace motes::importing {

/// Returns a list of emitters, each a table of sections whose text is its name.
Entry parse_libgdx(std::string_view text);

} // namespace motes::importing
