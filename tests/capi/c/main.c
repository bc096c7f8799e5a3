/* The C API, used from C99 through the shared library. */
#include "check.h"

#include <stdio.h>
#include <string.h>

static int failures = 0;

void check(bool passed, const char* text, const char* file, int line) {
    if (!passed) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        ++failures;
    }
}

bool heard(int count, motes_problem problem) {
    bool all_match = true;
    for (const motes_diagnostic* diagnostic; (diagnostic = motes_next_diagnostic()) != NULL; --count) {
        if (diagnostic->problem != problem || count <= 0) {
            fprintf(stderr, "unexpected: %s\n", diagnostic->text);
            all_match = false;
        }
    }
    return all_match && count == 0;
}

motes_effect effect_from(motes_loader loader, const char* text) {
    return motes_load_effect_text(loader, text, strlen(text), NULL);
}

void run(motes_world world, int ticks) {
    while (ticks-- > 0) {
        motes_world_step(world);
    }
}

motes_world_stats stats_of(motes_world world) {
    motes_world_stats stats = MOTES_WORLD_STATS_INIT;
    CHECK(motes_world_get_stats(world, &stats));
    return stats;
}

void draw(motes_world world, motes_draw_list list, const motes_selection* selection) {
    motes_view view = MOTES_VIEW_INIT;
    view.width = view.height = 200;
    motes_world_draw(world, &view, list, selection);
}

static size_t indices_drawn = 0;

static void draw_triangles(const motes_triangles* triangles) {
    indices_drawn += triangles->index_count;
}

static void test_the_docs(void) {
    const float player_x = 3;
    const float player_y = 4;
    const double dt = 0.25;
#include "c-api_1.inc"
#include "c-api_2.inc"
    CHECK(indices_drawn > 60);
#include "c-api_3.inc"
}

int main(void) {
    void (*const tests[])(void) = {test_baking, test_features, test_importing, test_loading,
                                   test_misuse, test_renderer, test_the_docs};
    for (size_t i = 0; i < sizeof tests / sizeof *tests; ++i) {
        tests[i]();
        CHECK(heard(0, MOTES_PROBLEM_BAD_CALL));
    }
    return failures > 0;
}
