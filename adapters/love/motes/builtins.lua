-- The gallery's effect files, and palettes.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local object = require((...):match("(.*%.)") .. "object")
local C = library.C

local builtins = {}

function builtins.names()
    local names = {}
    for name in library.strings(C.motes_builtin_effect_name) do
        names[#names + 1] = name
    end
    return names
end

function builtins.text(name)
    return ffi.string(library.checked(C.motes_builtin_effect_text(name)))
end

local function list_of(colors, count)
    local list = {}
    for i = 1, tonumber(count) do
        list[i] = { object.channels(colors[i - 1]) }
    end
    return list
end

function builtins.palette(name)
    local count = ffi.new("size_t[1]")
    local colors = C.motes_named_palette(name, count)
    return colors ~= nil and list_of(colors, count[0]) or nil
end

function builtins.read_palette(file)
    local bytes, problem
    if type(file) == "string" then
        bytes, problem = love.filesystem.read(file)
    else
        bytes = file:getString()
    end
    local colors = ffi.new("motes_color[256]")
    local count = C.motes_parse_palette(bytes or library.fail(problem), #bytes, colors, 256)
    library.required(count > 0)
    return list_of(colors, count)
end

return builtins
