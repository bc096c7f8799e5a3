-- Loads effects through love.filesystem, with the game's sprites and motions. It does so with no callback, since iOS
-- allows none: the library says which files a load wanted, and the load is tried again with those.
local ffi = require("ffi")
local here = (...):match("(.*%.)")
local library = require(here .. "library")
local Loans = require(here .. "loans")
local motions = require(here .. "motions")
local object = require(here .. "object")
local textures = require(here .. "textures")
local versions = require(here .. "versions")
local C = library.C

local Loader = {}
Loader.__index = Loader

-- LÖVE refuses a path with . or .. in it, and an effect's sprite may well be ../images/spark.png.
local function plain_path(path)
    local parts = {}
    for part in path:gmatch("[^/\\]+") do
        if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
            parts[#parts] = nil
        elseif part ~= "." then
            parts[#parts + 1] = part
        end
    end
    return table.concat(parts, "/")
end

local reading_once = {
    __index = function(files, path)
        local is_read, bytes = pcall(love.filesystem.read, plain_path(path))
        files[path] = is_read and bytes or false
        return files[path]
    end,
}

-- A table of every file's bytes by path, or false if it cannot be read. It reads each when it is first asked for.
function Loader.files()
    return setmetatable({}, reading_once)
end

-- A blur cannot read a texture, so the effect gets a copy of its pixels too.
function Loader:add_texture(name, texture)
    local width, height = texture:getDimensions()
    self.lent[texture] = true
    C.motes_loader_add_texture(self.handle, name, Loans.number_of(texture), width, height, versions.is_canvas(texture))
    local image = textures.read_back(texture)
    if image then
        C.motes_loader_add_read_back(self.handle, name, image:getFFIPointer(), width, height)
        image:release()
    end
end

-- `atlases` are those that it has already.
function Loader:add_sprite(name, sprite, atlases)
    if object.is(sprite, "ImageData") then
        local pixels, width, height = object.pixels(sprite)
        C.motes_loader_add_image(self.handle, name, pixels, width, height)
    elseif object.is(sprite, "Texture") and sprite:getTextureType() == "2d" then
        self:add_texture(name, sprite)
    elseif type(sprite) == "table" and object.is(sprite[2], "Quad") then
        local atlas = ("%p"):format(sprite[1])
        if not atlases[atlas] then
            atlases[atlas] = true
            self:add_sprite(atlas, sprite[1], atlases)
        end
        local region = ffi.new("motes_region", object.viewport(sprite[1], sprite[2]))
        C.motes_loader_add_region(self.handle, name, atlas, region)
    else
        library.fail(("the sprite %s must be a 2D Texture, an ImageData, or one of those and a Quad"):format(name))
    end
end

local function switch(call)
    return function(loader, is_on) call(loader.handle, object.expect(is_on, "boolean")) end
end

local fields = {
    reportHits = switch(C.motes_loader_set_report_hits), motionsOptional = switch(C.motes_loader_set_motions_optional),
    motions = function(loader, given)
        for name, motion in pairs(object.expect(given, "table")) do
            motions.add(loader.handle, object.expect(name, "string"), object.expect(motion, "function"))
            loader.lent[motion], loader.has_motions = true, true
        end
    end,
}

-- Its `lent` is the set of the game's textures and functions that its effects need.
function Loader.new(sprites, options)
    local handle = library.owned(C.motes_loader_create(), C.motes_loader_destroy)
    local loader = object.fill(setmetatable({ handle = handle, given = {}, lent = {} }, Loader), options, fields)
    C.motes_loader_set_file(handle, "", nil, 0) -- From now on it leaves the disk alone.
    local atlases = {}
    for name, sprite in pairs(sprites or {}) do
        loader:add_sprite(object.expect(name, "string"), sprite, atlases)
    end
    return library.checked(loader)
end

-- Gives the library the files that its latest load wanted. Returns them, and whether any was news to it.
function Loader:supply(files)
    local wanted, is_news = {}, false
    for path in library.strings(C.motes_loader_get_wanted_file, self.handle) do
        local bytes = files[path]
        if bytes ~= (self.given[path] or false) then
            C.motes_loader_set_file(self.handle, path, bytes or nil, bytes and #bytes or 0)
            self.given[path], is_news = bytes, true
        end
        wanted[path] = bytes
    end
    return wanted, is_news
end

-- Takes a path or a FileData, and a table from Loader.files. Returns the handle of an effect, which may be null, and
-- the files that it depends on. Its diagnostics are left waiting.
function Loader:load(file, files)
    local text = type(file) ~= "string" and file:getString()
    while true do
        local handle = text and C.motes_load_effect_text(self.handle, text, #text, file:getFilename()) or
            C.motes_load_effect(self.handle, file)
        local wanted, is_news = self:supply(files)
        if not is_news then
            return handle, wanted
        end
        C.motes_effect_destroy(handle)
        repeat until C.motes_next_diagnostic() == nil
    end
end

function Loader:release()
    C.motes_loader_destroy(ffi.gc(self.handle, nil))
end

return Loader
