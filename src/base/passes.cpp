#include "base/passes.hpp"

#include "base/hash.hpp"

namespace motes::detail {
namespace {

std::uint64_t hash_of(const std::optional<RampTable>& ramp) {
    Hasher hasher;
    for (std::size_t place = 0; ramp && place < 256; ++place) {
        hasher.add(to_bits((*ramp)[place].color), (*ramp)[place].entry);
    }
    return hasher.value();
}

} // namespace

BlurPass::BlurPass(BlurDef settings, std::span<const Color> colors)
    : def(std::move(settings)), palette(colors.begin(), colors.end()) {
    if (def.colors) {
        ramp.emplace(*def.colors, palette);
    }
    id = Hasher()
             .add(def.radius, def.fade_time, def.drift.x, def.drift.y, hash_of(ramp), filter() == Filter::linear)
             .add(static_cast<int>(def.blend), def.min_layer, def.max_layer)
             .value();
}

MergePass::MergePass(const MergeDef& settings, std::span<const Color> palette, Blend how, Filter edges)
    : def(settings), blend(how), filter(edges) {
    if (def.colors) {
        ramp.emplace(*def.colors, palette);
    }
    if (def.outline_color) {
        outline = color_of(*def.outline_color, palette);
    }
    id = Hasher()
             .add(def.radius, def.threshold, def.outline, outline.has_value(),
                  to_bits(outline.value_or(SourceColor()).color))
             .add(def.tones, def.contrast, hash_of(ramp), def.light, def.depth, def.opacity)
             .add(static_cast<int>(blend), static_cast<int>(filter))
             .value();
}

} // namespace motes::detail
