// Valid effects made at random from the field table, so that a new key is tested as soon as it has a row.
#pragma once

#include "support/random.hpp"

#include <motes/effect.hpp>

namespace motes::test {

/// Tame numbers are those of a real effect. Wild ones include the ends of each key's range.
enum class Temper { tame, wild };

EffectDef random_effect(Random& random, Temper temper);

/// What its names stand for. A wild custom motion leaves NaN and infinities behind.
Resources random_resources(Temper temper);

} // namespace motes::test
