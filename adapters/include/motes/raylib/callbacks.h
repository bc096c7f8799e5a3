/* For motes/raylib.h: the renderer's callbacks, and the functions that it declares. A game has no need of it. */
#ifndef MOTES_RAYLIB_CALLBACKS_H
#define MOTES_RAYLIB_CALLBACKS_H

#include "motes/raylib/quads.h"

#include <stdlib.h>

/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */

typedef struct motes_rl_state {
    motes_renderer renderer;
    motes_gl gl;
    int viewport[4];
    /* From `begin` to `end`. */
    motes_gl_settings settings;
    Matrix games_modelview;
    motes_transform to_world;
    motes_rl_placing placing;
    motes_rl_buffers buffers;
} motes_rl_state;

/* A transform, and then what a matrix does in two dimensions. */
static inline motes_transform motes_rl_then(motes_transform first, Matrix matrix) {
    const double a = (double)matrix.m0;
    const double b = (double)matrix.m1;
    const double c = (double)matrix.m4;
    const double d = (double)matrix.m5;
    const motes_transform both = {a * first.a + c * first.b,
                                  b * first.a + d * first.b,
                                  a * first.c + c * first.d,
                                  b * first.c + d * first.d,
                                  a * first.tx + c * first.ty + (double)matrix.m12,
                                  b * first.tx + d * first.ty + (double)matrix.m13};
    return both;
}

static inline motes_transform motes_rl_to_eye(motes_transform first) {
    return motes_rl_then(motes_rl_then(first, rlGetMatrixTransform()), rlGetMatrixModelview());
}

/* It also adds `z` to the depth. */
static inline Matrix motes_rl_matrix(motes_transform it, float z) {
    const Matrix matrix = {
        (float)it.a, (float)it.c, 0, (float)it.tx, (float)it.b, (float)it.d, 0, (float)it.ty, 0, 0, 1, z, 0, 0, 0, 1};
    return matrix;
}

static inline const char* motes_rl_get_target(motes_target* target, void* context) {
    motes_rl_state* const state = (motes_rl_state*)context;
    if (state == NULL) {
        return "there was no memory to make it with";
    }
    if (!IsWindowReady()) {
        return "raylib has no window: call InitWindow first";
    }
    if (!motes_gl_is_current(&state->gl)) {
        target->has_new_context = true;
        if (!motes_gl_adopt(&state->gl, state->renderer.id)) {
            return "OpenGL's functions were not found. If raylib was built for OpenGL 1.1, define "
                   "GRAPHICS_API_OPENGL_11 for the game too. If it draws in software, use a Canvas";
        }
        motes_rl_load_buffers(&state->buffers);
    }
    const Matrix projection = rlGetMatrixProjection();
    if (projection.m15 != 1 || rlIsStereoRenderEnabled()) {
        return "it draws in two dimensions: call it outside BeginMode3D and BeginVrStereoMode";
    }
    /* The viewport is in true pixels, whatever the screen's scale. */
    state->gl.GetIntegerv(MOTES_GL_VIEWPORT, state->viewport);
    target->width = state->viewport[2];
    target->height = state->viewport[3];
    const double x = target->width / 2.0;
    const double y = target->height / 2.0;
    const motes_transform from_clip = {x, 0, 0, -y, x, y};
    target->from_world =
        motes_rl_then(motes_rl_then(motes_rl_to_eye(target->from_world), projection), motes_rl_matrix(from_clip, 0));
    target->copies_upside_down = true;
    return NULL;
}

/* rlLoadTexture would log each. */
static inline uint64_t motes_rl_make_texture(int width, int height, void* context) {
    const motes_gl* const gl = &((const motes_rl_state*)context)->gl;
    unsigned texture = 0;
    if ((unsigned)(width > height ? width : height) <= motes_gl_get(gl, MOTES_GL_MAX_TEXTURE_SIZE)) {
        gl->GenTextures(1, &texture);
        gl->BindTexture(MOTES_GL_TEXTURE_2D, texture);
        gl->TexImage2D(MOTES_GL_TEXTURE_2D, 0, MOTES_GL_RGBA, width, height, 0, MOTES_GL_RGBA, RL_UNSIGNED_BYTE, NULL);
    }
    return texture;
}

static inline void motes_rl_write_texture(uint64_t texture, const motes_color* pixels, int width, int height,
                                          void* context) {
    const motes_gl* const gl = &((const motes_rl_state*)context)->gl;
    gl->BindTexture(MOTES_GL_TEXTURE_2D, (unsigned)texture);
    gl->TexSubImage2D(MOTES_GL_TEXTURE_2D, 0, 0, 0, width, height, MOTES_GL_RGBA, RL_UNSIGNED_BYTE, pixels);
}

static inline void motes_rl_free_texture(uint64_t texture, void* context) {
    const unsigned name = (unsigned)texture;
    ((const motes_rl_state*)context)->gl.DeleteTextures(1, &name);
}

/* The handle of a game's texture has its format above its id. */
static inline uint64_t motes_rl_handle(Texture2D texture) {
    return texture.id == 0 ? 0 : texture.id | (uint64_t)(uint8_t)texture.format << 32;
}

static inline bool motes_rl_read_texture(uint64_t handle, int width, int height, motes_region part, motes_color* pixels,
                                         void* context) {
    const motes_gl* const gl = &((const motes_rl_state*)context)->gl;
    const Texture2D texture = {(unsigned)handle, width, height, 1, (int)(handle >> 32)};
    const bool is_grey = texture.format <= PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA;
    const int last_format =
        motes_gl_is_es() ? PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 : PIXELFORMAT_UNCOMPRESSED_R16G16B16A16;
    if (!gl->IsTexture(texture.id) || texture.format > last_format) {
        return false;
    }
    if (!is_grey) {
        return motes_gl_read(gl, texture.id, part, pixels);
    }
    /* A grey one is stored as red and green. raylib can read all of it, but not on OpenGL ES. */
    if (motes_gl_is_es()) {
        return false;
    }
    const Image image = LoadImageFromTexture(texture);
    if (image.data == NULL) {
        return false;
    }
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) {
            const Color color = GetImageColor(image, x, y);
            memcpy(pixels++, &color, sizeof color);
        }
    }
    UnloadImage(image);
    return true;
}

static inline void motes_rl_copy_target(uint64_t texture, void* context) {
    const motes_rl_state* const state = (const motes_rl_state*)context;
    const motes_gl* const gl = &state->gl;
    const int* const view = state->viewport;
    gl->BindTexture(MOTES_GL_TEXTURE_2D, (unsigned)texture);
    if (motes_gl_is_es()) { /* It copies only between formats that are alike, and makes up no channel. */
        const unsigned format = motes_gl_get(gl, MOTES_GL_ALPHA_BITS) == 0 ? MOTES_GL_RGB : MOTES_GL_RGBA;
        gl->CopyTexImage2D(MOTES_GL_TEXTURE_2D, 0, format, view[0], view[1], view[2], view[3], 0);
    } else {
        gl->CopyTexSubImage2D(MOTES_GL_TEXTURE_2D, 0, 0, 0, view[0], view[1], view[2], view[3]);
    }
}

static inline void motes_rl_begin(const motes_transform* to_world, void* context) {
    motes_rl_state* const state = (motes_rl_state*)context;
    /* What the game has drawn goes behind. rlgl binds the textures of SetShaderValueTexture only for a batch that has
     * something in it, and then forgets them, so there is always one quad with no area. */
    rlBegin(RL_QUADS);
    for (int corner = 0; corner < 4; ++corner) {
        rlVertex2f(0, 0);
    }
    rlEnd();
    rlDrawRenderBatchActive();

    state->settings = motes_gl_save(&state->gl);
    state->gl.Enable(MOTES_GL_BLEND);
    state->gl.Disable(MOTES_GL_CULL_FACE);
    state->gl.Disable(MOTES_GL_DEPTH_TEST);
    const motes_transform to_eye = motes_rl_to_eye(*to_world);
    state->to_world = *to_world;
    state->placing.model = motes_rl_matrix(motes_rl_then(*to_world, rlGetMatrixTransform()), 0);
    state->placing.to_clip = motes_rl_matrix(motes_rl_then(to_eye, rlGetMatrixProjection()), 0);
    state->games_modelview = rlGetMatrixModelview();
    if (state->buffers.layout != 0) {
        rlSetMatrixModelview(motes_rl_matrix(to_eye, -0.5F)); /* raylib's projections see depths from 0 to -1. */
        /* A batch tells shaders of this one as `matModel`, and leaves it out of `mvp`. */
        const Matrix it = state->placing.model;
        const float columns[16] = {it.m0, it.m1, 0, 0, it.m4, it.m5, 0, 0, 0, 0, 1, 0, it.m12, it.m13, 0, 1};
        rlPushMatrix();
        rlLoadIdentity();
        rlMultMatrixf(columns);
    }
}

static inline void motes_rl_end(void* context) {
    const motes_rl_state* const state = (const motes_rl_state*)context;
    if (state->buffers.layout != 0) {
        rlDrawRenderBatchActive(); /* It draws nothing: see motes_rl_draw_as_batch. */
        rlPopMatrix();
        rlSetMatrixModelview(state->games_modelview);
    }
    rlDisableVertexBuffer();
    state->gl.BindTexture(MOTES_GL_TEXTURE_2D, 0);
    motes_gl_restore(&state->gl, &state->settings);
}

static inline motes_gl_blend motes_rl_blend_of(motes_blending it) {
    const unsigned equation = it.subtracts ? RL_FUNC_REVERSE_SUBTRACT : RL_FUNC_ADD;
    const motes_gl_blend blend = {(unsigned)it.source,
                                  (unsigned)it.target,
                                  (unsigned)it.source_alpha,
                                  (unsigned)it.target_alpha,
                                  equation,
                                  equation};
    return blend;
}

static inline const char* motes_rl_draw(const motes_quads* quads, void* context) {
    motes_rl_state* const state = (motes_rl_state*)context;
    const motes_gl* const gl = &state->gl;
    const unsigned texture = quads->texture != 0 ? (unsigned)quads->texture : rlGetTextureIdDefault();
    const int filter = quads->filter == MOTES_FILTER_LINEAR ? RL_TEXTURE_FILTER_LINEAR : RL_TEXTURE_FILTER_NEAREST;
    const motes_gl_sampling sampling = {{filter, filter, RL_TEXTURE_WRAP_CLAMP, RL_TEXTURE_WRAP_CLAMP}};
    motes_gl_sampling games_sampling = sampling;
    if (quads->is_games_own && !gl->IsTexture(texture)) {
        return "a sprite's texture has been unloaded: keep it for as long as its effects are drawn";
    }
    if (quads->texture != 0) {
        motes_gl_set_sampling(gl, texture, &sampling, quads->is_games_own ? &games_sampling : NULL);
    }
    motes_gl_set_blend(gl, motes_rl_blend_of(quads->blending));

    const bool has_shaders = state->buffers.vertices != 0;
    if (has_shaders && (quads->distorts || quads->material != NULL)) {
        const motes_rl_material plain = {{rlGetShaderIdDefault(), rlGetShaderLocsDefault()}, -1};
        motes_rl_draw_with(gl, &state->buffers, quads, texture,
                           quads->distorts ? &plain : (const motes_rl_material*)quads->material, &state->placing);
    } else if (state->buffers.layout != 0) {
        motes_rl_draw_as_batch(gl, &state->buffers, quads, texture);
    } else {
        motes_rl_draw_by_vertex(quads, texture, &state->to_world);
    }
    if (quads->is_games_own) {
        motes_gl_set_sampling(gl, texture, &games_sampling, NULL);
    }
    return NULL;
}

static inline void motes_rl_destroy(void* context) {
    motes_rl_state* const state = (motes_rl_state*)context;
    if (state != NULL && IsWindowReady() && motes_gl_is_current(&state->gl)) {
        motes_rl_unload_buffers(&state->buffers);
        state->gl.DeleteShader(state->gl.marker);
    }
    free(state);
}

static inline motes_renderer motes_raylib_create(void) {
    motes_rl_state* const state = (motes_rl_state*)calloc(1, sizeof(motes_rl_state));
    motes_renderer_def def = MOTES_RENDERER_DEF_INIT;
    def.context = state;
    def.max_quads = MOTES_RL_MAX_QUADS;
    def.get_target = motes_rl_get_target;
    def.make_texture = motes_rl_make_texture;
    def.write_texture = motes_rl_write_texture;
    def.free_texture = motes_rl_free_texture;
    def.read_texture = motes_rl_read_texture;
    def.copy_target = motes_rl_copy_target;
    def.begin = motes_rl_begin;
    def.end = motes_rl_end;
    def.draw = motes_rl_draw;
    def.destroy = motes_rl_destroy;
    const motes_renderer renderer = motes_renderer_create(&def);
    if (renderer.id == 0) {
        free(state);
    } else if (state != NULL) {
        state->renderer = renderer;
    }
    return renderer;
}

static inline bool motes_raylib_set_material(motes_renderer renderer, const char* name, Shader shader) {
    const bool is_given = shader.id != 0 && shader.locs != NULL && IsWindowReady();
    const motes_rl_material material = {shader, is_given ? rlGetLocationAttrib(shader.id, "motesValues") : -1};
    return motes_renderer_set_material(renderer, name, &material, is_given ? sizeof material : 0);
}

static inline bool motes_raylib_add_texture(motes_loader loader, const char* name, Texture2D texture,
                                            bool premultiplied) {
    return motes_loader_add_readable_texture(loader, name, motes_rl_handle(texture), texture.width, texture.height,
                                             premultiplied);
}

static inline bool motes_raylib_add_render_texture(motes_loader loader, const char* name, RenderTexture2D texture,
                                                   bool premultiplied) {
    const uint64_t handle = motes_rl_handle(texture.texture);
    return motes_loader_add_readable_texture(loader, name, handle == 0 ? 0 : handle | MOTES_TEXTURE_UPSIDE_DOWN,
                                             texture.texture.width, texture.texture.height, premultiplied);
}

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
