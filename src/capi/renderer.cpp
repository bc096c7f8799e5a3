// The renderer that draws through a game's callbacks.
#include "motes/renderer.h"
#include "blending.hpp"
#include "capi/drawing.hpp"
#include "capi/framing.hpp"
#include "common.hpp"
#include "geometry.hpp"
#include "motes/once_log.hpp"
#include "texture_cache.hpp"

namespace motes::capi {
namespace {

/// The game's side of a renderer.
struct Callbacks : motes_renderer_def {
    bool can_free = true; ///< Not while the textures are those of a context that has gone.
};

class CallbackTexture {
public:
    CallbackTexture() = default;
    CallbackTexture(const Callbacks& game, int width, int height)
        : game_(&game), handle_(game.make_texture(width, height, game.context)) {}
    CallbackTexture(CallbackTexture&& other) noexcept { *this = std::move(other); }
    CallbackTexture& operator=(CallbackTexture&& other) noexcept {
        std::swap(game_, other.game_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~CallbackTexture() {
        if (handle_ != 0 && game_->can_free) {
            game_->free_texture(handle_, game_->context);
        }
    }

    explicit operator bool() const { return handle_ != 0; }
    std::uint64_t handle() const { return handle_; }

private:
    const Callbacks* game_ = nullptr;
    std::uint64_t handle_ = 0;
};

bool is_upside_down(const Texture& texture) {
    return (texture.handle & MOTES_TEXTURE_UPSIDE_DOWN) != 0;
}

std::uint64_t games_handle(const Texture& texture) {
    return texture.handle & ~MOTES_TEXTURE_UPSIDE_DOWN;
}

Image read_through(const Callbacks& game, const Texture& texture, const Region& part) {
    if (game.read_texture == nullptr) {
        return {};
    }
    Image image = detail::clear_image(part.width, part.height);
    const int top = is_upside_down(texture) ? texture.height - part.y - part.height : part.y;
    if (!game.read_texture(games_handle(texture), texture.width, texture.height, {part.x, top, part.width, part.height},
                           reinterpret_cast<motes_color*>(image.pixels.data()), game.context)) {
        return {};
    }
    for (std::ptrdiff_t y = 0; is_upside_down(texture) && y < part.height / 2; ++y) {
        const auto row = image.pixels.begin() + y * part.width;
        std::swap_ranges(row, row + part.width, image.pixels.end() - (y + 1) * part.width);
    }
    return detail::premultiplied_from(texture, std::move(image));
}

Diagnostic could_not_draw(const char* reason) {
    return {Problem::unsupported, std::string("the renderer could not draw: ") + reason};
}

constexpr detail::FactorNames<motes_factor> factor_names = {MOTES_FACTOR_ZERO,
                                                            MOTES_FACTOR_ONE,
                                                            MOTES_FACTOR_SOURCE_ALPHA,
                                                            MOTES_FACTOR_ONE_MINUS_SOURCE_ALPHA,
                                                            MOTES_FACTOR_ONE_MINUS_SOURCE_COLOR,
                                                            MOTES_FACTOR_TARGET_COLOR};

constexpr Affine unchanged = {};
constexpr Affine upside_down = {1, 0, 0, -1, 0, 1};

motes_transform transform_of(const Affine& it) {
    return {it.a, it.b, it.c, it.d, it.tx, it.ty};
}

class Renderer {
public:
    explicit Renderer(const motes_renderer_def& def) : game_{def} { once_.log = report; }
    Renderer(const Renderer&) = delete;

    ~Renderer() {
        if (!is_live) {
            return;
        }
        drop_textures(look() == nullptr);
        if (game_.destroy != nullptr) {
            game_.destroy(game_.context);
        }
    }

    motes_view view(const World& world) {
        motes_view given = no_view;
        if (finds_target()) {
            const View found = view_of_target(target_, world, scratch_);
            given.center_x = found.center.x;
            given.center_y = found.center.y;
            given.width = found.width;
            given.height = found.height;
            given.zoom = found.zoom;
            given.snap = found.snap;
            given.rotation = found.rotation;
        }
        return given;
    }

    bool draw(const World& world, const Selection& selection) {
        if (!finds_target()) {
            return false;
        }
        world.draw(view_of_target(target_, world, scratch_), scratch_, selection);
        return draw_on_target({scratch_}, false) && scratch_.width() > 0; // The world has said why it has none.
    }

    bool draw(const detail::Request& request, bool is_opaque) {
        return finds_target() && draw_on_target(request, is_opaque);
    }

    bool set_material(const std::string& name, std::span<const std::byte> bytes) {
        if (const char* const reason = look()) {
            report({Problem::unsupported, std::string("the renderer could not take a material: ") + reason});
            return false;
        }
        if (bytes.empty()) {
            materials_.erase(name);
        } else {
            materials_[name].assign(bytes.begin(), bytes.end());
        }
        return true;
    }

    static constexpr motes_view no_view = MOTES_VIEW_INIT;
    bool is_live = false; ///< The game has its handle, and so has handed over the context.

private:
    // Asks for the target. Returns why there is none, or null.
    const char* look() {
        target_ = {0, 0, transform_of(unchanged), false, false};
        const char* const reason = game_.get_target(&target_, game_.context);
        if (target_.has_new_context) {
            drop_textures(false);
            materials_.clear();
        }
        return reason;
    }

    void drop_textures(bool can_free) {
        game_.can_free = can_free;
        textures_.clear();
        backdrops_.clear();
        game_.can_free = true;
    }

    bool finds_target() {
        const char* reason = look();
        if (reason == nullptr && std::min(target_.width, target_.height) < 1) {
            reason = "the target has no size";
        } else if (reason == nullptr && !from_world_of(target_).has_inverse()) {
            reason = "the camera flattens the world, or is not finite: see that its zoom is not 0";
        }
        return reason == nullptr || once_.pass_on({could_not_draw(reason)}).empty();
    }

    const void* material_of(const DrawCall& call) const {
        const auto found = call.material.empty() ? materials_.end() : materials_.find(call.material);
        return found != materials_.end() ? found->second.data() : nullptr;
    }

    bool draw_on_target(const detail::Request& request, bool is_opaque) {
        // A material is spared from telling straight alpha apart.
        const auto needs_image = [&](const DrawCall& call) {
            return detail::needs_premultiplying(call) || detail::suffers_from_straight_alpha(call) ||
                   (!detail::is_premultiplied(call.sprite.get()) && material_of(call) != nullptr);
        };
        Diagnostics errors;
        try {
            errors = draw_calls(request.list, geometry_.calls(request, is_opaque, needs_image));
        } catch (const std::exception&) {
            geometry_.finish({});
            throw;
        }
        errors = geometry_.finish(std::move(errors));
        textures_.sweep();
        backdrops_.sweep();
        return once_.pass_on(std::move(errors)).empty();
    }

    Diagnostics draw_calls(const DrawList& list, std::span<const DrawCall> calls) {
        if (calls.empty()) {
            return {};
        }
        const Affine to_world = list_to_world(list, target_);
        const motes_transform given = transform_of(to_world);
        game_.begin(&given, game_.context);
        const auto end = [](const Callbacks* game) { game->end != nullptr ? game->end(game->context) : void(); };
        const std::unique_ptr<const Callbacks, decltype(end)> ending(&game_, end);
        Diagnostics errors;
        for (const DrawCall& call : calls) {
            if (!geometry_.build(list, call)) {
                errors.push_back(detail::too_many_triangles());
            } else if (const char* const reason =
                           call.distortion.empty() ? draw_call(call) : distort(list, to_world, call)) {
                errors.push_back(could_not_draw(reason));
            }
        }
        return errors;
    }

    // These three draw the mesh, and return why they could not, or null.

    const char* draw_call(const DrawCall& call) {
        const bool is_straight = !detail::is_premultiplied(call.sprite.get());
        const auto factors = detail::factors_of(call.blend, !is_straight, factor_names);
        if (!factors) {
            return detail::cannot_premultiply;
        }
        motes_quads quads = {};
        quads.filter = static_cast<motes_filter>(call.filter);
        quads.blending = {factors->source, factors->target, factors->source_alpha, factors->target_alpha,
                          factors->subtracts};
        quads.material = material_of(call);
        if (!call.sprite) {
            return hand_over(quads, std::nullopt);
        }
        if (const std::optional<Texture>& own = call.sprite->texture) {
            quads.texture = games_handle(*own);
            quads.is_games_own = true;
            return hand_over(quads, given_if(is_upside_down(*own), upside_down), is_straight);
        }
        const auto write = [&](const CallbackTexture& texture, const Image& image) {
            game_.write_texture(texture.handle(), to_c(image.pixels.data()), image.width, image.height, game_.context);
            return true;
        };
        const auto [texture, width, height] = textures_.place(call.sprite, maker(), write);
        if (texture == nullptr) {
            return "it could not make a texture of a sprite, which may be too large: use fewer or smaller frames";
        }
        quads.texture = texture->handle();
        const Vec2 used = detail::texels_of(call.sprite.get());
        const Affine to_corner = Affine::scaling(double{used.x} / width, double{used.y} / height);
        return hand_over(quads, given_if(to_corner.a < 1 || to_corner.d < 1, to_corner));
    }

    const char* distort(const DrawList& list, const Affine& to_world, const DrawCall& call) {
        if (game_.copy_target == nullptr) {
            return nullptr;
        }
        const CallbackTexture& copy = backdrops_.borrow({target_.width, target_.height}, maker());
        if (!copy) {
            return "it could not make a copy of the target, to distort it";
        }
        game_.copy_target(copy.handle(), game_.context);
        motes_quads quads = {};
        quads.texture = copy.handle();
        quads.filter = static_cast<motes_filter>(call.filter);
        quads.blending = {MOTES_FACTOR_ONE, MOTES_FACTOR_ZERO, MOTES_FACTOR_ONE, MOTES_FACTOR_ZERO, false};
        quads.distorts = true;
        const Affine to_copy = Affine::scaling(list.width(), list.height())
                                   .then(to_world)
                                   .then(from_world_of(target_))
                                   .then(Affine::scaling(1.0 / target_.width, 1.0 / target_.height))
                                   .then(target_.copies_upside_down ? upside_down : unchanged);
        return hand_over(quads, to_copy);
    }

    const char* hand_over(motes_quads quads, const std::optional<Affine>& to_texture, bool is_straight = false) {
        const std::span<const Vertex> all = geometry_.vertices();
        for (std::size_t first = 0; first < all.size(); first += 4 * quads.count) {
            quads.count = std::min((all.size() - first) / 4, game_.max_quads);
            std::span<const Vertex> part = all.subspan(first, 4 * quads.count);
            if (to_texture || is_straight) {
                part = converted(part, to_texture.value_or(unchanged), is_straight);
            }
            quads.vertices = reinterpret_cast<const motes_vertex*>(part.data());
            quads.values = quads.material != nullptr ? geometry_.values()[first].data() : nullptr;
            if (const char* const reason = game_.draw(&quads, game_.context)) {
                return reason;
            }
        }
        return nullptr;
    }

    std::span<const Vertex> converted(std::span<const Vertex> part, const Affine& to, bool is_straight) {
        converted_.assign(part.begin(), part.end());
        if (to != unchanged) {
            for (Vertex& at : converted_) {
                const double u = at.u;
                at.u = static_cast<float>(to.a * u + to.c * at.v + to.tx);
                at.v = static_cast<float>(to.b * u + to.d * at.v + to.ty);
            }
        }
        if (is_straight) {
            unpremultiply_each(&converted_.front().color, converted_.size(), sizeof(Vertex));
        }
        return converted_;
    }

    struct Maker {
        const Callbacks& game;
        CallbackTexture operator()(int width, int height) const { return {game, width, height}; }
    };
    Maker maker() const { return {game_}; }

    Callbacks game_;
    motes_target target_ = {};
    DrawList scratch_;
    detail::OnceLog once_;
    detail::Geometry geometry_{[this](const Texture& it, const Region& part) { return read_through(game_, it, part); }};
    detail::TextureCache<CallbackTexture> textures_;
    detail::TexturePool<CallbackTexture> backdrops_; ///< Copies of the target, to distort.
    std::map<std::string, std::vector<std::byte>, std::less<>> materials_;
    std::vector<Vertex> converted_;
};

Table<std::unique_ptr<Renderer>>& renderers() {
    return table<std::unique_ptr<Renderer>>("renderer");
}

/// Runs `body(renderer)` as the body of a C function.
template <class Body>
auto with_renderer(const char* function, motes_renderer renderer, const Body& body) noexcept {
    return guarded(function, [&] { return body(**renderers().use(renderer.id)); });
}

} // namespace
} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

motes_renderer motes_renderer_create(const motes_renderer_def* def) {
    return guarded(__func__, [&] {
        const motes_renderer_def given = or_defaults(needed(def, "def"), MOTES_RENDERER_DEF_INIT);
        needed(given.get_target, "get_target");
        needed(given.make_texture, "make_texture");
        needed(given.write_texture, "write_texture");
        needed(given.free_texture, "free_texture");
        needed(given.begin, "begin");
        needed(given.draw, "draw");
        if (given.max_quads == 0) {
            throw BadCall{"got 0 for max_quads"};
        }
        auto made = std::make_unique<Renderer>(given);
        Renderer& renderer = *made;
        const motes_renderer handle = {renderers().add(std::move(made))};
        renderer.is_live = true;
        return handle;
    });
}

void motes_renderer_destroy(motes_renderer renderer) {
    guarded(__func__, [&] { renderers().remove(renderer.id); });
}

bool motes_renderer_set_material(motes_renderer renderer, const char* name, const void* material, size_t size) {
    return with_renderer(__func__, renderer, [&](Renderer& it) {
        return it.set_material(needed(name, "name"), needed(static_cast<const std::byte*>(material), size, "material"));
    });
}

motes_view motes_renderer_get_view(motes_renderer renderer, motes_world world) {
    motes_view view = Renderer::no_view;
    with_renderer(__func__, renderer, [&](Renderer& it) { view = it.view(*worlds().use(world.id)); });
    return view;
}

bool motes_renderer_draw(motes_renderer renderer, motes_world world, const motes_selection* selection) {
    return with_renderer(__func__, renderer, [&](Renderer& it) {
        return it.draw(*worlds().use(world.id), selection_of(or_defaults(selection, MOTES_SELECTION_INIT)));
    });
}

bool motes_renderer_draw_list(motes_renderer renderer, motes_draw_list list, const motes_render_options* options) {
    return with_renderer(__func__, renderer, [&](Renderer& it) {
        const motes_render_options given = or_defaults(options, MOTES_RENDER_OPTIONS_INIT);
        const auto source = lists().use(list.id);
        const std::shared_ptr<const DrawList> marks = source->contents().marks;
        if (given.blur.id == 0) {
            return it.draw({*marks, nullptr, slice_of(given.slice)}, given.is_opaque);
        }
        if (given.slice != nullptr) {
            throw BadCall{"got both a blur and a slice"};
        }
        return it.draw({*marks, &*blurs().use(given.blur.id)}, given.is_opaque);
    });
}
