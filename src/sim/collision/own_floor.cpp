#include "sim/collision/own_floor.hpp"

#include "sim/collision/narrow_phase.hpp"
#include "sim/collision/stand_ins.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collision/own_floor.cpp"
#include <hwy/foreach_target.h>

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

using Of = ContactOperand;

HWY_INLINE V constant(double value) {
    return splat(static_cast<float>(value));
}

// `speed` with up to `loss` taken off, whichever way it points.
HWY_INLINE V slowed(V speed, V loss) {
    return speed - min(max(speed, splat(0) - loss), loss);
}

HWY_NOINLINE void send_stand_ins(const ContactBlock& block, std::size_t first, Mask which) {
    std::array<float, lane_count> flags;
    store(flags.data(), hn::IfThenElseZero(which, splat(1)));
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        if (flags[lane] > 0) {
            send_stand_in(block, first + lane);
        }
    }
}

// What the floor makes of a step. Launches are scaled along each axis.
struct Deflection {
    Pair to;
    Pair velocity;
    Pair flow;
    Pair launch;
};

HWY_INLINE Deflection either(Mask mask, const Deflection& yes, const Deflection& no) {
    return {choose(mask, yes.to, no.to), choose(mask, yes.velocity, no.velocity), choose(mask, yes.flow, no.flow),
            choose(mask, yes.launch, no.launch)};
}

// One vector of steps. The names and the reasons are those of SweepSolver, in narrow_phase.cpp, with y down.
class FloorSweep {
public:
    HWY_INLINE FloorSweep(const ContactBlock& block, std::size_t index, V skin, V level)
        : block_(block), index_(index), skin_(skin), level_(level), rest_(level - skin * splat(0.5F)),
          from_(pair(Of::from_x)), end_(pair(Of::x)), way_(end_ - from_), velocity_(pair(Of::vx)),
          flow_(pair(Of::flow_x)), acceleration_(pair(Of::ax) - velocity_ * at(Of::drag)), dt_(at(Of::dt)),
          was_touching_(at(Of::contact) > splat(0)), is_homing_(at(Of::homing) > splat(0)), is_old_(was_touching_),
          time_left_(dt_) {}

    HWY_INLINE void solve(Mask is_wanted) {
        const Pair all = way_ + velocity_ + flow_ + acceleration_;
        is_wanted = hn::And(is_wanted, abs(all.x) + abs(all.y) < splat(HUGE_VALF));
        const Mask is_inside = from_.y > level_;
        const Mask is_drawn_in = hn::And(is_inside, is_homing_);
        set(Of::contact, hn::And(is_wanted, is_drawn_in), splat(0));
        is_wanted = hn::AndNot(is_drawn_in, is_wanted);
        from_.y = select(is_inside, rest_, from_.y);
        end_.y = select(is_inside, rest_ + way_.y, end_.y);

        const V contact = at(Of::contact);
        const Mask stays_stuck = hn::AndNot(is_homing_, hn::And(contact == splat(static_cast<float>(Contact::stuck)),
                                                                from_.y + skin_ + skin_ > level_));
        const V gap = max(level_ - from_.y, splat(0));
        const Mask strikes = hn::AndNot(stays_stuck, hn::And(way_.y > splat(0), gap <= way_.y));
        const V slow_speed = splat(1) + splat(2) * acceleration_.length() * dt_;
        const Mask lies_on =
            hn::And(gap < constant(contact_gap) + skin_ + skin_, velocity_.y - acceleration_.y * dt_ < slow_speed);
        const Mask feels = hn::And(hn::Or(feels_floor(acceleration_), feels_floor(flow_)),
                                   splat(0) - (velocity_.y + flow_.y) < slow_speed);
        is_old_ = hn::AndNot(stays_stuck,
                             hn::And(was_touching_, hn::Or(hn::And(strikes, lies_on), hn::AndNot(strikes, feels))));
        const Mask is_new = hn::AndNot(is_old_, strikes);
        const V share = select(strikes, divide_or_zero(gap, way_.y), splat(1));
        const Pair lifted = {from_.x + way_.x * share, rest_};
        time_left_ = select(is_new, time_after_hit(share), dt_);

        // Homing slides, whatever the emitter's response.
        const auto responds_by = [&](CollisionType type) {
            return hn::AndNot(is_homing_, splat(block_.def().type == type ? 1 : 0) > splat(0));
        };
        const Mask meets = hn::AndNot(responds_by(CollisionType::die), hn::Or(is_new, is_old_));
        const Mask sticks = hn::And(meets, responds_by(CollisionType::stick));
        const V impact = max(velocity_.y + flow_.y - acceleration_.y * time_left_, splat(0));
        const V rebound = (impact - flow_.y) * at(Of::bounce) - flow_.y;
        const Mask rises = hn::And(rebound > max(acceleration_.y * time_left_, splat(0)),
                                   rebound * rebound > acceleration_.y * constant(2 * lowest_bounce));
        const Mask bounces = hn::And(hn::And(is_new, responds_by(CollisionType::bounce)), rises);

        const Pair zero = {splat(0), splat(0)};
        Deflection result = either(meets, slide(lifted), {end_, velocity_, flow_, {splat(1), splat(1)}});
        if (!hn::AllFalse(floats, bounces)) {
            result = either(bounces, bounce(impact, rebound), result);
        }
        result = either(hn::Or(sticks, stays_stuck), {choose(sticks, lifted, from_), zero, zero, zero}, result);
        const Mask is_still = result.velocity.length() + result.flow.length() == splat(0);
        const Mask stays_put =
            hn::And(hn::And(was_touching_, is_still), (result.to - from_).length() < splat(4) * skin_);
        result.to = choose(stays_put, from_, result.to);
        const Mask touches = hn::Or(hn::AndNot(bounces, meets), hn::And(was_touching_, way_.length() == splat(0)));
        const V new_contact = select(hn::Or(sticks, stays_stuck), splat(static_cast<float>(Contact::stuck)),
                                     hn::IfThenElseZero(touches, splat(static_cast<float>(Contact::touching))));

        record(hn::And(is_wanted, hn::AndNot(is_homing_, is_new)), hn::And(is_wanted, bounces), lifted);
        write_back(hn::And(is_wanted, hn::Or(hn::Or(was_touching_, is_inside), meets)), result, new_contact);
    }

private:
    HWY_INLINE V at(Of which) const { return Reader(block_[which])(index_); }
    HWY_INLINE Pair pair(Of x) const { return {at(x), at(after(x))}; }

    HWY_INLINE void set(Of which, Mask mask, V value) const {
        if (float* const cells = block_.output(which)) {
            store(cells + index_, select(mask, value, load(cells + index_)));
        }
    }

    HWY_INLINE void set(Of x, Mask mask, const Pair& value) const {
        set(x, mask, zero_if_negligible(value.x));
        set(after(x), mask, zero_if_negligible(value.y));
    }

    HWY_INLINE Mask feels_floor(const Pair& press) const {
        const V reach = press.y * divide_or_zero(skin_ + skin_, press.length());
        return hn::And(reach > splat(0), level_ - end_.y <= reach);
    }

    HWY_INLINE V time_after_hit(V share) const {
        const V depth = max(end_.y - rest_, splat(0));
        const V speed = velocity_.y + flow_.y;
        const V sum = speed + sqrt(max(speed * speed - splat(2) * acceleration_.y * depth, splat(0)));
        return select(sum > splat(negligible), min(divide_or_zero(depth + depth, sum), dt_),
                      dt_ * max(splat(1) - share, splat(0)));
    }

    static HWY_INLINE V ratio(V now, V before) { return select(before == splat(0), splat(1), now / before); }

    HWY_INLINE Deflection bounce(V impact, V rebound) const {
        const V speed = velocity_.x + flow_.x - acceleration_.x * time_left_;
        const V onward = slowed(speed, at(Of::friction) * (impact + rebound));
        const Rotation swerve = sin_cos(at(Of::swerve));
        const V change = onward * swerve.cos - rebound * swerve.sin - speed;
        const V up = abs(onward * swerve.sin + rebound * swerve.cos);
        const V loss = acceleration_.y * time_left_;
        return {{end_.x + change * time_left_, rest_ - max(up - loss * splat(0.5F), splat(0)) * time_left_},
                {velocity_.x + change, loss - up - flow_.y},
                flow_,
                {ratio(speed + change, speed), splat(0) - at(Of::bounce)}};
    }

    HWY_INLINE Deflection slide(const Pair& lifted) const {
        const V friction = at(Of::friction);
        const V own = slowed(velocity_.x, friction * max(velocity_.y, splat(0)));
        const V carried = slowed(flow_.x, friction * max(flow_.y + acceleration_.y * constant(grip_seconds), splat(0)));
        const V lost = (velocity_.x - own) * select(is_old_, splat(0.5F), splat(1)) + (flow_.x - carried);
        const Mask stops = hn::And(own == splat(0), carried == splat(0));
        const Mask is_held = hn::And(is_old_, rest_ - from_.y < skin_);
        const V outward = max(splat(0) - velocity_.y, splat(0));
        return {choose(stops, choose(is_held, from_, lifted), {end_.x - lost * time_left_, rest_}),
                {own, splat(0) - outward},
                {carried, outward},
                {ratio(own, velocity_.x), splat(0)}};
    }

    HWY_INLINE void record(Mask hits, Mask bounces, const Pair& lifted) const {
        if (hn::AllFalse(floats, hits)) {
            return;
        }
        if (block_.emitter.wraps) {
            send_stand_ins(block_, index_, hits);
        }
        const V elapsed = hn::IfThenElseZero(dt_ > splat(0), splat(1) - time_left_ / dt_);
        const V age = min(zero_if_negligible(lerp(at(Of::start_age), at(Of::end_age), elapsed)), at(Of::end_age));
        set(Of::hit_age, bounces, age);
        hits = hn::And(hits, age < at(Of::life));
        if (block_.def().type == CollisionType::die) {
            set(Of::life, hits, age);
        }
        if (block_.output(Of::hit_what) == nullptr) {
            return;
        }
        const Pair velocity = velocity_ + flow_ - acceleration_ * time_left_;
        const V least = at(Of::min_hit_speed);
        hits = hn::AndNot(hn::And(least > splat(0), velocity.y < least), hits);
        set(Of::hit_age, hits, age);
        set(Of::hit_count, hits, load(block_.output(Of::hit_count) + index_) + splat(1));
        set(Of::hit_what, hits, splat(hit_own_floor));
        set(Of::hit_x, hits, lifted);
        set(Of::hit_vx, hits, velocity);
        set(Of::hit_normal_x, hits, Pair{splat(0), splat(-1)});
    }

    HWY_INLINE void write_back(Mask mask, const Deflection& result, V contact) const {
        set(Of::from_y, mask, from_.y);
        set(Of::x, mask, result.to);
        set(Of::vx, mask, result.velocity);
        set(Of::flow_x, mask, result.flow);
        set(Of::contact, mask, contact);
        for (const Of basis : {Of::ahead_x, Of::aside_x}) {
            if (block_.output(basis) != nullptr) {
                set(basis, mask, Pair{at(basis) * result.launch.x, at(after(basis)) * result.launch.y});
            }
        }
    }

    const ContactBlock& block_;
    std::size_t index_;
    V skin_;
    V level_; // Where a particle touches the floor,
    V rest_;  // and where it is put.
    Pair from_, end_, way_, velocity_, flow_, acceleration_;
    V dt_;
    Mask was_touching_, is_homing_, is_old_;
    V time_left_;
};

} // namespace

void sweep_own_floor(const ContactBlock& block, Operand is_solved) {
    const auto test = [&](std::size_t i, V x, V y, V to_y, V floor_y, V radius, V contact, V start_age,
                          V solved) MOTES_INLINE_LAMBDA {
        const V skin = max(max(abs(x), abs(y)) * constant(skin_per_pixel), constant(least_skin));
        const V level = floor_y - radius - skin;
        const Mask is_near = hn::Or(max(y, to_y) >= level, contact > splat(0));
        const Mask is_wanted = hn::And(is_near, hn::And(start_age >= splat(0), solved == splat(0)));
        if (!hn::AllFalse(floats, is_wanted)) {
            FloorSweep(block, i, skin, level).solve(is_wanted);
        }
    };
    sweep<false>(block.slots, test, Reader(block[Of::from_x]), Reader(block[Of::from_y]), Reader(block[Of::y]),
                 Reader(block[Of::floor]), Reader(block[Of::radius]), Reader(block[Of::contact]),
                 Reader(block[Of::start_age]), Reader(is_solved));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void meet_own_floor(const ContactBlock& block, Operand is_solved) {
    MOTES_FOR_TARGET(sweep_own_floor, block.target)(block, is_solved);
}

} // namespace motes::detail
#endif
