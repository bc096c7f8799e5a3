#include "bake/measure.hpp"

#include "bake/animation.hpp"
#include "bake/playback.hpp"
#include "base/diagnostics.hpp"
#include "base/limits.hpp"
#include "motes/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail::baking {
namespace {

constexpr int widest_reach = 2048; // Pixels from the effect's position.

// Regions here are in pixels from the camera's.

Region grown(Region region, int by) {
    return region.width > 0 ? Region{region.x - by, region.y - by, region.width + 2 * by, region.height + 2 * by}
                            : region;
}

// In the first frame.
Region pixel_of_effect(const Plan& plan) {
    const Vec2 place = plan.position_at({plan.first_tick});
    const Vec2 camera = plan.camera_at({plan.first_tick});
    const auto apart = [](double a, double b) {
        return static_cast<int>(std::clamp(std::floor(a) - std::floor(b), -limits::number, limits::number));
    };
    return {apart(place.x, camera.x), apart(place.y, camera.y), 1, 1};
}

// Moves the camera by whole pixels, so that the view is that region.
void look_at(Plan& plan, Region region) {
    const auto [across, down] = std::pair(region.x + region.width / 2, region.y + region.height / 2);
    plan.size = {region.width, region.height};
    plan.def.camera = {plan.def.camera.x + static_cast<float>(across), plan.def.camera.y + static_cast<float>(down)};
}

// How far past its particles an effect can show.
int reach_of_passes(const Plan& plan) {
    double most = 0;
    for (const Emitter& emitter : plan.emitters()) {
        const EmitterDef& def = *emitter.def;
        double reach =
            (def.merge ? def.merge->radius + def.merge->outline + 2 : 0) + (def.bloom ? 2 * def.bloom->radius + 4 : 0);
        if (const BlurDef* const blur = plan.blur_of(emitter.passes.get())) {
            const double drift = std::max(std::abs(blur->drift.x), std::abs(blur->drift.y));
            reach += blur->radius + 1 + blur->fade_time * (blur->radius * Blur::steps_per_second + drift);
        }
        most = std::max(most, reach);
    }
    return static_cast<int>(std::min<double>(most, widest_reach));
}

// A quick bound, which can be far too large.
Result<Region> rough_extent(Plan plan) {
    plan.def.play.keep_alive = true; // A finished instance has no bounds, but is drawn for a tick more.
    const Region home = pixel_of_effect(plan);
    Playback playback(plan);
    Region extent = home;
    const double last = plan.moment_of(plan.frame_count - 1).later;
    const double lead = std::ceil(plan.fade_time() * plan.tick_rate());
    for (double tick = -std::min(lead + 1, static_cast<double>(plan.first_tick));
         tick < last + 1 && playback.run_to({plan.first_tick, tick});) {
        const Vec2 camera = plan.camera_at({plan.first_tick, tick++});
        const std::optional<Bounds> box = playback.world().bounds(playback.instance());
        const auto along = [](double place, int middle) {
            return middle +
                   static_cast<int>(std::clamp<double>(std::floor(place) - middle, -widest_reach, widest_reach));
        };
        if (box) {
            extent = joined(extent, {along(box->min.x - camera.x, home.x), along(box->min.y - camera.y, home.y), 1, 1});
            extent = joined(extent, {along(box->max.x - camera.x, home.x), along(box->max.y - camera.y, home.y), 1, 1});
        }
    }
    const double pan =
        std::max(std::abs(plan.def.pan.x - plan.def.move.x), std::abs(plan.def.pan.y - plan.def.move.y)) +
        std::max(std::abs(plan.def.pan.x), std::abs(plan.def.pan.y));
    const int spare = 4 + static_cast<int>(std::min<double>(pan / plan.tick_rate(), widest_reach));
    return playback.errors().empty() ? Result(grown(extent, spare + reach_of_passes(plan)))
                                     : Result<Region>(playback.errors());
}

// Every frame is piled on one Canvas, which is then searched once.
Result<Region> exact_extent(Plan plan, Region rough) {
    look_at(plan, rough);
    Image pile = blank_image(rough.width, rough.height);
    Canvas canvas = Canvas::create({.width = rough.width,
                                    .height = rough.height,
                                    .pixels = pile.pixels.data(),
                                    .parallel_for = plan.def.world.parallel_for,
                                    .log = plan.def.world.log})
                        .value();
    Playback playback(plan);
    for (int frame = 0; frame < plan.frame_count && playback.report(frame, plan.frame_count) &&
                        playback.draw(plan.moment_of(frame), plan.size);
         ++frame) {
        for (const DrawCall& call : playback.calls()) {
            for (Batch batch : call.batches) {
                batch.blend = Blend::normal;
                canvas.draw(playback.list(), {&batch, 1});
            }
        }
    }
    const Region extent = visible_part(pile);
    return playback.errors().empty()
               ? Result(Region{extent.x + rough.x, extent.y + rough.y, extent.width, extent.height})
               : Result<Region>(playback.errors());
}

// With a clear pixel all round, so that nothing looks cut off and filtering has something to fade into.
Result<Region> extent_of(const Plan& plan) {
    const Result<Region> rough = rough_extent(plan);
    const Result<Region> exact = rough ? exact_extent(plan, rough.value()) : rough;
    return exact ? Result(grown(joined(exact.value(), pixel_of_effect(plan)), plan.def.outline ? 2 : 1)) : exact;
}

} // namespace

Result<double> ticks_to_the_end(const Plan& plan, double most) {
    const bool has_trails = plan.fade_time() > 0;
    Playback playback(plan);
    DrawList list;
    double end = 0;
    double tick = 0;
    for (; tick < most && playback.run_to({plan.first_tick, tick}) && playback.world().alive(playback.instance());
         ++tick) {
        if (has_trails) {
            playback.world().draw({.center = plan.camera_at({plan.first_tick, tick}),
                                   .width = limits::canvas_side,
                                   .height = limits::canvas_side},
                                  list);
            for (const Batch& batch : list.batches()) {
                const BlurDef* const blur = plan.blur_of(batch.passes);
                const double afterglow = blur != nullptr ? blur->fade_time * plan.tick_rate() : 0;
                end = afterglow > 0 ? std::max(end, tick + 1 + afterglow) : end;
            }
        }
    }
    return playback.errors().empty() ? Result(std::min(std::max(end, tick), most)) : Result<double>(playback.errors());
}

Diagnostics fit_view_roughly(Plan& plan) {
    const Result<Region> rough = rough_extent(plan);
    if (rough) {
        look_at(plan, rough.value());
    }
    return rough.diagnostics();
}

Diagnostics fit_view(Plan& plan, float given_scale) {
    BakeDef& def = plan.def;
    const Size most = def.max_size.value_or(Size{limits::canvas_side, limits::canvas_side});
    // A blur and single pixels do not shrink with the effect, so it can take a few tries.
    constexpr int most_tries = 12;
    for (int tries = 1;; ++tries) {
        const Result<Region> found = extent_of(plan);
        if (!found) {
            return found.diagnostics();
        }
        const Region extent = found.value();
        const double room =
            std::min(static_cast<double>(most.width) / extent.width, static_cast<double>(most.height) / extent.height);
        if (room < 1 && tries < most_tries) {
            def.play.scale = static_cast<float>(def.play.scale * std::min(room, 0.97));
            continue;
        }
        if (room < 1) {
            return {{Problem::too_large, "the effect does not fit in " + size_text(most.width, most.height) +
                                             ": even at scale " + rough_text(def.play.scale) + " it takes " +
                                             size_text(extent.width, extent.height)}};
        }
        if (def.play.scale < given_scale / 16) {
            plan.warn(Problem::too_large, "to hold its furthest particles, the effect is scaled to " +
                                              rough_text(100.0 * def.play.scale / given_scale) +
                                              "%; a size and a scale of your own would crop them instead");
        }
        const Region home = pixel_of_effect(plan);
        if (std::max({home.x - extent.x, home.y - extent.y, extent.x + extent.width - home.x,
                      extent.y + extent.height - home.y}) > widest_reach) {
            plan.warn(Problem::too_large,
                      "the frames end about " + std::to_string(widest_reach) +
                          " px from the effect, and what goes further is lost; give a size for more");
        }
        const Size least = def.max_size ? Size{0, 0} : def.least_size;
        look_at(plan, joined(extent, {-(least.width / 2), -(least.height / 2), least.width, least.height}));
        return {};
    }
}

} // namespace motes::detail::baking
