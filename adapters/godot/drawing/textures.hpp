// Textures that the addon fills.
#pragma once

#include "godot/drawing/server.hpp"

namespace motes::godot {

/// As Godot's Image.Format.
enum class PixelFormat : std::uint8_t { bytes = 5, floats = 11 };

/// An image in memory, and a texture of it whose Rid never changes.
class LiveTexture {
public:
    explicit LiveTexture(PixelFormat format = PixelFormat::bytes) : format_(format) {}

    Size size() const { return size_; }
    /// Keeps as many of its bytes as still fit.
    void resize(Size size);
    /// They last until the next `resize` or `upload`.
    std::span<std::uint8_t> bytes();
    void upload();
    /// Null until the first upload.
    Rid rid() const { return texture_.get(); }

    /// Uploads an image, in the top left corner. The texture may be larger, so that it need not be made anew each time.
    void show(const Image& image);

private:
    PixelFormat format_;
    Size size_;
    Size uploaded_size_;
    Variant image_;
    std::uint8_t* bytes_ = nullptr;
    OwnedRid texture_;
};

/// A texture of a premultiplied image. A straight one is as Godot's own shaders expect, with no dark fringe.
OwnedRid make_texture(const Image& image, bool is_straight);

} // namespace motes::godot
