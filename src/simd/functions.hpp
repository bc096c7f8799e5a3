// The functions of simd/functions-inl.hpp for one number, so that an emitter and its particles agree on them. They have
// a float's precision.
#pragma once

#include <span>

namespace motes::detail {

double exponential_of(double power);
double logarithm_of(double value);
double power_of(double base, double power);
double direction_of(double x, double y);
/// It takes from one axis to three.
double noise_of(double seed, std::span<const double> axes);

} // namespace motes::detail
