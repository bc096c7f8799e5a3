// motes on Allegro 5: a fire follows the mouse. Esc quits.
#include <motes/allegro5.hpp>
#include <motes/motes.hpp>

#include <allegro5/allegro.h>

#include <cstdio>
#include <utility>

int main(int /*argc*/, char** /*argv*/) {
    if (!al_init() || !al_install_keyboard() || !al_install_mouse() || al_create_display(640, 480) == nullptr) {
        std::fputs("Allegro could not open a window\n", stderr);
        return 1;
    }
    ALLEGRO_EVENT_QUEUE* const events = al_create_event_queue();
    al_register_event_source(events, al_get_display_event_source(al_get_current_display()));
    al_register_event_source(events, al_get_keyboard_event_source());
    al_register_event_source(events, al_get_mouse_event_source());

    motes::World world;
    motes::DrawList list;
    motes::Allegro5Renderer particles;
    const motes::Instance fire =
        world.play(motes::load_builtin_effect("fireball").value(), {.position = {320, 240}, .scale = 4});

    for (double now = al_get_time();;) {
        for (ALLEGRO_EVENT event; al_get_next_event(events, &event);) {
            if (event.type == ALLEGRO_EVENT_DISPLAY_CLOSE ||
                (event.type == ALLEGRO_EVENT_KEY_DOWN && event.keyboard.keycode == ALLEGRO_KEY_ESCAPE)) {
                return 0;
            }
            if (event.type == ALLEGRO_EVENT_MOUSE_AXES) {
                world.move(fire, {static_cast<float>(event.mouse.x), static_cast<float>(event.mouse.y)});
            }
        }
        const double before = std::exchange(now, al_get_time());
        world.advance(now - before);

        al_clear_to_color(al_map_rgb(12, 10, 28));
        world.draw({.center = {320, 240}, .width = 640, .height = 480}, list);
        particles.draw(list);
        al_flip_display();
    }
}
