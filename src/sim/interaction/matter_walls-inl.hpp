// What walls do to a vector of matter in one substep. Compiled once for each target.

#if defined(MOTES_SIM_INTERACTION_MATTER_WALLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_INTERACTION_MATTER_WALLS_INL
#undef MOTES_SIM_INTERACTION_MATTER_WALLS_INL
#else
#define MOTES_SIM_INTERACTION_MATTER_WALLS_INL
#endif

#include "sim/interaction/matter_solver.hpp"
#include "sim/interaction/walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

HWY_INLINE V trait_of(const MatterRound& round, MatterTrait which, std::size_t i) {
    return Reader(round.traits[static_cast<std::size_t>(which)])(i);
}

/// How far a wall can push a particle in a substep, besides keeping ahead of it. In spacings.
inline constexpr float longest_nudge = 0.2F;

/// A particle's centre never crosses a wall. It is kept half a spacing away, and eased out to that if it is nearer.
class WallSweep {
public:
    HWY_INLINE WallSweep(const MatterRound& round, std::size_t first, const Pair& at, const Pair& free_velocity)
        : velocity(free_velocity), way(free_velocity * splat(round.spacing * round.length)), touch(splat(0)), at_(at),
          skin_((abs(at.x) + abs(at.y)) * splat(0x1p-21F) + splat(round.spacing / 64)), was_pushed_(splat(0)),
          attraction_(splat(0)), clung_(splat(0)), round_(round), first_(first) {}

    /// `speed_limit` is that for which the walls were found.
    HWY_INLINE void run(std::span<const Wall> walls, V speed_limit, V pressure) {
        // A wall pushes back as neighbours would, or those that reached it could never leave.
        attraction_ = trait_of(round_, MatterTrait::cohesion, first_) - max(pressure, splat(0)) * splat(2.0F / 3);
        int met = 0;
        for (const Wall& wall : walls) {
            met += is_for_vector(wall, first_) && meet(wall, true) ? 1 : 0;
        }
        if (met == 0) {
            return;
        }
        // One wall may have turned it into another. If a second try does not settle that, it stays where it was.
        for (const Wall& wall : walls) {
            if (is_for_vector(wall, first_)) {
                meet(wall, false);
            }
        }
        const V longest = (speed_limit * splat(round_.length) + splat(longest_nudge)) * splat(round_.spacing);
        way = choose(was_pushed_ > splat(0), no_longer_than(way, longest), way);
        for (const Wall& wall : walls) {
            if (is_for_vector(wall, first_)) {
                hold_back(wall);
            }
        }
    }

    Pair velocity;
    Pair way; ///< Pixels.
    V touch;  ///< 1 against a wall, and 0 from half a spacing further out.

private:
    // The substep in a wall's axes, flipped so that the particle starts above the wall.
    struct Passage {
        Pair from;
        Pair to;
        V side;
        Mask is_facing;
        Mask crosses;
    };

    HWY_INLINE Passage passage_by(const Wall& wall) const {
        Pair from = along_wall(wall.earlier, at_ - each(wall.earlier.center));
        Pair to = along_wall(wall.pose, at_ - each(wall.pose.center) + way);
        const V side = wall.is_one_sided ? splat(1) : select(from.y > splat(0), splat(-1), splat(1));
        from.y = from.y * side;
        to.y = to.y * side;
        const Mask is_facing = hn::And(lanes_of(wall, first_), from.y <= splat(0));
        Mask crosses = hn::And(is_facing, hn::And(to.y + skin_ > splat(0), to.y > from.y));
        if (!hn::AllFalse(floats, crosses)) {
            const V share = min(divide_or_zero(splat(0) - from.y, to.y - from.y), splat(1));
            crosses = hn::And(crosses, abs(lerp(from.x, to.x, share)) <= splat(wall.half_length) + skin_);
        }
        return {from, to, side, is_facing, crosses};
    }

    // Returns whether it pushed any. The second time, it meets only those that some wall has pushed.
    HWY_INLINE bool meet(const Wall& wall, bool is_first_time) {
        const float half = round_.spacing / 2;
        const Passage passage = passage_by(wall);
        const Pair off = off_wall(wall, passage.to);
        const float felt = wall.radius + 2 * half;
        Mask is_near = hn::And(passage.is_facing, off.dot(off) < splat(felt * felt));
        is_near = hn::Or(passage.crosses, wall.is_one_sided ? hn::And(is_near, off.y < splat(0)) : is_near);
        is_near = is_first_time ? is_near : hn::And(is_near, was_pushed_ > splat(0));
        if (hn::AllFalse(floats, is_near)) {
            return false;
        }
        const V length = off.length();
        const Pair out = choose(passage.crosses, {splat(0), splat(-1)}, off * divide_or_zero(splat(1), length));
        const Pair normal = along_world(wall.pose, {out.x, out.y * passage.side});
        const V distance = select(passage.crosses, splat(0) - passage.to.y, length);
        const auto closeness_at = [&](V gap) MOTES_INLINE_LAMBDA {
            return hn::IfThenElseZero(is_near, clamp((splat(felt) - gap) * splat(1 / half), 0, 1));
        };
        const V distance_before = off_wall(wall, passage.from).length();

        const V cling = is_first_time ? share_of_cling(closeness_at(distance_before), off.x == splat(0)) : splat(0);
        const Pair own = velocity - velocity_of(wall);
        const V pull = cling * attraction_;
        const V step = splat(round_.spacing * round_.length);
        const V eased = distance_before + splat(longest_nudge / 2) * step;
        const V depth = max(min(eased, splat(wall.radius + half)), skin_ + skin_) - (distance - pull * step);
        const Mask is_pushed = hn::And(is_near, depth > splat(0));

        const V approach = pull - own.dot(normal);
        const V impulse = hn::IfThenElseZero(is_pushed, max(approach, splat(0)));
        const V sliding = own.dot(normal.across());
        const V dragged = sliding * cling * trait_of(round_, MatterTrait::wall_drag, first_);
        const V grip = (impulse - min(pull, splat(0))) * trait_of(round_, MatterTrait::wall_friction, first_);
        const Pair slowing = normal.across() * (dragged + max(min(sliding - dragged, grip), splat(0) - grip));
        const V lift = hn::IfThenElseZero(is_pushed, depth) - pull * step;
        const Pair moved = way + normal * lift - slowing * step;
        const V closeness = closeness_at(distance + lift);
        touch = max(touch, closeness * closeness);
        if (round_.hits.what != nullptr) {
            record(wall, hn::And(is_pushed, approach > splat(round_.hits.least_speed)), moved, normal);
        }
        velocity = choose(is_near, velocity + normal * (impulse - pull) - slowing, velocity);
        way = choose(is_near, moved, way);
        const Mask is_changed = hn::Or(is_pushed, hn::And(is_near, abs(pull) + abs(dragged) > splat(0)));
        was_pushed_ = select(is_changed, splat(1), was_pushed_);
        return !hn::AllFalse(floats, is_changed);
    }

    // The end of a wall counts only if nothing is nearer. So a corner is felt once, and a seam not at all.
    HWY_INLINE V share_of_cling(V closeness, Mask is_on_flat) {
        const Mask is_nearest = closeness * closeness + splat(0.01F) > load(round_.contact + first_);
        const V share =
            select(is_on_flat, closeness, hn::IfThenElseZero(is_nearest, max(closeness - clung_, splat(0))));
        clung_ = max(clung_, share);
        return share * splat(round_.length);
    }

    // Walls that stand still come last, so one that is crushed ends up in what moves.
    HWY_INLINE void hold_back(const Wall& wall) {
        const Passage passage = passage_by(wall);
        const Mask is_held = hn::And(passage.crosses, was_pushed_ > splat(0));
        if (!hn::AllFalse(floats, is_held)) {
            const Pair carried = along_world(wall.pose, {passage.from.x, passage.from.y * passage.side});
            way = choose(is_held, wall.moves ? carried - (at_ - each(wall.pose.center)) : each({}), way);
            velocity = choose(is_held, velocity_of(wall), velocity);
        }
    }

    HWY_INLINE Pair velocity_of(const Wall& wall) const {
        return !wall.moves ? each({})
                           : (each(wall.velocity) + (at_ - each(wall.pivot)).across() * splat(wall.spin)) *
                                 splat(1 / (round_.spacing * round_.rate));
    }

    HWY_INLINE void record(const Wall& wall, Mask is_hard, const Pair& moved, const Pair& normal) const {
        const MatterHits& hits = round_.hits;
        const Mask is_new = hn::And(load(hits.what + first_) == splat(0), load(round_.contact + first_) < splat(0.9F));
        const Mask is_hit = hn::And(is_hard, is_new);
        const auto keep = [&](float* column, V value) MOTES_INLINE_LAMBDA {
            store(column + first_, select(is_hit, value, load(column + first_)));
        };
        keep(hits.what, splat(wall.what));
        keep(hits.cell, from_bits(word(wall.cell)));
        keep(hits.place[0], at_.x + moved.x);
        keep(hits.place[1], at_.y + moved.y);
        keep(hits.velocity[0], velocity.x);
        keep(hits.velocity[1], velocity.y);
        keep(hits.normal[0], normal.x);
        keep(hits.normal[1], normal.y);
    }

    Pair at_;
    V skin_; // More than rounding a place can change it.
    V was_pushed_;
    V attraction_;
    V clung_;
    const MatterRound& round_;
    std::size_t first_;
};

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
