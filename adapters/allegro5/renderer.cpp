#include "common.hpp"
#include "geometry.hpp"
#include "motes/allegro5.hpp"
#include "texture_cache.hpp"

#include <motes/once_log.hpp>

#include <allegro5/allegro.h>
#include <allegro5/allegro_primitives.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace motes {
namespace {

// Allegro takes its bitmaps with it.
struct DestroyBitmap {
    void operator()(ALLEGRO_BITMAP* bitmap) const {
        if (al_is_system_installed()) {
            al_destroy_bitmap(bitmap);
        }
    }
};
using OwnedBitmap = std::unique_ptr<ALLEGRO_BITMAP, DestroyBitmap>;

// Primitives repeat their texture, so each image gets a border that repeats its edge instead.
constexpr int border = 1;

// Null on failure.
OwnedBitmap upload(const Image& image, Filter filter) {
    al_set_new_bitmap_flags(ALLEGRO_CONVERT_BITMAP |
                            (filter == Filter::linear ? ALLEGRO_MIN_LINEAR | ALLEGRO_MAG_LINEAR : 0));
    al_set_new_bitmap_format(ALLEGRO_PIXEL_FORMAT_ANY_32_WITH_ALPHA);
    OwnedBitmap bitmap(al_create_bitmap(image.width + 2 * border, image.height + 2 * border));
    const ALLEGRO_LOCKED_REGION* const locked =
        bitmap ? al_lock_bitmap(bitmap.get(), ALLEGRO_PIXEL_FORMAT_ABGR_8888_LE, ALLEGRO_LOCK_WRITEONLY) : nullptr;
    if (locked == nullptr) {
        return nullptr;
    }
    for (int y = -border; y < image.height + border; ++y) {
        const Color* const from =
            image.pixels.data() + std::ptrdiff_t{std::clamp(y, 0, image.height - 1)} * image.width;
        char* to = static_cast<char*>(locked->data) + std::ptrdiff_t{y + border} * locked->pitch;
        for (int x = -border; x < image.width + border; ++x, to += sizeof(Color)) {
            std::memcpy(to, &from[std::clamp(x, 0, image.width - 1)], sizeof(Color));
        }
    }
    al_unlock_bitmap(bitmap.get());
    return bitmap;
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
    const int source = premultiplied ? ALLEGRO_ONE : ALLEGRO_ALPHA;
    const auto set = [](int how, int from, int kept, int from_alpha, int kept_alpha) {
        al_set_separate_blender(how, from, kept, ALLEGRO_ADD, from_alpha, kept_alpha);
        return true;
    };
    switch (blend) {
    case Blend::normal: return set(ALLEGRO_ADD, source, ALLEGRO_INVERSE_ALPHA, ALLEGRO_ONE, ALLEGRO_INVERSE_ALPHA);
    case Blend::add: return set(ALLEGRO_ADD, source, ALLEGRO_ONE, ALLEGRO_ONE, ALLEGRO_ONE);
    case Blend::multiply:
        return premultiplied && set(ALLEGRO_ADD, ALLEGRO_DEST_COLOR, ALLEGRO_INVERSE_ALPHA, ALLEGRO_ZERO, ALLEGRO_ONE);
    case Blend::screen:
        return premultiplied &&
               set(ALLEGRO_ADD, ALLEGRO_ONE, ALLEGRO_INVERSE_SRC_COLOR, ALLEGRO_ONE, ALLEGRO_INVERSE_ALPHA);
    case Blend::subtract: break;
    }
    return set(ALLEGRO_DEST_MINUS_SRC, source, ALLEGRO_ONE, ALLEGRO_ZERO, ALLEGRO_ONE);
}

Diagnostic failure(const char* reason) {
    return {Problem::unsupported, std::string("Allegro could not draw: ") + reason};
}

} // namespace

class Allegro5Renderer::State {
public:
    Diagnostics draw(const DrawList& list, const Blur* blur) {
        ALLEGRO_BITMAP* const target = al_is_system_installed() ? al_get_target_bitmap() : nullptr;
        if (target == nullptr) {
            return once.pass_on({failure("there is no target: create a display, or call al_set_target_bitmap")});
        }
        const bool was_held = al_is_bitmap_drawing_held();
        al_hold_bitmap_drawing(false);
        const bool is_in_memory = (al_get_bitmap_flags(target) & ALLEGRO_MEMORY_BITMAP) != 0;
        Diagnostics errors = is_in_memory ? draw_in_memory(target, list, blur) : draw_triangles(list, blur);
        al_hold_bitmap_drawing(was_held);
        geometry_.finish();
        for (auto& cache : bitmaps_) {
            cache.sweep();
        }
        return once.pass_on(std::move(errors));
    }

    detail::OnceLog once;

private:
    Diagnostics draw_in_memory(ALLEGRO_BITMAP* target, const DrawList& list, const Blur* blur) {
        if (!is_untransformed()) {
            return {failure("a memory bitmap must have no transform: move and zoom the View, or use a video bitmap")};
        }
        const auto needs_image = [](const DrawCall& call) { return detail::any_lacks_pixels(call.batches); };
        const std::span<const DrawCall> calls = geometry_.calls(list, blur, needs_image);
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
            detail::Geometry::paint(canvas.value(), list, call, blur);
        }
        if (std::any_of(calls.begin(), calls.end(), needs_image)) {
            return {failure("a sprite's bitmap could not be read: unlock it, or give it as an image too")};
        }
        return {};
    }

    Diagnostics draw_triangles(const DrawList& list, const Blur* blur) {
        has_started_ = has_started_ || al_init_primitives_addon();
        if (!has_started_) {
            return {failure("its primitives addon would not start")};
        }
        ALLEGRO_STATE before;
        al_store_state(&before, ALLEGRO_STATE_BLENDER | ALLEGRO_STATE_NEW_BITMAP_PARAMETERS);
        Diagnostics errors;
        for (const DrawCall& call : geometry_.calls(list, blur, detail::needs_premultiplying)) {
            if (!geometry_.build(list, call)) {
                errors.push_back(detail::too_many_triangles());
            } else if (const char* const reason = draw_call(call)) {
                errors.push_back(failure(reason));
            }
        }
        al_restore_state(&before);
        return errors;
    }

    // Draws its mesh. Returns why it could not, or null.
    const char* draw_call(const DrawCall& call) {
        ALLEGRO_BITMAP* bitmap = nullptr;
        int inset = 0;
        if (call.sprite && call.sprite->texture) {
            bitmap = from_handle(*call.sprite->texture);
        } else if (call.sprite) {
            const auto make = [&](const Image& image) { return upload(image, call.filter); };
            bitmap = bitmaps_[static_cast<std::size_t>(call.filter)].texture_of(call.sprite, make).get();
            inset = border;
        }
        if (call.sprite && bitmap == nullptr) {
            return "it would not make a bitmap of a sprite, which may be too large: use smaller frames";
        }
        const bool premultiplied = detail::is_premultiplied(call.sprite.get());
        if (!set_blender(call.blend, premultiplied)) {
            return detail::cannot_premultiply;
        }
        draw_mesh(bitmap, inset, premultiplied);
        return nullptr;
    }

    // In parts, since Allegro's indices have 16 bits on OpenGL ES. Each part's are the same as the first's.
    void draw_mesh(ALLEGRO_BITMAP* bitmap, int inset, bool premultiplied) {
        constexpr std::size_t most_vertices = 65536;
        const auto corner = static_cast<float>(inset);
        const auto width = static_cast<float>(bitmap != nullptr ? al_get_bitmap_width(bitmap) - 2 * inset : 0);
        const auto height = static_cast<float>(bitmap != nullptr ? al_get_bitmap_height(bitmap) - 2 * inset : 0);
        const auto converted = [&](const Vertex& at) {
            const auto [r, g, b, a] = detail::fractions_of(premultiplied ? at.color : unpremultiply(at.color));
            return ALLEGRO_VERTEX{at.x, at.y, 0, corner + at.u * width, corner + at.v * height, {r, g, b, a}};
        };
        for (std::span<const Vertex> rest = geometry_.vertices(); !rest.empty();
             rest = rest.subspan(vertices_.size())) {
            vertices_.resize(std::min(rest.size(), most_vertices));
            std::transform(rest.data(), rest.data() + vertices_.size(), vertices_.begin(), converted);
            al_draw_indexed_prim(vertices_.data(), nullptr, bitmap,
                                 reinterpret_cast<const int*>(geometry_.indices().data()),
                                 static_cast<int>(vertices_.size() / 4 * 6), ALLEGRO_PRIM_TRIANGLE_LIST);
        }
    }

    bool has_started_ = false;
    detail::Geometry geometry_{read_texture};
    std::vector<ALLEGRO_VERTEX> vertices_;
    std::array<detail::TextureCache<OwnedBitmap>, 2> bitmaps_; ///< For each Filter, which a bitmap cannot change.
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
    return state_->draw(list, nullptr);
}

Diagnostics Allegro5Renderer::draw(const DrawList& list, const Blur& blur) {
    return state_->draw(list, &blur);
}

void Allegro5Renderer::set_log(std::function<void(const Diagnostic&)> log) {
    state_->once.log = std::move(log);
}

} // namespace motes
