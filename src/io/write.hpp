// Settings as an effect file spells them.
#pragma once

#include "effect/fields.hpp"

#include <string>

namespace motes::detail {

/// A string in quotes, with escapes that TOML and JSON both read.
std::string string_literal(std::string_view text);

/// The TOML for one member: on one line, unless it is a picture. `blank` is the same member with its default, or null;
/// the settings of a table that equal its defaults are left out.
std::string setting_text(const Field& field, const void* member, const void* blank);

} // namespace motes::detail
