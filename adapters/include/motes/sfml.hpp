// Draws on an sf::RenderWindow or an sf::RenderTexture, with SFML 2.5, 2.6 or 3. Link the target motes::sfml.
//
// Each DrawCall is one sf::RenderTarget::draw, or one for each 2,048 rectangles. Of the sf::RenderStates that it is
// given, the transform, the shader and SFML 3's stencil mode apply. The blend mode and the texture are the effect's.
//
// Where a texture of the game's will not do, it draws the sprite's image, or reads the texture back if there is none.
// That is for a blur, a merge, a bloom or a distortion; for straight alpha that multiplies or screens, or has the
// linear filter or `additive`; for a texture that is smooth where the filter is nearest, or the reverse; and for a
// smooth one that repeats. A texture is read once for each sprite, so what the game later draws on it does not show in
// those.
//
// To distort, it copies the target on the GPU, and for that calls `display` on an sf::RenderTexture.
//
// What it cannot do:
// - Keep blended colours inside a palette. That takes an indexed Canvas.
// - Keep the edges of pixel art hard on a target with anti-aliasing, or under a view that is stretched.
// - Match a Canvas on an sRGB target, or with an sRGB texture.
#pragma once

#include "motes/blur.hpp"
#include "motes/draw_list.hpp"
#include "motes/result.hpp"
#include "motes/world.hpp"

#include <SFML/Graphics/RenderStates.hpp>

#include <functional>
#include <memory>
#include <string>

namespace sf {
class RenderTarget;
class RenderTexture;
} // namespace sf

namespace motes {

/// One of the game's textures, for Resources::textures. It must stay at its address. An empty one has no size, so an
/// effect that uses it is refused.
Texture sfml_texture(const sf::Texture& texture, bool premultiplied = false);
Texture sfml_texture(const sf::Texture&&, bool premultiplied = false) = delete;
/// What the game has drawn on a render texture, once it has called `display`. Drawing with sf::BlendAlpha over
/// sf::Color::Transparent leaves it premultiplied.
Texture sfml_texture(const sf::RenderTexture& texture, bool premultiplied = true);
Texture sfml_texture(const sf::RenderTexture&&, bool premultiplied = true) = delete;

/// Owns the textures that it makes from images. It can draw on any number of targets, and outlive them all.
///
///     world.draw(particles.view_of(window), list);
///     particles.draw(window, list);
class SfmlRenderer {
public:
    /// Takes the Axes of the worlds that it will draw.
    explicit SfmlRenderer(const Axes& axes = {});
    SfmlRenderer(SfmlRenderer&&) noexcept;
    SfmlRenderer& operator=(SfmlRenderer&&) noexcept;
    ~SfmlRenderer();

    /// The View that puts a particle where SFML would put a vertex with its position, under the target's sf::View and
    /// this transform. Give `draw` the same two. It has a pixel for each of the viewport's, and `snap` is on if the
    /// camera is on a whole world pixel.
    View view_of(const sf::RenderTarget& target, const sf::Transform& transform = sf::Transform::Identity) const;

    /// A list that was made with another View is stretched over what that one covers, which is usually just the
    /// viewport. Leaves the target and the game's textures set as they were. Returns an error for each call that it
    /// left out.
    Diagnostics draw(sf::RenderTarget& target, const DrawList& list, const sf::RenderStates& states = {});
    /// Only a part of the list, as for the game to draw a sprite of its own after.
    Diagnostics draw_slice(sf::RenderTarget& target, const DrawList& list, const Slice& slice,
                           const sf::RenderStates& states = {});
    /// With the picture of a Blur of the game's own in place of its layers. Update the blur with the list first.
    Diagnostics draw(sf::RenderTarget& target, const DrawList& list, const Blur& blur,
                     const sf::RenderStates& states = {});

    /// Has a shader draw the emitters that name this material, in place of the states' own. Their values are its
    /// gl_TexCoord[7], or gl_MultiTexCoord7 if it has a vertex stage. The game keeps the shader, and a null one is
    /// none.
    ///
    /// Any shader gets premultiplied colours, unless the game's texture is straight, and must give the same. Its
    /// sf::Shader::CurrentTexture is white for marks that have no sprite.
    void set_material(const std::string& name, const sf::Shader* shader);
    /// The log hears of each such error once, however many frames repeat it. At first it is print_diagnostic. Empty it
    /// for silence.
    void set_log(std::function<void(const Diagnostic&)> log);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace motes
