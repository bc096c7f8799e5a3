#include "draw/culler.hpp"

#include "draw/bounds.hpp"

namespace motes::detail {

// Rounding a position can make a step up to twice as long.
void Culler::measure(float scale, Clock step) {
    scale_ = scale;
    step_ = step;
    const double distance =
        source_.static_bounds->distance(scale, sim_.strongest_wind, in_ticks(step) / sim_.tick_rate);
    const float far = std::max({-box_.min.x, -box_.min.y, box_.max.x, box_.max.y});
    distance_ = 2 * distance + 2 * snap_margin + far * 1e-6;
}

} // namespace motes::detail
