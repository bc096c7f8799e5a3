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

#include <cstring>
#include <memory>

namespace motes {

Result<Image> read_png(std::string_view bytes) {
    const Diagnostic damaged = {Problem::bad_image, "not a PNG image, or a damaged one"};
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(std::min(bytes.size(), detail::limits::file_bytes));
    Image image;
    if (stbi_info_from_memory(data, size, &image.width, &image.height, nullptr) == 0) {
        return damaged;
    }
    if (std::max(image.width, image.height) > detail::limits::image_side) {
        return Diagnostic{Problem::too_large, fmt::format("the image is {}x{}, but can be at most {} pixels a side",
                                                          image.width, image.height, detail::limits::image_side)};
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &image.width, &image.height, nullptr, 4), stbi_image_free);
    if (!pixels) {
        return damaged;
    }
    image.pixels.resize(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * sizeof(Color));
    return image;
}

} // namespace motes
