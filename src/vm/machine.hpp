// The machine that runs a routine, one instruction at a time over a whole block of particles.
#pragma once

#include "vm/call.hpp"

namespace motes::detail {

/// How many floats a Machine needs for a routine.
std::size_t workspace_for(const Routine& routine);

/// Starts to bring a routine's code into cache.
void prefetch_routine(const Routine& routine);

/// For each block: `aim`, `provide` every Input that the routine reads, `run`, and read the results.
class Machine {
public:
    /// `workspace` is best aligned to a cache line.
    Machine(Target target, const Routine& routine, float* workspace, ParamRows params);
    Machine(const Machine&) = delete;

    /// The block's pieces must stay as they are until the results have been read.
    void aim(const Block& block);
    /// Whether this block and the one before are both of one run, so that the inputs still hold if the run is all that
    /// they depend on. They then need not be provided.
    bool keep_inputs() {
        provided_ = repeats_run_ ? routine().inputs : 0;
        return repeats_run_;
    }

    /// `value_of(item)` gives a float, or an integer of the same size. There is an item for each piece, or one for all.
    template <class Item, class ValueOf>
    void provide(Input input, std::span<const Item> items, const ValueOf& value_of) {
        if (!routine().reads(input)) {
            return;
        }
        assert(rate_of(input) == Rate::run && (items.size() == block().pieces.size() || items.size() == 1));
        Register& to = register_of(input);
        const auto first = bit_copy<std::uint32_t>(value_of(items[0]));
        auto* cell = reinterpret_cast<std::uint32_t*>(to.column);
        std::uint32_t differences = 0;
        for (const Item& item : items) {
            *cell = bit_copy<std::uint32_t>(value_of(item));
            differences |= *cell++ ^ first;
        }
        to.value = {to.column, differences != 0 ? ~std::size_t{0} : 0};
        provided_ |= std::uint64_t{1} << static_cast<unsigned>(input);
    }

    /// The same for all.
    void provide(Input input, float value) {
        if (routine().reads(input)) {
            Register& to = register_of(input);
            to.column[0] = value;
            to.value = {to.column, 0};
            provided_ |= std::uint64_t{1} << static_cast<unsigned>(input);
        }
    }

    void run(const Host& host = {});

    template <class Index>
    Operand result(Index index) const {
        return state_.registers[routine().results[static_cast<std::size_t>(index)]].value;
    }

    const Routine& routine() const { return *state_.routine; }
    const Block& block() const { return state_.block; }
    Target target() const { return state_.target; }

private:
    Register& register_of(Input input) const {
        return state_.registers[routine().first_input() + routine().input_places[static_cast<std::size_t>(input)]];
    }

    MachineState state_;
    std::uint64_t provided_ = 0;
    std::optional<std::uint32_t> only_run_; // Of the block, if it has one piece.
    bool repeats_run_ = false;
};

} // namespace motes::detail
