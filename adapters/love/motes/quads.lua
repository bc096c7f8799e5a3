-- Draws a batch of squares or sprites by instancing, straight from its columns: a quarter of the bytes of its vertices.
local ffi = require("ffi")
local C = require((...):match("(.*%.)") .. "library").C

local Quads = {}
Quads.__index = Quads

local fewest_marks, most_marks = 256, 16384
local features = {} -- For LÖVE to fill.
local nudge = 0.007 -- motes::quad_nudge

-- Each is four bytes a mark.
local columns = {
    x = { "MarkX", "float", 1 }, y = { "MarkY", "float", 1 }, color = { "VertexColor", "byte", 4 },
    extent = { "MarkExtent", "unorm16", 2 }, detail = { "MarkDetail", "unorm16", 2 },
}

Quads.vertex_shader = [[
attribute float MarkX;
attribute float MarkY;
attribute vec2 MarkExtent;
attribute vec2 MarkDetail; // The angle, and a word whose top bit means mirrored.
uniform vec3 placement;    // The origin and the zoom.
uniform vec4 frame;

vec4 position(mat4 transform, vec4 corner) {
    vec2 reach = (corner.xy - 0.5) * floor(MarkExtent * 65535.0 + 0.5) / 16.0;
    reach.x *= MarkDetail.y > 0.5 ? -1.0 : 1.0;
    float angle = MarkDetail.x * (6.28318530718 * 65535.0 / 65536.0);
    vec2 axis = vec2(cos(angle), sin(angle));
    vec2 place = vec2(MarkX, MarkY) + reach.x * axis + reach.y * vec2(-axis.y, axis.x);
    VaryingTexCoord = vec4(frame.xy + corner.xy * frame.zw, 0.0, 1.0);
    return transform * vec4(placement.xy + place * placement.z, 0.0, 1.0);
}]]

-- `own` is given each LÖVE object that this makes.
function Quads.new(own)
    return setmetatable({ own = own, sets = {} }, Quads)
end

-- Whether it can draw those batches, and there are enough marks to repay its uploads.
function Quads.suit(batches)
    local marks = 0
    for _, batch in ipairs(batches) do
        if batch.kind ~= C.MOTES_MARK_QUADS or batch.frame ~= nil then
            return false
        end
        marks = marks + tonumber(batch.count)
    end
    return marks >= fewest_marks * #batches and love.graphics.getSupported(features).instancing
end

-- A square, with a Mesh of that size attached for each column.
function Quads:make_set(size)
    local set = { buffer = self.own(love.data.newByteData(4 * size)) }
    set.square = self.own(love.graphics.newMesh({ { "VertexPosition", "float", 2 } },
                                                { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }, "fan", "static"))
    for column, format in pairs(columns) do
        set[column] = self.own(love.graphics.newMesh({ format }, size, "points", "stream"))
        set.square:attachAttribute(format[1], set[column], "perinstance")
    end
    return set
end

-- `shader` must be the current one, and have the vertex shader above.
function Quads:draw(batch, texture, shader)
    shader:send("placement", { batch.origin_x - nudge, batch.origin_y - nudge, batch.zoom })
    if texture then
        local frame, width, height = batch.sprite.frames[0], texture:getDimensions()
        shader:send("frame", { frame.x / width, frame.y / height, frame.width / width, frame.height / height })
    end
    local total = tonumber(batch.count)
    for first = 0, total - 1, most_marks do
        local count, size = math.min(total - first, most_marks), fewest_marks
        while size < count do
            size = size * 4
        end
        local set = self.sets[size] or self:make_set(size)
        self.sets[size] = set
        for column in pairs(columns) do
            ffi.copy(set.buffer:getFFIPointer(), batch[column] + first, 4 * count)
            set[column]:setVertices(set.buffer, 1, count)
        end
        set.square:setTexture(texture)
        love.graphics.drawInstanced(set.square, count)
        set.square:setTexture()
    end
end

return Quads
