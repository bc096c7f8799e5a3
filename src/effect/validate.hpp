#pragma once

#include "base/diagnostics.hpp"
#include "motes/effect_def.hpp"

namespace motes::detail {

/// Reports all that is wrong with `def` itself, by key path. Names of images and motions are checked by `compile`.
void validate(const EffectDef& def, Report& report);

/// The emitter's name, or else its position.
std::string emitter_name(const EffectDef& def, std::size_t index);

std::optional<std::size_t> find_emitter(const EffectDef& def, std::string_view name);

/// The emitter that `like` leads to in the end, or this one if it is like no other. Nothing if there is no end.
std::optional<std::size_t> find_original(const EffectDef& def, std::size_t index);

} // namespace motes::detail
