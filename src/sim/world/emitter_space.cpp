#include "sim/world/emitter_space.hpp"

namespace motes::detail {

const Matrix& SpaceCache::to_own_axes(std::size_t instance) {
    if (std::exchange(known_, instance) != instance) {
        const InstanceState& state = instances_[instance];
        const auto times = [](const Matrix& m, float by) {
            return Matrix{to_float(m.xx * by), to_float(m.xy * by), to_float(m.yx * by), to_float(m.yy * by)};
        };
        const float scale = std::max(state.scale, 1e-6F);
        const Matrix turn = state.to_world(state.tick_end, 1);
        to_own_axes_ = {turn.xx, turn.yx, turn.xy, turn.yy};
        upright_.origin = state.tick_end.position;
        rotating_ = {times(turn, scale), times(to_own_axes_, 1 / scale), state.tick_end.position};
    }
    return to_own_axes_;
}

const EmitterSpace& SpaceCache::following(const Emitter& emitter, std::size_t instance) {
    to_own_axes(instance);
    return emitter.rotates_with_instance ? rotating_ : upright_;
}

EmitterSpace space_of(const InstanceState& instance, const Pose& pose) {
    return {.to_world = instance.to_world(pose, instance.scale), .origin = pose.position};
}

} // namespace motes::detail
