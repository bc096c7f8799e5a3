// Running an emitter's step routine: giving it its inputs, and carrying out what it leaves to its host.
#pragma once

#include "sim/world/world_state.hpp"
#include "vm/machine.hpp"

namespace motes::detail {

/// Takes blocks of one pool through their runs' latest step.
class Stepper {
public:
    /// Newborns step by Column::lived, and that ends at their ages.
    Stepper(const WorldState& world, const EffectState& effect, std::size_t emitter, float* workspace,
            bool are_newborn);

    /// Moves the particles, but leaves their ages.
    void step(const Block& block);
    /// Moves and ages them, and returns how many of each piece are then alive. Several steps must be of one tick each.
    std::span<const std::uint16_t> step_and_age(const Block& block, std::uint32_t steps = 1);

private:
    void provide_inputs();
    void provide_noise();
    void carry_out(const Call& call) const;

    const WorldState& world_;
    const Simulation& sim_;
    const EffectState& effect_;
    const Emitter& emitter_;
    const Run* runs_;
    bool are_newborn_;
    Clock earlier_ = 0;                     // How long before the runs' latest step the present one is.
    SharedList<HitRecord>* hits_ = nullptr; // The records of the steps of a head start are never read.
    Machine machine_;
    std::array<std::uint16_t, block_size> living_;
};

/// Counts the particles that threads are about to step.
class StepRoom {
public:
    void add(const Simulation& sim, const EffectState& effect, std::size_t emitter, std::size_t particles);
    /// Gives the world's shared lists room for all that those steps could add.
    void make(WorldState& world) const;

private:
    std::size_t hits_ = 0;
    std::size_t stand_in_cells_ = 0;
};

} // namespace motes::detail
