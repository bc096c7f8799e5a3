/* motes::c_import. */
#include "check.h"

#include <motes/import.h>

#include <stdio.h>
#include <string.h>

static char scene[] = "[gd_scene format=3]\n[node name=\"Dust\" type=\"CPUParticles2D\"]\namount = 12\nsparkle = 1\n";

static const void* read_scene(const char* path, size_t* size, void* context) {
    *size = strlen(context);
    return strcmp(path, "dust.tscn") == 0 ? context : NULL;
}

static void test_the_guide(void) {
    const motes_loader loader = motes_loader_create();
    motes_effect smoke = {0};
#include "importing_2.inc"
    const motes_world world = motes_world_create(NULL);
    motes_world_play(world, smoke, 0, 0, NULL);
    run(world, 30);
    CHECK(stats_of(world).particles > 0);
    motes_world_destroy(world);
    motes_effect_destroy(smoke);
    motes_loader_destroy(loader);
}

static void test_a_reader_and_warnings(void) {
    motes_import_options options = MOTES_IMPORT_OPTIONS_INIT;
    options.read = read_scene;
    options.context = scene;
    for (int strict = 0; strict < 2; ++strict) {
        options.strict = strict;
        const motes_imported* const imported = motes_import("dust.tscn", &options);
        CHECK(strict ? imported->text == NULL : strstr(imported->text, "rate = 12") != NULL);
        CHECK(imported->diagnostic_count == 1 && imported->image_count == 0);
        CHECK(imported->diagnostics[0]->line == 4 && imported->diagnostics[0]->is_warning == !strict);
        motes_imported_destroy(imported);
    }
}

static void check_refusal(const char* path, const motes_import_options* options, motes_problem problem) {
    const motes_imported* const imported = motes_import(path, options);
    CHECK(imported->text == NULL && imported->diagnostic_count == 1 && imported->diagnostics[0]->problem == problem);
    motes_imported_destroy(imported);
}

void test_importing(void) {
    test_the_guide();
    test_a_reader_and_warnings();
    motes_import_options options = MOTES_IMPORT_OPTIONS_INIT;
    check_refusal("no such file.pex", &options, MOTES_PROBLEM_CANNOT_READ);
    check_refusal(NULL, NULL, MOTES_PROBLEM_BAD_CALL);
    options.texture_count = 1;
    check_refusal("tests/data/import/smoke.pex", &options, MOTES_PROBLEM_BAD_CALL);
    motes_imported_destroy(NULL);
}
