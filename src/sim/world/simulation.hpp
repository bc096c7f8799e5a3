// All that a World remembers from one tick to the next.
#pragma once

#include "base/memory.hpp"
#include "sim/collision/collider_set.hpp"
#include "sim/storage/pool.hpp"
#include "sim/world/instance.hpp"
#include "sim/world/instance_index.hpp"
#include "sim/world/speedometer.hpp"
#include "sim/world/time_tally.hpp"
#include "vm/call.hpp"

namespace motes::detail {

/// A particle that the game has emitted, waiting for the next tick. It is already in the emitter's space.
struct ManualParticle {
    Instance instance = {};
    std::uint32_t emitter = 0;
    std::uint32_t run = 0; ///< Found afresh at each tick.
    std::uint32_t id = 0;
    ParticleDef particle = {};
    Vec2 outward = {};     ///< Along the instance's axes.
    bool is_pixel = false; ///< Of a shattered sprite. `outward` is then also its place on the instance.
};

/// What a later version of an effect may need to know of a parameter that the game has set: see param_notes.hpp.
struct ParamNote {
    Instance instance = {};
    ParamId name = {};
    std::uint8_t kind = 0;            ///< Its index in ParamValue.
    bool has_value = false;           ///< Only while the effect lacks the parameter.
    std::array<double, 4> value = {}; ///< As its slots.
    std::array<Vec2, 2> shifted = {}; ///< The instance's, when each of the first slots was set.
};

/// The instances of one effect, in the order they were played. `params` and each pool's runs are in that order too.
struct EffectState {
    explicit EffectState(const Allocator& allocator)
        : instances(allocator), params(allocator), param_notes(allocator), meters(allocator), pools(allocator),
          manual_particles(allocator), by_layer(allocator), by_group(allocator) {}

    /// Null while it is not playing, so that no world or snapshot keeps alive what the game has dropped.
    std::shared_ptr<const Program> program;
    /// These two always name it. A Program shares one allocation with its counts, so no other can take its address
    /// while the weak pointer lasts.
    const Program* identity = nullptr;
    std::weak_ptr<const Program> source;
    Array<InstanceState> instances;
    Array<double> params;
    Array<ParamNote> param_notes; ///< In the order of their instances.
    Array<Speedometer> meters;    ///< Program::meters for each instance.
    Array<Pool> pools;            ///< One for each emitter.
    Array<ManualParticle> manual_particles;
    InstanceIndex by_layer;
    InstanceIndex by_group;
    std::size_t finished_instances = 0; ///< Among `instances`.
    std::size_t workspace = 0;          ///< How many floats its routines and their staging need.
    bool has_own_params = false;        ///< Some instance's row of parameters is not the default one.
    bool is_moving = false;             ///< False only if no instance is.
    bool has_newcomers = false;         ///< The latest tick was some instance's first.
    bool owes_prewarms = false;         ///< False only if no instance does.
    TimeTally tally;                    ///< It is not state, so a snapshot leaves it out.

    bool is_idle() const { return instances.empty() && manual_particles.empty(); }
    std::size_t param_slots() const { return program->row.defaults.size(); }
    double* params_of(std::size_t instance) { return params.data() + instance * param_slots(); }
    const double* params_of(std::size_t instance) const { return params.data() + instance * param_slots(); }
    Speedometer* meters_of(std::size_t instance) { return meters.data() + instance * program->meters; }
    const Speedometer* meters_of(std::size_t instance) const { return meters.data() + instance * program->meters; }

    std::size_t live_particles() const {
        std::size_t live = 0;
        for (const Pool& pool : pools) {
            for (const Run& run : pool.runs) {
                live += run.live;
            }
        }
        return live;
    }

    /// The instances must be indexed in order.
    void index(const InstanceState& instance) {
        by_layer.add(instance.layer);
        by_group.add(instance.group.id);
    }

    ParamRows param_rows() const {
        return has_own_params ? ParamRows{params.data(), param_slots()} : ParamRows{program->row.defaults.data()};
    }
};

/// Lets a loop visit the effects that have certain places in a list of them.
template <class State>
struct EffectsAt {
    State* all;
    const std::uint32_t* place;
    const std::uint32_t* last;

    EffectsAt begin() const { return *this; }
    const std::uint32_t* end() const { return last; }
    bool operator!=(const std::uint32_t* other) const { return place != other; }
    void operator++() { ++place; }
    State& operator*() const { return all[*place]; }
};

/// Where a handle's instance is. A handle is a serial number above the index of its Address.
struct Address {
    Instance handle = {};
    std::uint32_t effect = 0;
    std::uint32_t index = 0; ///< Or, while the handle is null, the next free Address.
};

inline constexpr unsigned address_bits = 24;
inline constexpr std::uint32_t no_address = (1U << address_bits) - 1;

inline std::uint32_t address_index(Instance instance) {
    return static_cast<std::uint32_t>(instance.id & no_address);
}

/// How time runs for a group.
struct GroupClock {
    Group group = {};
    Clock step = one_tick;
    bool paused = false;

    /// The step of an instance whose own is that, were neither paused.
    Clock times(Clock own) const {
        return step == one_tick ? own : std::min((own * step + one_tick / 2) / one_tick, fastest_time_scale * one_tick);
    }
    bool stands_still() const { return paused || step == 0; }
    bool operator==(const GroupClock&) const = default;
};

/// The part of a Simulation that is copied by assignment.
struct Counters {
    double tick_rate = 60;
    std::uint64_t seed = 0;
    WorldStats stats = {};
    Vec2 wind = {};
    double strongest_wind = 0; ///< That there has ever been.
    Point origin = {};         ///< From where it first was.
    std::uint64_t plays_this_tick = 0;
    std::uint64_t serial = 0; ///< The latest that it has taken. A restore never lowers it.
    std::uint32_t free_address = no_address;
    double leftover = 0;     ///< Ticks that `advance` has been given, but has not yet run.
    float between_ticks = 1; ///< The moment to draw.
};

struct Simulation : Counters {
    explicit Simulation(const Allocator& allocator)
        : effects(allocator), playing(allocator), by_program(allocator), addresses(allocator), killed(allocator),
          group_clocks(allocator), colliders(allocator) {}

    /// In the order they were first played. One that is idle keeps its place and its memory, and costs a frame nothing.
    Array<EffectState> effects;
    Array<std::uint32_t> playing;    ///< The places of those that have had an instance since the latest tick, in order.
    Array<std::uint32_t> by_program; ///< The places of all, by the address of their program and then in order.
    Array<Address> addresses;
    Array<Instance> killed;         ///< Since the latest `advance` or `step`.
    Array<GroupClock> group_clocks; ///< In order of group. Those that run as usual have none.
    ColliderSet colliders;

    EffectsAt<EffectState> playing_effects() { return {effects.data(), playing.begin(), playing.end()}; }
    EffectsAt<const EffectState> playing_effects() const { return {effects.data(), playing.begin(), playing.end()}; }

    /// A number for a handle, higher than any that this or another world has had. So a handle names nothing in a world
    /// that did not make it, unless that has restored a snapshot of the one that did. No result depends on its value.
    std::uint64_t take_serial();

    GroupClock group_clock(Group group) const {
        const GroupClock* const found =
            std::partition_point(group_clocks.begin(), group_clocks.end(),
                                 [&](const GroupClock& clock) { return clock.group.id < group.id; });
        return found != group_clocks.end() && found->group == group ? *found : GroupClock{group};
    }

    /// How far a tick moves an instance's clock on.
    Clock step_of(const InstanceState& instance) const {
        const GroupClock clock = group_clock(instance.group);
        return instance.paused || clock.paused ? 0 : clock.times(instance.step);
    }

    /// Null if the instance has finished.
    const Address* find(Instance instance) const {
        const std::uint32_t index = address_index(instance);
        return instance && index < addresses.size() && addresses[index].handle == instance ? &addresses[index]
                                                                                           : nullptr;
    }

    ScheduleInputs schedule_inputs(const EffectState& effect, std::size_t emitter, std::size_t instance) const {
        return {effect.program->emitters[emitter], effect.params_of(instance),
                effect.pools[emitter].runs[instance].seed, tick_rate * one_tick,
                effect.instances[instance].period * one_tick};
    }

    /// What formulas read as `time` at the end of a run's latest step, or of one that is so much earlier.
    double time_of(const EffectState& effect, std::size_t emitter, std::size_t instance, Clock earlier = 0) const {
        return time_at(schedule_inputs(effect, emitter, instance), effect.pools[emitter].runs[instance].clock - earlier,
                       true);
    }

    bool births_to_come(const EffectState& effect, std::size_t emitter, std::size_t instance) const {
        const RunTable& runs = effect.pools[emitter].runs;
        const Schedule* const schedule = runs.schedule_of(runs[instance]);
        return schedule != nullptr && schedule->births_to_come(schedule_inputs(effect, emitter, instance));
    }
};

} // namespace motes::detail
