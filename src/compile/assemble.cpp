#include "compile/assemble.hpp"

#include "base/hash.hpp"

#include <cassert>

namespace motes::detail {
namespace {

using Origin = Dataflow::Origin;
using ValueIndex = Dataflow::ValueIndex;

// For each value, one more than the index of the last node that reads it, or 0 if nothing does.
using LastUses = std::vector<std::size_t>;

bool is_needed(const Dataflow::Node& node, const LastUses& last_uses) {
    const std::size_t* const first = &last_uses[node.first_output];
    return std::any_of(first, first + node.outputs, [](std::size_t use) { return use > 0; });
}

// Where the game has given no particle a size, Op::own_size reads only its first input and its last.
LastUses find_last_uses(const Dataflow& flow, ColumnSet stored, bool with_own_sizes = true) {
    LastUses last_uses(flow.values.size());
    const std::size_t end = flow.nodes.size() + 1;
    for (const Dataflow::Store& store : flow.stores) {
        last_uses[store.value] = stored.has(store.column) ? end : last_uses[store.value];
    }
    for (const ValueIndex result : flow.results) {
        last_uses[result] = end;
    }
    for (std::size_t n = flow.nodes.size(); n-- > 0;) {
        const Dataflow::Node& node = flow.nodes[n];
        for (std::size_t k = 0; k < node.inputs.size() && is_needed(node, last_uses); ++k) {
            if (with_own_sizes || node.op != Op::own_size || k == 0 || k + 1 == node.inputs.size()) {
                last_uses[node.inputs[k]] = std::max(last_uses[node.inputs[k]], n + 1);
            }
        }
    }
    return last_uses;
}

// A linear scan. A value that is to be stored goes straight to its column, if what that held is no longer needed.
class Assembler {
public:
    Assembler(const Dataflow& flow, ColumnSet stored)
        : flow_(flow), last_uses_(find_last_uses(flow, stored)), usual_uses_(find_last_uses(flow, stored, false)),
          places_(flow.values.size(), no_register), homes_(flow.values.size(), no_register) {
        std::copy_if(flow.stores.begin(), flow.stores.end(), std::back_inserter(stores_),
                     [&](const Dataflow::Store& store) { return stored.has(store.column); });
    }

    Routine run() {
        number_leaves();
        plan_backwards();
        for (std::size_t n = 0; n < flow_.nodes.size(); ++n) {
            if (is_needed(flow_.nodes[n], last_uses_)) {
                emit(flow_.nodes[n], n + 1);
            }
        }
        for (const Dataflow::Store& store : stores_) {
            if (const RegisterIndex column = column_register(store.column); places_[store.value] != column) {
                routine_.instructions.push_back(
                    {.rate = Rate::particle, .fills = true, .inputs = 1, .outputs = 1, .operands = next_operand()});
                routine_.operands.insert(routine_.operands.end(), {places_[store.value], column});
            }
        }
        for (const ValueIndex result : flow_.results) {
            routine_.results.push_back(places_[result]);
        }
        routine_.registers = busy_until_.size();
        routine_.shape_table = flow_.shape_table;
        routine_.instructions.shrink_to_fit();
        routine_.operands.shrink_to_fit();
        return std::move(routine_);
    }

private:
    std::uint32_t next_operand() const { return static_cast<std::uint32_t>(routine_.operands.size()); }

    RegisterIndex add_register() {
        assert(busy_until_.size() < no_register && "the limits on lists keep an emitter far below this");
        busy_until_.push_back(0);
        return static_cast<RegisterIndex>(busy_until_.size() - 1);
    }

    RegisterIndex column_register(Column column) {
        const auto found = std::find(routine_.columns.begin(), routine_.columns.end(), column);
        if (found != routine_.columns.end()) {
            return static_cast<RegisterIndex>(routine_.constants.size() + (found - routine_.columns.begin()));
        }
        routine_.columns.push_back(column);
        return add_register();
    }

    void place(ValueIndex value, RegisterIndex where, std::size_t now) {
        places_[value] = where;
        busy_until_[where] = std::max(last_uses_[value], now);
    }

    template <class Visit>
    void for_each_leaf(Origin origin, const Visit& visit) {
        for (ValueIndex value = 0; value < flow_.values.size(); ++value) {
            if (flow_.values[value].origin == origin && last_uses_[value] > 0) {
                places_[value] = visit(flow_.values[value].which);
            }
        }
    }

    void number_leaves() {
        for_each_leaf(Origin::constant, [&](std::uint32_t bits) {
            routine_.constants.push_back(bits);
            return add_register();
        });
        for_each_leaf(Origin::column, [&](std::uint32_t column) {
            routine_.columns_read |= set_of(static_cast<Column>(column));
            return column_register(static_cast<Column>(column));
        });
        for (const Dataflow::Store& store : stores_) {
            homes_[store.value] = column_register(store.column);
        }
        for_each_leaf(Origin::input, [&](std::uint32_t input) {
            routine_.inputs |= std::uint64_t{1} << input;
            routine_.input_places[input] = static_cast<std::uint8_t>(busy_until_.size() - routine_.first_input());
            return add_register();
        });
        first_temporary_ = busy_until_.size();
    }

    bool fills(const Dataflow::Node& node) const {
        const RegisterIndex* const first = &homes_[node.first_output];
        return std::any_of(first, first + node.outputs, [](RegisterIndex home) { return home != no_register; });
    }

    bool may_forward(const Dataflow::Node& node) const { return neutral_input(node.op) && !fills(node); }

    // Whether a host can change an input where it lies.
    bool can_overwrite(const Dataflow::Node& node, std::size_t k, std::size_t now) const {
        const ValueIndex input = node.inputs[k];
        const Origin origin = flow_.values[input].origin;
        return last_uses_[input] == now && (origin == Origin::node || origin == Origin::column) &&
               std::count(node.inputs.begin(), node.inputs.end(), input) == 1;
    }

    void plan_backwards() {
        for (std::size_t n = flow_.nodes.size(); n-- > 0;) {
            const Dataflow::Node& node = flow_.nodes[n];
            if (node.op == Op::spread) { // Its stores run past the block, which only a temporary has room for.
                homes_[node.first_output] = no_register;
            }
            for (std::uint32_t k = 0; k < node.outputs; ++k) {
                const ValueIndex output = node.first_output + k;
                if (may_forward(node)) {
                    // The output may turn out to be the input under another name.
                    last_uses_[node.inputs[k]] = std::max(last_uses_[node.inputs[k]], last_uses_[output]);
                } else if (is_for_host(node.op) && can_overwrite(node, k, n + 1)) {
                    homes_[node.inputs[k]] = homes_[output];
                }
            }
        }
        for (ValueIndex value = 0; value < flow_.values.size(); ++value) {
            if (places_[value] != no_register) {
                busy_until_[places_[value]] = last_uses_[value];
            }
        }
    }

    // A register is free if it is not needed after `since`. The one that was freed last is the likeliest to be in
    // cache.
    RegisterIndex free_register(ValueIndex value, std::size_t since, std::span<const RegisterIndex> taken) {
        const auto is_free = [&](std::size_t index) {
            return busy_until_[index] <= since && std::find(taken.begin(), taken.end(), index) == taken.end();
        };
        if (homes_[value] != no_register && is_free(homes_[value])) {
            return homes_[value];
        }
        std::optional<std::size_t> best;
        for (std::size_t index = first_temporary_; index < busy_until_.size(); ++index) {
            if (is_free(index) && (!best || busy_until_[index] > busy_until_[*best])) {
                best = index;
            }
        }
        return best ? static_cast<RegisterIndex>(*best) : add_register();
    }

    void emit(const Dataflow::Node& node, std::size_t now) {
        routine_.instructions.push_back({node.op, node.rate, fills(node), may_forward(node),
                                         !is_needed(node, usual_uses_), static_cast<std::uint8_t>(node.inputs.size()),
                                         static_cast<std::uint8_t>(node.outputs), detail_of(node), next_operand(),
                                         bit_copy<std::uint32_t>(neutral_input(node.op).value_or(0))});
        routine_.collides = routine_.collides || node.op == Op::collide;
        for (const ValueIndex input : node.inputs) {
            routine_.operands.push_back(places_[input]);
        }
        // Most read all that they need of a vector before they write it, so an output can replace an input.
        const bool is_lane_by_lane = node.op != Op::spread && node.op != Op::sample && !is_for_host(node.op);
        std::vector<RegisterIndex> outputs;
        for (std::uint32_t k = 0; k < node.outputs; ++k) {
            const ValueIndex output = node.first_output + k;
            // The game's own function is lent all its columns, even those that are then overwritten.
            if (is_for_host(node.op) && node.op != Op::custom_motion && last_uses_[output] == 0) {
                outputs.push_back(no_register);
                continue;
            }
            const bool is_in_place = is_for_host(node.op) && can_overwrite(node, k, now);
            outputs.push_back(is_in_place ? places_[node.inputs[k]]
                                          : free_register(output, is_lane_by_lane ? now : now - 1, outputs));
            place(output, outputs.back(), now);
        }
        // A column that would be written back as it is need not be touched.
        if (neutral_input(node.op) && node.outputs == 1 && flow_.values[node.inputs[0]].origin == Origin::column &&
            outputs[0] == places_[node.inputs[0]]) {
            routine_.instructions.back().may_forward = true;
        }
        routine_.operands.insert(routine_.operands.end(), outputs.begin(), outputs.end());
    }

    // Only what the routine still reads is copied to it.
    std::uint16_t detail_of(const Dataflow::Node& node) {
        const auto keep = [&](auto& kept, const auto& all) {
            kept.push_back(all[node.detail]);
            return static_cast<std::uint16_t>(kept.size() - 1);
        };
        switch (node.op) {
        case Op::term: return keep(routine_.terms, flow_.terms);
        case Op::sample: return keep(routine_.samplers, flow_.samplers);
        case Op::look_up: return keep(routine_.lists, flow_.lists);
        default: return 0;
        }
    }

    const Dataflow& flow_;
    std::vector<Dataflow::Store> stores_;
    LastUses last_uses_;
    LastUses usual_uses_;                 // Without own sizes.
    std::vector<RegisterIndex> places_;   // For each value.
    std::vector<RegisterIndex> homes_;    // The column that a value would best be written to.
    std::vector<std::size_t> busy_until_; // For each register, as in LastUses.
    std::size_t first_temporary_ = 0;
    Routine routine_;
};

} // namespace

ColumnSet columns_read(const Dataflow& flow, ColumnSet stored) {
    const LastUses last_uses = find_last_uses(flow, stored);
    ColumnSet columns;
    for (std::size_t value = 0; value < flow.values.size(); ++value) {
        if (flow.values[value].origin == Origin::column && last_uses[value] > 0) {
            columns |= set_of(static_cast<Column>(flow.values[value].which));
        }
    }
    return columns;
}

Routine assemble(const Dataflow& flow, ColumnSet stored) {
    return Assembler(flow, stored).run();
}

} // namespace motes::detail
