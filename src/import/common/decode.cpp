#include "import/common/decode.hpp"

#include "base/color.hpp"
#include "base/limits.hpp"
#include "import/common/base64.hpp"
#include "import/common/entry.hpp"
#include "motes/io.hpp"

// Static, so that a game can link its own copy.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>

#define ZLIB_CONST
#include <fmt/format.h>
#include <pugixml.hpp>
#include <tiffio.h>
#include <webp/decode.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <memory>

namespace motes::importing {
namespace {

Diagnostic bad_image(std::string message) {
    return {Problem::bad_image, std::move(message)};
}

Result<Image> blank_image(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > detail::limits::image_side) {
        return bad_image(fmt::format("it is {}x{}, but must be from 1 to {} pixels a side", width, height,
                                     detail::limits::image_side));
    }
    return Image{static_cast<int>(width), static_cast<int>(height),
                 std::vector<Color>(static_cast<std::size_t>(width * height))};
}

Result<std::string> inflated(std::string_view bytes) {
    z_stream stream = {};
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    constexpr int gzip_or_zlib = MAX_WBITS + 32;
    int status = inflateInit2(&stream, gzip_or_zlib);
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    std::string result;
    std::array<char, 16384> buffer{};
    while (status == Z_OK) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (result.size() + buffer.size() - stream.avail_out > limits::inflated_bytes) {
            return bad_image(fmt::format("it inflates to over {} MiB", limits::inflated_bytes >> 20U));
        }
        result.append(buffer.data(), buffer.size() - stream.avail_out);
    }
    return status == Z_STREAM_END ? Result<std::string>(std::move(result))
                                  : bad_image("its compressed data is damaged");
}

// What libtiff needs to read from memory.
struct TiffSource {
    std::string_view bytes;
    toff_t at = 0;

    static TiffSource& of(thandle_t handle) { return *static_cast<TiffSource*>(handle); }
    static toff_t size(thandle_t handle) { return of(handle).bytes.size(); }

    static tmsize_t read(thandle_t handle, void* into, tmsize_t count) {
        TiffSource& source = of(handle);
        const std::size_t copied = source.bytes.copy(static_cast<char*>(into), static_cast<std::size_t>(count),
                                                     std::min(source.at, size(handle)));
        source.at += copied;
        return static_cast<tmsize_t>(copied);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        return of(handle).at = offset + (from == SEEK_CUR ? of(handle).at : from == SEEK_END ? size(handle) : 0);
    }
};

Result<Image> decode_tiff(std::string_view bytes) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    const auto keep_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_quiet, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_quiet, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), 4 * limits::inflated_bytes);
    TiffSource source = {bytes};
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(
        TIFFClientOpenExt(
            "image", "rm", &source, TiffSource::read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; },
            TiffSource::seek, [](thandle_t) { return 0; }, TiffSource::size, nullptr, nullptr, options.get()),
        TIFFClose);
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    if (!tiff || TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width) == 0 ||
        TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height) == 0) {
        return bad_image("the TIFF is damaged");
    }
    Result<Image> image = blank_image(width, height);
    if (!image) {
        return image;
    }

    // libtiff would premultiply straight alpha, and lose colour, unless it is told that this has been done.
    std::uint16_t extras = 0;
    std::uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    const std::uint16_t premultiplied = EXTRASAMPLE_ASSOCALPHA;
    const bool is_premultiplied = extras > 0 && kinds[0] == premultiplied;
    if (extras == 1) {
        TIFFSetField(tiff.get(), TIFFTAG_EXTRASAMPLES, 1, &premultiplied);
    }
    std::vector<std::uint32_t> words(image.value().pixels.size());
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, words.data(), ORIENTATION_TOPLEFT, 1) == 0) {
        return bad_image("the TIFF is damaged");
    }
    std::transform(words.begin(), words.end(), image.value().pixels.begin(), [&](std::uint32_t word) {
        return is_premultiplied ? unpremultiply(detail::color_from_bits(word)) : detail::color_from_bits(word);
    });
    return image;
}

Result<Image> decode_jpeg_or_bmp(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(std::min(bytes.size(), detail::limits::file_bytes));
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) {
        return bad_image("it is no PNG, WebP, TIFF, JPEG or BMP image");
    }
    Result<Image> image = blank_image(width, std::abs(std::int64_t{height}));
    if (!image) {
        return image;
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels || width != image.value().width || height != image.value().height) {
        return bad_image("the image is damaged");
    }
    std::memcpy(static_cast<void*>(image.value().pixels.data()), pixels.get(),
                image.value().pixels.size() * sizeof(Color));
    return image;
}

Result<Image> decode_webp(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    int width = 0;
    int height = 0;
    if (WebPGetInfo(data, bytes.size(), &width, &height) == 0) {
        return bad_image("the image is damaged");
    }
    Result<Image> image = blank_image(width, height);
    if (image && WebPDecodeRGBAInto(data, bytes.size(), reinterpret_cast<std::uint8_t*>(image.value().pixels.data()),
                                    image.value().pixels.size() * sizeof(Color), 4 * width) == nullptr) {
        return bad_image("the image is damaged, or animated");
    }
    return image;
}

Result<Image> stand_in_for_svg(std::string_view bytes) {
    pugi::xml_document document;
    document.load_buffer(bytes.data(), bytes.size());
    const auto side = [svg = document.child("svg")](const char* name) {
        const double pixels = svg.attribute(name).as_double(64);
        return pixels >= 0.5 && pixels < 1024 ? static_cast<int>(std::lround(pixels)) : 64;
    };
    Image dot = {side("width"), side("height")};
    for (int y = 0; y < dot.height; ++y) {
        for (int x = 0; x < dot.width; ++x) {
            const double away = std::hypot((2 * x + 1.0) / dot.width - 1, (2 * y + 1.0) / dot.height - 1);
            dot.pixels.push_back({255, 255, 255, static_cast<std::uint8_t>(255 * std::max(1 - away * away, 0.0))});
        }
    }
    return {std::move(dot),
            {{.problem = Problem::bad_image,
              .message = "this SVG cannot be drawn, and a soft dot of its size stands in; export it as a PNG",
              .severity = Severity::warning}}};
}

} // namespace

Result<Image> decode_image(std::string_view bytes) {
    if (bytes.starts_with("II*") || bytes.starts_with("MM")) {
        return decode_tiff(bytes);
    }
    if (bytes.substr(0, 4).ends_with("PNG")) {
        return parse_png(bytes);
    }
    if (bytes.substr(0, 12).ends_with("WEBP")) {
        return decode_webp(bytes);
    }
    const bool is_svg = bytes.substr(0, 4096).find("<svg") != std::string_view::npos &&
                        trimmed(detail::without_byte_order_mark(bytes)).starts_with('<');
    return is_svg ? stand_in_for_svg(bytes) : decode_jpeg_or_bmp(bytes);
}

Result<Image> decode_embedded_image(std::string_view text) {
    const std::optional<std::string> bytes =
        from_base64(text.starts_with("data:") ? text.substr(text.find(',') + 1) : text);
    if (!bytes) {
        return bad_image("its base64 is damaged");
    }
    const bool is_zlib = bytes->size() > 2 && ((*bytes)[0] & 0x0F) == Z_DEFLATED;
    if (!bytes->starts_with("\x1F\x8B") && !is_zlib) {
        return decode_image(*bytes);
    }
    const Result<std::string> inner = inflated(*bytes);
    return inner ? decode_image(inner.value()) : inner.diagnostics();
}

} // namespace motes::importing
