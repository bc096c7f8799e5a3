#include "blending.hpp"
#include "common.hpp"
#include "geometry.hpp"
#include "motes/sfml.hpp"
#include "sfml/camera.hpp"
#include "sfml/textures.hpp"
#include "sfml/value_array.hpp"
#include "texture_cache.hpp"

#include <motes/once_log.hpp>

#include <cstddef>
#include <cstring>
#include <map>

namespace motes {
namespace {

namespace sfml = detail::sfml;

// Nothing if there is no such mode.
std::optional<sf::BlendMode> blend_mode_of(Blend blend, bool premultiplied) {
    using Factor = sf::BlendMode::Factor;
    using Equation = sf::BlendMode::Equation;
    constexpr detail::FactorNames<Factor> names = {
        Factor::Zero,    Factor::One, Factor::SrcAlpha, Factor::OneMinusSrcAlpha, Factor::OneMinusSrcColor,
        Factor::DstColor};
    const auto it = detail::factors_of(blend, premultiplied, names);
    if (!it) {
        return std::nullopt;
    }
    return sf::BlendMode(it->source, it->target, it->subtracts ? Equation::ReverseSubtract : Equation::Add,
                         it->source_alpha, it->target_alpha, Equation::Add);
}

// The game's texture may be const, so it cannot be given another filter for a while.
bool cannot_use_texture(const DrawCall& call) {
    if (!call.sprite || !call.sprite->texture) {
        return false;
    }
    const sf::Texture& texture = sfml::from_handle(*call.sprite->texture);
    return detail::needs_premultiplying(call) || detail::suffers_from_straight_alpha(call) ||
           texture.isSmooth() != (call.filter == Filter::linear) || (texture.isSmooth() && texture.isRepeated());
}

// The bytes of an sf::Vertex. The constructors of SFML 2 are not inline, and calling them would take a third of a draw.
struct Corner {
    Vec2 place;
    Color color;
    Vec2 texel;
};
static_assert(offsetof(sf::Vertex, color) == offsetof(Corner, color) &&
              offsetof(sf::Vertex, texCoords) == offsetof(Corner, texel));

// SFML takes no indices, so two corners of each rectangle are given twice.
template <class From, class To, class Convert>
void as_triangles(std::span<const From> corners, std::vector<To>& triangles, Convert convert) {
    triangles.resize(std::max(triangles.size(), corners.size() / 4 * 6));
    To* to = triangles.data();
    const auto write = [&](std::size_t place, const auto& corner) {
        static_assert(sizeof corner == sizeof(To) && std::is_trivially_copyable_v<To>);
        std::memcpy(static_cast<void*>(to + place), &corner, sizeof corner);
    };
    for (std::size_t i = 0; i < corners.size(); i += 4, to += 6) {
        const auto first = convert(corners[i]);
        const auto third = convert(corners[i + 2]);
        write(0, first);
        write(1, convert(corners[i + 1]));
        write(2, third);
        write(3, first);
        write(4, third);
        write(5, convert(corners[i + 3]));
    }
}

// While one lives, the target is drawn on in its viewport's pixels. The game's own coordinates may be too large for a
// float to hold the parts of a pixel on which exact pixel art depends.
class BorrowedView {
public:
    BorrowedView(sf::RenderTarget& target, const Region& viewport) : target_(target) {
        const sf::Vector2f size = {static_cast<float>(viewport.width), static_cast<float>(viewport.height)};
        sf::View in_pixels = before_;
        in_pixels.setSize(size);
        in_pixels.setCenter(size / 2.0F);
        in_pixels.setRotation({});
        target.setView(in_pixels);
    }
    BorrowedView(const BorrowedView&) = delete;
    ~BorrowedView() { target_.setView(before_); }

private:
    sf::RenderTarget& target_;
    sf::View before_ = target_.getView();
};

} // namespace

class SfmlRenderer::State {
public:
    Diagnostics draw(sf::RenderTarget& target, const detail::Request& request, const sf::RenderStates& states) {
        const Result<sfml::Camera> camera = sfml::camera_of(target, states.transform, axes);
        Diagnostics errors = camera ? draw_calls(target, request, states, camera.value()) : camera.diagnostics();
        errors = geometry_.finish(std::move(errors));
        textures_.sweep();
        backdrops_.sweep();
        return once.pass_on(std::move(errors));
    }

    Axes axes;
    detail::OnceLog once;
    std::map<std::string, const sf::Shader*, std::less<>> materials;

private:
    // So many stay in the processor's cache until the driver has taken them.
    static constexpr std::size_t most_rectangles = 2048;

    Diagnostics draw_calls(sf::RenderTarget& target, const detail::Request& request, sf::RenderStates states,
                           const sfml::Camera& camera) {
        const DrawList& list = request.list;
        if (camera.viewport.width == 0 || list.width() == 0 || list.height() == 0) {
            return {};
        }
        states.transform = camera.to_viewport;
        states.transform.scale({static_cast<float>(camera.view.width) / static_cast<float>(list.width()),
                                static_cast<float>(camera.view.height) / static_cast<float>(list.height())});
        sfml::count_in_texels(states);
        const BorrowedView view(target, camera.viewport);
        // A shader may fade the marks.
        const bool is_opaque = states.shader == nullptr && dynamic_cast<sf::RenderWindow*>(&target) != nullptr;
        Diagnostics errors;
        for (const DrawCall& call : geometry_.calls(request, is_opaque, cannot_use_texture)) {
            if (!geometry_.build(list, call)) {
                errors.push_back(detail::too_many_triangles());
            } else if (const char* const reason = call.distortion.empty()
                                                      ? draw_call(target, call, states)
                                                      : distort(target, list, call.filter, states, camera.viewport)) {
                errors.push_back({Problem::unsupported, std::string("SFML could not draw: ") + reason});
            }
        }
        return errors;
    }

    // Null on failure.
    const sf::Texture* texture_of(const std::shared_ptr<const Sprite>& sprite, Filter filter) {
        if (sprite->texture) {
            return &sfml::from_handle(*sprite->texture);
        }
        const auto make = [&](int width, int height) { return sfml::make_texture(width, height, filter); };
        const sfml::OwnedTexture* const placed = textures_.place(sprite, make, sfml::fill_texture).texture;
        if (placed == nullptr) {
            return nullptr;
        }
        (*placed)->setSmooth(filter == Filter::linear);
        return placed->get();
    }

    // Draws its mesh. Returns why it could not, or null.
    const char* draw_call(sf::RenderTarget& target, const DrawCall& call, sf::RenderStates states) {
        const auto material = call.material.empty() ? materials.end() : materials.find(call.material);
        const bool has_material = material != materials.end() && material->second != nullptr;
        if (has_material && material->second->getNativeHandle() == 0) {
            return "a material's shader has not been loaded";
        }
        states.shader = has_material ? material->second : states.shader;
        const std::shared_ptr<const Sprite>& sprite = call.sprite || states.shader == nullptr ? call.sprite : white_;
        states.texture = sprite ? texture_of(sprite, call.filter) : nullptr;
        if (sprite && states.texture == nullptr) {
            return "it would not make a texture of a sprite, which may be too large: use smaller frames";
        }
        const bool premultiplied = detail::is_premultiplied(sprite.get());
        const std::optional<sf::BlendMode> mode = blend_mode_of(call.blend, premultiplied);
        if (!mode) {
            return detail::cannot_premultiply;
        }
        states.blendMode = *mode;
        const Vec2 size = detail::texels_of(sprite.get());
        draw_mesh(target, states, has_material, [=](const Vertex& at) {
            return Corner{
                {at.x, at.y}, premultiplied ? at.color : unpremultiply(at.color), {at.u * size.x, at.v * size.y}};
        });
        return nullptr;
    }

    const char* distort(sf::RenderTarget& target, const DrawList& list, Filter filter, sf::RenderStates states,
                        const Region& viewport) {
        const bool is_srgb = sfml::is_srgb(target);
        const auto make = [&](int width, int height) { return sfml::make_texture(width, height, filter, is_srgb); };
        const sf::Vector2i size(target.getSize());
        const sfml::OwnedTexture& copy = backdrops_.borrow({size.x, size.y, is_srgb ? 1 : 0}, make);
        if (!copy || !sfml::copy_target(target, *copy)) {
            return "it would not make a copy of the target, to distort it";
        }
        copy->setSmooth(filter == Filter::linear);
        states.texture = copy.get();
        states.shader = nullptr;
        states.blendMode = sf::BlendNone;
        const auto within = [](float place, int start, int length) {
            return static_cast<float>(start) + std::clamp(place, 0.0F, static_cast<float>(length));
        };
        draw_mesh(target, states, false, [&](const Vertex& at) {
            const sf::Vector2f from = states.transform.transformPoint(
                {at.u * static_cast<float>(list.width()), at.v * static_cast<float>(list.height())});
            return Corner{{at.x, at.y},
                          Color(),
                          {within(from.x, viewport.x, viewport.width), within(from.y, viewport.y, viewport.height)}};
        });
        return nullptr;
    }

    template <class Convert>
    void draw_mesh(sf::RenderTarget& target, const sf::RenderStates& states, bool has_values, const Convert& convert) {
        const std::span<const Vertex> all = geometry_.vertices();
        for (std::size_t first = 0; first < all.size(); first += 4 * most_rectangles) {
            const std::size_t count = std::min(all.size() - first, 4 * most_rectangles);
            std::optional<sfml::ValueArray> values;
            if (has_values && target.setActive(true)) {
                as_triangles(geometry_.values().subspan(first, count), values_, std::identity());
                values.emplace(values_.data());
            }
            as_triangles(all.subspan(first, count), vertices_, convert);
            target.draw(vertices_.data(), count / 4 * 6, sf::PrimitiveType::Triangles, states);
        }
    }

    detail::Geometry geometry_{sfml::read_texture};
    std::vector<sf::Vertex> vertices_;
    std::vector<std::array<float, 4>> values_;
    /// The ids of all other images that are kept are hashes.
    std::shared_ptr<const Sprite> white_ = std::make_shared<const Sprite>(Sprite{.image = {1, 1, {Color()}}});
    detail::TextureCache<sfml::OwnedTexture> textures_;
    detail::TexturePool<sfml::OwnedTexture> backdrops_; ///< Copies of the target, to distort.
};

Texture sfml_texture(const sf::Texture& texture, bool premultiplied) {
    const sf::Vector2i size(texture.getSize());
    return {reinterpret_cast<std::uintptr_t>(&texture), size.x, size.y, premultiplied, true};
}

Texture sfml_texture(const sf::RenderTexture& texture, bool premultiplied) {
    return sfml_texture(texture.getTexture(), premultiplied);
}

SfmlRenderer::SfmlRenderer(const Axes& axes) : state_(std::make_unique<State>()) {
    state_->axes = axes;
}
SfmlRenderer::SfmlRenderer(SfmlRenderer&&) noexcept = default;
SfmlRenderer& SfmlRenderer::operator=(SfmlRenderer&&) noexcept = default;
SfmlRenderer::~SfmlRenderer() = default;

View SfmlRenderer::view_of(const sf::RenderTarget& target, const sf::Transform& transform) const {
    const Result<sfml::Camera> camera = sfml::camera_of(target, transform, state_->axes);
    return camera ? camera.value().view : sfml::Camera().view; // `draw` tells what is wrong.
}

Diagnostics SfmlRenderer::draw(sf::RenderTarget& target, const DrawList& list, const sf::RenderStates& states) {
    return state_->draw(target, {list}, states);
}

Diagnostics SfmlRenderer::draw_slice(sf::RenderTarget& target, const DrawList& list, const Slice& slice,
                                     const sf::RenderStates& states) {
    return state_->draw(target, {list, nullptr, slice}, states);
}

Diagnostics SfmlRenderer::draw(sf::RenderTarget& target, const DrawList& list, const Blur& blur,
                               const sf::RenderStates& states) {
    return state_->draw(target, {list, &blur}, states);
}

void SfmlRenderer::set_material(const std::string& name, const sf::Shader* shader) {
    state_->materials[name] = shader;
}

void SfmlRenderer::set_log(std::function<void(const Diagnostic&)> log) {
    state_->once.log = std::move(log);
}

} // namespace motes
