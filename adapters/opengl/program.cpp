#include "opengl/program.hpp"

#include <motes/gpu_marks.hpp>

namespace motes::detail::gl {
namespace {

// Returns the compiler's remarks, in which the lines of `more` count from its own start.
std::string attach_shader(const Api& gl, Name program, Enum stage, GpuShader source, const char* more) {
    const std::array parts = {
        gl.is_es ? "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
                 : "#version 330 core\n",
        gpu_shader_source(source), "#line 1\n", more};
    const Name shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, static_cast<int>(parts.size()), parts.data(), nullptr);
    gl.CompileShader(shader);
    std::array<char, 512> log = {};
    gl.GetShaderInfoLog(shader, static_cast<int>(log.size()), nullptr, log.data());
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
    return log.data();
}

Result<Program> make_program(const Api& gl, GpuShader vertex, GpuShader fragment, const char* material) {
    const Name name = gl.CreateProgram();
    std::string log = attach_shader(gl, name, vertex_shader, vertex, "");
    log += attach_shader(gl, name, fragment_shader, fragment, material);
    gl.LinkProgram(name);
    int is_linked = 0;
    gl.GetProgramiv(name, link_status, &is_linked);
    if (is_linked == 0) {
        std::array<char, 512> of_linker = {};
        gl.GetProgramInfoLog(name, static_cast<int>(of_linker.size()), nullptr, of_linker.data());
        log += of_linker.data();
        gl.DeleteProgram(name);
        return Diagnostic{Problem::unsupported, "the shaders were refused: " + log.substr(0, log.find('\n'))};
    }
    const auto uniform = [&](const char* wanted) { return gl.GetUniformLocation(name, wanted); };
    return Program{name,
                   uniform("motes_to_clip"),
                   uniform("motes_placement"),
                   uniform("motes_filter"),
                   uniform("motes_is_straight"),
                   uniform("motes_fade"),
                   uniform("motes_view")};
}

} // namespace

Result<Program> make_mark_program(const Api& gl, const char* material) {
    return make_program(gl, GpuShader::mark_vertex, GpuShader::mark_fragment, material);
}

Result<Program> make_distortion_program(const Api& gl) {
    return make_program(gl, GpuShader::distortion_vertex, GpuShader::distortion_fragment, "");
}

} // namespace motes::detail::gl
