// Scalar maths that gives the same bits everywhere. The C library's sin and exp do not, so they are never called.
#pragma once

#include "base/limits.hpp"

#include <cmath>

#ifdef __FAST_MATH__
#error "motes cannot be built with -ffast-math: its results would differ between machines"
#endif

namespace motes::detail {

struct SinCos {
    double sin = 0;
    double cos = 1;
};

/// Exact at multiples of 90 degrees.
SinCos sin_cos(double degrees);

/// The angle of a vector, from -180 to 180. It is 0 for no vector.
double degrees_of(double x, double y);

/// 2 to the power x, for x within 1000 of 0.
double power_of_two(double x);

/// False for NaN.
inline bool in_range(double value, double low, double high) {
    return value >= low && value <= high;
}

/// Finite, and within the limit on all numbers.
inline bool is_sane(double value) {
    return in_range(value, -limits::number, limits::number);
}

/// Magnitudes below this count as zero, which keeps products clear of denormals: hosts treat those differently.
inline constexpr float negligible = 1e-12F;

inline float to_float(double value) {
    return std::abs(value) < negligible ? 0.0F : static_cast<float>(value);
}

} // namespace motes::detail
