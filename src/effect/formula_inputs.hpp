// The names that formulas can read, and which keys can read which.
#pragma once

#include "effect/fields.hpp"

#include <optional>

namespace motes::detail {

// clang-format off
enum class FormulaInput : std::uint8_t {
    t, age, life, x, y, vx, vy, speed, index, count, time, dt, frame,
    size, height, rotation, alpha, ///< Only a parent has these.
};
// clang-format on

inline constexpr std::size_t formula_input_count = static_cast<std::size_t>(FormulaInput::alpha) + 1;

/// Kinds of thing that a formula reads, as bits.
using Reads = std::uint16_t;

namespace reads {
inline constexpr Reads params = 1;
inline constexpr Reads chance = 2; ///< Its key's own random numbers, or those of a `let` that is `per_cycle`.
inline constexpr Reads time = 4;
inline constexpr Reads progress = 8;    ///< A `let` that is a curve over the emitter's duration.
inline constexpr Reads own_chance = 16; ///< A `let` that is drawn for each particle.
inline constexpr Reads birth = 32;      ///< Its index, count and parent.
inline constexpr Reads life = 64;
inline constexpr Reads place = 128;
inline constexpr Reads velocity = 256;
inline constexpr Reads age = 512;
inline constexpr Reads assigned = 1024; ///< A `let` that `update` changes.
inline constexpr Reads step = 2048;
inline constexpr Reads look = 4096;
} // namespace reads

struct InputInfo {
    std::string_view name;
    Reads reads;
    std::string_view help;
};

/// In the order of the enum.
std::span<const InputInfo> formula_inputs();
std::optional<FormulaInput> find_input(std::string_view name);

/// "size" for "parent.size", and nothing for a name that is not a parent's.
std::optional<std::string_view> parent_value_in(std::string_view name);

/// What the formulas of a key can read.
struct KeyReach {
    Reads directly;
    Reads through_lets;   ///< A `let` holds what it read at the birth, so a key that is read later can use any.
    std::string_view why; ///< For a message: when the key is read.
};

/// `key` is its path within the emitter.
KeyReach reach_of(const Field& rules, std::string_view key);

} // namespace motes::detail
