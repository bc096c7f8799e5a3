#include "sim/world/emitter_space.hpp"

namespace motes::detail {

EmitterSpace space_of(const Emitter& emitter, const InstanceState& instance) {
    const Vec2 origin = emitter.follows_instance ? instance.tick_end.position : Vec2{};
    if (!emitter.rotates_with_instance) {
        return {.origin = origin};
    }
    const float scale = std::max(instance.scale, 1e-6F);
    return {instance.to_world(instance.tick_end, scale), instance.from_world(instance.tick_end, 1 / scale), origin};
}

EmitterSpace latest_space_of(const InstanceState& instance) {
    return {.to_world = instance.to_world(instance.latest, instance.scale), .origin = instance.latest.position};
}

} // namespace motes::detail
