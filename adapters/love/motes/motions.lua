-- Custom motions: the game's own functions, which the library calls with the arrays of some particles.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local Loans = require((...):match("(.*%.)") .. "loans")

local arrays = { "x", "y", "vx", "vy", "life", "age", "dt", "random" }
local particles = { data = {} } -- Its arrays count from 1.

-- An error must not unwind through the library, so it waits until that has returned.
local function run(block, context)
    if library.deferred_error then
        return
    end
    particles.count = tonumber(block.count)
    for _, name in ipairs(arrays) do
        particles[name] = block[name] - 1
    end
    for i = 1, 4 do
        particles.data[i] = block.data[i - 1] - 1
    end
    local is_right, message = pcall(Loans.by_number[tonumber(ffi.cast("uintptr_t", context))], particles)
    if not is_right then
        library.deferred_error = tostring(message)
    end
end

local callback -- LuaJIT has few, and never collects one. So all motions share this.

-- The caller must keep `motion` alive. `loader` is a handle.
local function add(loader, name, motion)
    if not callback then
        local is_made, made = pcall(ffi.cast, "motes_motion_function*", run)
        callback = is_made and made or library.fail("motions need FFI callbacks, and this system has none: " .. made)
    end
    library.C.motes_loader_add_motion(loader, name, callback, ffi.cast("void*", Loans.number_of(motion)))
end

return { add = add }
