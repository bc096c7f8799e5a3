#include "sim/world/carry_over.hpp"

#include <tuple>

namespace motes::detail {
namespace {

bool has_same_timing(const Emitter& a, const Emitter& b) {
    const auto timing = [](const EmitterDef& it) {
        return std::tie(it.rate, it.irregularity, it.distance_rate, it.bursts, it.delay, it.duration, it.loop,
                        it.pause);
    };
    return timing(*a.def) == timing(*b.def) && a.reads_progress == b.reads_progress;
}

// The schedule is put where it would be had it always had its new settings.
void reschedule(const Simulation& sim, const Emitter& old_emitter, EffectState& effect, std::size_t emitter,
                std::size_t index) {
    RunTable& runs = effect.pools[emitter].runs;
    const Schedule* const own = runs.schedule_of(runs[index]);
    const Schedule old = own != nullptr ? *own : Schedule::spent(runs[index].seed);
    runs.drop_schedule(runs[index]);
    if (!effect.instances[index].handle || effect.instances[index].stopped) {
        return;
    }
    const ScheduleInputs inputs = sim.schedule_inputs(effect, emitter, index);
    runs.start_schedule(index, inputs);
    Schedule& schedule = *runs.schedule_of(runs[index]);
    Effort effort;
    schedule.skip_to(runs[index].clock, inputs, effort);
    if (old_emitter.bursts.size() == inputs.emitter.bursts.size()) {
        schedule.keep_fired(old, inputs);
    }
}

// Gives particles what the old emitter did not remember of them, where a blank would be far from the truth.
void fill_new_columns(const Layout& old, EffectState& effect, std::size_t emitter_index, std::size_t index) {
    const Emitter& emitter = effect.program->emitters[emitter_index];
    const InstanceState& instance = effect.instances[index];
    const Run& run = effect.pools[emitter_index].runs[index];
    const Columns columns = effect.pools[emitter_index].columns_at(run.first);
    const auto fill = [&](Column column, const auto& value_of) {
        for (std::size_t i = 0; !old.has(column) && columns[column] != nullptr && i < run.used; ++i) {
            columns[column][i] = bit_copy<float>(value_of(i));
        }
    };
    const auto seed = [&](std::size_t i) { return bit_copy<std::uint32_t>(columns[Column::seed][i]); };
    const Vec2 origin = emitter.follows_instance ? Vec2{} : instance.latest.position;
    fill(Column::previous_x, [&](std::size_t i) { return columns[Column::x][i]; });
    fill(Column::previous_y, [&](std::size_t i) { return columns[Column::y][i]; });
    fill(Column::center_x, [&](std::size_t /*i*/) { return origin.x; });
    fill(Column::center_y, [&](std::size_t /*i*/) { return origin.y; });
    fill(Column::strand, [&](std::size_t /*i*/) { return instance.strand; });
    fill(Column::cycle_seed, [&](std::size_t /*i*/) { return seed_of(0, run.seed); });
    fill(Column::orbit_angle,
         [&](std::size_t i) { return bit_copy<std::uint32_t>(to_float(360 * uniform(seed(i), 0))) & ~1U; });
    fill(Column::floor, [&](std::size_t i) {
        const double depth = evaluate_once(emitter.floor, effect.params_of(index), seed(i)) * instance.scale;
        return instance.own_floor ? to_float(origin.y + depth) : no_floor;
    });
    // There may now be fewer sprites to take in turn.
    for (std::size_t i = 0; columns[Column::sprite_index] != nullptr && i < run.used; ++i) {
        float& sprite = columns[Column::sprite_index][i];
        sprite = static_cast<float>(static_cast<std::size_t>(sprite) % emitter.def->sprite.names.size());
    }
}

} // namespace

// By name; then by settings, for one that was renamed or has no name; and then those with no name in order.
EmitterMatches match_emitters(const Program& old_program, const Program& new_program) {
    const std::vector<Emitter>& olds = old_program.emitters;
    const std::vector<Emitter>& news = new_program.emitters;
    EmitterMatches matches(news.size());
    EmitterSet taken;
    const auto match_by = [&](const auto& are_one) {
        for (std::size_t n = 0; n < news.size(); ++n) {
            for (std::size_t o = 0; o < olds.size() && !matches[n]; ++o) {
                // Positions are stored in the emitter's space, and would mean something else in another.
                if (!taken[o] && olds[o].follows_instance == news[n].follows_instance &&
                    olds[o].rotates_with_instance == news[n].rotates_with_instance &&
                    are_one(*olds[o].def, *news[n].def)) {
                    matches[n] = o;
                    taken[o] = true;
                }
            }
        }
    };
    match_by([](const EmitterDef& a, const EmitterDef& b) { return !a.name.empty() && a.name == b.name; });
    match_by([](EmitterDef a, const EmitterDef& b) {
        a.name = b.name;
        return a == b;
    });
    match_by([](const EmitterDef& a, const EmitterDef& b) { return a.name.empty() && b.name.empty(); });
    return matches;
}

bool carry_over(const Simulation& sim, const EffectState& from, std::size_t old_emitter, EffectState& to,
                std::size_t new_emitter) {
    const Emitter& old_source = from.program->emitters[old_emitter];
    const Emitter& source = to.program->emitters[new_emitter];
    const Pool& old_pool = from.pools[old_emitter];
    Pool& pool = to.pools[new_emitter];
    const ColumnSet columns = source.columns | (old_pool.layout().set() & manual_columns);
    if (!pool.copy_from(old_pool, Layout(columns)) || !pool.runs.reserve_schedules(to.instances.size())) {
        return false;
    }
    const bool keeps_schedules =
        has_same_timing(old_source, source) && from.program->def.params == to.program->def.params;
    for (std::size_t index = 0; index < to.instances.size(); ++index) {
        if (!keeps_schedules) {
            reschedule(sim, old_source, to, new_emitter, index);
        }
        if (pool.runs[index].used > 0) {
            fill_new_columns(old_pool.layout(), to, new_emitter, index);
        }
    }
    return true;
}

} // namespace motes::detail
