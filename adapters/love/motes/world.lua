-- The World: plays effects and moves them on.
local ffi = require("ffi")
local here = (...):match("(.*%.)")
local library = require(here .. "library")
local object = require(here .. "object")
local Instance = require(here .. "instance")
local Loans = require(here .. "loans")
local params = require(here .. "params")
local Renderer = require(here .. "renderer")
local selections = require(here .. "selections")
local C, checked = library.C, library.checked

local World = object.class("World", C.motes_world_destroy)
local Snapshot = object.class("Snapshot", C.motes_snapshot_destroy)

for name, maker in pairs(require(here .. "collider")) do
    World[name] = maker
end
for name, method in pairs(require(here .. "drawing")) do
    World[name] = method
end

local world_fields = {
    tickRate = "tick_rate", seed = "seed", maxCatchUp = "max_catch_up", maxParticles = "max_particles",
    maxInstances = "max_instances", maxEvents = "max_events", threads = "threads", reservedBytes = "reserved_bytes",
    pixelsPerUnit = "pixels_per_unit", yUp = "y_up",
}

function World.new(options)
    local def = object.fill(library.new("motes_world_def"), options, world_fields)
    local handle = checked(ffi.gc(C.motes_world_create(def), C.motes_world_destroy))
    -- The library only points to the game's textures and motions and to the cells of tile maps, so they are kept here.
    return setmetatable({
        handle = handle, def = def, renderer = Renderer.new(def), loans = Loans.new(), replacements = {},
        colliders = {}, instances = setmetatable({}, { __mode = "v" }),
    }, World)
end

function World:free()
    self.renderer:release()
end

local function check_threads(world, effect)
    if effect.has_motions and world.def.threads > 1 then
        library.fail("an Effect with motions needs a World with one thread, since Lua cannot be called from another")
    end
end

function World:play(effect, x, y, options)
    if type(x) == "table" and not y and not options then
        x, options = nil, x
    elseif (x == nil) ~= (y == nil) then
        library.fail("play needs both x and y, or neither")
    end
    local world, def = self.handle, params.play_options(options)
    check_threads(self, effect)
    if effect.handle and effect.is_empty then
        return Instance.of(self, ffi.new("motes_instance"))
    end
    local handle = C.motes_world_play(world, effect.handle, x or 0, y or 0, def)
    self.loans:add(world, handle, effect.lent)
    -- The library would play on without a bad parameter, but the game gets no Instance to end that with.
    local is_right, message = pcall(checked)
    if not is_right then
        C.motes_instance_kill(self.handle, handle)
        error(message, 0)
    end
    return Instance.of(self, handle)
end

-- Nothing says which instances those are, and a Snapshot may bring back more. So what the new effect needs is kept
-- until that is replaced in its turn.
function World:replace(old, new)
    local world = self.handle
    check_threads(self, new)
    C.motes_world_replace(world, old.handle, new.handle)
    self.replacements[object.key(old.handle)] = nil
    self.replacements[object.key(new.handle)] = next(new.lent) and new.lent
    checked()
end

function World:count_update()
    self.loans:sweep(self.handle)
    self.renderer:count_update(self.handle)
end

function World:update(dt)
    checked(C.motes_world_advance(self.handle, dt))
    self:count_update()
end

function World:step()
    checked(C.motes_world_step(self.handle))
    self:count_update()
end

for method, call in pairs({
    setWind = C.motes_world_set_wind, setQuality = C.motes_world_set_quality, getQuality = C.motes_world_get_quality,
    setGroupPaused = C.motes_group_set_paused, setGroupTimeScale = C.motes_group_set_time_scale,
    stopGroup = C.motes_group_stop, killGroup = C.motes_group_kill,
}) do
    World[method] = function(self, ...)
        return (checked(call(self.handle, ...)))
    end
end

function World:clear()
    checked(C.motes_world_clear(self.handle))
    self.colliders, self.loans = {}, Loans.new()
end

function World:getWind()
    local wind = ffi.new("float[2]")
    C.motes_world_get_wind(self.handle, wind, wind + 1)
    return wind[0], wind[1]
end

local function number(_, value) object.expect(value, "number") end
local blast_fields = selections.fields_with({ velocityX = number, velocityY = number })
local count_fields = selections.fields_with({ emitter = function(_, name) object.expect(name, "string") end })

function World:blast(x, y, radius, speed, options)
    local selection = object.fill(library.new("motes_selection"), options, blast_fields)
    local blast = library.new("motes_blast")
    blast.x, blast.y, blast.radius, blast.speed = x, y, radius, speed
    blast.velocity_x, blast.velocity_y = options and options.velocityX or 0, options and options.velocityY or 0
    checked(C.motes_world_blast(self.handle, blast, selection))
end

function World:getCountIn(x, y, width, height, options)
    local selection = object.fill(library.new("motes_selection"), options, count_fields)
    local box = ffi.new("motes_bounds", x, y, x + width, y + height)
    return tonumber((checked(C.motes_world_count_in(self.handle, box, selection, options and options.emitter))))
end

function World:shiftOrigin(x, y)
    checked(C.motes_world_shift_origin(self.handle, x, y))
    for _, collider in pairs(self.colliders) do
        local def = collider.def
        def.x, def.y, def.to_x, def.to_y = def.x - x, def.y - y, def.to_x - x, def.to_y - y
    end
end

function World:getStats()
    local stats = library.new("motes_world_stats")
    C.motes_world_get_stats(self.handle, stats)
    return {
        ticks = tonumber(stats.ticks), instances = tonumber(stats.instances), particles = tonumber(stats.particles),
        births = tonumber(stats.births), droppedBirths = tonumber(stats.dropped_births),
        droppedEvents = tonumber(stats.dropped_events), droppedInstances = tonumber(stats.dropped_instances),
        bytes = tonumber(stats.bytes), peakBytes = tonumber(stats.peak_bytes),
    }
end

function World:startProfile()
    C.motes_world_start_profile(self.handle)
end

function World:stopProfile()
    C.motes_world_stop_profile(self.handle)
end

function World:getProfile(effect)
    local it = library.new("motes_profile")
    if effect then
        library.checked(C.motes_world_get_effect_profile(self.handle, effect.handle, it))
    else
        C.motes_world_get_profile(self.handle, it)
    end
    return {
        ticks = tonumber(it.ticks), particles = tonumber(it.particles), play = it.play, move = it.move,
        events = it.events, spawn = it.spawn, upkeep = it.upkeep, draw = it.draw,
        total = it.play + it.move + it.events + it.spawn + it.upkeep + it.draw,
    }
end

function World:getCount()
    return self:getStats().particles
end

function World:getHash()
    return bit.tohex(C.motes_world_get_hash(self.handle))
end

function World:getFinished()
    local list, handle = {}, C.motes_world_get_finished(self.handle, 0)
    while handle.id ~= 0 do
        list[#list + 1] = Instance.of(self, handle)
        handle = C.motes_world_get_finished(self.handle, #list)
    end
    return list
end

local event_types = {
    [C.MOTES_EVENT_HIT] = "hit", [C.MOTES_EVENT_DEATH] = "death", [C.MOTES_EVENT_ARRIVAL] = "arrival",
}

local function event_of(world, event)
    local collider = world.colliders[object.key(event.collider)]
    local is_hit = event.type == C.MOTES_EVENT_HIT
    local is_on_tile = collider and collider.def.type == C.MOTES_COLLIDER_TILE_GRID or nil
    return {
        type = event_types[event.type], instance = Instance.of(world, event.instance),
        emitter = ffi.string(event.emitter), id = event.id, x = event.x, y = event.y, vx = event.vx, vy = event.vy,
        color = { object.channels(event.color) },
        nx = is_hit and event.normal_x or nil, ny = is_hit and event.normal_y or nil, collider = collider,
        column = is_on_tile and event.column + 1, row = is_on_tile and event.row + 1,
    }
end

function World:getEvents()
    local list, event = {}, library.new("motes_event")
    while C.motes_world_get_event(self.handle, #list, event) do
        list[#list + 1] = event_of(self, event)
    end
    return list
end

function World:save(snapshot)
    snapshot = snapshot or
        setmetatable({ handle = library.owned(C.motes_snapshot_create(), C.motes_snapshot_destroy) }, Snapshot)
    checked(C.motes_world_save(self.handle, snapshot.handle))
    snapshot.world, snapshot.colliders, snapshot.loans = self, {}, self.loans:copy(self.handle)
    snapshot.replacements = object.merge({}, self.replacements)
    for _, collider in pairs(self.colliders) do
        snapshot.colliders[collider] = ffi.new("motes_collider_def", collider.def)
    end
    return snapshot
end

function World:restore(snapshot)
    local handle = snapshot.handle
    if snapshot.world ~= self then
        library.fail("a Snapshot can only be restored to the World that saved it")
    end
    checked(C.motes_world_restore(self.handle, handle))
    self.colliders, self.loans = {}, snapshot.loans:copy(self.handle)
    object.merge(self.replacements, snapshot.replacements)
    for collider, saved in pairs(snapshot.colliders) do
        collider.def = ffi.new("motes_collider_def", saved)
        self.colliders[object.key(collider.handle)] = collider
    end
end

return object.declare(World, {
    play = "Effect number|table? number? table?", update = "number", step = "", clear = "",
    draw = "table?", sort = "table?", drawUpTo = "number?", clearTrails = "", replace = "Effect Effect",
    getEvents = "", getFinished = "", getStats = "", getCount = "", getHash = "",
    startProfile = "", stopProfile = "", getProfile = "Effect?", save = "Snapshot?", restore = "Snapshot",
    addPlane = "number number number number", addRectangle = "number number number number number?",
    addCircle = "number number number", addSegment = "number number number number number?",
    addPolygon = "table number?", addChain = "table boolean? boolean? number?",
    addTileMap = "table number number? table?", setWind = "number number", getWind = "", setQuality = "number",
    getQuality = "", shiftOrigin = "number number", setGroupPaused = "number boolean",
    setGroupTimeScale = "number number", stopGroup = "number", killGroup = "number",
    blast = "number number number number table?", getCountIn = "number number number number table?",
})
