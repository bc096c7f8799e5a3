// Every call of the adapters. It is only compiled: tests/adapters/ runs them.

// Macros of Windows, X11 and Qt that a game may have defined by the time that it includes motes.
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>
// NOLINTBEGIN
#define min(a, b) a
#define max(a, b) a
#define near
#define far
#define small char
#define None 0
#define Status int
#define emit
#define slots
#define signals
// NOLINTEND

#include <motes/allegro4.hpp>
#include <motes/allegro5.hpp>
#include <motes/bake.hpp>
#include <motes/import.hpp>
#include <motes/motes.hpp>
#include <motes/opengl.hpp>
#include <motes/sdl2.hpp>
#include <motes/sdl3.hpp>

using namespace motes;

std::vector<Diagnostics> draw_with_each(const DrawList& list, const Blur& blur, SDL_Renderer* sdl, BITMAP* screen,
                                        void* (*get_proc_address)(const char*)) {
    Sdl2Renderer sdl2(sdl);
    Sdl3Renderer sdl3(sdl);
    Allegro4Renderer allegro4(Allegro4Def{.palette = {}, .dither = true, .parallel_for = {}});
    Allegro5Renderer allegro5;
    OpenGlRenderer opengl = OpenGlRenderer::create(get_proc_address).value();
    const std::array<float, 16> to_clip = {};
    return {sdl2.draw(list),         sdl2.draw(list, blur),       sdl3.draw(list),
            sdl3.draw(list, blur),   allegro4.draw(screen, list), allegro4.draw(screen, list, blur),
            allegro5.draw(list),     allegro5.draw(list, blur),   opengl.draw(list),
            opengl.draw(list, blur), opengl.draw(list, to_clip),  opengl.draw(list, blur, to_clip)};
}

Resources own_pictures(SDL_Texture* texture, BITMAP* old_bitmap, ALLEGRO_BITMAP* bitmap) {
    return {.images = {{"a", allegro4_image(old_bitmap, true)}},
            .textures = {{"b", sdl2_texture(texture, true)},
                         {"c", sdl3_texture(texture, true)},
                         {"d", allegro5_texture(bitmap, false)},
                         {"e", opengl_texture(1, 8, 8, true)}}};
}
