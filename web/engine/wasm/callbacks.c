/* The C API takes pointers to functions, which JavaScript cannot make. These stand for imports from runtime.ts. */
#include <motes/motes.h>

#define IMPORT(name) __attribute__((import_module("motes"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

IMPORT(read) motes_read_function js_read;
IMPORT(release) motes_release_function js_release;
IMPORT(motion) motes_motion_function js_motion;
IMPORT(progress) motes_progress_function js_progress;
IMPORT(write) motes_write_function js_write;

EXPORT(read_function) motes_read_function* read_function(void) {
    return js_read;
}

EXPORT(release_function) motes_release_function* release_function(void) {
    return js_release;
}

EXPORT(motion_function) motes_motion_function* motion_function(void) {
    return js_motion;
}

EXPORT(progress_function) motes_progress_function* progress_function(void) {
    return js_progress;
}

EXPORT(write_function) motes_write_function* write_function(void) {
    return js_write;
}
