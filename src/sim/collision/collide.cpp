#include "sim/collision/contacts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collision/collide.cpp"
#include <hwy/foreach_target.h>

#include "sim/collision/broad_phase-inl.hpp"
#include "sim/collision/collide-inl.hpp"
#include "sim/motion/forces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

Operand in_world_pixels(const Step& step, const CompiledValue& length) {
    return times(step.block, evaluate(length, step.block), step.context.scale_in_world);
}

} // namespace

void collide(const Step& step) {
    const Block& block = step.block;
    const Emitter& emitter = block.emitter;
    const ContactInputs inputs = {.start_age = step.start_age(),
                                  .end_age = step.age(0),
                                  .dt = step.dt,
                                  .acceleration = step.acceleration,
                                  .drag = step.drag,
                                  .radius = in_world_pixels(step, emitter.collision_radius),
                                  .bounce = evaluate(emitter.bounce, block),
                                  .friction = evaluate(emitter.friction, block),
                                  .scatter = evaluate(emitter.scatter, block),
                                  .min_hit_speed = in_world_pixels(step, emitter.min_hit_speed),
                                  .shelter = step.context.is_first ? in_world_pixels(step, emitter.shelter) : 0,
                                  .homing = emitter.def->homing ? homing_share(step, 0) : 0};
    const bool looks_upwind = !inputs.shelter.is(0) && !step.context.colliders->all().empty();
    resolve_contacts(block, step.context, inputs,
                     looks_upwind ? 1 : find_candidates(step, inputs, emitter.def->collision->mask));
}

void take_shelter(const Step& step, const Operand& shifted) {
    ContactInputs inputs;
    inputs.radius = in_world_pixels(step, step.block.emitter.collision_radius);
    inputs.shelter = in_world_pixels(step, step.block.emitter.shelter);
    drop_the_sheltered(step.block, step.context, inputs, shifted);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
