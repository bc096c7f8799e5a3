-- An effect's parameters, and the options of a play, from Lua to the library and back.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local object = require((...):match("(.*%.)") .. "object")
local C = library.C

local params = {}

-- The fields of a motes_param. It takes one number, two for a vector, or three or four for a color: apart or in a
-- table.
function params.fields(name, ...)
    local values = type((...)) == "table" and ... or { ... }
    values = values.x and { values.x, values.y or "none" } or values
    for i = 1, math.max(table.maxn(values), 1) do
        if type(values[i]) ~= "number" or i > 4 then
            library.fail(("the parameter %s needs one to four numbers"):format(tostring(name)))
        end
    end
    if #values == 1 then
        return { name = name, type = C.MOTES_PARAM_NUMBER, number = values[1] }
    elseif #values == 2 then
        return { name = name, type = C.MOTES_PARAM_VECTOR, x = values[1], y = values[2] }
    end
    return { name = name, type = C.MOTES_PARAM_COLOR, color = object.color(values) }
end

-- The numbers of a motes_param, or nil for false.
function params.values(param)
    if not param then
        return nil
    elseif param.type == C.MOTES_PARAM_NUMBER then
        return param.number
    elseif param.type == C.MOTES_PARAM_VECTOR then
        return param.x, param.y
    end
    return object.channels(param.color)
end

local play_fields = {
    scale = "scale", flipX = "flip_x", flipY = "flip_y", layer = "layer", group = "group", timeScale = "time_scale",
    keepAlive = "keep_alive", ownFloor = "own_floor", periodTicks = "period_ticks", vx = "vx", vy = "vy",
    seed = object.flagged("seed", "has_seed"), color = object.colored("tint"),
    rotation = function(options, radians) options.rotation = math.deg(object.expect(radians, "number")) end,
    params = function(options, given)
        local list = {}
        for name, value in pairs(object.expect(given, "table")) do
            list[#list + 1] = params.fields(name, value)
        end
        object.point(options, "params", ffi.new("motes_param[?]", #list, list)).param_count = #list
    end,
}

function params.play_options(options)
    return object.fill(library.new("motes_play_options"), options, play_fields)
end

return params
