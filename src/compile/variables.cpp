#include "compile/variables.hpp"

namespace motes::detail {
namespace {

// In additions. A column costs about this much to read, move and keep.
constexpr int cost_of_a_column = 4;

// Named variables are made as they are met, so room is left for all that there can be.
constexpr std::size_t most_named_later = limits::parent_values + 3;
static_assert(limits::lets + most_named_later <= variable_count);

int own_cost(const Formula& formula) {
    if (formula.kind == Formula::Kind::call) {
        const Op op = formula.op();
        return op >= Op::sqrt && op <= Op::noise_3d ? 6 : op == Op::length || op == Op::degrees_along ? 6 : 1;
    }
    if (formula.kind == Formula::Kind::chance || formula.kind == Formula::Kind::between) {
        return 2;
    }
    return formula.operands.empty() || formula.kind == Formula::Kind::variable ? 0 : 1;
}

int cost_of(const Formula& formula, const std::vector<Variable>* variables) {
    const bool is_read =
        formula.kind == Formula::Kind::variable && variables != nullptr && (*variables)[formula.which].is_stored;
    int cost = own_cost(formula);
    for (std::size_t k = 0; k < formula.operands.size() && !is_read; ++k) {
        cost += cost_of(formula.operands[k], variables);
    }
    return cost;
}

// A variable keeps what its parameters were at the birth.
bool follows_params(const Formula& formula) {
    if (!formula.depends(on_params) || formula.kind == Formula::Kind::variable) {
        return false;
    }
    return formula.term.slot || (formula.table && formula.table->tracks[0].reads_params()) ||
           std::any_of(formula.operands.begin(), formula.operands.end(), follows_params);
}

} // namespace

Formula variable_leaf(const Variable& variable, std::size_t place) {
    Formula leaf = {.kind = Formula::Kind::variable,
                    .dependencies = static_cast<std::uint8_t>(variable.definition.dependencies | on_text),
                    .per_cycle = variable.definition.per_cycle,
                    .which = static_cast<std::uint8_t>(place)};
    if (!variable.is_from_parent) {
        leaf.operands.push_back(variable.definition);
    }
    return leaf;
}

ColumnSet variables_in(const Formula& formula, const std::vector<Variable>& variables) {
    if (formula.kind == Formula::Kind::variable && variables[formula.which].is_stored) {
        return set_of(variable_column(formula.which));
    }
    ColumnSet columns;
    for (const Formula& operand : formula.operands) {
        columns |= variables_in(operand, variables);
    }
    return columns;
}

bool is_worth_storing(const Formula& definition) {
    return definition.depends(on_params | on_time | on_particle) || cost_of(definition, nullptr) > cost_of_a_column;
}

void store_fixed_parts(Formula& formula, bool per_cycle, std::vector<Variable>& variables) {
    if (formula.kind == Formula::Kind::variable || !formula.depends(on_chance | on_particle | on_emitter | on_time)) {
        return;
    }
    if (formula.depends(on_life) || follows_params(formula)) {
        for (Formula& operand : formula.operands) {
            store_fixed_parts(operand, per_cycle, variables);
        }
    } else if (cost_of(formula, &variables) > cost_of_a_column &&
               variables.size() + most_named_later < variable_count) {
        formula.per_cycle = per_cycle;
        variables.push_back({"", std::move(formula)});
        formula = variable_leaf(variables.back(), variables.size() - 1);
    }
}

} // namespace motes::detail
