// Timing a world's work, by phase and by effect.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Adds the time for which it exists to a tally, if the world is being profiled. The world's tally and an effect's
/// are kept apart: each piece of work is timed once for the world, and inside that at most once for its effect.
class Stopwatch {
public:
    Stopwatch(const WorldState& world, Phase phase) : Stopwatch(world.is_profiling, world.tally, phase) {}
    /// The ticks of a seek are part of Phase::play.
    Stopwatch(const WorldState& world, const EffectState& effect, Phase phase)
        : Stopwatch(world.is_profiling && (!world.is_seeking || phase == Phase::play || phase == Phase::draw),
                    effect.tally, phase) {}
    Stopwatch(const Stopwatch&) = delete;
    ~Stopwatch() { pause(); }

    void pause() {
        if (is_running_) {
            tally_->add(phase_, std::chrono::steady_clock::now() - start_);
            is_running_ = false;
        }
    }
    void resume() {
        if (tally_ != nullptr) {
            start_ = std::chrono::steady_clock::now();
            is_running_ = true;
        }
    }

private:
    Stopwatch(bool is_on, const TimeTally& tally, Phase phase) : tally_(is_on ? &tally : nullptr), phase_(phase) {
        resume();
    }

    const TimeTally* tally_;
    Phase phase_;
    bool is_running_ = false;
    std::chrono::steady_clock::time_point start_;
};

void start_profiling(WorldState& world);

/// Counts a tick that has just ended, and its particles.
void profile_tick(WorldState& world);

Profile profile_of_world(const WorldState& world);
Profile profile_of_effect(const WorldState& world, const Program* program);

} // namespace motes::detail
