// Blurs.
#include "capi/drawing.hpp"

namespace motes::capi {
namespace {

motes_blur add_blur(Blur blur) {
    blur.set_log(report);
    return {blurs().add(std::move(blur))};
}

BlurDef blur_def(const motes_blur_def& given) {
    BlurDef def = {.radius = given.radius,
                   .fade_time = given.fade_time,
                   .drift = {given.drift_x, given.drift_y},
                   .blend = static_cast<Blend>(checked(given.blend, MOTES_BLEND_SUBTRACT, "blend mode")),
                   .min_layer = given.min_layer,
                   .max_layer = given.max_layer};
    std::vector<Swatch> colors;
    for (const motes_color color : needed(given.colors, given.color_count, "colors")) {
        colors.emplace_back(from_c(color));
    }
    def.colors = given_if(!colors.empty(), given.stepped ? steps(colors) : gradient(colors));
    return def;
}

} // namespace
} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

motes_blur motes_blur_for_effect(motes_effect effect, int layer) {
    return guarded(__func__, [&] {
        std::optional<Blur> made = Blur::for_effect(effects().get(effect.id).effect, layer);
        return made ? add_blur(std::move(*made)) : motes_blur{};
    });
}

motes_blur motes_blur_create(const motes_blur_def* def) {
    return guarded(__func__, [&] {
        Result<Blur> made = Blur::create(blur_def(or_defaults(def, MOTES_BLUR_DEF_INIT)));
        return succeeded(made) ? add_blur(std::move(made.value())) : motes_blur{};
    });
}

void motes_blur_destroy(motes_blur blur) {
    guarded(__func__, [&] { blurs().remove(blur.id); });
}

bool motes_blur_update(motes_blur blur, motes_draw_list list) {
    return guarded(__func__, [&] { return blurs().use(blur.id)->update(*lists().use(list.id)->contents().marks); });
}

bool motes_blur_update_at(motes_blur blur, motes_draw_list list, double time) {
    return guarded(__func__,
                   [&] { return blurs().use(blur.id)->update(*lists().use(list.id)->contents().marks, time); });
}

void motes_blur_clear(motes_blur blur) {
    guarded(__func__, [&] { blurs().use(blur.id)->clear(); });
}

double motes_blur_get_lead_in(motes_blur blur) {
    return guarded(__func__, [&] { return blurs().use(blur.id)->lead_in(); });
}

bool motes_blur_get_picture(motes_blur blur, motes_blur_picture* picture) {
    return guarded(__func__, [&] {
        const auto it = blurs().use(blur.id);
        const Image& image = it->picture();
        const Region region = it->region();
        return fill(picture, "picture",
                    {0,
                     to_c(image.pixels.data()),
                     image.width,
                     image.height,
                     {region.x, region.y, region.width, region.height},
                     static_cast<motes_blend>(it->def().blend),
                     it->def().min_layer,
                     it->def().max_layer});
    });
}

bool motes_blur_copy_region(motes_blur blur, motes_color* pixels, int row_length, int row_count) {
    return guarded(__func__, [&] {
        const auto it = blurs().use(blur.id);
        const Image& image = it->picture();
        const Region region = it->region();
        if (row_length < region.width || row_count < region.height) {
            throw BadCall{"got too little room for the region"};
        }
        for (std::ptrdiff_t row = 0; row < region.height; ++row) {
            std::copy_n(to_c(image.pixels.data()) + (region.y + row) * image.width + region.x, region.width,
                        needed(pixels, "pixels") + row * row_length);
        }
        return true;
    });
}

void motes_canvas_draw_blurred(motes_canvas canvas, motes_draw_list list, motes_blur blur) {
    guarded(__func__,
            [&] { canvases().use(canvas.id)->draw(*lists().use(list.id)->contents().marks, *blurs().use(blur.id)); });
}

void motes_canvas_draw_blur(motes_canvas canvas, motes_blur blur) {
    guarded(__func__, [&] { canvases().use(canvas.id)->draw(*blurs().use(blur.id)); });
}
