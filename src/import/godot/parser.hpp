// Godot's text scenes and resources to entries.
#pragma once

#include "import/common/entry.hpp"

namespace motes::importing {

/// `[tag attribute=value ...]`, and the `key = value` lines after it.
struct GodotSection {
    std::string tag;
    Entry header;
    Entry body;
};

/// `file` goes into the place of each entry.
std::vector<GodotSection> parse_godot(std::string_view text, const std::string* file, EntryBudget& budget);

} // namespace motes::importing
