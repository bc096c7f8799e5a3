/* What the tests of the C API share. */
#ifndef MOTES_TESTS_CHECK_H
#define MOTES_TESTS_CHECK_H

#include <motes/motes.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
void check(bool passed, const char* text, const char* file, int line);

/* Empties the queue, and says whether it held exactly `count` diagnostics, all of that kind. */
bool heard(int count, motes_problem problem);

motes_effect effect_from(motes_loader loader, const char* text);
void run(motes_world world, int ticks);
motes_world_stats stats_of(motes_world world);
/* Draws a view of 200 x 200 about the origin. */
void draw(motes_world world, motes_draw_list list, const motes_selection* selection);

void test_baking(void);
void test_features(void);
void test_importing(void);
void test_loading(void);
void test_misuse(void);
void test_renderer(void);

#endif
