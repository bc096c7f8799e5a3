#include "effect/emitter_names.hpp"

#include "base/limits.hpp"

namespace motes::detail {

std::string emitter_name(const EffectDef& def, std::size_t index) {
    return def.emitters[index].name.empty() ? std::to_string(index) : def.emitters[index].name;
}

std::optional<std::size_t> find_original(const EffectDef& def, std::size_t index) {
    std::optional<std::size_t> found = index;
    for (std::size_t steps = 0; found && steps < limits::listed(def.emitters); ++steps) {
        if (def.emitters[*found].like.empty()) {
            return found;
        }
        found = find_emitter(def, def.emitters[*found].like);
    }
    return std::nullopt;
}

std::optional<std::size_t> find_emitter(const EffectDef& def, std::string_view name) {
    for (std::size_t i = 0; i < limits::listed(def.emitters); ++i) {
        if (emitter_name(def, i) == name) {
            return i;
        }
    }
    return std::nullopt;
}

} // namespace motes::detail
