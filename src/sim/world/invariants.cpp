#include "sim/world/invariants.hpp"

#include "sim/world/effect_list.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

class InvariantCheck {
public:
    explicit InvariantCheck(const WorldState& world) : world_(world), sim_(world.sim) {}

    std::vector<std::string_view> run() {
        for (std::size_t effect = 0; effect < sim_.effects.size(); ++effect) {
            check_effect(effect);
        }
        holds(instances_ == sim_.stats.instances, "the stats count the instances that have handles");
        holds(particles_ == sim_.stats.particles, "the stats count the live particles of all runs");
        check_effect_lists();
        check_addresses();
        check_group_clocks();
        holds(sim_.colliders.is_sound(), "the colliders, their parts and their tree agree");
        holds(world_.moves.empty() && world_.spawn_jobs.empty() && world_.children.is_empty(),
              "a tick leaves no work for the next");
        return std::move(broken_);
    }

private:
    // Returns `is_so`, so that a check can stop before it follows a bad index.
    bool holds(bool is_so, std::string_view invariant) {
        if (!is_so && std::find(broken_.begin(), broken_.end(), invariant) == broken_.end()) {
            broken_.push_back(invariant);
        }
        return is_so;
    }

    void check_effect(std::size_t index) {
        const EffectState& effect = sim_.effects[index];
        const std::size_t count = effect.instances.size();
        const auto has_all_runs = [&](const Pool& pool) { return pool.runs.size() == count; };
        const bool is_playing = std::binary_search(sim_.playing.begin(), sim_.playing.end(), index);
        holds(is_playing || effect.is_idle(), "an effect that has instances is playing");
        holds(is_playing == (effect.program != nullptr), "an effect holds its program only while it is playing");
        if (!effect.program) {
            return;
        }
        if (!holds(effect.identity == effect.program.get(), "an effect is known by its program") ||
            !holds(effect.pools.size() == effect.program->emitters.size(), "each emitter has a pool") ||
            !holds(effect.meters.size() == count * effect.program->meters, "each instance has its speedometers") ||
            !holds(std::all_of(effect.pools.begin(), effect.pools.end(), has_all_runs),
                   "each instance has a run in each pool") ||
            !holds(effect.params.size() == count * effect.param_slots(), "each instance has a row of parameters") ||
            !holds(effect.by_layer.size() == count && effect.by_group.size() == count, "each instance is indexed")) {
            return;
        }
        std::size_t finished = 0;
        for (std::size_t instance = 0; instance < count; ++instance) {
            finished += effect.instances[instance].handle ? 0 : 1;
            check_instance(index, instance);
        }
        instances_ += count - finished;
        holds(finished == effect.finished_instances, "an effect counts its finished instances");
        const auto comes_first = [](const ParamNote& a, const ParamNote& b) { return a.instance.id < b.instance.id; };
        holds(std::is_sorted(effect.param_notes.begin(), effect.param_notes.end(), comes_first),
              "the notes of parameters are sorted");
        holds(finished > 0 || std::all_of(effect.param_notes.begin(), effect.param_notes.end(),
                                          [&](const ParamNote& it) { return sim_.find(it.instance) != nullptr; }),
              "the notes of parameters go with their instances");
        for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
            check_pool(effect.pools[emitter], effect.program->emitters[emitter]);
        }
    }

    void check_instance(std::size_t effect_index, std::size_t index) {
        const EffectState& effect = sim_.effects[effect_index];
        const InstanceState& instance = effect.instances[index];
        holds(effect.by_layer.leads_to(index, instance.layer) && effect.by_group.leads_to(index, instance.group.id),
              "an instance can be found by its layer and its group");
        if (!instance.handle) {
            const auto is_empty = [&](const Pool& pool) { return pool.runs[index].live == 0; };
            holds(std::all_of(effect.pools.begin(), effect.pools.end(), is_empty),
                  "a finished instance has no live particles");
            return;
        }
        const Address* const address = sim_.find(instance.handle);
        holds(address != nullptr && address->effect == effect_index && address->index == index,
              "a handle leads to its instance");
        const auto is_own = [&](const ManualParticle& manual) { return manual.instance == instance.handle; };
        holds(std::count_if(effect.manual_particles.begin(), effect.manual_particles.end(), is_own) ==
                  static_cast<std::ptrdiff_t>(instance.waiting),
              "an instance counts the particles that are queued for it");
        holds(effect.has_own_params || instance.params_set == 0, "an effect knows that a parameter has been set");
        holds(effect.is_moving || !instance.is_moving(), "an effect knows that an instance is moving");
        holds(instance.scale <= instance.largest_scale, "an instance remembers its largest scale");
    }

    void check_pool(const Pool& pool, const Emitter& emitter) {
        for (std::size_t c = 0; c < column_count; ++c) {
            const auto column = static_cast<Column>(c);
            if (!holds(pool.layout().has(column) || !emitter.has(column), "a pool has all its emitter's columns")) {
                return;
            }
        }
        if (!holds(pool.slots() == 0 || pool.slots() + max_lanes <= pool.capacity(),
                   "a pool's store holds its slots")) {
            return;
        }
        if (!holds(pool.runs.schedules_match_runs(), "each schedule has one run")) {
            return;
        }
        std::size_t end = 0;    // Of the slots that runs own,
        std::size_t unused = 0; // and of those that they use.
        for (std::size_t index = 0; index < pool.runs.size(); ++index) {
            const Run& run = pool.runs[index];
            particles_ += run.live;
            holds(run.incoming == 0, "all births have their slots");
            const Schedule* const schedule = pool.runs.schedule_of(run);
            holds(run.fraction == tick_fraction(run.clock) && (schedule == nullptr || schedule->clock() <= run.clock),
                  "a run keeps one time");
            if (holds(run.live <= run.used && run.used <= run.capacity, "a run's particles fit in it") &&
                run.capacity > 0 && holds(run.first >= end, "runs lie in order, and no slot has two owners") &&
                holds(index <= pool.last_run() && std::size_t{run.first} + run.capacity <= pool.slots(),
                      "a run lies inside its pool")) {
                check_vacant(pool, unused, run.first);
                check_particles(pool.columns_at(run.first), run);
                end = run.first + run.capacity;
                unused = run.end();
            }
        }
        check_vacant(pool, unused, round_up(pool.slots(), max_lanes));
    }

    void check_vacant(const Pool& pool, std::size_t first, std::size_t end) {
        for (std::size_t slot = first; slot < end; ++slot) {
            holds(pool.columns_at(0)[Column::life][slot] == vacant, "the slots that no run uses are vacant");
        }
    }

    void check_particles(const Columns& columns, const Run& run) {
        const float* const ages = columns[Column::age];
        const float* const lives = columns[Column::life];
        std::size_t live = 0;
        for (std::size_t slot = 0; slot < run.used; ++slot) {
            live += ages[slot] + run.fraction < lives[slot] ? 1 : 0;
        }
        holds(live == run.live, "a run counts its live particles");
    }

    void check_effect_lists() {
        const auto is_past_the_end = [&](std::uint32_t place) { return place >= sim_.effects.size(); };
        holds(std::adjacent_find(sim_.playing.begin(), sim_.playing.end(), std::greater_equal<>()) ==
                      sim_.playing.end() &&
                  std::none_of(sim_.playing.begin(), sim_.playing.end(), is_past_the_end),
              "the effects that are playing are listed in order");
        const auto programs_fall = [&](std::uint32_t a, std::uint32_t b) {
            return !comes_before_by_program(sim_, a, b);
        };
        holds(sim_.by_program.size() == sim_.effects.size() &&
                  std::none_of(sim_.by_program.begin(), sim_.by_program.end(), is_past_the_end) &&
                  std::adjacent_find(sim_.by_program.begin(), sim_.by_program.end(), programs_fall) ==
                      sim_.by_program.end(),
              "each effect can be found by its program");
    }

    void check_addresses() {
        std::size_t in_use = 0;
        for (const Address& address : sim_.addresses) {
            in_use += address.handle ? 1 : 0;
            holds(address.handle.id >> address_bits <= sim_.serial, "no handle is newer than the serial number");
        }
        holds(in_use == instances_, "only instances have addresses");
        // The count ends the walk if the list has a cycle.
        std::size_t listed = in_use;
        std::uint32_t next = sim_.free_address;
        for (; listed < sim_.addresses.size() && next < sim_.addresses.size() && !sim_.addresses[next].handle;
             ++listed) {
            next = sim_.addresses[next].index;
        }
        holds(listed == sim_.addresses.size() && next == no_address, "the free list has each unused address once");
    }

    // They are searched by bisection.
    void check_group_clocks() {
        const auto groups_fall = [](const GroupClock& a, const GroupClock& b) { return a.group.id >= b.group.id; };
        holds(std::adjacent_find(sim_.group_clocks.begin(), sim_.group_clocks.end(), groups_fall) ==
                  sim_.group_clocks.end(),
              "the groups' clocks are sorted");
    }

    const WorldState& world_;
    const Simulation& sim_;
    std::size_t instances_ = 0;
    std::size_t particles_ = 0;
    std::vector<std::string_view> broken_;
};

} // namespace

std::vector<std::string_view> broken_invariants(const WorldState& world) {
    return InvariantCheck(world).run();
}

} // namespace motes::detail
