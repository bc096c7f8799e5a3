#include "sim/collision/mover.hpp"

#include "base/hash.hpp"

#include <numbers>
#include <utility>

namespace motes::detail {
namespace {

// Longer than the slowest beat that a speedometer follows.
constexpr double seconds_to_forget = 2;

// The short way round.
double degrees_between(const ColliderPose& from, const ColliderPose& to) {
    return from.axis == to.axis ? 0 : degrees_of(from.axis.dot(to.axis), from.axis.cross(to.axis));
}

} // namespace

void Mover::measure(const ColliderPose& latest, double seconds) {
    position_meter_.add(rounded(latest.place - frame_start_.place), seconds);
    rotation_meter_.add({to_float(degrees_between(frame_start_, latest)), 0}, seconds);
    still_seconds_ = latest == frame_start_ ? still_seconds_ + seconds : 0;
}

void Mover::begin_tick(ColliderPose& pose, const ColliderPose& latest, double frame_fraction) {
    const ColliderPose before = std::exchange(pose, latest);
    if (frame_fraction < 1 && latest != frame_start_) {
        pose = {frame_start_.place + (latest.place - frame_start_.place) * frame_fraction,
                turned_by(frame_start_.axis, degrees_between(frame_start_, latest) * frame_fraction)};
    }
    motion = {before.place, pose.place - before.place, degrees_between(before, pose), position_meter_.velocity(),
              rotation_meter_.velocity().x * (std::numbers::pi / 180)};
}

void Mover::teleport(const ColliderPose& pose) {
    if (std::exchange(frame_start_, pose) != pose) {
        position_meter_.add_teleport();
        rotation_meter_.add_teleport();
    }
}

bool Mover::is_forgotten() const {
    return still_seconds_ > seconds_to_forget && motion.is_still();
}

std::uint64_t Mover::hash() const {
    return Hasher()
        .add(frame_start_.place.x, frame_start_.place.y, frame_start_.axis.x, frame_start_.axis.y)
        .add(position_meter_.hash(), rotation_meter_.hash())
        .value();
}

} // namespace motes::detail
