-- Hot reload. The library's own watcher reads through a callback, which iOS does not allow.
local here = (...):match("(.*%.)")
local Effect = require(here .. "effect")
local library = require(here .. "library")
local Loader = require(here .. "loader")
local object = require(here .. "object")
local C = library.C

local Watcher = object.class("Watcher", C.motes_loader_destroy)

-- Each of its `watched`, by path, has the last good `effect` and the `files` that the latest load read.
function Watcher.new(sprites, interval, options)
    local loader = Loader.new(sprites, options)
    return setmetatable({
        handle = loader.handle, loader = loader, watched = {}, interval = interval or 0.25,
        last_look = require("love.timer").getTime(),
    }, Watcher)
end

function Watcher:free()
    for _, watched in pairs(self.watched) do
        watched.effect:release()
    end
end

-- Returns the new version, or logs why there is none.
local function load(watcher, path, watched, files)
    local handle
    handle, watched.files = watcher.loader:load(path, files)
    library.report()
    return handle.id ~= 0 and Effect.of(handle, watcher.loader)
end

-- Stands for a file that has yet to load. A World does not play it.
local function empty_effect()
    local effect = Effect.new(love.filesystem.newFileData("[[emitter]]\nrate = 0", "empty.toml"))
    effect.is_empty = true
    return effect
end

-- The game gets an Effect that stands for whichever version is the latest. To release it only ends that.
local following = {
    __index = function(follower, key) return follower.watched.effect[key] end, __tostring = Effect.__tostring,
}

local function stop_following(follower)
    local was_following = not follower.is_released
    follower.watched, follower.is_released = { effect = empty_effect() }, true
    follower.watched.effect:release()
    return was_following
end

function Watcher:getEffect(path)
    local watched = self.handle and self.watched[path]
    if not watched then
        watched = {}
        watched.effect = load(self, path, watched, Loader.files()) or empty_effect()
        self.watched[path] = watched
    end
    return setmetatable({ watched = watched, release = stop_following }, following)
end

local function has_changed(watched, files)
    for path, bytes in pairs(watched.files) do
        if files[path] ~= bytes then
            return true
        end
    end
    return false
end

function Watcher:update(...)
    local worlds = object.expect(self, "Watcher").handle and { ... }
    for i = 1, select("#", ...) do
        assert(object.expect(worlds[i], "World").handle)
    end
    local now = require("love.timer").getTime()
    if now - self.last_look < self.interval then
        return 0
    end
    self.last_look = now
    local files, count = Loader.files(), 0
    for path, watched in pairs(self.watched) do
        local old, new = watched.effect, has_changed(watched, files) and load(self, path, watched, files)
        if new then
            watched.effect, count = new, count + 1
            for _, world in ipairs(worlds) do
                world:replace(old, new)
            end
            old:release()
        end
    end
    return count
end

return object.declare(Watcher, { getEffect = "string" })
