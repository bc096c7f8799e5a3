-- One playing effect. It owns nothing: it ends by itself, and calls on it then do nothing.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local object = require((...):match("(.*%.)") .. "object")
local params = require((...):match("(.*%.)") .. "params")
local C, checked = library.C, library.checked

local Instance = object.class("Instance")

-- While the game holds an Instance, events name that very object.
function Instance.of(world, handle)
    local key = object.key(handle)
    local instance = world.instances[key]
    if not instance then
        instance = setmetatable({ world = world, handle = ffi.new("motes_instance", handle) }, Instance)
        world.instances[key] = instance
    end
    return instance
end

for method, call in pairs({
    moveTo = C.motes_instance_move, setPosition = C.motes_instance_teleport, setScale = C.motes_instance_set_scale,
    setLayer = C.motes_instance_set_layer, setGroup = C.motes_instance_set_group,
    setTimeScale = C.motes_instance_set_time_scale, setPaused = C.motes_instance_set_paused,
    setEmitting = C.motes_instance_set_emitting, stop = C.motes_instance_stop, kill = C.motes_instance_kill,
    seek = C.motes_instance_seek, tell = C.motes_instance_get_time, isAlive = C.motes_instance_is_alive,
    getScale = C.motes_instance_get_scale,
}) do
    Instance[method] = function(self, ...)
        return (checked(call(self.world.handle, self.handle, ...)))
    end
end

function Instance:setRotation(radians)
    checked(C.motes_instance_set_rotation(self.world.handle, self.handle, math.deg(radians)))
end

function Instance:setFlip(x, y)
    C.motes_instance_set_flip(self.world.handle, self.handle, x or false, y or false)
end

function Instance:setColor(...)
    C.motes_instance_set_tint(self.world.handle, self.handle, object.color(...))
end

function Instance:getPosition()
    local place = ffi.new("float[2]")
    C.motes_instance_get_position(self.world.handle, self.handle, place, place + 1)
    return place[0], place[1]
end

function Instance:getRotation()
    return math.rad(C.motes_instance_get_rotation(self.world.handle, self.handle))
end

-- Returns a function that makes a C call with a name, or its twin with an id.
local function by_name_or_id(by_name, by_id)
    return function(instance, name, ...)
        if type(name) == "table" then
            return checked(by_id(instance.world.handle, instance.handle, name.handle, ...))
        end
        return checked(by_name(instance.world.handle, instance.handle, name, ...))
    end
end

local set_number = by_name_or_id(C.motes_instance_set_param_number, C.motes_instance_set_param_number_by_id)
local set_vector = by_name_or_id(C.motes_instance_set_param_vector, C.motes_instance_set_param_vector_by_id)
local set_color = by_name_or_id(C.motes_instance_set_param_color, C.motes_instance_set_param_color_by_id)
local get_param = by_name_or_id(C.motes_instance_get_param, C.motes_instance_get_param_by_id)
local get_count = by_name_or_id(C.motes_instance_get_count, C.motes_instance_get_count_by_id)
local emit_particle = by_name_or_id(C.motes_instance_emit_particle, C.motes_instance_emit_particle_by_id)

function Instance:setParam(name, ...)
    local param = params.fields(name, ...)
    if param.number then
        set_number(self, name, param.number)
    elseif param.color then
        set_color(self, name, param.color)
    else
        set_vector(self, name, param.x, param.y)
    end
end

function Instance:getParam(name)
    local param = ffi.new("motes_param")
    return params.values(get_param(self, name, param) and param)
end

function Instance:getTiming()
    local timing = library.new("motes_timing")
    checked(C.motes_instance_get_timing(self.world.handle, self.handle, timing))
    return {
        endless = timing.endless, longestLife = timing.longest_life, fullAt = timing.full_at,
        settledAt = timing.settled_at,
    }
end

function Instance:getCount(emitter)
    return tonumber(get_count(self, emitter))
end

function Instance:getBoundingBox()
    local box = ffi.new("motes_bounds")
    if C.motes_instance_get_bounds(self.world.handle, self.handle, box) then
        return box.min_x, box.min_y, box.max_x, box.max_y
    end
end

local function flagged(field, flag, convert)
    return function(particle, value)
        particle[field] = (convert or tonumber)(object.expect(value, "number"))
        particle[flag] = true
    end
end

local particle_fields = {
    x = flagged("x", "has_position"), y = flagged("y", "has_position"),
    vx = flagged("vx", "has_velocity"), vy = flagged("vy", "has_velocity"),
    life = flagged("life", "has_life"), size = flagged("size", "has_size"),
    rotation = flagged("rotation", "has_rotation", math.deg),
    color = object.colored("tint"),
    data = function(particle, data)
        if #object.expect(data, "table") > 4 then
            library.fail("a particle's data is up to four numbers")
        end
        for i = 1, #data do
            particle.data[i - 1] = object.expect(data[i], "number")
        end
    end,
}

function Instance:emitParticle(emitter, options)
    local particle = object.fill(library.new("motes_particle_def"), options, particle_fields)
    if options and (options.x == nil) ~= (options.y == nil) then
        library.fail("a particle needs both x and y, or neither")
    end
    return (emit_particle(self, emitter, particle))
end

function Instance:shatter(emitter, image, quad)
    local count = C.motes_instance_shatter(self.world.handle, self.handle, emitter, object.pixels(image, quad))
    return tonumber(checked(count))
end

return object.declare(Instance, {
    moveTo = "number number", setPosition = "number number", setRotation = "number", setScale = "number",
    setFlip = "boolean boolean?", setColor = "number|table number? number? number?", setLayer = "number",
    setGroup = "number", setTimeScale = "number", getPosition = "", getRotation = "", getScale = "",
    setParam = "string|ParamId number|table number? number? number?", getParam = "string|ParamId",
    setPaused = "boolean", setEmitting = "boolean", stop = "", kill = "", seek = "number", tell = "", isAlive = "",
    getBoundingBox = "", getCount = "string|EmitterId?", emitParticle = "string|EmitterId table?",
    shatter = "string ImageData Quad?", getTiming = "",
})
