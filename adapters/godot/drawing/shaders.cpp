#include "godot/drawing/shaders.hpp"

#include <motes/gpu_marks.hpp>

namespace motes::godot {
namespace {

static_assert(sizeof(GpuMark) == 7 * sizeof(Color) && marks_in_a_row == 256 && entries_in_a_row == 64 &&
              marks_in_an_instance == 2048 && nearest_flag == 1 && local_flag == 2);

constexpr const char* marks = R"(
uniform highp sampler2D marks : filter_nearest;
uniform highp sampler2D entries : filter_nearest;
uniform int entry;
uniform sampler2D image : filter_linear, repeat_disable, hint_default_white;
uniform vec3 grey : source_color = vec3(0.5); // Godot changes this if the target has linear light.

varying vec4 places; // In the view, and in the image.
varying vec4 tint;
varying flat vec4 limits;
varying flat vec4 cells;
varying flat vec4 grid;
varying flat vec4 fade;
varying flat float is_nearest;

vec4 word_of(int mark, int word) {
    return texelFetch(marks, ivec2((mark & 255) * 7 + word, mark >> 8), 0);
}

uint bits_of(int mark, int word) {
    uvec4 bytes = uvec4(word_of(mark, word) * 255.0 + 0.5);
    return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u);
}

vec4 halves_of(uvec2 bits) {
    return vec4(uvec4(bits.x & 65535u, bits.x >> 16u, bits.y & 65535u, bits.y >> 16u));
}

MotesMark mark_at(int mark) {
    uvec2 rest = uvec2(bits_of(mark, 5), bits_of(mark, 6));
    return MotesMark(uintBitsToFloat(uvec2(bits_of(mark, 0), bits_of(mark, 1))),
                     halves_of(uvec2(bits_of(mark, 3), bits_of(mark, 4))), halves_of(rest), uintBitsToFloat(rest));
}

// A vertex's x is twice the number of its mark, plus 1 on the right. Its y is 1 at the bottom.
void vertex() {
    ivec2 at = ivec2((entry & 63) * 2, entry >> 6);
    vec4 call = texelFetch(entries, at, 0);                  // first, count, zoom, flags
    vec4 view = texelFetch(entries, at + ivec2(1, 0), 0);    // origin, corner
    int number = INSTANCE_ID * 2048 + (int(VERTEX.x) >> 1);
    vec2 corner = vec2(float(int(VERTEX.x) & 1), VERTEX.y);
    VERTEX = vec2(0.0);
    if (number < int(call.y)) {
        int index = int(call.x) + number;
        MotesMark mark = mark_at(index);
        MotesMark last = mark;
        if ((int(mark.shape.w) & 7) == 4) {
            last = mark_at(index - 1);
        }
        MotesCorner it = motes_corner(corner, mark, last, vec3(view.xy, call.z), vec2(textureSize(image, 0)));
        places = vec4(it.point, it.texel);
        tint = word_of(it.is_last ? index - 1 : index, 2);
        limits = it.limits;
        cells = it.cells;
        grid = it.grid;
        fade = vec4(COLOR.rgb * COLOR.a, COLOR.a); // It holds the node's modulate.
        is_nearest = float(int(call.w) & 1);
        VERTEX = view.zw + it.point / call.z;
        if ((int(call.w) & 2) != 0) {
            VERTEX = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
        }
    }
}

float reach_of(vec4 color) {
    return max(max(max(color.r, color.g), max(color.b, color.a)), 0.00001);
}

vec4 in_linear_light(vec4 color) {
    vec3 hue = color.rgb / reach_of(color);
    hue = mix(pow((hue + 0.055) / 1.055, vec3(2.4)), hue / 12.92, lessThan(hue, vec3(0.04045)));
    return vec4(hue * reach_of(color), color.a);
}

// For the blend modes in which Godot multiplies all four channels by alpha.
vec4 divided_by_alpha(vec4 color) {
    float alpha = sqrt(min(reach_of(color), 1.0));
    return vec4(color.rgb / alpha, alpha);
}

void fragment() {
    if (!motes_is_covered(places.xy, cells, grid)) {
        discard;
    }
    vec2 texel = clamp(is_nearest > 0.0 ? floor(places.zw) + 0.5 : places.zw, limits.xy, limits.zw);
    vec4 color = textureLod(image, texel / vec2(textureSize(image, 0)), 0.0) * tint;
    color = (grey.r < 0.4 ? in_linear_light(color) : color) * fade;
    COLOR = )";

constexpr const char* reading_the_target = R"(
shader_type canvas_item;
render_mode blend_disabled, unshaded;
uniform sampler2D target : hint_screen_texture, filter_linear, repeat_disable;
)";

constexpr const char* negative = R"(
void fragment() {
    COLOR = vec4(1.0) - textureLod(target, SCREEN_UV, 0.0);
}
)";

constexpr const char* distortion = R"(
uniform float is_nearest;
varying vec2 place;
varying flat float strength;

void vertex() {
    place = VERTEX;
    strength = COLOR.a;
}

void fragment() {
    vec2 pixels = inverse(mat2(dFdx(place), dFdy(place))) * UV * strength;
    COLOR = textureLod(target, SCREEN_UV + (is_nearest > 0.0 ? floor(pixels + 0.5) : pixels) * SCREEN_PIXEL_SIZE, 0.0);
}
)";

std::string for_marks(const char* modes, const char* result) {
    return std::string("shader_type canvas_item;\nrender_mode skip_vertex_transform, ") + modes + ";\n" +
           gpu_shader_source(GpuShader::mark_geometry) + marks + result + ";\n}\n";
}

} // namespace

std::string source_of(Shader shader) {
    switch (shader) {
    case Shader::cover: return for_marks("blend_premul_alpha", "color");
    case Shader::cover_unshaded: return for_marks("blend_premul_alpha, unshaded", "color");
    case Shader::add: return for_marks("blend_add", "divided_by_alpha(color)");
    case Shader::add_unshaded: return for_marks("blend_add, unshaded", "divided_by_alpha(color)");
    case Shader::subtract: return for_marks("blend_sub", "divided_by_alpha(vec4(color.rgb, 0.0))");
    case Shader::subtract_unshaded: return for_marks("blend_sub, unshaded", "divided_by_alpha(vec4(color.rgb, 0.0))");
    case Shader::multiply: return for_marks("blend_mul, unshaded", "vec4(color.rgb + 1.0 - color.a, 1.0)");
    case Shader::multiply_by_negative: return for_marks("blend_mul, unshaded", "vec4(1.0) - color");
    case Shader::negative: return std::string(reading_the_target) + negative;
    default: return std::string(reading_the_target) + distortion;
    }
}

} // namespace motes::godot
