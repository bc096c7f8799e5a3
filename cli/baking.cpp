#include "baking.hpp"

#include "interruption.hpp"
#include "scene.hpp"
#include "staging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::cli {
namespace {

constexpr Size pico8_frame = {32, 32};
constexpr int pico8_sprite = 8;
constexpr double fastest_apng = 90; // Browsers slow a frame of 10 ms or less to 100 ms.

Timing timing_of(const Effect& effect, const SceneFlags& flags) {
    const Scene scene(effect, flags);
    return scene.world().timing(scene.instance());
}

// Halfway through, if the effect has an end that is near. If no particle is alive then, it is halfway through the ticks
// at which some are.
double time_of_still(const Effect& effect, const SceneFlags& flags, const PreviewDef& preview) {
    constexpr double longest = 10;
    constexpr double otherwise = 1.5;
    if (preview.time || flags.seconds || preview.seconds) {
        return preview.time ? *preview.time : flags.seconds.value_or(preview.seconds.value_or(0)) / 2;
    }
    Scene scout(effect, flags);
    double time = otherwise;
    std::vector<long> live_ticks;
    for (int tick = 1; tick <= longest * flags.tick_rate && interruption() == 0; ++tick) {
        scout.run_to(tick / flags.tick_rate);
        if (!scout.world().alive(scout.instance())) {
            time = tick / flags.tick_rate / 2;
            break;
        }
        if (scout.world().stats().particles > 0) {
            live_ticks.push_back(tick);
        }
    }
    const bool has_particles =
        std::binary_search(live_ticks.begin(), live_ticks.end(), std::lround(time * flags.tick_rate));
    return has_particles || live_ticks.empty()
               ? time
               : static_cast<double>(live_ticks[live_ticks.size() / 2]) / flags.tick_rate;
}

// A preview is for showing an effect off. A sheet or numbered frames go into a game, so they take none of that but
// where to look.
void take_from_preview(BakeDef& def, const Effect& effect, const SceneFlags& flags, const Order& order) {
    const Staging staging(effect, flags);
    const PreviewDef& preview = staging.preview;
    const bool is_shown = order.product != Product::sheet && order.product != Product::frames;
    const bool may_move = is_shown && !def.loop;
    def.camera = preview.camera;
    def.move = may_move ? preview.move : flags.move.value_or(Vec2{});
    def.pan = may_move ? preview.pan : flags.pan.value_or(Vec2{});
    def.scale = is_shown && !def.max_size ? preview.scale : flags.scale.value_or(1);
    def.background = is_shown ? staging.background : flags.background.value_or(def.background);

    if (flags.size || flags.camera || order.product == Product::still) {
        def.size = order.wish.pico8 && !flags.size ? pico8_frame : preview.size;
    } else if (is_shown && !def.max_size && effect.def().preview != PreviewDef()) {
        def.least_size = preview.size;
        // An endless effect may be cropped on purpose, but only as its author saw it.
        const bool is_as_framed = flags.effect_scale == 1 && flags.wind == Vec2{} && flags.params.empty();
        def.size = is_as_framed && timing_of(effect, flags).endless ? std::optional(preview.size) : std::nullopt;
    }
    if (order.product == Product::still && !def.loop) {
        def.time = flags.time ? *flags.time : time_of_still(effect, flags, preview);
        def.seconds = std::nullopt;
        def.fps = flags.tick_rate;
        def.frame_count = 1;
    } else if (may_move && !def.seconds && !def.frame_count && preview.seconds) {
        (timing_of(effect, flags).endless ? def.seconds : def.max_seconds) = *preview.seconds;
    }
}

// PICO-8 takes its black for transparent.
void suit_pico8(BakeDef& def) {
    const std::span<const Color> colors = named_palette("pico8");
    def.palette.assign(colors.begin(), colors.end());
    def.palette[0].a = def.background.a < 128 ? 0 : 255;
    def.max_size = def.max_size.value_or(pico8_frame);
}

} // namespace

std::optional<Size> cell_of(const RenderFlags& wish, const SceneFlags& flags) {
    if (!wish.pico8 && !wish.max_size) {
        return std::nullopt;
    }
    const Size view = flags.size.value_or(wish.max_size.value_or(pico8_frame));
    const int unit = wish.pico8 ? pico8_sprite : 1;
    const auto side = [&](int length) { return (length * flags.scale.value_or(1) + unit - 1) / unit * unit; };
    return Size{side(view.width), side(view.height)};
}

Animation bake_as_asked(const Effect& effect, const std::string& name, const SceneFlags& flags, const Order& order) {
    Progress& progress = order.progress;
    const auto warn = [&progress, about = order.clips > 1 ? name + ": " : ""](const std::string& message) {
        progress.say("motes: warning: " + about + message + "\n");
    };
    Diagnostics unused;
    BakeDef def = {.world = world_def(flags, unused),
                   .play = play_options(flags),
                   .wind = flags.wind,
                   .max_size = order.wish.max_size,
                   .time = flags.time,
                   .seek = flags.seek,
                   .seconds = flags.seconds,
                   .fps = flags.fps,
                   .frame_count = order.wish.frames,
                   .loop = order.wish.loop,
                   .palette = flags.palette,
                   .dither = !flags.no_dither,
                   .blur = !flags.no_blur,
                   .colliders = !flags.no_colliders,
                   .outline = order.wish.outline,
                   .progress = [&progress, name](int done, int count) { return progress.update(name, done, count); },
                   .partial_alpha = order.product != Product::gif};
    def.world.log = [warn](const Diagnostic& said) { warn(said.message); };
    def.loop = def.loop && (order.clips == 1 || timing_of(effect, flags).endless); // A sheet can hold both kinds.
    take_from_preview(def, effect, flags, order);
    if (!flags.size && !flags.move && def.move != effect.def().preview.move) {
        warn(def.loop
                 ? "the effect moves in its preview, but must stand still in a loop; for a trail, give the particles a "
                   "`drift`"
                 : "the effect moves in its preview, but stands still in frames for a game unless it is given --move "
                   "and --pan");
    }
    if (order.wish.pico8) {
        suit_pico8(def);
    }
    if (order.product == Product::gif && def.fps > max_gif_fps) {
        warn(fmt::format(
            "browsers play a GIF at up to {0} frames a second, so this has {0} and not {1}; an .apng can have more",
            max_gif_fps, *def.fps));
        def.fps = max_gif_fps;
    }

    Result<Animation> baked = bake(effect, def);
    if (const std::optional<Size> cell = cell_of(order.wish, flags);
        baked && cell && order.wish.pico8 && !def.fps && !def.frame_count) {
        const int cells =
            order.wish.columns.value_or(pico8_sheet.width / cell->width) * (pico8_sheet.height / cell->height);
        if (const int share = cells / static_cast<int>(order.clips); share > 0 && baked.value().frame_count > share) {
            def.frame_count = share;
            baked = bake(effect, def);
        }
    }
    Animation animation = value_or_throw(baked);
    animation.name = name;
    for (const Diagnostic& warning : baked.diagnostics()) {
        warn(warning.message);
    }
    if (order.product == Product::gif && animation.fps > max_gif_fps) {
        const double seconds = animation.frame_count / animation.fps;
        throw BadInput(fmt::format("{} frames in {:.3g} s is {:.3g} a second, and browsers play a GIF at up to {}; ask "
                                   "for at most {} frames, or write an .apng",
                                   animation.frame_count, seconds, animation.fps, max_gif_fps,
                                   static_cast<int>(seconds * max_gif_fps + 1e-6)));
    }
    if (order.product == Product::apng && animation.fps > fastest_apng) {
        warn(fmt::format("browsers play an APNG at up to about {} frames a second, so {:g} will look slow in one",
                         fastest_apng, animation.fps));
    }
    return animation;
}

} // namespace motes::cli
