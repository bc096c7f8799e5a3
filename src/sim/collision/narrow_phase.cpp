#include "sim/collision/narrow_phase.hpp"

#include "sim/collision/collider_query.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

double skin_at(Point place) {
    return std::max(least_skin, std::max(std::abs(place.x), std::abs(place.y)) * skin_per_pixel);
}

// `speed` with up to `loss` taken off, whichever way it points.
double slowed(double speed, double loss) {
    return speed - std::clamp(speed, -loss, loss);
}

// The vector that has these parts along two unit vectors, which must not be parallel.
Point with_parts(Point first, double along_first, Point second, double along_second) {
    return (first.across() * along_second - second.across() * along_first) * (1 / first.cross(second));
}

// Hits are found at a skin's distance from a surface, and a particle is then lifted half a skin further. So each sweep
// starts in the clear, and one that slides cannot catch on the seam between two colliders.
class SweepSolver {
public:
    SweepSolver(Sweep& sweep, const ContactSettings& settings, Impacts& impacts)
        : sweep_(sweep), settings_(settings), impacts_(impacts),
          query_(settings.colliders, settings.mask, settings.floor, settings.start_time.has_value()),
          skin_(skin_at(sweep.from)), radius_(settings.radius + skin_), was_touching_(sweep.contact != Contact::free),
          at_(sweep.from), now_(settings.start_time.value_or(0)), way_(sweep.to - sweep.from), time_left_(sweep.dt),
          acceleration_(sweep.acceleration), pull_(sweep.acceleration * sweep.dt + sweep.flow) {}

    Outcome run() {
        const bool began_touching = was_touching_;
        // A step that stops it may not be like the next, so only one that began at rest lets it sleep.
        const Point gain = acceleration_ * sweep_.dt;
        const bool began_still = (sweep_.velocity - gain).length() <= gain.length() / 4;
        outcome_.is_changed = began_touching;
        if (query_.covering(at_, radius_, now_)) {
            if (sweep_.is_homing) {
                sweep_.contact = Contact::free;
                return outcome_;
            }
            if (!climb_out()) {
                return {.is_buried = true};
            }
        }
        const bool is_stuck = sweep_.contact == Contact::stuck && !sweep_.is_homing;
        if (const Obstacle holder = is_stuck ? query_.covering(at_, radius_ + 2 * skin_, now_, true) : Obstacle()) {
            stay_on(holder);
        } else {
            sweep_.contact = Contact::free;
            board_what_bears_it();
        }
        if (!is_halted_ || query_.sees_movers()) {
            travel();
        }
        const bool is_still = !carrier_ && sweep_.velocity.length() + sweep_.flow.length() == 0;
        const bool stays_put = began_touching && is_still && (at_ + way_ - sweep_.from).length() < 4 * skin_;
        sweep_.to = stays_put ? sweep_.from : at_ + way_;
        const bool sleeps = sweep_.contact == Contact::stuck || (sweep_.contact == Contact::touching && began_still);
        outcome_.rest = stays_put && sleeps ? std::optional(cone_) : std::nullopt;
        return outcome_;
    }

    bool met_collider() const { return query_.met_collider(); }

private:
    struct Support {
        Point normal;
        Obstacle obstacle;
    };

    // One that is right on a thin wall comes out on the side that it is heading for.
    bool climb_out() {
        const double length = way_.length();
        const Point nudged = length > 0 && !was_touching_ ? at_ + way_ * (skin_ / 4 / length) : at_;
        const bool stays_inside = static_cast<bool>(query_.covering(nudged, radius_, now_));
        const std::optional<Point> out = query_.escape(stays_inside ? nudged : at_, radius_, skin_ / 2, now_);
        at_ = sweep_.from = out.value_or(at_);
        outcome_.is_changed = true;
        return out.has_value();
    }

    Point velocity_of(Obstacle obstacle, Point at, double time) const {
        return obstacle.velocity_at(at, time) * (1 / settings_.time_scale);
    }

    // How far the obstacle would take it in the rest of the tick.
    Point ride_on(Obstacle obstacle) const { return obstacle.carry(at_, now_, 1) - at_; }

    void halt(RestCone cone) {
        sweep_.velocity = sweep_.flow = way_ = acceleration_ = {};
        sweep_.launch = {};
        is_halted_ = true;
        cone_ = cone;
    }

    void stay_on(Obstacle holder) {
        halt(RestCone::all());
        sweep_.velocity = velocity_of(holder, at_, now_);
        way_ = ride_on(holder);
        carrier_ = holder.motion != nullptr ? holder : carrier_;
        was_touching_ = false;
    }

    // A game's platform seldom moves in a tick by just what its speed says. What lies on it goes by the true amount.
    void board_what_bears_it() {
        const ColliderHit touch = was_touching_ && query_.sees_movers() ? feel(at_, pull_, now_) : ColliderHit();
        if (touch && touch.obstacle.motion != nullptr) {
            bearer_ = carrier_ = touch.obstacle;
            const Point excess = ride_on(bearer_) - velocity_of(bearer_, at_, now_) * sweep_.dt;
            way_ = way_ + (settings_.friction > 0 ? excess : touch.normal * excess.dot(touch.normal));
        }
    }

    // What a particle that lies on a surface can have across it, from rounding or a curve.
    double slow_speed() const { return 1 + 2 * sweep_.acceleration.length() * sweep_.dt; }

    void travel() {
        // Being pushed along the ground takes a few contacts that are no hits.
        const std::size_t most = query_.sees_movers() ? 2 * most_contacts : most_contacts;
        for (std::size_t contacts = 0; contacts < most && outcome_.impacts < most_contacts; ++contacts) {
            const ColliderHit touch = query_.first_on({at_, way_, now_, 1}, radius_, carrier_);
            reached_ = at_ + way_ * std::min(touch.share, 1.0);
            if (!(touch ? meet(touch, lies_on(touch)) : was_touching_ && !is_halted_ && feel_ahead())) {
                return;
            }
        }
        // It keeps ahead of what moves, unless it is being crushed. The next step then squeezes it out.
        way_ = ride_on(carrier_);
        way_ = carrier_ && query_.first_on({at_, way_, now_, 1}, radius_, carrier_) ? Point() : way_;
    }

    // Whether it was already lying on this surface, rather than striking it.
    bool lies_on(const ColliderHit& touch) const {
        const Point velocity = sweep_.velocity - velocity_of(touch.obstacle, touch.at, touch.time);
        const bool is_slow = -(velocity - acceleration_ * time_left_).dot(touch.normal) < slow_speed();
        if (touch.obstacle.motion != nullptr) {
            return was_touching_ && (is_slow || touch.obstacle.part == bearer_.part);
        }
        return was_touching_ && is_slow && (at_ - touch.at).dot(touch.normal) < contact_gap + 2 * skin_;
    }

    ColliderHit feel(Point from, Point press, double time) const {
        const double strength = press.length();
        return strength > 0 ? query_.first_on({from, press * (2 * skin_ / strength), time, time}, radius_)
                            : ColliderHit();
    }

    // A short step does not press a particle through its lift, so one that was touching feels for what is under it.
    // This and `meet` return whether it goes on.
    bool feel_ahead() {
        for (const Point press : {acceleration_, sweep_.flow}) {
            const ColliderHit touch = feel(at_ + way_, press, 1);
            if (!touch) {
                continue;
            }
            const Point velocity = sweep_.velocity - velocity_of(touch.obstacle, touch.at, 1);
            if (!support_ && (velocity + sweep_.flow).dot(touch.normal) < slow_speed()) {
                return meet(touch, true);
            }
            if (settles_in_crease(touch, velocity)) {
                halt(RestCone::between(support_->normal, touch.normal));
                sweep_.velocity = velocity_of(touch.obstacle, at_, now_);
                way_ = ride_on(touch.obstacle);
                return query_.sees_movers();
            }
        }
        sweep_.contact = way_.length() == 0 ? Contact::touching : sweep_.contact;
        return false;
    }

    // A surface that moves is met as if it stood still where it is at that time, and the particle had all the motion.
    bool meet(const ColliderHit& touch, bool is_old) {
        const Obstacle obstacle = touch.obstacle;
        const std::optional<Support> earlier = support_;
        const Point surface_velocity = velocity_of(obstacle, touch.at, touch.time);
        const Point end = obstacle.carry(at_ + way_, 1, touch.time);
        const Point start = obstacle.carry(at_, now_, touch.time);
        sweep_.velocity = sweep_.velocity - surface_velocity;
        const double elapsed = is_old ? 0 : strike(touch, end, surface_velocity);
        const bool dies = settings_.response == CollisionType::die;
        if (!dies) {
            if (respond(touch, start, end, is_old, elapsed)) {
                now_ = touch.time;
            }
            way_ = way_ + (obstacle.carry(at_ + way_, now_, 1) - (at_ + way_));
            carrier_ = obstacle.motion != nullptr ? obstacle : carrier_;
        }
        sweep_.velocity = sweep_.velocity + surface_velocity;
        if (!dies && !is_halted_ && support_ && makes_a_wedge(earlier, touch)) {
            keep_to_both(*earlier, *support_);
        }
        return !dies && (!is_halted_ || query_.sees_movers());
    }

    // The path was swept as a straight line, but the moment of the hit is that on the curve. So a bounce keeps its
    // height at any tick rate. Returns that moment, as a share of the step.
    double strike(const ColliderHit& touch, Point end, Point surface_velocity) {
        const Point normal = touch.normal;
        const Point lifted = touch.at + normal * (skin_ / 2);
        const double pressure = -acceleration_.dot(normal);
        const double end_speed = -(sweep_.velocity + sweep_.flow).dot(normal);
        const double depth = std::max((lifted - end).dot(normal), 0.0);
        const double sum = end_speed + std::sqrt(std::max(end_speed * end_speed - 2 * pressure * depth, 0.0));
        const bool is_on_curve = sum > 0 && touch.obstacle.motion == nullptr;
        time_left_ = is_on_curve ? std::min(2 * depth / sum, time_left_) : time_left_ * std::max(1 - touch.share, 0.0);
        const double elapsed = sweep_.dt > 0 ? 1 - time_left_ / sweep_.dt : 0;
        const Point velocity = sweep_.velocity + surface_velocity + sweep_.flow - acceleration_ * time_left_;
        const std::uint32_t collider = touch.obstacle.part->collider;
        impacts_[outcome_.impacts++] = {
            elapsed,   lifted, velocity, normal, collider != no_slot ? std::optional(collider) : std::nullopt,
            touch.cell};
        return elapsed;
    }

    // Returns false if it leaves the particle where it was, with no way to go.
    bool respond(const ColliderHit& touch, Point start, Point end, bool is_old, double elapsed) {
        const Point normal = touch.normal;
        const Point lifted =
            touch.at + (makes_a_wedge(support_, touch) ? with_parts(support_->normal, 0, normal, skin_ / 2)
                                                       : normal * (skin_ / 2));
        const bool is_wedged = query_.covering(lifted, radius_, touch.time) || is_out_of_reach(lifted, touch);
        const Point before = std::exchange(at_, is_wedged ? at_ : lifted);
        outcome_.is_changed = true;
        is_halted_ = false;
        if (settings_.response == CollisionType::stick) {
            sweep_.contact = Contact::stuck;
            halt(RestCone::all());
            return !is_wedged;
        }
        if (is_wedged || settles_in_crease(touch, sweep_.velocity)) {
            sweep_.contact = Contact::touching;
            halt(is_wedged ? RestCone::about(pull_) : RestCone::between(support_->normal, normal));
            return !is_wedged;
        }
        const double pressure = -acceleration_.dot(normal);
        const double end_speed = -(sweep_.velocity + sweep_.flow).dot(normal);
        const double impact = is_old ? 0 : std::max(end_speed - pressure * time_left_, 0.0);
        // Only its own velocity bounces. If a steady flow did too, nothing would ever bring it back.
        const double flow_in = -sweep_.flow.dot(normal);
        const double rebound = is_old ? 0 : (impact - flow_in) * settings_.bounce - flow_in;
        const double along = (end - at_).dot(normal.across());
        if (settings_.response == CollisionType::bounce && rebound > std::max(pressure * time_left_, 0.0) &&
            rebound * rebound > 2 * pressure * lowest_bounce) {
            bounce(normal, along, impact, rebound);
            outcome_.last_bounce = elapsed;
            return true;
        }
        cone_ = support_ ? RestCone::between(support_->normal, normal) : RestCone::on(normal);
        slide({normal, touch.obstacle}, along, is_old);
        // Friction that holds it must not let it creep by the way that it took to come down through its lift.
        const bool is_held = is_old && way_.length() == 0 && (start - at_).dot(normal) < skin_;
        at_ = is_held ? before : at_;
        return !is_held;
    }

    // Only the straight way is known to be clear. The lift out of a wedge is long enough to cross a thin wall, and a
    // hit on a collider that turns can be as far off that way.
    bool is_out_of_reach(Point lifted, const ColliderHit& touch) const {
        const bool turns = touch.obstacle.motion != nullptr && touch.obstacle.motion->turn != 0;
        return (turns || makes_a_wedge(support_, touch)) &&
               query_.first_on({reached_, lifted - reached_, touch.time, touch.time}, radius_, {}, touch.obstacle);
    }

    // Whether the two move differently, at an angle from which a particle can get out.
    static bool makes_a_wedge(const std::optional<Support>& support, const ColliderHit& touch) {
        return support && support->obstacle.motion != touch.obstacle.motion &&
               std::abs(support->normal.cross(touch.normal)) > 0.1;
    }

    // Where one surface would push it into the other, it goes along the line where they meet.
    void keep_to_both(const Support& first, const Support& second) {
        const auto keep = [&](Point& own, Point of_first, Point of_second) {
            if ((own - of_first).dot(first.normal) < 0) {
                own = with_parts(first.normal, of_first.dot(first.normal), second.normal, of_second.dot(second.normal));
            }
        };
        keep(way_, ride_on(first.obstacle), ride_on(second.obstacle));
        keep(sweep_.velocity, velocity_of(first.obstacle, at_, now_), velocity_of(second.obstacle, at_, now_));
    }

    // Whether this surface and the one it slides on each turn it toward the other, and it is too slow to climb out.
    bool settles_in_crease(const ColliderHit& touch, Point velocity) const {
        if (!support_ || support_->obstacle.motion != touch.obstacle.motion) {
            return false;
        }
        const auto leads_into = [&](Point on, Point other) {
            return on.across().dot(pull_) * on.across().dot(other) < 0;
        };
        return leads_into(support_->normal, touch.normal) && leads_into(touch.normal, support_->normal) &&
               velocity.length() <= 4 * sweep_.acceleration.length() * sweep_.dt;
    }

    void bounce(Point normal, double along, double impact, double rebound) {
        const Point tangent = normal.across();
        const double speed = (sweep_.velocity + sweep_.flow - acceleration_ * time_left_).dot(tangent);
        double change = slowed(speed, settings_.friction * (impact + rebound)) - speed;
        if (settings_.swerve != 0) { // What that would turn into the surface is mirrored out of it.
            const auto [sin, cos] = sin_cos(settings_.swerve);
            const double onward = speed + change;
            change = onward * cos - rebound * sin - speed;
            rebound = std::abs(onward * sin + rebound * cos);
        }
        const double gain = acceleration_.dot(normal) * time_left_;
        way_ = tangent * (along + change * time_left_) + normal * ((rebound + gain / 2) * time_left_);
        sweep_.velocity =
            tangent * (sweep_.velocity.dot(tangent) + change) + normal * (rebound + gain - sweep_.flow.dot(normal));
        deflect_launch(normal, -settings_.bounce, speed, speed + change);
        sweep_.contact = Contact::free;
        was_touching_ = false;
        support_.reset();
    }

    // The surface takes what moves into it, from the particle's own velocity and from the flow, and friction takes its
    // share of each.
    void slide(const Support& on, double along, bool is_old) {
        const Point normal = on.normal;
        const Point tangent = normal.across();
        const double speed = sweep_.velocity.dot(tangent);
        // Without the flow's part, what falls by `drift` would not be carried along.
        const Point press = sweep_.velocity + (on.obstacle.motion != nullptr ? sweep_.flow : Point());
        const double own = slowed(speed, settings_.friction * std::max(-press.dot(normal), 0.0));
        const double pressed = -(sweep_.flow + acceleration_ * grip_seconds).dot(normal);
        const double carried = slowed(sweep_.flow.dot(tangent), settings_.friction * std::max(pressed, 0.0));
        const double lost = (speed - own) * (is_old ? 0.5 : 1) + (sweep_.flow.dot(tangent) - carried);
        const bool grips = settings_.friction > 0 || on.obstacle.motion == nullptr;
        way_ = own == 0 && carried == 0 && grips ? Point() : tangent * (along - lost * time_left_);

        const double outward = std::max(sweep_.velocity.dot(normal), 0.0);
        sweep_.velocity = tangent * own + normal * outward;
        sweep_.flow = tangent * carried - normal * outward;
        acceleration_ = tangent * acceleration_.dot(tangent);
        deflect_launch(normal, 0, speed, own);
        sweep_.contact = Contact::touching;
        was_touching_ = true;
        support_ = on;
    }

    void deflect_launch(Point normal, double across, double old_speed, double new_speed) {
        const double along = old_speed != 0 ? new_speed / old_speed : 1;
        for (Point& basis : sweep_.launch) {
            basis = normal * (basis.dot(normal) * across) + normal.across() * (basis.dot(normal.across()) * along);
        }
    }

    Sweep& sweep_;
    const ContactSettings& settings_;
    Impacts& impacts_;
    ColliderQuery query_;
    double skin_;
    double radius_;
    bool was_touching_;
    Point at_;
    double now_;    // The time at which it is there, as a share of the tick.
    Point way_;     // What is left of the step.
    Point reached_; // How far along that it is known to be clear.
    double time_left_;
    Point acceleration_;             // Less what a surface bears.
    Point pull_;                     // All that presses it on, as a velocity.
    std::optional<Support> support_; // What it is sliding on.
    Obstacle bearer_;                // What it lay on as the step began, if that moves.
    Obstacle carrier_;               // The latest that it has touched, of those that move.
    bool is_halted_ = false;
    RestCone cone_ = RestCone::none();
    Outcome outcome_;
};

} // namespace

Outcome solve_sweep(Sweep& sweep, const ContactSettings& settings, Impacts& impacts) {
    SweepSolver solver(sweep, settings, impacts);
    Outcome outcome = solver.run();
    outcome.met_collider = solver.met_collider();
    return outcome;
}

bool is_sheltered(Point at, Point velocity, double distance, const ContactSettings& settings) {
    if (ColliderQuery(settings.colliders, settings.mask, settings.floor).covering(at, settings.radius + skin_at(at))) {
        return true;
    }
    const double speed = velocity.length();
    if (distance == 0 || speed == 0) {
        return false;
    }
    // This looks down the way that it would have come, so a platform shelters what is under it.
    const Point way = velocity * (distance / speed);
    const ColliderQuery query(settings.colliders, settings.mask, std::nullopt);
    return query.covering(at - way, least_skin) || query.first_on({at - way, way}, least_skin);
}

} // namespace motes::detail
