#include "sim/interaction/waking.hpp"

#include "sim/collision/collider_query.hpp"
#include "sim/collision/narrow_phase.hpp"
#include "sim/collision/tile_grid.hpp"
#include "sim/world/world_state.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/interaction/waking.cpp"
#include <hwy/foreach_target.h>

#include "sim/interaction/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// One member's particles, before they have been moved in a tick or after.
struct MemberScan : RunScan {
    explicit MemberScan(const MemberRun& member, bool has_moved = false)
        : RunScan(member.columns(), member.run(), has_moved ? member.run().fraction : member.run().start_fraction),
          at{member.columns()[Column::x], member.columns()[Column::y]}, calm(member.columns()[Column::calm]) {}

    HWY_INLINE Mask sleeps(std::size_t i) const { return load(calm + i) >= splat(asleep); }
    Vec2 place_of(std::size_t slot) const { return {at.x[slot], at.y[slot]}; }

    PairColumn at;
    float* calm;
};

// Marks the places near some points, in a table of cells. Cells that are far apart can share an entry.
class Footprints {
public:
    Footprints(Array<float>& cells, float spacing) : cells_(cells), per_pixel_(1 / (2.5F * spacing)) {}

    [[nodiscard]] bool start(std::size_t points) {
        const std::size_t count = std::bit_ceil(std::clamp<std::size_t>(64 * points, 4096, std::size_t{1} << 18U));
        mask_ = static_cast<std::uint32_t>(count - 1);
        const bool has_room = cells_.resize(count);
        std::fill(cells_.begin(), cells_.end(), 0.0F);
        return has_room;
    }

    void add(Vec2 point) {
        const std::uint32_t corner = hn::GetLane(cell_of({splat(point.x), splat(point.y)})) - pitch - 1;
        for (std::uint32_t k = 0; k < 9; ++k) {
            cells_[(corner + k / 3 * pitch + k % 3) & mask_] = 1;
        }
    }

    HWY_INLINE Mask covers(const Pair& at) const {
        return gather_lanes(cells_.data(), cell_of(at) & word(mask_)) > splat(0);
    }

private:
    static constexpr std::uint32_t pitch = 0x9E3779B1;

    HWY_INLINE U cell_of(const Pair& at) const {
        return cell_number(at.y * splat(per_pixel_)) * word(pitch) + cell_number(at.x * splat(per_pixel_));
    }

    Array<float>& cells_;
    float per_pixel_;
    std::uint32_t mask_ = 0;
};

class ChangeNoticer {
public:
    ChangeNoticer(const WorldState& world, const MemberRun& member)
        : colliders_(world.sim.colliders), member_(member), scan_(member), sees_changes_(!world.is_seeking),
          query_(colliders_, member.mask(), std::nullopt, sees_changes_) {}

    bool run() const {
        const auto is_stale = [&](std::size_t i) MOTES_INLINE_LAMBDA {
            return hn::AndNot(load(scan_.calm + i) == splat(member_.sleep_mark), scan_.sleeps(i));
        };
        if (sees_changes_ && colliders_.has_changed_everywhere()) {
            scan_.for_each_living([&](std::size_t i) { return scan_.is_alive(i); }, [&](std::size_t i) { disturb(i); });
        } else if (sees_changes_ && colliders_.changes().has_any(member_.mask())) {
            colliders_.changes().for_each_box_near(extent(), member_.mask(), [&](const TreeBox& it) { notice(it); });
        }
        if (colliders_.tree().has_any(borrowed_grids)) {
            watch_tiles();
        }
        bool is_any_awake = false;
        scan_.for_each_group([&](std::size_t first, std::uint32_t own) MOTES_INLINE_LAMBDA {
            const std::uint32_t unsettled =
                own & group_bits(first, [&](std::size_t i) MOTES_INLINE_LAMBDA {
                    return hn::AndNot(load(scan_.calm + i) == splat(member_.sleep_mark), scan_.is_alive(i));
                });
            is_any_awake = is_any_awake || unsettled != 0;
            for (std::uint32_t bits = unsettled != 0 ? unsettled & group_bits(first, is_stale) : 0; bits != 0;
                 bits &= bits - 1) {
                disturb(first + static_cast<std::size_t>(std::countr_zero(bits)));
            }
        });
        return is_any_awake;
    }

private:
    // It holds the member's particles, and perhaps some others.
    Extent extent() const {
        Pair low = {splat(HUGE_VALF), splat(HUGE_VALF)};
        Pair high = {splat(-HUGE_VALF), splat(-HUGE_VALF)};
        scan_.for_each_group([&](std::size_t first, std::uint32_t /*own*/) MOTES_INLINE_LAMBDA {
            for (std::size_t i = first; i < first + max_lanes; i += lane_count) {
                low = {min(scan_.at[i].x, low.x), min(scan_.at[i].y, low.y)};
                high = {max(scan_.at[i].x, high.x), max(scan_.at[i].y, high.y)};
            }
        });
        const auto least = [](V lanes) { return hn::GetLane(hn::MinOfLanes(floats, lanes)); };
        const auto most = [](V lanes) { return hn::GetLane(hn::MaxOfLanes(floats, lanes)); };
        const double margin = 2.0 * member_.size;
        return {{least(low.x) - margin, least(low.y) - margin}, {most(high.x) + margin, most(high.y) + margin}};
    }

    void notice(const TreeBox& box) const {
        const Vec2 margin = {member_.size, member_.size};
        const auto is_near = [&](std::size_t i) MOTES_INLINE_LAMBDA {
            return is_in_box(scan_.at[i], box.min - margin, box.max + margin);
        };
        scan_.for_each_living(is_near, [&](std::size_t slot) {
            scan_.calm[slot] = 0;
            if (const Point at = scan_.place_of(slot); box.meets({at, at})) {
                disturb(slot);
            }
        });
    }

    // Reading tiles is slow, so the particles take turns.
    void watch_tiles() const {
        constexpr std::uint32_t turns = 16;
        const float* const seeds = member_.columns()[Column::seed];
        const float* const keys = member_.columns()[Column::rest_key];
        const auto turn = static_cast<std::uint32_t>(member_.run().clock / member_.run().step % turns);
        const auto is_due = [&](std::size_t i) MOTES_INLINE_LAMBDA {
            return hn::RebindMask(floats, (bits_of(load(seeds + i)) & word(turns - 1)) == word(turn));
        };
        scan_.for_each_living(is_due, [&](std::size_t slot) {
            if (scan_.calm[slot] < asleep) {
                climb_out(slot);
            } else if (key_of_tiles(colliders_, member_, scan_.place_of(slot)) != bit_copy<std::uint32_t>(keys[slot])) {
                disturb(slot);
            }
        });
    }

    void disturb(std::size_t slot) const {
        scan_.calm[slot] = 0;
        climb_out(slot);
    }

    // The solver pushes it the rest of the way.
    void climb_out(std::size_t slot) const {
        const Point at = scan_.place_of(slot);
        if (!is_sane(at.x) || !is_sane(at.y) || !query_.covering(at, 0, 0)) {
            return;
        }
        const double lift = least_skin + (std::abs(at.x) + std::abs(at.y)) * 4 * skin_per_pixel;
        if (const std::optional<Point> out = query_.escape(at, 0, lift, 0)) {
            scan_.at.x[slot] = to_float(out->x);
            scan_.at.y[slot] = to_float(out->y);
        } else {
            member_.columns()[Column::life][slot] = vacant;
        }
    }

    const ColliderSet& colliders_;
    const MemberRun& member_;
    MemberScan scan_;
    bool sees_changes_;
    ColliderQuery query_;
};

// Those of a liquid are all awake if any is.
HWY_INLINE Mask takes_part(const MemberRun& member, const MemberScan& scan, std::size_t i) {
    constexpr auto far = static_cast<float>(limits::number);
    const Mask has_place = is_in_box(scan.at[i], {-far, -far}, {far, far});
    return member.is_grain() ? hn::AndNot(scan.sleeps(i), has_place) : has_place;
}

bool mark_the_awake(Body body, float seconds, std::size_t awake, Footprints& near) {
    if (!near.start(awake)) {
        return false;
    }
    for (const MemberRun& member : body) {
        const MemberScan scan(member);
        const Columns columns = member.columns();
        const auto along = [&, half = seconds / 2](Column own, Column flow, std::size_t slot) {
            return (columns[own][slot] + (columns[flow] != nullptr ? columns[flow][slot] : 0)) * half;
        };
        scan.for_each_living([&](std::size_t i) MOTES_INLINE_LAMBDA { return takes_part(member, scan, i); },
                             [&](std::size_t slot) {
                                 near.add(scan.place_of(slot) + Vec2{along(Column::vx, Column::flow_x, slot),
                                                                     along(Column::vy, Column::flow_y, slot)});
                             });
    }
    return true;
}

} // namespace

bool notice_changes_kernel(const WorldState& world, const MemberRun& member) {
    return ChangeNoticer(world, member).run();
}

bool pick_kernel(Body body, float seconds, Array<float>& cells, Array<std::uint32_t>& slots) {
    std::size_t most = 0;
    std::size_t sleepers = 0;
    for (const MemberRun& member : body) {
        const MemberScan scan(member);
        most += member.run().used;
        sleepers += member.is_grain() ? scan.count_living([&](std::size_t i) { return scan.sleeps(i); }) : 0;
    }
    std::size_t awake = 0;
    for (const MemberRun& member : sleepers > 0 ? body : Body()) {
        const MemberScan scan(member);
        awake += scan.count_living([&](std::size_t i) { return takes_part(member, scan, i); });
    }
    Footprints near(cells, body.front().size);
    slots.clear(); // So that growing copies nothing.
    if (!slots.resize(most) || (sleepers > 0 && !mark_the_awake(body, seconds, awake, near))) {
        return false;
    }
    std::uint32_t* next = slots.data();
    for (MemberRun& member : body) {
        const MemberScan scan(member);
        const auto is_picked = [&,
                                has_sleepers = sleepers > 0 && member.is_grain()](std::size_t i) MOTES_INLINE_LAMBDA {
            const Mask is_awake = takes_part(member, scan, i);
            return has_sleepers ? hn::Or(is_awake, hn::And(scan.sleeps(i), near.covers(scan.at[i]))) : is_awake;
        };
        member.first = static_cast<std::size_t>(next - slots.data());
        scan.for_each_living(is_picked, [&](std::size_t slot) { *next++ = static_cast<std::uint32_t>(slot); });
        member.end = static_cast<std::size_t>(next - slots.data());
    }
    slots.truncate(body.back().end);
    return true;
}

bool wake_near_the_dead_kernel(Body body, Array<float>& cells) {
    const auto for_each_newly_dead = [&](const auto& visit) MOTES_INLINE_LAMBDA {
        for (const MemberRun& member : body) {
            const MemberScan scan(member, true);
            scan.for_each([&](std::size_t i) { return hn::AndNot(scan.is_alive(i), load(scan.calm + i) >= splat(0)); },
                          [&](std::size_t slot) { visit(scan, slot); });
        }
    };
    std::size_t deaths = 0;
    for_each_newly_dead([&](const MemberScan& /*scan*/, std::size_t /*slot*/) { ++deaths; });
    Footprints near(cells, 0.6F * body.front().size);
    if (deaths == 0 || !near.start(deaths)) {
        return deaths == 0;
    }
    for_each_newly_dead([&](const MemberScan& scan, std::size_t slot) {
        scan.calm[slot] = -1;
        near.add(scan.place_of(slot));
    });
    for (const MemberRun& member : body) {
        const MemberScan scan(member, true);
        const auto is_woken = [&](std::size_t i) MOTES_INLINE_LAMBDA {
            return hn::AllFalse(floats, scan.sleeps(i)) ? scan.sleeps(i)
                                                        : hn::And(scan.sleeps(i), near.covers(scan.at[i]));
        };
        scan.for_each_living(is_woken, [&](std::size_t slot) { scan.calm[slot] = 0; });
    }
    return true;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

bool notice_changes(const WorldState& world, const MemberRun& member) {
    return MOTES_FOR_TARGET(notice_changes_kernel, world.target)(world, member);
}

std::uint32_t key_of_tiles(const ColliderSet& colliders, const MemberRun& member, Vec2 at) {
    constexpr int most_across = 4;
    const Extent area = Extent::around(at, at, 0.75 * member.size);
    std::uint32_t key = 0;
    colliders.tree().for_each_near(area, borrowed_grids, [&](std::uint32_t part) {
        const Shape grid = colliders.shape_of(colliders.part(part));
        const auto [columns, rows] = cells_under(grid, area);
        std::uint32_t own = 0;
        for (int row = rows.first; row <= rows.last; row += 1 + rows.count() / most_across) {
            for (int column = columns.first; column <= columns.last; column += 1 + columns.count() / most_across) {
                own = own * 31 + static_cast<std::uint32_t>(tile_at(grid.data->grid(), column, row));
            }
        }
        key += mix(own);
    });
    return key;
}

bool pick_particles(WorldState& world, Body body, float seconds, Array<std::uint32_t>& slots) {
    return MOTES_FOR_TARGET(pick_kernel, world.target)(body, seconds, world.footprints, slots);
}

bool wake_near_the_dead(WorldState& world, Body body) {
    return MOTES_FOR_TARGET(wake_near_the_dead_kernel, world.target)(body, world.footprints);
}

void wake_what_it_bore(const Simulation& sim, const Pool& pool, const Run& run) {
    const auto for_each_living = [](const Pool& in, const Run& of, const auto& visit) {
        const Columns columns = in.columns_at(of.first);
        for (std::size_t i = 0; i < of.used; ++i) {
            if (columns[Column::age][i] + of.fraction < columns[Column::life][i]) {
                visit(Point(columns[Column::x][i], columns[Column::y][i]), columns[Column::calm][i]);
            }
        }
    };
    Extent gone = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for_each_living(pool, run, [&](Point at, float /*calm*/) { gone = joined(gone, Extent{at, at}); });
    for (const EffectState& effect : sim.playing_effects()) {
        for (std::uint32_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
            const Matter* const matter = effect.program->emitters[emitter].matter.get();
            for (std::uint32_t other = 0; matter != nullptr && other < effect.instances.size(); ++other) {
                const MemberRun member = {&effect, emitter, other};
                const double reach = 2 * member.value_of(matter->spacing) * member.scale();
                for_each_living(effect.pools[emitter], member.run(), [&](Point at, float& calm) {
                    calm = calm >= asleep && gone.meets(Extent::around(at, at, reach)) ? 0 : calm;
                });
            }
        }
    }
}

} // namespace motes::detail
#endif
