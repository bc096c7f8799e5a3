-- The fountain in LOVE: on its own ParticleSystem or, if MOTES_EFFECT holds its text, on the motes module. Prints the
-- live particles, and the microseconds that the median frame takes to update and draw them. Run it on a driver that
-- draws nothing, or that is timed too.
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
    return system, love.graphics.draw
end

local function play_fountain(live, text)
    local motes = require("motes")
    local world = motes.newWorld()
    local effect = motes.newEffect(love.filesystem.newFileData(text, "fountain.toml"))
    world:play(effect, 0, 0, { params = { rate = live / 1.5 } })
    return world, world.draw
end

function love.errorhandler(message)
    io.stderr:write(tostring(message), "\n")
    os.exit(1)
end

function love.load(arguments)
    local text = os.getenv("MOTES_EFFECT")
    local fountain, draw = (text and play_fountain or make_fountain)(tonumber(arguments[1]), text)
    for _ = 1, 300 do -- Until its list is as shuffled as it is in a game.
        fountain:update(DT)
    end
    local times = {}
    for frame = 1, 61 do
        local start = love.timer.getTime()
        fountain:update(DT)
        love.graphics.origin()
        love.graphics.translate(512, 384) -- All of it is in view.
        draw(fountain)
        times[frame] = love.timer.getTime() - start
        -- motes culls, and draws 16,384 particles to a call.
        local least_calls = text and math.ceil(0.99 * fountain:getCount() / 16384) or 1
        assert(love.graphics.getStats().drawcalls >= least_calls, "the fountain was not drawn")
        love.graphics.present()
    end
    table.sort(times)
    print(string.format("RESULT %d %.0f", fountain:getCount(), times[31] * 1e6))
    love.event.quit()
end
