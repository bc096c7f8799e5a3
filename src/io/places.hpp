// Where each setting of an effect file was written.
#pragma once

#include "motes/result.hpp"

#include <map>
#include <string>
#include <vector>

namespace motes::detail {

struct Place {
    int line = 1;
    int column = 1;
};

/// By key path.
struct Places {
    std::map<std::string, Place> settings;
    std::map<std::string, std::vector<Place>> formulas; ///< Where each line of the text starts.

    /// Gives a diagnostic the place of its key, or of the nearest that holds that. If it has a place already, that is
    /// one within a formula.
    void locate(Diagnostic& diagnostic) const;
};

/// Where each line of a string's text starts, from where the string starts and ends with its quotes. It is empty if
/// escapes hide that.
std::vector<Place> line_starts(std::string_view text, Place begin, Place end);

} // namespace motes::detail
