#include "sim/emission/rate_integral.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

// No stream emits more than this, which keeps all sums far from overflowing.
constexpr double most_births = 1e18;

} // namespace

RateIntegral RateIntegral::of(double births) {
    // It is rounded down, so that a birth which is due exactly on a tick never comes in the tick before. But first it
    // is raised by its last few bits, so that a whole number stays whole.
    births = std::clamp(births * (1 + 1e-15), 0.0, most_births);
    const auto whole = static_cast<std::int64_t>(births);
    return {whole, static_cast<std::uint32_t>((births - static_cast<double>(whole)) * 0x1p32)};
}

RateIntegral RateIntegral::operator+(RateIntegral other) const {
    const std::uint32_t sum = part + other.part;
    return {std::min(whole + other.whole + (sum < part ? 1 : 0), static_cast<std::int64_t>(most_births)), sum};
}

RateIntegral RateIntegral::operator-(RateIntegral earlier) const {
    return {whole - earlier.whole - (part < earlier.part ? 1 : 0), part - earlier.part};
}

RateIntegral RateIntegral::operator*(std::uint32_t times) const {
    const std::uint64_t parts = std::uint64_t{part} * times;
    return {whole * times + static_cast<std::int64_t>(parts >> 32U), static_cast<std::uint32_t>(parts)};
}

} // namespace motes::detail
