// From a TOML table to an EffectDef, by the rows of the field table.
#pragma once

#include "io/effect_file.hpp"
#include "io/parse.hpp"

namespace motes::detail {

/// Notes in `places` where each key path was written.
void read_settings(const toml::table& file, EffectDef& def, Report& report, std::map<std::string, Place>& places);

} // namespace motes::detail
