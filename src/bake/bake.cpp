// Works out a Plan from what the caller has asked for.
#include "bake/animation.hpp"
#include "bake/blank.hpp"
#include "bake/capture.hpp"
#include "bake/color_table.hpp"
#include "bake/loop.hpp"
#include "bake/measure.hpp"
#include "bake/playback.hpp"
#include "bake/trim.hpp"
#include "bake/weather.hpp"
#include "base/diagnostics.hpp"
#include "base/exact.hpp"
#include "base/guard.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <memory>
#include <tuple>
#include <utility>

namespace motes {
namespace detail::baking {
namespace {

constexpr double usual_fps = 30;
constexpr double endless_seconds = 3;
// A loop waits this much longer for what is not endless to pass. What outlasts that is probably meant to stay.
constexpr double longest_passing = 60;

Diagnostics check_def(const BakeDef& def) {
    Diagnostics errors;
    const auto check = [&](std::string_view name, double value, double low, double high) {
        if (!in_range(value, low, high)) {
            errors.push_back({Problem::out_of_range, std::string(name) + " must be from " + number_text(low) + " to " +
                                                         number_text(high) + ", not " + number_text(value)});
        }
    };
    const auto fail_if = [&](bool is_so, const char* message) {
        if (is_so) {
            errors.push_back({Problem::bad_call, message});
        }
    };
    for (const Size size : {def.size.value_or(Size{1, 1}), def.max_size.value_or(Size{1, 1})}) {
        check("a view's width", size.width, 1, limits::canvas_side);
        check("a view's height", size.height, 1, limits::canvas_side);
    }
    check("the least width", def.least_size.width, 0, limits::canvas_side);
    check("the least height", def.least_size.height, 0, limits::canvas_side);
    for (const Vec2 vector : {def.move, def.camera, def.pan}) {
        check("a place or a velocity", vector.x, -limits::number, limits::number);
        check("a place or a velocity", vector.y, -limits::number, limits::number);
    }
    check("the scale", def.scale, 1, limits::canvas_side);
    check("the time", def.time.value_or(0), 0, limits::seek_time);
    check("the length in seconds", def.seconds.value_or(1), 0.001, limits::seek_time);
    check("the greatest length in seconds", def.max_seconds.value_or(1), 0.001, limits::seek_time);
    check("the frames a second", def.fps.value_or(1), least_fps, most_fps);
    check("the number of frames", def.frame_count.value_or(1), 1, max_baked_frames);
    check("the number of colours in a palette", static_cast<double>(def.palette.size()), 0, limits::list_entries);
    fail_if(def.seconds && def.fps && def.frame_count,
            "give at most two of the length, the frames a second and the number of frames");
    fail_if(!def.palette.empty() &&
                std::none_of(def.palette.begin(), def.palette.end(), [](Color it) { return it.a == 255; }),
            "the palette has no opaque colour to draw with");
    fail_if(def.loop && (def.move != Vec2{} || def.pan != Vec2{}),
            "in a loop, neither the effect nor the camera can move; give its particles a drift or a wind instead");
    fail_if(def.loop && def.play.time_scale != 1, "a loop cannot have a time scale");
    return errors;
}

// Draws an Animation's frames, and says once why they are all blank if they are.
class FrameSource {
public:
    FrameSource(Plan plan, bool has_warned) : plan_(std::move(plan)), has_warned_(has_warned) {}

    Diagnostics draw(const FrameSink& take) {
        const Color blank_pixel = blank_pixel_of(plan_.def);
        int blanks = 0;
        Diagnostics errors = capture_frames(plan_, 0, plan_.frame_count, [&](const Image& frame) {
            blanks += is_blank(frame, blank_pixel) ? 1 : 0;
            return take(frame);
        });
        if (!errors.empty() || blanks < plan_.frame_count || !plan_.def.world.log || has_warned_.exchange(true)) {
            return errors;
        }
        const Result<std::string> warning = explain_blank(plan_);
        if (warning) {
            plan_.def.world.log(
                {.problem = Problem::ignored, .message = warning.value(), .severity = Severity::warning});
        }
        return warning.diagnostics();
    }

private:
    Plan plan_;
    std::atomic<bool> has_warned_;
};

class Planner {
public:
    Planner(const Effect& effect, const BakeDef& def) : plan_{effect, def}, def_(plan_.def) {}

    Result<Animation> run() {
        for (const auto step :
             {&Planner::begin, &Planner::prepare_loop, &Planner::choose_start, &Planner::choose_frames,
              &Planner::close_loop, &Planner::choose_view, &Planner::report_on_one_shot}) {
            if (Diagnostics errors = (this->*step)(); !errors.empty()) {
                return errors;
            }
        }
        Animation animation = describe();
        Diagnostics errors = check_animation(animation);
        errors = errors.empty() && def_.loop ? check_join(plan_) : errors;
        return errors.empty() ? Result(std::move(animation), plan_.warnings) : Result<Animation>(errors);
    }

private:
    Diagnostics begin() {
        if (Diagnostics errors = check_def(def_); !errors.empty()) {
            return errors;
        }
        def_.play.keep_alive = false;
        def_.play.layer = 0;
        const Playback playback(plan_);
        timing_ = playback.world().timing(playback.instance());
        if (def_.loop && !timing_.endless) {
            plan_.warn(Problem::ignored, "the effect is a one-shot, which needs no loop");
            def_.loop = false;
        }
        if (std::any_of(def_.palette.begin(), def_.palette.end(), [](Color it) { return it.a != 0 && it.a != 255; })) {
            plan_.warn(Problem::ignored, "the palette has partly transparent colours, which are never used");
        }
        const EffectDef& effect = plan_.effect.def();
        if (has_clear_background(def_) && plan_.darkens() && plan_.lightens()) {
            plan_.warn(Problem::ignored, "over transparency and beside added light, what multiplies or subtracts "
                                         "becomes a grey shadow; a background keeps its colour");
        }
        const auto has_no_edges = [](const EmitterDef& it) { return it.wrap != WrapDef() || it.parallax != Value(1); };
        if (!def_.size && std::any_of(effect.emitters.begin(), effect.emitters.end(), has_no_edges)) {
            const Size most = def_.max_size.value_or(effect.preview.size);
            def_.size = {std::min(effect.preview.size.width, most.width),
                         std::min(effect.preview.size.height, most.height)};
        }
        plan_.size = def_.size.value_or(plan_.size);
        return playback.errors();
    }

    Diagnostics prepare_loop() {
        if (!def_.loop) {
            return {};
        }
        if (plan_.effect.interacts()) {
            return {{Problem::unsupported, "matter and flocks never repeat, so this effect cannot be made to loop"}};
        }
        Diagnostics errors = lift_limits(plan_, timing_);
        tile_weather(plan_);
        return errors;
    }

    std::int64_t ticks_in(double seconds) const { return std::llround(seconds * plan_.tick_rate()); }

    double lead_in() const { return def_.blur ? plan_.effect.blur_lead_in() : 0; }

    Diagnostics choose_start() {
        plan_.first_tick = ticks_in(def_.time.value_or(0));
        if (!def_.time && timing_.endless && def_.play.time_scale > 0 && !plan_.effect.interacts()) {
            const double afterglow = plan_.fade_time();
            plan_.first_tick =
                ticks_in(std::ceil(std::min(timing_.full_at / def_.play.time_scale + afterglow, longest_warm_up)));
            plan_.zero_tick = plan_.first_tick;
            plan_.seek_tick = def_.move == Vec2{} ? plan_.first_tick : 0; // A seek would leave no trail.
        }
        if (def_.seek && (def_.time || timing_.endless)) {
            plan_.seek_tick = std::numeric_limits<std::int64_t>::max();
        }
        return {};
    }

    Diagnostics choose_frames() {
        plan_.fps = def_.fps.value_or(usual_fps);
        const bool has_length = def_.seconds || (def_.frame_count && def_.fps);
        if (has_length || timing_.endless) {
            const double seconds = def_.seconds ? *def_.seconds
                                   : has_length ? def_.frame_count.value_or(1) / plan_.fps
                                   : def_.loop  ? choose_loop_length(plan_) / plan_.fps
                                                : endless_seconds;
            const double frames = def_.frame_count ? *def_.frame_count : std::max(1.0, std::round(seconds * plan_.fps));
            plan_.fps = def_.frame_count && !def_.fps ? frames / seconds : plan_.fps;
            if (Diagnostics errors = set_frames(plan_, frames, plan_.fps); !errors.empty() || timing_.endless) {
                return errors;
            }
        }
        const Result<Trim> trim = has_length ? trim_start(plan_) : trim_both_ends(plan_);
        trim_ = trim ? trim.value() : trim_;
        return trim.diagnostics();
    }

    Diagnostics close_loop() {
        if (!def_.loop) {
            return {};
        }
        const double seconds = plan_.frame_count / plan_.fps;
        if (seconds > limits::period_seconds) {
            return {{Problem::too_large, "a loop can last at most " + number_text(limits::period_seconds) + " s, not " +
                                             rough_text(seconds)}};
        }
        const std::int64_t period = std::max<std::int64_t>(1, ticks_in(seconds));
        plan_.ticks_per_frame = static_cast<double>(period) / plan_.frame_count;
        if (Diagnostics errors = hasten_weather(plan_, seconds); !errors.empty()) {
            return errors;
        }
        def_.play.period_ticks = static_cast<int>(period);
        const Playback playback(plan_);
        const Timing timing = playback.world().timing(playback.instance());
        report_roundings(plan_, timing);

        const double needed = timing.full_at + timing.longest_life;
        const double warm_up = timing.settled_at < needed + longest_passing ? timing.settled_at : needed;
        const std::int64_t start =
            (ticks_in(std::min(warm_up, limits::seek_time / 2) + lead_in()) / period + 1) * period;
        plan_.first_tick = start + ticks_in(def_.time.value_or(0));
        plan_.seek_tick = def_.seek ? plan_.seek_tick : start;
        return playback.errors();
    }

    // An effect that is scaled down to fit can show for less long. Other frames can then need another view.
    Diagnostics choose_view() {
        constexpr int most_tries = 4;
        const float given_scale = def_.play.scale;
        for (int tries = 1; !def_.size; ++tries) {
            Plan fitted = plan_;
            if (Diagnostics errors = fit_view(fitted, given_scale); !errors.empty()) {
                return errors;
            }
            const bool has_shrunk = std::exchange(def_.play.scale, fitted.def.play.scale) != fitted.def.play.scale;
            if (has_shrunk && !timing_.endless && tries < most_tries) {
                if (Diagnostics errors = choose_frames(); !errors.empty()) {
                    return errors;
                }
            }
            if (std::tie(plan_.first_tick, plan_.frame_count, plan_.ticks_per_frame) ==
                std::tie(fitted.first_tick, fitted.frame_count, fitted.ticks_per_frame)) {
                plan_ = std::move(fitted);
                break;
            }
        }
        return {};
    }

    Diagnostics report_on_one_shot() {
        if (trim_.is_cut && !def_.max_seconds) {
            plan_.warn(Problem::too_large, "the effect has not finished after " + number_text(longest_one_shot) +
                                               " s, and is cut there; give a length for more");
        }
        if (!trim_.is_blank) {
            return {};
        }
        const Result<std::string> warning = explain_blank(plan_);
        if (warning) {
            plan_.warn(Problem::ignored, warning.value());
        }
        return warning.diagnostics();
    }

    Animation describe() const {
        const auto along = [](float point, float center, int size) {
            const int middle = size / 2;
            return point - std::floor(center) + static_cast<float>(middle);
        };
        const Vec2 place = plan_.position_at({plan_.first_tick});
        const Vec2 camera = plan_.camera_at({plan_.first_tick});
        const bool is_light = !plan_.uses({Blend::normal, Blend::multiply, Blend::screen, Blend::subtract});
        const bool is_stain = plan_.darkens() && !plan_.lightens() && !plan_.uses({Blend::normal, Blend::subtract});

        std::vector<Color> palette = def_.palette;
        if (!palette.empty() && has_clear_background(def_)) {
            add_clear_entry(palette);
        }
        return {.width = plan_.size.width,
                .height = plan_.size.height,
                .scale = def_.scale,
                .frame_count = plan_.frame_count,
                .fps = plan_.fps,
                .anchor = {along(place.x, camera.x, plan_.size.width), along(place.y, camera.y, plan_.size.height)},
                .loops = timing_.endless,
                .blend = is_light   ? Blend::add
                         : is_stain ? Blend::multiply
                                    : Blend::normal,
                .background = background_of(def_),
                .palette = std::move(palette),
                .draw = [source = std::make_shared<FrameSource>(plan_, trim_.is_blank)](const FrameSink& take) {
                    return unless_out_of_memory({}, [&] { return source->draw(take); });
                }};
    }

    Plan plan_;
    BakeDef& def_;
    Timing timing_;
    Trim trim_;
};

} // namespace
} // namespace detail::baking

Result<Animation> bake(const Effect& effect, const BakeDef& def) {
    return detail::unless_out_of_memory({}, [&] { return detail::baking::Planner(effect, def).run(); });
}

} // namespace motes
