// Noticing that the game keeps an instance on a grid of pixels.
#pragma once

#include "motes/types.hpp"

#include <cmath>
#include <cstdint>
#include <numeric>

namespace motes::detail {

/// A slope on a grid is a staircase: its steps are whole, and turn left and right in turn.
class PixelSteps {
public:
    /// Takes a step that is not 0.
    void add(Vec2 step) {
        const Vec2 whole = {std::floor(step.x + 0.5F), std::floor(step.y + 0.5F)};
        if (std::abs(step.x - whole.x) + std::abs(step.y - whole.y) > tolerance) {
            *this = {};
            return;
        }
        if (std::abs(whole.x) + std::abs(whole.y) > INT8_MAX || whole == Vec2{}) {
            return;
        }
        const int x = static_cast<int>(whole.x);
        const int y = static_cast<int>(whole.y);
        if (const int cross = x_ * y - y_ * x; cross != 0) {
            is_staircase_ = is_staircase_ || cross * turn_ < 0;
            turn_ = static_cast<std::int8_t>(cross > 0 ? 1 : -1);
        }
        x_ = static_cast<std::int8_t>(x);
        y_ = static_cast<std::int8_t>(y);
        grid_ = static_cast<std::uint8_t>(std::gcd(int{grid_}, std::gcd(x, y)));
    }

    /// The size of the grid's cells in pixels, or 0 if it has climbed no staircase since its latest step off the grid.
    int grid() const { return is_staircase_ && grid_ <= coarsest ? grid_ : 0; }

private:
    static constexpr float tolerance = 1.0F / 64; // For a game that has axes of its own.
    static constexpr int coarsest = 8;            // Longer steps are meant to be seen.

    std::int8_t x_ = 0;
    std::int8_t y_ = 0;
    std::int8_t turn_ = 0;
    std::uint8_t grid_ = 0;
    bool is_staircase_ = false;
};

} // namespace motes::detail
