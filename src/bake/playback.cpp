#include "bake/playback.hpp"

#include <cmath>
#include <limits>

namespace motes::detail::baking {
namespace {

// A moment that misses a tick or a step by less than this is on it.
constexpr double moment_tolerance = 1e-6;

std::int64_t tick_before(Moment moment) {
    return moment.tick + static_cast<std::int64_t>(std::floor(moment.later + moment_tolerance));
}

double ticks_to_run(Moment moment) {
    return std::ceil(moment.later - moment_tolerance);
}

} // namespace

Playback::Playback(const Plan& plan)
    : plan_(plan), seek_tick_(plan.seek_tick), compositor_({.log = [this](const Diagnostic& said) {
          errors_.push_back({said.problem, "there is not enough memory for the effect's blur or materials"});
      }}) {
    start();
}

void Playback::start() {
    WorldDef def = plan_.def.world;
    def.axes = {};
    def.log = [this](const Diagnostic& said) {
        if (said.severity == Severity::error) {
            errors_.push_back(said);
        } else if (plan_.def.world.log) {
            plan_.def.world.log(said);
        }
    };
    world_ = World(def);
    world_.set_wind(plan_.def.wind);
    for (const ColliderDef& collider :
         preview_colliders(plan_.def.colliders ? plan_.effect.def().preview : PreviewDef(), plan_.def.play.scale)) {
        world_.add_collider(collider);
    }
    PlayOptions options = plan_.def.play;
    options.position = plan_.position_at({});
    options.velocity = plan_.def.move == Vec2{} ? options.velocity : plan_.def.move;
    instance_ = world_.play(plan_.effect, options);
    tick_ = 0;
}

bool Playback::report(int done, int count) {
    done_ = done;
    count_ = count;
    if (errors_.empty() && plan_.def.progress && !plan_.def.progress(done, count)) {
        const std::string how_far =
            count > 0 ? " after " + std::to_string(done) + " of " + std::to_string(count) + " frames" : "";
        errors_.push_back({Problem::cancelled, "stopped" + how_far});
    }
    return errors_.empty();
}

bool Playback::run_to(Moment moment) {
    if (const std::int64_t jump = std::min(tick_before(moment), seek_tick_);
        tick_ == 0 && jump > 0 && errors_.empty()) {
        tick_ = jump;
        world_.teleport(instance_, plan_.position_at({tick_}));
        world_.seek(instance_, static_cast<double>(tick_) / plan_.tick_rate() * plan_.def.play.time_scale);
    }
    for (const auto end = moment.tick + static_cast<std::int64_t>(ticks_to_run(moment));
         tick_ < end && report(done_, count_);) {
        world_.move(instance_, plan_.position_at({++tick_}));
        world_.step();
    }
    world_.move(instance_, plan_.position_at(moment)); // Local particles are drawn where the instance is now.
    return errors_.empty();
}

bool Playback::draw_list(Moment moment, Size size) {
    if (run_to(moment)) {
        const double early = ticks_to_run(moment) - moment.later;
        world_.draw({.center = plan_.camera_at(moment),
                     .width = size.width,
                     .height = size.height,
                     .between_ticks = early < moment_tolerance ? 1 : static_cast<float>(1 - early),
                     .blur = plan_.def.blur},
                    list_);
    }
    return errors_.empty();
}

bool Playback::compose(Moment moment, Size size) {
    const double time = (static_cast<double>(moment.tick - blur_zero_.value_or(0)) + moment.later) / plan_.tick_rate();
    if (draw_list(moment, size)) {
        calls_ = compositor_.compose(list_, {.time = time});
    }
    return errors_.empty();
}

bool Playback::draw(Moment moment, Size size) {
    if (!plan_.has_blur()) {
        return compose(moment, size);
    }
    // How a blur rounds depends on its clock, so in a loop that starts again with each period.
    const int period = plan_.def.play.period_ticks;
    const std::int64_t zero = period > 0 ? tick_before(moment) / period * period : 0;
    if (blur_zero_ != zero) {
        if (blur_zero_) {
            seek_tick_ = std::numeric_limits<std::int64_t>::max();
            start();
        }
        blur_zero_ = zero;
        next_blur_step_ = std::ceil(static_cast<double>(-zero) / plan_.tick_rate() * Blur::steps_per_second);
    }
    const double ticks_per_step = plan_.tick_rate() / Blur::steps_per_second;
    const double last =
        std::ceil((static_cast<double>(moment.tick - zero) + moment.later) / ticks_per_step - moment_tolerance);
    next_blur_step_ =
        std::max(next_blur_step_, last - std::round(plan_.effect.blur_lead_in() * Blur::steps_per_second));
    while (next_blur_step_ < last && compose({zero, next_blur_step_ * ticks_per_step}, size)) {
        ++next_blur_step_;
    }
    return compose(moment, size);
}

} // namespace motes::detail::baking
