// Values and colours in the form that the evaluator runs: names bound to slots, and curves laid out as tables.
#pragma once

#include "effect/fields.hpp"
#include "effect/params.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace motes::detail {

/// A constant, plus a multiple of a parameter if it has a slot.
struct Term {
    double constant = 0;
    std::optional<ParamSlot> slot = {};
    double factor = 1;

    double get(const double* params) const {
        return slot ? std::clamp(constant + factor * params[*slot], -limits::number, limits::number) : constant;
    }
};

/// What a table is read by.
enum class Axis : std::uint8_t { none, life, emitter, chance };

/// Where the segments of a curve, ramp or pick lie on its axis. `starts` is padded, so that whole vectors load.
struct Knots {
    Axis axis = Axis::none;
    std::uint32_t salt = 0; ///< For Axis::chance.
    std::size_t segments = 1;
    bool stepped = false;
    bool even = false; ///< A segment can be found by multiplying, which is worth it when there are many.
    std::vector<float> starts = {};
    std::vector<float> inverse_widths = {};
};

/// One value for each key of some Knots, padded likewise.
struct Track {
    std::vector<float> values = {};
    std::vector<float> slopes = {};                        ///< From each key to the next.
    std::vector<std::pair<std::size_t, Term>> params = {}; ///< The keys that are parameters.
    bool flat = true;                                      ///< Every key is `values[0]`.
};

/// Fills `slopes` for a track that has these `values`.
void find_slopes(const Knots& knots, const float* values, float* slopes);

/// A compiled Choice.
struct CompiledDistribution {
    Distribution type = Distribution::fixed;
    std::uint32_t salt = 0;
    std::vector<Term> terms = {Term{}};
    Knots knots = {}; ///< For a pick, or for `between` more than two; as is the track.
    Track track = {};

    bool is_table() const { return knots.axis == Axis::chance; }
    bool is_range() const { return type == Distribution::between && !is_table(); }
};

/// A compiled Value: base * (from + (to - from) * shape), clamped to the range of its key.
struct CompiledValue {
    std::optional<float> constant = 0.0F; ///< Set if that is all there is to it.
    CompiledDistribution base = {}, from = {}, to = {};
    std::vector<CurveKey> keys = {}; ///< The shape. Empty if there is no curve.
    Knots knots = {};
    Track shape = {};
    double min = 0, max = 0;
    bool relative = false; ///< `to` is counted from `from`.
    bool per_cycle = false;
    bool may_leave_range = false;
    bool reads_params = false;

    bool is(float value) const { return constant == value; }
    bool follows_life() const { return knots.axis == Axis::life; }
};

struct CompiledVector {
    CompiledValue x, y;

    bool is(float value) const { return x.is(value) && y.is(value); }
    bool follows_life() const { return x.follows_life() || y.follows_life(); }
};

/// Red, green, blue and alpha from 0 to 1, then the palette index plus 1 (0 for none).
inline constexpr std::size_t color_channels = 5;

struct CompiledGradient {
    Knots knots;
    std::array<Track, color_channels> channels;
};

/// A compiled ColorValue.
struct GradientSet {
    Distribution distribution = Distribution::fixed;
    std::uint32_t salt = 0;
    std::vector<CompiledGradient> ramps = {};
    bool per_channel = false;
    bool per_cycle = false;
};

/// All that decides a particle's own colour but its `alpha`.
struct CompiledColor {
    GradientSet gradients;
    CompiledValue hue;
    std::array<CompiledValue, 4> scale;
};

/// What compiled values turned out to need.
struct Dependencies {
    std::vector<ParamSlot> params;
    bool emitter_progress = false;
};

/// Both take valid input. `key` is the path within the emitter, from which the random numbers follow.
CompiledValue compile_value(const Value& value, const Field& rules, std::string_view key, const EffectDef& def,
                            Dependencies& needs);
GradientSet compile_color(const ColorValue& color, std::string_view key, const EffectDef& def, Dependencies& needs);

/// What a random number is for, as a word to mix with a particle's seed.
std::uint32_t salt_of(std::string_view key);

/// One value for the emitter itself, in double precision. `seed` stands for the cycle, and `progress` is the fraction
/// of the duration that has passed.
double evaluate_once(const CompiledValue& compiled, const double* params, std::uint32_t seed, double progress = 0);

/// The value is never further from 0 than this.
double greatest(const CompiledValue& compiled, const double* params);

/// As evaluate_once, but a whole number. Each whole number in a range is as likely as any other.
std::int64_t evaluate_count(const CompiledValue& compiled, const double* params, std::uint32_t seed, double progress);

} // namespace motes::detail
