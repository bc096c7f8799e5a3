#include "compile/lower_zones.hpp"

#include "compile/lower_forces.hpp"

namespace motes::detail {
namespace {

// Where a particle is at some age.
struct Waypoint {
    ExprXY place;
    Expr age;
};

void die_between(StepLowering& step, const Waypoint& start, const Waypoint& end) {
    Builder& code = step.code;
    for (const ZoneDef& zone : step.def.zones) {
        const ExprXY center = target_of(step, zone.position, zone.offset);
        const bool is_box = zone.type == ZoneType::box;
        const auto in_zone = [&](const ExprXY& place) {
            const bool is_turned = is_box && !step.emitter.rotates_with_instance;
            return is_turned ? step.transform_back(step.instance_axes(1), place - center) : place - center;
        };
        const ExprXY from = in_zone(start.place);
        const ExprXY to = in_zone(end.place);
        const auto [entry, exit] =
            is_box
                ? code.call_for<2>(Op::cross_box, {from.x, from.y, to.x, to.y, step.scaled(step.of(zone.width)),
                                                   step.scaled(step.of(zone.height))})
                : code.call_for<2>(Op::cross_circle, {from.x, from.y, to.x, to.y, step.scaled(step.of(zone.radius))});
        code.set(Column::life, code.call(Op::die_in_zone, {code.column(Column::life), entry, exit, start.age, end.age,
                                                           zone.kill == Side::inside ? 1.0F : 0.0F}));
    }
}

} // namespace

void die_in_zones(StepLowering& step) {
    Builder& code = step.code;
    const Waypoint start = {code.column_xy(Column::previous_x), step.start_age()};
    const Waypoint end = {code.column_xy(Column::x), step.age(0)};
    if (!step.def.collision || step.def.zones.empty()) {
        die_between(step, start, end);
        return;
    }
    // A step has a corner at its latest hit.
    const auto if_hit = [&](Expr yes, Expr no) {
        return code.call(Op::if_less, {0, code.column(Column::hit_what), yes, no});
    };
    const ExprXY hit = step.point_from_world(code.column_xy(Column::hit_x));
    const Waypoint corner = {{if_hit(hit.x, start.place.x), if_hit(hit.y, start.place.y)},
                             if_hit(code.column(Column::hit_age), start.age)};
    die_between(step, start, corner);
    // One that dies before it goes straight on, since its death is placed along its step.
    const ExprXY onwards = start.place + (corner.place - start.place) *
                                             code.call(Op::quotient, {end.age - start.age, corner.age - start.age});
    const auto if_dead = [&](Expr yes, Expr no) {
        return if_hit(code.call(Op::if_less, {code.column(Column::life), corner.age, yes, no}), no);
    };
    code.set(Column::x, {if_dead(onwards.x, end.place.x), if_dead(onwards.y, end.place.y)});
    die_between(step, corner, end);
}

} // namespace motes::detail
