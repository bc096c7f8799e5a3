// What a Compositor does with an emitter's marks, in place of drawing them as they are.
#pragma once

#include "base/ramp_table.hpp"
#include "motes/effect_def.hpp"

#include <memory>

namespace motes::detail {

// Marks whose passes have the same `id` are worked on together, whatever effect they are of. It is a hash of the
// settings, so a blur's trail also lasts through a reload.

struct BlurPass {
    BlurPass(BlurDef settings, std::span<const Color> colors);

    BlurDef def;
    std::vector<Color> palette;
    std::optional<RampTable> ramp;
    std::uint64_t id = 0;

    /// The steps that it takes for anything to fade away.
    std::int64_t memory() const {
        return static_cast<std::int64_t>(double{def.fade_time} * Blur::steps_per_second + 1e-3);
    }
    /// The steps after which each of a history's tracks is emptied, and so forgets all that came before.
    std::int64_t period() const { return 4 * memory(); }
    double lead_in() const { return static_cast<double>(period()) / Blur::steps_per_second; }
    Filter filter() const { return def.colors && def.colors->stepped ? Filter::nearest : Filter::linear; }
};

struct MergePass {
    MergePass(const MergeDef& settings, std::span<const Color> palette, Blend how, Filter edges);

    MergeDef def;
    std::optional<RampTable> ramp;
    std::optional<SourceColor> outline;
    Blend blend;
    Filter filter; ///< With `nearest` it is pixel art: hard, and on the world's grid.
    std::uint64_t id = 0;
};

struct Passes : std::enable_shared_from_this<Passes> {
    std::shared_ptr<const BlurPass> blur;
    int blur_layer = 0; ///< The emitter's layer in the effect whose blur that is.
    std::shared_ptr<const MergePass> merge;
    std::optional<BloomDef> bloom;
    std::optional<DistortionDef> distortion;

    bool has_more_than_a_blur() const { return merge || bloom || distortion; }
};

} // namespace motes::detail
