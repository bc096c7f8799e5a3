#include "sim/world/carry_variables.hpp"

#include "base/point.hpp"

namespace motes::detail {
namespace {

// Null if the old particles did not keep it.
const float* namesake_of(const Variable& variable, const Emitter& old_emitter, const Columns& old_columns) {
    for (std::size_t k = 0; k < old_emitter.variables.size() && !variable.name.empty(); ++k) {
        if (old_emitter.variables[k].name == variable.name) {
            return old_columns[variable_column(k)];
        }
    }
    return nullptr;
}

} // namespace

void carry_variables(const Simulation& sim, const Emitter& old_emitter, const Pool& old_pool, EffectState& effect,
                     std::size_t emitter, std::size_t instance) {
    const Emitter& source = effect.program->emitters[emitter];
    const InstanceState& state = effect.instances[instance];
    const Run& run = effect.pools[emitter].runs[instance];
    const Columns columns = effect.pools[emitter].columns_at(run.first);
    const Columns old_columns = old_pool.columns_at(run.first);
    std::array<const float*, variable_count> namesakes = {};
    for (std::size_t k = 0; k < source.variables.size(); ++k) {
        namesakes[k] = namesake_of(source.variables[k], old_emitter, old_columns);
    }
    const double* const params = effect.params_of(instance);
    const double scale = (source.rotates_with_instance ? 1 : state.scale) * evaluate_once(source.scale, params);
    const Point origin = source.follows_instance ? Point() : Point(state.latest.position);
    const float* const ages = columns[Column::age];
    for (std::size_t i = 0, first = 0, end = 0; i < run.used; ++i) {
        // Neighbours of one age are taken for a burst.
        for (first = i == end ? i : first; end < run.used && ages[end] == ages[first];) {
            ++end;
        }
        const auto cell = [&](Column column) { return columns[column] != nullptr ? columns[column][i] : 0; };
        const auto kept = [&](Column column, std::size_t guess) {
            const float value = old_columns[column] != nullptr ? old_columns[column][i] : static_cast<float>(guess);
            return columns[column] != nullptr ? columns[column][i] = value : value;
        };
        const Point place = (Point(cell(Column::x), cell(Column::y)) - origin) * (scale > 0 ? 1 / scale : 0);
        const Point velocity = Point(cell(Column::vx), cell(Column::vy)) * (scale > 0 ? 1 / scale : 0);
        const auto bits_in = [&](Column column) { return bit_copy<std::uint32_t>(columns[column][i]); };
        const std::uint32_t seed = bits_in(Column::seed);
        Known<double> known;
        known[FormulaInput::life] = std::max(cell(Column::life), 0.0F) / sim.tick_rate;
        known[FormulaInput::x] = place.x;
        known[FormulaInput::y] = place.y;
        known[FormulaInput::vx] = velocity.x;
        known[FormulaInput::vy] = velocity.y;
        known[FormulaInput::speed] = velocity.length();
        known[FormulaInput::index] =
            kept(Column::index, end - first > 1 ? i - first : id_of(seed, run.seed) & 0xFFFFFFU);
        known[FormulaInput::count] = kept(Column::count, end - first);
        known[FormulaInput::time] = sim.time_of(effect, emitter, instance) - (ages[i] + run.fraction) / sim.tick_rate;
        for (std::size_t k = 0; k < source.variables.size(); ++k) {
            if (namesakes[k] != nullptr) {
                known.set_variable(k, namesakes[k][i]);
            }
        }
        const std::uint32_t cycle_seed =
            columns[Column::cycle_seed] != nullptr ? bits_in(Column::cycle_seed) : seed_of(0, run.seed);
        const Occasion birth = {seed, cell(Column::emitter_progress), 0, cycle_seed, &known};
        for (std::size_t k = 0; k < source.variables.size(); ++k) {
            if (float* const cells = columns[variable_column(k)]) {
                const Formula& definition = source.variables[k].definition;
                Occasion own = birth;
                own.seed = definition.per_cycle ? cycle_seed : seed;
                cells[i] = namesakes[k] != nullptr ? namesakes[k][i] : to_float(evaluate_once(definition, params, own));
            }
        }
    }
}

} // namespace motes::detail
