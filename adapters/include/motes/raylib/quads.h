/* For motes/raylib.h: how quads get to the GPU. A game has no need of it. */
#ifndef MOTES_RAYLIB_QUADS_H
#define MOTES_RAYLIB_QUADS_H

#include "motes/raylib/gl.h"
#include "motes/renderer.h"

/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */

enum {
    MOTES_RL_MAX_QUADS = 8192,
    /* rlgl clears as many of a batch's draws as it was compiled to have, which a game cannot ask. */
    MOTES_RL_DRAWS = RL_DEFAULT_BATCH_DRAWCALLS > 16384 ? RL_DEFAULT_BATCH_DRAWCALLS : 16384,
    /* raylib gives every shader's attributes these places. */
    MOTES_RL_POSITION = 0,
    MOTES_RL_TEXCOORD = 1,
    MOTES_RL_COLOR = 3
};

/* On OpenGL 1.1 there are no buffers, and without an extension of OpenGL ES 2.0 there is no vertex array. */
typedef struct motes_rl_buffers {
    unsigned layout, vertices, values, indices, unread;
    union {
        uint32_t wide[6 * MOTES_RL_MAX_QUADS];
        uint16_t narrow[6 * MOTES_RL_MAX_QUADS];
    } corners;
    rlDrawCall draws[MOTES_RL_DRAWS];
} motes_rl_buffers;

typedef struct motes_rl_material {
    Shader shader;
    int values; /* The attribute, or -1. */
} motes_rl_material;

/* Where the vertices go. */
typedef struct motes_rl_placing {
    Matrix model, to_clip;
} motes_rl_placing;

/* The vertex that an index names. */
static inline unsigned motes_rl_corner(unsigned index) {
    const unsigned order[6] = {0, 1, 2, 0, 2, 3};
    return index / 6 * 4 + order[index % 6];
}

static inline void motes_rl_describe(unsigned attribute, int count, int type, size_t stride, size_t offset) {
    rlSetVertexAttribute(attribute, count, type, type == RL_UNSIGNED_BYTE, (int)stride, (int)offset);
    rlEnableVertexAttribute(attribute);
}

static inline void motes_rl_describe_vertices(const motes_rl_buffers* buffers) {
    rlEnableVertexBufferElement(buffers->indices);
    rlEnableVertexBuffer(buffers->vertices);
    motes_rl_describe(MOTES_RL_POSITION, 2, RL_FLOAT, sizeof(motes_vertex), offsetof(motes_vertex, x));
    motes_rl_describe(MOTES_RL_TEXCOORD, 2, RL_FLOAT, sizeof(motes_vertex), offsetof(motes_vertex, u));
    motes_rl_describe(MOTES_RL_COLOR, 4, RL_UNSIGNED_BYTE, sizeof(motes_vertex), offsetof(motes_vertex, color));
}

static inline void motes_rl_load_buffers(motes_rl_buffers* buffers) {
    /* The indices must be as wide as those of rlgl's own batches. */
    const bool is_narrow = motes_gl_is_es();
    for (unsigned i = 0; i < 6 * MOTES_RL_MAX_QUADS; ++i) {
        const unsigned corner = motes_rl_corner(i);
        if (is_narrow) {
            buffers->corners.narrow[i] = (uint16_t)corner;
        } else {
            buffers->corners.wide[i] = corner;
        }
    }
    buffers->layout = rlLoadVertexArray();
    rlEnableVertexArray(buffers->layout);
    buffers->indices = rlLoadVertexBufferElement(
        &buffers->corners, (int)(is_narrow ? sizeof buffers->corners.narrow : sizeof buffers->corners.wide), false);
    buffers->vertices = rlLoadVertexBuffer(NULL, 0, true);
    buffers->values = rlLoadVertexBuffer(NULL, 0, true);
    buffers->unread = rlLoadVertexBuffer(NULL, 3 * (int)sizeof(float), true);
    if (buffers->layout != 0) {
        motes_rl_describe_vertices(buffers);
    }
    rlDisableVertexArray();
    rlDisableVertexBuffer();
}

static inline void motes_rl_unload_buffers(const motes_rl_buffers* buffers) {
    rlUnloadVertexArray(buffers->layout);
    rlUnloadVertexBuffer(buffers->indices);
    rlUnloadVertexBuffer(buffers->vertices);
    rlUnloadVertexBuffer(buffers->values);
    rlUnloadVertexBuffer(buffers->unread);
}

/* The driver gives it new memory, and so need not wait for the GPU to finish with the last. */
static inline void motes_rl_fill(const motes_gl* gl, unsigned buffer, const void* bytes, size_t size) {
    rlEnableVertexBuffer(buffer);
    gl->BufferData(MOTES_GL_ARRAY_BUFFER, (ptrdiff_t)size, bytes, RL_STREAM_DRAW);
}

/* With whichever shader the game has begun. Only rlDrawRenderBatch knows that, so it is given a batch that has our
 * vertex array. It draws only if a vertex has been added, and first copies that one to the batch's buffers. The game's
 * batch still counts that vertex, until rlDrawRenderBatchActive. */
static inline void motes_rl_draw_as_batch(const motes_gl* gl, motes_rl_buffers* buffers, const motes_quads* quads,
                                          unsigned texture) {
    float zeros[3] = {0, 0, 0};
    rlVertexBuffer arrays;
    rlRenderBatch batch;
    memset(&arrays, 0, sizeof arrays);
    memset(&batch, 0, sizeof batch);
    arrays.vertices = arrays.texcoords = arrays.normals = zeros;
    arrays.colors = (unsigned char*)zeros;
    arrays.vaoId = buffers->layout;
    arrays.vboId[0] = arrays.vboId[1] = arrays.vboId[2] = arrays.vboId[3] = buffers->unread;
    batch.bufferCount = batch.drawCounter = 1;
    batch.vertexBuffer = &arrays;
    batch.draws = buffers->draws;
    batch.draws[0].mode = RL_QUADS;
    batch.draws[0].vertexCount = 4 * (int)quads->count;
    batch.draws[0].textureId = texture;

    motes_rl_fill(gl, buffers->vertices, quads->vertices, 4 * quads->count * sizeof(motes_vertex));
    rlVertex2f(0, 0);
    rlDrawRenderBatch(&batch);
}

/* The same where there is no vertex array. rlgl applies all of the game's matrices. */
static inline void motes_rl_draw_by_vertex(const motes_quads* quads, unsigned texture, const motes_transform* to) {
    /* OpenGL 1.1 may cut a quad along its other diagonal, and raylib 5.5 gives triangles no texture in any other. */
    const bool is_cut = rlGetVersion() == RL_OPENGL_11;
    const size_t corners = is_cut ? 6 : 4;
    rlSetTexture(texture);
    rlBegin(is_cut ? RL_TRIANGLES : RL_QUADS);
    for (size_t i = 0; i < corners * quads->count; ++i) {
        const motes_vertex* const at = quads->vertices + (is_cut ? motes_rl_corner((unsigned)i) : i);
        const double x = (double)at->x;
        const double y = (double)at->y;
        rlColor4ub(at->color.r, at->color.g, at->color.b, at->color.a);
        rlTexCoord2f(at->u, at->v);
        rlVertex2f((float)(to->a * x + to->c * y + to->tx), (float)(to->b * x + to->d * y + to->ty));
    }
    rlEnd();
    rlSetTexture(0);
    rlDrawRenderBatchActive();
}

/* With another shader. This goes round rlgl's own choice of one, which could not be put back. */
static inline void motes_rl_draw_with(const motes_gl* gl, const motes_rl_buffers* buffers, const motes_quads* quads,
                                      unsigned texture, const motes_rl_material* material,
                                      const motes_rl_placing* placing) {
    const float white[4] = {1, 1, 1, 1};
    const int unit = 0;
    const int* const places = material->shader.locs;
    rlEnableShader(material->shader.id);
    rlSetUniformMatrix(places[SHADER_LOC_MATRIX_MVP], placing->to_clip);
    rlSetUniformMatrix(places[SHADER_LOC_MATRIX_MODEL], placing->model);
    rlSetUniform(places[SHADER_LOC_COLOR_DIFFUSE], white, RL_SHADER_UNIFORM_VEC4, 1);
    rlSetUniform(places[SHADER_LOC_MAP_DIFFUSE], &unit, RL_SHADER_UNIFORM_INT, 1);
    gl->BindTexture(MOTES_GL_TEXTURE_2D, texture);

    rlEnableVertexArray(buffers->layout);
    motes_rl_describe_vertices(buffers);
    motes_rl_fill(gl, buffers->vertices, quads->vertices, 4 * quads->count * sizeof(motes_vertex));
    if (material->values >= 0) {
        motes_rl_fill(gl, buffers->values, quads->values, 16 * quads->count * sizeof(float));
        motes_rl_describe((unsigned)material->values, 4, RL_FLOAT, 0, 0);
    }
    gl->DrawElements(RL_TRIANGLES, 6 * (int)quads->count,
                     motes_gl_is_es() ? MOTES_GL_UNSIGNED_SHORT : MOTES_GL_UNSIGNED_INT, NULL);
    if (material->values >= 0) { /* It may have had the place of an attribute that this shader does not use. */
        rlDisableVertexAttribute((unsigned)material->values);
        motes_rl_describe_vertices(buffers);
    }
    rlDisableVertexArray();
    rlDisableShader();
}

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
