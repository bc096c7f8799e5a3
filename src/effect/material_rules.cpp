#include "effect/material_rules.hpp"

#include "effect/look_rules.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

constexpr std::string_view shared_color =
    "cannot follow a parameter, because all instances share the picture that is made with it";

Value plain_start(const Value& value) {
    return value.base.numbers.empty() ? 0 : value.base.numbers[0].value;
}

void check_sprite_materials(const EmitterDef& def, const Rules& rules) {
    rules.fail_if(def.dissolve && def.draw == Draw::ribbon, Problem::unsupported, "dissolve",
                  "is not for a ribbon, which has one frame; fade it with `alpha` instead");
    rules.fail_if(def.dissolve && def.draw != Draw::sprite && def.draw != Draw::ribbon, Problem::missing_key,
                  "dissolve", R"(needs draw = "sprite"; for a plain round particle, use sprite = "disc")");
    rules.warn_if(def.dissolve && def.dissolve->edge == 0 && def.dissolve->edge_color != Swatch(),
                  "dissolve.edge_color", "does nothing without an `edge`");
    if (def.color_map) {
        rules.fail_if(!shows_sprite(def), Problem::missing_key, "color_map",
                      def.draw == Draw::ribbon || def.draw == Draw::sprite
                          ? "needs a `sprite` whose shades it can map"
                          : R"(needs draw = "sprite", and a sprite whose shades it can map)");
        rules.fail_if(def.draw == Draw::ribbon && def.color_map->brightness != plain_start(def.color_map->brightness),
                      Problem::unsupported, "color_map.brightness",
                      "must be a plain number for a ribbon, which has one frame");
        check_shared_ramp(def.color_map->colors, "the sprite's shades",
                          {rules.path_of("color_map.colors"), rules.report});
    }
}

void check_ribbon(const EmitterDef& def, const Rules& rules) {
    const RibbonDef& ribbon = def.ribbon;
    if (def.draw != Draw::ribbon) {
        rules.warn_if(ribbon != RibbonDef(), "ribbon", "does nothing without draw = \"ribbon\"");
        return;
    }
    rules.warn_if(ribbon.tile && !shows_sprite(def), "ribbon.tile", "does nothing without a `sprite`");
    rules.warn_if(ribbon.scroll != 0 && !ribbon.tile, "ribbon.scroll", "does nothing without a `tile`");
    rules.warn_if(ribbon.turns == Turns::round && def.blade, "ribbon.turns", "does nothing to a `blade`");
}

void check_merge(const MergeDef& def, const Rules& rules) {
    const MergeDef usual;
    if (def.colors) {
        check_shared_ramp(*def.colors, "the light", {rules.path_of("colors"), rules.report});
        rules.warn_if(def.tones != usual.tones, "tones", "does nothing beside `colors`, whose `steps` are the bands");
        rules.warn_if(def.contrast != usual.contrast, "contrast", "does nothing beside `colors`");
    }
    rules.fail_if(def.outline_color && !def.outline_color->param.empty(), Problem::unsupported, "outline_color",
                  shared_color);
    rules.warn_if(def.outline_color && def.outline == 0, "outline_color", "does nothing without an `outline`");
}

} // namespace

void check_materials(const EmitterDef& def, const std::optional<BlurDef>& blur, const Rules& rules) {
    check_sprite_materials(def, rules);
    check_ribbon(def, rules);
    if (def.merge) {
        check_merge(*def.merge, {rules.path_of("merge"), rules.report});
    }
    rules.warn_if(def.merge && def.draw == Draw::pixel && def.merge->radius > 1, "merge",
                  R"(single pixels are too small to make a body; try draw = "circle" with a size above its radius)");
    const bool is_blurred = blur && def.layer >= blur->min_layer && def.layer <= blur->max_layer;
    rules.warn_if(is_blurred && def.additive != Value(0), "additive",
                  "does nothing in the [blur], which has a blend mode of its own");
    rules.warn_if(is_blurred && def.material, "material",
                  "does nothing in the [blur], whose picture takes the particles' place");
    const bool adds = def.additive != Value(0);
    rules.warn_if(adds && def.blend != Blend::normal, "additive",
                  "does nothing beside a `blend` other than \"normal\"");
    rules.warn_if(adds && def.merge, "additive", "does nothing beside `merge`; use blend = \"add\" for the whole body");
    for (const auto& [is_set, key] : {std::pair(adds, "additive"), std::pair(def.merge.has_value(), "merge"),
                                      std::pair(def.bloom.has_value(), "bloom")}) {
        rules.warn_if(is_set && def.distortion, key, "does nothing beside `distortion`, whose particles are not seen");
    }
    rules.warn_if(def.material && (def.merge || def.distortion), "material",
                  "does nothing beside `merge` or `distortion`, whose particles are not drawn as they are");
    rules.fail_if(def.material && def.material->name.empty(), Problem::missing_key, "material.name", "must be given");
    rules.fail_if(def.ground == Ground::floor && !(def.collision && def.collision->floor), Problem::missing_key,
                  "ground", "needs a `collision.floor`");
    const bool is_one_piece =
        def.draw == Draw::ribbon || def.wrap != WrapDef() || def.merge || def.bloom || def.distortion;
    rules.warn_if(
        is_one_piece && def.ground.value_or(Ground::instance) != Ground::instance, "ground",
        "does nothing: a ribbon, and what has `wrap`, `merge`, `bloom` or `distortion`, is sorted by its instance");
}

void check_shared_ramp(const Ramp& ramp, std::string_view what, const Rules& rules) {
    const auto is_param = [](const ColorKey& key) { return !key.color.param.empty(); };
    rules.fail_if(std::any_of(ramp.keys.begin(), ramp.keys.end(), is_param), Problem::unsupported, "", shared_color);
    rules.fail_if(ramp.over != Over::life || !ramp.over_formula.empty(), Problem::bad_curve, "",
                  "run over " + std::string(what) + ", so take no `over`");
}

} // namespace motes::detail
