#include "capi/framing.hpp"

#include "base/list_facts.hpp"

#include <cmath>

namespace motes::capi {
namespace {

bool is_whole(double number) {
    return std::abs(number - std::round(number)) < detail::float_noise;
}

// A world tells its axes only to the lists that it fills.
Axes axes_of(const World& world, DrawList& scratch) {
    world.draw_instances({.width = 1, .height = 1}, scratch, {});
    const Vec2 units = detail::DrawListAccess::facts(scratch).units;
    return {.pixels_per_unit = units.x, .y_up = units.y < 0};
}

} // namespace

View view_of_target(const motes_target& target, const World& world, DrawList& scratch) {
    View view = detail::view_covering(target.width, target.height, from_world_of(target), axes_of(world, scratch)).view;
    view.snap = false;
    return view;
}

Affine list_to_world(const DrawList& list, const motes_target& target) {
    const detail::ListFacts& facts = detail::DrawListAccess::facts(list);
    const Affine to_world = Affine::moving(-list.origin().x, -list.origin().y)
                                .then(Affine::scaling(1.0 / list.zoom(), 1.0 / list.zoom()))
                                .then(Affine::moving(-facts.pivot.x, -facts.pivot.y))
                                .then(Affine::turning(facts.rotation))
                                .then(Affine::moving(facts.pivot.x, facts.pivot.y))
                                .then(Affine::moving(list.camera().x, list.camera().y))
                                .then(Affine::scaling(1.0 / facts.units.x, 1.0 / facts.units.y));
    const Affine from_world = from_world_of(target);
    const Affine placed = to_world.then(from_world);
    if (!is_whole(placed.a) || !is_whole(placed.b) || !is_whole(placed.c) || !is_whole(placed.d)) {
        return to_world;
    }
    // A half goes up and to the left, as the edge of a sprite does.
    const auto slip = [](double place) { return std::ceil(place - 0.5 - quad_nudge) - place; };
    return placed.then(Affine::moving(slip(placed.tx), slip(placed.ty))).then(from_world.inverse());
}

} // namespace motes::capi
