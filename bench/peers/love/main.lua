-- The fountain on LOVE's ParticleSystem. Prints the live particles, and the microseconds that the median frame takes to
-- update them and fill their vertices. Run it on a driver that draws nothing, or that is timed too.
local DT = 1 / 60

local function make_fountain(live)
    local system = love.graphics.newParticleSystem(love.graphics.newImage(love.image.newImageData(16, 16)), 1.1 * live)
    system:setEmissionRate(live / 1.5)
    system:setParticleLifetime(1, 2)
    system:setSpeed(50, 250)
    system:setSpread(2 * math.pi)
    system:setLinearAcceleration(0, 200)
    system:setLinearDamping(0.5)
    system:setRotation(0, 2 * math.pi)
    system:setSpin(-3, 3)
    system:setSpinVariation(1)
    system:setSizes(0.25, 1, 0.125)
    system:setColors({ 1, 1, 0.5, 1 }, { 1, 0.5, 0, 0.8 }, { 0.5, 0, 0, 0 })
    return system
end

function love.errorhandler(message)
    io.stderr:write(tostring(message), "\n")
    os.exit(1)
end

function love.load(arguments)
    local fountain = make_fountain(tonumber(arguments[1]))
    for _ = 1, 300 do -- Until its list is as shuffled as it is in a game.
        fountain:update(DT)
    end
    local times = {}
    for frame = 1, 61 do
        local start = love.timer.getTime()
        fountain:update(DT)
        love.graphics.draw(fountain)
        times[frame] = love.timer.getTime() - start
        assert(love.graphics.getStats().drawcalls > 0, "the fountain was not drawn")
        love.graphics.present()
    end
    table.sort(times)
    print(string.format("RESULT %d %.0f", fountain:getCount(), times[31] * 1e6))
    love.event.quit()
end
