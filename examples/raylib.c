/* motes on raylib: a fire follows the mouse through the rain. The wheel zooms, the arrows turn, and Esc quits. */
#include <motes/raylib.h>

#include <stdio.h>

int main(void) {
    InitWindow(640, 480, "motes");
    if (!IsWindowReady()) {
        return 1;
    }
    SetTargetFPS(60);
    Camera2D camera = {.offset = {320, 240}, .zoom = 4};

    const motes_world world = motes_world_create(NULL);
    const motes_effect fireball = motes_load_builtin_effect("fireball");
    const motes_effect rain = motes_load_builtin_effect("rain");
    const motes_instance fire = motes_world_play(world, fireball, 0, 0, NULL);
    motes_world_play(world, rain, 0, 0, NULL);
    const motes_renderer particles = motes_raylib_create();

    while (!WindowShouldClose()) {
        camera.zoom *= 1 + 0.1F * GetMouseWheelMove();
        camera.rotation += (float)(IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT));
        const Vector2 mouse = GetScreenToWorld2D(GetMousePosition(), camera);
        motes_instance_move(world, fire, mouse.x, mouse.y);
        motes_world_advance(world, GetFrameTime());

        BeginDrawing();
        ClearBackground((Color){12, 10, 28, 255});
        BeginMode2D(camera);
        DrawRectangle(-50, 30, 100, 8, DARKBROWN);
        motes_renderer_draw(particles, world, NULL);
        EndMode2D();
        EndDrawing();

        for (const motes_diagnostic* said; (said = motes_next_diagnostic()) != NULL;) {
            fprintf(stderr, "%s\n", said->text);
        }
    }

    motes_renderer_destroy(particles);
    motes_effect_destroy(rain);
    motes_effect_destroy(fireball);
    motes_world_destroy(world);
    CloseWindow();
    return 0;
}
