#include "staging.hpp"

#include <cmath>

namespace motes::cli {
namespace {

constexpr double blur_step_tolerance = 1e-6;

Color resolve(const Swatch& swatch, const EffectDef& effect, const std::vector<Param>& overrides) {
    Color color = swatch.index ? effect.palette[static_cast<std::size_t>(*swatch.index)] : swatch.color;
    for (const std::vector<Param>* params : {&effect.params, &overrides}) {
        for (const Param& param : *params) {
            if (const auto* value = std::get_if<Color>(&param.value); value != nullptr && param.name == swatch.param) {
                color = *value;
            }
        }
    }
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
        const double end = swatch.shade > 0 ? 255 : 0;
        *channel = static_cast<std::uint8_t>(std::lround(std::lerp(*channel, end, std::abs(swatch.shade))));
    }
    return color;
}

} // namespace

Staging::Staging(const Effect& effect, const SceneFlags& flags)
    : preview(flags.size ? PreviewDef{.size = *flags.size} : effect.def().preview),
      background(flags.background.value_or(resolve(preview.background, effect.def(), flags.params))),
      palette(flags.palette), dither(!flags.no_dither), threads(flags.threads), blurs(!flags.no_blur),
      lead_in(blurs ? effect.blur_lead_in() : 0) {
    std::erase_if(palette, [](Color color) { return color.a != 255; });
    preview.scale = flags.scale.value_or(preview.scale);
    preview.camera = flags.camera.value_or(preview.camera);
    preview.pan = flags.pan.value_or(preview.pan);
    preview.move = flags.move.value_or(preview.move);
}

Canvas Staging::make_canvas(int width, int height) const {
    const PixelFormat format = palette.empty() ? PixelFormat::rgba8 : PixelFormat::indexed8;
    return value_or_throw(Canvas::create({.width = width,
                                          .height = height,
                                          .format = format,
                                          .palette = palette,
                                          .dither = dither,
                                          .parallel_for = threads}));
}

void Staging::lead_up_to(double time, const std::function<const DrawList&(double)>& draw_at) {
    const double last = std::ceil(time * Blur::steps_per_second - blur_step_tolerance);
    double next = std::max(0.0, last - std::round(lead_in * Blur::steps_per_second));
    for (; next < last; ++next) {
        compositor.compose(draw_at(next / Blur::steps_per_second), {.time = next / Blur::steps_per_second});
    }
}

Image Staging::paint(Canvas& canvas, const DrawList& list, double time) {
    canvas.clear(background);
    canvas.draw_calls(list, compositor.compose(list, {.time = time}));
    return canvas.to_image();
}

} // namespace motes::cli
