-- The C library, declared from the copy of motes.h that lies beside this file.
local ffi = require("ffi")

local folder = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local header = assert(love.filesystem.read(folder .. "motes.h")):gsub("\\\r?\n", "")

-- LuaJIT has no preprocessor, and takes only integers as constants.
local function declare()
    local declarations = header:match('extern "C" {(.*)#ifdef __cplusplus')
    ffi.cdef((declarations:gsub("\n#[^\n]*", ""):gsub("MOTES_API ", ""):gsub("static const [^;]*;", "")))
end

if not pcall(ffi.typeof, "motes_world") then
    declare()
end
local C = require((...):match("(.*%.)") .. "binary")(folder)
-- `drops` counts the effects that the game has let go of, or that a Watcher has replaced. A
-- `deferred_error` is one that a motion has raised during the latest call.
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
    local errors = library.deferred_error
    library.deferred_error = nil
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

-- Raises whatever a call that has failed had to say, and logs the warnings of one that has not.
function library.required(has_succeeded)
    library.report(not has_succeeded and is_anything)
end

-- Passes on a new handle, which `destroy` frees when it is collected.
function library.owned(handle, destroy)
    ffi.gc(handle, destroy)
    library.required(handle.id ~= 0)
    return handle
end

-- Iterates over the strings that `call([handle], index)` gives.
function library.strings(call, handle)
    local index = -1
    return function()
        index = index + 1
        local text = handle and call(handle, index) or call(index)
        return text ~= nil and ffi.string(text) or nil
    end
end

return library
