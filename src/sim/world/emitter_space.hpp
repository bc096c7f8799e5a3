// How an emitter's stored positions lie in the world.
#pragma once

#include "sim/world/instance.hpp"

#include <cmath>

namespace motes::detail {

/// A stored position is at `to_world * position + origin` in the world.
struct EmitterSpace {
    Matrix to_world = {};
    Matrix from_world = {};
    Vec2 origin = {};

    Vec2 point_to_world(Vec2 point) const {
        const Vec2 turned = to_world * point;
        return {turned.x + origin.x, turned.y + origin.y};
    }
    Vec2 point_from_world(Vec2 point) const { return from_world * Vec2{point.x - origin.x, point.y - origin.y}; }
};

/// The spaces of an effect's instances as they are at the end of the latest tick. It remembers those of one instance,
/// since working out a rotation is slow.
class SpaceCache {
public:
    explicit SpaceCache(const InstanceState* instances) : instances_(instances) {}

    /// It lasts until the next call.
    const EmitterSpace& of(const Emitter& emitter, std::size_t instance) {
        return emitter.follows_instance ? following(emitter, instance) : world_;
    }
    /// From the world's axes to the instance's, with no scaling.
    const Matrix& to_own_axes(std::size_t instance);

private:
    const EmitterSpace& following(const Emitter& emitter, std::size_t instance);

    const InstanceState* instances_;
    std::size_t known_ = SIZE_MAX;
    Matrix to_own_axes_;
    EmitterSpace world_, upright_, rotating_;
};

/// The instance's own axes, at one of its poses. It leaves `from_world` unset.
EmitterSpace space_of(const InstanceState& instance, const Pose& pose);

/// The size of the emitter's tile, or 0 on an axis that does not wrap. It is whole pixels, so that every copy of a
/// particle changes pixel at the same moment.
inline Vec2 tile_size(const Emitter& emitter, float scale) {
    const auto side = [&](float size) { return size > 0 ? std::max(1.0F, std::floor(size * scale + 0.5F)) : 0; };
    return {side(emitter.tile.x), side(emitter.tile.y)};
}

} // namespace motes::detail
