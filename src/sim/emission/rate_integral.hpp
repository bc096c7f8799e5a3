// The integral of a rate of births over time.
#pragma once

#include <cstdint>

namespace motes::detail {

/// A number of births, in fixed point, so that the sum of many equal parts is exactly their product.
struct RateIntegral {
    std::int64_t whole = 0;
    std::uint32_t part = 0; ///< In 2^32ths.

    static RateIntegral of(double births);
    double fraction() const { return part * 0x1p-32; }

    RateIntegral operator+(RateIntegral other) const;
    RateIntegral operator-(RateIntegral earlier) const;
    RateIntegral operator*(std::uint32_t times) const;
};

} // namespace motes::detail
