-- Effects, and watchers that reload them. All files are read through love.filesystem.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local object = require((...):match("(.*%.)") .. "object")
local C = library.C

-- Its `textures` are the game's that it draws with, by their handles.
local Effect = object.class("Effect", C.motes_effect_destroy)
local Watcher = object.class("Watcher", C.motes_watcher_destroy)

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

local lent -- The bytes that the library is copying.
local read = ffi.cast("motes_read_function*", function(path, size)
    local is_read, bytes = pcall(love.filesystem.read, plain_path(ffi.string(path)))
    lent = is_read and bytes or nil
    size[0] = lent and #lent or 0
    return lent and ffi.cast("const void*", lent)
end)
local give_back = ffi.cast("motes_release_function*", function() lent = nil end)

local texture_handles = setmetatable({}, { __mode = "k" })
local latest_handle = 0

local function add_sprite(loader, name, sprite, textures)
    if object.is(sprite, "ImageData") then
        local pixels, width, height = object.pixels(sprite)
        C.motes_loader_add_image(loader, name, pixels, width, height)
    elseif object.is(sprite, "Texture") and sprite:getTextureType() == "2d" then
        if not texture_handles[sprite] then
            latest_handle = latest_handle + 1
            texture_handles[sprite] = latest_handle
        end
        textures[texture_handles[sprite]] = sprite
        C.motes_loader_add_texture(loader, name, texture_handles[sprite], sprite:getWidth(), sprite:getHeight(),
                                   sprite:typeOf("Canvas"))
    elseif type(sprite) == "table" and object.is(sprite[2], "Quad") then
        local atlas = ("%p"):format(sprite[1])
        add_sprite(loader, atlas, sprite[1], textures)
        C.motes_loader_add_region(loader, name, atlas, ffi.new("motes_region", object.viewport(sprite[1], sprite[2])))
    else
        library.fail(("the sprite %s must be a 2D Texture, an ImageData, or one of those and a Quad"):format(name))
    end
end

-- Returns what `load(loader)` does, and the textures among `sprites`.
local function with_loader(sprites, load)
    local loader = library.owned(C.motes_loader_create(), C.motes_loader_destroy)
    C.motes_loader_set_reader(loader, read, give_back, nil)
    local textures = {}
    for name, sprite in pairs(sprites or {}) do
        add_sprite(loader, name, sprite, textures)
    end
    local handle = load(loader)
    C.motes_loader_destroy(ffi.gc(loader, nil))
    return handle, textures
end

local function effect_of(handle, textures)
    return setmetatable({ handle = library.owned(handle, C.motes_effect_destroy), textures = textures }, Effect)
end

local ParamId, EmitterId = object.class("ParamId"), object.class("EmitterId")

local function id_of(class, handle)
    return library.checked(handle).id ~= 0 and setmetatable({ handle = handle }, class) or nil
end

function Effect:getParamId(name)
    return id_of(ParamId, C.motes_effect_get_param_id(self.handle, name))
end

function Effect:getEmitterId(name)
    return id_of(EmitterId, C.motes_effect_get_emitter_id(self.handle, name))
end

object.declare(Effect, { getParamId = "string", getEmitterId = "string" })

local effects = {}

function effects.newEffect(file, sprites)
    return effect_of(with_loader(sprites, function(loader)
        if type(file) == "string" then
            return C.motes_load_effect(loader, file)
        end
        local text = file:getString()
        return C.motes_load_effect_text(loader, text, #text, file:getFilename())
    end))
end

function effects.newBuiltinEffect(name)
    return effect_of(C.motes_load_builtin_effect(name), {})
end

function effects.getBuiltinNames()
    local names = {}
    while C.motes_builtin_effect_name(#names) ~= nil do
        names[#names + 1] = ffi.string(C.motes_builtin_effect_name(#names))
    end
    return names
end

function effects.newWatcher(sprites, interval)
    local handle, textures = with_loader(sprites, function(loader)
        return C.motes_watcher_create(loader, interval or 0.25)
    end)
    return setmetatable({ handle = library.owned(handle, C.motes_watcher_destroy), textures = textures }, Watcher)
end

-- The watcher owns these, and each keeps it from being collected.
local WatchedEffect = object.class("Effect", function() end)
WatchedEffect.getParamId, WatchedEffect.getEmitterId = Effect.getParamId, Effect.getEmitterId

function Watcher:getEffect(path)
    local handle = C.motes_watcher_get_effect(self.handle, path)
    library.report()
    return setmetatable({ handle = handle, textures = self.textures, watcher = self }, WatchedEffect)
end

function Watcher:update(...)
    object.expect(self, "Watcher")
    local worlds = ffi.new("motes_world[?]", select("#", ...))
    for i = 1, select("#", ...) do
        worlds[i - 1] = object.expect(select(i, ...), "World").handle
    end
    local count = tonumber(C.motes_watcher_poll(self.handle, worlds, select("#", ...)))
    library.report()
    return count
end

object.declare(Watcher, { getEffect = "string" })

return effects
