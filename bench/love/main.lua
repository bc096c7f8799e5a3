-- Times a scene on the motes module, with the JIT on and off in turns. Prints its live particles, and then the
-- milliseconds of the processor that the median frame takes, on and off, for each round.
local motes = require("motes")
local DT = 1 / 60

local function between(low, high)
    return low + (high - low) * love.math.random()
end

local function circle(actors, frame)
    for _, actor in ipairs(actors) do
        local angle = actor.phase + frame / 40
        actor.instance:moveTo(actor.x + 40 * math.cos(angle), actor.y + 40 * math.sin(angle))
    end
end

local function play_anywhere(world, effect, params)
    local x, y = between(-900, 900), between(-500, 300)
    local options = { rotation = between(0, 2 * math.pi), scale = between(0.7, 1.4), params = params }
    return { instance = world:play(effect, x, y, options), x = x, y = y, phase = between(0, 6) }
end

-- Each fills a World, and returns what the game does in a frame.
local scenes = {}

function scenes.fountain(world)
    world:play(motes.newEffect("fountain.toml"), 0, -200, { params = { rate = 100000 / 1.5 } })
    return function() end
end

function scenes.small(world)
    local effect, actors = motes.newEffect("fountain.toml"), {}
    for i = 1, 2000 do
        actors[i] = play_anywhere(world, effect, { rate = 50 / 1.5 })
    end
    return function(frame) circle(actors, frame) end
end

function scenes.battle(world)
    local endless, one_shots, actors, trial = {}, {}, {}, motes.newWorld()
    for _, file in ipairs(love.filesystem.getDirectoryItems("battle")) do
        local effect = motes.newEffect("battle/" .. file)
        table.insert(trial:play(effect):getTiming().endless and endless or one_shots, effect)
    end
    for i = 1, 300 do
        local actor = play_anywhere(world, endless[i % #endless + 1])
        actors[#actors + 1] = love.math.random() < 0.5 and actor or nil
    end
    return function(frame)
        circle(actors, frame)
        for _ = 1, 10 do
            play_anywhere(world, one_shots[love.math.random(#one_shots)])
        end
    end
end

function love.errorhandler(message)
    io.stderr:write(tostring(message), "\n")
    os.exit(1)
end

function love.load(arguments)
    love.math.setRandomSeed(1)
    local world, frames = motes.newWorld(), 0
    local play, shader = scenes[arguments[1]](world), nil
    if os.getenv("DRAWING") == "shader" then
        shader = love.graphics.newShader("vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c * Texel(t, u); }")
    end
    assert(love.graphics.isGammaCorrect() == (os.getenv("DRAWING") == "gammacorrect"), "no gamma correction")

    local function median_of(count)
        local times = {}
        for i = 1, count do
            local start = os.clock()
            frames = frames + 1
            play(frames)
            world:update(DT)
            love.graphics.origin()
            love.graphics.translate(960, 540)
            love.graphics.setShader(shader)
            world:draw({ blur = false })
            times[i] = os.clock() - start
            assert(frames < 120 or love.graphics.getStats().drawcalls >= 3, "it was not drawn")
            love.graphics.present()
        end
        table.sort(times)
        return times[math.ceil(count / 2)] * 1000
    end

    median_of(240)
    local results = {}
    for _ = 1, tonumber(arguments[2]) do
        jit.on()
        median_of(30) -- For it to compile again.
        results[#results + 1] = median_of(21)
        jit.off()
        jit.flush()
        results[#results + 1] = median_of(21)
    end
    print(("RESULT %d %s"):format(world:getCount(), table.concat(results, " ")))
    love.event.quit()
end
