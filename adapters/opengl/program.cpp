#include "opengl/program.hpp"

namespace motes::detail::gl {
namespace {

constexpr const char* vertex_source = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 shape; // Width, height, angle, and a word whose top bit means mirrored.
layout(location = 3) in vec4 region; // For a triangle, x and y are its texture coordinates.
uniform mat4 to_clip;
uniform vec3 placement;
uniform bool is_instanced;
uniform vec2 image_size;
out vec2 texel;
flat out vec4 texel_limits;
out vec4 tint;

void main() {
    vec2 point = position;
    texel = region.xy * image_size;
    texel_limits = vec4(vec2(0.5), image_size - 0.5);
    tint = color;
    if (is_instanced) {
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
        vec2 reach = (corner - 0.5) * shape.xy / 16.0 * vec2(shape.w >= 32768.0 ? -1.0 : 1.0, 1.0);
        float angle = shape.z * (6.28318530718 / 65536.0);
        vec2 axis = vec2(cos(angle), sin(angle));
        point = placement.xy + (position + reach.x * axis + reach.y * vec2(-axis.y, axis.x)) * placement.z;
        texel = region.xy + corner * region.zw;
        texel_limits = vec4(region.xy + 0.5, region.xy + region.zw - 0.5); // Keeps an atlas from bleeding.
    }
    gl_Position = to_clip * vec4(point, 0.0, 1.0);
}
)";

constexpr const char* fragment_source = R"(
uniform sampler2D image;
uniform bool is_premultiplied;
in vec2 texel;
flat in vec4 texel_limits;
in vec4 tint;
out vec4 result;

void main() {
    vec4 found = texture(image, clamp(texel, texel_limits.xy, texel_limits.zw) / vec2(textureSize(image, 0)));
    result = tint * (is_premultiplied ? found : vec4(found.rgb * found.a, found.a));
}
)";

// Returns the compiler's remarks.
std::string attach_shader(const Api& gl, Name program, Enum stage, const char* source) {
    const std::array parts = {gl.is_es ? "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n"
                                       : "#version 330 core\n",
                              source};
    const Name shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, static_cast<int>(parts.size()), parts.data(), nullptr);
    gl.CompileShader(shader);
    std::array<char, 512> log = {};
    gl.GetShaderInfoLog(shader, static_cast<int>(log.size()), nullptr, log.data());
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
    return log.data();
}

} // namespace

Result<Program> make_program(const Api& gl) {
    const Name name = gl.CreateProgram();
    std::string log = attach_shader(gl, name, vertex_shader, vertex_source);
    log += attach_shader(gl, name, fragment_shader, fragment_source);
    gl.LinkProgram(name);
    int is_linked = 0;
    gl.GetProgramiv(name, link_status, &is_linked);
    if (is_linked == 0) {
        gl.DeleteProgram(name);
        return Diagnostic{Problem::unsupported, "the shaders were refused: " + log.substr(0, log.find('\n'))};
    }
    const auto uniform = [&](const char* wanted) { return gl.GetUniformLocation(name, wanted); };
    return Program{name,
                   uniform("to_clip"),
                   uniform("placement"),
                   uniform("is_instanced"),
                   uniform("image_size"),
                   uniform("is_premultiplied")};
}

} // namespace motes::detail::gl
