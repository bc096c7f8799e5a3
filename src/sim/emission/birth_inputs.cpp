#include "sim/emission/birth_inputs.hpp"

#include "sim/world/emitter_space.hpp"
#include "sim/world/instance_velocity.hpp"

namespace motes::detail {
namespace {

class BirthInputs {
public:
    BirthInputs(Machine& machine, const WorldState& world, const EffectState& effect, std::size_t emitter,
                std::span<const SpawnRequest> requests)
        : machine_(machine), world_(world), effect_(effect), emitter_(effect.program->emitters[emitter]),
          instances_(effect.instances.data()), runs_(effect.pools[emitter].runs.data()), requests_(requests) {}

    // Adding 0 turns -0 into 0, which is what an instruction that is not skipped would make of it.
    void provide_pose() const {
        provide(Input::ticks, [&](Request it) { return run(it).ticks; });
        provide(Input::fraction, [&](Request it) { return run(it).fraction; });
        provide(Input::scale, [&](Request it) { return instance(it).scale; });
        provide(Input::mirror, [&](Request it) { return instance(it).mirrored() ? -1.0F : 1.0F; });
        provide(Input::start_angle, [&](Request it) { return instance(it).angle(instance(it).tick_start) + 0; });
        provide(Input::x, [&](Request it) { return instance(it).tick_end.position.x; });
        provide(Input::y, [&](Request it) { return instance(it).tick_end.position.y; });
        provide(Input::angle, [&](Request it) { return instance(it).angle(instance(it).tick_end); });
        provide(Input::turn, [&](Request it) { return instance(it).turn(); });
        provide(Input::origin_x, [&](Request it) { return origin(it).x + 0; });
        provide(Input::origin_y, [&](Request it) { return origin(it).y + 0; });
        provide(Input::travel_x, [&](Request it) { return travel(it).x + 0; });
        provide(Input::travel_y, [&](Request it) { return travel(it).y + 0; });
        provide(Input::since,
                [&](Request it) { return it.children != nullptr ? in_ticks(-it.children->start) : run(it).ticks; });
        provide(Input::ground, [&](Request it) {
            const float ground = emitter_.follows_instance ? 0 : instance(it).tick_start.position.y + 0;
            return instance(it).own_floor ? ground : no_floor;
        });
        provide(Input::ground_travel,
                [&](Request it) { return emitter_.follows_instance ? 0 : instance(it).travel().y; });
    }

    void provide_parallax() const {
        const auto shifted = [&](Request it) { return it.children != nullptr ? Vec2{} : instance(it).shifted; };
        provide(Input::shifted_x, [&](Request it) { return shifted(it).x; });
        provide(Input::shifted_y, [&](Request it) { return shifted(it).y; });
        provide(Input::tile_width, [&](Request it) { return tile_size(emitter_, instance(it).scale).x; });
        provide(Input::tile_height, [&](Request it) { return tile_size(emitter_, instance(it).scale).y; });
    }

    void provide_launch() const {
        provide(Input::velocity_x, [&](Request it) { return velocity(it).x; });
        provide(Input::velocity_y, [&](Request it) { return velocity(it).y; });
        provide(Input::spin, [&](Request it) { return to_float(motion(it).spin); });
        provide(Input::growth, [&](Request it) { return to_float(motion(it).growth); });
        provide(Input::felt,
                [&](Request it) { return world_.is_seeking ? 0 : to_float(per_own_second(run(it).ticks)); });
        provide(Input::pace, [&](Request it) { return pace(it); });
        provide(Input::is_child, [](Request it) { return it.children != nullptr ? 1.0F : 0.0F; });
        provide(Input::outward_x, [&](Request it) { return outward(it).x; });
        provide(Input::outward_y, [&](Request it) { return outward(it).y; });
        provide(Input::even_total, [](Request it) { return it.emission.even_total; });
        provide(Input::is_manual, [](Request it) { return it.manual != nullptr ? 1.0F : 0.0F; });
    }

    void provide_lineage() const {
        provide(Input::cycle_seed,
                [](Request it) { return it.children != nullptr ? it.children->seed : it.emission.cycle_seed; });
        provide(Input::strand, [&](Request it) { return strand(it); });
        provide(Input::period_index, [&](Request it) { return period_index(it); });
        provide(Input::generation,
                [](Request it) { return it.children != nullptr ? static_cast<float>(it.children->generation) : 0; });
    }

private:
    using Request = const SpawnRequest&;

    template <class ValueOf>
    void provide(Input input, const ValueOf& value_of) const {
        machine_.provide(input, requests_, value_of);
    }

    const Run& run(Request request) const { return runs_[request.run]; }
    const InstanceState& instance(Request request) const { return instances_[request.run]; }

    Vec2 origin(Request request) const {
        if (request.children != nullptr) {
            return request.children->position;
        }
        return emitter_.follows_instance ? Vec2{}
               : emitter_.wraps          ? nearest_anchor(instance(request))
                                         : instance(request).tick_start.position;
    }

    // Any copy of the anchor would look the same, but the nearest is the most precise.
    Vec2 nearest_anchor(const InstanceState& of) const {
        const auto nearest = [](double anchor, float to, double size) {
            return static_cast<float>(anchor + std::floor((to - anchor) / size + 0.5) * size);
        };
        const Vec2 size = tile_size(emitter_, of.scale);
        const Vec2 start = of.tick_start.position;
        const Vec2 end = of.tick_end.position;
        return {size.x > 0 ? nearest(of.anchor.x, end.x, size.x) : start.x,
                size.y > 0 ? nearest(of.anchor.y, end.y, size.y) : start.y};
    }

    // In a tick.
    Vec2 travel(Request request) const {
        if (request.children != nullptr) {
            return request.children->travel;
        }
        const Vec2 way = emitter_.follows_instance ? Vec2{} : instance(request).travel();
        return {emitter_.wraps && emitter_.def->wrap.width ? 0 : way.x / run(request).ticks,
                emitter_.wraps && emitter_.def->wrap.height ? 0 : way.y / run(request).ticks};
    }

    // In a seek, the instance has always stood still.
    bool feels_motion(Request request) const {
        return request.children == nullptr && !world_.is_seeking && instance(request).has_had_speed &&
               !effect_.meters.empty();
    }

    InstanceVelocity motion(Request request) const {
        return feels_motion(request) ? velocity_of(effect_, request.run, run(request).ticks) : InstanceVelocity();
    }

    Vec2 velocity(Request request) const {
        return request.children != nullptr ? request.children->velocity
               : emitter_.follows_instance ? Vec2{}
                                           : rounded(motion(request).linear);
    }

    float pace(Request request) const {
        const EmissionEvent& emission = request.emission;
        const auto length = static_cast<double>(emission.cycle_end - emission.cycle_start);
        return emission.cycle_end == never ? 0 : to_float(world_.sim.tick_rate * one_tick / length);
    }

    static Vec2 outward(Request request) {
        return request.children != nullptr ? request.children->outward
               : request.manual != nullptr ? request.manual->outward
                                           : Vec2{};
    }

    std::uint32_t period_index(Request request) const {
        const int period = instance(request).period;
        return period > 0 ? static_cast<std::uint32_t>(run(request).clock / (period * one_tick)) : 0;
    }

    // Each parent's children make a ribbon of their own, as does each burst. All other births continue the instance's.
    // Ribbons are drawn in the order of these numbers, which is the same in every loop period, since the period's index
    // is only added.
    std::uint32_t strand(Request request) const {
        const EmissionEvent& emission = request.emission;
        if (request.children != nullptr) {
            return request.children->seed + request.children->period_index;
        }
        const bool is_burst = emission.id_bits == 0 && emission.is_burst();
        return is_burst ? mix(~emission.first_id) + period_index(request) : instance(request).strand;
    }

    Machine& machine_;
    const WorldState& world_;
    const EffectState& effect_;
    const Emitter& emitter_;
    const InstanceState* instances_;
    const Run* runs_;
    std::span<const SpawnRequest> requests_;
};

} // namespace

void provide_birth_inputs(Machine& machine, const WorldState& world, const EffectState& effect, std::size_t emitter,
                          std::span<const SpawnRequest> requests) {
    machine.provide(Input::tick_rate, static_cast<float>(world.sim.tick_rate));
    const BirthInputs inputs(machine, world, effect, emitter, requests);
    inputs.provide_pose();
    inputs.provide_parallax();
    inputs.provide_launch();
    inputs.provide_lineage();
}

} // namespace motes::detail
