// Whether a frame shows something depends on the view, the blend mode, the background, the palette and the blur. So
// frames are drawn to find out, but only a few at each end.
#include "bake/trim.hpp"

#include "bake/capture.hpp"
#include "bake/measure.hpp"
#include "base/text.hpp"

#include <cmath>

namespace motes::detail::baking {
namespace {

using Found = Result<std::optional<int>>;

// Each search starts with so many frames, and then takes in more, each time by this factor.
constexpr int first_search = 8;
constexpr int search_growth = 4;

Found search_view(Plan plan, int from, End end) {
    plan.def.world.log = {};
    if (const Diagnostics errors = plan.def.size ? Diagnostics() : fit_view_roughly(plan); !errors.empty()) {
        return errors;
    }
    return find_shown_frame(plan, from, end);
}

Plan with_every_tick(Plan plan, int count) {
    plan.frame_count = count;
    plan.ticks_per_frame = 1;
    return plan;
}

Found last_shown_frame(Plan plan) {
    for (int count = first_search; plan.frame_count > 0; count *= search_growth) {
        const int from = std::max(0, plan.frame_count - count);
        if (Found found = search_view(plan, from, End::last); !found || found.value()) {
            return found;
        }
        plan.frame_count = from;
    }
    return std::optional<int>();
}

int rounded_up(double count) {
    constexpr double most = 1 << 28; // So that a search can count past it.
    return static_cast<int>(std::clamp(std::ceil(count - 1e-6), 1.0, most));
}

// Returns whether anything ever shows.
Result<bool> start_at_first_shown_tick(Plan& plan) {
    plan.first_tick = 0;
    // Nearly every effect shows at once, and need not be played to its end for this.
    Found found = search_view(with_every_tick(plan, first_search), 0, End::first);
    if (found && !found.value()) {
        const Result<double> end = ticks_to_the_end(plan, longest_one_shot * plan.tick_rate());
        if (!end) {
            return end.diagnostics();
        }
        const int all = rounded_up(end.value());
        for (int from = first_search; from < all && found && !found.value(); from *= search_growth) {
            found = search_view(with_every_tick(plan, std::min(all, from * search_growth)), from, End::first);
        }
    }
    if (!found) {
        return found.diagnostics();
    }
    plan.first_tick = found.value().value_or(0);
    return found.value().has_value();
}

Result<bool> shows_at_both_ends(Plan plan) {
    const Found last = search_view(plan, plan.frame_count - 1, End::last);
    plan.frame_count = 1;
    const Found first = last && last.value() ? search_view(plan, 0, End::first) : last;
    return first ? Result(first.value().has_value()) : Result<bool>(first.diagnostics());
}

// Of only a few frames, none should be spent on the speck that an effect starts as, or on the last trace of it. So each
// stands a quarter of the way into its share of the time, unless that puts an end in a gap.
Diagnostics spread_frames(Plan& plan, int count, int ticks) {
    const std::int64_t start = plan.first_tick;
    Diagnostics errors = set_frames(plan, count, count * plan.tick_rate() / ticks);
    if (!plan.def.time) {
        plan.first_tick += std::max<std::int64_t>(0, std::llround(plan.ticks_per_frame / 4) - 1);
    }
    const Result<bool> shows = errors.empty() ? shows_at_both_ends(plan) : Result<bool>(errors);
    if (!shows || shows.value()) {
        return shows.diagnostics();
    }
    plan.first_tick = start;
    if (count > 1 && ticks > 1) {
        return set_frames(plan, count, (count - 1) * plan.tick_rate() / (ticks - 1));
    }
    plan.ticks_per_frame = 0;
    return {};
}

} // namespace

Diagnostics set_frames(Plan& plan, double count, double fps) {
    if (count > max_baked_frames) {
        return {{Problem::too_large, "that is " + number_text(count) + " frames, and an animation can have at most " +
                                         std::to_string(max_baked_frames)}};
    }
    plan.frame_count = static_cast<int>(count);
    plan.fps = fps;
    plan.ticks_per_frame = plan.tick_rate() / fps;
    return {};
}

Result<Trim> trim_start(Plan& plan) {
    const Result<bool> shows = plan.def.time ? Result(true) : start_at_first_shown_tick(plan);
    return shows ? Result(Trim{.is_blank = !shows.value()}) : Result<Trim>(shows.diagnostics());
}

Result<Trim> trim_both_ends(Plan& plan) {
    const Result<Trim> start = trim_start(plan);
    const double most = plan.def.max_seconds.value_or(longest_one_shot) * plan.tick_rate();
    const Result<double> end = start ? ticks_to_the_end(plan, most) : Result<double>(start.diagnostics());
    if (!end) {
        return end.diagnostics();
    }
    const int ticks = rounded_up(end.value());
    const std::optional<int> count = plan.def.frame_count;
    Diagnostics errors = count ? set_frames(plan, *count, *count * plan.tick_rate() / ticks)
                               : set_frames(plan, rounded_up(ticks / plan.tick_rate() * plan.fps), plan.fps);
    const Found last = !errors.empty()          ? Found(errors)
                       : start.value().is_blank ? Found(std::optional<int>())
                                                : last_shown_frame(count ? with_every_tick(plan, ticks) : plan);
    if (!last) {
        return last.diagnostics();
    }
    const std::optional<int> last_shown = last.value();
    if (last_shown && count) {
        errors = spread_frames(plan, *count, *last_shown + 1);
    } else if (last_shown) {
        plan.frame_count = *last_shown + 1;
    }
    return errors.empty() ? Result(Trim{.is_blank = !last_shown, .is_cut = end.value() >= most}) : Result<Trim>(errors);
}

} // namespace motes::detail::baking
