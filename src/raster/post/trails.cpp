#include "raster/post/trails.hpp"

namespace motes::detail {
namespace {

constexpr std::size_t most_views = 8;

bool is_same_world(const std::weak_ptr<const void>& a, const std::weak_ptr<const void>& b) {
    return !a.owner_before(b) && !b.owner_before(a);
}

} // namespace

// A view has no name, so it is known by where it was. One that has been drawn for this moment already is another
// view's, as in a split screen, and the new one starts from a copy of it. That is right too for a camera that moves in
// a pause.
std::list<Trail>* Trails::of(const DrawList& list, double time, bool needed) {
    const ListFacts& facts = DrawListAccess::facts(list);
    std::erase_if(views_, [&](const View& view) {
        const auto has_faded = [&](const Trail& trail) {
            return std::abs(time - view.time) > trail.passes->blur->def.fade_time + 0.1;
        };
        return view.world.expired() || view.trails.empty() ||
               (is_same_world(view.world, facts.world) &&
                std::all_of(view.trails.begin(), view.trails.end(), has_faded));
    });
    const Point camera = Point(list.camera()) + facts.shifted;
    const std::array shape = {static_cast<float>(list.width()), static_cast<float>(list.height()), list.zoom()};
    const auto rank_of = [&](const View& view) {
        const double distance = (view.camera - camera).length() + (view.shape == shape ? 0 : 0.5);
        const bool is_taken = view.time == time && distance > 0;
        return std::tuple(is_taken, distance, std::abs(time - view.time));
    };
    View* best = nullptr;
    std::size_t count = 0;
    for (View& view : views_) {
        if (is_same_world(view.world, facts.world) && view.selection == facts.selection) {
            best = best == nullptr || rank_of(view) < rank_of(*best) ? &view : best;
            count += 1;
        }
    }
    if (best == nullptr) {
        return needed ? &views_.emplace_back(View{facts.world, facts.selection, camera, shape, time}).trails : nullptr;
    }
    if (std::get<0>(rank_of(*best)) && count < most_views) {
        View& copy = views_.emplace_back(View{facts.world, facts.selection, camera, shape, time});
        for (const Trail& trail : best->trails) {
            copy.trails.push_back(
                {trail.key, BlurHistory(trail.passes->blur), trail.passes, trail.layer, trail.ground});
            static_cast<void>(copy.trails.back().history.copy_from(trail.history));
        }
        best = &copy;
    }
    best->camera = camera;
    best->shape = shape;
    best->time = time;
    return &best->trails;
}

} // namespace motes::detail
