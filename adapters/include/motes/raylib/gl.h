/* For motes/raylib.h: the parts of OpenGL that rlgl does not offer. A game has no need of it. */
#ifndef MOTES_RAYLIB_GL_H
#define MOTES_RAYLIB_GL_H

#include "motes/motes.h"

#include <raylib.h>
#include <rlgl.h>

#include <stddef.h>
#include <stdio.h>
#include <string.h>

#if RAYLIB_VERSION_MAJOR * 10 + RAYLIB_VERSION_MINOR < 55
#error "motes/raylib.h needs raylib 5.5 or later"
#endif

/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */

#if defined(MOTES_RAYLIB_GET_PROC_ADDRESS)
#elif RAYLIB_VERSION_MAJOR >= 6 && !defined(GRAPHICS_API_OPENGL_11)
#define MOTES_RAYLIB_GET_PROC_ADDRESS rlGetProcAddress
#else
#define MOTES_RAYLIB_GET_PROC_ADDRESS glfwGetProcAddress
#ifndef GLFW_VERSION_MAJOR
#ifdef __cplusplus
extern "C"
#endif
    void (*glfwGetProcAddress(const char* name))(void);
#endif
#endif

#if defined(_WIN32) && !defined(_WIN64)
#define MOTES_GL_CALL __stdcall
#else
#define MOTES_GL_CALL
#endif

enum {
    MOTES_GL_CULL_FACE = 0x0B44,
    MOTES_GL_DEPTH_TEST = 0x0B71,
    MOTES_GL_VIEWPORT = 0x0BA2,
    MOTES_GL_BLEND = 0x0BE2,
    MOTES_GL_MAX_TEXTURE_SIZE = 0x0D33,
    MOTES_GL_ALPHA_BITS = 0x0D55,
    MOTES_GL_TEXTURE_2D = 0x0DE1,
    MOTES_GL_UNSIGNED_SHORT = 0x1403,
    MOTES_GL_UNSIGNED_INT = 0x1405,
    MOTES_GL_RGB = 0x1907,
    MOTES_GL_RGBA = 0x1908,
    MOTES_GL_ARRAY_BUFFER = 0x8892,
    MOTES_GL_FRAMEBUFFER_BINDING = 0x8CA6,
    MOTES_GL_FRAMEBUFFER_COMPLETE = 0x8CD5,
    MOTES_GL_COLOR_ATTACHMENT0 = 0x8CE0,
    MOTES_GL_FRAMEBUFFER = 0x8D40
};

/* clang-format off */
#define MOTES_GL_FUNCTIONS(EACH) \
    EACH(void, BindFramebuffer, (unsigned, unsigned)) \
    EACH(void, BindTexture, (unsigned, unsigned)) \
    EACH(void, BlendEquationSeparate, (unsigned, unsigned)) \
    EACH(void, BlendFuncSeparate, (unsigned, unsigned, unsigned, unsigned)) \
    EACH(void, BufferData, (unsigned, ptrdiff_t, const void*, unsigned)) \
    EACH(unsigned, CheckFramebufferStatus, (unsigned)) \
    EACH(void, CopyTexImage2D, (unsigned, int, unsigned, int, int, int, int, int)) \
    EACH(void, CopyTexSubImage2D, (unsigned, int, int, int, int, int, int, int)) \
    EACH(unsigned, CreateShader, (unsigned)) \
    EACH(void, DeleteFramebuffers, (int, const unsigned*)) \
    EACH(void, DeleteShader, (unsigned)) \
    EACH(void, DeleteTextures, (int, const unsigned*)) \
    EACH(void, Disable, (unsigned)) \
    EACH(void, DrawElements, (unsigned, int, unsigned, const void*)) \
    EACH(void, Enable, (unsigned)) \
    EACH(void, FramebufferTexture2D, (unsigned, unsigned, unsigned, unsigned, int)) \
    EACH(void, GenFramebuffers, (int, unsigned*)) \
    EACH(void, GenTextures, (int, unsigned*)) \
    EACH(void, GetIntegerv, (unsigned, int*)) \
    EACH(void, GetShaderSource, (unsigned, int, int*, char*)) \
    EACH(void, GetTexParameteriv, (unsigned, unsigned, int*)) \
    EACH(unsigned char, IsEnabled, (unsigned)) \
    EACH(unsigned char, IsShader, (unsigned)) \
    EACH(unsigned char, IsTexture, (unsigned)) \
    EACH(void, ReadPixels, (int, int, int, int, unsigned, unsigned, void*)) \
    EACH(void, ShaderSource, (unsigned, int, const char* const*, const int*)) \
    EACH(void, TexImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void*)) \
    EACH(void, TexParameteri, (unsigned, unsigned, int)) \
    EACH(void, TexSubImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void*))

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define MOTES_GL_DECLARE(result, name, parameters) result (MOTES_GL_CALL* name) parameters;
/* clang-format on */

typedef struct motes_gl {
    MOTES_GL_FUNCTIONS(MOTES_GL_DECLARE)
    /* A new context gives out the same names again, so no name shows which context is current. This is a shader that is
     * never compiled, whose source is a text that nothing else has. It is 0 until there has been a context. */
    unsigned marker;
    char text[48];
} motes_gl;

/* C cannot assign a void* to a pointer to a function. */
static inline bool motes_gl_find(void* function, const char* name) {
    const uintptr_t address = (uintptr_t)MOTES_RAYLIB_GET_PROC_ADDRESS(name);
    memcpy(function, &address, sizeof address);
    return address != 0;
}
#define MOTES_GL_FIND(result, name, parameters) motes_gl_find(&gl->name, "gl" #name)&&

/* Whether the current context is the one that was last adopted. */
static inline bool motes_gl_is_current(motes_gl* gl) {
    char found[sizeof gl->text] = "";
    /* CloseWindow may have unloaded the library that the functions were in. */
    if (gl->marker == 0 || !motes_gl_find(&gl->IsShader, "glIsShader") ||
        !motes_gl_find(&gl->GetShaderSource, "glGetShaderSource") || !gl->IsShader(gl->marker)) {
        return false;
    }
    gl->GetShaderSource(gl->marker, (int)sizeof found, NULL, found);
    return strcmp(found, gl->text) == 0;
}

/* Finds the current context's functions, and marks it with a number that no one else uses. */
static inline bool motes_gl_adopt(motes_gl* gl, uint64_t unique) {
    const char* const text = gl->text;
    gl->marker = 0;
    if (MOTES_GL_FUNCTIONS(MOTES_GL_FIND) true) { /* NOLINT(readability-simplify-boolean-expr) */
        gl->marker = gl->CreateShader(RL_VERTEX_SHADER);
    }
    if (gl->marker != 0) {
        snprintf(gl->text, sizeof gl->text, "motes_renderer_%.0f", (double)unique);
        gl->ShaderSource(gl->marker, 1, &text, NULL);
    }
    return gl->marker != 0;
}

static inline unsigned motes_gl_get(const motes_gl* gl, unsigned what) {
    int value = 0;
    gl->GetIntegerv(what, &value);
    return (unsigned)value;
}

static inline void motes_gl_turn(const motes_gl* gl, unsigned what, bool on) {
    (on ? gl->Enable : gl->Disable)(what);
}

typedef struct motes_gl_blend {
    unsigned source, kept, source_alpha, kept_alpha, equation, alpha_equation;
} motes_gl_blend;

static inline void motes_gl_set_blend(const motes_gl* gl, motes_gl_blend blend) {
    gl->BlendFuncSeparate(blend.source, blend.kept, blend.source_alpha, blend.kept_alpha);
    gl->BlendEquationSeparate(blend.equation, blend.alpha_equation);
}

/* The game's settings that drawing changes. */
typedef struct motes_gl_settings {
    motes_gl_blend blend;
    bool blends, culls, tests_depth;
} motes_gl_settings;

static inline motes_gl_settings motes_gl_save(const motes_gl* gl) {
    const motes_gl_settings found = {{motes_gl_get(gl, RL_BLEND_SRC_RGB), motes_gl_get(gl, RL_BLEND_DST_RGB),
                                      motes_gl_get(gl, RL_BLEND_SRC_ALPHA), motes_gl_get(gl, RL_BLEND_DST_ALPHA),
                                      motes_gl_get(gl, RL_BLEND_EQUATION_RGB),
                                      motes_gl_get(gl, RL_BLEND_EQUATION_ALPHA)},
                                     gl->IsEnabled(MOTES_GL_BLEND) != 0,
                                     gl->IsEnabled(MOTES_GL_CULL_FACE) != 0,
                                     gl->IsEnabled(MOTES_GL_DEPTH_TEST) != 0};
    return found;
}

static inline void motes_gl_restore(const motes_gl* gl, const motes_gl_settings* saved) {
    motes_gl_set_blend(gl, saved->blend);
    motes_gl_turn(gl, MOTES_GL_BLEND, saved->blends);
    motes_gl_turn(gl, MOTES_GL_CULL_FACE, saved->culls);
    motes_gl_turn(gl, MOTES_GL_DEPTH_TEST, saved->tests_depth);
}

typedef struct motes_gl_sampling {
    int values[4]; /* The two filters and the two wraps. */
} motes_gl_sampling;

/* Binds a texture, and sets how it is read. `before` may be NULL. */
static inline void motes_gl_set_sampling(const motes_gl* gl, unsigned texture, const motes_gl_sampling* wanted,
                                         motes_gl_sampling* before) {
    const unsigned names[4] = {RL_TEXTURE_MIN_FILTER, RL_TEXTURE_MAG_FILTER, RL_TEXTURE_WRAP_S, RL_TEXTURE_WRAP_T};
    gl->BindTexture(MOTES_GL_TEXTURE_2D, texture);
    for (int i = 0; i < 4; ++i) {
        if (before != NULL) {
            gl->GetTexParameteriv(MOTES_GL_TEXTURE_2D, names[i], &before->values[i]);
        }
        gl->TexParameteri(MOTES_GL_TEXTURE_2D, names[i], wanted->values[i]);
    }
}

/* Reads a part of a texture that can be drawn on, and leaves the game's target bound. */
static inline bool motes_gl_read(const motes_gl* gl, unsigned texture, motes_region part, motes_color* pixels) {
    const unsigned target = motes_gl_get(gl, MOTES_GL_FRAMEBUFFER_BINDING);
    unsigned own = 0;
    gl->GenFramebuffers(1, &own);
    gl->BindFramebuffer(MOTES_GL_FRAMEBUFFER, own);
    gl->FramebufferTexture2D(MOTES_GL_FRAMEBUFFER, MOTES_GL_COLOR_ATTACHMENT0, MOTES_GL_TEXTURE_2D, texture, 0);
    const bool can_read = gl->CheckFramebufferStatus(MOTES_GL_FRAMEBUFFER) == MOTES_GL_FRAMEBUFFER_COMPLETE;
    if (can_read) {
        gl->ReadPixels(part.x, part.y, part.width, part.height, MOTES_GL_RGBA, RL_UNSIGNED_BYTE, pixels);
    }
    gl->BindFramebuffer(MOTES_GL_FRAMEBUFFER, target);
    gl->DeleteFramebuffers(1, &own);
    return can_read;
}

static inline bool motes_gl_is_es(void) {
    return rlGetVersion() == RL_OPENGL_ES_20 || rlGetVersion() == RL_OPENGL_ES_30;
}

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
