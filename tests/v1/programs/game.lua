-- Every function of the LÖVE module.
local motes = require("lib.motes")
local cases = {}

local text = [=[
params = { v = 60, c = "#f00" }
[[emitter]]
name = "dart"
bursts = [{ count = 1 }]
life = 9
speed = "$v"
direction = 0
color = "$c"
draw = "sprite"
sprite = "dot"
size = 4
collision = { type = "die" }
events = { hit = true }
]=]
local dot = love.image.newImageData(1, 1)
dot:setPixel(0, 0, 1, 1, 1, 1)

local function dart()
    return motes.newEffect(love.filesystem.newFileData(text, "dart.toml"), { dot = dot })
end

local function is_about(value, wanted)
    return math.abs(value - wanted) < 0.05
end

function cases.instances_are_steered()
    local world = motes.newWorld({
        tickRate = 50, seed = 1, maxParticles = 9, maxInstances = 1, maxEvents = 9, maxCatchUp = 2, threads = 2,
    })
    local one = world:play(dart(), 1, 2, {
        rotation = math.pi / 2, scale = 1, flipX = false, flipY = false, color = { 1, 1, 1 }, layer = 0, group = 3,
        timeScale = 1, seed = 5, keepAlive = true, ownFloor = false, periodTicks = 0, params = { v = 10 },
    })
    world:update(1)
    local _, top, _, bottom = one:getBoundingBox()
    assert(top > 2 and top < 12 and bottom > 12 and is_about(one:tell(), 1) and one:getCount("dart") == 1)
    assert(world:getCount() == 1 and world:getStats().ticks == 50)
    local heard
    motes.setLog(function(line) heard = line end)
    assert(not world:play(dart()):isAlive() and heard)
    motes.setLog()

    local snapshot, hash = world:save(), world:getHash()
    one:moveTo(0, 0)
    one:setPosition(100, 0)
    one:setRotation(0)
    one:setScale(2)
    one:setFlip(true, false)
    one:setColor(1, 1, 1, 1)
    one:setLayer(1)
    one:setGroup(4)
    one:setTimeScale(2)
    one:setPaused(false)
    one:setEmitting(true)
    one:setParam("v", 20)
    one:setParam("c", 0, 1, 0)
    world:setGroupPaused(4, false)
    world:setGroupTimeScale(4, 0.5)
    world:shiftOrigin(20, 0)
    one:seek(2)
    local left, _, right = one:getBoundingBox()
    assert(left < 0 and right > 0 and right < 20)
    world:restore(snapshot)
    assert(world:getHash() == hash)

    local particle = { x = 1, y = 1, vx = 0, vy = 0, life = 1, size = 1, rotation = 0, color = { 1, 1, 1 } }
    assert(one:emitParticle("dart", particle))
    assert(one:shatter("dart", dot) == 1)
    world:setWind(3, 4)
    world:setQuality(0.5)
    assert(world:getWind() == 3 and world:getQuality() == 0.5)
    one:stop()
    world:stopGroup(3)
    world:killGroup(3)
    one:kill()
    world:step()
    assert(world:getFinished()[1] == one and snapshot:release() and world:release())
end

function cases.colliders_are_hit()
    for _, add in ipairs({
        function(world) return world:addPlane(20, 0, -1, 0) end,
        function(world) return world:addCircle(25, 0, 5) end,
        function(world) return world:addSegment(21, -9, 21, 9, 1) end,
        function(world)
            local box = world:addRectangle(25, 0, 99, 10, 0)
            box:setRotation(math.pi / 2)
            return box
        end,
        function(world)
            local map = world:addTileMap({ { 0, 0 } }, 10, 10, { [7] = "solid" })
            map:setTile(2, 1, 7)
            map:setPosition(10, -5)
            return map
        end,
    }) do
        local world = motes.newWorld()
        local wall, instance = add(world), world:play(dart())
        wall:setCategoryBits(3)
        world:update(0.5)
        local hit = world:getEvents()[1]
        assert(hit.type == "hit" and hit.instance == instance and hit.collider == wall and hit.emitter == "dart")
        assert(is_about(hit.x, 20) and is_about(hit.y, 0) and is_about(hit.vx, 60) and is_about(hit.vy, 0))
        assert(is_about(hit.nx, -1) and is_about(hit.ny, 0) and hit.color[1] == 1 and hit.id == 0)
        assert((hit.column or 2) == 2 and (hit.row or 1) == 1 and wall:getPosition() >= 10)
        wall:remove()
    end
end

function cases.effects_are_watched_and_drawn()
    assert(#motes.getBuiltinNames() >= 40 and motes.getVersion():match("^%d+%.%d+%.%d+$"))
    love.filesystem.write("dart.toml", text)
    local world, watcher = motes.newWorld(), motes.newWatcher({ dot = love.graphics.newImage(dot) }, 0)
    local instance = world:play(watcher:getEffect("dart.toml"), 8, 8)
    watcher:update(world)
    world:step()
    local canvas, blur = love.graphics.newCanvas(16, 16), motes.newBlur(motes.newBuiltinEffect("fire"), 5000)
    canvas:renderTo(function()
        world:draw({ minLayer = 0, maxLayer = 0, group = 0, instance = instance, betweenTicks = 1, snap = true })
    end)
    local r, g, _, a = canvas:newImageData():getPixel(9, 8)
    assert(r == 1 and g == 0 and a == 1)
    canvas:renderTo(function() world:draw({ blur = blur }) end)
    blur:clear()
    assert(blur:release() and watcher:release())
end

return cases
