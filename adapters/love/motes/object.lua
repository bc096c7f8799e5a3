-- Classes that behave as LÖVE's do, and the arguments that their methods share.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local C = library.C

local object = {}

-- The fields of a released object are gone, so a method that reads its handle comes here.
local function released(class)
    return {
        __index = function(_, key)
            if key == "handle" then
                library.fail("Cannot use object after it has been released.")
            end
            return class[key]
        end,
    }
end

-- With `destroy`, each object owns its `handle`. A class may define `free` for what else it owns.
function object.class(name, destroy)
    local class = {}
    class.__index = class
    class.__tostring = function(self) return ("%s: %p"):format(name, self) end

    function class.type() return name end
    function class.typeOf(_, other) return other == name or other == "Object" end

    if destroy then
        local after_release = released(class)
        function class:release()
            if not rawget(self, "handle") then
                return false
            end
            if class.free then
                self:free()
            end
            destroy(ffi.gc(self.handle, nil))
            for key in pairs(self) do
                self[key] = nil
            end
            setmetatable(self, after_release)
            return true
        end
    end
    return class
end

function object.is(value, name)
    return (type(value) == "table" or type(value) == "userdata") and value.typeOf ~= nil and value:typeOf(name)
end

-- `kind` is the name of a Lua type or of a class.
function object.expect(value, kind)
    if type(value) ~= kind and not object.is(value, kind) then
        library.fail(("%s expected, got %s"):format(kind, type(value)))
    end
    return value
end

-- Returns the function with a check of its arguments. `signature` names their kinds, as "Effect number|string table?".
local function with_check(name, call, signature, class)
    local wanted = {}
    for kinds, optional in signature:gmatch("([%w|]+)(%??)") do
        local argument = { text = kinds:gsub("|", " or "), ["nil"] = optional ~= "" }
        for kind in kinds:gmatch("%w+") do
            argument[kind] = true
        end
        wanted[#wanted + 1] = argument
    end
    local skipped = class and 1 or 0
    return function(...)
        if class and not object.is((...), class) then
            library.fail(("%s is a method of a %s: call it with a colon"):format(name, class))
        end
        for i = 1, math.max(#wanted, select("#", ...) - skipped) do
            local value, argument = select(i + skipped, ...), wanted[i]
            if not argument and value ~= nil then
                library.fail(("too many arguments to '%s' (it takes %d)"):format(name, #wanted))
            elseif argument and not argument[type(value)] then
                local kind = object.is(value, "Object") and value:type() or type(value)
                if not argument[kind] then
                    local message = "bad argument #%d to '%s' (%s expected, got %s)"
                    library.fail(message:format(i, name, argument.text, kind))
                end
            end
        end
        return call(...)
    end
end

-- Gives each function of a class or module the check of its signature.
function object.declare(functions, signatures)
    for name, signature in pairs(signatures) do
        functions[name] = with_check(name, assert(functions[name]), signature, functions.type and functions.type())
    end
    return functions
end

-- Sets each field of a table on another, or on a struct, and returns that.
function object.merge(into, from)
    for key, value in pairs(from) do
        into[key] = value
    end
    return into
end

-- From { r, g, b, a } or the four apart, each from 0 to 1.
function object.color(r, g, b, a)
    if type(r) == "table" then
        r, g, b, a = unpack(r)
    end
    local function byte(channel)
        if type(channel) ~= "number" then
            library.fail("a color needs red, green and blue, as numbers from 0 to 1")
        end
        return math.floor(math.min(math.max(channel, 0), 1) * 255 + 0.5)
    end
    return ffi.new("motes_color", byte(r), byte(g), byte(b), byte(a or 1))
end

-- The four of a motes_color, each from 0 to 1.
function object.channels(color)
    return color.r / 255, color.g / 255, color.b / 255, color.a / 255
end

-- LÖVE's names for the library's.
object.blend_modes = {
    [C.MOTES_BLEND_NORMAL] = "alpha", [C.MOTES_BLEND_ADD] = "add", [C.MOTES_BLEND_MULTIPLY] = "multiply",
    [C.MOTES_BLEND_SCREEN] = "screen", [C.MOTES_BLEND_SUBTRACT] = "subtract",
}

local pointed_to = setmetatable({}, { __mode = "k" })

-- Sets a pointer in a struct, and keeps its target alive for as long as the struct, which the pointer alone would not.
function object.point(struct, field, target)
    pointed_to[struct] = pointed_to[struct] or {}
    pointed_to[struct][field], struct[field] = target, target
    return struct
end

-- Fills a struct from a table of options. Each of `fields` is a field's name, or a function of the struct and a value.
function object.fill(struct, options, fields)
    for key, value in pairs(options or {}) do
        local field = fields[key]
        if type(field) == "string" then
            local kind = type(struct[field]) == "boolean" and "boolean" or "number"
            if type(value) ~= kind then
                library.fail(("the option %s cannot be a %s"):format(key, type(value)))
            end
            struct[field] = value
            -- A whole number that overflows, or has a fraction, would become another.
            local is_kept = kind == "boolean" or math.abs(tonumber(struct[field]) - value) <= math.abs(value) * 1e-6
            if not is_kept or value == math.huge or value == -math.huge then
                library.fail(("the option %s cannot be %s"):format(key, value))
            end
        elseif field then
            field(struct, value)
        else
            local names = {}
            for name in pairs(fields) do
                names[#names + 1] = name
            end
            table.sort(names)
            library.fail(("Invalid option '%s', expected one of: %s"):format(tostring(key), table.concat(names, ", ")))
        end
    end
    return struct
end

-- For `fill`: sets a field and the flag that says it is set.
function object.flagged(field, flag)
    local fields = { [field] = field }
    return function(struct, value)
        object.fill(struct, { [field] = value }, fields)[flag] = true
    end
end

-- For `fill`: sets a color.
function object.colored(field)
    return function(struct, color) struct[field] = object.color(color) end
end

-- For `fill`: sets an array of colors, and its length.
function object.colors(field, count)
    return function(struct, list)
        local colors = ffi.new("motes_color[?]", #object.expect(list, "table"))
        for i = 1, #list do
            colors[i - 1] = object.color(list[i])
        end
        object.point(struct, field, colors)[count] = #list
    end
end

-- Stands for a handle as the key of a table.
function object.key(handle)
    return ffi.string(handle, ffi.sizeof(handle))
end

-- The part of a picture that a Quad shows. A Quad may measure the picture in units of its own.
function object.viewport(picture, quad)
    local x, y, width, height = quad:getViewport()
    local whole_width, whole_height = quad:getTextureDimensions()
    local across, down = picture:getWidth() / whole_width, picture:getHeight() / whole_height
    local function round(number) return math.floor(number + 0.5) end
    return round(x * across), round(y * down), round(width * across), round(height * down)
end

-- The pixels of an ImageData, or of a Quad of it, with their width, height and row length.
function object.pixels(image, quad)
    if image:getFormat() ~= "rgba8" then
        library.fail("an ImageData must have the format rgba8")
    end
    local x, y, width, height = 0, 0, image:getDimensions()
    if quad then
        x, y, width, height = object.viewport(image, quad)
    end
    if x < 0 or y < 0 or x + width > image:getWidth() or y + height > image:getHeight() then
        library.fail("the Quad is not inside the ImageData")
    end
    local first = ffi.cast("motes_color*", image:getFFIPointer()) + y * image:getWidth() + x
    return first, width, height, image:getWidth()
end

return object
