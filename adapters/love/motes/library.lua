-- The C library, declared from the copy of motes.h that lies beside this file.
local ffi = require("ffi")

local folder = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local header = assert(love.filesystem.read(folder .. "motes.h")):gsub("\\\r?\n", "")

-- LuaJIT has no preprocessor, and takes only integers as constants.
local function declare()
    local declarations = header:match('extern "C" {(.*)#ifdef __cplusplus')
    ffi.cdef((declarations:gsub("\n#[^\n]*", ""):gsub("MOTES_API ", ""):gsub("static const [^;]*;", "")))
end

-- The system cannot load a library from inside a .love file, so that one is first copied to the save directory.
local function open()
    local name = ({ Windows = "motes_c.dll", OSX = "libmotes_c.dylib" })[ffi.os] or "libmotes_c.so"
    local home = love.filesystem.getRealDirectory(folder .. name)
    local is_open, library = pcall(ffi.load, home and home .. "/" .. folder .. name or "motes_c")
    if not is_open and home then
        local bytes = assert(love.filesystem.read(folder .. name))
        local copy = love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. "-" .. name
        if not love.filesystem.getInfo(copy) or love.filesystem.read(copy) ~= bytes then
            assert(love.filesystem.write(copy, bytes))
        end
        is_open, library = pcall(ffi.load, love.filesystem.getSaveDirectory() .. "/" .. copy)
    end
    if not is_open then
        error(("motes needs %s%s, built for %s on %s: %s"):format(folder, name, ffi.os, ffi.arch, library), 0)
    end
    return library
end

if not pcall(ffi.typeof, "motes_world") then
    declare()
end
local C = open()
-- `drops` counts the effects that the game has let go of, or that a Watcher has replaced.
local library = { C = C, log = print, drops = 0 }

-- Each MOTES_..._INIT reads as a Lua table.
local defaults = {}
local constants = setmetatable({ NULL = ffi.cast("void*", 0), INT32_MIN = -2 ^ 31, INT32_MAX = 2 ^ 31 - 1 },
                               { __index = C })
for struct, fields in header:gmatch("_INIT%s+{ sizeof%(([%w_]+)%)([^\r\n]*)") do
    local values = setfenv(loadstring("return { " .. ffi.sizeof(struct) .. fields), constants)()
    defaults[struct] = ffi.new(struct, values)
end

-- A struct with its defaults.
function library.new(struct)
    return ffi.new(struct, defaults[struct])
end

-- Raises an error at the line of the game's that called into this module.
function library.fail(message)
    local level = 2
    repeat
        level = level + 1
        local caller = debug.getinfo(level, "S")
    until not caller or caller.what ~= "C" and caller.source:sub(2, #folder + 1) ~= folder
    error(message, level)
end

-- Takes the diagnostics that are waiting. Those that `is_fatal` picks are raised, and the others logged.
function library.report(is_fatal)
    local errors
    local diagnostic = C.motes_next_diagnostic()
    while diagnostic ~= nil do
        local text = ffi.string(diagnostic.text)
        if is_fatal and not diagnostic.is_warning and is_fatal(diagnostic.problem) then
            errors = errors and errors .. "\n" .. text or text
        else
            library.log(text)
        end
        diagnostic = C.motes_next_diagnostic()
    end
    if errors then
        library.fail(errors)
    end
end

local function is_a_mistake(problem)
    return problem ~= C.MOTES_PROBLEM_BUDGET_FULL and problem ~= C.MOTES_PROBLEM_TOO_LARGE and
        problem ~= C.MOTES_PROBLEM_OUT_OF_MEMORY
end

-- Passes on the result of a C call. A mistake in it is raised, but a full budget must not stop a game.
function library.checked(result)
    library.report(is_a_mistake)
    return result
end

local function is_anything()
    return true
end

-- Passes on a new handle, which `destroy` frees when it is collected.
function library.owned(handle, destroy)
    library.report(handle.id == 0 and is_anything)
    return ffi.gc(handle, destroy)
end

return library
