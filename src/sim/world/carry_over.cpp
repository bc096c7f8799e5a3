#include "sim/world/carry_over.hpp"

#include "sim/world/carry_variables.hpp"
#include "sim/world/emitter_space.hpp"

#include <functional>
#include <tuple>

namespace motes::detail {
namespace {

// For each new item, the old one that it stands for. Each test pairs what those before it have left.
template <class Item, class... Tests>
Matches match(const std::vector<Item>& olds, const std::vector<Item>& news, const Tests&... tests) {
    Matches matches(news.size());
    std::bitset<limits::list_entries> taken;
    const auto match_by = [&](const auto& are_one) {
        for (std::size_t n = 0; n < news.size(); ++n) {
            for (std::size_t o = 0; o < olds.size() && !matches[n]; ++o) {
                if (!taken[o] && are_one(olds[o], news[n])) {
                    matches[n] = o;
                    taken[o] = true;
                }
            }
        }
    };
    (match_by(tests), ...);
    return matches;
}

bool has_same_timing(const EmitterDef& a, const EmitterDef& b) {
    const auto timing = [](const EmitterDef& it) {
        return std::tie(it.rate, it.irregularity, it.distance_rate, it.bursts, it.delay, it.duration, it.loop,
                        it.pause);
    };
    return timing(a) == timing(b);
}

// A schedule can read `let` names, and the delay and parameters of its part.
bool may_read_other_values(const EffectState& from, const Emitter& was, const EffectState& to, const Emitter& now) {
    return was.def->let != now.def->let || (now.part && from.program->parts != to.program->parts);
}

// What an edit does to the schedules of an emitter's runs.
class Rescheduling {
public:
    Rescheduling(const EffectState& from, const Emitter& old_emitter, const EffectState& to, const Emitter& emitter)
        : bursts_(match(
              old_emitter.def->bursts, emitter.def->bursts, std::equal_to<>(),
              [](const BurstDef& a, const BurstDef& b) { return a.count == b.count; },
              [](const BurstDef& a, const BurstDef& b) { return a.time == b.time; },
              [](const BurstDef& /*a*/, const BurstDef& /*b*/) { return true; })),
          is_edited_(!has_same_timing(*old_emitter.def, *emitter.def) ||
                     may_read_other_values(from, old_emitter, to, emitter) ||
                     old_emitter.reads_progress != emitter.reads_progress),
          has_new_params_(from.program->def.params != to.program->def.params) {
        const EmitterDef& was = *old_emitter.def;
        const EmitterDef& now = *emitter.def;
        adds_births_ = std::tie(was.rate, was.distance_rate, was.duration, was.loop) !=
                       std::tie(now.rate, now.distance_rate, now.duration, now.loop);
        for (std::size_t i = 0; i < bursts_.size(); ++i) {
            const std::optional<std::size_t> old = bursts_[i];
            adds_births_ = adds_births_ || !old || was.bursts[*old].times != now.bursts[i].times ||
                           (now.bursts[i].every && !was.bursts[*old].every);
        }
    }

    void apply(const Simulation& sim, EffectState& effect, std::size_t emitter, std::size_t index) const {
        RunTable& runs = effect.pools[emitter].runs;
        Run& run = runs[index];
        const Schedule* const own = runs.schedule_of(run);
        const ScheduleInputs inputs = sim.schedule_inputs(effect, emitter, index);
        const bool has_ended = own == nullptr || own->is_over();
        if (!effect.instances[index].handle || effect.instances[index].stopped || (has_ended && !adds_births_)) {
            return;
        }
        if (is_edited_) {
            const Schedule old = own != nullptr ? *own : Schedule::spent(run.seed, run.spent_start, run.spent_ids);
            runs.drop_schedule(run);
            runs.start_schedule(index, inputs);
            runs.schedule_of(run)->take_over(old, run.clock, bursts_, inputs);
        } else if (has_new_params_) {
            runs.refresh_schedule(run, inputs);
        }
    }

private:
    Matches bursts_;
    bool is_edited_;
    bool has_new_params_;
    bool adds_births_ = false; // To a run that has emitted all it had.
};

// Takes a run's particles from one emitter's space to another's, so that they stay where they are in the world.
void convert_space(const Emitter& old_emitter, EffectState& effect, std::size_t emitter, std::size_t index) {
    SpaceCache spaces(effect.instances.data());
    const EmitterSpace from = spaces.of(old_emitter, index);
    const EmitterSpace to = spaces.of(effect.program->emitters[emitter], index);
    const Run& run = effect.pools[emitter].runs[index];
    const Columns columns = effect.pools[emitter].columns_at(run.first);
    const auto convert = [&](Column x, const auto& converted) {
        for (std::size_t i = 0; columns[x] != nullptr && columns[after(x)] != nullptr && i < run.used; ++i) {
            const Vec2 now = rounded(converted(Vec2{columns[x][i], columns[after(x)][i]}));
            columns[x][i] = now.x;
            columns[after(x)][i] = now.y;
        }
    };
    for (const Column x : place_columns) {
        convert(x, [&](Vec2 place) { return to.point_from_world(from.point_to_world(place)); });
    }
    for (const Column x :
         {Column::vx, Column::flow_x, Column::ahead_x, Column::aside_x, Column::heading_x, Column::blade_x}) {
        convert(x, [&](Vec2 vector) { return to.from_world * (from.to_world * vector); });
    }
    for (const Column level : level_columns) {
        for (std::size_t i = 0; columns[level] != nullptr && i < run.used; ++i) {
            columns[level][i] += from.origin.y - to.origin.y;
        }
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
    fill(Column::birth_y, [&](std::size_t /*i*/) { return origin.y; });
    fill(Column::strand, [&](std::size_t /*i*/) { return instance.strand; });
    fill(Column::cycle_seed, [&](std::size_t /*i*/) { return seed_of(0, run.seed); });
    fill(Column::orbit_angle,
         [&](std::size_t i) { return bit_copy<std::uint32_t>(to_float(360 * uniform(seed(i), 0))) & ~1U; });
    fill(Column::floor, [&](std::size_t i) {
        const double depth = evaluate_once(emitter.floor, effect.params_of(index), {seed(i)}) * instance.scale;
        return instance.own_floor ? to_float(origin.y + depth) : no_floor;
    });
    // There may now be fewer sprites to take in turn.
    for (std::size_t i = 0; columns[Column::sprite_index] != nullptr && i < run.used; ++i) {
        float& sprite = columns[Column::sprite_index][i];
        sprite = static_cast<float>(static_cast<std::size_t>(sprite) % emitter.def->sprite.names.size());
    }
}

} // namespace

bool has_same_space(const Emitter& a, const Emitter& b) {
    return a.follows_instance == b.follows_instance && a.rotates_with_instance == b.rotates_with_instance;
}

// All but the first test are for those that have no name, or were renamed.
Matches match_emitters(const Program& old_program, const Program& new_program) {
    return match(
        old_program.def.emitters, new_program.def.emitters,
        [](const EmitterDef& a, const EmitterDef& b) { return !a.name.empty() && a.name == b.name; },
        [](EmitterDef a, const EmitterDef& b) {
            a.name = b.name;
            return a == b;
        },
        [](const EmitterDef& a, const EmitterDef& b) { return has_same_timing(a, b) && a.life == b.life; },
        [](const EmitterDef& a, const EmitterDef& b) { return a.name.empty() && b.name.empty(); });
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
    const Rescheduling rescheduling(from, old_source, to, source);
    for (std::size_t index = 0; index < to.instances.size(); ++index) {
        if (source.prewarm_slot) {
            to.params_of(index)[*source.prewarm_slot] =
                static_cast<double>(pool.runs[index].clock - to.instances[index].age);
        }
        rescheduling.apply(sim, to, new_emitter, index);
        if (pool.runs[index].used == 0) {
            continue;
        }
        if (!has_same_space(old_source, source)) {
            convert_space(old_source, to, new_emitter, index);
        }
        fill_new_columns(old_pool.layout(), to, new_emitter, index);
        if (source.has_formulas) {
            carry_variables(sim, old_source, old_pool, to, new_emitter, index);
        }
    }
    return true;
}

} // namespace motes::detail
