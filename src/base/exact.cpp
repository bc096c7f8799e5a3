#include "base/exact.hpp"

#include <cfloat>
#include <numbers>

static_assert(FLT_EVAL_METHOD != 2, "x87 arithmetic gives other results: build motes with -msse2 -mfpmath=sse");

namespace motes::detail {

SinCos sin_cos(double degrees) {
    const double quarters = std::floor(degrees / 90 + 0.5);
    const double x = (degrees - quarters * 90) * (std::numbers::pi / 180);
    double sin = 0;
    double cos = 1;
    if (x != 0) {
        sin = 1;
        for (int n = 12; n > 0; n -= 2) {
            sin = 1 - sin * (x * x * (1.0 / (n * (n + 1))));
            cos = 1 - cos * (x * x * (1.0 / (n * (n - 1))));
        }
        sin *= x;
    }
    switch (static_cast<int>(quarters - 4 * std::floor(quarters / 4))) {
    case 0: return {sin, cos};
    case 1: return {cos, -sin};
    case 2: return {-sin, -cos};
    default: return {-cos, sin};
    }
}

double degrees_of(double x, double y) {
    const double length = std::sqrt(x * x + y * y);
    if (length == 0 || (y == 0 && x < 0)) {
        return length == 0 ? 0 : 180;
    }
    // The series is short for a small angle, so that is halved three times.
    double tangent = x > 0 ? y / (length + x) : (length - x) / y;
    for (int n = 0; n < 2; ++n) {
        tangent /= 1 + std::sqrt(1 + tangent * tangent);
    }
    double sum = 0;
    for (int n = 31; n > 0; n -= 2) {
        sum = 1.0 / n - sum * tangent * tangent;
    }
    return sum * tangent * (8 * 180 / std::numbers::pi);
}

double power_of_two(double x) {
    const double whole = std::floor(x + 0.5);
    const double y = (x - whole) * std::numbers::ln2;
    double sum = 1;
    for (int n = 13; n > 0; --n) {
        sum = 1 + sum * y / n;
    }
    return std::ldexp(sum, static_cast<int>(whole));
}

} // namespace motes::detail
