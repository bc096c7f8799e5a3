// Making, reading and copying SFML's textures.
#pragma once

#include "common.hpp"
#include "sfml/version.hpp"

#include <cstring>
#include <memory>

namespace motes::detail::sfml {

using OwnedTexture = std::unique_ptr<sf::Texture>;

inline const sf::Texture& from_handle(const Texture& texture) {
    return *reinterpret_cast<const sf::Texture*>(texture.handle); // NOLINT(performance-no-int-to-ptr)
}

inline sf::Vector2u size_from(int width, int height) {
    return {static_cast<unsigned>(width), static_cast<unsigned>(height)};
}

/// Null on failure.
inline OwnedTexture make_texture(int width, int height, Filter filter, bool is_srgb = false) {
    // SFML would print its refusal in every frame.
    if (static_cast<unsigned>(std::max(width, height)) > sf::Texture::getMaximumSize()) {
        return nullptr;
    }
    auto texture = std::make_unique<sf::Texture>();
    texture->setSmooth(filter == Filter::linear);
    return resize(*texture, size_from(width, height), is_srgb) ? std::move(texture) : nullptr;
}

inline bool fill_texture(const OwnedTexture& texture, const Image& image) {
    write_corner(*texture, reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                 size_from(image.width, image.height));
    return true;
}

/// Empty if the texture no longer has the size that it had.
inline Image read_texture(const Texture& texture, const Region& part) {
    const sf::Image all = from_handle(texture).copyToImage();
    if (all.getSize() != size_from(texture.width, texture.height)) {
        return {};
    }
    Image image = clear_image(part.width, part.height);
    for (std::ptrdiff_t y = 0; y < part.height; ++y) {
        std::memcpy(image.pixels.data() + y * part.width,
                    all.getPixelsPtr() + 4 * ((part.y + y) * texture.width + part.x),
                    sizeof(Color) * static_cast<std::size_t>(part.width));
    }
    return premultiplied_from(texture, std::move(image));
}

/// To a texture of its size. Returns false if it is neither a window nor a render texture.
inline bool copy_target(sf::RenderTarget& target, sf::Texture& copy) {
    if (auto* const drawn_on = dynamic_cast<sf::RenderTexture*>(&target)) {
        drawn_on->display(); // Only then is it resolved, and known to be upside down.
        copy.update(drawn_on->getTexture());
        return true;
    }
    // A render texture that was drawn on in the window's context would be read instead, if it were still active.
    auto* const window = dynamic_cast<sf::RenderWindow*>(&target);
    if (window == nullptr || !window->setActive(true)) {
        return false;
    }
    copy.update(*window);
    return true;
}

} // namespace motes::detail::sfml
