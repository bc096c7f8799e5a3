// Property lists and .pex files to entries.
#pragma once

#include "import/common/entry.hpp"

namespace motes::importing {

/// Returns a table. That of a .pex file has the keys of a .plist, and the text "pex".
Entry parse_xml(std::string_view text);

} // namespace motes::importing
