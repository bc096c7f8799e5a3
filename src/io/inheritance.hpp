// The settings that an [[emitter]] takes from the one that it is `like`.
#pragma once

#include "effect/fields.hpp"
#include "io/parse.hpp"

#include <map>

namespace motes::detail {

/// Keys of a table, and where in the file their settings are.
using BorrowedSettings = std::map<std::string_view, const toml::node*>;

/// What each emitter does not give itself, by its table. A `like` that leads nowhere is left for validation to report.
std::map<const toml::node*, BorrowedSettings> borrow_settings(const toml::table& file, Report& report);

} // namespace motes::detail
