/* motes from C: loads an effect from memory, draws it into the program's own indexed pixels, and prints those. */
#include <motes/motes.h>

#include <stdio.h>
#include <string.h>

enum { width = 60, height = 20 };

static const char* const fountain = "[[emitter]]\n"
                                    "rate = 300\n"
                                    "life = 1.2\n"
                                    "speed = [45, 55]\n"
                                    "direction = [245, 295]\n"
                                    "gravity = { y = 90 }\n"
                                    "color = { gradient = ['#fff', '#555'] }\n";

int main(void) {
    const motes_effect effect = motes_load_effect_text(MOTES_DEFAULT_LOADER, fountain, strlen(fountain), "fountain");
    const motes_world world = motes_world_create(NULL);
    motes_world_play(world, effect, 0, 8, NULL);
    for (int frame = 0; frame < 90; ++frame) {
        motes_world_advance(world, 1.0 / 60);
    }

    motes_view view = MOTES_VIEW_INIT;
    view.width = width;
    view.height = height;
    const motes_draw_list list = motes_draw_list_create();
    motes_world_draw(world, &view, list, NULL);

    uint8_t screen[height][width] = {{0}};
    const motes_color greys[] = {{0, 0, 0, 255}, {85, 85, 85, 255}, {170, 170, 170, 255}, {255, 255, 255, 255}};
    motes_canvas_def def = MOTES_CANVAS_DEF_INIT;
    def.width = width;
    def.height = height;
    def.format = MOTES_FORMAT_INDEXED8;
    def.palette = greys;
    def.palette_count = 4;
    def.pixels = screen;
    const motes_canvas canvas = motes_canvas_create(&def);
    motes_canvas_draw(canvas, list);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            putchar(" .o@"[screen[y][x]]);
        }
        putchar('\n');
    }

    /* After a failure, later calls do nothing, so one check at the end is enough. */
    int status = 0;
    for (const motes_diagnostic* diagnostic; (diagnostic = motes_next_diagnostic()) != NULL; status = 1) {
        fprintf(stderr, "%s\n", diagnostic->text);
    }
    motes_canvas_destroy(canvas);
    motes_draw_list_destroy(list);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    return status;
}
