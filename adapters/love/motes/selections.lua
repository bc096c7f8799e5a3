-- The options that select particles, as `object.fill` writes them to a motes_selection.
local here = (...):match("(.*%.)")
local object = require(here .. "object")

local function layer_limit(field)
    return function(selection, layer)
        selection[field] = math.min(math.max(object.expect(layer, "number"), -2 ^ 30), 2 ^ 30)
    end
end

local common = {
    minLayer = layer_limit("min_layer"), maxLayer = layer_limit("max_layer"),
    group = object.flagged("group", "has_group"),
    instance = function(selection, instance)
        selection.instance, selection.has_instance = object.expect(instance, "Instance").handle, true
    end,
}

local selections = {}

-- Adds them to a call's own, and returns those.
function selections.fields_with(own)
    for name, field in pairs(common) do
        own[name] = field
    end
    return own
end

return selections
