// What other engines and their users call our keys, and the names that those take.
#pragma once

#include "base/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace motes::detail {

/// Theirs, and then ours.
inline constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"velocity", "speed"},
    {"angle", "direction"},
    {"opacity", "alpha"},
    {"scale", "size"},
    {"radius", "size"},
    {"damping", "drag"},
    {"acceleration", "gravity"},
    {"collide", "collision"},
    {"restitution", "bounce"},
    {"sub_emitters", "spawn"},
    {"attractors", "forces"},
    {"noise", "turbulence"},
    {"interval", "every"},
    {"repeat", "times"},
    {"texture", "sprite"},
    {"image", "sprite"},
    {"tint", "color"},
    {"position", "offset"},
    {"count", "bursts"},
    {"amount", "rate"},
    {"parameters", "params"},
    {"width", "size"},
    {"origin", "pivot"},
    {"anchor", "pivot"},
    {"animation", "flipbook"},
    {"fps", "rate"},
    {"sprites", "sprite"},
    {"file", "image"},
    {"hue_variation", "hue"},
    {"cols", "columns"},
    {"lifetime", "life"},
    {"colour", "color"},
    {"erosion", "dissolve"},
    {"metaballs", "merge"},
    {"gradient_map", "color_map"},
    {"shader", "material"},
    {"fade", "alpha"},
    {"trail", "spawn"},
    {"children", "spawn"},
    {"one_shot", "bursts"},
    {"cone", "spread"},
    {"vortex", "forces"},
    {"angular_velocity", "spin"},
    {"speed", "angular_speed"},
    {"strength", "speed"},
    {"feedback", "fade_time"},
    {"bounciness", "bounce"},
    {"fade_in", "alpha"},
    {"fade_out", "alpha"},
    {"follow", "space"},
    {"attach", "space"},
    {"ease", "curve"},
    {"easing", "curve"},
    {"size", "width"},
    {"trail", "distance_rate"},
    {"roughness", "scatter"},
    {"circle", "disc"},
    {"rectangle", "box"},
    {"rect", "box"},
    {"variables", "let"},
    {"vars", "let"},
    {"script", "update"},
    {"kill", "zones"},
});

/// Our word for theirs, if it is among the candidates; or else empty.
inline std::string_view our_word_for(std::string_view word, std::span<const std::string_view> candidates) {
    for (const auto& [theirs, ours] : synonyms) {
        if (word == theirs && std::find(candidates.begin(), candidates.end(), ours) != candidates.end()) {
            return ours;
        }
    }
    return {};
}

/// As `suggest`, but it also knows those.
inline std::string suggest_ours(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string_view ours = our_word_for(word, candidates);
    return suggest(ours.empty() ? word : ours, candidates);
}

} // namespace motes::detail
