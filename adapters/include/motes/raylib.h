/* Draws with raylib 5.5 or 6, from C99 or C++. It is all in headers, and so is compiled against the game's own raylib.
 * Link the target motes::raylib, or libmotes_c and raylib.
 *
 *     motes_renderer particles = motes_raylib_create();
 *     motes_renderer_draw(particles, world, NULL);      // in each frame, like any other drawing
 *     motes_renderer_destroy(particles);
 *
 * renderer.h describes the last two. The camera, rlPushMatrix, BeginTextureMode, BeginShaderMode and BeginScissorMode
 * all apply. Each emitter has its own blend mode and filter, and the game's are as they were afterwards.
 *
 * What it cannot do:
 * - Draw under a perspective camera, or in BeginVrStereoMode.
 * - Draw with raylib's software renderer, or on a driver older than OpenGL 3.0 or OpenGL ES 2.0. A Canvas can.
 * - Read back a compressed texture or, on OpenGL ES, one that is grey or holds floats.
 *
 * For a shader, the place in the world is `matModel * vertexPosition`. Colours and texels are premultiplied, unless a
 * texture of the game's is being drawn with straight alpha.
 *
 * rlgl cannot tell its state, so a few functions come straight from OpenGL. They are found with rlGetProcAddress.
 * Before raylib 6, and where GRAPHICS_API_OPENGL_11 is defined, they are found with glfwGetProcAddress. If the program
 * has neither, define MOTES_RAYLIB_GET_PROC_ADDRESS as the name of such a function before including this.
 */
#ifndef MOTES_RAYLIB_H
#define MOTES_RAYLIB_H

#include "motes/renderer.h"

#include <raylib.h>

/* It can be made before InitWindow and destroyed after CloseWindow, and it carries on in a new window. The game's own
 * textures and shaders do not: give it the new shaders, and load the effects again with the new textures. */
static inline motes_renderer motes_raylib_create(void);

/* Has a shader draw the emitters that name this material, in place of any from BeginShaderMode. Their values are its
 * attribute `vec4 motesValues`. The game keeps the shader, and one whose id is 0 is none. */
static inline bool motes_raylib_set_material(motes_renderer renderer, const char* name, Shader shader);

/* Each gives a meaning to a sprite's name, as motes_loader_add_texture does. The game keeps the texture. LoadTexture
 * does not premultiply. A render texture that was cleared to BLANK is premultiplied if what was drawn on it is opaque,
 * or was drawn with BLEND_ALPHA_PREMULTIPLY. raylib's usual blend mode leaves anything else with too little alpha. */
static inline bool motes_raylib_add_texture(motes_loader loader, const char* name, Texture2D texture,
                                            bool premultiplied);
static inline bool motes_raylib_add_render_texture(motes_loader loader, const char* name, RenderTexture2D texture,
                                                   bool premultiplied);

#include "motes/raylib/callbacks.h"

#endif
