#include "import/common/blank.hpp"

#include "motes/world.hpp"

#include <fmt/format.h>

namespace motes::importing {

std::optional<std::string> why_blank(const ImportedEffect& imported) {
    constexpr int most_seconds = 10;
    const Effect effect = compile(imported.def, {.images = imported.images}).value_or({});
    World world({.max_particles = 5000, .log = {}});
    const Instance instance = world.play(effect);
    const auto is_late = [](const EmitterDef& it) { return it.delay.base.numbers[0].value > most_seconds / 2.0; };
    if (!instance || std::any_of(effect.emitters().begin(), effect.emitters().end(), is_late)) {
        return std::nullopt;
    }
    float largest = -1; // Of those that are not clear.
    for (int tick = 0; tick < 60 * most_seconds && world.alive(instance) && largest < 1; ++tick) {
        world.step();
        for (const Particle& it : tick < 30 || tick % 7 == 0 ? world.particles() : std::vector<Particle>()) {
            const auto emitter = std::find_if(effect.emitters().begin(), effect.emitters().end(),
                                              [&](const EmitterDef& def) { return def.name == it.emitter; });
            const bool only_lights = emitter != effect.emitters().end() && emitter->blend == Blend::add;
            if (it.a * (only_lights ? std::max({it.r, it.g, it.b}) : 1) > 0.5F / 255) {
                largest = std::max({largest, std::abs(it.width), std::abs(it.height)});
            }
        }
    }
    if (largest >= 1) {
        return std::nullopt;
    }
    return world.stats().births == 0 ? "nothing shows, because no particle is born"
           : largest < 0 ? "nothing shows, because every particle is transparent, adds only black or dies at once"
           : largest == 0
               ? "nothing shows, because every particle has a size of 0"
               : fmt::format("little shows, because no particle is over {:.2g} px wide. If the effect is in a "
                             "game's own units, such as metres, set `scale` to the pixels in one",
                             largest);
}

} // namespace motes::importing
