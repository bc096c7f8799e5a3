// The shaders of motes/gpu_marks.hpp. They cover the pixels that base/pixel_shapes.hpp does.
#include "motes/gpu_marks.hpp"

namespace motes {
namespace {

static_assert(quad_nudge == 0.007F);

constexpr const char* mark_vertex = R"(
// Draw a strip of 4 vertices for each instance. Attributes 0 to 4 are of its GpuMark, and 5 to 8 of the one before.
// Colours are normalized, and the other integers are not. 9 and 10 are the values of those two.
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 shape;
layout(location = 3) in vec4 region;
layout(location = 4) in vec2 tail;
layout(location = 5) in vec2 last_position;
layout(location = 6) in vec4 last_color;
layout(location = 7) in vec4 last_shape;
layout(location = 8) in vec2 last_tail;
layout(location = 9) in vec4 values;
layout(location = 10) in vec4 last_values;
uniform mat4 motes_to_clip;   // From the view's pixels.
uniform vec3 motes_placement; // The list's origin and zoom.
uniform sampler2D motes_image;
out vec4 motes_places; // In the view, and in the image.
out vec4 motes_tint;
out vec4 motes_values;
flat out vec4 motes_limits;
flat out vec4 motes_cells; // A disc's corner and its size, or a line's two ends.
flat out vec4 motes_grid;  // Where those cells lie in the view; and the kind, if the mark keeps to them.

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    int kind = int(shape.w) & 7;
    bool flag = shape.w >= 8.0;
    vec3 grid = kind != 0 && kind != 4 && motes_placement.z < 1.0 ? vec3(0.0, 0.0, 1.0) : motes_placement;
    grid.xy -= 0.007;
    vec2 size = vec2(textureSize(motes_image, 0));
    vec2 point;
    vec2 texel = vec2(0.5);
    motes_limits = vec4(0.5);
    motes_cells = vec4(0.0);
    motes_tint = color;
    motes_values = values;
    if (kind == 0) {
        vec2 reach = (corner - 0.5) * shape.xy / 16.0 * vec2(flag ? -1.0 : 1.0, 1.0);
        float angle = shape.z * (6.28318530718 / 65536.0);
        vec2 axis = vec2(cos(angle), sin(angle));
        point = position + reach.x * axis + reach.y * vec2(-axis.y, axis.x);
        texel = region.xy + corner * region.zw;
        motes_limits = vec4(region.xy + 0.5, region.xy + region.zw - 0.5); // Keeps an atlas from bleeding.
    } else if (kind == 1) {
        motes_cells = vec4(position - floor(shape.x / 2.0), shape.x, 0.0);
        point = motes_cells.xy + corner * shape.x;
    } else if (kind == 4) {
        // The edge that its two triangles share runs from the last rung's left end to this one's right.
        bool is_last = corner.y == 1.0;
        bool is_right = corner.x == 1.0;
        point = is_last ? (is_right ? last_tail : last_position) : (is_right ? tail : position);
        texel = vec2(is_last ? last_shape.x : shape.x, is_right ? shape.z : shape.y) / 65535.0 * size;
        motes_limits = vec4(vec2(0.5), size - 0.5);
        motes_tint = is_last ? last_color : color;
        motes_values = is_last ? last_values : values;
        point = flag ? position : point;
    } else {
        // A line's rectangle only has to hold it.
        float thickness = kind == 3 ? shape.x : 3.0 + 2.0 / grid.z;
        vec2 way = position - tail;
        float span = length(way);
        vec2 axis = span > 0.0 ? way / span : vec2(1.0, 0.0);
        vec2 reach = (corner - 0.5) * vec2(span + thickness, thickness);
        point = tail + way / 2.0 + (kind == 3 ? mod(thickness, 2.0) : 1.0) / 2.0 + reach.x * axis + reach.y * vec2(-axis.y, axis.x);
        motes_cells = vec4(tail, position);
    }
    point = grid.xy + point * grid.z;
    point = kind == 1 ? ceil(point - 0.5) : point;
    motes_grid = vec4(grid, kind == 2 || (kind == 1 && shape.x > 2.0) ? float(kind) : 0.0);
    motes_places = vec4(point, texel);
    gl_Position = motes_to_clip * vec4(point, 0.0, 1.0);
}
)";

constexpr const char* mark_fragment = R"(
// Bind the call's picture, or one white texel, to motes_image. Follow this with a function motes_material.
uniform sampler2D motes_image;
uniform int motes_alpha; // The picture is 0: premultiplied; 1: straight; 2: straight, and has the linear filter.
in vec4 motes_places;
in vec4 motes_tint;
in vec4 motes_values;
flat in vec4 motes_limits;
flat in vec4 motes_cells;
flat in vec4 motes_grid;
out vec4 motes_result;

vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values);

vec4 motes_straight_texel(vec2 place) {
    vec4 found = texelFetch(motes_image, ivec2(place), 0);
    return vec4(found.rgb * found.a, found.a);
}

vec4 motes_read(vec2 place) {
    place = clamp(place, motes_limits.xy, motes_limits.zw);
    if (motes_alpha == 0) {
        return textureLod(motes_image, place / vec2(textureSize(motes_image, 0)), 0.0);
    }
    if (motes_alpha == 1) {
        return motes_straight_texel(place);
    }
    // A sampler would mix in the colours of clear texels, and leave a fringe.
    vec2 low = floor(place - 0.5);
    vec2 high = ceil(place - 0.5);
    vec2 share = place - 0.5 - low;
    return mix(mix(motes_straight_texel(low), motes_straight_texel(vec2(high.x, low.y)), share.x),
               mix(motes_straight_texel(vec2(low.x, high.y)), motes_straight_texel(high), share.x), share.y);
}

// The particle's own frame, premultiplied, from 0 to 1 across and down.
vec4 motes_texel(vec2 uv) {
    return motes_read(mix(motes_limits.xy - 0.5, motes_limits.zw + 0.5, uv));
}

bool motes_is_covered() {
    vec2 cell = floor((floor(motes_places.xy) + 0.5 - motes_grid.xy) / motes_grid.z);
    if (motes_grid.w == 1.0) {
        int limit = int(motes_cells.z) - 1;
        ivec2 away = abs(2 * ivec2(cell - motes_cells.xy) - limit);
        ivec2 sides = ivec2(max(away.x, away.y) - 1, min(away.x, away.y));
        return sides.x * sides.x + sides.y * sides.y <= limit * limit;
    }
    vec2 way = motes_cells.zw - motes_cells.xy;
    bool is_steep = abs(way.y) > abs(way.x);
    vec4 ends = is_steep ? motes_cells.yxwz : motes_cells;
    ends = ends.x > ends.z ? ends.zwxy : ends;
    ivec2 at = ivec2((is_steep ? cell.yx : cell) - ends.xy);
    ivec2 line = ivec2(ends.zw - ends.xy);
    int span = max(line.x, 1);
    int error = 2 * at.x * abs(line.y) + span - 2 * span * (line.y < 0 ? -at.y : at.y);
    return at.x >= 0 && at.x <= line.x && error >= 0 && error < 2 * span;
}

void main() {
    if (motes_grid.w != 0.0 && !motes_is_covered()) {
        discard;
    }
    vec2 uv = (motes_places.zw - motes_limits.xy + 0.5) / (motes_limits.zw - motes_limits.xy + 1.0);
    motes_result = motes_material(motes_read(motes_places.zw), motes_tint, uv, motes_values);
}
)";

constexpr const char* plain_material = R"(
// All colours are premultiplied.
vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values) {
    return texel * color;
}
)";

constexpr const char* distortion_vertex = R"(
// Draw a strip of 4 vertices for each rectangle of a call's distortion. The attributes are x, y, u and v of its corners.
layout(location = 0) in vec4 first;
layout(location = 1) in vec4 second;
layout(location = 2) in vec4 third;
layout(location = 3) in vec4 fourth;
uniform mat4 motes_to_clip;
uniform vec2 motes_view; // Its size.
out vec3 motes_source;

void main() {
    vec4 corner = gl_VertexID == 0 ? second : gl_VertexID == 1 ? third : gl_VertexID == 2 ? first : fourth;
    motes_source = (motes_to_clip * vec4(corner.zw * motes_view, 0.0, 1.0)).xyw;
    gl_Position = motes_to_clip * vec4(corner.xy, 0.0, 1.0);
}
)";

constexpr const char* distortion_fragment = R"(
// Bind a copy of the viewport to motes_image, and do not blend.
uniform sampler2D motes_image;
in vec3 motes_source;
out vec4 motes_result;

void main() {
    vec2 edge = 0.5 / vec2(textureSize(motes_image, 0));
    motes_result = texture(motes_image, clamp(motes_source.xy / motes_source.z / 2.0 + 0.5, edge, 1.0 - edge));
}
)";

} // namespace

const char* gpu_shader_source(GpuShader shader) {
    switch (shader) {
    case GpuShader::mark_vertex: return mark_vertex;
    case GpuShader::mark_fragment: return mark_fragment;
    case GpuShader::plain_material: return plain_material;
    case GpuShader::distortion_vertex: return distortion_vertex;
    case GpuShader::distortion_fragment: break;
    }
    return distortion_fragment;
}

} // namespace motes
