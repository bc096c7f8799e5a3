#include "bake/picture.hpp"

// Static, so that a game can link its own copy.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace motes {

Diagnostics write_png(const Image& image, const ByteSink& sink) {
    if (Diagnostics errors = detail::check_picture(image); !errors.empty()) {
        return errors;
    }
    struct Output {
        const ByteSink& sink;
        bool ok = true;
    } output = {sink};
    const auto write = [](void* context, void* bytes, int size) {
        auto& to = *static_cast<Output*>(context);
        to.ok = to.ok && to.sink({static_cast<const char*>(bytes), static_cast<std::size_t>(size)});
    };
    if (stbi_write_png_to_func(write, &output, image.width, image.height, 4, image.pixels.data(), 0) == 0) {
        return {{Problem::out_of_memory, "out of memory while encoding the PNG"}};
    }
    return output.ok ? Diagnostics() : Diagnostics{{Problem::cannot_write, "cannot write the PNG"}};
}

} // namespace motes
