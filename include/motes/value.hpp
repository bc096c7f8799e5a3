// The values that settings take, in C++. Each mirrors a spelling in effect files:
//
//     5                        5
//     range(2, 8)              [2, 8]
//     pick({1, 3})             { pick = [1, 3] }
//     between({0, 1, 9})       { between = [0, 1, 9] }
//     param("wind")            "$wind"
//     param("size") * 2        "$size * 2"
//     formula("2 + 4 * t")     "2 + 4 * t"
//     shade("tint", -0.4)      "$tint - 40%"
//     curve({4, 16, 2})        { curve = [4, 16, 2] }
//     from_to(range(4, 6), 0)  { from = [4, 6], to = 0 }
//     from_by(range(4, 6), 2)  { from = [4, 6], by = 2 }
//     steps({7, 12, 1})        { steps = [7, 12, 1] }
#pragma once

#include "motes/types.hpp"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace motes {

/// Stands for one of the effect's parameters. "wind.x" is one component of the vector "wind".
struct ParamRef {
    std::string name;
};

/// A constant or, if `param` or `formula` is not empty, that many times a parameter or a formula.
struct Number {
    Number(double constant = 0) : value(constant) {}
    Number(ParamRef ref) : value(1), param(std::move(ref.name)) {}

    double value = 0;
    std::string param;
    std::string formula; ///< As docs/reference/formulas.md describes them.

    bool operator==(const Number&) const = default;
};

/// How a particle, or an emitter's cycle, gets its own value from a list.
enum class Distribution : std::uint8_t {
    fixed,   ///< The list's one entry.
    between, ///< Anywhere along the straight lines that join its entries.
    pick,    ///< Any one entry.
};

/// A number that may be left to chance.
struct Choice {
    Choice(double constant = 0) : numbers{Number(constant)} {}
    Choice(ParamRef ref) : numbers{Number(std::move(ref))} {}
    Choice(Number number) : numbers{std::move(number)} {}
    Choice(Distribution how, std::vector<Number> among) : distribution(how), numbers(std::move(among)) {}

    Distribution distribution = Distribution::fixed;
    std::vector<Number> numbers;
    /// For Distribution::between: the share of draws that falls before each entry, from 0 to 1. If empty, they are
    /// even.
    std::vector<double> shares;

    /// A range is the same whichever end comes first.
    bool operator==(const Choice& other) const;
};

/// What the time axis of a curve or ramp measures.
enum class Over : std::uint8_t {
    life,    ///< The particle's life. For `rate`, `life` and a burst's `count` this means `emitter`.
    emitter, ///< The emitter's duration, read at the particle's birth.
};

// clang-format off
enum class Easing : std::uint8_t {
    linear,
    in_quad, out_quad, in_out_quad,
    in_cubic, out_cubic, in_out_cubic,
    in_quart, out_quart, in_out_quart,
    in_quint, out_quint, in_out_quint,
    in_sine, out_sine, in_out_sine,
    in_expo, out_expo, in_out_expo,
    in_circ, out_circ, in_out_circ,
    in_back, out_back, in_out_back,
    in_elastic, out_elastic, in_out_elastic,
    in_bounce, out_bounce, in_out_bounce,
};
// clang-format on

/// A point of a Curve.
struct CurveKey {
    double time = 0; ///< Times rise from exactly 0 to exactly 1.
    double value = 0;
    std::string formula = {}; ///< If it is not empty, it takes the place of `value`.

    bool operator==(const CurveKey&) const = default;
};

/// `from + (to - from) * shape(time)`. The shape joins `keys` with straight lines or, if there are none, is `easing`.
struct Curve {
    std::vector<CurveKey> keys = {};
    Easing easing = Easing::linear;
    Choice from = 0;
    Choice to = 1;
    Over over = Over::life;
    bool relative = false; ///< `to` is counted from `from`. A file then calls it `by`.
    /// If it is not empty, it takes the place of `over`, and gives the time from 0 to 1.
    std::string over_formula = {};

    bool operator==(const Curve&) const = default;
};

/// `base`, times `curve` if there is one. A file calls the base of a curve its `scale`.
struct Value {
    Value(double constant = 0) : base(constant) {}
    Value(ParamRef ref) : base(std::move(ref)) {}
    Value(Number number) : base(std::move(number)) {}
    Value(Choice choice) : base(std::move(choice)) {}
    Value(Curve shape, Choice scale = 1) : base(std::move(scale)), curve(std::move(shape)) {}

    Choice base;
    std::optional<Curve> curve;

    bool operator==(const Value&) const = default;
};

/// A vector whose components are each any value.
struct VectorValue {
    Value x = 0;
    Value y = 0;

    bool operator==(const VectorValue&) const = default;
};

/// These two are vectors with other defaults, so that `{.x = 2}` means what `{ x = 2 }` does in a file.
struct ScaleValue {
    Value x = 1;
    Value y = 1;

    bool operator==(const ScaleValue&) const = default;
};

struct PivotValue {
    Value x = 0.5;
    Value y = 0.5;

    bool operator==(const PivotValue&) const = default;
};

/// One colour: a parameter if `param` is not empty, else an entry of the effect's palette if `index` is set, else
/// `color`.
struct Swatch {
    Swatch(Color constant = {}) : color(constant) {}
    Swatch(int palette_index) : index(palette_index) {}
    Swatch(ParamRef ref) : param(std::move(ref.name)) {}

    Color color;
    std::optional<int> index;
    std::string param;
    /// For a parameter: how far it is taken towards white, up to 1, or towards black, down to -1. Its alpha stays.
    double shade = 0;

    bool operator==(const Swatch&) const = default;
};

/// A point of a Ramp. Its time is as a CurveKey's.
struct ColorKey {
    double time = 0;
    Swatch color = {};

    bool operator==(const ColorKey&) const = default;
};

/// Colour through time. One key makes a constant colour.
struct Ramp {
    std::vector<ColorKey> keys = {ColorKey{}};
    bool stepped = false; ///< Each key holds until the next, so the last may come before 1.
    Over over = Over::life;
    std::string over_formula = {}; ///< As a Curve's.

    bool operator==(const Ramp&) const = default;
};

/// One Ramp, or several from which each particle gets its own.
struct ColorValue {
    ColorValue(Color constant = {}) : ColorValue(Swatch(constant)) {}
    ColorValue(int palette_index) : ColorValue(Swatch(palette_index)) {}
    ColorValue(ParamRef ref) : ColorValue(Swatch(std::move(ref))) {}
    ColorValue(Swatch swatch) : ColorValue(Ramp{.keys = {{0, std::move(swatch)}}}) {}
    ColorValue(Ramp ramp) : ramps{std::move(ramp)} {}
    ColorValue(Distribution how, std::vector<Ramp> among) : distribution(how), ramps(std::move(among)) {}

    Distribution distribution = Distribution::fixed;
    std::vector<Ramp> ramps;
    /// For Distribution::between: red, green, blue and alpha each draw a fraction of their own.
    bool per_channel = false;

    bool operator==(const ColorValue&) const = default;
};

/// The name of a sprite, or several from which each particle picks one.
struct SpriteValue {
    SpriteValue() = default;
    SpriteValue(const char* name) : SpriteValue(std::string(name)) {}
    SpriteValue(const std::string& name) : names(name.empty() ? 0 : 1, name) {}
    SpriteValue(std::initializer_list<std::string> among) : names(among) {}

    std::vector<std::string> names;
    bool in_turn = false; ///< Each birth takes the next name instead.

    bool operator==(const SpriteValue&) const = default;
};

/// The top of this file shows what each of these means. None checks its arguments: `compile` does.
ParamRef param(std::string name);
Number operator*(ParamRef ref, double factor);
Number formula(std::string text);
Swatch shade(std::string param, double amount);
Choice range(Number low, Number high);
Choice pick(std::vector<Number> numbers);
Choice between(std::vector<Number> numbers);
Curve from_to(Choice from, Choice to, Easing easing = Easing::linear);
Curve from_by(Choice from, Choice by, Easing easing = Easing::linear);

/// These three space their keys evenly.
Curve curve(const std::vector<double>& values);
Ramp gradient(const std::vector<Swatch>& colors);
Ramp steps(const std::vector<Swatch>& colors);

} // namespace motes
