// Blurs.
#include "capi/drawing.hpp"

namespace motes::capi {
namespace {

Table<Blur>& blurs() {
    return table<Blur>("blur");
}

motes_blur handle_for(Result<Blur> made) {
    return {succeeded(made) ? blurs().add(std::move(made.value())) : 0};
}

BlurDef blur_def(const motes_blur_def& given) {
    BlurDef def = {.radius = given.radius,
                   .feedback = given.feedback,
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
        const Effect found = effects().get(effect.id).effect;
        return found.def().blur ? handle_for(Blur::create(found, layer)) : motes_blur{};
    });
}

motes_blur motes_blur_create(const motes_blur_def* def) {
    return guarded(__func__, [&] { return handle_for(Blur::create(blur_def(or_defaults(def, MOTES_BLUR_DEF_INIT)))); });
}

void motes_blur_destroy(motes_blur blur) {
    guarded(__func__, [&] { blurs().remove(blur.id); });
}

bool motes_blur_update(motes_blur blur, motes_list list) {
    return guarded(__func__, [&] { return blurs().use(blur.id)->update(lists().use(list.id)->marks); });
}

bool motes_blur_update_at(motes_blur blur, motes_list list, double time) {
    return guarded(__func__, [&] { return blurs().use(blur.id)->update(lists().use(list.id)->marks, time); });
}

void motes_blur_clear(motes_blur blur) {
    guarded(__func__, [&] { blurs().use(blur.id)->clear(); });
}

double motes_blur_lead_in(motes_blur blur) {
    return guarded(__func__, [&] { return blurs().use(blur.id)->lead_in(); });
}

bool motes_blur_result(motes_blur blur, motes_blur_picture* picture) {
    return guarded(__func__, [&] {
        check_size(*needed(picture, "picture"));
        const auto it = blurs().use(blur.id);
        const Image& image = it->picture();
        const Region region = it->region();
        *picture = {sizeof *picture,
                    to_c(image.pixels.data()),
                    image.width,
                    image.height,
                    {region.x, region.y, region.width, region.height},
                    static_cast<motes_blend>(it->def().blend),
                    it->def().min_layer,
                    it->def().max_layer};
        return true;
    });
}

void motes_canvas_draw_blurred(motes_canvas canvas, motes_list list, motes_blur blur) {
    guarded(__func__, [&] {
        const auto target = canvases().use(canvas.id);
        const auto source = blurs().use(blur.id);
        if (list.id == 0) {
            target->draw(*source);
        } else {
            target->draw(lists().use(list.id)->marks, *source);
        }
    });
}
