// From a TOML table to an EffectDef, by the rows of the field table.
#pragma once

#include "io/parse.hpp"
#include "io/places.hpp"
#include "motes/effect_def.hpp"

namespace motes::detail {

/// Notes in `places` where each key path was written.
void read_settings(const toml::table& file, EffectDef& def, Report& report, Places& places);

} // namespace motes::detail
