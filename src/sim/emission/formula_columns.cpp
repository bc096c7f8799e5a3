#include "sim/emission/formula_columns.hpp"

namespace motes::detail {

void fill_formula_columns(const WorldState& world, const EffectState& effect, std::size_t emitter,
                          std::span<const SpawnRequest> requests, const Block& staged) {
    const Emitter& source = effect.program->emitters[emitter];
    const auto fill = [&](Column which, const auto& value_of) {
        if (float* const cells = staged.columns[which]) {
            std::fill_n(cells + staged.slots - max_lanes, max_lanes, 0.0F);
            for (std::size_t k = 0; k < requests.size(); ++k) {
                for (int n = 0; n < staged.pieces[k].count; ++n) {
                    cells[staged.pieces[k].first + n] = value_of(requests[k], n);
                }
            }
        }
    };
    using Request = const SpawnRequest&;
    fill(Column::count, [](Request it, int /*n*/) { return std::max(it.emission.total, 1.0F); });
    fill(Column::index, [](Request it, int n) {
        constexpr std::uint32_t exact = (1U << 24U) - 1; // A float holds no more.
        const std::uint32_t number = it.emission.id(n) - (it.children != nullptr ? it.children->seed : 0);
        return it.emission.total > 0 ? static_cast<float>(it.emission.place(n)) : static_cast<float>(number & exact);
    });
    fill(Column::birth_time, [&](Request it, int n) {
        const Clock clock = it.emission.start + to_clock(it.emission.offset(n));
        return to_float(time_at(world.sim.schedule_inputs(effect, emitter, it.run), clock));
    });
    if (source.birth.reads(Column::life)) {
        const auto given = [](Request it) { return it.manual != nullptr ? it.manual->particle : ParticleDef(); };
        const auto axis_of = [](const std::optional<Vec2>& vector, float Vec2::*axis) {
            return vector ? to_float((*vector).*axis) : vacant;
        };
        fill(Column::life, [&](Request it, int /*n*/) { return given(it).life.value_or(vacant); });
        fill(Column::x, [&](Request it, int /*n*/) { return axis_of(given(it).position, &Vec2::x); });
        fill(Column::y, [&](Request it, int /*n*/) { return axis_of(given(it).position, &Vec2::y); });
        fill(Column::vx, [&](Request it, int /*n*/) { return axis_of(given(it).velocity, &Vec2::x); });
        fill(Column::vy, [&](Request it, int /*n*/) { return axis_of(given(it).velocity, &Vec2::y); });
    }
    for (std::size_t variable = 0, gift = 0; variable < source.variables.size(); ++variable) {
        if (source.variables[variable].is_from_parent) {
            fill(variable_column(variable), [&](Request it, int /*n*/) {
                return it.children != nullptr ? world.children.values_of(*it.children)[gift] : 0;
            });
            gift += 1;
        }
    }
}

} // namespace motes::detail
