// All that differs between SFML 2 and 3.
#pragma once

#include <motes/types.hpp>

#include <SFML/Graphics.hpp>

namespace motes::detail::sfml {

#if SFML_VERSION_MAJOR >= 3
inline Region region_of(const sf::IntRect& it) {
    return {it.position.x, it.position.y, it.size.x, it.size.y};
}
inline float degrees_of(const sf::View& view) {
    return view.getRotation().asDegrees();
}
inline bool resize(sf::Texture& texture, sf::Vector2u size, bool is_srgb) {
    return texture.resize(size, is_srgb);
}
inline void write_corner(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size) {
    texture.update(pixels, size, {0, 0});
}
inline void count_in_texels(sf::RenderStates& states) {
    states.coordinateType = sf::CoordinateType::Pixels;
}
#else
inline Region region_of(const sf::IntRect& it) {
    return {it.left, it.top, it.width, it.height};
}
inline float degrees_of(const sf::View& view) {
    return view.getRotation();
}
inline bool resize(sf::Texture& texture, sf::Vector2u size, bool is_srgb) {
    texture.setSrgb(is_srgb);
    return texture.create(size.x, size.y);
}
inline void write_corner(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size) {
    texture.update(pixels, size.x, size.y, 0, 0);
}
inline void count_in_texels(sf::RenderStates& /*states*/) {}
#endif

inline bool is_srgb(const sf::RenderTarget& target) {
#if SFML_VERSION_MAJOR >= 3 || SFML_VERSION_MINOR >= 6
    return target.isSrgb();
#else
    const auto* const window = dynamic_cast<const sf::RenderWindow*>(&target);
    return window != nullptr && window->getSettings().sRgbCapable;
#endif
}

} // namespace motes::detail::sfml
