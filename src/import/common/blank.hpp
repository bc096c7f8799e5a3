// Noticing an import that would show nothing.
#pragma once

#include "motes/import.hpp"

namespace motes::importing {

/// Plays it until something shows. If nothing does, it says why.
std::optional<std::string> why_blank(const ImportedEffect& imported);

} // namespace motes::importing
