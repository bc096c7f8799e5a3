/* The time that a raylib game's own thread takes to draw particles: through motes, and by a loop of raylib's own calls
 * over the same marks, which have been unpacked beforehand. It needs a display. A software driver does the GPU's work
 * on that thread too, so with `undrawn` every vertex is uploaded but glDrawElements does nothing.
 *
 *     bench_raylib ROUNDS [undrawn]
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <motes/raylib.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { width = 1280, height = 720, most_marks = 200000, most_rounds = 1000, frames = 5 };

typedef struct Mark {
    Rectangle place;
    float rotation;
    Color color;
    bool is_sprite, adds;
} Mark;

static Mark marks[most_marks];

/* How raylib for OpenGL 3.3 calls it. */
extern void (*glad_glDrawElements)(unsigned, int, unsigned, const void*); /* NOLINT(readability-identifier-naming) */

static void draw_nothing(unsigned mode, int count, unsigned type, const void* indices) {
    (void)mode, (void)count, (void)type, (void)indices;
}

static size_t unpack(motes_draw_list list) {
    size_t count = 0;
    const motes_batch* batch;
    for (size_t index = 0; (batch = motes_draw_list_get_batch(list, index)) != NULL; ++index) {
        for (size_t i = 0; i < batch->count && count < most_marks; ++i) {
            const motes_color color = batch->color[i];
            marks[count++] = (Mark){{batch->origin_x + batch->x[i], batch->origin_y + batch->y[i],
                                     (float)(batch->extent[i] & 0xFFFF) / 16, (float)(batch->extent[i] >> 16) / 16},
                                    (float)(batch->detail[i] & 0xFFFF) * (360.0F / 65536),
                                    {color.r, color.g, color.b, color.a},
                                    batch->sprite != NULL,
                                    batch->blend == MOTES_BLEND_ADD};
        }
    }
    return count;
}

static void draw_by_hand(size_t count, Texture2D glow) {
    bool adds = false;
    for (const Mark* mark = marks; mark != marks + count; ++mark) {
        const Rectangle place = mark->place;
        if (mark->adds != adds) {
            adds = mark->adds;
            BeginBlendMode(adds ? BLEND_ADDITIVE : BLEND_ALPHA);
        }
        if (mark->is_sprite) {
            DrawTexturePro(glow, (Rectangle){0, 0, 32, 32}, place, (Vector2){place.width / 2, place.height / 2},
                           mark->rotation, mark->color);
        } else {
            DrawRectangleRec(place, mark->color);
        }
    }
    EndBlendMode();
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void* first, const void* second) {
    return (*(const double*)first > *(const double*)second) - (*(const double*)first < *(const double*)second);
}

/* Each instance is on a layer of its own, up to `layers`. */
static void time_scene(const char* name, const char* text, int instances, int layers, int rounds) {
    const motes_world world = motes_world_create(NULL);
    const motes_effect effect = motes_load_effect_text(MOTES_DEFAULT_LOADER, text, strlen(text), NULL);
    for (int i = 0; i < instances; ++i) {
        motes_play_options options = MOTES_PLAY_OPTIONS_INIT;
        options.layer = i % layers;
        const int x = (width / 2 + i * 397) % width;
        const int y = (height / 2 + i * 211) % height;
        motes_world_play(world, effect, (float)x, (float)y, &options);
    }
    for (int tick = 0; tick < 90; ++tick) {
        motes_world_step(world);
    }
    const motes_renderer renderer = motes_raylib_create();
    const motes_draw_list list = motes_draw_list_create();
    const motes_view view = motes_renderer_get_view(renderer, world);
    const motes_render_options opaque = {sizeof opaque, NULL, {0}, true};
    motes_world_draw(world, &view, list, NULL);
    const size_t count = unpack(list);
    const Image image = GenImageGradientRadial(32, 32, 0, WHITE, BLANK);
    const Texture2D glow = LoadTextureFromImage(image);
    SetTextureFilter(glow, TEXTURE_FILTER_BILINEAR);

    static double times[3][most_rounds];
    for (int turn = 0; turn < 3 * rounds; ++turn) {
        double least = 1e9;
        for (int frame = 0; frame < frames; ++frame) {
            BeginDrawing();
            ClearBackground(BLACK);
            const double start = milliseconds();
            if (turn % 3 == 0) {
                motes_renderer_draw(renderer, world, NULL);
            } else if (turn % 3 == 1) {
                motes_world_draw(world, &view, list, NULL);
                motes_renderer_draw_list(renderer, list, &opaque);
            } else {
                draw_by_hand(count, glow);
            }
            rlDrawRenderBatchActive();
            const double taken = milliseconds() - start;
            least = taken < least ? taken : least;
            EndDrawing();
        }
        times[turn % 3][turn / 3] = least;
    }
    printf("%-10s %7d", name, (int)count);
    for (int way = 0; way < 3; ++way) {
        qsort(times[way], (size_t)rounds, sizeof(double), ascending);
        printf(" %10.3f", times[way][rounds / 2]);
    }
    puts("");
    UnloadTexture(glow);
    UnloadImage(image);
    motes_draw_list_destroy(list);
    motes_renderer_destroy(renderer);
    motes_effect_destroy(effect);
    motes_world_destroy(world);
}

#define FIELD                                                                                                          \
    "[[emitter]]\nbursts = [{ count = 100000 }]\nlife = 9\nshape = { type = 'box', width = 1200, height = 700 }\n"
#define SPRAY "[[emitter]]\nrate = 30\nlife = 1\nspeed = [10, 60]\nalpha = { from = 1, to = 0 }\n"

int main(int argc, char** argv) {
    const int rounds = argc > 1 ? atoi(argv[1]) : 0;
    if (rounds < 1 || rounds > most_rounds || (argc > 2 && strcmp(argv[2], "undrawn") != 0)) {
        fputs("usage: bench_raylib ROUNDS [undrawn], with from 1 to 1000 rounds\n", stderr);
        return 2;
    }
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(width, height, "bench_raylib");
    if (!IsWindowReady()) {
        return 1;
    }
    if (argc > 2) {
        glad_glDrawElements = draw_nothing;
    }
    const char* const busy =
        SPRAY "draw = 'sprite'\nsprite = 'smoke'\nsize = 12\nspin = [-90, 90]\n" SPRAY
              "draw = 'sprite'\nsprite = 'glow'\nsize = 8\nblend = 'add'\n" SPRAY "draw = 'square'\nsize = 2";
    puts("ms a frame   marks      motes  is_opaque    by hand");
    time_scene("squares", FIELD "draw = 'square'\nsize = 2", 1, 1, rounds);
    time_scene("sprites", FIELD "draw = 'sprite'\nsprite = 'glow'\nsize = 4\nspin = [-90, 90]", 1, 1, rounds);
    time_scene("busy", busy, 300, 30, rounds);
    time_scene("small", busy, 3, 3, rounds);
    CloseWindow();
    const motes_diagnostic* const said = motes_next_diagnostic();
    if (said != NULL) {
        fprintf(stderr, "%s\n", said->text);
    }
    return said != NULL;
}
