-- Keeps the game's textures alive for as long as a World has instances that are drawn with them, and no longer.
local library = require((...):match("(.*%.)") .. "library")
local C = library.C

local Loans = {}
Loans.__index = Loans

-- Its entries are lists of instances' handles, by the `textures` of their effect.
function Loans.new()
    return setmetatable({ entries = {} }, Loans)
end

local function live_among(world, instances)
    local live = {}
    for _, instance in ipairs(instances) do
        if C.motes_instance_is_alive(world, instance) then
            live[#live + 1] = instance
        end
    end
    live.room = 2 * #live + 16
    return live
end

-- `world` and `instance` are handles.
function Loans:add(world, instance, textures)
    if next(textures) then
        local instances = self.entries[textures]
        if not instances or #instances >= instances.room then
            instances = live_among(world, instances or {})
        end
        instances[#instances + 1], instances.ended = instance, nil
        self.entries[textures] = instances
    end
end

local stats = library.new("motes_world_stats")

-- The last moments of an instance are still drawn after it has finished, until the next tick.
function Loans:sweep(world)
    for textures, instances in pairs(self.entries) do
        while #instances > 0 and not C.motes_instance_is_alive(world, instances[#instances]) do
            instances[#instances] = nil
        end
        if #instances == 0 and C.motes_world_get_stats(world, stats) then
            instances.ended = instances.ended or tonumber(stats.ticks)
            if instances.ended ~= tonumber(stats.ticks) then
                self.entries[textures] = nil
            end
        end
    end
end

-- For a Snapshot, or from one. The world must be in the state that these loans are for.
function Loans:copy(world)
    local copy = Loans.new()
    for textures, instances in pairs(self.entries) do
        copy.entries[textures] = live_among(world, instances)
        copy.entries[textures].ended = instances.ended
    end
    return copy
end

return Loans
