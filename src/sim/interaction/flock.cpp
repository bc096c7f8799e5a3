#include "sim/interaction/flock.hpp"

#include "sim/interaction/waking.hpp"
#include "sim/world/emitter_space.hpp"
#include "sim/world/world_state.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/interaction/flock.cpp"
#include <hwy/foreach_target.h>

#include "sim/interaction/walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Each rule gives an acceleration, in the flock's speeds for each second.
class Steering {
public:
    HWY_INLINE Steering(const FlockStep& step, std::size_t first)
        : at_(PairColumn{step.crowd.x, step.crowd.y}[first]),
          velocity_(PairColumn{step.crowd.vx, step.crowd.vy}[first]), step_(step), first_(first) {}

    HWY_INLINE Pair new_velocity() const {
        constexpr float sharpest = 12;
        constexpr float pace = 4;
        const V speed = trait(FlockTrait::speed);
        const Pair turned =
            velocity_ + no_longer_than(among_neighbours() + homewards() + from_walls(), splat(sharpest)) *
                            (speed * splat(step_.seconds));
        const Pair heading = unit_or_zero(choose(turned.length() > splat(0), turned, stray(first_, at_)));
        return snapped(turned + (heading * speed - turned) * (splat(1) - decay(splat(pace * step_.seconds)).left));
    }

private:
    HWY_INLINE V trait(FlockTrait which) const { return Reader(step_.traits[static_cast<std::size_t>(which)])(first_); }

    HWY_INLINE Pair among_neighbours() const {
        const V per_sight = splat(1 / step_.sight);
        const V per_spacing = splat(1) / trait(FlockTrait::spacing);
        V weights = splat(0);
        V crowding = splat(0);
        Pair from_middle = each({});
        Pair slip = each({});
        Pair pressed = each({});
        const std::uint32_t* entry = step_.crowd.neighbours.of(first_);
        for (const std::uint32_t* const end = entry + most_neighbours(step_.crowd.neighbours, first_); entry != end;
             ++entry) {
            const Records other = load_neighbours(step_.motions, entry);
            const Pair away = at_ - other.first;
            const V distance = sqrt(away.dot(away) + splat(negligible));
            const V weight = max(splat(1) - distance * per_sight, splat(0));
            const V closeness = max(splat(1) - distance * per_spacing, splat(0));
            weights = weights + weight;
            crowding = crowding + closeness;
            from_middle = from_middle + away * weight;
            slip = slip + (velocity_ - other.second) * weight;
            pressed = pressed + away * (closeness / distance);
        }
        // One neighbour at the edge of its sight counts for little.
        const V share = splat(1) / (weights + splat(0.2F));
        const Pair apart = pressed + stray(first_, at_) * (min(crowding, splat(1)) * splat(0.02F));
        return apart * (trait(FlockTrait::separation) * splat(10)) -
               slip * divide_or_zero(share * trait(FlockTrait::alignment) * splat(4), trait(FlockTrait::speed)) -
               from_middle * (share * per_sight * trait(FlockTrait::cohesion) * splat(4));
    }

    HWY_INLINE Pair homewards() const {
        const Pair way = Pair{trait(FlockTrait::home_x), trait(FlockTrait::home_y)} - at_;
        const V beyond = clamp((way.length() - trait(FlockTrait::range)) * splat(1 / step_.sight), 0, 1);
        return unit_or_zero(way) * (beyond * splat(2));
    }

    // It turns from the nearest, and along it by the way that it already leans, so that it does not just slow down.
    HWY_INLINE Pair from_walls() const {
        V nearest = splat(step_.sight);
        Pair normal = each({});
        for (const Wall& wall : step_.walls.of_group(first_)) {
            if (is_for_vector(wall, first_)) {
                const Pair off = off_wall(wall, along_wall(wall.pose, at_ - each(wall.pose.center)));
                const V gap = off.length() - splat(wall.radius);
                Mask is_nearer = hn::And(lanes_of(wall, first_), gap < nearest);
                is_nearer = wall.is_one_sided ? hn::And(is_nearer, off.y < splat(0)) : is_nearer;
                nearest = select(is_nearer, gap, nearest);
                normal = choose(is_nearer, along_world(wall.pose, unit_or_zero(off)), normal);
            }
        }
        const V closeness = splat(1) - max(nearest, splat(0)) * splat(1 / step_.sight);
        const Pair heading = unit_or_zero(velocity_);
        const V head_on = max(splat(0) - heading.dot(normal), splat(0));
        const V lean = select(heading.dot(normal.across()) < splat(0), splat(-1), splat(1));
        return (normal * (closeness * closeness + head_on * closeness) +
                normal.across() * (lean * head_on * head_on * closeness)) *
               (trait(FlockTrait::avoidance) * splat(8));
    }

    Pair at_;
    Pair velocity_;
    const FlockStep& step_;
    std::size_t first_;
};

} // namespace

void steer_kernel(const FlockStep& step) {
    const Crowd& crowd = step.crowd;
    const PairColumn velocities = {crowd.vx, crowd.vy};
    for (std::size_t i = 0; i < crowd.padded; i += lane_count) {
        store_records(step.motions + i, PairColumn{crowd.x, crowd.y}[i], velocities[i]);
    }
    crowd.share_out([&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; i += lane_count) {
            velocities.set(i, Steering(step, i).new_velocity());
        }
    });
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {
namespace {

void set_flock_traits(MemberRun& member) {
    const Emitter& emitter = member.emitter();
    const Flock& flock = *emitter.flock;
    const Vec2 home =
        space_of(member.instance(), member.instance().tick_end)
            .point_to_world(rounded({member.value_of(emitter.place.x), member.value_of(emitter.place.y)}));
    const auto set = [&](FlockTrait which, double value) {
        member.traits[static_cast<std::size_t>(which)] = to_float(value);
    };
    const double scale = member.scale();
    set(FlockTrait::spacing,
        std::clamp<double>(member.value_of(flock.spacing) * scale, member.size / 1000, member.size));
    set(FlockTrait::speed, member.value_of(flock.speed) * scale);
    set(FlockTrait::range, member.value_of(flock.range) * scale);
    set(FlockTrait::home_x, home.x);
    set(FlockTrait::home_y, home.y);
    set(FlockTrait::separation, member.value_of(flock.separation));
    set(FlockTrait::alignment, member.value_of(flock.alignment));
    set(FlockTrait::cohesion, member.value_of(flock.cohesion));
    set(FlockTrait::avoidance, member.value_of(flock.avoidance));
}

} // namespace

std::optional<std::uint64_t> steer_flock(WorldState& world, Body body) {
    Crowd& crowd = world.crowd;
    if (!pick_particles(world, body, 0, crowd.slots)) {
        return std::nullopt;
    }
    if (crowd.slots.empty()) {
        return 0;
    }
    const float sight = body.front().size;
    if (!crowd.gather(world.target, world.def.parallel_for, body, sight, 0, 1, flock_traits + Walls::columns + 5)) {
        return std::nullopt;
    }
    float* const reach = crowd.new_columns();
    std::fill_n(reach, crowd.count, sight);
    if (!world.walls.find(world.sim.colliders, crowd, body, {}, reach)) {
        return std::nullopt;
    }
    // A longer step would overshoot.
    const double seconds = std::min(body.front().run().ticks / world.sim.tick_rate, 0.1);
    FlockStep step = {crowd, world.walls, sight, to_float(seconds), crowd.new_records({-nowhere, -nowhere, 0, 0})};
    std::for_each(body.begin(), body.end(), set_flock_traits);
    for (std::size_t k = 0; k < flock_traits; ++k) {
        step.traits[k] = crowd.trait(k);
    }
    MOTES_FOR_TARGET(steer_kernel, world.target)(step);
    crowd.copy_velocities_back();
    return crowd.count;
}

} // namespace motes::detail
#endif
