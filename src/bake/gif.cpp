#include "bake/picture.hpp"
#include "base/color.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <unordered_map>

// giflib 5.2.1 has this, but only some distributions' copies of its header declare it.
// NOLINTNEXTLINE(readability-redundant-declaration, readability-identifier-naming)
extern "C" int GifQuantizeBuffer(unsigned, unsigned, int*, GifByteType*, GifByteType*, GifByteType*, GifByteType*,
                                 GifColorType*);

namespace motes {
namespace {

constexpr int most_colors = 255; // One more index is kept for transparency.

struct IndexedFrame {
    std::vector<GifColorType> colors;
    std::vector<GifByteType> indices;
    int transparent = NO_TRANSPARENT_COLOR;
};

bool is_clear(Color color) {
    return color.a < 128;
}

bool index_exactly(const Image& image, IndexedFrame& frame) {
    std::unordered_map<std::uint32_t, GifByteType> known;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const Color color = image.pixels[i];
        if (i > 0 && color == image.pixels[i - 1]) {
            frame.indices[i] = frame.indices[i - 1];
        } else if (!is_clear(color)) {
            const auto [entry, is_new] = known.try_emplace(detail::to_bits(color) & 0xFFFFFFU, frame.colors.size());
            if (is_new && frame.colors.size() == most_colors) {
                return false;
            }
            if (is_new) {
                frame.colors.push_back({color.r, color.g, color.b});
            }
            frame.indices[i] = entry->second;
        }
    }
    return true;
}

// giflib chooses the groups of colours, but knows each colour only to five bits. Each entry is then made the true mean
// of its pixels, which keeps a flat background exact.
bool index_approximately(const Image& image, IndexedFrame& frame) {
    std::array<std::vector<GifByteType>, 3> planes;
    for (const Color color : image.pixels) {
        planes[0].push_back(color.r);
        planes[1].push_back(color.g);
        planes[2].push_back(color.b);
    }
    int count = most_colors;
    frame.colors.assign(most_colors + 1, {});
    if (GifQuantizeBuffer(static_cast<unsigned>(image.width), static_cast<unsigned>(image.height), &count,
                          planes[0].data(), planes[1].data(), planes[2].data(), frame.indices.data(),
                          frame.colors.data()) == GIF_ERROR) {
        return false;
    }
    frame.colors.resize(static_cast<std::size_t>(count));
    std::vector<std::array<std::uint64_t, 4>> sums(frame.colors.size());
    for (std::size_t i = 0; i < frame.indices.size(); ++i) {
        auto& sum = sums[frame.indices[i]];
        sum = {sum[0] + planes[0][i], sum[1] + planes[1][i], sum[2] + planes[2][i], sum[3] + 1};
    }
    for (std::size_t entry = 0; entry < sums.size(); ++entry) {
        const std::uint64_t pixels = std::max<std::uint64_t>(sums[entry][3], 1);
        const auto mean = [&](std::size_t channel) {
            return static_cast<GifByteType>((sums[entry][channel] + pixels / 2) / pixels);
        };
        frame.colors[entry] = {mean(0), mean(1), mean(2)};
    }
    return true;
}

bool put_frame(GifFileType* gif, const Image& image, int delay) {
    IndexedFrame frame = {.colors = {}, .indices = std::vector<GifByteType>(image.pixels.size())};
    if (!index_exactly(image, frame) && !index_approximately(image, frame)) {
        return false;
    }
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        if (is_clear(image.pixels[i])) {
            frame.transparent = static_cast<int>(frame.colors.size());
            frame.indices[i] = static_cast<GifByteType>(frame.transparent);
        }
    }
    const int bits = GifBitSize(static_cast<int>(frame.colors.size()) + 1);
    frame.colors.resize(std::size_t{1} << static_cast<unsigned>(bits));
    const ColorMapObject map = {static_cast<int>(frame.colors.size()), bits, false, frame.colors.data()};

    const GraphicsControlBlock control = {DISPOSE_BACKGROUND, false, delay, frame.transparent};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK &&
           EGifPutImageDesc(gif, 0, 0, image.width, image.height, false, &map) == GIF_OK &&
           EGifPutLine(gif, frame.indices.data(), static_cast<int>(frame.indices.size())) == GIF_OK;
}

bool put_header(GifFileType* gif, const Image& image) {
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> loop_forever = {1, 0, 0};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, image.width, image.height, 8, 0, nullptr) == GIF_OK &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(gif, application.size(), application.data()) == GIF_OK &&
           EGifPutExtensionBlock(gif, loop_forever.size(), loop_forever.data()) == GIF_OK &&
           EGifPutExtensionTrailer(gif) == GIF_OK;
}

} // namespace

Diagnostics write_gif(int frame_count, double fps, const std::function<Image(int)>& frame, const ByteSink& sink) {
    if (frame_count < 1 || !(fps >= 0.01)) {
        return {{Problem::out_of_range, "a GIF needs at least one frame, and at least 0.01 frames a second"}};
    }
    // giflib ignores the result of some of its writes.
    struct Output {
        const ByteSink& sink;
        bool ok = true;
    } output = {sink};
    const auto write = [](GifFileType* file, const GifByteType* bytes, int size) {
        auto& to = *static_cast<Output*>(file->UserData);
        to.ok = to.ok && to.sink({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)});
        return to.ok ? size : 0;
    };
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(EGifOpen(&output, write, nullptr),
                                                             [](GifFileType* file) { EGifCloseFile(file, nullptr); });
    // Delays are whole hundredths of a second. Rounding each frame's start keeps the remainders from adding up.
    const auto start_of = [&](int n) { return std::llround(n * 100.0 / std::min(fps, max_gif_fps)); };
    bool ok = gif != nullptr;
    for (int n = 0; n < frame_count && ok; ++n) {
        const Image image = frame(n);
        if (Diagnostics errors = detail::check_picture(image); !errors.empty()) {
            return errors;
        }
        if (n > 0 && (image.width != gif->SWidth || image.height != gif->SHeight)) {
            return {{Problem::bad_image, "the frames of a GIF must all be of one size"}};
        }
        ok = (n > 0 || put_header(gif.get(), image)) &&
             put_frame(gif.get(), image, static_cast<int>(start_of(n + 1) - start_of(n)));
    }
    gif.reset();
    return ok && output.ok ? Diagnostics() : Diagnostics{{Problem::cannot_write, "cannot write the GIF"}};
}

} // namespace motes
