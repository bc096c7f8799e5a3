// Names that a reader cannot tell apart, though their bytes differ. Text is UTF-8, and may be damaged.
#pragma once

#include <string>
#include <string_view>

namespace motes::detail {

/// What a reader sees of the text. Accents are parted from their letters, invisible characters are dropped, those that
/// pass for ASCII become ASCII, and ASCII is put in lower case.
std::u32string appearance_of(std::string_view text);

/// Whether the two have one appearance.
bool looks_alike(std::string_view a, std::string_view b);

/// A clause that names the first characters in which `other` differs from `written`, or nothing if those are all ASCII.
/// It calls `other` "that".
std::string unicode_difference(std::string_view written, std::string_view other);

} // namespace motes::detail
