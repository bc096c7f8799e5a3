// The records that take births from a schedule, a parent or the game to a place in a pool.
#pragma once

#include "sim/emission/emission_event.hpp"
#include "sim/world/simulation.hpp"

namespace motes::detail {

/// Children that one particle is to have in this tick. Its place and velocities are in their emitter's space.
struct ChildEmission {
    std::uint32_t effect = 0;
    std::uint32_t run = 0;
    std::uint16_t emitter = 0;
    std::uint16_t generation = 0;

    // As in EmissionEvent, which is twice the size.
    std::int32_t start = 0; ///< Counted from the end of the tick.
    std::uint32_t first_id = 0;
    std::uint32_t count = 0;
    std::uint32_t phase = 0;
    float total = 0;
    std::uint32_t first_value = 0; ///< Where the values that they read of their parent are in the ChildQueue.
    bool is_even = false;
    double lead = 0;
    double rate = 0;

    Vec2 position = {}; ///< The parent's, at that start.
    Vec2 travel = {};   ///< How far it goes in a tick.
    Vec2 velocity = {};
    Vec2 outward = {}; ///< Along the instance's axes.
    Color tint = {};
    std::uint32_t seed = 0;         ///< See SubEmitter::seed_for.
    std::uint32_t period_index = 0; ///< The parent's.
};

/// Births of one run that have been let in, and that fit in one block.
struct SpawnRequest {
    EmissionEvent emission = {};
    const ManualParticle* manual = nullptr;  ///< For a particle emitted by hand.
    const ChildEmission* children = nullptr; ///< For children.
    std::uint32_t run = 0;
    std::uint32_t slot = 0;      ///< Of the first, in the pool.
    std::uint32_t survivors = 0; ///< Those still alive at the end of the tick.
};

/// The requests of one pool: [first, end).
struct SpawnJob {
    enum class State : std::uint8_t { admitted, has_slots, dropped };

    EffectState* effect = nullptr;
    std::uint32_t emitter = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t particles = 0;
    State state = State::admitted;
};

/// Requests of one job that are spawned together: [first, end).
struct SpawnBatch {
    SpawnJob* job = nullptr;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

} // namespace motes::detail
