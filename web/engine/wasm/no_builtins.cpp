// This takes the place of the library's table, so core.wasm has no built-in effects.
#include <motes/io.hpp>

std::span<const motes::BuiltinEffect> motes::builtin_effects() {
    return {};
}
