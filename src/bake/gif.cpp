#include "bake/animation.hpp"
#include "bake/color_histogram.hpp"
#include "bake/color_table.hpp"
#include "base/diagnostics.hpp"
#include "base/guard.hpp"
#include "raster/canvas/palette.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace motes {
namespace detail::baking {
namespace {

// The solid pixel that is furthest from the background, or else the background.
Color boldest_in(const Image& frame, Color background) {
    const auto contrast = [&](Color it) {
        return std::abs(it.r - background.r) + std::abs(it.g - background.g) + std::abs(it.b - background.b);
    };
    Color boldest = background;
    for (const Color pixel : frame.pixels) {
        boldest = is_solid(pixel) && contrast(pixel) > contrast(boldest) ? pixel : boldest;
    }
    return boldest;
}

// A one-shot fades in and out, and too few colours could leave its first or last frame all background. The boldest
// colour of each of those, in `ends`, then gets an entry of its own.
std::vector<Color> choose_colors(const ColorHistogram& histogram, std::size_t most, Color background,
                                 std::span<const Color> ends) {
    std::vector<Color> colors = histogram.choose(most);
    const PaletteMatcher matcher(colors);
    const auto is_lost = [&](Color it) { return it != background && colors[matcher.nearest(it)] == background; };
    if (std::any_of(ends.begin(), ends.end(), is_lost)) {
        colors = histogram.choose(most - ends.size());
        colors.insert(colors.end(), ends.begin(), ends.end());
    }
    return colors;
}

// The animation's own if that fits, so that indices stay as they are.
std::vector<Color> gif_palette(const Animation& animation, const ColorHistogram& histogram,
                               std::span<const Color> ends) {
    const std::size_t most = table_size - (histogram.saw_clear() ? 1 : 0);
    std::vector<Color> palette = animation.palette.empty() ? choose_colors(histogram, most, animation.background, ends)
                                 : animation.palette.size() > table_size ? histogram.commonest(most)
                                                                         : animation.palette;
    if (histogram.saw_clear() && palette.size() < table_size) {
        add_clear_entry(palette);
    }
    return palette;
}

class GifWriter {
public:
    GifWriter(const ByteSink& sink, const Animation& animation, std::vector<Color> palette, bool has_clear)
        : sink_(sink), animation_(animation), palette_(std::move(palette)), matcher_(solid_entries()) {
        const auto first_clear = std::find_if_not(palette_.begin(), palette_.end(), is_solid);
        clear_index_ = has_clear && first_clear != palette_.end() ? static_cast<int>(first_clear - palette_.begin())
                                                                  : NO_TRANSPARENT_COLOR;
        gif_.reset(EGifOpen(this, write, nullptr));
        is_good_ = gif_ != nullptr && put_header() && is_good_;
    }

    bool add(const Image& frame) {
        // Transparency cannot be painted over what is there, so with any, each frame is cleared away and drawn whole.
        const bool is_whole = frames_ == 0 || clear_index_ != NO_TRANSPARENT_COLOR;
        const Region part = is_whole ? Region{0, 0, frame.width, frame.height} : changed_part(last_, frame);
        is_good_ = is_good_ && put_control() && put_pixels(frame, part) && is_good_;
        last_ = frame;
        frames_ += 1;
        return is_good_;
    }

    bool finish() {
        gif_.reset();
        return is_good_;
    }

private:
    std::vector<Color> solid_entries() {
        std::vector<Color> colors;
        for (std::size_t entry = 0; entry < palette_.size(); ++entry) {
            if (is_solid(palette_[entry])) {
                colors.push_back(palette_[entry]);
                solid_indices_.push_back(static_cast<GifByteType>(entry));
            }
        }
        return colors;
    }

    // giflib ignores the result of some of its writes, so a failure is kept here.
    static int write(GifFileType* file, const GifByteType* bytes, int size) {
        auto& self = *static_cast<GifWriter*>(file->UserData);
        self.is_good_ =
            self.is_good_ && self.sink_({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)});
        return self.is_good_ ? size : 0;
    }

    bool put_header() {
        constexpr std::string_view application = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> loop_forever = {1, 0, 0};
        const int bits = GifBitSize(static_cast<int>(palette_.size()));
        std::vector<GifColorType> colors;
        for (std::size_t entry = 0; entry < std::size_t{1} << static_cast<unsigned>(bits); ++entry) {
            const Color color = palette_[entry < palette_.size() ? entry : 0];
            colors.push_back({color.r, color.g, color.b});
        }
        const ColorMapObject map = {static_cast<int>(colors.size()), bits, false, colors.data()};
        GifFileType* const gif = gif_.get();
        EGifSetGifVersion(gif, true);
        return EGifPutScreenDesc(gif, animation_.width * animation_.scale, animation_.height * animation_.scale, 8,
                                 std::max(clear_index_, 0), &map) == GIF_OK &&
               EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
               EGifPutExtensionBlock(gif, application.size(), application.data()) == GIF_OK &&
               EGifPutExtensionBlock(gif, loop_forever.size(), loop_forever.data()) == GIF_OK &&
               EGifPutExtensionTrailer(gif) == GIF_OK;
    }

    bool put_control() {
        // Delays are whole hundredths of a second. Rounding each frame's start keeps the remainders from adding up.
        const auto start_of = [&](int frame) { return std::llround(frame * 100.0 / animation_.fps); };
        const GraphicsControlBlock control = {
            clear_index_ != NO_TRANSPARENT_COLOR ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
            static_cast<int>(start_of(frames_ + 1) - start_of(frames_)), clear_index_};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        return EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK;
    }

    // With so many colours, dithering would add more specks than it took away bands.
    GifByteType entry_of(Color color) const {
        if (!is_solid(color) || solid_indices_.empty()) {
            return static_cast<GifByteType>(std::max(clear_index_, 0));
        }
        return solid_indices_[matcher_.nearest(color)];
    }

    bool put_pixels(const Image& frame, Region part) {
        const int scale = animation_.scale;
        bool ok = EGifPutImageDesc(gif_.get(), part.x * scale, part.y * scale, part.width * scale, part.height * scale,
                                   false, nullptr) == GIF_OK;
        std::vector<GifByteType> row(static_cast<std::size_t>(part.width) * static_cast<std::size_t>(scale));
        for (int y = part.y; y < part.y + part.height && ok; ++y) {
            const Color* const pixels = &frame.pixels[index_of(frame, part.x, y)];
            auto out = row.begin();
            for (int x = 0; x < part.width; ++x) {
                out = std::fill_n(out, scale, x > 0 && pixels[x] == pixels[x - 1] ? out[-1] : entry_of(pixels[x]));
            }
            for (int copy = 0; copy < scale; ++copy) {
                ok = ok && EGifPutLine(gif_.get(), row.data(), static_cast<int>(row.size())) == GIF_OK;
            }
        }
        return ok;
    }

    const ByteSink& sink_;
    const Animation& animation_;
    std::vector<Color> palette_;
    std::vector<GifByteType> solid_indices_; // Of the matcher's colours.
    PaletteMatcher matcher_;
    int clear_index_ = NO_TRANSPARENT_COLOR;
    int frames_ = 0;
    bool is_good_ = true;
    Image last_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{nullptr,
                                                              [](GifFileType* file) { EGifCloseFile(file, nullptr); }};
};

Diagnostics encode_gif(const Animation& animation, const ByteSink& sink) {
    ColorHistogram histogram(animation.background);
    std::vector<Color> ends;
    int number = 0;
    Diagnostics errors = for_each_frame(animation, [&](const Image& frame) {
        histogram.count(frame);
        number += 1;
        if (!animation.loops && animation.background.a == 255 && (number == 1 || number == animation.frame_count)) {
            ends.push_back(boldest_in(frame, animation.background));
        }
        return true;
    });
    if (!errors.empty()) {
        return errors;
    }
    GifWriter gif(sink, animation, gif_palette(animation, histogram, ends), histogram.saw_clear());
    errors = for_each_frame(animation, [&](const Image& frame) { return gif.add(frame); });
    if (!gif.finish() && errors.empty()) {
        errors.push_back({Problem::cannot_write, "cannot write the GIF"});
    }
    return errors;
}

} // namespace
} // namespace detail::baking

Diagnostics write_gif(const Animation& animation, const ByteSink& sink) {
    using namespace detail::baking;
    if (Diagnostics errors = check_animation(animation); !errors.empty()) {
        return errors;
    }
    if (animation.fps > max_gif_fps) {
        return {{Problem::out_of_range, "browsers play a GIF at up to " + rough_text(max_gif_fps) +
                                            " frames a second, and this has " + rough_text(animation.fps)}};
    }
    return detail::unless_out_of_memory({}, [&] { return encode_gif(animation, sink); });
}

} // namespace motes
