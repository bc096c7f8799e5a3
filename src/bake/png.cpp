// PNG and APNG. stb filters and deflates, and the chunks are ours, since it knows neither palettes nor animation.
#include "bake/animation.hpp"
#include "bake/color_table.hpp"
#include "base/crc32.hpp"
#include "base/guard.hpp"

// Static, so that a game can link its own copy.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

namespace motes {
namespace detail::baking {
namespace {

// Most significant byte first.
std::string bytes_of(std::size_t number, int count = 4) {
    std::string bytes;
    while (count-- > 0) {
        bytes += static_cast<char>(number >> (8 * count));
    }
    return bytes;
}

std::string bytes_of(int number, int count = 4) {
    return bytes_of(static_cast<std::size_t>(number), count);
}

class PngWriter {
public:
    /// With no palette it writes true colour.
    PngWriter(const ByteSink& sink, int width, int height, std::span<const Color> palette)
        : sink_(sink), is_indexed_(!palette.empty()), table_(palette) {
        put("\x89PNG\r\n\x1A\n");
        chunk("IHDR",
              bytes_of(width) + bytes_of(height) + bytes_of(8, 1) + bytes_of(is_indexed_ ? 3 : 6, 1) + bytes_of(0, 3));
        std::string colors;
        std::string alphas;
        for (const Color color : palette) {
            colors += bytes_of(color.r, 1) + bytes_of(color.g, 1) + bytes_of(color.b, 1);
            alphas += bytes_of(color.a, 1);
        }
        alphas.erase(alphas.find_last_not_of('\xFF') + 1);
        if (!colors.empty()) {
            chunk("PLTE", colors);
        }
        if (!alphas.empty()) {
            chunk("tRNS", alphas);
        }
    }

    bool is_good() const { return errors_.empty(); }

    void chunk(std::string_view type, std::string_view data) {
        const std::string checked = std::string(type).append(data);
        put(bytes_of(data.size()));
        put(checked);
        put(bytes_of(std::size_t{crc32_of(checked)}));
    }

    void pixels(std::string_view type, const std::string& prefix, const Image& image) {
        const std::string data = is_indexed_ ? pack_indices(image) : pack_colors(image);
        chunk(type, prefix + data);
    }

    Diagnostics finish() {
        chunk("IEND", "");
        return errors_;
    }

private:
    void put(std::string_view bytes) {
        if (is_good() && !sink_(bytes)) {
            errors_ = {{Problem::cannot_write, "cannot write the PNG"}};
        }
    }

    static std::string take(unsigned char* bytes, int size) {
        const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
        if (bytes == nullptr) {
            throw std::bad_alloc();
        }
        return {bytes, bytes + size};
    }

    // stb makes a whole file with one IDAT, whose contents are all that is wanted.
    static std::string pack_colors(const Image& image) {
        constexpr std::size_t before = 41;
        constexpr std::size_t after = 16;
        int size = 0;
        unsigned char* const file = stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(image.pixels.data()),
                                                          0, image.width, image.height, 4, &size);
        return take(file, size).substr(before, static_cast<std::size_t>(size) - before - after);
    }

    // No filter helps with indices.
    std::string pack_indices(const Image& image) {
        std::vector<std::uint8_t> indices;
        if (!table_.look_up(image, indices)) {
            errors_ = {{Problem::bad_color, "the picture has a colour that its palette lacks"}};
            return {};
        }
        std::vector<std::uint8_t> rows;
        for (auto row = indices.begin(); row != indices.end(); row += image.width) {
            rows.push_back(0);
            rows.insert(rows.end(), row, row + image.width);
        }
        int size = 0;
        unsigned char* const packed =
            stbi_zlib_compress(rows.data(), static_cast<int>(rows.size()), &size, stbi_write_png_compression_level);
        return take(packed, size);
    }

    const ByteSink& sink_;
    bool is_indexed_;
    ColorTable table_;
    Diagnostics errors_;
};

// A frame's seconds, as a fraction of two 16-bit numbers.
std::string delay_of(double fps) {
    const int top = std::min(1000, static_cast<int>(65535 / fps));
    const auto bottom = static_cast<int>(std::lround(fps * top));
    const int common = std::gcd(top, bottom);
    return bytes_of(top / common, 2) + bytes_of(bottom / common, 2);
}

// Each frame holds only the rectangle that has changed, and replaces what was there.
Diagnostics encode_apng(const Animation& animation, const ByteSink& sink) {
    const int scale = animation.scale;
    PngWriter png(sink, animation.width * scale, animation.height * scale,
                  animation.palette.size() <= table_size ? animation.palette : std::span<const Color>());
    png.chunk("acTL", bytes_of(animation.frame_count) + bytes_of(0));
    int sequence = 0;
    Image last;
    const Diagnostics errors = for_each_frame(animation, [&](const Image& frame) {
        const bool is_first = sequence == 0;
        const Region part = is_first ? Region{0, 0, frame.width, frame.height} : changed_part(last, frame);
        png.chunk("fcTL", bytes_of(sequence++) + bytes_of(part.width * scale) + bytes_of(part.height * scale) +
                              bytes_of(part.x * scale) + bytes_of(part.y * scale) + delay_of(animation.fps) +
                              bytes_of(0, 2));
        png.pixels(is_first ? "IDAT" : "fdAT", is_first ? "" : bytes_of(sequence++),
                   enlarge(cropped(frame, part), scale));
        last = frame;
        return png.is_good();
    });
    return errors.empty() ? png.finish() : errors;
}

} // namespace
} // namespace detail::baking

Diagnostics write_apng(const Animation& animation, const ByteSink& sink) {
    using namespace detail::baking;
    const Diagnostics errors = check_animation(animation);
    return errors.empty() ? detail::unless_out_of_memory({}, [&] { return encode_apng(animation, sink); }) : errors;
}

Diagnostics write_png(const Image& image, const ByteSink& sink, std::span<const Color> palette) {
    using namespace detail::baking;
    if (Diagnostics errors = check_picture(image); !errors.empty()) {
        return errors;
    }
    return detail::unless_out_of_memory({}, [&] {
        PngWriter png(sink, image.width, image.height, cut_to_fit(palette, image));
        png.pixels("IDAT", "", image);
        return png.finish();
    });
}

} // namespace motes
