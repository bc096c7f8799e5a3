-- Draws the triangles that the library makes of a call. That suits any marks, and any shader.
local ffi = require("ffi")
local C = require((...):match("(.*%.)") .. "library").C
local versions = require((...):match("(.*%.)") .. "versions")

local Triangles = {}
Triangles.__index = Triangles

-- LÖVE uploads all of a Mesh however little is used, so there is one for each power of 4. The largest still has 16-bit
-- indices, and stays in the cache while it is copied.
local most_vertices = 65536
local vertex_bytes = ffi.sizeof("motes_vertex") -- It is LÖVE's own standard vertex.
local color_offset = ffi.offsetof("motes_vertex", "color")
local value_attributes = { { "MotesValues", 3, "float", 4 } }

-- `own` is given each LÖVE object that this makes.
function Triangles.new(own)
    return setmetatable({ own = own, meshes = {}, buffers = {}, values = {} }, Triangles)
end

function Triangles:make_mesh(size)
    local map = love.data.newByteData(size / 4 * 6 * 2)
    C.motes_fill_quad_indices(map:getFFIPointer(), size / 4)
    self.buffers[size] = self.own(love.data.newByteData(size * vertex_bytes))
    self.meshes[size] = self.own(love.graphics.newMesh(size, "triangles", "stream"))
    self.meshes[size]:setVertexMap(map, "uint16")
    map:release()
end

-- Gives the Mesh of that size the attribute that a material of the game's reads.
function Triangles:attach_values(size, values, count)
    if not self.values[size] then
        local format = versions.vertex_format(value_attributes)
        self.values[size] = self.own(love.graphics.newMesh(format, size, "points", "stream"))
        versions.attach(self.meshes[size], value_attributes, self.values[size])
    end
    ffi.copy(self.buffers[size]:getFFIPointer(), values, count * 16)
    self.values[size]:setVertices(self.buffers[size], 1, count)
end

function Triangles:draw(triangles, texture, is_straight)
    local total = tonumber(triangles.vertex_count)
    for first = 0, total - 1, most_vertices do
        local count, size = math.min(total - first, most_vertices), 64
        while size < count do
            size = size * 4
        end
        if not self.meshes[size] then
            self:make_mesh(size)
        end
        local mesh, buffer = self.meshes[size], self.buffers[size]
        if triangles.values ~= nil then
            self:attach_values(size, triangles.values + 4 * first, count)
        end
        ffi.copy(buffer:getFFIPointer(), triangles.vertices + first, count * vertex_bytes)
        if is_straight then
            local colors = ffi.cast("char*", buffer:getFFIPointer()) + color_offset
            C.motes_unpremultiply(ffi.cast("motes_color*", colors), count, vertex_bytes)
        end
        mesh:setVertices(buffer, 1, count)
        mesh:setDrawRange(1, count / 4 * 6)
        mesh:setTexture(texture)
        love.graphics.draw(mesh)
        mesh:setTexture()
    end
end

return Triangles
