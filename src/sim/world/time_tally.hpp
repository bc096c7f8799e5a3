// Adding up the time that work takes.
#pragma once

#include "motes/world.hpp"

#include <atomic>
#include <chrono>

namespace motes::detail {

/// As the members of Profile.
enum class Phase : std::uint8_t { play, move, events, spawn, upkeep, draw };

/// The time of each phase. Several threads can add to it at once, and through a const World, as `draw` does.
class TimeTally {
public:
    TimeTally() = default;
    TimeTally(const TimeTally& other) noexcept { *this = other; }
    TimeTally& operator=(const TimeTally& other) noexcept {
        for (std::size_t phase = 0; phase < nanoseconds_.size() && this != &other; ++phase) {
            nanoseconds_[phase] = other.nanoseconds_[phase].load();
        }
        particles = other.particles;
        return *this;
    }

    void add(Phase phase, std::chrono::nanoseconds time) const {
        nanoseconds_[static_cast<std::size_t>(phase)].fetch_add(time.count(), std::memory_order_relaxed);
    }
    double seconds(Phase phase) const {
        return static_cast<double>(nanoseconds_[static_cast<std::size_t>(phase)].load()) * 1e-9;
    }

    std::uint64_t particles = 0; ///< As Profile::particles.

private:
    mutable std::array<std::atomic<std::int64_t>, static_cast<std::size_t>(Phase::draw) + 1> nanoseconds_ = {};
};

} // namespace motes::detail
