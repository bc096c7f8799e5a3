#include "effect/formula_inputs.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

constexpr std::array<InputInfo, formula_input_count> all_inputs = {{
    {"t", reads::age, "The share of its life that has passed, from 0 to 1."},
    {"age", reads::age, "Seconds since its birth."},
    {"life", reads::life, "The age at which it will die."},
    {"x", reads::place, "Pixels to the right of the instance."},
    {"y", reads::place, "Pixels below the instance."},
    {"vx", reads::velocity, "Its own velocity to the right, in pixels a second."},
    {"vy", reads::velocity, "Its own velocity downwards."},
    {"speed", reads::velocity, "The length of that velocity."},
    {"index", reads::birth, "Its place in its burst, from 0. Outside a burst, the number of its birth."},
    {"count", reads::birth, "How many are in its burst. Outside a burst, 1."},
    {"time", reads::time, "Seconds since the instance was played."},
    {"dt", reads::step, "Seconds in this step."},
    {"frame", reads::step, "How many steps it has taken before this one."},
    {"size", reads::look, "Its width."},
    {"height", reads::look, "Its height."},
    {"rotation", reads::look, "The angle at which it is drawn, from the instance's."},
    {"alpha", reads::look, "Its opacity, from 0 to 1."},
}};

} // namespace

std::span<const InputInfo> formula_inputs() {
    return all_inputs;
}

std::optional<FormulaInput> find_input(std::string_view name) {
    const auto found =
        std::find_if(all_inputs.begin(), all_inputs.end(), [&](const InputInfo& it) { return it.name == name; });
    return found != all_inputs.end() ? std::optional(static_cast<FormulaInput>(found - all_inputs.begin()))
                                     : std::nullopt;
}

std::optional<std::string_view> parent_value_in(std::string_view name) {
    constexpr std::string_view prefix = "parent.";
    return name.starts_with(prefix) ? std::optional(name.substr(prefix.size())) : std::nullopt;
}

// A birth is worked out in this order: its life, its place, its launch, and then the rest.
KeyReach reach_of(const Field& rules, std::string_view key) {
    constexpr Reads in_cycle = reads::params | reads::chance;
    constexpr Reads emitting = in_cycle | reads::time | reads::progress | reads::assigned;
    constexpr Reads for_life = emitting | reads::own_chance | reads::birth;
    constexpr Reads for_place = for_life | reads::life;
    constexpr Reads for_launch = for_place | reads::place;
    constexpr Reads at_birth = for_launch | reads::velocity;
    const auto is = [&](auto... outer) { return (is_within(key, outer) || ...); };
    const auto same = [](Reads all, std::string_view why) { return KeyReach{all, all, why}; };
    if (is("update")) {
        return {at_birth | reads::age | reads::step, at_birth, ""};
    }
    if (rules.no_life_curve || (rules.when == When::parent && key.ends_with(".rate"))) {
        return {for_place & ~(reads::time | reads::assigned), at_birth & ~reads::assigned,
                "must stay the same all through a particle's life"};
    }
    switch (rules.when) {
    case When::always: return same(0, "is fixed when the effect is loaded");
    case When::instance: return same(in_cycle, "is read once for each instance");
    case When::cycle: return same(in_cycle | reads::assigned, "is read once for each cycle");
    case When::emission:
        return is("life") ? same(for_life, "is read before anything else of a birth")
                          : same(emitting, "belongs to the emitter, not to a particle");
    case When::birth:
        return is("offset", "shape", "blade") ? same(for_place, "is read at birth, to find a particle's place")
               : is("spread", "launch_scale", "inherit_velocity")
                   ? same(for_launch, "is read at birth, to launch a particle")
                   : same(at_birth, "is worked out once, at a particle's birth");
    case When::launch:
    case When::parent:
    case When::life: break;
    }
    if (is("speed", "direction")) {
        return {for_launch | reads::age, for_launch, "is what gives a particle its velocity"};
    }
    if (is("beam")) {
        return {for_place | reads::age, for_place, "is what gives a particle its place"};
    }
    if (is("parallax")) {
        return {(for_place & ~reads::time) | reads::age, for_place, "is needed to find a particle's place"};
    }
    return {at_birth | reads::age, at_birth, "is not part of `update`"};
}

} // namespace motes::detail
