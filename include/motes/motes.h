/* motes for C99, and for any language that can call C. Link the shared library motes::c (libmotes_c).
 *
 * Each function does what its namesake in the C++ headers does, and those state the details. What is particular to C:
 *
 * - A handle is a plain value, and all zeros is null. A call with a null handle, or with one whose object has been
 *   destroyed, does nothing and returns zero. So does a call with NULL for a pointer that it needs.
 *   An instance that is null or has finished is no error.
 * - A struct that starts with `struct_size` can gain fields in later releases. Start from its MOTES_..._INIT, and set
 *   what you need. Where all the defaults make sense, NULL stands for them. Structs that motes hands over by pointer
 *   can gain fields at their end too. The rest never will: colours, regions, bounds, parameters and vertices.
 * - Each list of constants can gain more at its end.
 * - Text is UTF-8. Whatever a function is given, it has copied by the time it returns, unless it says otherwise.
 * - Errors and warnings wait in a queue: see motes_next_diagnostic.
 * - Any thread can call any function, and threads can share effects. Every other object serves one call at a time: a
 *   second call, from another thread or from a callback, is refused. If it is destroyed meanwhile, it goes when the
 *   first call returns.
 */
#ifndef MOTES_H
#define MOTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOTES_VERSION_MAJOR 1
#define MOTES_VERSION_MINOR 0
#define MOTES_VERSION_PATCH 0

#if defined(_WIN32) && defined(MOTES_BUILDING_C)
#define MOTES_API __declspec(dllexport)
#elif defined(__GNUC__)
#define MOTES_API __attribute__((visibility("default")))
#else
#define MOTES_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */
/* clang-format off */

typedef struct motes_loader    { uint64_t id; } motes_loader;
typedef struct motes_effect    { uint64_t id; } motes_effect;
typedef struct motes_watcher   { uint64_t id; } motes_watcher;
typedef struct motes_world     { uint64_t id; } motes_world;
typedef struct motes_instance  { uint64_t id; } motes_instance; /* Names nothing outside the world that played it. */
typedef struct motes_collider  { uint64_t id; } motes_collider; /* Likewise. */
typedef struct motes_snapshot  { uint64_t id; } motes_snapshot;
typedef struct motes_draw_list      { uint64_t id; } motes_draw_list;
typedef struct motes_canvas    { uint64_t id; } motes_canvas;
typedef struct motes_blur      { uint64_t id; } motes_blur;
typedef struct motes_animation { uint64_t id; } motes_animation;

/* Each stands for a name, in any effect that has it, so that a frame need compare no strings. */
typedef struct motes_param_id   { uint64_t id; } motes_param_id;
typedef struct motes_emitter_id { uint64_t id; } motes_emitter_id;

typedef struct motes_color  { uint8_t r, g, b, a; } motes_color; /* Straight alpha, unless it says premultiplied. */
typedef struct motes_region { int x, y, width, height; } motes_region;
typedef struct motes_bounds { float min_x, min_y, max_x, max_y; } motes_bounds;

/* The release of the library, such as "1.0.0". */
MOTES_API const char* motes_version(void);

/* Returns the colours of a built-in palette such as "pico8", and sets `*count`. If there is none, NULL and 0. */
MOTES_API const motes_color* motes_named_palette(const char* name, size_t* count);
/* Copies up to `capacity` colours of a palette file, and returns how many it has: from 1 to 256, or 0 on failure. */
MOTES_API size_t motes_parse_palette(const void* bytes, size_t size, motes_color* colors, size_t capacity);

/* ---- Diagnostics ---- */

typedef int motes_problem;
enum {
    MOTES_PROBLEM_SYNTAX,
    MOTES_PROBLEM_UNKNOWN_KEY,
    MOTES_PROBLEM_UNKNOWN_NAME,
    MOTES_PROBLEM_MISSING_KEY,
    MOTES_PROBLEM_DUPLICATE_NAME,
    MOTES_PROBLEM_WRONG_TYPE,
    MOTES_PROBLEM_NOT_FINITE,
    MOTES_PROBLEM_OUT_OF_RANGE,
    MOTES_PROBLEM_AMBIGUOUS_RANGE,
    MOTES_PROBLEM_BAD_CURVE,
    MOTES_PROBLEM_BAD_COLOR,
    MOTES_PROBLEM_BAD_IMAGE,
    MOTES_PROBLEM_UNSUPPORTED,
    MOTES_PROBLEM_NEWER_FORMAT,
    MOTES_PROBLEM_IGNORED,
    MOTES_PROBLEM_TOO_LARGE,
    MOTES_PROBLEM_CANNOT_READ,
    MOTES_PROBLEM_CANNOT_WRITE,
    MOTES_PROBLEM_OUT_OF_MEMORY,
    MOTES_PROBLEM_BAD_CALL,
    MOTES_PROBLEM_CANCELLED,
    MOTES_PROBLEM_BUDGET_FULL
};

/* No string is NULL. */
typedef struct motes_diagnostic {
    const char* text; /* All of the below in one line: `file:line:column: message`. */
    const char* message;
    const char* key;
    const char* file;
    int line, column; /* From 1; 0 if unknown. */
    motes_problem problem;
    bool is_warning;
} motes_diagnostic;

/* Takes the oldest diagnostic from the calling thread's queue, or returns NULL if that is empty. It lasts until the
 * thread's next call of this function. The queue keeps the latest 256, and leaves out a repeat of one that is
 * still waiting. */
MOTES_API const motes_diagnostic* motes_next_diagnostic(void);

/* ---- Effects ---- */

/* A loader holds the game's file reader, and what the names in effect files stand for. Where a function takes one, the
 * null handle MOTES_DEFAULT_LOADER reads from disk. Effects do not need their loader once they are loaded. */
static const motes_loader MOTES_DEFAULT_LOADER = {0};

MOTES_API motes_loader motes_loader_create(void);
MOTES_API void motes_loader_destroy(motes_loader loader);

/* Returns the bytes of a file and sets `*size`, or returns NULL if it cannot be read. */
typedef const void* motes_read_function(const char* path, size_t* size, void* context);
/* Gets back each pointer that the read function returned, as soon as the bytes have been copied. */
typedef void motes_release_function(const void* bytes, void* context);
/* `release` may be NULL. `context` must outlive the loader and its watchers. */
MOTES_API void motes_loader_set_reader(motes_loader loader, motes_read_function* read, motes_release_function* release,
                                       void* context);

/* For a language that has no callbacks. From now on the loader reads only the files that it is given here, under the
 * very paths that it asks for. With NULL for `bytes`, it has no such file. */
MOTES_API bool motes_loader_set_file(motes_loader loader, const char* path, const void* bytes, size_t size);
/* Each path that such a loader's latest load asked for in turn, and then NULL. Give it those that it lacked, and load
 * again. They last until the loader's next load. */
MOTES_API const char* motes_loader_get_wanted_file(motes_loader loader, size_t index);

/* Each of these gives a meaning to a sprite's name. `pixels` holds `width * height`, in rows from the top. A texture's
 * `handle` is any number but 0, and comes back in a motes_sprite. `atlas` names an image, a texture or a PNG file. */
MOTES_API bool motes_loader_add_image(motes_loader loader, const char* name, const motes_color* pixels, int width,
                                      int height);
MOTES_API bool motes_loader_add_png(motes_loader loader, const char* name, const void* bytes, size_t size);
MOTES_API bool motes_loader_add_texture(motes_loader loader, const char* name, uint64_t handle, int width, int height,
                                        bool premultiplied);
MOTES_API bool motes_loader_add_region(motes_loader loader, const char* name, const char* atlas, motes_region region);
/* Gives the texture of that name an image, from all its pixels as the game has read them back: premultiplied, if the
 * texture is. If they are all transparent it gets none, since it has yet to be drawn on, and that is no error. */
MOTES_API bool motes_loader_add_read_back(motes_loader loader, const char* name, const motes_color* pixels, int width,
                                          int height);

/* Some live particles of one instance, as arrays of `count`. Units are pixels and seconds, and y points down. */
typedef struct motes_motion_block {
    motes_instance instance;
    size_t count;
    float *x, *y, *vx, *vy;
    float* life; /* Set it to 0 to kill the particle. */
    const float *age, *dt, *random;
    float* data[4]; /* The game's own. */
} motes_motion_block;

typedef void motes_motion_function(const motes_motion_block* block, void* context);
/* `context` must outlive every world that plays an effect with this motion. */
MOTES_API bool motes_loader_add_motion(motes_loader loader, const char* name, motes_motion_function* motion,
                                       void* context);
/* Makes an unknown motion a warning: for tools that show an effect without its game. */
MOTES_API void motes_loader_set_motions_optional(motes_loader loader, bool optional);
MOTES_API void motes_loader_set_report_hits(motes_loader loader, bool report);

/* These return a null handle on failure. For text in memory, `path` may be NULL: it names the text in diagnostics, and
 * says where its images and included files are. The loader's reader reads those. */
MOTES_API motes_effect motes_load_effect(motes_loader loader, const char* path);
MOTES_API motes_effect motes_load_effect_text(motes_loader loader, const char* text, size_t size, const char* path);
MOTES_API motes_effect motes_load_builtin_effect(const char* name);
/* Instances that are playing it carry on. */
MOTES_API void motes_effect_destroy(motes_effect effect);

/* Each gives a null id if the effect has nothing of that name. */
MOTES_API motes_param_id motes_effect_get_param_id(motes_effect effect, const char* name);
MOTES_API motes_emitter_id motes_effect_get_emitter_id(motes_effect effect, const char* name);

/* The name of each built-in effect in turn, and then NULL. */
MOTES_API const char* motes_builtin_effect_name(size_t index);
/* Its effect file, or NULL if there is none of that name. */
MOTES_API const char* motes_builtin_effect_text(const char* name);
/* JSON that describes every key of an effect file, for editors. Its form may change in any release. */
MOTES_API const char* motes_effect_keys(void);

/* ---- Worlds ---- */

/* Must call `run(chunk, task)` once for each chunk below `count`, on any threads, and return when all have finished. */
typedef void motes_parallel_for_function(size_t count, void (*run)(size_t chunk, const void* task), const void* task,
                                         void* context);

typedef struct motes_world_def {
    size_t struct_size;
    double tick_rate;
    uint64_t seed;
    float pixels_per_unit; /* With `y_up`, the game's axes. */
    bool y_up;
    double max_catch_up;
    size_t max_particles;
    size_t max_instances;
    size_t max_events;
    void* (*allocate)(size_t size, size_t alignment, void* context); /* Set both of these or neither. */
    void (*release)(void* memory, size_t size, void* context);
    void* allocator_context;
    size_t reserved_bytes;
    motes_parallel_for_function* parallel_for;
    void* parallel_for_context;
    int threads; /* Without a `parallel_for`, it starts a pool of so many. The caller's is one of them. */
} motes_world_def;
#define MOTES_WORLD_DEF_INIT \
    { sizeof(motes_world_def), 60, 0, 1, false, 0.5, 1000000, 100000, 4000000, NULL, NULL, NULL, 0, NULL, NULL, 1 }

MOTES_API motes_world motes_world_create(const motes_world_def* def);
MOTES_API void motes_world_destroy(motes_world world);
MOTES_API void motes_world_clear(motes_world world);

MOTES_API void motes_world_step(motes_world world);
MOTES_API void motes_world_advance(motes_world world, double dt);

MOTES_API void motes_world_set_quality(motes_world world, float share);
MOTES_API float motes_world_get_quality(motes_world world);

typedef struct motes_world_stats {
    size_t struct_size;
    uint64_t ticks, instances, particles, births, dropped_births, dropped_events, dropped_instances, bytes, peak_bytes;
} motes_world_stats;
#define MOTES_WORLD_STATS_INIT { sizeof(motes_world_stats), 0, 0, 0, 0, 0, 0, 0, 0, 0 }

MOTES_API bool motes_world_get_stats(motes_world world, motes_world_stats* stats);
MOTES_API uint64_t motes_world_get_hash(motes_world world);

/* Where time has gone since motes_world_start_profile, in seconds. */
typedef struct motes_profile {
    size_t struct_size;
    uint64_t ticks, particles;
    double play, move, events, spawn, upkeep, draw;
} motes_profile;
#define MOTES_PROFILE_INIT { sizeof(motes_profile), 0, 0, 0, 0, 0, 0, 0, 0 }

MOTES_API void motes_world_start_profile(motes_world world);
MOTES_API void motes_world_stop_profile(motes_world world);
MOTES_API bool motes_world_get_profile(motes_world world, motes_profile* profile);
MOTES_API bool motes_world_get_effect_profile(motes_world world, motes_effect effect, motes_profile* profile);

MOTES_API motes_snapshot motes_snapshot_create(void);
MOTES_API void motes_snapshot_destroy(motes_snapshot snapshot);
MOTES_API bool motes_world_save(motes_world world, motes_snapshot snapshot);
MOTES_API bool motes_world_restore(motes_world world, motes_snapshot snapshot);

/* ---- Instances ---- */

typedef int motes_param_type;
enum { MOTES_PARAM_NUMBER, MOTES_PARAM_VECTOR, MOTES_PARAM_COLOR };

/* Only the fields of its type are read. */
typedef struct motes_param {
    const char* name;
    motes_param_type type;
    double number;
    float x, y;
    motes_color color;
} motes_param;

/* Sets the type of `*param`, and the fields of that type to the effect's default; or returns false. */
MOTES_API bool motes_effect_get_param(motes_effect effect, const char* name, motes_param* param);

typedef struct motes_play_options {
    size_t struct_size;
    float rotation;
    float scale;
    bool flip_x, flip_y;
    motes_color tint;
    int layer;
    int group;
    float time_scale;
    bool keep_alive;
    bool own_floor;
    bool has_seed;
    uint64_t seed;
    const motes_param* params;
    size_t param_count;
    int period_ticks;
    double vx, vy; /* The velocity. */
} motes_play_options;
#define MOTES_PLAY_OPTIONS_INIT \
    { sizeof(motes_play_options), 0, 1, false, false, {255, 255, 255, 255}, 0, 0, 1, false, true, false, 0, NULL, 0, \
      0, 0, 0 }

MOTES_API motes_instance motes_world_play(motes_world world, motes_effect effect, float x, float y,
                                          const motes_play_options* options);

MOTES_API void motes_instance_move(motes_world world, motes_instance instance, float x, float y);
MOTES_API void motes_instance_teleport(motes_world world, motes_instance instance, float x, float y);
MOTES_API void motes_instance_set_rotation(motes_world world, motes_instance instance, float degrees);
MOTES_API void motes_instance_set_scale(motes_world world, motes_instance instance, float scale);
MOTES_API void motes_instance_set_flip(motes_world world, motes_instance instance, bool flip_x, bool flip_y);
MOTES_API void motes_instance_set_tint(motes_world world, motes_instance instance, motes_color tint);
MOTES_API void motes_instance_set_layer(motes_world world, motes_instance instance, int layer);
MOTES_API void motes_instance_set_group(motes_world world, motes_instance instance, int group);
MOTES_API void motes_instance_set_time_scale(motes_world world, motes_instance instance, float time_scale);
MOTES_API void motes_instance_set_paused(motes_world world, motes_instance instance, bool paused);
MOTES_API void motes_instance_set_emitting(motes_world world, motes_instance instance, bool emitting);
MOTES_API void motes_instance_stop(motes_world world, motes_instance instance);
MOTES_API void motes_instance_kill(motes_world world, motes_instance instance);
MOTES_API bool motes_instance_seek(motes_world world, motes_instance instance, double seconds);
MOTES_API double motes_instance_get_time(motes_world world, motes_instance instance);

/* These give 0 for an instance that has finished, and the first then returns false. */
MOTES_API bool motes_instance_get_position(motes_world world, motes_instance instance, float* x, float* y);
MOTES_API float motes_instance_get_rotation(motes_world world, motes_instance instance);
MOTES_API float motes_instance_get_scale(motes_world world, motes_instance instance);

MOTES_API bool motes_instance_set_param_number(motes_world world, motes_instance instance, const char* name,
                                               double number);
MOTES_API bool motes_instance_set_param_vector(motes_world world, motes_instance instance, const char* name, float x,
                                               float y);
MOTES_API bool motes_instance_set_param_color(motes_world world, motes_instance instance, const char* name,
                                              motes_color color);
MOTES_API bool motes_instance_set_param_number_by_id(motes_world world, motes_instance instance, motes_param_id id,
                                                     double number);
MOTES_API bool motes_instance_set_param_vector_by_id(motes_world world, motes_instance instance, motes_param_id id,
                                                     float x, float y);
MOTES_API bool motes_instance_set_param_color_by_id(motes_world world, motes_instance instance, motes_param_id id,
                                                    motes_color color);
/* Each sets the type of `*param` and the fields of that type, or returns false. */
MOTES_API bool motes_instance_get_param(motes_world world, motes_instance instance, const char* name,
                                        motes_param* param);
MOTES_API bool motes_instance_get_param_by_id(motes_world world, motes_instance instance, motes_param_id id,
                                              motes_param* param);

typedef struct motes_particle_def {
    size_t struct_size;
    bool has_position, has_velocity, has_life, has_size, has_rotation; /* The emitter's settings give the rest. */
    float x, y, vx, vy, life, size, rotation;
    motes_color tint;
    float data[4];
} motes_particle_def;
#define MOTES_PARTICLE_DEF_INIT \
    { sizeof(motes_particle_def), false, false, false, false, false, 0, 0, 0, 0, 0, 0, 0, \
      {255, 255, 255, 255}, {0, 0, 0, 0} }

MOTES_API bool motes_instance_emit_particle(motes_world world, motes_instance instance, const char* emitter,
                                            const motes_particle_def* particle);
MOTES_API bool motes_instance_emit_particle_by_id(motes_world world, motes_instance instance, motes_emitter_id emitter,
                                                  const motes_particle_def* particle);
/* `pixels` is the sprite's top left one, in a picture whose rows are `row_length` pixels long. */
MOTES_API size_t motes_instance_shatter(motes_world world, motes_instance instance, const char* emitter,
                                        const motes_color* pixels, int width, int height, int row_length);

MOTES_API bool motes_instance_is_alive(motes_world world, motes_instance instance);
/* Each of the instances that have just finished in turn, and then a null handle. */
MOTES_API motes_instance motes_world_get_finished(motes_world world, size_t index);
/* Returns false if the instance has no particles. */
MOTES_API bool motes_instance_get_bounds(motes_world world, motes_instance instance, motes_bounds* bounds);
/* With NULL for `emitter`, it counts the particles of them all. */
MOTES_API size_t motes_instance_get_count(motes_world world, motes_instance instance, const char* emitter);
MOTES_API size_t motes_instance_get_count_by_id(motes_world world, motes_instance instance, motes_emitter_id emitter);

typedef struct motes_timing {
    size_t struct_size;
    bool endless;
    double longest_life, full_at, settled_at;
} motes_timing;
#define MOTES_TIMING_INIT { sizeof(motes_timing), false, 0, 0, 0 }

MOTES_API bool motes_instance_get_timing(motes_world world, motes_instance instance, motes_timing* timing);

MOTES_API void motes_group_set_paused(motes_world world, int group, bool paused);
MOTES_API void motes_group_set_time_scale(motes_world world, int group, float time_scale);
MOTES_API void motes_group_stop(motes_world world, int group);
MOTES_API void motes_group_kill(motes_world world, int group);

/* ---- Surroundings ---- */

typedef int motes_collider_type;
enum {
    MOTES_COLLIDER_PLANE, MOTES_COLLIDER_BOX, MOTES_COLLIDER_CIRCLE, MOTES_COLLIDER_SEGMENT, MOTES_COLLIDER_TILE_GRID,
    MOTES_COLLIDER_POLYGON, MOTES_COLLIDER_CHAIN
};

typedef int motes_tile;
enum {
    MOTES_TILE_EMPTY, MOTES_TILE_SOLID, MOTES_TILE_PLATFORM, MOTES_TILE_SLOPE_UP, MOTES_TILE_SLOPE_DOWN,
    MOTES_TILE_SLOPE_UP_LOW, MOTES_TILE_SLOPE_UP_HIGH, MOTES_TILE_SLOPE_DOWN_HIGH, MOTES_TILE_SLOPE_DOWN_LOW,
    MOTES_TILE_CEILING_UP, MOTES_TILE_CEILING_DOWN
};

/* Only the fields of its type are read. */
typedef struct motes_collider_def {
    size_t struct_size;
    motes_collider_type type;
    uint16_t category;
    uint64_t tag;
    float x, y;               /* A point of a plane, a centre, one end of a segment, or the origin of the rest. */
    float normal_x, normal_y; /* A plane's. */
    float to_x, to_y;         /* A segment's other end. */
    float width, height;      /* Of a box, or of one tile. */
    float rotation;           /* Of a box, a circle, a polygon or a chain. */
    float radius;             /* Of a circle, a segment, a polygon or a chain. */
    /* A grid. Without `copy`, its two arrays must outlive the collider and any snapshot that holds it. */
    const void* cells;
    int cell_bytes, columns, rows;
    ptrdiff_t pitch;
    const uint8_t* kinds; /* A MOTES_TILE_... for each number; or NULL. */
    size_t kind_count;
    /* A polygon or a chain: an x and a y for each point. They are copied. */
    const float* points;
    size_t point_count;
    bool closed, one_sided; /* A chain's. */
    bool copy;              /* A grid's: the world keeps tiles of its own. */
} motes_collider_def;
#define MOTES_COLLIDER_DEF_INIT \
    { sizeof(motes_collider_def), MOTES_COLLIDER_PLANE, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, 1, 0, 0, 0, NULL, 0, \
      NULL, 0, false, false, false }

MOTES_API motes_collider motes_world_add_collider(motes_world world, const motes_collider_def* def);
MOTES_API bool motes_world_set_collider(motes_world world, motes_collider collider, const motes_collider_def* def);
MOTES_API bool motes_world_teleport_collider(motes_world world, motes_collider collider, const motes_collider_def* def);
MOTES_API void motes_world_remove_collider(motes_world world, motes_collider collider);
MOTES_API bool motes_world_set_tile(motes_world world, motes_collider grid, int column, int row, motes_tile tile);
MOTES_API motes_tile motes_world_get_tile(motes_world world, motes_collider grid, int column, int row);

MOTES_API void motes_world_set_wind(motes_world world, float x, float y);
MOTES_API bool motes_world_get_wind(motes_world world, float* x, float* y);

MOTES_API void motes_world_shift_origin(motes_world world, float x, float y);

typedef int motes_event_type;
enum { MOTES_EVENT_HIT, MOTES_EVENT_DEATH, MOTES_EVENT_ARRIVAL };

typedef struct motes_event {
    size_t struct_size;
    motes_event_type type;
    uint32_t id;
    motes_instance instance;
    const char* emitter; /* Lasts until the world next steps, advances or is restored. */
    float x, y, vx, vy;
    motes_color color;
    float normal_x, normal_y;
    motes_collider collider;
    uint64_t tag;
    int column, row;
    motes_emitter_id emitter_id;
} motes_event;
#define MOTES_EVENT_INIT { sizeof(motes_event), 0, 0, {0}, NULL, 0, 0, 0, 0, {0, 0, 0, 0}, 0, 0, {0}, 0, 0, 0, {0} }

/* Copies each of the latest step's or advance's events in turn, and then returns false. */
MOTES_API bool motes_world_get_event(motes_world world, size_t index, motes_event* event);

/* ---- Hot reload ---- */

MOTES_API void motes_world_replace(motes_world world, motes_effect old_effect, motes_effect new_effect);

/* Takes a copy of the loader. It looks at the files at most once in `interval` seconds. */
MOTES_API motes_watcher motes_watcher_create(motes_loader loader, double interval);
MOTES_API void motes_watcher_destroy(motes_watcher watcher);
/* A handle that always names the file's last good version, and plays nothing until there is one. It is the
 * watcher's to destroy. */
MOTES_API motes_effect motes_watcher_get_effect(motes_watcher watcher, const char* path);
/* Reloads each effect whose file, images or included files have changed, in each of the worlds. Returns how many
 * effects got a new version. */
MOTES_API size_t motes_watcher_poll(motes_watcher watcher, const motes_world* worlds, size_t world_count);

/* ---- Drawing ---- */

typedef struct motes_view {
    size_t struct_size;
    float center_x, center_y;
    int width, height;
    float zoom;
    bool snap;
    bool has_between_ticks;
    float between_ticks;
    double rotation; /* Degrees by which the camera is turned. */
    bool no_blur;    /* Effects that have a [blur] are drawn sharp. */
} motes_view;
#define MOTES_VIEW_INIT { sizeof(motes_view), 0, 0, 0, 0, 1, true, false, 0, 0, false }

typedef int motes_sort;
enum { MOTES_SORT_NONE, MOTES_SORT_INSTANCES, MOTES_SORT_PARTICLES };

typedef struct motes_selection {
    size_t struct_size;
    int min_layer, max_layer;
    bool has_group, has_instance;
    int group;
    motes_instance instance;
    motes_sort sort;
} motes_selection;
#define MOTES_SELECTION_INIT { sizeof(motes_selection), INT32_MIN, INT32_MAX, false, false, 0, {0}, MOTES_SORT_NONE }

typedef struct motes_blast {
    size_t struct_size;
    float x, y, radius, speed;
    float velocity_x, velocity_y;
} motes_blast;
#define MOTES_BLAST_INIT { sizeof(motes_blast), 0, 0, 0, 0, 0, 0 }

/* With NULL for `selection` or `emitter`, these two take them all. */
MOTES_API void motes_world_blast(motes_world world, const motes_blast* blast, const motes_selection* selection);
MOTES_API size_t motes_world_count_in(motes_world world, const motes_bounds* box, const motes_selection* selection,
                                      const char* emitter);

/* A part of one list. In a sorted list, it is what is further down the screen than `after`, and no further than `up_to`. */
typedef struct motes_slice {
    size_t struct_size;
    bool has_after, has_up_to;
    float after, up_to;
    int min_layer, max_layer;
} motes_slice;
#define MOTES_SLICE_INIT { sizeof(motes_slice), false, false, 0, 0, INT32_MIN, INT32_MAX }

MOTES_API motes_draw_list motes_draw_list_create(void);
MOTES_API void motes_draw_list_destroy(motes_draw_list list);
/* If this fails, the list is left empty. */
MOTES_API void motes_world_draw(motes_world world, const motes_view* view, motes_draw_list list,
                                const motes_selection* selection);
MOTES_API void motes_world_draw_instances(motes_world world, const motes_view* view, motes_draw_list list,
                                          const motes_instance* instances, size_t count);

typedef struct motes_compose_def {
    size_t struct_size;
    bool is_opaque; /* Nothing will read the target's alpha or fade the marks, so calls can be fewer. Draw those whole, not batch by batch. */
    bool has_time;
    double time; /* For blurs, in place of the list's. */
} motes_compose_def;
#define MOTES_COMPOSE_DEF_INIT { sizeof(motes_compose_def), false, false, 0 }

/* For a renderer of the game's own. It fills `composed`, which is another list, with a slice of `list` and the pictures
 * of its blurs, merges and blooms. Read or draw that in its place; it is empty once `list` has been drawn into. It also
 * keeps the trails of blurs, so use the same one in each frame. */
MOTES_API void motes_draw_list_compose(motes_draw_list list, motes_draw_list composed, const motes_slice* slice,
                                       const motes_compose_def* def);
MOTES_API void motes_draw_list_clear_trails(motes_draw_list composed);
/* Nothing from further back than so many seconds has any bearing on the effect's blurs. */
MOTES_API double motes_effect_get_blur_lead_in(motes_effect effect);
MOTES_API bool motes_effect_interacts(motes_effect effect);
MOTES_API bool motes_effect_has_passes(motes_effect effect);

typedef int motes_blend;
enum { MOTES_BLEND_NORMAL, MOTES_BLEND_ADD, MOTES_BLEND_MULTIPLY, MOTES_BLEND_SCREEN, MOTES_BLEND_SUBTRACT };

typedef int motes_filter;
enum { MOTES_FILTER_NEAREST, MOTES_FILTER_LINEAR };

/* Draw with `texture` if it is not 0, or else with `pixels`. */
typedef struct motes_sprite {
    uint64_t texture;
    bool texture_is_premultiplied;
    uint64_t image_id;         /* Equal for equal pixels, so that the game can upload them once. */
    const motes_color* pixels; /* Premultiplied: `width * height`. */
    int width, height;
    const motes_region* frames; /* In the texture or, without one, in the pixels. */
    size_t frame_count;
    bool is_fleeting; /* It is a picture of one frame, whose id will not come again. */
} motes_sprite;

typedef struct motes_vertex {
    float x, y, u, v;
    motes_color color; /* Premultiplied. */
} motes_vertex;

/* What a renderer needs to know of a draw call to choose how to draw it. */
typedef struct motes_draw_call {
    motes_blend blend;
    motes_filter filter;
    const motes_sprite* sprite; /* NULL for plain colour. */
    const char* material;       /* The game's own; or NULL. */
    size_t mark_count;
    bool has_only_quads;        /* All its marks are MOTES_MARK_QUADS. */
    bool adds_light;            /* One of its batches does. */
    bool lacks_pixels;          /* One of its batches has only a texture, which a blur leaves out. */
    bool distorts;              /* It then has no marks: ask for its triangles. */
} motes_draw_call;

/* Each of the list's draw calls in turn, and then NULL. It lasts until this is next called for the list. */
MOTES_API const motes_draw_call* motes_draw_list_get_call(motes_draw_list list, size_t call);

typedef struct motes_triangles {
    motes_blend blend;
    motes_filter filter;
    const motes_sprite* sprite; /* NULL for plain colour. */
    const motes_vertex* vertices;
    size_t vertex_count;
    const uint32_t* indices;
    size_t index_count;
    const char* material; /* The game's own; or NULL. */
    const float* values;  /* With a material, four for each vertex. */
    /* Only in a composed list: replace the pixels with those that the target had at (u, v), which run from 0 to 1 across
     * the view. Leave it out if the target cannot be read. */
    bool distorts;
} motes_triangles;

/* The triangles of each of the list's draw calls in turn, and then NULL. They last until it is next drawn into. */
MOTES_API const motes_triangles* motes_draw_list_get_triangles(motes_draw_list list, size_t call);

/* Writes the 6 indices of each of up to 16384 rectangles, for a renderer that draws triangles in parts with 16 bits. */
MOTES_API bool motes_fill_quad_indices(uint16_t* indices, size_t rectangle_count);

/* For a renderer that needs straight alpha. Both work in place. The colours are `stride` bytes apart, so they can be
 * those of vertices. */
MOTES_API bool motes_unpremultiply(motes_color* colors, size_t count, size_t stride);
MOTES_API bool motes_bleed_edges(motes_color* pixels, int width, int height);

/* One call as instances for the shaders below, which gpu_marks.hpp describes. */
typedef struct motes_gpu_marks {
    motes_blend blend;
    motes_filter filter;
    const motes_sprite* sprite;
    const char* material;
    bool distorts; /* It then has no marks: ask for its triangles. */
    float origin_x, origin_y, zoom;
    size_t count;
    const void* marks;   /* 28 bytes for each of `count + 1`. */
    const float* values; /* With a material, four for each of those. */
} motes_gpu_marks;

/* Each call in turn, and then NULL. It lasts until this is next called for the list. */
MOTES_API const motes_gpu_marks* motes_draw_list_get_gpu_marks(motes_draw_list list, size_t call);

typedef int motes_gpu_shader;
enum {
    MOTES_SHADER_MARK_VERTEX, MOTES_SHADER_MARK_FRAGMENT, MOTES_SHADER_PLAIN_MATERIAL, MOTES_SHADER_DISTORTION_VERTEX,
    MOTES_SHADER_DISTORTION_FRAGMENT, MOTES_SHADER_MARK_GEOMETRY
};
MOTES_API const char* motes_gpu_shader_source(motes_gpu_shader shader);

typedef int motes_mark_kind;
enum { MOTES_MARK_PIXELS, MOTES_MARK_CIRCLES, MOTES_MARK_STREAKS, MOTES_MARK_QUADS, MOTES_MARK_RIBBONS };

/* The packed columns that draw_list.hpp describes, for a game that expands marks in its own shader. */
typedef struct motes_batch {
    motes_mark_kind kind;
    motes_blend blend;
    motes_filter filter;
    int layer;
    const motes_sprite* sprite;     /* NULL for plain colour. */
    float origin_x, origin_y, zoom; /* A mark lands on the target at origin + position * zoom. */
    size_t count;
    const float *x, *y, *tail_x, *tail_y;
    const uint32_t *extent, *detail;
    const motes_color* color;
    const uint32_t* frame; /* NULL if all show the sprite's first. */
    size_t call;           /* The draw call that it is part of, for a game that expands only some of those itself. */
    float ground;          /* In a sorted list, the y of its row from the camera's. */
    const char* material;  /* The game's own; or NULL. */
    const float *value_x, *value_y, *value_z, *value_w; /* What that gets for each mark. */
    bool adds_light; /* Its colours may be brighter than their alpha, which straight alpha cannot hold. */
} motes_batch;

/* Each of the list's batches in turn, and then NULL. They last until it is next drawn into. */
MOTES_API const motes_batch* motes_draw_list_get_batch(motes_draw_list list, size_t index);

typedef int motes_pixel_format;
enum { MOTES_FORMAT_RGBA8, MOTES_FORMAT_INDEXED8, MOTES_FORMAT_BGRA8, MOTES_FORMAT_RGB565, MOTES_FORMAT_BGR565 };

typedef struct motes_canvas_def {
    size_t struct_size;
    int width, height;
    motes_pixel_format format;
    const motes_color* palette;
    size_t palette_count;
    void* pixels; /* The game's own, which must outlive the canvas; or NULL. */
    ptrdiff_t pitch;
    bool dither;
    motes_parallel_for_function* parallel_for; /* These three are as in motes_world_def. */
    void* parallel_for_context;
    int threads;
} motes_canvas_def;
#define MOTES_CANVAS_DEF_INIT \
    { sizeof(motes_canvas_def), 0, 0, MOTES_FORMAT_RGBA8, NULL, 0, NULL, 0, true, NULL, NULL, 1 }

MOTES_API motes_canvas motes_canvas_create(const motes_canvas_def* def);
MOTES_API void motes_canvas_destroy(motes_canvas canvas);
MOTES_API void motes_canvas_set_clip(motes_canvas canvas, motes_region clip);
MOTES_API void motes_canvas_clear(motes_canvas canvas, motes_color color);
MOTES_API void motes_canvas_draw(motes_canvas canvas, motes_draw_list list);
MOTES_API void motes_canvas_draw_slice(motes_canvas canvas, motes_draw_list list, const motes_slice* slice);
/* NULL if `y` is outside the canvas. The rows of a canvas's own memory follow one another with no gap. */
MOTES_API uint8_t* motes_canvas_get_row(motes_canvas canvas, int y);
/* Copies its picture in straight alpha, whatever its format. Fails if `capacity` is under `width * height`. */
MOTES_API bool motes_canvas_to_image(motes_canvas canvas, motes_color* pixels, size_t capacity);

/* ---- A blur of the game's own. An effect's [blur] needs none. ---- */

/* The one that an effect's [blur] describes, for instances that are played on `layer`. If it has none,
 * the handle is null and that is no error. */
MOTES_API motes_blur motes_blur_for_effect(motes_effect effect, int layer);

typedef struct motes_blur_def {
    size_t struct_size;
    int radius;
    float fade_time;
    float drift_x, drift_y;
    const motes_color* colors; /* Evenly spaced, from cold to hot; or NULL. */
    size_t color_count;
    bool stepped;
    motes_blend blend;
    int min_layer, max_layer;
} motes_blur_def;
#define MOTES_BLUR_DEF_INIT \
    { sizeof(motes_blur_def), 1, 0, 0, 0, NULL, 0, false, MOTES_BLEND_NORMAL, -2000000, 2000000 }

MOTES_API motes_blur motes_blur_create(const motes_blur_def* def);
MOTES_API void motes_blur_destroy(motes_blur blur);
MOTES_API bool motes_blur_update(motes_blur blur, motes_draw_list list);
MOTES_API bool motes_blur_update_at(motes_blur blur, motes_draw_list list, double time);
MOTES_API void motes_blur_clear(motes_blur blur);
MOTES_API double motes_blur_get_lead_in(motes_blur blur);

typedef struct motes_blur_picture {
    size_t struct_size;
    const motes_color* pixels; /* Premultiplied: `width * height`. They last until the blur is next updated. */
    int width, height;
    motes_region region; /* All else is transparent. */
    motes_blend blend;
    int min_layer, max_layer;
} motes_blur_picture;
#define MOTES_BLUR_PICTURE_INIT { sizeof(motes_blur_picture), NULL, 0, 0, {0, 0, 0, 0}, MOTES_BLEND_NORMAL, 0, 0 }

MOTES_API bool motes_blur_get_picture(motes_blur blur, motes_blur_picture* picture);
/* Copies the picture's `region` to the top left of one whose rows are `row_length` pixels long. Fails if it cannot fit. */
MOTES_API bool motes_blur_copy_region(motes_blur blur, motes_color* pixels, int row_length, int row_count);
/* Draws the list with the blur's picture in place of its layers. */
MOTES_API void motes_canvas_draw_blurred(motes_canvas canvas, motes_draw_list list, motes_blur blur);
/* Draws that picture alone. */
MOTES_API void motes_canvas_draw_blur(motes_canvas canvas, motes_blur blur);

/* ---- Baking ---- */

/* Returns false to cancel. */
typedef bool motes_progress_function(int done, int count, void* context);

/* A size, `seconds`, `fps` or `frame_count` of 0 is unset, as is an `outline` with no alpha. */
typedef struct motes_bake_def {
    size_t struct_size;
    const char* name; /* For a sheet's JSON; or NULL. */
    double tick_rate;
    uint64_t seed;
    const motes_play_options* play;
    float wind_x, wind_y, move_x, move_y, camera_x, camera_y, pan_x, pan_y;
    int width, height, max_width, max_height;
    int scale;
    bool has_time;
    double time, seconds, fps;
    int frame_count;
    bool loop;
    motes_color background, outline;
    const motes_color* palette;
    size_t palette_count;
    bool dither, blur, colliders;
    motes_progress_function* progress; /* Or NULL. It and its context must outlive the animation. */
    void* progress_context;
} motes_bake_def;
#define MOTES_BAKE_DEF_INIT \
    { sizeof(motes_bake_def), NULL, 60, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, false, 0, 0, 0, 0, false, \
      {0, 0, 0, 0}, {0, 0, 0, 0}, NULL, 0, true, true, true, NULL, NULL }

MOTES_API motes_animation motes_bake(motes_effect effect, const motes_bake_def* def);
MOTES_API void motes_animation_destroy(motes_animation animation);

typedef struct motes_animation_info {
    size_t struct_size;
    int width, height; /* Of a frame, before it is enlarged. */
    int frame_count;
    double fps;
    float anchor_x, anchor_y;
    bool loops;
    motes_blend blend;
} motes_animation_info;
#define MOTES_ANIMATION_INFO_INIT { sizeof(motes_animation_info), 0, 0, 0, 0, 0, 0, false, MOTES_BLEND_NORMAL }

MOTES_API bool motes_animation_get_info(motes_animation animation, motes_animation_info* info);

/* Draws the first `count` frames, in straight alpha and not enlarged. Each needs room for `width * height` pixels. */
MOTES_API bool motes_animation_draw_frames(motes_animation animation, motes_color* const* frames, size_t count);

/* Takes the next bytes of a file. Returns false if they could not be written. */
typedef bool motes_write_function(const void* bytes, size_t size, void* file);

MOTES_API bool motes_write_apng(motes_animation animation, motes_write_function* write, void* file);

typedef int motes_sheet_layout;
enum { MOTES_SHEET_GRID, MOTES_SHEET_ATLAS };

typedef struct motes_sheet_def {
    size_t struct_size;
    motes_sheet_layout layout;
    bool has_padding; /* If not, the layout's own. */
    int padding;
    int columns;
    int cell_width, cell_height; /* 0 for just large enough. */
    int max_width, max_height;
    bool bleed;
    const char *image_file, *key_prefix; /* For the JSON. */
} motes_sheet_def;
#define MOTES_SHEET_DEF_INIT \
    { sizeof(motes_sheet_def), MOTES_SHEET_GRID, false, 0, 0, 0, 0, 8192, 8192, true, "sheet.png", "" }

/* Writes a PNG and then its JSON, handing `write` the one file or the other. */
MOTES_API bool motes_write_sheet(const motes_animation* clips, size_t count, const motes_sheet_def* def,
                                 motes_write_function* write, void* png_file, void* json_file);

/* clang-format on */
/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
