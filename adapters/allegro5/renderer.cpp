#include "allegro5/shutdown_watch.hpp"
#include "blending.hpp"
#include "common.hpp"
#include "geometry.hpp"
#include "motes/allegro5.hpp"
#include "texture_cache.hpp"

#include <motes/once_log.hpp>

#include <allegro5/allegro.h>
#include <allegro5/allegro_primitives.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <vector>

namespace motes {
namespace {

// Allegro takes its bitmaps with it.
struct DestroyBitmap {
    const detail::ShutdownWatch* allegro = nullptr;

    void operator()(ALLEGRO_BITMAP* bitmap) const {
        if (!allegro->has_ended()) {
            al_destroy_bitmap(bitmap);
        }
    }
};
using OwnedBitmap = std::unique_ptr<ALLEGRO_BITMAP, DestroyBitmap>;

// Primitives repeat their texture, so each image gets a border that repeats its edge. A fleeting one has its own.
int border_for(const Sprite& sprite) {
    return sprite.is_fleeting ? 0 : 1;
}

struct VertexWithValues {
    ALLEGRO_VERTEX vertex;
    std::array<float, 4> values;
};

Vec2 size_of(ALLEGRO_BITMAP* bitmap) {
    return {static_cast<float>(al_get_bitmap_width(bitmap)), static_cast<float>(al_get_bitmap_height(bitmap))};
}

// Null on failure. Allegro reads back every bitmap that has changed, in case it is lost, unless it is told not to.
OwnedBitmap make_bitmap(const detail::ShutdownWatch& allegro, int width, int height, Filter filter, bool is_fleeting) {
    al_set_new_bitmap_flags(ALLEGRO_CONVERT_BITMAP | (is_fleeting ? ALLEGRO_NO_PRESERVE_TEXTURE : 0) |
                            (filter == Filter::linear ? ALLEGRO_MIN_LINEAR | ALLEGRO_MAG_LINEAR : 0));
    al_set_new_bitmap_format(ALLEGRO_PIXEL_FORMAT_ANY_32_WITH_ALPHA);
    return {al_create_bitmap(width, height), {&allegro}};
}

bool fill_corner(ALLEGRO_BITMAP* bitmap, const Image& image, int border) {
    const ALLEGRO_LOCKED_REGION* const locked =
        al_lock_bitmap_region(bitmap, 0, 0, image.width + 2 * border, image.height + 2 * border,
                              ALLEGRO_PIXEL_FORMAT_ABGR_8888_LE, ALLEGRO_LOCK_WRITEONLY);
    if (locked == nullptr) {
        return false;
    }
    for (int y = -border; y < image.height + border; ++y) {
        const Color* const from =
            image.pixels.data() + std::ptrdiff_t{std::clamp(y, 0, image.height - 1)} * image.width;
        char* to = static_cast<char*>(locked->data) + std::ptrdiff_t{y + border} * locked->pitch;
        for (int x = -border; x < image.width + border; ++x, to += sizeof(Color)) {
            std::memcpy(to, &from[std::clamp(x, 0, image.width - 1)], sizeof(Color));
        }
    }
    al_unlock_bitmap(bitmap);
    return true;
}

ALLEGRO_BITMAP* from_handle(const Texture& texture) {
    return reinterpret_cast<ALLEGRO_BITMAP*>(texture.handle); // NOLINT(performance-no-int-to-ptr)
}

Image read_texture(const Texture& texture, const Region& part) {
    const ALLEGRO_LOCKED_REGION* const locked =
        al_lock_bitmap_region(from_handle(texture), part.x, part.y, part.width, part.height,
                              ALLEGRO_PIXEL_FORMAT_ABGR_8888_LE, ALLEGRO_LOCK_READONLY);
    if (locked == nullptr) {
        return {};
    }
    Image image = detail::clear_image(part.width, part.height);
    for (std::ptrdiff_t y = 0; y < part.height; ++y) {
        std::memcpy(image.pixels.data() + y * part.width, static_cast<const char*>(locked->data) + y * locked->pitch,
                    sizeof(Color) * static_cast<std::size_t>(part.width));
    }
    al_unlock_bitmap(from_handle(texture));
    return detail::premultiplied_from(texture, std::move(image));
}

bool is_untransformed() {
    Vec2 origin = {0, 0};
    Vec2 corner = {1, 2};
    al_transform_coordinates(al_get_current_transform(), &origin.x, &origin.y);
    al_transform_coordinates(al_get_current_transform(), &corner.x, &corner.y);
    return origin == Vec2{0, 0} && corner == Vec2{1, 2};
}

// Returns false if there is no such blender.
bool set_blender(Blend blend, bool premultiplied) {
    constexpr detail::FactorNames<int> names = {
        ALLEGRO_ZERO, ALLEGRO_ONE, ALLEGRO_ALPHA, ALLEGRO_INVERSE_ALPHA, ALLEGRO_INVERSE_SRC_COLOR, ALLEGRO_DEST_COLOR};
    const auto it = detail::factors_of(blend, premultiplied, names);
    if (it) {
        al_set_separate_blender(it->subtracts ? ALLEGRO_DEST_MINUS_SRC : ALLEGRO_ADD, it->source, it->target,
                                ALLEGRO_ADD, it->source_alpha, it->target_alpha);
    }
    return it.has_value();
}

Diagnostic failure(const char* reason) {
    return {Problem::unsupported, std::string("Allegro could not draw: ") + reason};
}

} // namespace

class Allegro5Renderer::State {
public:
    Diagnostics draw(const detail::Request& request) {
        ALLEGRO_BITMAP* const target = al_is_system_installed() ? al_get_target_bitmap() : nullptr;
        if (target == nullptr) {
            return once.pass_on({failure("there is no target: create a display, or call al_set_target_bitmap")});
        }
        if (!allegro_ || allegro_->has_ended()) {
            start_afresh();
        }
        const bool was_held = al_is_bitmap_drawing_held();
        al_hold_bitmap_drawing(false);
        const bool is_in_memory = (al_get_bitmap_flags(target) & ALLEGRO_MEMORY_BITMAP) != 0;
        Diagnostics errors = is_in_memory ? draw_in_memory(target, request) : draw_triangles(target, request);
        al_hold_bitmap_drawing(was_held);
        errors = geometry_.finish(std::move(errors));
        for (auto& cache : bitmaps_) {
            cache.sweep();
        }
        backdrops_.sweep();
        return once.pass_on(std::move(errors));
    }

    detail::OnceLog once;
    std::map<std::string, ALLEGRO_SHADER*, std::less<>> materials;

private:
    // If Allegro has been started again, the bitmaps and the primitives addon went when it ended.
    void start_afresh() {
        for (auto& cache : bitmaps_) {
            cache.clear();
        }
        backdrops_.clear();
        has_started_ = false;
        allegro_ = std::make_unique<detail::ShutdownWatch>();
    }

    Diagnostics draw_in_memory(ALLEGRO_BITMAP* target, const detail::Request& request) {
        if (!is_untransformed()) {
            return {failure("a memory bitmap must have no transform: move and zoom the View, or use a video bitmap")};
        }
        const auto needs_image = [](const DrawCall& call) { return detail::any_lacks_pixels(call.batches); };
        const std::span<const DrawCall> calls = geometry_.calls(request, false, needs_image);
        const ALLEGRO_LOCKED_REGION* const locked =
            al_lock_bitmap(target, ALLEGRO_PIXEL_FORMAT_ABGR_8888_LE, ALLEGRO_LOCK_READWRITE);
        if (locked == nullptr) {
            return {failure("the memory bitmap could not be locked: unlock it first")};
        }
        const std::unique_ptr<ALLEGRO_BITMAP, void (*)(ALLEGRO_BITMAP*)> unlock(target, al_unlock_bitmap);
        Result<Canvas> canvas = Canvas::create({.width = al_get_bitmap_width(target),
                                                .height = al_get_bitmap_height(target),
                                                .pixels = locked->data,
                                                .pitch = locked->pitch,
                                                .log = {}});
        if (!canvas) {
            return canvas.diagnostics();
        }
        Region clip;
        al_get_clipping_rectangle(&clip.x, &clip.y, &clip.width, &clip.height);
        canvas.value().set_clip(clip);
        for (const DrawCall& call : calls) {
            detail::Geometry::paint(canvas.value(), request, call);
        }
        if (std::any_of(calls.begin(), calls.end(), needs_image)) {
            return {failure("a sprite's bitmap could not be read: unlock it, or give it as an image too")};
        }
        return {};
    }

    Diagnostics draw_triangles(ALLEGRO_BITMAP* target, const detail::Request& request) {
        has_started_ = has_started_ || al_init_primitives_addon();
        if (!has_started_) {
            return {failure("its primitives addon would not start")};
        }
        ALLEGRO_STATE before;
        al_store_state(&before, ALLEGRO_STATE_BLENDER | ALLEGRO_STATE_NEW_BITMAP_PARAMETERS);
        Diagnostics errors;
        const bool is_window =
            al_get_current_display() != nullptr && target == al_get_backbuffer(al_get_current_display());
        const auto needs_image = [](const DrawCall& call) {
            // An image is uploaded with a border, so it filters more exactly than the game's bitmap can.
            const bool has_both = call.sprite && call.sprite->texture && !detail::any_lacks_pixels(call.batches);
            return detail::needs_premultiplying(call) || detail::suffers_from_straight_alpha(call) ||
                   (has_both && call.filter == Filter::linear);
        };
        for (const DrawCall& call : geometry_.calls(request, is_window, needs_image)) {
            if (!geometry_.build(request.list, call)) {
                errors.push_back(detail::too_many_triangles());
            } else if (const char* const reason =
                           call.distortion.empty() ? draw_call(call) : distort(target, request.list, call.filter)) {
                errors.push_back(failure(reason));
            }
        }
        al_restore_state(&before);
        return errors;
    }

    // Null on failure.
    ALLEGRO_BITMAP* bitmap_of(const std::shared_ptr<const Sprite>& sprite, Filter filter) {
        const int border = border_for(*sprite);
        const auto make = [&](int width, int height) {
            return make_bitmap(*allegro_, width + 2 * border, height + 2 * border, filter, sprite->is_fleeting);
        };
        const auto fill = [&](const OwnedBitmap& it, const Image& image) {
            return fill_corner(it.get(), image, border);
        };
        const OwnedBitmap* const placed = bitmaps_[static_cast<std::size_t>(filter)].place(sprite, make, fill).texture;
        return placed != nullptr ? placed->get() : nullptr;
    }

    // Draws its mesh. Returns why it could not, or null.
    const char* draw_call(const DrawCall& call) {
        ALLEGRO_BITMAP* bitmap = nullptr;
        float corner = 0;
        float margin = 0;
        if (call.sprite && call.sprite->texture) {
            bitmap = from_handle(*call.sprite->texture);
            // It has no border, and a linear filter would read round its edges.
            margin = call.filter == Filter::linear ? 0.5F : 0;
        } else if (call.sprite) {
            bitmap = bitmap_of(call.sprite, call.filter);
            corner = static_cast<float>(border_for(*call.sprite));
        }
        if (call.sprite && bitmap == nullptr) {
            return "it would not make a bitmap of a sprite, which may be too large: use smaller frames";
        }
        const bool premultiplied = detail::is_premultiplied(call.sprite.get());
        if (!set_blender(call.blend, premultiplied)) {
            return detail::cannot_premultiply;
        }
        const Vec2 size = detail::texels_of(call.sprite.get());
        const auto converted = [&](const Vertex& at) {
            const auto [r, g, b, a] = detail::fractions_of(premultiplied ? at.color : unpremultiply(at.color));
            const auto texel = [&](float share, float side) {
                return corner + std::min(std::max(share * side, margin), side - margin);
            };
            return ALLEGRO_VERTEX{at.x, at.y, 0, texel(at.u, size.x), texel(at.v, size.y), {r, g, b, a}};
        };
        if (const auto material = materials.find(call.material);
            material != materials.end() && material->second != nullptr && !call.material.empty()) {
            return draw_with_shader(material->second, bitmap, converted);
        }
        draw_mesh(vertices_, nullptr, bitmap, [&](const Vertex& at, std::size_t /*index*/) { return converted(at); });
        return nullptr;
    }

    template <class Convert>
    const char* draw_with_shader(ALLEGRO_SHADER* shader, ALLEGRO_BITMAP* bitmap, const Convert& converted) {
        const std::array<ALLEGRO_VERTEX_ELEMENT, 5> elements = {
            {{ALLEGRO_PRIM_POSITION, ALLEGRO_PRIM_FLOAT_3, offsetof(ALLEGRO_VERTEX, x)},
             {ALLEGRO_PRIM_TEX_COORD_PIXEL, ALLEGRO_PRIM_FLOAT_2, offsetof(ALLEGRO_VERTEX, u)},
             {ALLEGRO_PRIM_COLOR_ATTR, 0, offsetof(ALLEGRO_VERTEX, color)},
             {ALLEGRO_PRIM_USER_ATTR, ALLEGRO_PRIM_FLOAT_4, offsetof(VertexWithValues, values)},
             {0, 0, 0}}};
        const std::unique_ptr<ALLEGRO_VERTEX_DECL, void (*)(ALLEGRO_VERTEX_DECL*)> layout(
            al_create_vertex_decl(elements.data(), sizeof(VertexWithValues)), al_destroy_vertex_decl);
        if (!layout || !al_use_shader(shader)) {
            return "it would not use a material's shader: build that, on a display with ALLEGRO_PROGRAMMABLE_PIPELINE";
        }
        draw_mesh(with_values_, layout.get(), bitmap, [&](const Vertex& at, std::size_t index) {
            return VertexWithValues{converted(at), geometry_.values()[index]};
        });
        al_use_shader(nullptr);
        return nullptr;
    }

    const char* distort(ALLEGRO_BITMAP* target, const DrawList& list, Filter filter) {
        const auto make = [&](int width, int height) { return make_bitmap(*allegro_, width, height, filter, true); };
        const OwnedBitmap& copy = backdrops_.borrow(
            {al_get_bitmap_width(target), al_get_bitmap_height(target), static_cast<int>(filter)}, make);
        if (!copy) {
            return "it would not make a copy of the target, to distort it";
        }
        al_set_blender(ALLEGRO_ADD, ALLEGRO_ONE, ALLEGRO_ZERO);
        al_set_target_bitmap(copy.get());
        al_draw_bitmap(target, 0, 0, 0);
        al_set_target_bitmap(target);
        const ALLEGRO_TRANSFORM transform = *al_get_current_transform();
        const Vec2 size = size_of(target);
        draw_mesh(vertices_, nullptr, copy.get(), [&](const Vertex& at, std::size_t /*index*/) {
            Vec2 from = {at.u * static_cast<float>(list.width()), at.v * static_cast<float>(list.height())};
            al_transform_coordinates(&transform, &from.x, &from.y);
            return ALLEGRO_VERTEX{
                at.x,        at.y, 0, std::clamp(from.x, 0.5F, size.x - 0.5F), std::clamp(from.y, 0.5F, size.y - 0.5F),
                {1, 1, 1, 1}};
        });
        return nullptr;
    }

    // In parts, since Allegro's indices have 16 bits on OpenGL ES. Each part's are the same as the first's.
    template <class Converted, class Convert>
    void draw_mesh(std::vector<Converted>& part, const ALLEGRO_VERTEX_DECL* layout, ALLEGRO_BITMAP* bitmap,
                   const Convert& convert) {
        constexpr std::size_t most_vertices = 65536;
        const std::span<const Vertex> all = geometry_.vertices();
        for (std::size_t first = 0; first < all.size(); first += most_vertices) {
            const std::size_t count = std::min(all.size() - first, most_vertices);
            part.resize(std::max(part.size(), count));
            for (std::size_t i = 0; i < count; ++i) {
                part[i] = convert(all[first + i], first + i);
            }
            al_draw_indexed_prim(part.data(), layout, bitmap, reinterpret_cast<const int*>(geometry_.indices().data()),
                                 static_cast<int>(count / 4 * 6), ALLEGRO_PRIM_TRIANGLE_LIST);
        }
    }

    std::unique_ptr<detail::ShutdownWatch> allegro_; ///< It must outlive the bitmaps.
    bool has_started_ = false;
    detail::Geometry geometry_{read_texture};
    std::vector<ALLEGRO_VERTEX> vertices_;
    std::vector<VertexWithValues> with_values_;
    std::array<detail::TextureCache<OwnedBitmap>, 2> bitmaps_; ///< For each Filter, which a bitmap cannot change.
    detail::TexturePool<OwnedBitmap> backdrops_;               ///< Copies of the target, to distort.
};

Texture allegro5_texture(ALLEGRO_BITMAP* bitmap, bool premultiplied) {
    return {reinterpret_cast<std::uintptr_t>(bitmap), bitmap != nullptr ? al_get_bitmap_width(bitmap) : 0,
            bitmap != nullptr ? al_get_bitmap_height(bitmap) : 0, premultiplied, true};
}

Allegro5Renderer::Allegro5Renderer() : state_(std::make_unique<State>()) {}
Allegro5Renderer::Allegro5Renderer(Allegro5Renderer&&) noexcept = default;
Allegro5Renderer& Allegro5Renderer::operator=(Allegro5Renderer&&) noexcept = default;
Allegro5Renderer::~Allegro5Renderer() = default;

Diagnostics Allegro5Renderer::draw(const DrawList& list) {
    return state_->draw({list});
}

Diagnostics Allegro5Renderer::draw_slice(const DrawList& list, const Slice& slice) {
    return state_->draw({list, nullptr, slice});
}

void Allegro5Renderer::set_material(const std::string& name, ALLEGRO_SHADER* shader) {
    state_->materials[name] = shader;
}

Diagnostics Allegro5Renderer::draw(const DrawList& list, const Blur& blur) {
    return state_->draw({list, &blur});
}

void Allegro5Renderer::set_log(std::function<void(const Diagnostic&)> log) {
    state_->once.log = std::move(log);
}

} // namespace motes
