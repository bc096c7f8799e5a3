#include "sim/events/event_records.hpp"

#include "sim/events/event_values.hpp"
#include "sim/events/find_events.hpp"

namespace motes::detail {
namespace {

// Turns the record of a step into ParticleEvents. They wait in a short queue, so that their values are worked out
// together.
class EventReader {
public:
    EventReader(WorldState& world, EffectState& effect, std::size_t emitter) : world_(world), source_(effect, emitter) {
        const EventsDef events = world.events_of(source_.emitter);
        const auto want = [&](Trigger what, bool is_wanted, bool with_color) {
            wanted_ |= is_wanted ? bit_of(what) : 0;
            needs_color_ = needs_color_ || (is_wanted && with_color);
        };
        want(Trigger::hit, events.hit, true);
        want(Trigger::death, events.death, true);
        want(Trigger::arrival, events.arrival, true);
        for (const SubEmitter& sub_emitter : source_.emitter.sub_emitters) {
            want(sub_emitter.def->on, true, effect.program->emitters[sub_emitter.child].def->inherit_color);
        }
        for (std::size_t c = 0; c < columns_.size(); ++c) {
            const float* const cells = source_.columns[static_cast<Column>(c)];
            columns_[c] = cells != nullptr ? Operand::column(cells) : Operand{&zero_};
        }
        // The path bows away from its chord, unless a hit may have bent it.
        const std::optional<CollisionDef>& collision = source_.emitter.def->collision;
        bow_per_tick_ = collision && collision->type != CollisionType::die ? 0 : 0.5 / world.sim.tick_rate;
    }

    // Takes slots of the pool.
    void read(std::uint32_t run, std::size_t first, std::size_t end, bool are_newborn) {
        constexpr std::size_t at_a_time = 256;
        std::array<std::uint32_t, at_a_time + max_lanes> slots;
        run_ = run;
        fraction_ = source_.pool.runs[run].fraction;
        for (; first < end; first += at_a_time) {
            const std::size_t count = find_events(world_.target, source_.columns[Column::has_event], first,
                                                  std::min(first + at_a_time, end), slots.data());
            for (const std::uint32_t slot : std::span(slots).first(count)) {
                read_one(slot, are_newborn);
            }
        }
    }

    void flush() {
        if (count_ > 0 && (needs_color_ || !source_.emitter.exports.empty())) {
            find_event_values(world_, source_, {pending_, count_});
        }
        act_on(world_, source_, {pending_, count_});
        count_ = 0;
    }

private:
    static unsigned bit_of(Trigger what) { return 1U << static_cast<unsigned>(what); }
    bool wants(Trigger what) const { return (wanted_ & bit_of(what)) != 0; }
    float cell(Column column, std::size_t slot) const { return columns_[static_cast<std::size_t>(column)][slot]; }
    Point pair(Column x, std::size_t slot) const { return {cell(x, slot), cell(after(x), slot)}; }

    // One particle's step, in the emitter's space.
    struct Path {
        float start_age, end_age;
        Point from, way;
        Point velocity, gain;
    };

    // The particle as it was at some age within the step.
    ParticleEvent at_age(Trigger what, std::uint32_t slot, const Path& path, float age) {
        const double ticks = double{path.end_age} - path.start_age;
        const double share = age == path.end_age || ticks <= 0 ? 1
                             : age == path.start_age           ? 0
                                                               : (double{age} - path.start_age) / ticks;
        const Point place = path.from + path.way * share - path.gain * (share * (1 - share) * ticks * bow_per_tick_);
        ParticleEvent event = {
            what, run_, slot, age, path.end_age, rounded(place), rounded(path.velocity + path.gain * share),
            {},   0,    {},   {}};
        if (source_.emitter.follows_instance) {
            const EmitterSpace& space = source_.spaces.of(source_.emitter, run_);
            event.position = space.point_to_world(event.position);
            event.velocity = space.to_world * event.velocity;
        }
        return event;
    }

    void read_one(std::uint32_t slot, bool is_newborn) {
        const float start = cell(Column::start_age, slot);
        const float end = cell(Column::age, slot) + fraction_;
        const float life = cell(Column::life, slot);
        const float last = std::max(std::min(life, end), start);
        const Path path = {start,
                           end,
                           pair(Column::previous_x, slot),
                           pair(Column::x, slot) - pair(Column::previous_x, slot),
                           pair(Column::start_vx, slot) + pair(Column::flow_x, slot),
                           pair(Column::vx, slot) - pair(Column::start_vx, slot)};
        if (is_newborn && wants(Trigger::birth)) {
            add(at_age(Trigger::birth, slot, path, 0));
        }
        if (wants(Trigger::path) && last > start) {
            ParticleEvent along = at_age(Trigger::path, slot, path, start);
            const ParticleEvent finish = at_age(Trigger::path, slot, path, last);
            along.until = last;
            along.travel = rounded((Point(finish.position) - along.position) * (1 / (double{last} - start)));
            along.velocity = rounded((Point(finish.velocity) + along.velocity) * 0.5);
            add(along);
        }
        const bool has_hit = cell(Column::hit_what, slot) > 0;
        if (has_hit) {
            read_hits(slot, end, life);
        }
        if (end >= life) {
            ParticleEvent death = at_age(Trigger::arrival, slot, path, last);
            const bool is_home = source_.emitter.def->homing && life == cell(Column::start_life, slot);
            if (is_home) {
                death.position =
                    source_.spaces.of(source_.emitter, run_).point_to_world(rounded(pair(Column::x, slot)));
            }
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

    void read_hits(std::uint32_t slot, float end_age, float life) {
        const auto add_hit = [&](const HitRecord& hit) {
            if (hit.age <= life) {
                add({Trigger::hit,
                     run_,
                     slot,
                     hit.age,
                     end_age,
                     hit.position,
                     hit.velocity,
                     hit.normal,
                     0,
                     {},
                     {},
                     hit.count,
                     hit.what,
                     hit.cell});
            }
        };
        std::uint32_t place = columns_[static_cast<std::size_t>(Column::hit_cell)].bits(slot);
        if (cell(Column::hit_what, slot) != several_hits) {
            add_hit({cell(Column::hit_age, slot), cell(Column::hit_count, slot), cell(Column::hit_what, slot), place,
                     rounded(pair(Column::hit_x, slot)), rounded(pair(Column::hit_vx, slot)),
                     rounded(pair(Column::hit_normal_x, slot))});
            return;
        }
        do {
            add_hit(world_.hits[place]);
        } while (!world_.hits[place++].is_last);
    }

    void add(const ParticleEvent& event) {
        const Point all = Point(event.position) + event.velocity + event.travel;
        if (wants(event.what) && std::isfinite(all.x + all.y)) {
            pending_[count_++] = event;
        }
        if (count_ == event_batch_size) {
            flush();
        }
    }

    WorldState& world_;
    EventSource source_;
    unsigned wanted_ = 0;
    bool needs_color_ = false;
    double bow_per_tick_ = 0;
    float zero_ = 0;
    std::array<Operand, static_cast<std::size_t>(Column::lived)> columns_; // One that the pool lacks reads as 0.

    std::uint32_t run_ = 0;
    float fraction_ = 0;
    union { // Which spares them their constructors.
        ParticleEvent pending_[event_batch_size];
    };
    std::size_t count_ = 0;
};

} // namespace

void collect_events(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range) {
    const Pool& pool = effect.pools[emitter];
    if (!effect.program->emitters[emitter].records_events || pool.slots() == 0) {
        return;
    }
    EventReader reader(world, effect, emitter);
    for (std::size_t index = range.first; index < range.end; ++index) {
        if (const Run& run = pool.runs[index]; run.step > 0 && run.used > 0) {
            reader.read(static_cast<std::uint32_t>(index), run.first, run.end(), false);
        }
    }
    reader.flush();
}

void collect_events_of_newborns(WorldState& world, EffectState& effect, std::size_t emitter,
                                std::span<const SpawnRequest> requests) {
    assert(effect.program->emitters[emitter].records_events);
    EventReader reader(world, effect, emitter);
    for (const SpawnRequest& request : requests) {
        reader.read(request.run, request.slot, request.slot + static_cast<std::size_t>(request.emission.count), true);
    }
    reader.flush();
}

} // namespace motes::detail
