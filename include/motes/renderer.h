/* A renderer for C99 that draws through callbacks. It is part of motes::c, and the rules at the top of motes.h hold.
 *
 * It does all that is the same in every graphics library. It follows the game's camera, makes the pictures of blurs,
 * merges and blooms, uploads each image once and frees it when its effects are gone, and reads the game's textures back
 * where their pixels are needed. raylib.h makes one for raylib. For another library, see "The callbacks" below.
 */
#ifndef MOTES_RENDERER_H
#define MOTES_RENDERER_H

#include "motes/motes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */
/* clang-format off */

typedef struct motes_renderer { uint64_t id; } motes_renderer;

/* ---- Drawing ---- */

/* Draws all that the game's camera sees of a world, or a selection of that. Each particle lands where the game would
 * now draw something at its position. Returns false if anything was left out. Each different reason for that goes to
 * the queue of diagnostics once, however many frames repeat it. */
MOTES_API bool motes_renderer_draw(motes_renderer renderer, motes_world world, const motes_selection* selection);

/* The view that motes_renderer_draw would use now: one that covers the target, pixel for pixel. It has `snap` off, as
 * suits a camera that can lie between the world's pixels. On failure it has no size. */
MOTES_API motes_view motes_renderer_get_view(motes_renderer renderer, motes_world world);

typedef struct motes_render_options {
    size_t struct_size;
    const motes_slice* slice; /* Or NULL for the whole list. */
    motes_blur blur;          /* Its picture takes the place of its layers. Update it first, and give no slice. */
    bool is_opaque;           /* Nothing will read the target's alpha or fade the marks, so calls can be fewer. */
} motes_render_options;
#define MOTES_RENDER_OPTIONS_INIT { sizeof(motes_render_options), NULL, {0}, false }

/* As motes_renderer_draw, for a list that the game has filled. Whatever its view was, the marks land at their places in
 * the world, so the view decides only what is in the list and how finely it is drawn. */
MOTES_API bool motes_renderer_draw_list(motes_renderer renderer, motes_draw_list list,
                                        const motes_render_options* options);

/* Frees its textures, unless they have gone with their graphics context. */
MOTES_API void motes_renderer_destroy(motes_renderer renderer);

/* ---- The callbacks ---- */

/* Takes (x, y) to (a * x + c * y + tx, b * x + d * y + ty). */
typedef struct motes_transform { double a, b, c, d, tx, ty; } motes_transform;

/* What the game is drawing on. */
typedef struct motes_target {
    int width, height;          /* In its own pixels. */
    motes_transform from_world; /* From the world's axes to those pixels, with y down. */
    bool copies_upside_down;    /* As in OpenGL, `copy_target` puts the bottom row first. */
    /* The graphics context is not the one of the last call. The renderer then forgets its materials, and its textures
     * without freeing them. */
    bool has_new_context;
} motes_target;

/* The numbers are OpenGL's. */
typedef int motes_factor;
enum {
    MOTES_FACTOR_ZERO = 0, MOTES_FACTOR_ONE = 1, MOTES_FACTOR_ONE_MINUS_SOURCE_COLOR = 0x301,
    MOTES_FACTOR_SOURCE_ALPHA = 0x302, MOTES_FACTOR_ONE_MINUS_SOURCE_ALPHA = 0x303, MOTES_FACTOR_TARGET_COLOR = 0x306
};

typedef struct motes_blending {
    motes_factor source, target, source_alpha, target_alpha;
    bool subtracts; /* The source from the target. Otherwise they are added. */
} motes_blending;

/* Each quad is four vertices, and its triangles are 0 1 2 and 0 2 3. They may wind either way. */
typedef struct motes_quads {
    const motes_vertex* vertices;
    size_t count;            /* Of quads: from 1 to `max_quads`. */
    uint64_t texture;        /* 0 for plain colour. Clamp it at its edges. */
    bool is_games_own;       /* The texture did not come from `make_texture`. */
    motes_filter filter;
    motes_blending blending; /* It allows for a texture with straight alpha, whose quads' colours are straight too. */
    bool distorts;           /* The texture is a copy of the target, so no shader of the game's should apply. */
    const void* material;    /* What motes_renderer_set_material was given; or NULL. */
    const float* values;     /* With a material, four for each vertex. */
} motes_quads;

/* Where a callback returns text, that says why it failed, and NULL is success. Rows of pixels run from the top, with no
 * gaps. Only those that say so may be NULL. */
typedef struct motes_renderer_def {
    size_t struct_size;
    void* context;
    size_t max_quads; /* In one call of `draw`. The default suits 16-bit indices. */

    /* Comes first in every call with the renderer, even motes_renderer_destroy. No other but `destroy` follows a
     * failure. `*target` starts with no size, and a transform that changes nothing. */
    const char* (*get_target)(motes_target* target, void* context);

    /* Returns a handle, or 0 on failure. Its pixels may be anything until they are written. */
    uint64_t (*make_texture)(int width, int height, void* context);
    /* Writes premultiplied pixels in the top left corner of one of those. */
    void (*write_texture)(uint64_t texture, const motes_color* pixels, int width, int height, void* context);
    void (*free_texture)(uint64_t texture, void* context);
    /* Copies a part of one of the game's textures, which is `width` by `height`, as it is. Without it, or if it returns
     * false, sprites of that texture are not blurred, and multiply or screen only if it is premultiplied. */
    bool (*read_texture)(uint64_t texture, int width, int height, motes_region part, motes_color* pixels,
                         void* context);
    /* Copies the target into a texture of its size. Without it, distortion is left out. */
    void (*copy_target)(uint64_t texture, void* context);

    /* These two enclose the calls of `draw`, `copy_target` and `write_texture`, and come only if there is something to
     * draw. `to_world` takes the vertices to the world's axes. `end` may be NULL. */
    void (*begin)(const motes_transform* to_world, void* context);
    void (*end)(void* context);
    const char* (*draw)(const motes_quads* quads, void* context);

    /* Comes last, to free the context. It may be NULL. */
    void (*destroy)(void* context);
} motes_renderer_def;
#define MOTES_RENDERER_DEF_INIT \
    { sizeof(motes_renderer_def), NULL, 8192, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL }

/* Calls nothing yet. If it fails, the context is still the caller's to free. */
MOTES_API motes_renderer motes_renderer_create(const motes_renderer_def* def);

/* Keeps a copy of `size` bytes, for the quads of emitters that name this material. A size of 0 removes it. */
MOTES_API bool motes_renderer_set_material(motes_renderer renderer, const char* name, const void* material,
                                           size_t size);

/* Add this to the handle of a texture whose bottom row is first. Its regions are then still from the top, and the
 * callbacks get the handle without it, and coordinates in the texture as it is stored. */
#define MOTES_TEXTURE_UPSIDE_DOWN (UINT64_C(1) << 63)

/* As motes_loader_add_texture, for one that a renderer can read back. A blur of the game's own then does not warn of
 * it. */
MOTES_API bool motes_loader_add_readable_texture(motes_loader loader, const char* name, uint64_t handle, int width,
                                                 int height, bool premultiplied);

/* clang-format on */
/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
