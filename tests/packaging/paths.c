/* Loads effects whose paths are not ASCII, on threads that then end, and prints what is said of a path in Latin-1. */
#include <motes/motes.h>

#include <pthread.h>
#include <stdio.h>

static void* load(void* path) {
    const motes_effect effect = motes_load_effect(MOTES_DEFAULT_LOADER, path);
    for (const motes_diagnostic* diagnostic; (diagnostic = motes_next_diagnostic()) != NULL;) {
        puts(diagnostic->message);
    }
    motes_load_builtin_effect("nothing"); /* The thread's queue is not empty when it ends. */
    motes_effect_destroy(effect);
    return effect.id != 0 ? path : NULL;
}

static bool loads(char* path) {
    pthread_t thread;
    void* loaded = NULL;
    return pthread_create(&thread, NULL, load, path) == 0 && pthread_join(thread, &loaded) == 0 && loaded != NULL;
}

int main(void) {
    for (int round = 0; round < 20; ++round) {
        if (!loads("../José 粒子/éclat.toml")) {
            return 1;
        }
    }
    return loads("\351clat.toml") ? 2 : 0;
}
