#include "compile/materials.hpp"

#include "compile/emitter_formulas.hpp"
#include "effect/sprites/soft_shapes.hpp"

namespace motes::detail {
namespace {

bool is_same_in_every_life(const Formula& formula) {
    return (formula.dependencies & ~unsigned{on_life}) == 0;
}

Treatment::Track track_over_life(const Formula& formula) {
    constexpr int steps = 128;
    Treatment::Track track;
    for (int step = 0; step <= steps; ++step) {
        track.values.push_back(
            to_float(evaluate_once(formula, nullptr, {.progress = static_cast<double>(step) / steps})));
    }
    return track;
}

Treatment::Track track_over_range(const Formula& formula) {
    const Interval range = range_of(formula, nullptr);
    return {range.low == range.high ? std::vector{to_float(range.low)}
                                    : std::vector{to_float(range.low), to_float(range.high)}};
}

} // namespace

Showing showing_of(const EmitterDef& def, const EffectDef& effect, bool is_valid) {
    Showing showing = {def.filter, def.draw == Draw::ribbon, def.additive != Value(0) && def.blend == Blend::normal};
    Treatment& treatment = showing.treatment;
    if (is_valid) {
        treatment = {def.dissolve, def.color_map ? std::optional(def.color_map->colors) : std::nullopt,
                     showing.is_ribbon ? def.ribbon.softness : 0};
    }
    if (treatment.is_plain()) {
        return showing;
    }
    ParamRow row;
    for (const Param& param : effect.params) {
        row.defaults.resize(row.defaults.size() + slot_count(param.value));
        write_slots(param.value, &row.defaults[row.defaults.size() - slot_count(param.value)]);
    }
    const Scope scope = Scope::of(effect);
    const EmitterFormulas of(def, scope, row);
    const Formula amount = def.dissolve ? of(def.dissolve->amount) : Formula();
    const Formula brightness = def.color_map ? of(def.color_map->brightness) : Formula{.term = {1}};
    treatment.follows_life = amount.depends(on_life) && brightness.depends(on_life) && is_same_in_every_life(amount) &&
                             is_same_in_every_life(brightness);
    const auto track_of = treatment.follows_life ? track_over_life : track_over_range;
    treatment.amounts = track_of(amount);
    treatment.brightnesses = track_of(brightness);
    if (treatment.dissolve) { // Emitters that differ only in these can share their frames.
        treatment.dissolve->amount = 0;
        treatment.dissolve->edge_color = {};
    }
    // An edge that a material makes is sharper than any of the shape's own, and a view is often zoomed.
    const double size = def.size ? greatest(of(def.size), nullptr) : soft_shape_side;
    showing.soft_side = size <= 32 ? 64 : size <= 80 ? 96 : 128;
    return showing;
}

void bind_passes(Emitter& emitter, const EffectDef& effect) {
    const EmitterDef& def = *emitter.def;
    if (!def.merge && !def.bloom && !def.distortion) {
        return;
    }
    const auto passes = std::make_shared<Passes>();
    if (def.merge) {
        passes->merge = std::make_shared<const MergePass>(
            *def.merge, effect.palette, def.blend, emitter.flipbook ? emitter.flipbook->filter : Filter::nearest);
    }
    passes->bloom = def.bloom;
    passes->distortion = def.distortion;
    emitter.passes = passes;
}

void bind_blur(Program& program) {
    if (!program.def.blur) {
        return;
    }
    const auto blur = std::make_shared<const BlurPass>(*program.def.blur, program.def.palette);
    for (std::size_t i = 0; i < program.emitters.size(); ++i) {
        std::shared_ptr<const Passes>& own = program.emitters[i].passes;
        const int layer = program.def.emitters[i].layer;
        if (layer >= blur->def.min_layer && layer <= blur->def.max_layer && !(own && own->blur)) {
            const auto passes = own ? std::make_shared<Passes>(*own) : std::make_shared<Passes>();
            passes->blur = blur;
            passes->blur_layer = layer;
            own = passes;
        }
    }
}

} // namespace motes::detail
