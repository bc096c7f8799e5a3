-- motes for LÖVE 11.3 or later. Put this folder anywhere in a game, and require it. docs/guides/love.md is its manual.
local ffi = require("ffi")
local here = (...):gsub("[./]init$", "") .. "."
local library = require(here .. "library")
local effects = require(here .. "effect")
local object = require(here .. "object")

return object.declare({
    newWorld = require(here .. "world").new,
    newEffect = effects.newEffect,
    newBuiltinEffect = effects.newBuiltinEffect,
    getBuiltinNames = effects.getBuiltinNames,
    newWatcher = effects.newWatcher,
    newBlur = require(here .. "blur").new,
    getVersion = function() return ffi.string(library.C.motes_version()) end,
    setLog = function(log) library.log = log or print end,
}, {
    newWorld = "table?", newEffect = "string|FileData table? boolean?", newBuiltinEffect = "string",
    newWatcher = "table? number?", newBlur = "Effect number?", setLog = "function?",
})
