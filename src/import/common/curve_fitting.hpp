// Fitting the shortest values that follow foreign ranges and curves.
#pragma once

#include "motes/value.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numbers>

namespace motes::importing {

inline constexpr double degrees_per_radian = 180 / std::numbers::pi;
/// The other engines step once a frame, and are taken to run at this rate.
inline constexpr double frame_rate = 60;

/// Uniform between two numbers.
struct Span {
    Span(double only = 0) : low(only), high(only) {}
    Span(double a, double b) : low(std::min(a, b)), high(std::max(a, b)) {}

    double low, high;

    double middle() const { return (low + high) / 2; }
    double width() const { return high - low; }
    bool is(double only) const { return low == only && high == only; }
    Span operator*(double factor) const { return {low * factor, high * factor}; }
    Span operator+(double offset) const { return {low + offset, high + offset}; }
    Choice choice() const { return low == high ? Choice(low) : range(low, high); }
    /// Draws that fall outside the limits land on them.
    Choice clamped(double least, double most) const;
};

/// A function of time from 0 to 1, and the times at which it may bend or jump.
template <class T>
struct Timeline {
    std::function<T(double)> at;
    std::vector<double> corners = {};
};

using Rgba = std::array<double, 4>;
using Signal = Timeline<double>;
using ColorSignal = Timeline<Rgba>;

Signal flat(double value);
/// `change(value)` at each time.
Signal mapped(const Signal& signal, const std::function<double(double)>& change);
/// Straight lines between colours, or each held until the next. The ends hold too. `times` must not fall.
ColorSignal through(std::vector<double> times, std::vector<Rgba> colors, bool stepped = false);

/// These keep each channel within 0 to 1.
Rgba clamped(Rgba color);
Color to_color(const Rgba& color);

/// Few keys, whose lines stay within 0.5% of the signal's greatest magnitude. One key if it is flat.
std::vector<CurveKey> fit_curve(const Signal& signal);
/// The signal, times a number that each particle draws.
Value fitted_value(const Signal& signal, Span scale = 1, Over over = Over::life);
/// The lines through the keys, at a random time.
Choice choice_along(const std::vector<CurveKey>& quantiles, double scale);
Ramp fitted_ramp(const ColorSignal& colors);

/// A straight line, or a constant if both are the same one.
Value line_value(const Choice& from, const Choice& to);

/// To so many significant digits, but never coarser than a whole number, and never finer than one more decimal place.
double rounded(double number, int digits);

} // namespace motes::importing
