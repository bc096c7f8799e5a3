#include "effect/look_rules.hpp"

#include "base/limits.hpp"
#include "effect/material_rules.hpp"
#include "effect/sprites/pixel_rows.hpp"

#include <algorithm>
#include <set>

namespace motes::detail {
namespace {

void check_emitter(const EmitterDef& def, const Rules& rules) {
    const EmitterDef usual;
    const std::vector<std::string>& names = def.sprite.names;
    rules.fail_if(def.draw == Draw::sprite && names.empty(), Problem::missing_key, "draw",
                  R"(a sprite needs an image: add sprite = "file.png", or a soft shape such as "glow")");
    rules.fail_if(std::find(names.begin(), names.end(), "") != names.end(), Problem::missing_key, "sprite",
                  "must name an image");
    rules.fail_if(def.draw == Draw::ribbon && def.wrap != usual.wrap, Problem::unsupported, "wrap",
                  "a ribbon cannot wrap");
    rules.warn_if(!shows_sprite(def) && !names.empty(), "sprite", "is not shown without draw = \"sprite\"");
    rules.warn_if(def.draw == Draw::ribbon && names.size() > 1, "sprite", "a ribbon shows only the first");
    rules.warn_if(def.draw != Draw::ribbon && def.closed, "closed", "does nothing without draw = \"ribbon\"");
    rules.fail_if(def.draw != Draw::ribbon && def.blade, Problem::missing_key, "blade", "needs draw = \"ribbon\"");
    rules.warn_if(def.blade && def.size, "size", "does nothing beside `blade`; `size_scale.x` narrows the ribbon");
    rules.warn_if(def.flipbook.frame &&
                      def.flipbook != FlipbookDef{.loop = def.flipbook.loop, .frame = def.flipbook.frame},
                  "flipbook.frame", "this alone decides, so `start`, `rate` and `cycles` do nothing");
    rules.warn_if(!shows_sprite(def) && def.filter, "filter", "does nothing without a sprite");
    rules.warn_if(def.draw != Draw::sprite && def.flipbook != usual.flipbook, "flipbook",
                  "does nothing without draw = \"sprite\"");
    rules.warn_if(def.flipbook.rate && def.flipbook.cycles != usual.flipbook.cycles, "flipbook.cycles",
                  "does nothing beside a `rate`");
    rules.warn_if(def.draw == Draw::pixel && def.size && *def.size != Value(1), "size",
                  R"(a pixel is drawn at one size; use draw = "square" or "circle")");
    rules.warn_if(def.hue != usual.hue && def.color == usual.color, "hue",
                  "does nothing to white: it turns `color`, and not a sprite's own colours");

    const auto only_for_quads = [&](bool is_set, std::string_view key) {
        rules.warn_if(is_set && def.draw != Draw::square && def.draw != Draw::sprite, key,
                      R"(does nothing without draw = "square" or "sprite")");
    };
    only_for_quads(def.height.has_value(), "height");
    only_for_quads(!has_only_a_size(def) && def.size_scale != usual.size_scale, "size_scale");
    only_for_quads(has_only_a_size(def) && def.size_scale.y != usual.size_scale.y, "size_scale.y");
    only_for_quads(def.pivot != usual.pivot, "pivot");
    only_for_quads(def.align != Align::none, "align");
    rules.warn_if(def.align == Align::launch && def.stretch != usual.stretch, "align",
                  "does nothing beside `stretch`, which follows the velocity");
    rules.warn_if(def.equal_frames && def.draw != Draw::sprite, "equal_frames",
                  "does nothing without draw = \"sprite\"");
    rules.warn_if(def.stretch != usual.stretch && def.draw == Draw::streak, "stretch",
                  "does nothing to a streak, whose length is `streak`");
    only_for_quads(def.stretch != usual.stretch && def.draw != Draw::streak, "stretch");
}

void check_sprite(const SpriteDef& def, const EffectDef& effect, const Rules& rules) {
    const int sources = (def.image.empty() ? 0 : 1) + (def.frames.empty() ? 0 : 1) + (def.pixels.empty() ? 0 : 1);
    rules.fail_if(def.name.empty(), Problem::missing_key, "name", "must be given");
    rules.fail_if(sources == 0, Problem::missing_key, "", "a sprite needs an `image`, `frames` or `pixels`");
    rules.fail_if(sources > 1, Problem::wrong_type, "", "a sprite has only one of `image`, `frames` and `pixels`");
    const auto only_for_images = [&](bool is_set, std::string_view key) {
        rules.fail_if(is_set && sources == 1 && def.image.empty(), Problem::unknown_key, key, "is only for an `image`");
    };
    only_for_images(def.region.has_value(), "region");
    only_for_images(def.columns != 1, "columns");
    only_for_images(def.rows != 1, "rows");
    only_for_images(def.count.has_value(), "count");
    rules.warn_if(!def.palette.empty() && def.pixels.empty(), "palette", "does nothing without `pixels`");
    const std::int64_t cells = std::int64_t{def.columns} * def.rows;
    rules.fail_if(cells > 0 && def.count > cells && !def.image.empty(), Problem::out_of_range, "count",
                  "`columns` and `rows` make only " + std::to_string(cells) + " frames");
    if (!def.pixels.empty()) {
        const Result<PixelRows> picture = read_pixel_rows(def, effect.palette);
        for (const Diagnostic& error : picture.diagnostics()) {
            rules.fail_if(true, error.problem, error.key, error.message);
        }
    }
}

void check_blur(const BlurDef& def, const EffectDef& effect, const Rules& rules) {
    const std::vector<EmitterDef>& emitters = effect.emitters;
    const auto is_blurred = [&](const EmitterDef& it) {
        return it.layer >= def.min_layer && it.layer <= def.max_layer;
    };
    const auto shows = [&](const EmitterDef& it) {
        return is_blurred(it) && it.blend != Blend::multiply && it.blend != Blend::subtract;
    };
    rules.warn_if(effect.includes.empty() && std::none_of(emitters.begin(), emitters.end(), shows), "",
                  std::none_of(emitters.begin(), emitters.end(), is_blurred)
                      ? "no emitter is on its layers"
                      : "its emitters only darken, and it starts out empty; give that `blend` to the blur instead");
    rules.fail_if(def.min_layer > def.max_layer, Problem::out_of_range, "min_layer", "is above `max_layer`");
    rules.warn_if(def.fade_time == 0 && def.drift != Vec2{}, "drift", "does nothing without `fade_time`");
    if (def.colors) {
        check_shared_ramp(*def.colors, "heat", {rules.path_of("colors"), rules.report});
    }
}

} // namespace

void check_looks(const EffectDef& def, Report& report) {
    for (std::size_t i = 0; i < limits::listed(def.emitters); ++i) {
        check_emitter(def.emitters[i], {key_path("emitter", i), report});
        check_materials(def.emitters[i], def.blur, {key_path("emitter", i), report});
    }
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < limits::listed(def.sprites); ++i) {
        const SpriteDef& sprite = def.sprites[i];
        const Rules rules = {key_path("sprite", i), report};
        rules.fail_if(!sprite.name.empty() && !names.insert(sprite.name).second, Problem::duplicate_name, "name",
                      "another sprite is already called " + in_quotes(sprite.name));
        check_sprite(sprite, def, rules);
    }
    if (def.blur) {
        check_blur(*def.blur, def, {"blur", report});
    }
}

} // namespace motes::detail
