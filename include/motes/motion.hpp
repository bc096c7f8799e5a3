// Custom motion: the game's own rule for moving particles. An emitter names one with its `motion` key.
#pragma once

#include "motes/types.hpp"

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>

namespace motes {

/// Each particle of an emitter with custom motion carries this many floats of the game's own.
inline constexpr std::size_t motion_data_count = 4;

/// Some live particles of one instance, at the start of a step. All spans have `count` entries. Positions and
/// velocities are in the emitter's space: the world, or relative to the instance.
struct MotionBlock {
    Instance instance;
    std::size_t count = 0;
    std::span<float> x, y, vx, vy;
    std::span<float> life;                                ///< Seconds. Set it to 0 to kill the particle.
    std::span<const float> age;                           ///< Seconds; 0 in a particle's first step.
    std::span<const float> dt;                            ///< Seconds in this step; a first step may be short.
    std::span<const float> random;                        ///< Uniform in [0, 1), and fixed for the particle's life.
    std::array<std::span<float>, motion_data_count> data; ///< 0 at birth, unless World::emit_particle says otherwise.
};

/// Runs every tick before the emitter's own motion, which then applies velocity, gravity and the rest as usual.
/// It must not throw or call the World, and with a `parallel_for` it may run on several threads at once. A particle
/// left with NaN or an infinity dies. Results are the same on every machine only if the function's are.
using Motion = std::function<void(const MotionBlock&)>;

/// One particle of a MotionBlock.
struct MotionParticle {
    float &x, &y, &vx, &vy, &life;
    float age, dt, random;
    std::array<float, motion_data_count>& data;
};

/// Makes a Motion from a function of one particle:
///
///     motes::per_particle([](motes::MotionParticle p) { p.vx -= 40 * p.x * p.dt; })
template <class Function>
Motion per_particle(Function function) {
    return [function = std::move(function)](const MotionBlock& block) {
        for (std::size_t i = 0; i < block.count; ++i) {
            std::array<float, motion_data_count> data{};
            for (std::size_t k = 0; k < motion_data_count; ++k) {
                data[k] = block.data[k][i];
            }
            MotionParticle particle{block.x[i],   block.y[i],  block.vx[i],     block.vy[i], block.life[i],
                                    block.age[i], block.dt[i], block.random[i], data};
            function(particle);
            for (std::size_t k = 0; k < motion_data_count; ++k) {
                block.data[k][i] = data[k];
            }
        }
    };
}

} // namespace motes
