#include "sim/motion/step_context.hpp"

namespace motes::detail {

StepContext step_context(const Simulation& sim, const EffectState& effect, std::size_t emitter, std::size_t run,
                         Clock start, Clock end) {
    const Emitter& source = effect.program->emitters[emitter];
    const InstanceState& instance = effect.instances[run];
    const Clock whole_ticks = end / one_tick - start / one_tick;
    StepContext context = {.whole_ticks = static_cast<float>(whole_ticks),
                           .fraction = tick_fraction(end),
                           .start_fraction = tick_fraction(start),
                           .scale_in_world = instance.scale,
                           .colliders = &sim.colliders};
    if (source.steps_alone || !source.wind.is(0)) {
        context.space = space_of(source, instance);
        context.wind = context.space.from_world * sim.wind;
    }
    if (source.rotates_with_instance) {
        context.axes = instance.from_world(instance.tick_end, 1);
    } else {
        context.axes = {instance.scale, 0, 0, instance.scale};
        context.scale = instance.scale;
    }
    if (source.steps_alone) {
        context.instance = instance.handle;
        context.position = source.follows_instance ? Vec2{} : instance.tick_end.position;
        context.own_axes =
            source.rotates_with_instance ? Matrix{} : instance.to_world(instance.tick_end, instance.scale);
        context.anchor = source.follows_instance ? Vec2{} : rounded(instance.anchor);
        const Clock twice_middle = instance.period > 0 ? (start + end) % (2 * one_tick * instance.period) : start + end;
        context.seconds = static_cast<double>(twice_middle) / (2 * sim.tick_rate * one_tick);
        context.period = instance.period / sim.tick_rate;
        context.run_seed = effect.pools[emitter].runs[run].seed;
    }
    return context;
}

} // namespace motes::detail
