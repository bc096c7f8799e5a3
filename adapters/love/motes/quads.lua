-- Draws a call of squares and sprites by instancing: a third of the bytes of its vertices.
local ffi = require("ffi")
local C = require((...):match("(.*%.)") .. "library").C
local versions = require((...):match("(.*%.)") .. "versions")

local Quads = {}
Quads.__index = Quads

local fewest_marks, most_marks = 256, 16384
local nudge = 0.007 -- motes::quad_nudge

-- As a motes::GpuMark.
local mark_bytes = 28
local attributes = {
    { "MarkPosition", 3, "float", 2 }, { "VertexColor", 2, "byte", 4 },
    { "MarkShape", 4, "unorm16", 4 }, { "MarkFrame", 5, "unorm16", 4 },
}
local corner_attributes = { { "VertexPosition", 0, "float", 2 } }

Quads.vertex_shader = versions.vertex_shader([[
attribute vec2 MarkPosition;
attribute vec4 MarkShape; // The width, the height, the angle, and a word that is 8 if it is mirrored.
attribute vec4 MarkFrame;
uniform vec3 placement;   // The origin and the zoom.
uniform vec2 texel_size;
varying vec4 limits;

vec4 position(mat4 transform, vec4 corner) {
    vec4 shape = floor(MarkShape * 65535.0 + 0.5);
    vec4 frame = floor(MarkFrame * 65535.0 + 0.5);
    vec2 reach = (corner.xy - 0.5) * shape.xy / 16.0 * vec2(shape.w > 0.0 ? -1.0 : 1.0, 1.0);
    float angle = shape.z * (6.28318530718 / 65536.0);
    vec2 axis = vec2(cos(angle), sin(angle));
    vec2 place = MarkPosition + reach.x * axis + reach.y * vec2(-axis.y, axis.x);
    VaryingTexCoord = vec4((frame.xy + corner.xy * frame.zw) * texel_size, 0.0, 1.0);
    limits = vec4(frame.xy + 0.5, frame.xy + frame.zw - 0.5) * texel_size.xyxy; // Keeps an atlas from bleeding.
    return transform * vec4(placement.xy + place * placement.z, 0.0, 1.0);
}]], attributes)

-- `own` is given each LÖVE object that this makes.
function Quads.new(own)
    return setmetatable({ own = own, sets = {} }, Quads)
end

-- Whether it can draw that motes_draw_call, and there are enough marks to repay its uploads. It reads the game's atlas
-- more exactly than triangles do, so for that any number is enough.
function Quads:suit(call)
    if self.has_instancing == nil then
        self.has_instancing = versions.has_instancing()
    end
    local is_filtered = call.filter == C.MOTES_FILTER_LINEAR and call.sprite ~= nil and call.sprite.texture ~= 0
    return self.has_instancing and call.has_only_quads and (call.mark_count >= fewest_marks or is_filtered)
end

-- A square, with a Mesh of that many marks attached.
function Quads:make_set(size)
    local set = { buffer = self.own(love.data.newByteData(mark_bytes * size)) }
    set.square = self.own(love.graphics.newMesh(versions.vertex_format(corner_attributes),
                                                { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }, "fan", "static"))
    set.marks = self.own(love.graphics.newMesh(versions.vertex_format(attributes), size, "points", "stream"))
    versions.attach(set.square, attributes, set.marks, "perinstance")
    return set
end

-- Takes a motes_gpu_marks. `shader` must be the current one, and have the vertex shader above.
function Quads:draw(call, texture, shader)
    shader:send("placement", { call.origin_x - nudge, call.origin_y - nudge, call.zoom })
    local total = tonumber(call.count)
    for first = 0, total - 1, most_marks do
        local count, size = math.min(total - first, most_marks), fewest_marks
        while size < count do
            size = size * 4
        end
        local set = self.sets[size] or self:make_set(size)
        self.sets[size] = set
        ffi.copy(set.buffer:getFFIPointer(), ffi.cast("const char*", call.marks) + (first + 1) * mark_bytes,
                 count * mark_bytes)
        set.marks:setVertices(set.buffer, 1, count)
        set.square:setTexture(texture)
        love.graphics.drawInstanced(set.square, count)
        set.square:setTexture()
    end
end

return Quads
