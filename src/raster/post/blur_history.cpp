#include "raster/post/blur_history.hpp"

#include "base/exact.hpp"

namespace motes::detail {
namespace {

// A time that misses a step by less than this is rounding.
constexpr double step_tolerance = 1e-3;
constexpr int largest_zoomed_radius = 255;
// A narrower gap in a picture is not worth parting it at.
constexpr std::int64_t least_gap = 12;

// Over its whole time the share that is kept comes to a sixteenth, and the steady loss takes that. The first makes an
// old picture matter ever less to one that is being fed, and the second gives flames an edge.
Fade fade_over(std::int64_t steps) {
    const double kept = steps > 0 ? power_of_two(-4.0 / static_cast<double>(steps)) : 0;
    return {static_cast<std::uint16_t>(kept * 65536), static_cast<Level>(std::ceil(full_level * (1 - kept) / 15))};
}

std::int64_t nearest_whole(double number) {
    return static_cast<std::int64_t>(std::floor(number + 0.5));
}

// Adds a band of rows, parted at the columns that are clear.
void add_band(const Island& island, int planes, const Cells& band, std::vector<Cells>& parts) {
    if (band.right - band.left < 8 * least_gap) {
        parts.push_back(band);
        return;
    }
    std::vector<Level> any(width_of(band));
    for (int plane = 0; plane < planes; ++plane) {
        for (std::int64_t y = band.top; y < band.bottom; ++y) {
            std::transform(any.begin(), any.end(), island.at(plane, band.left, y), any.begin(), std::bit_or<Level>());
        }
    }
    parts.push_back({band.left, band.top, band.left, band.bottom});
    for (std::int64_t x = band.left; x < band.right; ++x) {
        if (any[static_cast<std::size_t>(x - band.left)] != 0) {
            if (x - parts.back().right > least_gap) {
                parts.push_back({x, band.top, x, band.bottom});
            }
            parts.back().right = x + 1;
        }
    }
}

// Two fires that a spark once joined must come apart again, or the ground between them would be worked on for ever.
void find_parts(const BlurKernels& kernels, int planes, BlurHistory::Picture& picture) {
    picture.parts.clear();
    for (const Island& island : picture.islands.all()) {
        const Cells& area = island.area;
        Cells band;
        for (std::int64_t y = area.top; y < area.bottom; ++y) {
            Cells row;
            for (int plane = 0; plane < planes; ++plane) {
                const auto [first, end] = kernels.used(island.at(plane, area.left, y), width_of(area));
                row = row.joined({area.left + static_cast<std::int64_t>(first), y,
                                  area.left + static_cast<std::int64_t>(end), y + 1});
            }
            if (!row.empty() && !band.empty() && y - band.bottom > least_gap) {
                add_band(island, planes, std::exchange(band, {}), picture.parts);
            }
            band = band.joined(row);
        }
        if (!band.empty()) {
            add_band(island, planes, band, picture.parts);
        }
    }
    std::sort(picture.parts.begin(), picture.parts.end(),
              [](const Cells& a, const Cells& b) { return std::pair(a.left, a.top) < std::pair(b.left, b.top); });
}

} // namespace

// Fading never quite wipes out the rounding that an old picture leaves in one that is still being fed. So that the
// past stops mattering altogether, there are two tracks, which are emptied in turn. The older is shown: all that it has
// forgotten would by then be under a 256th of what it was.
std::int64_t BlurHistory::age_of_track(std::size_t track, std::int64_t step) const {
    const std::int64_t period = pass_->period();
    return period == 0 ? 0 : ((step + static_cast<std::int64_t>(track) * period / 2) % period + period) % period;
}

const BlurHistory::Picture& BlurHistory::shown() const {
    return tracks_[age_of_track(0, step_.value_or(0)) < pass_->period() / 2 ? 1 : 0].latest;
}

bool BlurHistory::run_step(std::int64_t number, const TexelGrid& grid, Track& track, Workshop& workshop) const {
    const BlurKernels kernels(grid.target);
    const auto texels_moved = [&](float speed) {
        const auto reached = [&](std::int64_t steps) {
            return nearest_whole(static_cast<double>(steps) * speed * grid.scale / Blur::steps_per_second);
        };
        return reached(number) - reached(number - 1);
    };
    const std::int64_t across = texels_moved(pass_->def.drift.x);
    const std::int64_t down = texels_moved(pass_->def.drift.y);
    const auto kept_of = [&](const Cells& part) { return moved(part, across, down).within(grid.clip); };
    const auto radius = static_cast<int>(
        std::min<std::int64_t>(nearest_whole(pass_->def.radius * double{grid.scale}), largest_zoomed_radius));

    workshop.clusters.clear();
    for (const Cells& part : track.past.parts) {
        workshop.clusters.add(kept_of(part).empty() ? Cells() : grown(kept_of(part), radius + 1).within(grid.clip));
    }
    for (const DrawnMarks::Patch& patch : workshop.marks.patches()) {
        workshop.clusters.add(grown(patch.area, radius + 1).within(grid.clip));
    }
    Islands& next = track.latest.islands;
    if (!next.reset(workshop.clusters.boxes(), planes())) {
        return false;
    }
    // A row is written past its end and then cleared, which does no harm since the parts go from left to right.
    const Fade fade = fade_over(pass_->memory());
    for (const Cells& part : track.past.parts) {
        const Cells kept = kept_of(part);
        if (kept.empty()) {
            continue;
        }
        const Island& from = track.past.islands.holding(part);
        const Island& to = next.holding(kept);
        for (int plane = 0; plane < planes(); ++plane) {
            for (std::int64_t y = kept.top; y < kept.bottom; ++y) {
                Level* const row = to.at(plane, kept.left, y);
                kernels.fade(row, from.at(plane, kept.left - across, y - down), width_of(kept), fade);
                std::fill_n(row + width_of(kept), level_padding, 0);
            }
        }
    }
    workshop.marks.cover(kernels, next, planes());
    for (const Island& island : next.all()) {
        for (int plane = 0; plane < planes(); ++plane) {
            if (!smooth(kernels, island, plane, radius, workshop.spare)) {
                return false;
            }
        }
    }
    find_parts(kernels, planes(), track.latest);
    return true;
}

// About the world's origin.
bool BlurHistory::rescale(double factor, const Cells& clip, Picture& picture) const {
    const auto scaled = [&](const Cells& part) {
        const auto edge = [&](std::int64_t at) { return nearest_whole(static_cast<double>(at) * factor); };
        return Cells{edge(part.left), edge(part.top), edge(part.right), edge(part.bottom)}.within(clip);
    };
    const auto source = [&](std::int64_t at, std::int64_t first, std::int64_t end) {
        return std::clamp(static_cast<std::int64_t>(std::floor((static_cast<double>(at) + 0.5) / factor)), first,
                          end - 1);
    };
    std::erase_if(picture.parts, [&](const Cells& part) { return scaled(part).empty(); });
    Picture made;
    std::transform(picture.parts.begin(), picture.parts.end(), std::back_inserter(made.parts), scaled);
    if (!made.islands.reset(made.parts, planes())) {
        return false;
    }
    for (std::size_t k = 0; k < made.parts.size(); ++k) {
        const Cells& old = picture.parts[k];
        const Island& from = picture.islands.holding(old);
        const Island& to = made.islands.all()[k];
        for (int plane = 0; plane < planes(); ++plane) {
            for (std::int64_t y = to.area.top; y < to.area.bottom; ++y) {
                for (std::int64_t x = to.area.left; x < to.area.right; ++x) {
                    *to.at(plane, x, y) =
                        *from.at(plane, source(x, old.left, old.right), source(y, old.top, old.bottom));
                }
            }
        }
    }
    picture = std::move(made);
    return true;
}

bool BlurHistory::update(double time, const TexelGrid& grid, Workshop& workshop) {
    const auto due = static_cast<std::int64_t>(std::ceil(time * Blur::steps_per_second - step_tolerance));
    if (step_ && std::abs(due - *step_) > pass_->memory()) {
        clear();
    }
    // A small step back, as in rollback, is waited out.
    const std::int64_t now = std::max(due, step_.value_or(due));
    const std::int64_t last = std::exchange(step_, now).value_or(now - 1);
    const double growth = double{grid.scale} / std::exchange(scale_, grid.scale);
    bool ok = true;
    for (std::size_t t = 0; t < (pass_->memory() > 0 ? 2U : 1U); ++t) {
        Track& track = tracks_[t];
        ok = ok && (growth == 1 || rescale(growth, grid.clip, now > last ? track.latest : track.past));
        for (std::int64_t number = std::min(last + 1, now); number <= now && ok; ++number) {
            if (number > last) {
                std::swap(track.past, track.latest);
            }
            if (age_of_track(t, number) == 0) {
                track.past.parts.clear();
            }
            ok = run_step(number, grid, track, workshop);
        }
    }
    if (!ok) {
        clear();
    }
    return ok;
}

void BlurHistory::clear() {
    step_.reset();
    for (Track& track : tracks_) {
        track.past.parts.clear();
        track.latest.parts.clear();
    }
}

bool BlurHistory::copy_from(const BlurHistory& other) {
    step_ = other.step_;
    scale_ = other.scale_;
    const auto copy = [](Picture& to, const Picture& from) {
        to.parts = from.parts;
        return to.islands.copy_from(from.islands);
    };
    for (std::size_t t = 0; t < tracks_.size(); ++t) {
        if (!copy(tracks_[t].past, other.tracks_[t].past) || !copy(tracks_[t].latest, other.tracks_[t].latest)) {
            clear();
            return false;
        }
    }
    return true;
}

void BlurHistory::show(const Cells& area, Target target, Color* pixels, std::uint16_t* entries,
                       std::size_t pitch) const {
    const BlurKernels kernels(target);
    const Island& island = shown().islands.holding(area);
    const std::size_t width = width_of(area);
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
        const std::size_t first = static_cast<std::size_t>(y - area.top) * pitch;
        const auto row = [&](int plane) { return island.at(plane, area.left, y); };
        if (!pass_->ramp) {
            kernels.pack(pixels + first, row(0), row(1), row(2), row(3), width);
            continue;
        }
        const auto color_at = [&ramp = *pass_->ramp](Level heat) {
            return byte_of(heat) > 0 ? ramp[byte_of(heat)] : SourceColor{{0, 0, 0, 0}};
        };
        std::transform(row(0), row(0) + width, pixels + first, [&](Level heat) { return color_at(heat).color; });
        if (pass_->filter() == Filter::nearest) {
            std::transform(row(0), row(0) + width, entries + first, [&](Level heat) { return color_at(heat).entry; });
        }
    }
}

} // namespace motes::detail
