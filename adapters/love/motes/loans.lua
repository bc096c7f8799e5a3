-- Keeps the game's textures and motions alive for as long as a World has instances that use them, and no longer.
local library = require((...):match("(.*%.)") .. "library")
local C = library.C

local Loans = {}
Loans.__index = Loans

-- The library knows each by a number, which is never given to another. These two tables keep none of them alive.
Loans.by_number = setmetatable({}, { __mode = "v" })
local numbers, latest_number = setmetatable({}, { __mode = "k" }), 0

function Loans.number_of(thing)
    if not numbers[thing] then
        latest_number = latest_number + 1
        numbers[thing], Loans.by_number[latest_number] = latest_number, thing
    end
    return numbers[thing]
end

-- Its entries are lists of instances' handles, by the `lent` of their effect.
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
function Loans:add(world, instance, lent)
    if next(lent) then
        local instances = self.entries[lent]
        if not instances or #instances >= instances.room then
            instances = live_among(world, instances or {})
        end
        instances[#instances + 1], instances.ended = instance, nil
        self.entries[lent] = instances
    end
end

local stats = library.new("motes_world_stats")

-- The last moments of an instance are still drawn after it has finished, until the next tick.
function Loans:sweep(world)
    for lent, instances in pairs(self.entries) do
        while #instances > 0 and not C.motes_instance_is_alive(world, instances[#instances]) do
            instances[#instances] = nil
        end
        if #instances == 0 and C.motes_world_get_stats(world, stats) then
            instances.ended = instances.ended or tonumber(stats.ticks)
            if instances.ended ~= tonumber(stats.ticks) then
                self.entries[lent] = nil
            end
        end
    end
end

-- For a Snapshot, or from one. The world must be in the state that these loans are for.
function Loans:copy(world)
    local copy = Loans.new()
    for lent, instances in pairs(self.entries) do
        copy.entries[lent] = live_among(world, instances)
        copy.entries[lent].ended = instances.ended
    end
    return copy
end

return Loans
