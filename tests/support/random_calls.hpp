// A game that calls a World at random, with extreme numbers, NaN and handles that have gone stale.
#pragma once

#include "determinism/busy_scene.hpp"

namespace motes::test {

struct Outcome {
    Hashes hashes;
    std::uint64_t births = 0;

    bool operator==(const Outcome&) const = default;
};

/// The calls follow from the seed alone. It checks the World's books after each.
Outcome make_random_calls(const std::vector<Effect>& effects, unsigned seed, int calls, std::string_view simd);

} // namespace motes::test
