#include "base/crc32.hpp"
#include "base/guard.hpp"
#include "base/limits.hpp"
#include "motes/io.hpp"

// Static, so that a game can link its own copy.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <memory>

namespace motes {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(0, 4)) {
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
}

Diagnostic damaged(std::string_view cause) {
    return {Problem::bad_image, fmt::format("the PNG is damaged: {}", cause)};
}

// stb_image reads no checksum, and would give a damaged file a wrong picture without a word.
std::optional<Diagnostic> fault_in(std::string_view bytes) {
    if (!bytes.starts_with(signature)) {
        return bytes.substr(std::min<std::size_t>(1, bytes.size())).starts_with("PNG")
                   ? damaged("it has been changed as if it were text")
                   : Diagnostic{Problem::bad_image,
                                bytes.empty() ? "the file is empty" : "not a PNG image; export it as one"};
    }
    constexpr std::size_t frame = 12; // A chunk's length, type and checksum.
    for (bytes.remove_prefix(signature.size()); bytes.size() >= frame && big_endian(bytes) <= bytes.size() - frame;
         bytes.remove_prefix(frame + big_endian(bytes))) {
        const std::string_view chunk = bytes.substr(4, 4 + big_endian(bytes));
        const std::string_view type = chunk.substr(0, 4);
        const bool is_picture = type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT";
        if (is_picture && detail::crc32_of(chunk) != big_endian(bytes.substr(4 + chunk.size()))) {
            return damaged(fmt::format("its {} chunk fails its checksum", type));
        }
        if (type == "IHDR" && chunk.size() >= 12) {
            const std::uint32_t width = big_endian(chunk.substr(4));
            const std::uint32_t height = big_endian(chunk.substr(8));
            if (std::max(width, height) > detail::limits::image_side) {
                return Diagnostic{Problem::too_large,
                                  fmt::format("the image is {}x{}, but can be at most {} pixels a side", width, height,
                                              detail::limits::image_side)};
            }
        }
        if (type == "IEND") {
            return std::nullopt;
        }
    }
    return damaged("it is cut short");
}

} // namespace

Result<Image> parse_png(std::string_view bytes) {
    if (bytes.size() > detail::limits::file_bytes) {
        return Diagnostic{Problem::too_large,
                          fmt::format("the file is over {} MiB", detail::limits::file_bytes >> 20U)};
    }
    if (const std::optional<Diagnostic> fault = fault_in(bytes)) {
        return *fault;
    }
    Image image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &image.width, &image.height, nullptr, 4),
        stbi_image_free);
    if (!pixels) {
        const char* const reason = stbi_failure_reason();
        return reason != nullptr && std::string_view(reason) == "outofmem"
                   ? Diagnostic{Problem::out_of_memory, "out of memory"}
                   : damaged("its pixels cannot be decoded");
    }
    return detail::unless_out_of_memory({}, [&]() -> Result<Image> {
        image.pixels.resize(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
        std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * sizeof(Color));
        return std::move(image);
    });
}

} // namespace motes
