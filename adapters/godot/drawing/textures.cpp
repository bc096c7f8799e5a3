#include "godot/drawing/textures.hpp"

#include <cstring>

namespace motes::godot {
namespace {

Variant blank_image(Size size, PixelFormat format) {
    return call_static("Image", "create_empty", size.width, size.height, false, static_cast<int>(format));
}

} // namespace

void LiveTexture::resize(Size size) {
    if (size == size_) {
        return;
    }
    const std::span<const std::uint8_t> before = bytes();
    const Variant old_image = std::exchange(image_, blank_image(size, format_));
    size_ = size;
    bytes_ = nullptr;
    std::copy_n(before.begin(), std::min(before.size(), bytes().size()), bytes().begin());
}

std::span<std::uint8_t> LiveTexture::bytes() {
    if (bytes_ == nullptr && size_.height > 0) {
        bytes_ = api.image_ptrw(image_.object().pointer);
    }
    return {bytes_, std::size_t{format_ == PixelFormat::floats ? 16U : 4U} * size_.width * size_.height};
}

void LiveTexture::upload() {
    bytes_ = nullptr; // The server may share them from now on, and the image then copies them when it is next written.
    if (!change(uploaded_size_, size_)) {
        server().call("texture_2d_update", texture_.get(), image_, 0);
    } else if (texture_) {
        server().call("texture_replace", texture_.get(), server().call("texture_2d_create", image_));
    } else {
        texture_ = OwnedRid(server().call("texture_2d_create", image_));
    }
}

void LiveTexture::show(const Image& image) {
    const auto roomy = [](int held, int needed) {
        return needed <= held && held <= 2 * needed + 32 ? held : needed + 16;
    };
    resize({roomy(size_.width, image.width), roomy(size_.height, image.height)});
    const auto [from, to] = std::array{static_cast<std::size_t>(image.width), static_cast<std::size_t>(size_.width)};
    std::uint8_t* const rows = bytes().data();
    for (std::size_t y = 0; y < static_cast<std::size_t>(image.height); ++y) {
        std::memcpy(rows + y * to * sizeof(Color), &image.pixels[y * from], from * sizeof(Color));
    }
    upload();
}

OwnedRid make_texture(const Image& image, bool is_straight) {
    const Variant copy = blank_image({image.width, image.height}, PixelFormat::bytes);
    std::transform(image.pixels.begin(), image.pixels.end(),
                   reinterpret_cast<Color*>(api.image_ptrw(copy.object().pointer)),
                   [=](Color pixel) { return is_straight ? unpremultiply(pixel) : pixel; });
    if (is_straight) {
        copy.call("fix_alpha_edges");
    }
    return OwnedRid(server().call("texture_2d_create", copy));
}

} // namespace motes::godot
