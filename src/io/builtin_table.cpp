// It is alone in its object file, so that a program that defines this function leaves the effects out.
#include "motes/io.hpp"

#include <array>

namespace motes {

std::span<const BuiltinEffect> builtin_effects() {
    static constexpr std::array effects = {
#include "builtin_effects.inc"
    };
    return effects;
}

} // namespace motes
