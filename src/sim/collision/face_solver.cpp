#include "sim/collision/face_solver.hpp"

#include "sim/collision/narrow_phase.hpp"
#include "sim/collision/stand_ins.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collision/face_solver.cpp"
#include <hwy/foreach_target.h>

#include "sim/collision/packets-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

using Of = ContactOperand;

// `speed` with up to `loss` taken off, whichever way it points.
HWY_INLINE V slowed(V speed, V loss) {
    return speed - min(max(speed, splat(0) - loss), loss);
}

HWY_NOINLINE void send_stand_ins(const ContactBlock& block, std::size_t first, Mask which) {
    for_each_lane(which, [&](std::size_t lane) { send_stand_in(block, first + lane); });
}

// What the face makes of a step. Launches are scaled along each axis.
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

// As Faces has them.
struct FaceLanes {
    Pair normal;
    V gap;
    V what;
    V cell;
};

// One vector of steps. The names and the reasons are those of SweepSolver, in narrow_phase.cpp. It works in the face's
// axes, with y down into the face, and measures from where each step began. For a floor that `is_level`, those are the
// world's axes.
template <bool is_level>
class FaceSweep {
public:
    HWY_INLINE FaceSweep(const ContactBlock& block, std::size_t index, const FaceLanes& face)
        : block_(block), index_(index), face_(face), origin_(pair(Of::from_x)), skin_(skin_at(origin_)),
          level_(face.gap), rest_(level_ - skin_ * splat(0.5F)), from_{splat(0), splat(0)},
          end_(to_face(pair(Of::x) - origin_)), way_(end_), velocity_(to_face(pair(Of::vx))),
          flow_(to_face(pair(Of::flow_x))), acceleration_(to_face(pair(Of::ax)) - velocity_ * at(Of::drag)),
          dt_(at(Of::dt)), was_touching_(at(Of::contact) > splat(0)), is_homing_(at(Of::homing) > splat(0)),
          is_old_(was_touching_), time_left_(dt_) {}

    struct Result {
        Mask has_moved_on; // From the face, where it was at `start`.
        Pair start;
        Mask hits;
    };

    HWY_INLINE Result solve(Mask is_wanted) {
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
        const Mask feels = hn::And(hn::Or(feels_face(acceleration_), feels_face(flow_)),
                                   splat(0) - (velocity_.y + flow_.y) < slow_speed);
        is_old_ = hn::AndNot(stays_stuck,
                             hn::And(was_touching_, hn::Or(hn::And(strikes, lies_on), hn::AndNot(strikes, feels))));
        const Mask is_new = hn::AndNot(is_old_, strikes);
        const V share = select(strikes, divide_or_zero(gap, way_.y), splat(1));
        const Pair lifted = {from_.x + way_.x * share, rest_};
        time_left_ = select(is_new, time_after_hit(share), dt_);

        // Homing slides, whatever the emitter's response.
        const auto responds_by = [&](CollisionType type) {
            return hn::AndNot(is_homing_, mask_of(block_.def().type == type));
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

        const Mask hits = hn::And(is_wanted, hn::AndNot(is_homing_, is_new));
        if (!hn::AllFalse(floats, hits)) {
            if (is_level && block_.emitter.wraps) { // The other faces are solved in a copy of the block.
                send_stand_ins(block_, index_, hits);
            }
            record(hits, hn::And(is_wanted, bounces), lifted);
        }
        write_back(hn::And(is_wanted, hn::Or(hn::Or(was_touching_, is_inside), meets)), result, new_contact);
        const Mask rests = hn::And(hn::And(is_wanted, stays_put), new_contact > splat(0));
        if (!hn::AllFalse(floats, rests)) {
            const Pair cone = choose(meets, face_.normal, constant(RestCone::none().vector));
            let_sleep(rests, choose(hn::Or(sticks, stays_stuck), constant(RestCone::all().vector), cone));
        }
        return {hn::And(is_wanted, hn::AndNot(stays_put, meets)), origin_ + to_world(lifted),
                hn::And(is_wanted, is_new)};
    }

private:
    HWY_INLINE V at(Of which) const { return Reader(block_[which])(index_); }
    HWY_INLINE Pair pair(Of x) const { return {at(x), at(after(x))}; }

    HWY_INLINE Pair to_face(const Pair& vector) const {
        return is_level ? vector : Pair{vector.dot(face_.normal.across()), splat(0) - vector.dot(face_.normal)};
    }
    HWY_INLINE Pair to_world(const Pair& vector) const {
        return is_level ? vector : face_.normal.across() * vector.x - face_.normal * vector.y;
    }

    HWY_INLINE void set(Of which, Mask mask, V value) const {
        if (float* const cells = block_.output(which)) {
            store(cells + index_, select(mask, value, load(cells + index_)));
        }
    }

    HWY_INLINE void set(Of x, Mask mask, const Pair& value) const {
        set(x, mask, zero_if_negligible(value.x));
        set(after(x), mask, zero_if_negligible(value.y));
    }

    HWY_INLINE Mask feels_face(const Pair& press) const {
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
        set(Of::hit_what, hits, face_.what);
        set(Of::hit_cell, hits, face_.cell);
        set(Of::hit_x, hits, origin_ + to_world(lifted));
        set(Of::hit_vx, hits, to_world(velocity));
        set(Of::hit_normal_x, hits, face_.normal);
    }

    HWY_INLINE void write_back(Mask mask, const Deflection& result, V contact) const {
        set(Of::from_x, hn::And(mask, from_.y != splat(0)), origin_ + to_world(from_));
        set(Of::x, mask, origin_ + to_world(result.to));
        set(Of::vx, mask, to_world(result.velocity));
        set(Of::flow_x, mask, to_world(result.flow));
        set(Of::contact, mask, contact);
        for (const Of basis : {Of::ahead_x, Of::aside_x}) {
            if (block_.output(basis) != nullptr) {
                const Pair launch = to_face(pair(basis));
                set(basis, mask, to_world({launch.x * result.launch.x, launch.y * result.launch.y}));
            }
        }
    }

    HWY_INLINE void let_sleep(Mask mask, const Pair& cone) const {
        const auto half = [](V part) { return round_to_low_bits(part * splat(RestCone::steps)) & word(0xFFFF); };
        set(Of::rest_key, mask, from_bits(word(drowsy)));
        set(Of::rest_cone, mask, from_bits(half(cone.x) | hn::ShiftLeft<16>(half(cone.y))));
    }

    const ContactBlock& block_;
    std::size_t index_;
    const FaceLanes& face_;
    Pair origin_; // In the world.
    V skin_;
    V level_; // Where a particle touches the face,
    V rest_;  // and where it is put.
    Pair from_, end_, way_, velocity_, flow_, acceleration_;
    V dt_;
    Mask was_touching_, is_homing_, is_old_;
    V time_left_;
};

} // namespace

void sweep_own_floor(const ContactBlock& block, const float* marks) {
    const auto test = [&](std::size_t i, V x, V y, V to_y, V floor_y, V radius, V contact,
                          V start_age) MOTES_INLINE_LAMBDA {
        const V level = floor_y - radius - skin_at({x, y});
        const Mask is_near = hn::Or(max(y, to_y) >= level, contact > splat(0));
        const Mask is_wanted = hn::And(is_near, hn::And(start_age >= splat(0), load(marks + i) == splat(mark_clear)));
        if (!hn::AllFalse(floats, is_wanted)) {
            const FaceLanes floor = {{splat(0), splat(-1)}, level - y, splat(hit_own_floor), splat(0)};
            FaceSweep<true>(block, i, floor).solve(is_wanted);
        }
    };
    sweep<false>(block.slots, test, Reader(block[Of::from_x]), Reader(block[Of::from_y]), Reader(block[Of::y]),
                 Reader(block[Of::floor]), Reader(block[Of::radius]), Reader(block[Of::contact]),
                 Reader(block[Of::start_age]));
}

void sweep_faces(const ContactBlock& block, const Faces& faces, const FaceResults& results) {
    for (std::size_t i = 0; i < block.slots; i += lane_count) {
        const FaceLanes face = {PairColumn{faces.normal_x, faces.normal_y}[i], load(faces.gap + i),
                                load(faces.what + i), load(faces.cell + i)};
        const auto [has_moved_on, start, hits] = FaceSweep<false>(block, i, face).solve(mask_of(true));
        const V bottom = load(block.output(Of::y) + i) + Reader(block[Of::radius])(i) + splat(4) * skin_at(start);
        const V mark = select(bottom < Reader(block[Of::floor])(i), splat(mark_clear), splat(mark_doubt));
        PairColumn{results.start_x, results.start_y}.set(i, start);
        store(results.marks + i, select(has_moved_on, mark, splat(mark_done)));
        store(results.hits + i, hn::IfThenElseZero(hits, splat(1)));
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void meet_own_floor(const ContactBlock& block, const float* marks) {
    MOTES_FOR_TARGET(sweep_own_floor, block.target)(block, marks);
}

void meet_faces(const ContactBlock& block, const Faces& faces, const FaceResults& results) {
    MOTES_FOR_TARGET(sweep_faces, block.target)(block, faces, results);
}

} // namespace motes::detail
#endif
