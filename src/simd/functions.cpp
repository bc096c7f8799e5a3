#include "simd/functions.hpp"

#include "simd/target.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/functions.cpp"
#include <hwy/foreach_target.h>

#include "simd/functions-inl.hpp"

#if HWY_TARGET == HWY_STATIC_TARGET
HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

template <auto function, class... Numbers>
double in_one_lane(Numbers... numbers) {
    return hn::GetLane(function(splat(to_float(numbers))...));
}

HWY_INLINE V direction_in_lanes(V x, V y) {
    return degrees_along({x, y});
}

double exponential_kernel(double power) {
    return in_one_lane<exponential>(power);
}

double logarithm_kernel(double value) {
    return in_one_lane<logarithm>(value);
}

double power_kernel(double base, double power) {
    return in_one_lane<raised>(base, power);
}

double direction_kernel(double x, double y) {
    return in_one_lane<direction_in_lanes>(x, y);
}

double noise_kernel(double seed, std::span<const double> axes) {
    return axes.size() == 1   ? in_one_lane<noise_at<V>>(seed, axes[0])
           : axes.size() == 2 ? in_one_lane<noise_at<V, V>>(seed, axes[0], axes[1])
                              : in_one_lane<noise_at<V, V, V>>(seed, axes[0], axes[1], axes[2]);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace motes::detail {

double exponential_of(double power) {
    return HWY_STATIC_DISPATCH(exponential_kernel)(power);
}

double logarithm_of(double value) {
    return HWY_STATIC_DISPATCH(logarithm_kernel)(value);
}

double power_of(double base, double power) {
    return HWY_STATIC_DISPATCH(power_kernel)(base, power);
}

double direction_of(double x, double y) {
    return HWY_STATIC_DISPATCH(direction_kernel)(x, y);
}

double noise_of(double seed, std::span<const double> axes) {
    return HWY_STATIC_DISPATCH(noise_kernel)(seed, axes);
}

} // namespace motes::detail
#endif
