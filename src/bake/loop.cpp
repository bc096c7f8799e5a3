#include "bake/loop.hpp"

#include "bake/animation.hpp"
#include "bake/capture.hpp"
#include "bake/playback.hpp"
#include "bake/remake.hpp"
#include "base/diagnostics.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace motes::detail::baking {
namespace {

// Seconds. A loop is not made longer than `longest_wish` for the sake of long lives, though it may be to fit its rates.
constexpr double shortest_wish = 2;
constexpr double longest_wish = 8;

// The mean number alive in each emitter, over a while.
Result<std::map<std::string, double>> populations(Plan plan, const Timing& timing) {
    constexpr int samples = 16;
    const double gap = std::clamp(timing.longest_life, shortest_wish, longest_wish) * plan.tick_rate() / samples;
    plan.first_tick = plan.seek_tick =
        static_cast<std::int64_t>(std::min(timing.full_at, longest_warm_up) * plan.tick_rate());
    Playback playback(plan);
    std::map<std::string, double> means;
    for (int sample = 0; sample < samples && playback.run_to({plan.first_tick, sample * gap}); ++sample) {
        for (const Particle& particle : playback.world().particles()) {
            means[std::string(particle.emitter)] += 1.0 / samples;
        }
    }
    return playback.errors().empty() ? Result(means) : Result<std::map<std::string, double>>(playback.errors());
}

} // namespace

Diagnostics lift_limits(Plan& plan, const Timing& timing) {
    Remake remake(plan);
    std::vector<std::size_t> limited;
    for (std::size_t i = 0; i < remake.def.emitters.size(); ++i) {
        // One that replaces its oldest lets every birth in, so it repeats as it is.
        if (!remake.emitter(i).replaces_oldest && std::exchange(remake.def.emitters[i].max_particles, std::nullopt)) {
            limited.push_back(i);
        }
    }
    if (limited.empty()) {
        return {};
    }
    auto wanted = populations(plan, timing);
    if (!wanted) {
        return wanted.diagnostics();
    }
    // Thinning parents thins their children too, so those that are spawned come after, and are counted afresh.
    std::stable_partition(limited.begin(), limited.end(), [&](std::size_t i) { return !remake.is_spawned(i); });
    Plan trial = plan;
    trial.def.world.log = {};
    auto found = wanted;
    for (const std::size_t i : limited) {
        if (i == limited.front() || remake.is_spawned(i)) {
            trial.effect = remake.finish();
            found = populations(trial, timing);
        }
        if (!found) {
            return found.diagnostics();
        }
        const std::string& name = remake.emitter(i).name;
        if (const auto [kept, all] = std::pair(wanted.value()[name], found.value()[name]);
            kept < all * (1 - notable_change)) {
            multiply(remake.def.emitters[i].chance, kept / all);
            plan.warn(Problem::ignored, "to loop, " + in_quotes(name) + " keeps " + rough_text(100 * kept / all) +
                                            "% of its births, in place of its max_particles");
        }
    }
    plan.effect = remake.finish();
    return {};
}

// The shortest that is long enough and changes nothing by much; or else whichever changes least.
int choose_loop_length(const Plan& plan) {
    const Playback playback(plan);
    const double lifetime = playback.world().timing(playback.instance()).longest_life;
    const double wish =
        std::clamp<double>(plan.effect.def().preview.seconds.value_or(lifetime), shortest_wish, longest_wish);
    const auto fewest = static_cast<int>(std::ceil(wish * plan.fps - 1e-6));
    int best = fewest;
    double least_change = HUGE_VAL;
    for (int frames = fewest; frames <= fewest * 3 / 2 && least_change > notable_change; frames += 1 + fewest / 256) {
        const double ticks = frames / plan.fps * plan.tick_rate();
        const double period = std::max(1.0, std::round(ticks));
        // Frames that fall on ticks are the very ones that a game shows.
        double change =
            std::abs(period - ticks) < 1e-6 ? 0 : std::max(std::abs(period / ticks - 1), 1.01 * notable_change);
        for (const Rounding& rounding :
             playback.world().timing(playback.instance(), static_cast<int>(period)).roundings) {
            change = std::max(change, std::abs(rounding.fitted / rounding.wanted - 1));
        }
        if (change < least_change) {
            least_change = change;
            best = frames;
        }
    }
    return best;
}

void report_roundings(Plan& plan, const Timing& timing) {
    const double seconds = plan.def.play.period_ticks / plan.tick_rate();
    const auto tell = [&](const std::string& what, double wanted, double fitted) {
        if (std::abs(fitted / wanted - 1) > notable_change) {
            const std::string change =
                (fitted > wanted ? "+" : "") + rough_text(std::round(100 * (fitted / wanted - 1))) + "%";
            plan.warn(Problem::ignored, "to loop in " + rough_text(seconds) + " s, " + what + " goes from " +
                                            rough_text(wanted) + " to " + rough_text(fitted) + " (" +
                                            (fitted > 0 ? change : "its pattern stands still") + ")");
        }
    };
    tell("the effect's speed", 1, seconds / (plan.frame_count / plan.fps));
    // Emitters that are like each other share a line.
    std::map<std::tuple<std::string, double, double>, std::string> emitters;
    for (const Rounding& rounding : timing.roundings) {
        std::string& names = emitters[{rounding.key, rounding.wanted, rounding.fitted}];
        names += (names.empty() ? "" : ", ") + in_quotes(rounding.emitter);
    }
    for (const auto& [change, names] : emitters) {
        tell("the " + std::get<0>(change) + " of " + names, std::get<1>(change), std::get<2>(change));
    }
}

Diagnostics check_join(Plan& plan) {
    std::vector<Image> ends;
    const auto keep = [&](const Image& frame) {
        ends.push_back(frame);
        return true;
    };
    for (const int frame : {0, plan.frame_count}) {
        if (Diagnostics errors = capture_frames(plan, frame, 1, keep); !errors.empty()) {
            return errors;
        }
    }
    std::size_t unlike = 0;
    for (std::size_t i = 0; i < ends[0].pixels.size(); ++i) {
        unlike += ends[0].pixels[i] != ends[1].pixels[i] ? 1 : 0;
    }
    if (unlike > 0) {
        plan.warn(Problem::ignored,
                  "the loop is not perfect: " + std::to_string(unlike) +
                      " pixels differ where it joins. "
                      "A particle that lives for minutes, a full budget or a custom motion can cause that");
    }
    return {};
}

} // namespace motes::detail::baking
