-- The game's solid things. A World keeps each until it is removed.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local object = require((...):match("(.*%.)") .. "object")
local C, checked = library.C, library.checked

local Collider = object.class("Collider")

-- `kept` is what it needs later: the points that its def leads to, or the kinds of its tiles.
local function add(world, kind, fields, kept)
    local def = object.merge(library.new("motes_collider_def"), fields)
    def.type = kind
    local handle = checked(C.motes_world_add_collider(world.handle, def))
    if handle.id == 0 then
        return nil
    end
    local collider = setmetatable({ world = world, handle = handle, def = def, kept = kept }, Collider)
    world.colliders[object.key(handle)] = collider
    return collider
end

-- These become methods of World.
local makers = {}

function makers.addPlane(world, x, y, nx, ny)
    return add(world, C.MOTES_COLLIDER_PLANE, { x = x, y = y, normal_x = nx, normal_y = ny })
end

function makers.addRectangle(world, x, y, width, height, rotation)
    local degrees = math.deg(rotation or 0)
    return add(world, C.MOTES_COLLIDER_BOX, { x = x, y = y, width = width, height = height, rotation = degrees })
end

function makers.addCircle(world, x, y, radius)
    return add(world, C.MOTES_COLLIDER_CIRCLE, { x = x, y = y, radius = radius })
end

function makers.addSegment(world, x1, y1, x2, y2, radius)
    return add(world, C.MOTES_COLLIDER_SEGMENT, { x = x1, y = y1, to_x = x2, to_y = y2, radius = radius })
end

local function add_outline(world, kind, vertices, fields)
    if #vertices % 2 ~= 0 then
        library.fail("the points must be a list of x1, y1, x2, y2 and so on")
    end
    local is_made, points = pcall(ffi.new, "float[?]", #vertices, vertices)
    if not is_made then
        library.fail("the points must be numbers, in one list of x1, y1, x2, y2 and so on")
    end
    return add(world, kind, object.merge(fields, { points = points, point_count = #vertices / 2 }), points)
end

function makers.addPolygon(world, vertices, radius)
    return add_outline(world, C.MOTES_COLLIDER_POLYGON, vertices, { radius = radius })
end

function makers.addChain(world, vertices, closed, one_sided, radius)
    return add_outline(world, C.MOTES_COLLIDER_CHAIN, vertices, {
        closed = closed, one_sided = one_sided, radius = radius,
    })
end

local tile_names = {
    "empty", "solid", "platform", "slope_up", "slope_down", "slope_up_low", "slope_up_high", "slope_down_high",
    "slope_down_low", "ceiling_up", "ceiling_down",
}
-- The library takes each cell's number for its kind.
local tiles, identity = {}, ffi.new("uint8_t[?]", #tile_names)
for i, name in ipairs(tile_names) do
    tiles[name], identity[i - 1] = i - 1, i - 1
end

local function tile_of(value, kinds)
    local name = kinds and kinds[value] or value
    if kinds and not kinds[value] and not tiles[value] then
        name = "empty"
    elseif type(name) ~= "string" then
        name = name and name ~= 0 and "solid" or "empty"
    end
    return tiles[name]
        or library.fail(("Invalid tile '%s', expected one of: %s"):format(name, table.concat(tile_names, ", ")))
end

-- Only Lua can read the game's tables, so this loop cannot be the library's. It calls nothing for a tile that it has
-- met before, and a row goes over in one piece, which keeps it quick without the JIT.
local function cells_of(rows, width, height, kinds)
    local cells, known, line = ffi.new("uint8_t[?]", width * height), {}, {}
    for y = 1, height do
        local row = rows[y]
        if row then
            for x = 1, width do
                local value = row[x] or false
                local tile = known[value]
                if not tile then
                    tile = value == value and tile_of(row[x], kinds) or library.fail("a tile cannot be NaN")
                    known[value] = tile
                end
                line[x] = tile
            end
            ffi.copy(cells + (y - 1) * width, ffi.new("uint8_t[?]", width, line), width)
        end
    end
    return cells
end

function makers.addTileMap(world, rows, tile_width, tile_height, kinds)
    local height, width = table.maxn(rows), 0
    for y, row in pairs(rows) do
        if type(y) == "number" and (type(row) ~= "table" or y < 1 or row[0] ~= nil) then
            library.fail("a tile map must be a table of rows, each a table of tiles, and both counted from 1")
        end
        width = type(y) == "number" and math.max(width, table.maxn(row)) or width
    end
    if math.min(width, height) < 1 or math.max(width, height) > 32768 then
        library.fail(("a tile map must have 1 to 32768 tiles a side, not %g x %g"):format(width, height))
    end
    local cells = cells_of(rows, width, height, kinds)
    local map = add(world, C.MOTES_COLLIDER_TILE_GRID, {
        cells = cells, columns = width, rows = height, width = tile_width, height = tile_height or tile_width,
        kinds = identity, kind_count = #tile_names, copy = true,
    }, { kinds = kinds, cells = cells })
    if map then -- The World has the tiles now, and keeps them when the map is moved.
        map.def.cells, map.kept.cells = nil, nil
    end
    return map
end

-- A change that is refused leaves it as it was.
local function change(collider, fields, set)
    local def = object.merge(ffi.new("motes_collider_def", collider.def), fields)
    checked((set or C.motes_world_set_collider)(collider.world.handle, collider.handle, def))
    collider.def = def
end

local function placed_at(def, x, y)
    return { x = x, y = y, to_x = def.to_x + x - def.x, to_y = def.to_y + y - def.y }
end

function Collider:setPosition(x, y)
    change(self, placed_at(self.def, x, y))
end

-- With no place, it jumps to where the other calls have put it.
function Collider:teleport(x, y)
    change(self, placed_at(self.def, x or self.def.x, y or self.def.y), C.motes_world_teleport_collider)
end

function Collider:getPosition()
    return self.def.x, self.def.y
end

local function expect_type(collider, message, ...)
    for i = 1, select("#", ...) do
        if collider.def.type == select(i, ...) then
            return collider
        end
    end
    library.fail(message)
end

function Collider:setRotation(radians)
    expect_type(self, "only a rectangle, a circle, a polygon or a chain can be turned",
        C.MOTES_COLLIDER_BOX, C.MOTES_COLLIDER_CIRCLE, C.MOTES_COLLIDER_POLYGON, C.MOTES_COLLIDER_CHAIN)
    change(self, { rotation = math.deg(radians) })
end

function Collider:setDimensions(width, height)
    expect_type(self, "only a rectangle has dimensions", C.MOTES_COLLIDER_BOX)
    change(self, { width = width, height = height })
end

function Collider:setRadius(radius)
    expect_type(self, "only a circle, a segment, a polygon or a chain has a radius",
        C.MOTES_COLLIDER_CIRCLE, C.MOTES_COLLIDER_SEGMENT, C.MOTES_COLLIDER_POLYGON, C.MOTES_COLLIDER_CHAIN)
    change(self, { radius = radius })
end

function Collider:setPoints(x1, y1, x2, y2)
    expect_type(self, "only a segment has points", C.MOTES_COLLIDER_SEGMENT)
    change(self, { x = x1, y = y1, to_x = x2, to_y = y2 })
end

function Collider:setNormal(nx, ny)
    change(expect_type(self, "only a plane has a normal", C.MOTES_COLLIDER_PLANE), { normal_x = nx, normal_y = ny })
end

function Collider:setCategoryBits(bits)
    if bit.band(bits, 0xFFFF) ~= bits then
        library.fail("a category is a whole number from 0 to 65535")
    end
    change(self, { category = bits })
end

function Collider:setTile(column, row, value)
    expect_type(self, "only a tile map has tiles", C.MOTES_COLLIDER_TILE_GRID)
    if not (column >= 1 and column <= self.def.columns and row >= 1 and row <= self.def.rows) then
        library.fail(("there is no tile at column %s, row %s"):format(column, row))
    end
    local tile = tile_of(value, self.kept.kinds)
    checked(C.motes_world_set_tile(self.world.handle, self.handle, column - 1, row - 1, tile))
end

function Collider:getTile(column, row)
    expect_type(self, "only a tile map has tiles", C.MOTES_COLLIDER_TILE_GRID)
    local is_on_map = column >= 1 and column <= self.def.columns and row >= 1 and row <= self.def.rows
    local tile = is_on_map and C.motes_world_get_tile(self.world.handle, self.handle, column - 1, row - 1)
    return tile_names[(tile or C.MOTES_TILE_EMPTY) + 1]
end

function Collider:remove()
    C.motes_world_remove_collider(self.world.handle, self.handle)
    self.world.colliders[object.key(self.handle)] = nil
end

object.declare(Collider, {
    setPosition = "number number", getPosition = "", setRotation = "number", setCategoryBits = "number",
    setDimensions = "number number", setRadius = "number", setPoints = "number number number number",
    setNormal = "number number", setTile = "number number number|string|boolean?", getTile = "number number",
    teleport = "number? number?", remove = "",
})

return makers
