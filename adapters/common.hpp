// Small things that every adapter with textures needs.
#pragma once

#include <motes/result.hpp>
#include <motes/sprite.hpp>

#include <array>

namespace motes::detail {

/// Only a texture of the game's own can have straight alpha. Null is plain colour.
inline bool is_premultiplied(const Sprite* sprite) {
    return sprite == nullptr || !sprite->texture || sprite->texture->premultiplied;
}

/// Red, green, blue and alpha, from 0 to 1.
inline std::array<float, 4> fractions_of(Color color) {
    const auto fraction = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {fraction(color.r), fraction(color.g), fraction(color.b), fraction(color.a)};
}

/// For when Mesh::build fails.
inline Diagnostic too_many_triangles() {
    return {Problem::too_large, "a draw call was left out: it has too many triangles"};
}

} // namespace motes::detail
