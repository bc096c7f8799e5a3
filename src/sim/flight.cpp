#include "sim/flight.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

constexpr int most_contacts = 4;       // In one step. After them, a particle waits for the next.
constexpr double lowest_bounce = 0.05; // Pixels. One that would rise less comes to rest.
constexpr double contact_gap = 0.25;   // Pixels. A particle that slides round a curve hops less than this.

double skin_at(Point place) {
    return std::max(least_skin, std::max(std::abs(place.x), std::abs(place.y)) * skin_per_pixel);
}

// `speed` with up to `loss` taken off, whichever way it points.
double slowed(double speed, double loss) {
    return speed - std::clamp(speed, -loss, loss);
}

struct Touch : Hit {
    std::optional<std::uint32_t> obstacle;
};

// The game's colliders and the particle's own floor, as one.
class Solids {
public:
    explicit Solids(const Ground& ground)
        : ground_(ground), floor_{.place = {0, ground.floor.value_or(0)}, .axis = {1, 0}} {}

    // Ties go to the earlier collider, so the shape of the tree does not matter.
    std::optional<Touch> first_on(Point from, Point way, double radius) const {
        std::optional<Touch> first;
        for_each_near(from, from + way, radius, [&](const Obstacle& obstacle, std::optional<std::uint32_t> index) {
            const std::optional<Hit> hit = cast(obstacle, from, way, radius);
            if (hit && (!first || std::pair(hit->share, index) < std::pair(first->share, first->obstacle))) {
                first = Touch{*hit, index};
            }
        });
        return first;
    }

    const Obstacle* covering(Point at, double radius, bool with_platforms = false) const {
        const Obstacle* found = nullptr;
        for_each_near(at, at, radius, [&](const Obstacle& obstacle, std::optional<std::uint32_t> /*index*/) {
            if ((found == nullptr || obstacle.handle.id < found->handle.id) &&
                overlaps(obstacle, at, radius, with_platforms)) {
                found = &obstacle;
            }
        });
        return found;
    }

private:
    template <class Visit>
    void for_each_near(Point a, Point b, double radius, const Visit& visit) const {
        if (ground_.floor) {
            visit(floor_, std::nullopt);
        }
        // The corner of a square particle reaches further than its radius.
        ground_.obstacles.for_each_near(Extent::around(a, b, radius * 1.5), ground_.def.mask,
                                        [&](std::uint32_t index) { visit(ground_.obstacles.all()[index], index); });
    }

    const Ground& ground_;
    Obstacle floor_;
};

// Hits are found at a skin's distance from a surface, and a particle is then lifted half a skin further. So each sweep
// starts in the clear, and one that slides cannot catch on the seam between two colliders.
class Flyer {
public:
    Flyer(Flight& flight, const Ground& ground)
        : flight_(flight), ground_(ground), solids_(ground), skin_(skin_at(flight.from)),
          radius_(ground.radius + skin_), was_touching_(flight.contact != Contact::free), at_(flight.from),
          way_(flight.to - flight.from), time_left_(flight.dt), acceleration_(flight.acceleration),
          first_pull_(pull()) {}

    Outcome run() {
        const bool began_touching = was_touching_;
        outcome_.is_changed = began_touching;
        if (!climb_out()) {
            return {.is_buried = true};
        }
        if (flight_.contact == Contact::stuck && solids_.covering(at_, radius_ + 2 * skin_, true) != nullptr) {
            halt();
        } else {
            flight_.contact = Contact::free;
            travel();
        }
        const bool is_still = flight_.velocity.length() + flight_.flow.length() == 0;
        const bool stays_put = began_touching && is_still && (at_ + way_ - flight_.from).length() < 4 * skin_;
        flight_.to = stays_put ? flight_.from : at_ + way_;
        return outcome_;
    }

private:
    bool climb_out() {
        for (int tries = 0; const Obstacle* const obstacle = solids_.covering(at_, radius_); ++tries) {
            const std::optional<Point> out = way_out(*obstacle, at_, radius_ + skin_ / 2);
            if (!out || tries == most_contacts) {
                return false;
            }
            at_ = flight_.from = *out;
            outcome_.is_changed = true;
        }
        return true;
    }

    void halt() {
        flight_.velocity = flight_.flow = way_ = {};
        flight_.launch = {};
    }

    // What presses it on, as a velocity.
    Point pull() const { return acceleration_ * flight_.dt + flight_.flow; }

    void travel() {
        for (int contacts = 0; contacts < most_contacts; ++contacts) {
            const std::optional<Touch> touch = solids_.first_on(at_, way_, radius_);
            if (!(touch ? meet(*touch, way_ * touch->share, lies_on(*touch)) : was_touching_ && feel_ahead())) {
                return;
            }
        }
        way_ = {};
    }

    // Whether it was already lying on this surface, rather than striking it.
    bool lies_on(const Touch& touch) const {
        const double gap = -way_.dot(touch.normal) * touch.share;
        const double approach = -(flight_.velocity - acceleration_ * time_left_).dot(touch.normal);
        return was_touching_ && gap < contact_gap + 2 * skin_ &&
               approach < 1 + 2 * flight_.acceleration.length() * flight_.dt;
    }

    // A short step does not press a particle through its lift, so one that was touching feels for what is under it.
    // This and `meet` return whether it goes on.
    bool feel_ahead() {
        const double strength = pull().length();
        if (strength == 0) {
            flight_.contact = way_.length() == 0 ? Contact::touching : flight_.contact;
            return false;
        }
        const Point feeler = pull() * (2 * skin_ / strength);
        const std::optional<Touch> touch = solids_.first_on(at_ + way_, feeler, radius_);
        if (touch && !support_) {
            return meet(*touch, way_ + feeler * touch->share, true);
        }
        if (touch && settles_in_crease(touch->normal)) {
            halt();
        }
        return false;
    }

    bool meet(const Touch& touch, Point way_there, bool is_old) {
        const Point normal = touch.normal;
        const Point end = at_ + way_;
        const Point lifted = at_ + way_there + normal * (skin_ / 2);
        const double pressure = -acceleration_.dot(normal);
        const double end_speed = -(flight_.velocity + flight_.flow).dot(normal);

        // The path was swept as a straight line, but the moment of the hit is that on the curve. So a bounce keeps its
        // height at any tick rate.
        if (!is_old) {
            const double depth = std::max((lifted - end).dot(normal), 0.0);
            const double sum = end_speed + std::sqrt(std::max(end_speed * end_speed - 2 * pressure * depth, 0.0));
            time_left_ = sum > 0 ? std::min(2 * depth / sum, time_left_) : time_left_ * std::max(1 - touch.share, 0.0);
        }
        const double elapsed = flight_.dt > 0 ? 1 - time_left_ / flight_.dt : 0;
        if (!is_old && !outcome_.impact) {
            const Point velocity = flight_.velocity + flight_.flow - acceleration_ * time_left_;
            outcome_.impact = Impact{elapsed, lifted, velocity, normal, touch.obstacle, touch.cell};
        }
        if (ground_.def.type == CollisionType::die) {
            return false;
        }

        outcome_.is_changed = true;
        const bool is_wedged = solids_.covering(lifted, radius_) != nullptr;
        at_ = is_wedged ? at_ : lifted;
        if (is_wedged || ground_.def.type == CollisionType::stick || settles_in_crease(normal)) {
            flight_.contact = ground_.def.type == CollisionType::stick ? Contact::stuck : Contact::touching;
            halt();
            return false;
        }
        const double impact = is_old ? 0 : std::max(end_speed - pressure * time_left_, 0.0);
        const double rebound = impact * ground_.bounce;
        const double along = (end - at_).dot(normal.across());
        if (rebound > std::max(pressure * time_left_, 0.0) && rebound * rebound > 2 * pressure * lowest_bounce) {
            bounce(normal, along, impact, rebound);
            outcome_.last_bounce = elapsed;
        } else {
            slide(normal, along, is_old);
        }
        return true;
    }

    // Whether this surface and the one it slides on each turn it toward the other, and it is too slow to climb out.
    bool settles_in_crease(Point normal) const {
        if (!support_) {
            return false;
        }
        const auto leads_into = [&](Point on, Point other) {
            return on.across().dot(first_pull_) * on.across().dot(other) < 0;
        };
        return leads_into(*support_, normal) && leads_into(normal, *support_) &&
               flight_.velocity.length() <= 4 * flight_.acceleration.length() * flight_.dt;
    }

    void bounce(Point normal, double along, double impact, double rebound) {
        const Point tangent = normal.across();
        const double speed = (flight_.velocity + flight_.flow - acceleration_ * time_left_).dot(tangent);
        const double change = slowed(speed, ground_.friction * (impact + rebound)) - speed;
        const double gain = acceleration_.dot(normal) * time_left_;
        way_ = tangent * (along + change * time_left_) + normal * ((rebound + gain / 2) * time_left_);
        flight_.velocity =
            tangent * (flight_.velocity.dot(tangent) + change) + normal * (rebound + gain - flight_.flow.dot(normal));
        turn_launch(normal, -ground_.bounce, speed, speed + change);
        flight_.contact = Contact::free;
        was_touching_ = false;
        support_.reset();
    }

    // The surface takes what moves into it, from the particle's own velocity and from the flow, and friction takes its
    // share of each.
    void slide(Point normal, double along, bool is_old) {
        const Point tangent = normal.across();
        const auto rubbed = [&](Point velocity) {
            return slowed(velocity.dot(tangent), ground_.friction * std::max(-velocity.dot(normal), 0.0));
        };
        const double speed = flight_.velocity.dot(tangent);
        const double own = rubbed(flight_.velocity);
        const double carried = rubbed(flight_.flow);
        const double lost = (speed - own) * (is_old ? 0.5 : 1) + (flight_.flow.dot(tangent) - carried);
        way_ = own == 0 && carried == 0 ? Point() : tangent * (along - lost * time_left_);

        const double outward = std::max(flight_.velocity.dot(normal), 0.0);
        flight_.velocity = tangent * own + normal * outward;
        flight_.flow = tangent * carried - normal * outward;
        acceleration_ = tangent * acceleration_.dot(tangent);
        turn_launch(normal, 0, speed, own);
        flight_.contact = Contact::touching;
        was_touching_ = true;
        support_ = normal;
    }

    void turn_launch(Point normal, double across, double old_speed, double new_speed) {
        const double along = old_speed != 0 ? new_speed / old_speed : 1;
        for (Point& basis : flight_.launch) {
            basis = normal * (basis.dot(normal) * across) + normal.across() * (basis.dot(normal.across()) * along);
        }
    }

    Flight& flight_;
    const Ground& ground_;
    Solids solids_;
    double skin_;
    double radius_;
    bool was_touching_;
    Point at_;
    Point way_; // What is left of the step.
    double time_left_;
    Point acceleration_; // Less what a surface bears.
    Point first_pull_;
    std::optional<Point> support_; // The normal of what it is sliding on.
    Outcome outcome_;
};

} // namespace

Outcome fly(Flight& flight, const Ground& ground) {
    return Flyer(flight, ground).run();
}

bool is_sheltered(Point at, Point velocity, double distance, const Ground& ground) {
    if (Solids(ground).covering(at, ground.radius + skin_at(at)) != nullptr) {
        return true;
    }
    const double speed = velocity.length();
    if (distance == 0 || speed == 0) {
        return false;
    }
    // This looks down the way that it would have come, so a platform shelters what is under it.
    const Point way = velocity * (distance / speed);
    const Ground outside = {ground.obstacles, ground.def, std::nullopt};
    const Solids solids(outside);
    return solids.covering(at - way, least_skin) != nullptr || solids.first_on(at - way, way, least_skin).has_value();
}

} // namespace motes::detail
