#include "geometry.hpp"
#include "motes/allegro4.hpp"

#include <motes/canvas.hpp>
#include <motes/once_log.hpp>

#define ALLEGRO_NO_MAGIC_MAIN
#include <allegro.h>

#include <algorithm>
#include <list>

namespace motes {
namespace {

Color color_of(int depth, int pixel) {
    return {static_cast<std::uint8_t>(getr_depth(depth, pixel)), static_cast<std::uint8_t>(getg_depth(depth, pixel)),
            static_cast<std::uint8_t>(getb_depth(depth, pixel))};
}

// The order of the channels is the graphics driver's choice. Nothing if a Canvas has no such format.
std::optional<PixelFormat> format_of(int depth) {
    if (depth == 8) {
        return PixelFormat::indexed8;
    }
    if (depth == 16) {
        return makecol16(255, 0, 0) == 0xF800 ? PixelFormat::rgb565 : PixelFormat::bgr565;
    }
    if (depth == 32 && makecol32(0, 255, 0) == 0xFF00) {
        return makecol32(255, 0, 0) == 0xFF0000 ? PixelFormat::bgra8 : PixelFormat::rgba8;
    }
    return std::nullopt;
}

Region clip_of(const BITMAP& bitmap) {
    return bitmap.clip != 0 ? Region{bitmap.cl, bitmap.ct, bitmap.cr - bitmap.cl, bitmap.cb - bitmap.ct}
                            : Region{0, 0, bitmap.w, bitmap.h};
}

// With none of the dithering that the game may have asked of conversions.
void copy(BITMAP* from, BITMAP* to, const Region& region) {
    const int conversion = get_color_conversion();
    set_color_conversion(COLORCONV_TOTAL);
    blit(from, to, region.x, region.y, region.x, region.y, region.width, region.height);
    set_color_conversion(conversion);
}

} // namespace

class Allegro4Renderer::State {
public:
    explicit State(Allegro4Def def) : def_(std::move(def)) {}

    Diagnostics draw(BITMAP* target, const detail::Request& request) {
        const auto& [list, blur, slice] = request;
        Diagnostics errors = once.pass_on(geometry_.finish(draw_on(target, request)));
        if (errors.empty() && detail::any_lacks_pixels(list.batches())) {
            errors.push_back({Problem::unsupported, "Allegro 4 cannot draw a sprite that has only a texture: give it "
                                                    "an image, such as allegro4_image makes"});
            // A blur has a log of its own.
            const auto is_news = [blur = blur](const Batch& batch) {
                return detail::lacks_pixels(batch) &&
                       (blur == nullptr || batch.layer < blur->def().min_layer || batch.layer > blur->def().max_layer);
            };
            if (std::any_of(list.batches().begin(), list.batches().end(), is_news)) {
                once.pass_on(errors);
            }
        }
        return errors;
    }

    detail::OnceLog once;

private:
    struct Known {
        CanvasDef def;
        Canvas canvas;
    };

    Diagnostics draw_on(BITMAP* target, const detail::Request& request) {
        if (target == nullptr) {
            return {{Problem::bad_call, "there is no bitmap to draw on: the target is null"}};
        }
        const int depth = bitmap_color_depth(target);
        const Region clip = clip_of(*target);
        if (is_memory_bitmap(target) != 0 && format_of(depth)) {
            return draw_in_place(target, clip, request);
        }
        const std::unique_ptr<BITMAP, void (*)(BITMAP*)> spare(
            create_bitmap_ex(format_of(depth) ? depth : 32, target->w, target->h), destroy_bitmap);
        if (!spare) {
            return {{Problem::out_of_memory, "out of memory for a copy of the bitmap"}};
        }
        copy(target, spare.get(), clip);
        Diagnostics errors = draw_in_place(spare.get(), clip, request);
        copy(spare.get(), target, clip);
        return errors;
    }

    Diagnostics draw_in_place(BITMAP* bitmap, const Region& clip, const detail::Request& request) {
        const std::optional<PixelFormat> format = format_of(bitmap_color_depth(bitmap));
        if (!format) {
            return {
                {Problem::unsupported,
                 "this graphics driver's order of red, green and blue is not supported: use a depth of 8 or 16 bits"}};
        }
        if (Diagnostics errors = bring_to_front(bitmap, *format); !errors.empty()) {
            return errors;
        }
        Canvas& canvas = known_.front().canvas;
        canvas.set_clip(clip);
        // The trails of blurs are not left to the Canvas, since a game may draw on two bitmaps in turn.
        std::span<const DrawCall> calls = geometry_.calls(request, false, [](const DrawCall&) { return false; });
        const auto picture = std::find_if(calls.begin(), calls.end(), detail::Geometry::is_picture);
        canvas.draw_calls(request.list, {calls.begin(), picture});
        if (picture != calls.end()) {
            canvas.draw(*request.blur);
            canvas.draw_calls(request.list, {picture + 1, calls.end()});
        }
        return {};
    }

    // A Canvas has scratch memory and remembers its nearest colours, so those of the last few bitmaps are kept.
    Diagnostics bring_to_front(BITMAP* bitmap, PixelFormat format) {
        constexpr std::size_t most_known = 4;
        palette_.assign(def_.palette.begin(),
                        format == PixelFormat::indexed8 ? def_.palette.end() : def_.palette.begin());
        for (int index = 0; format == PixelFormat::indexed8 && def_.palette.empty() && index < PAL_SIZE; ++index) {
            palette_.push_back(color_of(8, index));
        }
        unsigned char* const* const lines = bitmap->line; // It is declared with no length.
        const std::ptrdiff_t pitch = bitmap->h > 1 ? lines[1] - lines[0] : 0;
        const auto found = std::find_if(known_.begin(), known_.end(), [&](const Known& known) {
            const CanvasDef& def = known.def;
            return def.pixels == lines[0] && def.pitch == pitch && def.width == bitmap->w && def.height == bitmap->h &&
                   def.format == format && def.palette == palette_;
        });
        if (found != known_.end()) {
            known_.splice(known_.begin(), known_, found);
            return {};
        }
        const CanvasDef def = {bitmap->w,   bitmap->h,         format, palette_, lines[0], pitch,
                               def_.dither, def_.parallel_for, {}};
        Result<Canvas> canvas = Canvas::create(def);
        if (!canvas) {
            return canvas.diagnostics();
        }
        if (known_.size() == most_known) {
            known_.pop_back();
        }
        known_.push_front({def, std::move(canvas).value()});
        return {};
    }

    Allegro4Def def_;
    detail::Geometry geometry_{nullptr};
    std::vector<Color> palette_;
    std::list<Known> known_; ///< The latest first.
};

Image allegro4_image(BITMAP* bitmap, bool has_alpha) {
    if (bitmap == nullptr) {
        return {};
    }
    const int depth = bitmap_color_depth(bitmap);
    Image image = {bitmap->w, bitmap->h};
    for (int y = 0; y < bitmap->h; ++y) {
        for (int x = 0; x < bitmap->w; ++x) {
            const int pixel = getpixel(bitmap, x, y);
            Color color = color_of(depth, pixel);
            color.a = has_alpha && depth == 32 ? static_cast<std::uint8_t>(geta32(pixel)) : 255;
            image.pixels.push_back(pixel == bitmap_mask_color(bitmap) ? Color{0, 0, 0, 0} : color);
        }
    }
    return image;
}

Allegro4Renderer::Allegro4Renderer(Allegro4Def def) : state_(std::make_unique<State>(std::move(def))) {}
Allegro4Renderer::Allegro4Renderer(Allegro4Renderer&&) noexcept = default;
Allegro4Renderer& Allegro4Renderer::operator=(Allegro4Renderer&&) noexcept = default;
Allegro4Renderer::~Allegro4Renderer() = default;

Diagnostics Allegro4Renderer::draw(BITMAP* target, const DrawList& list) {
    return state_->draw(target, {list});
}

Diagnostics Allegro4Renderer::draw_slice(BITMAP* target, const DrawList& list, const Slice& slice) {
    return state_->draw(target, {list, nullptr, slice});
}

Diagnostics Allegro4Renderer::draw(BITMAP* target, const DrawList& list, const Blur& blur) {
    return state_->draw(target, {list, &blur});
}

void Allegro4Renderer::set_log(std::function<void(const Diagnostic&)> log) {
    state_->once.log = std::move(log);
}

} // namespace motes
