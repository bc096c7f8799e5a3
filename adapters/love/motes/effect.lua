-- Effects, and watchers that reload them. All files are read through love.filesystem.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local object = require((...):match("(.*%.)") .. "object")
local game_textures = require((...):match("(.*%.)") .. "textures")
local C = library.C

local function dropping(destroy)
    return function(handle)
        destroy(handle)
        library.drops = library.drops + 1
    end
end
local destroy_effect, destroy_watcher = dropping(C.motes_effect_destroy), dropping(C.motes_watcher_destroy)

-- Its `textures` are the set of the game's that it draws with.
local Effect = object.class("Effect", destroy_effect)
local Watcher = object.class("Watcher", destroy_watcher)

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

local function add_image(loader, name, image)
    local pixels, width, height = object.pixels(image)
    C.motes_loader_add_image(loader, name, pixels, width, height)
end

-- A blur cannot read a texture, so the effect gets a copy of its pixels too.
local function add_texture(loader, name, texture)
    C.motes_loader_add_texture(loader, name, game_textures.handle_of(texture), texture:getWidth(), texture:getHeight(),
                               texture:typeOf("Canvas"))
    local image = game_textures.image_of(texture)
    if image then
        add_image(loader, name, image)
        image:release()
    end
end

-- `atlases` are those that the loader has already.
local function add_sprite(loader, name, sprite, textures, atlases)
    if object.is(sprite, "ImageData") then
        add_image(loader, name, sprite)
    elseif object.is(sprite, "Texture") and sprite:getTextureType() == "2d" then
        textures[sprite] = true
        add_texture(loader, name, sprite)
    elseif type(sprite) == "table" and object.is(sprite[2], "Quad") then
        local atlas = ("%p"):format(sprite[1])
        if not atlases[atlas] then
            atlases[atlas] = true
            add_sprite(loader, atlas, sprite[1], textures, atlases)
        end
        C.motes_loader_add_region(loader, name, atlas, ffi.new("motes_region", object.viewport(sprite[1], sprite[2])))
    else
        library.fail(("the sprite %s must be a 2D Texture, an ImageData, or one of those and a Quad"):format(name))
    end
end

-- Returns what `load(loader)` does, and the textures among `sprites`.
local function with_loader(sprites, load)
    local loader = library.owned(C.motes_loader_create(), C.motes_loader_destroy)
    C.motes_loader_set_reader(loader, read, give_back, nil)
    local textures, atlases = {}, {}
    for name, sprite in pairs(sprites or {}) do
        add_sprite(loader, name, sprite, textures, atlases)
    end
    local handle = load(loader)
    C.motes_loader_destroy(ffi.gc(loader, nil))
    return handle, textures
end

local function effect_of(handle, textures)
    return setmetatable({ handle = library.owned(handle, destroy_effect), textures = textures }, Effect)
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

function Effect:hasPasses()
    return library.checked(C.motes_effect_has_passes(self.handle))
end

object.declare(Effect, { getParamId = "string", getEmitterId = "string", hasPasses = "" })

local effects = {}

function effects.newEffect(file, sprites, reportHits)
    return effect_of(with_loader(sprites, function(loader)
        C.motes_loader_set_report_hits(loader, reportHits == true)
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
    return setmetatable({ handle = library.owned(handle, destroy_watcher), textures = textures }, Watcher)
end

-- The watcher owns these, and each keeps it from being collected.
local WatchedEffect = object.class("Effect", function() end)
WatchedEffect.getParamId, WatchedEffect.getEmitterId = Effect.getParamId, Effect.getEmitterId
WatchedEffect.hasPasses = Effect.hasPasses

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
    library.drops = library.drops + count
    library.report()
    return count
end

object.declare(Watcher, { getEffect = "string" })

return effects
