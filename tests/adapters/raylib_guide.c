/* The code of docs/guides/raylib.md, as it stands there: from C99, and through the shared library. */
#include <motes/raylib.h>

#include <stdio.h>
#include <string.h>

static int failures = 0;

static void expect_pixel(int x, int y, Color wanted, const char* what) {
    const Image screen = LoadImageFromScreen();
    if (ColorToInt(GetImageColor(screen, x, y)) != ColorToInt(wanted)) {
        fprintf(stderr, "%s is missing\n", what);
        ++failures;
    }
    UnloadImage(screen);
}

static void play(motes_world world, motes_loader loader, const char* keys, float x, float y) {
    const char* const text = TextFormat("[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\nsize = 8\n%s", keys);
    const motes_effect effect = motes_load_effect_text(loader, text, strlen(text), NULL);
    motes_world_play(world, effect, x, y, NULL);
    motes_effect_destroy(effect);
    motes_world_step(world);
}

static void draw_once(motes_world world) {
    const Camera2D camera = {{50, 50}, {0, 0}, 0, 2};
#include "raylib_1.inc"
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(100, 100, "");
    const bool has_shaders = rlGetVersion() != RL_OPENGL_11;
    const motes_world world = motes_world_create(NULL);
    Image image = GenImageColor(16, 8, RED);
    ImageDrawRectangle(&image, 8, 0, 8, 8, GOLD);
    const Texture2D sheet = LoadTextureFromImage(image);
    UnloadImage(image);
    const RenderTexture2D portrait = has_shaders ? LoadRenderTexture(8, 8) : (RenderTexture2D){0, sheet, sheet};
#include "raylib_2.inc"
    play(world, loader, "draw = 'sprite'\nsprite = 'coin'", 10, 10);
    ClearBackground(BLACK);
    draw_once(world);
    expect_pixel(70, 70, GOLD, "the coin");

    const motes_renderer particles = motes_raylib_create();
    const Shader hologram = LoadShaderFromMemory(
        "#version 330\nin vec3 vertexPosition; in vec4 motesValues; uniform mat4 mvp; out vec4 values;"
        "void main() { values = motesValues; gl_Position = mvp * vec4(vertexPosition, 1); }",
        "#version 330\nin vec4 values; out vec4 color; void main() { color = values; }");
#include "raylib_4.inc"
    play(world, loader, "draw = 'square'\nmaterial = { name = 'hologram', x = 1, z = 1, w = 1 }", 30, 30);
    play(world, loader, "draw = 'square'", 30, 60);
    const motes_draw_list list = motes_draw_list_create();
    const float player_y = 45;
    ClearBackground(BLACK);
#include "raylib_3.inc"
    expect_pixel(30, 30, has_shaders ? MAGENTA : WHITE, "the hologram");
    expect_pixel(30, 60, BLACK, "the gap in front of the player");

    CloseWindow();
    motes_renderer_destroy(particles);
    for (const motes_diagnostic* said; (said = motes_next_diagnostic()) != NULL; ++failures) {
        fprintf(stderr, "%s\n", said->text);
    }
    return failures > 0;
}
