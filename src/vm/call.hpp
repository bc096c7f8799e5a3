// What an instruction works on: a block, and the registers of the Machine that is running it.
#pragma once

#include "compile/layout.hpp"
#include "compile/routine.hpp"
#include "simd/operand.hpp"

namespace motes::detail {

/// Some slots of a block that belong to one run.
struct Piece {
    std::uint32_t run;
    std::uint16_t first;
    std::uint16_t count;

    std::size_t end() const { return std::size_t{first} + count; }
};

/// Up to block_size slots of one emitter. The pieces are in order, and none is empty. What a routine works out for a
/// slot outside them means nothing.
struct Block {
    Columns columns;
    std::span<const Piece> pieces;
    std::size_t slots = 0;      ///< A multiple of max_lanes.
    bool has_one_clock = false; ///< The runs of all its pieces are known to keep time with each other.

    /// Enough of the pieces to stand for the clocks of all.
    std::span<const Piece> clocks() const { return has_one_clock ? pieces.first(1) : pieces; }
};

/// The parameters of each run's instance.
struct ParamRows {
    const double* first = nullptr;
    std::size_t stride = 0; ///< 0 if all have the defaults.

    const double* operator[](std::size_t run) const { return first + run * stride; }
};

class Call;

/// Carries out the operations for which `is_for_host`.
struct Host {
    void (*carry_out)(const Call& call, const void* context) = nullptr;
    const void* context = nullptr;
};

/// While its value is the same for all, that is kept apart from its column, so that an instruction can read the one
/// while it writes the other.
struct Register {
    Operand value;
    float* column;
};

/// Where a `spread` stores max_lanes copies of the value of a piece.
struct Stamp {
    std::uint16_t slot;
    std::uint16_t piece;
};

/// The pointers lead into a workspace.
struct MachineState {
    Target target;
    const Routine* routine;
    ParamRows params;
    Block block = {};
    Host host = {};
    Register* registers = nullptr;
    float* vectors = nullptr; ///< One for each register.
    float* scratch = nullptr;
    Stamp* stamps = nullptr;
    std::size_t stamp_count = 0; ///< They are listed when a block first needs them.
    bool has_constants = false;  ///< Their vectors have been filled.
};

/// One instruction as it is carried out.
class Call {
public:
    /// How many columns `scratch` has: for most, and for Op::collide.
    static constexpr std::size_t scratch_columns = 8;
    static constexpr std::size_t collision_scratch_columns = 32;

    Call(MachineState& machine, const Instruction& instruction, const RegisterIndex* operands)
        : machine_(machine), instruction_(instruction), operands_(operands) {}

    MachineState& machine() const { return machine_; }
    const Block& block() const { return machine_.block; }
    const Instruction& instruction() const { return instruction_; }

    /// How many lanes it has where its operands vary.
    std::size_t count() const { return instruction_.rate == Rate::run ? block().pieces.size() : block().slots; }

    template <class Index>
    const Operand& in(Index index) const {
        assert(static_cast<std::size_t>(index) < instruction_.inputs);
        return machine_.registers[operands_[static_cast<std::size_t>(index)]].value;
    }

    /// Where to write an output: a column, or one vector. That may be an input's register, so read those first.
    float* out(std::size_t index, bool varies) const {
        const RegisterIndex which = output(index);
        Register& to = machine_.registers[which];
        float* const cells = varies ? to.column : machine_.vectors + which * max_lanes;
        to.value = {cells, varies ? ~std::size_t{0} : 0};
        return cells;
    }

    /// For a host: an output that starts as a copy of the input in the same place. Null if nothing needs it.
    float* changed(std::size_t index) const;

    /// Room for one instruction's own use: `scratch_columns` times block_stride floats.
    float* scratch() const { return machine_.scratch; }

private:
    RegisterIndex output(std::size_t index) const {
        assert(index < instruction_.outputs);
        return operands_[instruction_.inputs + index];
    }

    MachineState& machine_;
    const Instruction& instruction_;
    const RegisterIndex* operands_;
};

} // namespace motes::detail
