#include "base/diagnostics.hpp"
#include "motes/io.hpp"

#include <array>

namespace motes {
namespace {

constexpr std::array effects = {
#include "builtin_effects.inc"
};

} // namespace

std::span<const BuiltinEffect> builtin_effects() {
    return effects;
}

Result<BuiltinEffect> find_builtin_effect(std::string_view name) {
    std::vector<std::string_view> names;
    for (const BuiltinEffect& effect : effects) {
        if (detail::equal_ignoring_case(effect.name, name)) {
            return effect;
        }
        names.push_back(effect.name);
    }
    return Diagnostic{Problem::unknown_name,
                      "no built-in effect is called " + detail::in_quotes(name) + detail::suggest(name, names)};
}

Result<Effect> load_builtin_effect(std::string_view name) {
    const Result<BuiltinEffect> found = find_builtin_effect(name);
    return found ? load_effect_text(found.value().text, std::string(found.value().name)) : found.diagnostics();
}

} // namespace motes
