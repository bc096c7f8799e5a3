-- A loaded effect.
local ffi = require("ffi")
local here = (...):match("(.*%.)")
local library = require(here .. "library")
local Loader = require(here .. "loader")
local object = require(here .. "object")
local params = require(here .. "params")
local C, checked = library.C, library.checked

local function destroy(handle)
    C.motes_effect_destroy(handle)
    library.drops = library.drops + 1
end

local Effect = object.class("Effect", destroy)

-- It takes `lent` and `has_motions` from the Loader that made it, if any did.
function Effect.of(handle, loader)
    return setmetatable({
        handle = library.owned(handle, destroy), lent = loader and loader.lent or {},
        has_motions = loader and loader.has_motions,
    }, Effect)
end

function Effect.new(file, sprites, options)
    local loader = Loader.new(sprites, options)
    local handle = loader:load(file, Loader.files())
    loader:release()
    return Effect.of(handle, loader)
end

function Effect.builtin(name)
    return Effect.of(C.motes_load_builtin_effect(name))
end

local ParamId, EmitterId = object.class("ParamId"), object.class("EmitterId")

local function id_of(class, handle)
    return checked(handle).id ~= 0 and setmetatable({ handle = handle }, class) or nil
end

function Effect:getParamId(name)
    return id_of(ParamId, C.motes_effect_get_param_id(self.handle, name))
end

function Effect:getEmitterId(name)
    return id_of(EmitterId, C.motes_effect_get_emitter_id(self.handle, name))
end

function Effect:getParam(name)
    local param = ffi.new("motes_param")
    return params.values(checked(C.motes_effect_get_param(self.handle, name, param)) and param)
end

function Effect:hasPasses()
    return checked(C.motes_effect_has_passes(self.handle))
end

function Effect:interacts()
    return checked(C.motes_effect_interacts(self.handle))
end

function Effect:getBlurLeadIn()
    return checked(C.motes_effect_get_blur_lead_in(self.handle))
end

return object.declare(Effect, {
    getParamId = "string", getEmitterId = "string", getParam = "string", hasPasses = "", getBlurLeadIn = "",
    interacts = "",
})
