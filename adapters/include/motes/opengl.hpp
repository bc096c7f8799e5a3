// Draws with OpenGL 3.3 or OpenGL ES 3.0, or later. Link the target motes::opengl, which needs no OpenGL header or
// library of its own.
//
// Each DrawCall is one instanced draw, whatever its marks. The bound framebuffer and
// the viewport, scissor, stencil test and colour mask apply as to any drawing. Depth is neither tested nor written.
//
// For a blur, a merge, a bloom or a distortion, it reads back a texture of the game's that has no image. That is done
// once for each sprite, so what the game later draws on the texture does not show in those.
//
// What it cannot do:
// - Keep blended colours inside a palette. That takes an indexed Canvas.
// - Keep the edges of pixel art hard on a multisampled target, or when the viewport is no whole multiple of the view.
// - Match a Canvas on an sRGB target in OpenGL ES, or with an sRGB texture: colours are blended as they are written.
// - Use any texture of the game's but a GL_TEXTURE_2D. Its own filter and mipmaps are ignored.
// - Distort a multisampled framebuffer of the game's own, which cannot be copied. That is left out.
#pragma once

#include "motes/blur.hpp"
#include "motes/draw_list.hpp"
#include "motes/result.hpp"

#include <array>
#include <functional>
#include <memory>
#include <string>

namespace motes {

/// One of the game's textures, for Resources::textures. Its first row is drawn at the top.
Texture opengl_texture(unsigned name, int width, int height, bool premultiplied = false);

/// Belongs to the context that is current when it is created. Have that current when it is destroyed too, or else what
/// it made stays until the context goes.
///
/// If the context is lost, and another of the same kind takes its place, it makes all that it needs again when it is
/// next used, and it never deletes anything of the new context's. That takes as long as `create` did, so a game that
/// has several contexts at once needs one of these for each.
class OpenGlRenderer {
public:
    /// Takes SDL_GL_GetProcAddress, glfwGetProcAddress, eglGetProcAddress or the like.
    template <class GetProcAddress>
    static Result<OpenGlRenderer> create(GetProcAddress get_proc_address) {
        return load([&](const char* name) { return reinterpret_cast<void*>(get_proc_address(name)); });
    }
    OpenGlRenderer(OpenGlRenderer&&) noexcept;
    OpenGlRenderer& operator=(OpenGlRenderer&&) noexcept;
    ~OpenGlRenderer();

    /// Fills the viewport with the view. Leaves all of OpenGL's state as it was. Returns an error for each call that it
    /// left out.
    Diagnostics draw(const DrawList& list);
    /// Only a part of the list, as for the game to draw a sprite of its own after.
    Diagnostics draw_slice(const DrawList& list, const Slice& slice);
    /// With the picture of a Blur of the game's own in place of its layers. Update the blur with the list first.
    Diagnostics draw(const DrawList& list, const Blur& blur);
    /// Each, with the game's own matrix from the view's pixels to clip space, column by column.
    Diagnostics draw(const DrawList& list, const std::array<float, 16>& to_clip);
    Diagnostics draw_slice(const DrawList& list, const Slice& slice, const std::array<float, 16>& to_clip);
    Diagnostics draw(const DrawList& list, const Blur& blur, const std::array<float, 16>& to_clip);

    /// Has the game's own GLSL colour the emitters that name this material. It defines
    ///
    ///     vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values)
    ///
    /// whose colours are all premultiplied, and can read its frame elsewhere with `motes_texel(uv)`. The result is the
    /// program, on which the game can set uniforms of its own, and samplers for units from 1 up. That lasts until the
    /// name is set again, or the context is lost: the material then still draws, but set it again to get its new
    /// program. If the text is refused, the error has the compiler's words and the old material stays.
    Result<unsigned> set_material(const std::string& name, const std::string& glsl);

    /// The log hears of each such error once, however many frames repeat it. At first it is print_diagnostic. Empty it
    /// for silence.
    void set_log(std::function<void(const Diagnostic&)> log);

private:
    class State;
    static Result<OpenGlRenderer> load(const std::function<void*(const char*)>& get_proc_address);
    explicit OpenGlRenderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace motes
