#include "bake/capture.hpp"

#include "bake/playback.hpp"
#include "base/color.hpp"
#include "motes/canvas.hpp"
#include "raster/canvas/palette.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail::baking {
namespace {

// The most transparent colour that gives the first over black, and in no channel more than the second over white. Added
// light so gets the alpha of its brightest channel. With the alpha of its particles, dim light would darken a scene.
Color matte_of(Color on_black, Color on_white) {
    const int hidden = std::min({on_white.r - on_black.r, on_white.g - on_black.g, on_white.b - on_black.b});
    return unpremultiply({on_black.r, on_black.g, on_black.b, static_cast<std::uint8_t>(255 - std::max(hidden, 0))});
}

// With the same alpha, the colour that gives the second over white. Black shows nothing of a stain's colour.
Color matte_of_stain(Color on_black, Color on_white) {
    const int hidden =
        std::max(0, std::min({on_white.r - on_black.r, on_white.g - on_black.g, on_white.b - on_black.b}));
    const auto less = [&](int channel) { return static_cast<std::uint8_t>(channel - hidden); };
    return unpremultiply({less(on_white.r), less(on_white.g), less(on_white.b), less(255)});
}

Color without_partial_alpha(Color color) {
    return is_solid(color) ? Color{color.r, color.g, color.b} : clear;
}

std::vector<Color> opaque_entries(std::vector<Color> palette) {
    std::erase_if(palette, [](Color color) { return color.a != 255; });
    return palette;
}

class FrameCapture {
public:
    explicit FrameCapture(const Plan& plan)
        : def_(plan.def), palette_(opaque_entries(plan.def.palette)),
          margin_(def_.outline ? 1 : 0), view_{plan.size.width + 2 * margin_, plan.size.height + 2 * margin_},
          has_special_blend_(plan.lightens() || plan.darkens()), is_stain_(!plan.lightens()) {}

    Size view() const { return view_; }

    Diagnostics prepare() {
        for (const bool is_indexed : {false, true}) {
            if (is_indexed ? has_palette() : !has_palette() || needs_matte()) {
                Result<Canvas> canvas =
                    Canvas::create({.width = view_.width,
                                    .height = view_.height,
                                    .format = is_indexed ? PixelFormat::indexed8 : PixelFormat::rgba8,
                                    .palette = palette_.colors(),
                                    .dither = def_.dither,
                                    .parallel_for = def_.world.parallel_for,
                                    .log = def_.world.log});
                if (!canvas) {
                    return canvas.diagnostics();
                }
                (is_indexed ? indexed_ : true_color_) = std::move(canvas).value();
            }
        }
        return {};
    }

    Image frame_of(const Playback& playback) {
        const bool is_clear = has_clear_background(def_);
        Image picture =
            is_clear ? on_nothing(playback) : on(def_.background, has_palette() ? indexed_ : true_color_, playback);
        if (def_.outline) {
            picture = outlined(picture, is_clear ? picture : on_nothing(playback), *def_.outline);
        }
        if (!def_.partial_alpha) {
            std::transform(picture.pixels.begin(), picture.pixels.end(), picture.pixels.begin(), without_partial_alpha);
        }
        return picture;
    }

private:
    bool has_palette() const { return !palette_.colors().empty(); }
    // A Canvas takes an index past its palette for transparent, and a full palette leaves none.
    bool needs_matte() const { return has_special_blend_ || palette_.colors().size() > 255; }

    static Image drawn(Canvas& canvas, const Playback& playback) {
        canvas.draw_calls(playback.list(), playback.calls());
        return canvas.to_image();
    }

    static Image on(Color background, std::optional<Canvas>& canvas, const Playback& playback) {
        canvas->clear(background);
        return drawn(*canvas, playback);
    }

    Image on_nothing(const Playback& playback) {
        if (!has_palette() && !needs_matte()) {
            return on(clear, true_color_, playback);
        }
        if (!needs_matte()) {
            for (int y = 0; y < view_.height; ++y) {
                std::fill_n(indexed_->row(y), view_.width, palette_.colors().size());
            }
            return drawn(*indexed_, playback);
        }
        Image picture = on({0, 0, 0}, true_color_, playback);
        const Image on_white = on({255, 255, 255}, true_color_, playback);
        std::transform(picture.pixels.begin(), picture.pixels.end(), on_white.pixels.begin(), picture.pixels.begin(),
                       is_stain_ ? matte_of_stain : matte_of);
        if (has_palette()) {
            bring_into_palette(picture, playback.list());
        }
        return picture;
    }

    // As an indexed Canvas does with what it has mixed.
    void bring_into_palette(Image& picture, const DrawList& list) const {
        const auto left = static_cast<std::int64_t>(list.camera().x - list.origin().x);
        const auto top = static_cast<std::int64_t>(list.camera().y - list.origin().y);
        for (int y = 0; y < picture.height; ++y) {
            for (int x = 0; x < picture.width; ++x) {
                Color& pixel = picture.pixels[index_of(picture, x, y)];
                const int rank = dither_rank(left + x, top + y);
                pixel = dither_covers(pixel.a, rank, def_.dither)
                            ? palette_.colors()[palette_.entry_for(pixel, rank, def_.dither)]
                            : clear;
            }
        }
    }

    // The view has a margin, so that what is just out of it is outlined too. This takes that off.
    Image outlined(const Image& picture, const Image& shape, Color color) const {
        const Color outline = has_palette() ? palette_.colors()[palette_.nearest(color)] : color;
        const auto is_inside = [&](int x, int y) { return is_solid(shape.pixels[index_of(shape, x + 1, y + 1)]); };
        Image frame = cropped(picture, {1, 1, picture.width - 2, picture.height - 2});
        for (int y = 0; y < frame.height; ++y) {
            for (int x = 0; x < frame.width; ++x) {
                if (!is_inside(x, y) &&
                    (is_inside(x - 1, y) || is_inside(x + 1, y) || is_inside(x, y - 1) || is_inside(x, y + 1))) {
                    frame.pixels[index_of(frame, x, y)] = outline;
                }
            }
        }
        return frame;
    }

    const BakeDef& def_;
    PaletteMatcher palette_;
    int margin_;
    Size view_;
    bool has_special_blend_; // No colour and alpha can stand for it exactly.
    bool is_stain_;
    std::optional<Canvas> true_color_, indexed_;
};

} // namespace

bool has_clear_background(const BakeDef& def) {
    return def.palette.empty() ? def.background.a == 0 : !is_solid(def.background);
}

Color background_of(const BakeDef& def) {
    if (has_clear_background(def) || def.palette.empty()) {
        return has_clear_background(def) ? clear : def.background;
    }
    const PaletteMatcher palette(opaque_entries(def.palette));
    return palette.colors()[palette.nearest(def.background)];
}

// A Canvas holds premultiplied colours, which rounds a background that is partly transparent.
Color blank_pixel_of(const BakeDef& def) {
    Color pixel = background_of(def);
    if (pixel.a != 0 && pixel.a != 255) {
        pixel = unpremultiply(premultiply(pixel));
    }
    return def.partial_alpha ? pixel : without_partial_alpha(pixel);
}

bool is_blank(const Image& frame, Color blank_pixel) {
    return std::all_of(frame.pixels.begin(), frame.pixels.end(),
                       [&](Color it) { return it == blank_pixel || (it.a == 0 && blank_pixel.a == 0); });
}

Result<std::optional<int>> find_shown_frame(const Plan& plan, int from, End end) {
    FrameCapture capture(plan);
    if (Diagnostics errors = capture.prepare(); !errors.empty()) {
        return errors;
    }
    const Color blank_pixel = blank_pixel_of(plan.def);
    Playback playback(plan);
    std::optional<int> found;
    // A blur is given the earlier frames too, just as it will be when they are all drawn.
    for (int frame = plan.has_blur() ? 0 : from;
         frame < plan.frame_count && !(found && end == End::first) && playback.report(frame, plan.frame_count) &&
         playback.draw(plan.moment_of(frame), capture.view());
         ++frame) {
        if (frame >= from && !playback.calls().empty() && !is_blank(capture.frame_of(playback), blank_pixel)) {
            found = frame;
        }
    }
    return playback.errors().empty() ? Result(found) : Result<std::optional<int>>(playback.errors());
}

Diagnostics capture_frames(const Plan& plan, int first, int count, const FrameSink& take) {
    FrameCapture capture(plan);
    if (Diagnostics errors = capture.prepare(); !errors.empty()) {
        return errors;
    }
    Playback playback(plan);
    for (int done = 0; playback.report(done, count) && done < count; ++done) {
        if (!playback.draw(plan.moment_of(first + done), capture.view()) || !take(capture.frame_of(playback))) {
            break;
        }
    }
    return playback.errors();
}

} // namespace motes::detail::baking
