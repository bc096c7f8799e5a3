#include "sim/events/event_records.hpp"

#include "base/color.hpp"
#include "base/hash.hpp"
#include "sim/events/find_events.hpp"
#include "sim/events/particle_event.hpp"
#include "sim/world/emitter_space.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// Turns the record of a step into ParticleEvents. They wait in a short queue, so that their colours are worked out
// together.
class EventReader {
public:
    EventReader(WorldState& world, EffectState& effect, std::size_t emitter)
        : world_(world), effect_(effect), emitter_(effect.program->emitters[emitter]), pool_(effect.pools[emitter]) {
        const EventsDef events = world.events_of(emitter_);
        const auto want = [&](Trigger what, bool is_wanted, bool with_color) {
            wanted_ |= is_wanted ? bit_of(what) : 0;
            needs_color_ = needs_color_ || (is_wanted && with_color);
        };
        want(Trigger::hit, events.hit, true);
        want(Trigger::death, events.death, true);
        want(Trigger::arrival, events.arrival, true);
        for (const SubEmitter& sub_emitter : emitter_.sub_emitters) {
            want(sub_emitter.def->on, true, effect.program->emitters[sub_emitter.child].def->inherit_color);
        }
    }

    // `now` is the run's clock at the tick's end.
    void set_run(std::size_t run, Clock now) {
        if (run != run_) {
            flush();
            run_ = run;
            fraction_ = tick_fraction(now);
            columns_ = pool_.columns_at(pool_.runs[run].first);
            space_ = space_of(emitter_, effect_.instances[run]);
        }
    }

    void read_old(std::size_t used) {
        const std::size_t end = round_up(used, max_lanes);
        for (std::size_t slot = 0; slot < end; slot += max_lanes) {
            slot = wants(Trigger::path) ? slot : find_events(world_.target, columns_, slot, end, fraction_);
            read(slot, std::min(slot + max_lanes, used), false);
        }
    }

    void read(std::size_t first, std::size_t end, bool are_newborn) {
        const float* const starts = columns_[Column::start_age];
        const float* const ages = columns_[Column::age];
        const float* const lives = columns_[Column::life];
        const Operand hits(columns_[Column::hit_what]);
        const bool wants_all = wants(Trigger::path) || (are_newborn && wants(Trigger::birth));
        for (std::size_t slot = first; slot < end; ++slot) {
            if (starts[slot] >= 0 && (wants_all || hits[slot] > 0 || ages[slot] + fraction_ >= lives[slot])) {
                read_one(static_cast<std::uint32_t>(slot), are_newborn);
            }
        }
    }

    void flush() {
        if (count_ > 0 && needs_color_) {
            find_colors();
        }
        for (std::size_t i = 0; i < count_; ++i) {
            act_on(world_, {effect_, emitter_, run_, pool_.runs[run_], columns_}, pending_[i]);
        }
        count_ = 0;
    }

private:
    static unsigned bit_of(Trigger what) { return 1U << static_cast<unsigned>(what); }
    bool wants(Trigger what) const { return (wanted_ & bit_of(what)) != 0; }
    float cell(Column column, std::size_t slot) const { return Operand(columns_[column])[slot]; }
    Point pair(Column x, std::size_t slot) const { return {cell(x, slot), cell(after(x), slot)}; }

    // The particle as it was at some age within the step.
    ParticleEvent at_age(Trigger what, std::uint32_t slot, float age) const {
        const float start = cell(Column::start_age, slot);
        const float end = cell(Column::age, slot) + fraction_;
        const double share = end > start ? (double{age} - start) / (double{end} - start) : 1;
        const Point gain = pair(Column::vx, slot) - pair(Column::start_vx, slot);
        // The path bows away from its chord, unless a hit may have bent it.
        const bool may_be_bent = emitter_.def->collision && emitter_.def->collision->type != CollisionType::die;
        const double bow = may_be_bent ? 0 : share * (1 - share) / 2 * (double{end} - start) / world_.sim.tick_rate;
        const Point from = pair(Column::previous_x, slot);
        const Point place = from + (pair(Column::x, slot) - from) * share - gain * bow;
        const Point velocity = pair(Column::start_vx, slot) + gain * share + pair(Column::flow_x, slot);
        return {what, slot, age, end, space_.point_to_world(rounded(place)), space_.to_world * rounded(velocity)};
    }

    void read_one(std::uint32_t slot, bool is_newborn) {
        const float start = cell(Column::start_age, slot);
        const float end = cell(Column::age, slot) + fraction_;
        const float life = cell(Column::life, slot);
        const float last = std::max(std::min(life, end), start);
        if (is_newborn && wants(Trigger::birth)) {
            add(at_age(Trigger::birth, slot, 0));
        }
        if (wants(Trigger::path) && last > start) {
            ParticleEvent path = at_age(Trigger::path, slot, start);
            const ParticleEvent finish = at_age(Trigger::path, slot, last);
            path.until = last;
            path.travel = rounded((Point(finish.position) - path.position) * (1 / (double{last} - start)));
            path.velocity = rounded((Point(finish.velocity) + path.velocity) * 0.5);
            add(path);
        }
        const bool has_hit = cell(Column::hit_what, slot) > 0 && cell(Column::hit_age, slot) <= life;
        if (has_hit) {
            add({Trigger::hit, slot, cell(Column::hit_age, slot), end, rounded(pair(Column::hit_x, slot)),
                 rounded(pair(Column::hit_vx, slot)), rounded(pair(Column::hit_normal_x, slot))});
        }
        if (end >= life) {
            ParticleEvent death = at_age(Trigger::arrival, slot, last);
            const bool is_home = emitter_.def->homing && life == cell(Column::start_life, slot);
            death.position = is_home ? space_.point_to_world(rounded(pair(Column::x, slot))) : death.position;
            if (is_home || cell(Column::arrived, slot) > 0) {
                add(death);
            }
            death.what = Trigger::death;
            if (has_hit && cell(Column::hit_age, slot) == life) {
                death.normal = rounded(pair(Column::hit_normal_x, slot));
            }
            add(death);
        }
    }

    void add(const ParticleEvent& event) {
        const Point all = Point(event.position) + event.velocity + event.travel;
        if (wants(event.what) && std::isfinite(all.x + all.y)) {
            pending_[count_++] = event;
        }
        if (count_ == pending_.size()) {
            flush();
        }
    }

    void find_colors() {
        Scratch scratch(world_.chunks.workspace());
        Evaluation block = {{world_.target, scratch, round_up(count_, max_lanes)},
                            effect_.params_of(run_),
                            scratch.take(),
                            scratch.take(),
                            scratch.take(),
                            scratch.take()};
        for (std::size_t i = 0; i < block.count; ++i) {
            const ParticleEvent& event = pending_[std::min(i, count_ - 1)];
            const std::optional<float> seconds = emitter_.def->curve_time;
            const float life =
                seconds ? *seconds * static_cast<float>(world_.sim.tick_rate) : cell(Column::start_life, event.slot);
            std::memcpy(block.seed.column() + i, columns_[Column::seed] + event.slot, sizeof(float));
            if (const float* const cycles = columns_[Column::cycle_seed]) {
                std::memcpy(block.cycle_seed.column() + i, cycles + event.slot, sizeof(float));
            }
            block.life_fraction.column()[i] = event.age < life ? event.age / life : 1;
            block.emitter_progress.column()[i] = cell(Column::emitter_progress, event.slot);
        }
        const ColorOperands color = evaluate(emitter_.color, block);
        const Operand alpha = evaluate(emitter_.alpha, block);
        const float* const tints = columns_[Column::own_tint];
        const auto byte = [](float share) {
            return static_cast<std::uint8_t>(std::clamp(share * 255 + 0.5F, 0.0F, 255.0F));
        };
        for (std::size_t i = 0; i < count_; ++i) {
            const Color own = {byte(color[0][i]), byte(color[1][i]), byte(color[2][i]), byte(color[3][i] * alpha[i])};
            const std::uint32_t tint = tints != nullptr ? bit_copy<std::uint32_t>(tints[pending_[i].slot]) : 0;
            pending_[i].color = times(own, tint_in(tint));
        }
    }

    WorldState& world_;
    EffectState& effect_;
    const Emitter& emitter_;
    const Pool& pool_;
    unsigned wanted_ = 0;
    bool needs_color_ = false;

    std::size_t run_ = SIZE_MAX;
    float fraction_ = 0;
    Columns columns_;
    EmitterSpace space_;
    std::array<ParticleEvent, 64> pending_;
    std::size_t count_ = 0;
};

} // namespace

void collect_events(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range) {
    assert(effect.program->emitters[emitter].records_events);
    EventReader reader(world, effect, emitter);
    for (std::size_t index = range.first; index < range.end; ++index) {
        const Run& run = effect.pools[emitter].runs[index];
        if (run.step > 0 && run.used > 0) {
            reader.set_run(index, run.schedule.clock() + run.step);
            reader.read_old(run.used);
        }
    }
    reader.flush();
}

void collect_events_of_newborns(WorldState& world, EffectState& effect, std::size_t emitter) {
    assert(effect.program->emitters[emitter].records_events);
    EventReader reader(world, effect, emitter);
    for (const SpawnRequest& request : world.spawn_requests) {
        reader.set_run(request.run, effect.pools[emitter].runs[request.run].schedule.clock());
        reader.read(request.slot, request.slot + static_cast<std::size_t>(request.emission.count), true);
    }
    reader.flush();
}

} // namespace motes::detail
