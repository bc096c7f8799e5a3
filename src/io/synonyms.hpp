// What other engines and their users call our keys.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace motes::detail {

/// Theirs, and then ours.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 40> synonyms = {{
    {"velocity", "speed"},     {"angle", "direction"},    {"opacity", "alpha"},        {"scale", "size"},
    {"radius", "size"},        {"damping", "drag"},       {"acceleration", "gravity"}, {"collide", "collision"},
    {"restitution", "bounce"}, {"sub_emitters", "spawn"}, {"attractors", "forces"},    {"noise", "turbulence"},
    {"interval", "every"},     {"repeat", "times"},       {"texture", "sprite"},       {"image", "sprite"},
    {"tint", "color"},         {"position", "offset"},    {"count", "bursts"},         {"amount", "rate"},
    {"parameters", "params"},  {"width", "size"},         {"origin", "pivot"},         {"anchor", "pivot"},
    {"animation", "flipbook"}, {"fps", "rate"},           {"sprites", "sprite"},       {"file", "image"},
    {"hue_variation", "hue"},  {"cols", "columns"},       {"lifetime", "life"},        {"colour", "color"},
    {"additive", "blend"},     {"fade", "alpha"},         {"trail", "spawn"},          {"children", "spawn"},
    {"one_shot", "bursts"},    {"cone", "spread"},        {"vortex", "forces"},        {"angular_velocity", "spin"},
}};

} // namespace motes::detail
