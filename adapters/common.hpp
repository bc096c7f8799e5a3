// Small things that every adapter with textures needs.
#pragma once

#include <motes/draw_list.hpp>
#include <motes/result.hpp>

#include <algorithm>
#include <array>

namespace motes::detail {

/// Only a texture of the game's own can have straight alpha. Null is plain colour.
inline bool is_premultiplied(const Sprite* sprite) {
    return sprite == nullptr || !sprite->texture || sprite->texture->premultiplied;
}

/// The size of what a Mesh's `u` and `v` run across. Null is plain colour, and has none.
inline Vec2 texels_of(const Sprite* sprite) {
    const auto size_of = [](const auto& it) {
        return Vec2{static_cast<float>(it.width), static_cast<float>(it.height)};
    };
    return sprite == nullptr ? Vec2{} : sprite->texture ? size_of(*sprite->texture) : size_of(sprite->image);
}

/// Red, green, blue and alpha, from 0 to 1.
inline std::array<float, 4> fractions_of(Color color) {
    const auto fraction = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {fraction(color.r), fraction(color.g), fraction(color.b), fraction(color.a)};
}

/// All clear.
inline Image clear_image(int width, int height) {
    return {width, height,
            std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), Color{0, 0, 0, 0})};
}

/// From pixels as a texture holds them.
inline Image premultiplied_from(const Texture& texture, Image image) {
    if (!texture.premultiplied) {
        std::transform(image.pixels.begin(), image.pixels.end(), image.pixels.begin(), premultiply);
    }
    return image;
}

/// Whether a Canvas would leave it out.
inline bool lacks_pixels(const Batch& batch) {
    return batch.sprite && batch.sprite->only_texture() != nullptr;
}
inline bool any_lacks_pixels(std::span<const Batch> batches) {
    return std::any_of(batches.begin(), batches.end(), lacks_pixels);
}

/// Whether a call's texture has straight alpha, and its blend mode cannot be set up for that without a shader.
inline bool needs_premultiplying(const DrawCall& call) {
    return !is_premultiplied(call.sprite.get()) && (call.blend == Blend::multiply || call.blend == Blend::screen);
}
/// Whether it can be drawn with straight alpha, but not well: a linear filter mixes in the colours of clear texels, and
/// light cannot be added.
inline bool suffers_from_straight_alpha(const DrawCall& call) {
    const auto adds_light = [](const Batch& batch) { return batch.adds_light; };
    return !is_premultiplied(call.sprite.get()) &&
           (call.filter == Filter::linear || std::any_of(call.batches.begin(), call.batches.end(), adds_light));
}
/// For when such a texture cannot be read back either.
inline constexpr const char* cannot_premultiply =
    "to multiply or screen, a texture that cannot be read back must be premultiplied, or be given as an image too";

/// For when Mesh::build fails.
inline Diagnostic too_many_triangles() {
    return {Problem::too_large,
            "a draw call was left out: it has too many triangles, so draw fewer or smaller circles and streaks"};
}

} // namespace motes::detail
