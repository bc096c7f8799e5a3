#include "commands.hpp"
#include "scene.hpp"

#include <motes/bake.hpp>

#include <fmt/format.h>

#include <cmath>

namespace motes::cli {
namespace {

constexpr double default_fps = 30;
constexpr double endless_seconds = 3;
constexpr double longest_one_shot = 10;
constexpr double most_frames = 100000;

double natural_length(const Effect& effect, const SceneFlags& flags, const PreviewDef& preview) {
    if (flags.seconds || preview.seconds) {
        return flags.seconds.value_or(preview.seconds.value_or(0));
    }
    Scene scout(effect, flags, {}, flags.tick_rate);
    for (int tick = 1; tick <= longest_one_shot * flags.tick_rate; ++tick) {
        scout.run_to(tick / flags.tick_rate);
        if (scout.has_finished()) {
            return tick / flags.tick_rate;
        }
    }
    return endless_seconds;
}

} // namespace

void render(const std::string& name, const std::string& output, const SceneFlags& flags) {
    const bool is_gif = lower_case(output).ends_with(".gif");
    if (!is_gif && !lower_case(output).ends_with(".png")) {
        throw BadUsage(fmt::format("-o: the file's name must end in .gif or .png, not \"{}\"", output));
    }
    const Effect effect = open_effect(name, flags, !flags.size);
    Staging staging(effect.def(), flags);
    const PreviewDef& preview = staging.preview;
    if (std::max(preview.size.width, preview.size.height) * preview.scale > largest_side) {
        throw BadInput(fmt::format("{}x{} at scale {} is more than {} pixels a side", preview.size.width,
                                   preview.size.height, preview.scale, largest_side));
    }

    const double fps = flags.fps.value_or(is_gif ? default_fps : flags.tick_rate);
    Scene scene(effect, flags, preview.move, fps);
    Canvas canvas = staging.make_canvas(preview.size.width, preview.size.height);
    DrawList list;
    const auto draw_at = [&](double time) -> const DrawList& {
        const float between_ticks = scene.run_to(time);
        const Vec2 center = moved(preview.camera, preview.pan, time);
        scene.world().draw(
            {.center = center, .width = canvas.width(), .height = canvas.height(), .between_ticks = between_ticks},
            list);
        scene.throw_refusals();
        return list;
    };
    const auto picture_at = [&](double time) {
        staging.lead_up_to(time, draw_at);
        return enlarge(staging.paint(canvas, draw_at(time), time), preview.scale);
    };

    OutputFile file(output);
    if (!is_gif) {
        const double time = flags.time     ? *flags.time
                            : preview.time ? *preview.time
                                           : natural_length(effect, flags, preview) / 2;
        file.commit(write_png(picture_at(scene.nearest_tick(time)), file.sink()));
        return;
    }
    const double frames = std::max(1.0, std::round(natural_length(effect, flags, preview) * fps));
    if (frames > most_frames) {
        throw BadUsage(fmt::format("that is {} frames, and a GIF can have at most {}", frames, most_frames));
    }
    if (fps > max_gif_fps) {
        fmt::print(stderr, "motes: warning: browsers play a GIF at up to {} frames a second, so {} will look slow\n",
                   max_gif_fps, fps);
    }
    const double start = scene.nearest_tick(flags.time.value_or(0));
    file.commit(write_gif(
        static_cast<int>(frames), fps, [&](int frame) { return picture_at(start + frame / fps); }, file.sink()));
}

} // namespace motes::cli
