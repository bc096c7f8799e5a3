-- The game's solid things. A World keeps each until it is removed.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local object = require((...):match("(.*%.)") .. "object")
local C, checked = library.C, library.checked

local Collider = object.class("Collider")

local function add(world, kind, fields, arrays)
    local def = object.merge(library.new("motes_collider_def"), fields)
    def.type = kind
    local handle = checked(C.motes_world_add_collider(world.handle, def))
    if handle.id == 0 then
        return nil
    end
    local collider = setmetatable({ world = world, handle = handle, def = def, arrays = arrays }, Collider)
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

local tiles = { empty = C.MOTES_TILE_EMPTY, solid = C.MOTES_TILE_SOLID, platform = C.MOTES_TILE_PLATFORM }

local function tile_of(value, kinds)
    local name = kinds and kinds[value] or value
    if kinds and not kinds[value] and not tiles[value] then
        name = "empty"
    elseif type(name) ~= "string" then
        name = name and name ~= 0 and "solid" or "empty"
    end
    return tiles[name] or library.fail(("Invalid tile '%s', expected one of: empty, platform, solid"):format(name))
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

-- The library takes each cell's number for its kind.
local identity = ffi.new("uint8_t[3]", 0, 1, 2)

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
    return add(world, C.MOTES_COLLIDER_TILE_GRID, {
        cells = cells, columns = width, rows = height, width = tile_width, height = tile_height or tile_width,
        kinds = identity, kind_count = 3,
    }, { cells = cells, kinds = kinds })
end

-- A change that is refused leaves it as it was.
local function change(collider, fields)
    local def = object.merge(ffi.new("motes_collider_def", collider.def), fields)
    checked(C.motes_world_set_collider(collider.world.handle, collider.handle, def))
    collider.def = def
end

function Collider:setPosition(x, y)
    local def = self.def
    change(self, { x = x, y = y, to_x = def.to_x + x - def.x, to_y = def.to_y + y - def.y })
end

function Collider:getPosition()
    return self.def.x, self.def.y
end

local function expect_type(collider, message, type_1, type_2)
    if collider.def.type ~= type_1 and collider.def.type ~= type_2 then
        library.fail(message)
    end
    return collider
end

function Collider:setRotation(radians)
    change(expect_type(self, "only a rectangle can be turned", C.MOTES_COLLIDER_BOX), { rotation = math.deg(radians) })
end

function Collider:setDimensions(width, height)
    expect_type(self, "only a rectangle has dimensions", C.MOTES_COLLIDER_BOX)
    change(self, { width = width, height = height })
end

function Collider:setRadius(radius)
    expect_type(self, "only a circle or a segment has a radius", C.MOTES_COLLIDER_CIRCLE, C.MOTES_COLLIDER_SEGMENT)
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
    if not (column >= 1 and column <= self.def.columns and row >= 1 and row <= self.def.rows) then
        library.fail(("there is no tile at column %s, row %s"):format(column, row))
    end
    if self.arrays.is_saved then -- A Snapshot has these cells, and must find them as they were.
        local size = self.def.columns * self.def.rows
        local cells = ffi.new("uint8_t[?]", size)
        ffi.copy(cells, self.arrays.cells, size)
        change(self, { cells = cells })
        self.arrays = { cells = cells, kinds = self.arrays.kinds }
    end
    local cell = (math.floor(row) - 1) * self.def.columns + math.floor(column) - 1
    self.arrays.cells[cell] = tile_of(value, self.arrays.kinds)
end

function Collider:remove()
    C.motes_world_remove_collider(self.world.handle, self.handle)
    self.world.colliders[object.key(self.handle)] = nil
end

object.declare(Collider, {
    setPosition = "number number", getPosition = "", setRotation = "number", setCategoryBits = "number",
    setDimensions = "number number", setRadius = "number", setPoints = "number number number number",
    setNormal = "number number", setTile = "number number number|string|boolean?", remove = "",
})

return makers
