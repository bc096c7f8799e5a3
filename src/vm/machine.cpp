#include "vm/machine.hpp"

#include "base/memory.hpp"
#include "simd/prefetch.hpp"
#include "vm/interpreter.hpp"

namespace motes::detail {
namespace {

// A piece's stores cover its slots and any gap after them, and only the last can be for fewer than max_lanes.
constexpr std::size_t most_stamps = block_size + block_size / max_lanes;

// Returns where the columns of the inputs and temporaries begin.
float* lay_out(MachineState& state, Carver& workspace) {
    const Routine& routine = *state.routine;
    state.registers = workspace.take<Register>(routine.registers);
    state.vectors = workspace.take<float>(routine.registers * max_lanes);
    state.stamps = workspace.take<Stamp>(most_stamps);
    state.scratch = workspace.take<float>((routine.collides ? Call::collision_scratch_columns : Call::scratch_columns) *
                                          block_stride);
    return workspace.take<float>((routine.registers - routine.first_input()) * block_stride);
}

} // namespace

std::size_t workspace_for(const Routine& routine) {
    MachineState state = {Target::baseline, &routine, {}};
    Carver counter;
    lay_out(state, counter);
    return counter.floats();
}

void prefetch_routine(const Routine& routine) {
    prefetch_front(routine.instructions);
    prefetch_front(routine.operands);
    prefetch_front(routine.constants);
    prefetch_front(routine.columns);
    prefetch_front(routine.results);
    prefetch_front(routine.terms);
    prefetch_front(routine.samplers);
}

Machine::Machine(Target target, const Routine& routine, float* workspace, ParamRows params)
    : state_{target, &routine, params} {
    for (const Sampler& sampler : routine.samplers) {
        prefetch_front(sampler.rows);
    }
    Carver carver(workspace);
    float* column = lay_out(state_, carver);
    for (std::size_t i = routine.first_input(); i < routine.registers; ++i, column += block_stride) {
        state_.registers[i].column = column;
    }
}

void Machine::aim(const Block& block) {
    assert(!block.pieces.empty() && block.pieces.back().end() <= block.slots);
    assert(block.slots % max_lanes == 0 && block.slots <= block_size);
    state_.block = block;
    state_.stamp_count = 0;
    provided_ = 0;
    const std::optional<std::uint32_t> before =
        std::exchange(only_run_, block.pieces.size() == 1 ? std::optional(block.pieces[0].run) : std::nullopt);
    repeats_run_ = only_run_ && only_run_ == before;
}

void Machine::run(const Host& host) {
    assert(provided_ == routine().inputs && "each input that the routine reads has been provided");
    state_.host = host;
    interpret(state_);
}

} // namespace motes::detail
