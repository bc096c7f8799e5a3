#include "effect/sprites/stages.hpp"

#include "base/ramp_table.hpp"
#include "effect/sprites/dissolve_order.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

constexpr std::uint64_t moderate_pixels = 3 << 20;
constexpr std::uint64_t fewest_stages = 8;
constexpr std::uint64_t most_frames = 65536;

float value_at(const Treatment::Track& track, std::uint32_t stage, std::uint32_t count) {
    const std::size_t last = track.values.size() - 1;
    const float place = static_cast<float>(stage * last) / static_cast<float>(std::max(count - 1, 1U));
    const std::size_t before = std::min(static_cast<std::size_t>(place), last);
    const float rise = track.values[std::min(before + 1, last)] - track.values[before];
    return track.values[before] + rise * (place - static_cast<float>(before));
}

// `share` is from 0 to 1.
Color faded(Color color, float share) {
    const auto level = static_cast<std::uint8_t>(static_cast<int>(510 * share + 1) / 2);
    return level == 255 ? color : times(color, {level, level, level, level});
}

// One frame, with what its stages have in common.
class StagePainter {
public:
    StagePainter(const Cutout& frame, const Treatment& treatment, const RampTable* ramp, Filter filter)
        : treatment_(treatment), ramp_(ramp),
          is_smooth_(filter == Filter::linear), image_{frame.region.width, frame.region.height}, shades_(image_) {
        for (int y = 0; y < image_.height; ++y) {
            for (int x = 0; x < image_.width; ++x) {
                const Color color = image_.pixels.emplace_back(frame.at(x, y));
                shades_.values.push_back(static_cast<float>(54 * color.r + 183 * color.g + 19 * color.b) / 256);
                if (frame.palette_indices != nullptr) {
                    entries_.push_back(frame.palette_indices[frame.index_of(x, y)]);
                }
            }
        }
        shades_.find_slopes();
    }

    void choose_pattern(std::uint32_t seed) {
        if (treatment_.dissolve) {
            order_ = dissolve_order(image_, *treatment_.dissolve, seed);
        }
    }

    Cutout body(float amount, float brightness, Darkroom& darkroom) const {
        Image image = image_;
        std::vector<std::uint16_t> entries = entries_;
        if (ramp_ != nullptr) {
            entries.resize(is_smooth_ ? 0 : image.pixels.size());
        }
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            Color& color = image.pixels[i];
            const float share = color.a == 0 ? 0 : left_of(i, amount, 0) * softness_at(i);
            if (ramp_ != nullptr && share > 0) {
                const int place = std::min(static_cast<int>(shades_.values[i] * brightness + 0.499F), 255);
                const int reach = is_smooth_ ? static_cast<int>(shades_.slopes[i] * brightness / 2) : 0;
                color = times(ramp_->around(place, reach), {color.a, color.a, color.a, color.a});
                if (!is_smooth_) {
                    entries[i] = (*ramp_)[static_cast<std::size_t>(place)].entry;
                }
            }
            color = faded(color, share);
        }
        return darkroom.keep(std::move(image), std::move(entries));
    }

    Cutout edge(float amount, Darkroom& darkroom) const {
        Image image = image_;
        const float width = treatment_.dissolve.value_or(DissolveDef()).edge;
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            if (const std::uint8_t alpha = image.pixels[i].a; alpha > 0) {
                image.pixels[i] =
                    faded({alpha, alpha, alpha, alpha}, left_of(i, amount, 0) * (1 - left_of(i, amount, width)));
            }
        }
        return darkroom.keep(std::move(image));
    }

private:
    // The share of a texel that lies at least `behind` the front. That starts far enough back for none of its edge or
    // its fading to show. With the linear filter it is never under a texel wide.
    float left_of(std::size_t texel, float amount, float behind) const {
        if (!treatment_.dissolve || amount <= 0 || amount >= 1) {
            return !treatment_.dissolve || amount <= 0 ? 1 : 0;
        }
        const float softness = treatment_.dissolve->softness;
        const float start = -softness / 2 - treatment_.dissolve->edge;
        const float past = order_.values[texel] - (start + (1 + softness / 2 - start) * amount + behind);
        const float width = std::max({softness, is_smooth_ ? order_.slopes[texel] : 0, 1e-6F});
        return std::clamp(past / width + 0.5F, 0.0F, 1.0F);
    }

    float softness_at(std::size_t texel) const {
        if (treatment_.ribbon_softness == 0) {
            return 1;
        }
        const auto row = static_cast<int>(texel / static_cast<std::size_t>(image_.width));
        const float inside = static_cast<float>(2 * std::min(row, image_.height - 1 - row)) /
                             static_cast<float>(std::max(image_.height - 2, 1));
        const float share = std::min(inside / treatment_.ribbon_softness, 1.0F);
        return share * share * (3 - 2 * share);
    }

    const Treatment& treatment_;
    const RampTable* ramp_;
    bool is_smooth_;
    Image image_;
    std::vector<std::uint16_t> entries_;
    TexelField shades_; // From 0 to 255.
    TexelField order_{Image()};
};

} // namespace

Stages plan_stages(const Treatment& treatment, std::size_t frames, std::uint64_t pixels) {
    const bool has_edge = treatment.dissolve && treatment.dissolve->edge > 0;
    const bool has_holes = treatment.dissolve && treatment.dissolve->by == DissolveBy::noise;
    Stages stages = {.patterns = {has_holes && frames == 1 && 4 * fewest_stages * pixels <= moderate_pixels ? 4U : 1U},
                     .follows_life = treatment.follows_life};
    const std::uint64_t copies = std::uint64_t{stages.patterns.count} * (has_edge ? 2 : 1);
    const auto room = static_cast<std::uint32_t>(std::min(
        std::max<std::uint64_t>(moderate_pixels / (copies * pixels), fewest_stages), most_frames / (copies * frames)));
    const bool dissolves = treatment.follows_life || treatment.amounts.values.size() > 1;
    const bool cools = !treatment.follows_life && treatment.brightnesses.values.size() > 1;
    if (dissolves && cools) {
        stages.brightnesses.count = std::clamp(static_cast<std::uint32_t>(std::sqrt(room / 2)), 2U, 12U);
    } else if (cools) {
        stages.brightnesses.count = std::min(room, 32U);
    }
    stages.amounts.count = dissolves ? std::min(room / stages.brightnesses.count, 32U) : 1;
    auto stride = static_cast<std::uint32_t>(frames);
    for (Stages::Axis* const axis : {&stages.patterns, &stages.amounts, &stages.brightnesses}) {
        axis->stride = std::exchange(stride, stride * axis->count);
    }
    stages.to_edge = has_edge ? stride : 0;
    stages.amount_range = {treatment.amounts.values.front(), treatment.amounts.values.back()};
    stages.brightness_range = {treatment.brightnesses.values.front(), treatment.brightnesses.values.back()};
    return stages;
}

std::vector<Cutout> paint_stages(std::span<const Cutout> frames, std::span<const std::uint32_t> clips,
                                 const Treatment& treatment, const Stages& stages, Filter filter,
                                 std::span<const Color> palette, Darkroom& darkroom) {
    const std::optional<RampTable> ramp =
        treatment.colors ? std::optional(RampTable(*treatment.colors, palette)) : std::nullopt;
    std::vector<Cutout> painted(std::size_t{stages.brightnesses.stride} * stages.brightnesses.count + stages.to_edge);
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        StagePainter painter(frames[frame], treatment, ramp ? &*ramp : nullptr, filter);
        for (std::uint32_t pattern = 0; pattern < stages.patterns.count; ++pattern) {
            painter.choose_pattern(clips[frame] + pattern);
            for (std::uint32_t a = 0; a < stages.amounts.count; ++a) {
                const float amount = value_at(treatment.amounts, a, stages.amounts.count);
                const Cutout edge = stages.to_edge > 0 ? painter.edge(amount, darkroom) : Cutout();
                for (std::uint32_t b = 0; b < stages.brightnesses.count; ++b) {
                    const float brightness = stages.follows_life
                                                 ? value_at(treatment.brightnesses, a, stages.amounts.count)
                                                 : value_at(treatment.brightnesses, b, stages.brightnesses.count);
                    const std::uint32_t step =
                        pattern * stages.patterns.stride + a * stages.amounts.stride + b * stages.brightnesses.stride;
                    painted[frame + step + stages.to_edge] = edge;
                    painted[frame + step] = painter.body(amount, brightness, darkroom);
                }
            }
        }
    }
    return painted;
}

} // namespace motes::detail
