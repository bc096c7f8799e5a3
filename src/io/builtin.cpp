#include "base/diagnostics.hpp"
#include "motes/io.hpp"

namespace motes {

Result<BuiltinEffect> find_builtin_effect(std::string_view name) {
    std::vector<std::string_view> names;
    for (const BuiltinEffect& effect : builtin_effects()) {
        if (detail::equal_ignoring_case(effect.name, name)) {
            return effect;
        }
        names.push_back(effect.name);
    }
    if (names.empty()) {
        return Diagnostic{Problem::unknown_name, "this build has no built-in effects; use a copy of " +
                                                     detail::in_quotes(std::string(name) + ".toml") +
                                                     ", from the effects folder of motes"};
    }
    return Diagnostic{Problem::unknown_name,
                      "no built-in effect is called " + detail::in_quotes(name) + detail::suggest(name, names)};
}

Result<Effect> load_builtin_effect(std::string_view name) {
    const Result<BuiltinEffect> found = find_builtin_effect(name);
    return found ? load_effect_text(found.value().text, std::string(found.value().name)) : found.diagnostics();
}

} // namespace motes
