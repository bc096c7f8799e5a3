#include "framing.hpp"

#include <motes/world.hpp>

#include <algorithm>
#include <cmath>

namespace motes::cli {
namespace {

constexpr double ticks_per_second = 20;
constexpr int most_ticks = 80;
constexpr float longest_side = 1280;
constexpr float step = 32;

struct Extent {
    float middle = 0;
    int length = 256;
};

// A few strays do not count. The origin stays in the middle unless that would waste much of the view.
Extent extent_of(std::vector<float> edges) {
    if (edges.empty()) {
        return {};
    }
    std::sort(edges.begin(), edges.end());
    const float low = std::max(edges[edges.size() / 200], -1e6F);
    const float high = std::min(edges[edges.size() - 1 - edges.size() / 200], 1e6F);
    const float middle = std::abs(low + high) < (high - low) / 4 ? 0 : std::round((low + high) / 16) * 8;
    const float length = 2.1F * std::max(high - middle, middle - low);
    if (length > longest_side) {
        return {std::round(std::clamp(edges[edges.size() / 2], -1e6F, 1e6F) / 8) * 8, static_cast<int>(longest_side)};
    }
    return {middle, static_cast<int>(std::max(std::ceil(length / step), 2.0F) * step)};
}

} // namespace

PreviewDef frame_effect(const Effect& effect) {
    World world({.tick_rate = ticks_per_second, .max_particles = 20000, .log = {}});
    const Instance instance = world.play(effect);
    std::vector<float> across;
    std::vector<float> down;
    PreviewDef preview;
    double most_seen = 0;
    for (int tick = 1; tick <= most_ticks && world.alive(instance); ++tick) {
        world.step();
        double seen = 0;
        for (const Particle& it : world.particles()) {
            const float reach = std::max(it.width, it.height) / 2;
            if (it.a > 0.02F && std::isfinite(it.position.x + it.position.y)) {
                across.insert(across.end(), {it.position.x - reach, it.position.x + reach});
                down.insert(down.end(), {it.position.y - reach, it.position.y + reach});
                // Particles that have not yet spread out hide each other.
                seen += it.a * std::sqrt(it.width * it.height) * std::min(4 * it.age / it.life, 1.0F);
            }
        }
        if (seen > 1.05 * most_seen) {
            most_seen = seen;
            preview.time = static_cast<float>(tick / ticks_per_second);
        }
    }
    const Extent x = extent_of(std::move(across));
    const Extent y = extent_of(std::move(down));
    preview.size = {x.length, y.length};
    preview.camera = {x.middle, y.middle};
    preview.scale = std::clamp(256 / std::max(x.length, y.length), 1, 4);

    const std::span<const EmitterDef> emitters = effect.emitters();
    const auto adds_light = [](const EmitterDef& it) { return it.blend == Blend::add || it.blend == Blend::screen; };
    if (!std::all_of(emitters.begin(), emitters.end(), adds_light)) {
        preview.background = Color{48, 52, 64}; // Smoke is often black.
    }
    return preview;
}

} // namespace motes::cli
