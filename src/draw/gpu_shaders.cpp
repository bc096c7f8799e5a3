// The shaders of motes/gpu_marks.hpp. They cover the pixels that base/pixel_shapes.hpp does.
#include "motes/gpu_marks.hpp"

#include <string>

namespace motes {
namespace {

static_assert(quad_nudge == 0.007F);

// Godot's compiler takes this too, so it has no macros, conversions of vectors or global variables. So does GLSL
// ES 1.00, which has no operators on bits, and whose abs, min and max take no integers.
constexpr const char* mark_geometry = R"(
// Where a GpuMark lies in the view, and which pixels it covers. Its integers are not normalized.
struct MotesMark {
    vec2 position;
    vec4 shape;
    vec4 region; // This and the tail are the same bytes.
    vec2 tail;
};

struct MotesCorner {
    vec2 point;  // In the view.
    vec2 texel;  // In the image.
    vec4 limits; // Of the texels that may be read.
    vec4 cells;  // A disc's corner and its size, or a line's two ends.
    vec4 grid;   // Where those cells lie in the view; and the kind, if the mark keeps to them.
    bool is_last; // It has the colour and values of the mark before.
};

// `corner` is 0 or 1 on each axis. `placement` is the list's origin and zoom, and `size` is the image's.
MotesCorner motes_corner(vec2 corner, MotesMark mark, MotesMark last, vec3 placement, vec2 size) {
    int kind = int(mod(mark.shape.w + 0.5, 8.0));
    bool flag = mark.shape.w >= 8.0;
    vec3 grid = kind != 0 && kind != 4 && placement.z < 1.0 ? vec3(0.0, 0.0, 1.0) : placement;
    grid.xy -= vec2(0.007);
    MotesCorner it = MotesCorner(mark.position, vec2(0.5), vec4(0.5), vec4(0.0), vec4(grid, 0.0), false);
    if (kind == 0) {
        vec2 reach = (corner - 0.5) * mark.shape.xy / 16.0 * vec2(flag ? -1.0 : 1.0, 1.0);
        float angle = mark.shape.z * (6.28318530718 / 65536.0);
        vec2 axis = vec2(cos(angle), sin(angle));
        it.point = mark.position + reach.x * axis + reach.y * vec2(-axis.y, axis.x);
        it.texel = mark.region.xy + corner * mark.region.zw;
        it.limits = vec4(mark.region.xy + 0.5, mark.region.xy + mark.region.zw - 0.5); // Keeps an atlas from bleeding.
    } else if (kind == 1) {
        it.cells = vec4(mark.position - floor(mark.shape.x / 2.0), mark.shape.x, 0.0);
        it.point = it.cells.xy + corner * mark.shape.x;
        it.grid.w = mark.shape.x > 2.0 ? 1.0 : 0.0;
    } else if (kind == 4) {
        // The edge that its two triangles share runs from the last rung's left end to this one's right.
        bool is_right = corner.x == 1.0;
        it.is_last = corner.y == 1.0;
        it.point = it.is_last ? (is_right ? last.tail : last.position) : (is_right ? mark.tail : mark.position);
        it.point = flag ? mark.position : it.point;
        it.texel = vec2(it.is_last ? last.shape.x : mark.shape.x, is_right ? mark.shape.z : mark.shape.y) / 65535.0 * size;
        it.limits = vec4(vec2(0.5), size - 0.5);
    } else {
        // A line's rectangle only has to hold it.
        float thickness = kind == 3 ? mark.shape.x : 3.0 + 2.0 / grid.z;
        vec2 way = mark.position - mark.tail;
        float span = length(way);
        vec2 axis = span > 0.0 ? way / span : vec2(1.0, 0.0);
        vec2 reach = (corner - 0.5) * vec2(span + thickness, thickness);
        it.point = mark.tail + way / 2.0 + (kind == 3 ? mod(thickness, 2.0) : 1.0) / 2.0 + reach.x * axis + reach.y * vec2(-axis.y, axis.x);
        it.cells = vec4(mark.tail, mark.position);
        it.grid.w = kind == 2 ? 2.0 : 0.0;
    }
    it.point = grid.xy + it.point * grid.z;
    return it;
}

// Whether a point of the view, which is inside a mark's rectangle, is a part of it.
bool motes_is_covered(vec2 point, vec4 cells, vec4 grid) {
    if (grid.w == 0.0) {
        return true;
    }
    vec2 cell = floor((point - grid.xy) / grid.z);
    if (grid.w == 1.0) {
        int limit = int(cells.z) - 1;
        vec2 away = abs(2.0 * (cell - cells.xy) - float(limit));
        ivec2 sides = ivec2(int(max(away.x, away.y)) - 1, int(min(away.x, away.y)));
        return sides.x * sides.x + sides.y * sides.y <= limit * limit;
    }
    vec2 way = cells.zw - cells.xy;
    bool is_steep = abs(way.y) > abs(way.x);
    vec4 ends = is_steep ? cells.yxwz : cells;
    ends = ends.x > ends.z ? ends.zwxy : ends;
    ivec2 at = ivec2((is_steep ? cell.yx : cell) - ends.xy);
    ivec2 line = ivec2(ends.zw - ends.xy);
    int span = line.x > 1 ? line.x : 1;
    int error = 2 * at.x * (line.y < 0 ? -line.y : line.y) + span - 2 * span * (line.y < 0 ? -at.y : at.y);
    return at.x >= 0 && at.x <= line.x && error >= 0 && error < 2 * span;
}
)";

// No varying is flat: ANGLE on Metal would rewrite the indices of every draw, and GLSL ES 1.00 has no such thing.
constexpr const char* vertex_start = R"(
// Draw a strip of 4 vertices for each instance. In GLSL ES 1.00, bind each attribute's location by its name, give
// motes_vertex the numbers 0 to 3, and set motes_size to that of motes_image.
#if __VERSION__ == 100
#define MOTES_IN(at) attribute
#define MOTES_OUT varying
attribute float motes_vertex;
uniform vec2 motes_size;
#else
#define MOTES_IN(at) layout(location = at) in
#define MOTES_OUT out
#define motes_vertex float(gl_VertexID)
#define motes_size vec2(textureSize(motes_image, 0))
#endif
uniform mat4 motes_to_clip; // From the view's pixels.
)";

constexpr const char* fragment_start = R"(
#if __VERSION__ == 100
#define MOTES_IN varying
#define motes_result gl_FragColor
#define texture texture2D
#define motes_sample(uv) texture2D(motes_image, uv, -16.0)
#define motes_fetch(place) motes_sample((floor(place) + 0.5) / motes_size)
uniform vec2 motes_size;
#else
#define MOTES_IN in
#define motes_size vec2(textureSize(motes_image, 0))
#define motes_sample(uv) textureLod(motes_image, uv, 0.0)
#define motes_fetch(place) texelFetch(motes_image, ivec2(place), 0)
out vec4 motes_result;
#endif
uniform sampler2D motes_image;
)";

constexpr const char* mark_vertex = R"(
// Attributes 0 to 4 are of an instance's GpuMark, and 5 to 8 of the one before. Colours are normalized, and the other
// integers are not. 9 and 10 are the values of those two.
MOTES_IN(0) vec2 position;
MOTES_IN(1) vec4 color;
MOTES_IN(2) vec4 shape;
MOTES_IN(3) vec4 region;
MOTES_IN(4) vec2 tail;
MOTES_IN(5) vec2 last_position;
MOTES_IN(6) vec4 last_color;
MOTES_IN(7) vec4 last_shape;
MOTES_IN(8) vec2 last_tail;
MOTES_IN(9) vec4 values;
MOTES_IN(10) vec4 last_values;
uniform vec3 motes_placement; // The list's origin and zoom.
#if __VERSION__ != 100
uniform sampler2D motes_image;
#endif
MOTES_OUT vec4 motes_places; // In the view, and in the image.
MOTES_OUT vec4 motes_tint;
MOTES_OUT vec4 motes_values;
MOTES_OUT vec4 motes_bounds;
MOTES_OUT vec4 motes_cells;
MOTES_OUT vec4 motes_grid;

void main() {
    vec2 corner = vec2(mod(motes_vertex, 2.0), step(2.0, motes_vertex));
    MotesCorner it = motes_corner(corner, MotesMark(position, shape, region, tail),
                                  MotesMark(last_position, last_shape, vec4(0.0), last_tail), motes_placement,
                                  motes_size);
    vec2 point = shape.w == 1.0 ? ceil(it.point - 0.5) : it.point; // A disc's edges are those of the view's pixels.
    motes_places = vec4(point, it.texel);
    motes_tint = it.is_last ? last_color : color;
    motes_values = it.is_last ? last_values : values;
    motes_bounds = it.limits;
    motes_cells = it.cells;
    motes_grid = it.grid;
    gl_Position = motes_to_clip * vec4(point, 0.0, 1.0);
}
)";

constexpr const char* mark_fragment = R"(
// Bind the call's picture, or one white texel, to motes_image. Follow this with a function motes_material.
uniform int motes_filter; // 0 leaves it to the sampler, which needs premultiplied alpha. 1 is nearest, and 2 linear.
uniform bool motes_is_straight;
uniform bool motes_is_bottom_up;
uniform vec4 motes_fade; // It multiplies the result.
MOTES_IN vec4 motes_places;
MOTES_IN vec4 motes_tint;
MOTES_IN vec4 motes_values;
MOTES_IN vec4 motes_bounds;
MOTES_IN vec4 motes_cells;
MOTES_IN vec4 motes_grid;

// Interpolation may have moved what is the same at every corner by its last bit.
#define motes_limits (floor(motes_bounds) + 0.5)

vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values);

vec4 motes_one_texel(vec2 place) {
    vec4 found = motes_fetch(place);
    return motes_is_straight ? vec4(found.rgb * found.a, found.a) : found;
}

vec4 motes_read(vec2 place) {
    place = clamp(place, motes_limits.xy, motes_limits.zw);
    place.y = motes_is_bottom_up ? motes_size.y - place.y : place.y;
    if (motes_filter == 0) {
        return motes_sample(place / motes_size);
    }
    if (motes_filter == 1) {
        return motes_one_texel(place);
    }
    // With straight alpha, a sampler would mix in the colours of clear texels, and leave a fringe.
    vec2 low = floor(place - 0.5);
    vec2 high = ceil(place - 0.5);
    vec2 share = place - 0.5 - low;
    return mix(mix(motes_one_texel(low), motes_one_texel(vec2(high.x, low.y)), share.x),
               mix(motes_one_texel(vec2(low.x, high.y)), motes_one_texel(high), share.x), share.y);
}

// The particle's own frame, premultiplied, from 0 to 1 across and down.
vec4 motes_texel(vec2 uv) {
    return motes_read(mix(motes_limits.xy - 0.5, motes_limits.zw + 0.5, uv));
}

void main() {
    vec4 grid = vec4(motes_grid.xyz, floor(motes_grid.w + 0.5));
    if (!motes_is_covered(floor(motes_places.xy) + 0.5, floor(motes_cells + 0.5), grid)) {
        discard;
    }
    vec2 uv = (motes_places.zw - motes_limits.xy + 0.5) / (motes_limits.zw - motes_limits.xy + 1.0);
    motes_result = motes_material(motes_read(motes_places.zw), motes_tint, uv, motes_values) * motes_fade;
}
)";

constexpr const char* plain_material = R"(
// All colours are premultiplied.
vec4 motes_material(vec4 texel, vec4 color, vec2 uv, vec4 values) {
    return texel * color;
}
)";

constexpr const char* distortion_vertex = R"(
// An instance is a rectangle of a call's distortion. The attributes are x, y, u and v of its corners.
MOTES_IN(0) vec4 first;
MOTES_IN(1) vec4 second;
MOTES_IN(2) vec4 third;
MOTES_IN(3) vec4 fourth;
uniform vec2 motes_view; // Its size.
uniform vec4 motes_fade; // Its alpha is the strength.
MOTES_OUT vec3 motes_source;

void main() {
    vec4 corner = motes_vertex == 0.0 ? second : motes_vertex == 1.0 ? third : motes_vertex == 2.0 ? first : fourth;
    vec2 source = corner.zw * motes_view;
    motes_source = (motes_to_clip * vec4(source + (corner.xy - source) * (1.0 - motes_fade.a), 0.0, 1.0)).xyw;
    gl_Position = motes_to_clip * vec4(corner.xy, 0.0, 1.0);
}
)";

constexpr const char* distortion_fragment = R"(
// Bind a copy of the viewport to motes_image, and do not blend.
MOTES_IN vec3 motes_source;

void main() {
    vec2 edge = 0.5 / motes_size;
    motes_result = motes_sample(clamp(motes_source.xy / motes_source.z / 2.0 + 0.5, edge, 1.0 - edge));
}
)";

} // namespace

const char* gpu_shader_source(GpuShader shader) {
    static const std::array<std::string, 4> whole = {std::string(mark_geometry) + vertex_start + mark_vertex,
                                                     std::string(mark_geometry) + fragment_start + mark_fragment,
                                                     std::string(vertex_start) + distortion_vertex,
                                                     std::string(fragment_start) + distortion_fragment};
    switch (shader) {
    case GpuShader::mark_vertex: return whole[0].c_str();
    case GpuShader::mark_fragment: return whole[1].c_str();
    case GpuShader::mark_geometry: return mark_geometry;
    case GpuShader::plain_material: return plain_material;
    case GpuShader::distortion_vertex: return whole[2].c_str();
    case GpuShader::distortion_fragment: break;
    }
    return whole[3].c_str();
}

} // namespace motes
