-- motes for LÖVE 11.3 or later. Put this folder anywhere in a game, and require it. docs/guides/love.md is its manual.
local ffi = require("ffi")
local here = (...):gsub("[./]init$", "") .. "."
local library = require(here .. "library")
local builtins = require(here .. "builtins")
local Effect = require(here .. "effect")
local object = require(here .. "object")

return object.declare({
    newWorld = require(here .. "world").new,
    newEffect = Effect.new,
    newBuiltinEffect = Effect.builtin,
    newWatcher = require(here .. "watcher").new,
    newBlur = require(here .. "blur").new,
    bake = require(here .. "bake"),
    getBuiltinNames = builtins.names,
    getBuiltinText = builtins.text,
    getPalette = builtins.palette,
    readPalette = builtins.read_palette,
    getVersion = function() return ffi.string(library.C.motes_version()) end,
    setLog = function(log) library.log = log or print end,
}, {
    newWorld = "table?", newEffect = "string|FileData table? table?", newBuiltinEffect = "string",
    newWatcher = "table? number? table?", newBlur = "Effect|table number?", bake = "Effect table?",
    getBuiltinText = "string", getPalette = "string", readPalette = "string|FileData", setLog = "function?",
})
