// Finding the emitters that others name.
#pragma once

#include "motes/effect_def.hpp"

namespace motes::detail {

/// The emitter's name, or else its position.
std::string emitter_name(const EffectDef& def, std::size_t index);

std::optional<std::size_t> find_emitter(const EffectDef& def, std::string_view name);

/// The emitter that `like` leads to in the end, or this one if it is like no other. Nothing if there is no end.
std::optional<std::size_t> find_original(const EffectDef& def, std::size_t index);

} // namespace motes::detail
