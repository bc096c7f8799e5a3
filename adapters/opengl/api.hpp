// The part of OpenGL that the adapter uses. It is declared here so that it cannot clash with the game's own loader.
#pragma once

#include <array>
#include <cstddef>
#include <functional>

#ifdef _WIN32
#define MOTES_GL_CALL __stdcall
#else
#define MOTES_GL_CALL
#endif

namespace motes::detail::gl {

using Enum = unsigned;
using Name = unsigned;
using Boolean = unsigned char;

// clang-format off
enum : Enum {
    zero = 0, one = 1, triangle_strip = 5, src_alpha = 0x0302,
    extensions = 0x1F03, major_version = 0x821B, minor_version = 0x821C, num_extensions = 0x821D,
    one_minus_src_color = 0x0301, one_minus_src_alpha = 0x0303, dst_color = 0x0306, func_reverse_subtract = 0x800B,
    cull_face = 0x0B44, depth_test = 0x0B71, blend = 0x0BE2, framebuffer_srgb = 0x8DB9, primitive_restart = 0x8F9D,
    unpack_row_length = 0x0CF2, unpack_skip_rows = 0x0CF3, unpack_skip_pixels = 0x0CF4, unpack_alignment = 0x0CF5,
    max_texture_size = 0x0D33, red_bits = 0x0D52, alpha_bits = 0x0D55,
    sample_buffers = 0x80A8, rgb = 0x1907, version = 0x1F02,
    unsigned_byte = 0x1401, unsigned_short = 0x1403, single_float = 0x1406,
    texture_2d = 0x0DE1, texture_0 = 0x84C0, rgba = 0x1908, rgba8 = 0x8058,
    texture_mag_filter = 0x2800, texture_min_filter = 0x2801, nearest = 0x2600, linear = 0x2601,
    func_add = 0x8006, blend_equation_rgb = 0x8009, blend_equation_alpha = 0x883D,
    blend_dst_rgb = 0x80C8, blend_src_rgb = 0x80C9, blend_dst_alpha = 0x80CA, blend_src_alpha = 0x80CB,
    array_buffer = 0x8892, pixel_unpack_buffer = 0x88EC, stream_draw = 0x88E0,
    active_texture = 0x84E0, texture_binding_2d = 0x8069, sampler_binding = 0x8919, current_program = 0x8B8D,
    vertex_attrib_array_buffer_binding = 0x889F,
    vertex_array_binding = 0x85B5, array_buffer_binding = 0x8894, pixel_unpack_buffer_binding = 0x88EF,
    fragment_shader = 0x8B30, vertex_shader = 0x8B31, link_status = 0x8B82,
    viewport = 0x0BA2, scissor_test = 0x0C11, color_writemask = 0x0C23,
    pack_row_length = 0x0D02, pack_skip_rows = 0x0D03, pack_skip_pixels = 0x0D04, pack_alignment = 0x0D05,
    pixel_pack_buffer = 0x88EB, pixel_pack_buffer_binding = 0x88ED,
    read_framebuffer = 0x8CA8, draw_framebuffer = 0x8CA9, framebuffer = 0x8D40,
    draw_framebuffer_binding = 0x8CA6, read_framebuffer_binding = 0x8CAA,
    color_attachment_0 = 0x8CE0, framebuffer_complete = 0x8CD5,
};

#define MOTES_GL_FUNCTIONS(X) \
    X(void, ActiveTexture, Enum) \
    X(void, AttachShader, Name, Name) \
    X(void, BindBuffer, Enum, Name) \
    X(void, BindFramebuffer, Enum, Name) \
    X(void, BindSampler, unsigned, Name) \
    X(void, BindTexture, Enum, Name) \
    X(void, BindVertexArray, Name) \
    X(void, BlendEquation, Enum) \
    X(void, BlendEquationSeparate, Enum, Enum) \
    X(void, BlendFuncSeparate, Enum, Enum, Enum, Enum) \
    X(void, BufferData, Enum, std::ptrdiff_t, const void*, Enum) \
    X(void, BufferSubData, Enum, std::ptrdiff_t, std::ptrdiff_t, const void*) \
    X(Enum, CheckFramebufferStatus, Enum) \
    X(void, ColorMask, Boolean, Boolean, Boolean, Boolean) \
    X(void, CompileShader, Name) \
    X(void, CopyTexImage2D, Enum, int, Enum, int, int, int, int, int) \
    X(void, CopyTexSubImage2D, Enum, int, int, int, int, int, int, int) \
    X(Name, CreateProgram, void) \
    X(Name, CreateShader, Enum) \
    X(void, DeleteBuffers, int, const Name*) \
    X(void, DeleteFramebuffers, int, const Name*) \
    X(void, DeleteProgram, Name) \
    X(void, DeleteSamplers, int, const Name*) \
    X(void, DeleteShader, Name) \
    X(void, DeleteTextures, int, const Name*) \
    X(void, DeleteVertexArrays, int, const Name*) \
    X(void, Disable, Enum) \
    X(void, DrawArraysInstanced, Enum, int, int, int) \
    X(void, Enable, Enum) \
    X(void, EnableVertexAttribArray, unsigned) \
    X(void, FramebufferTexture2D, Enum, Enum, Enum, Name, int) \
    X(void, GenBuffers, int, Name*) \
    X(void, GenFramebuffers, int, Name*) \
    X(void, GenSamplers, int, Name*) \
    X(void, GenTextures, int, Name*) \
    X(void, GenVertexArrays, int, Name*) \
    X(void, GetIntegerv, Enum, int*) \
    X(void, GetProgramInfoLog, Name, int, int*, char*) \
    X(void, GetProgramiv, Name, Enum, int*) \
    X(void, GetShaderInfoLog, Name, int, int*, char*) \
    X(void, GetShaderSource, Name, int, int*, char*) \
    X(const unsigned char*, GetString, Enum) \
    X(const unsigned char*, GetStringi, Enum, unsigned) \
    X(int, GetUniformLocation, Name, const char*) \
    X(void, GetVertexAttribiv, unsigned, Enum, int*) \
    X(Boolean, IsEnabled, Enum) \
    X(Boolean, IsProgram, Name) \
    X(Boolean, IsShader, Name) \
    X(Boolean, IsTexture, Name) \
    X(Boolean, IsVertexArray, Name) \
    X(void, LinkProgram, Name) \
    X(void, PixelStorei, Enum, int) \
    X(void, ReadPixels, int, int, int, int, Enum, Enum, void*) \
    X(void, SamplerParameteri, Name, Enum, int) \
    X(void, ShaderSource, Name, int, const char* const*, const int*) \
    X(void, TexImage2D, Enum, int, int, int, int, int, Enum, Enum, const void*) \
    X(void, TexSubImage2D, Enum, int, int, int, int, int, Enum, Enum, const void*) \
    X(void, Uniform1i, int, int) \
    X(void, Uniform2f, int, float, float) \
    X(void, Uniform3f, int, float, float, float) \
    X(void, Uniform4f, int, float, float, float, float) \
    X(void, UniformMatrix4fv, int, int, Boolean, const float*) \
    X(void, UseProgram, Name) \
    X(void, VertexAttribDivisor, unsigned, unsigned) \
    X(void, VertexAttribPointer, unsigned, int, Enum, Boolean, int, const void*) \
    X(void, Viewport, int, int, int, int)

// These are null in a context that lacks them.
#define MOTES_GL_INDEXED_FUNCTIONS(X) \
    X(void, BlendEquationi, unsigned, Enum) \
    X(void, BlendEquationSeparatei, unsigned, Enum, Enum) \
    X(void, BlendFuncSeparatei, unsigned, Enum, Enum, Enum, Enum) \
    X(void, ColorMaski, unsigned, Boolean, Boolean, Boolean, Boolean) \
    X(void, Disablei, Enum, unsigned) \
    X(void, Enablei, Enum, unsigned)
// clang-format on

using GetProcAddress = std::function<void*(const char*)>;

struct Api {
#define MOTES_DECLARE(Returns, name, ...) Returns(MOTES_GL_CALL* name)(__VA_ARGS__) = nullptr;
    MOTES_GL_FUNCTIONS(MOTES_DECLARE)
    MOTES_GL_INDEXED_FUNCTIONS(MOTES_DECLARE)
#undef MOTES_DECLARE

    bool is_es = false;
    bool is_lost = false; ///< Its context has gone, and the names of what was made there may now be the game's.

    /// Returns the name of a function that is missing, or null.
    const char* load(const GetProcAddress& get_proc_address);
    /// Needs a current context, and `is_es`.
    void load_indexed(const GetProcAddress& get_proc_address);

    // The usual calls would set every draw buffer, though only the first one's settings can be got by `get`. These set
    // only the first, which is the one that is drawn on, wherever the game could have set them apart.
    void set_blending(bool on) const;
    void set_blend_equations(Enum color, Enum alpha) const;
    void set_blend_factors(const std::array<Enum, 4>& factors) const;
    void set_color_mask(const std::array<int, 4>& mask) const;

    unsigned get(Enum setting) const {
        int value = 0;
        GetIntegerv(setting, &value);
        return static_cast<unsigned>(value);
    }
};

} // namespace motes::detail::gl
