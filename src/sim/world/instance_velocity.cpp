#include "sim/world/instance_velocity.hpp"

#include <numbers>

namespace motes::detail {
namespace {

// A speedometer's margins are for pixels, so it is given the size of something this large.
constexpr float scale_unit = 100;

// In slow motion a game's physics steps more seldom, so a speedometer's time slows down with its instance's.
double slowness_of(const Simulation& sim, const InstanceState& instance) {
    return std::min(in_ticks(sim.step_of(instance)), 1.0F);
}

Point reading_of(const Speedometer& meter, float ticks) {
    return Point(meter.velocity()) * per_own_second(ticks);
}

void measure(EffectState& effect, std::size_t index, double seconds) {
    InstanceState& instance = effect.instances[index];
    Speedometer* const meters = effect.meters_of(index);
    const auto add = [&](Speedometer& meter, Vec2 step) {
        // A new instance keeps the velocity that it was played with.
        if (seconds > 0 && (!instance.is_new || step != Vec2{})) {
            meter.add(step, seconds);
            instance.has_had_speed = instance.has_had_speed || step != Vec2{};
        }
    };
    const auto follow = [&](Speedometer& meter, Vec2 value) {
        const Vec2 step = meter.step_to(value);
        add(meter, instance.is_new ? Vec2{} : step);
    };
    add(meters[position_meter], rounded(Point(instance.latest.position) - instance.frame_start.position));
    add(meters[rotation_meter], {to_float(turn_between(instance.frame_start, instance.latest)), 0});
    follow(meters[scale_meter], {instance.scale * scale_unit, 0});
    double* const params = effect.params_of(index);
    Speedometer* meter = meters + first_gauge_meter;
    for (const Gauge& gauge : effect.program->gauges) {
        follow(*meter, {to_float(evaluate_once(gauge.setting, params)), 0});
        params[gauge.slot] = meter++->velocity().x;
    }
}

} // namespace

void set_first_velocity(const Simulation& sim, EffectState& effect, std::size_t instance, Vec2 velocity) {
    if (const double slowness = slowness_of(sim, effect.instances[instance]); !effect.meters.empty()) {
        effect.meters_of(instance)[position_meter] =
            Speedometer(rounded(Point(velocity) * (slowness > 0 ? 1 / slowness : 1)));
    }
}

void measure_velocities(Simulation& sim, double seconds) {
    for (EffectState& effect : sim.playing_effects()) {
        for (std::size_t index = 0; !effect.meters.empty() && index < effect.instances.size(); ++index) {
            measure(effect, index, std::clamp(seconds, 1e-6, 1e6) * slowness_of(sim, effect.instances[index]));
        }
    }
}

InstanceVelocity velocity_of(const EffectState& effect, std::size_t instance, float ticks) {
    const Speedometer* const meters = effect.meters_of(instance);
    const double size = std::max(effect.instances[instance].scale * scale_unit, 1e-3F);
    return {reading_of(meters[position_meter], ticks),
            reading_of(meters[rotation_meter], ticks).x * (std::numbers::pi / 180),
            reading_of(meters[scale_meter], ticks).x / size};
}

} // namespace motes::detail
