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

// Hits are found at a skin's distance from a surface, and a particle is then lifted half a skin further. So each sweep
// starts in the clear, and one that slides cannot catch on the seam between two colliders.
class SweepSolver {
public:
    SweepSolver(Sweep& sweep, const ContactSettings& settings, Impacts& impacts)
        : sweep_(sweep), settings_(settings), impacts_(impacts),
          query_(settings.colliders, settings.mask, settings.floor), skin_(skin_at(sweep.from)),
          radius_(settings.radius + skin_), was_touching_(sweep.contact != Contact::free), at_(sweep.from),
          way_(sweep.to - sweep.from), time_left_(sweep.dt), acceleration_(sweep.acceleration),
          pull_(sweep.acceleration * sweep.dt + sweep.flow) {}

    Outcome run() {
        const bool began_touching = was_touching_;
        outcome_.is_changed = began_touching;
        if (query_.covering(at_, radius_) != nullptr) {
            if (sweep_.is_homing) {
                sweep_.contact = Contact::free;
                return outcome_;
            }
            if (!climb_out()) {
                return {.is_buried = true};
            }
        }
        if (sweep_.contact == Contact::stuck && !sweep_.is_homing &&
            query_.covering(at_, radius_ + 2 * skin_, true) != nullptr) {
            halt();
        } else {
            sweep_.contact = Contact::free;
            travel();
        }
        const bool is_still = sweep_.velocity.length() + sweep_.flow.length() == 0;
        const bool stays_put = began_touching && is_still && (at_ + way_ - sweep_.from).length() < 4 * skin_;
        sweep_.to = stays_put ? sweep_.from : at_ + way_;
        return outcome_;
    }

    bool met_collider() const { return query_.met_collider(); }

private:
    // One that is right on a thin wall comes out on the side that it is heading for.
    bool climb_out() {
        const double length = way_.length();
        const Point nudged = length > 0 && !was_touching_ ? at_ + way_ * (skin_ / 4 / length) : at_;
        const bool stays_inside = query_.covering(nudged, radius_) != nullptr;
        const std::optional<Point> out = query_.escape(stays_inside ? nudged : at_, radius_, skin_ / 2);
        at_ = sweep_.from = out.value_or(at_);
        outcome_.is_changed = true;
        return out.has_value();
    }

    void halt() {
        sweep_.velocity = sweep_.flow = way_ = {};
        sweep_.launch = {};
    }

    // What a particle that lies on a surface can have across it, from rounding or a curve.
    double slow_speed() const { return 1 + 2 * sweep_.acceleration.length() * sweep_.dt; }

    void travel() {
        for (std::size_t contacts = 0; contacts < most_contacts; ++contacts) {
            const std::optional<ColliderHit> touch = query_.first_on(at_, way_, radius_);
            if (!(touch ? meet(*touch, way_ * touch->share, lies_on(*touch)) : was_touching_ && feel_ahead())) {
                return;
            }
        }
        way_ = {};
    }

    // Whether it was already lying on this surface, rather than striking it.
    bool lies_on(const ColliderHit& touch) const {
        const double gap = -way_.dot(touch.normal) * touch.share;
        const double approach = -(sweep_.velocity - acceleration_ * time_left_).dot(touch.normal);
        return was_touching_ && gap < contact_gap + 2 * skin_ && approach < slow_speed();
    }

    // A short step does not press a particle through its lift, so one that was touching feels for what is under it.
    // This and `meet` return whether it goes on.
    bool feel_ahead() {
        const Point velocity = sweep_.velocity + sweep_.flow;
        for (const Point press : {acceleration_, sweep_.flow}) {
            const double strength = press.length();
            const Point feeler = strength > 0 ? press * (2 * skin_ / strength) : Point();
            const std::optional<ColliderHit> touch =
                strength > 0 ? query_.first_on(at_ + way_, feeler, radius_) : std::nullopt;
            if (touch && !support_ && velocity.dot(touch->normal) < slow_speed()) {
                return meet(*touch, way_ + feeler * touch->share, true);
            }
            if (touch && settles_in_crease(touch->normal)) {
                halt();
            }
        }
        sweep_.contact = way_.length() == 0 ? Contact::touching : sweep_.contact;
        return false;
    }

    bool meet(const ColliderHit& touch, Point way_there, bool is_old) {
        const Point normal = touch.normal;
        const Point end = at_ + way_;
        const Point lifted = at_ + way_there + normal * (skin_ / 2);
        const double pressure = -acceleration_.dot(normal);
        const double end_speed = -(sweep_.velocity + sweep_.flow).dot(normal);

        // The path was swept as a straight line, but the moment of the hit is that on the curve. So a bounce keeps its
        // height at any tick rate.
        if (!is_old) {
            const double depth = std::max((lifted - end).dot(normal), 0.0);
            const double sum = end_speed + std::sqrt(std::max(end_speed * end_speed - 2 * pressure * depth, 0.0));
            time_left_ = sum > 0 ? std::min(2 * depth / sum, time_left_) : time_left_ * std::max(1 - touch.share, 0.0);
        }
        const double elapsed = sweep_.dt > 0 ? 1 - time_left_ / sweep_.dt : 0;
        if (!is_old) {
            const Point velocity = sweep_.velocity + sweep_.flow - acceleration_ * time_left_;
            impacts_[outcome_.impacts++] = {elapsed, lifted, velocity, normal, touch.collider, touch.cell};
        }
        if (settings_.response == CollisionType::die) {
            return false;
        }

        outcome_.is_changed = true;
        const bool is_wedged = query_.covering(lifted, radius_) != nullptr;
        const Point before = std::exchange(at_, is_wedged ? at_ : lifted);
        if (is_wedged || settings_.response == CollisionType::stick || settles_in_crease(normal)) {
            sweep_.contact = settings_.response == CollisionType::stick ? Contact::stuck : Contact::touching;
            halt();
            return false;
        }
        const double impact = is_old ? 0 : std::max(end_speed - pressure * time_left_, 0.0);
        // Only its own velocity bounces. If a steady flow did too, nothing would ever bring it back.
        const double flow_in = -sweep_.flow.dot(normal);
        const double rebound = is_old ? 0 : (impact - flow_in) * settings_.bounce - flow_in;
        const double along = (end - at_).dot(normal.across());
        if (settings_.response == CollisionType::bounce && rebound > std::max(pressure * time_left_, 0.0) &&
            rebound * rebound > 2 * pressure * lowest_bounce) {
            bounce(normal, along, impact, rebound);
            outcome_.last_bounce = elapsed;
        } else {
            slide(normal, along, is_old);
            // Friction that holds it must not let it creep by the way that it took to come down through its lift.
            const bool is_held = is_old && way_.length() == 0 && (before - at_).dot(normal) < skin_;
            at_ = is_held ? before : at_;
        }
        return true;
    }

    // Whether this surface and the one it slides on each turn it toward the other, and it is too slow to climb out.
    bool settles_in_crease(Point normal) const {
        if (!support_) {
            return false;
        }
        const auto leads_into = [&](Point on, Point other) {
            return on.across().dot(pull_) * on.across().dot(other) < 0;
        };
        return leads_into(*support_, normal) && leads_into(normal, *support_) &&
               sweep_.velocity.length() <= 4 * sweep_.acceleration.length() * sweep_.dt;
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
    void slide(Point normal, double along, bool is_old) {
        const Point tangent = normal.across();
        const double speed = sweep_.velocity.dot(tangent);
        const double own = slowed(speed, settings_.friction * std::max(-sweep_.velocity.dot(normal), 0.0));
        const double pressed = -(sweep_.flow + acceleration_ * grip_seconds).dot(normal);
        const double carried = slowed(sweep_.flow.dot(tangent), settings_.friction * std::max(pressed, 0.0));
        const double lost = (speed - own) * (is_old ? 0.5 : 1) + (sweep_.flow.dot(tangent) - carried);
        way_ = own == 0 && carried == 0 ? Point() : tangent * (along - lost * time_left_);

        const double outward = std::max(sweep_.velocity.dot(normal), 0.0);
        sweep_.velocity = tangent * own + normal * outward;
        sweep_.flow = tangent * carried - normal * outward;
        acceleration_ = tangent * acceleration_.dot(tangent);
        deflect_launch(normal, 0, speed, own);
        sweep_.contact = Contact::touching;
        was_touching_ = true;
        support_ = normal;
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
    Point way_; // What is left of the step.
    double time_left_;
    Point acceleration_;           // Less what a surface bears.
    Point pull_;                   // All that presses it on, as a velocity.
    std::optional<Point> support_; // The normal of what it is sliding on.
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
    if (ColliderQuery(settings.colliders, settings.mask, settings.floor).covering(at, settings.radius + skin_at(at)) !=
        nullptr) {
        return true;
    }
    const double speed = velocity.length();
    if (distance == 0 || speed == 0) {
        return false;
    }
    // This looks down the way that it would have come, so a platform shelters what is under it.
    const Point way = velocity * (distance / speed);
    const ColliderQuery query(settings.colliders, settings.mask, std::nullopt);
    return query.covering(at - way, least_skin) != nullptr || query.first_on(at - way, way, least_skin).has_value();
}

} // namespace motes::detail
