-- The game's own motions.
local motes = require("lib.motes")
local support = require("support")
local equal, fails, run = support.equal, support.fails, support.run

local function moved(options)
    local text = "[[emitter]]\nname = 'it'\nrate = 0\nlife = 99\nspeed = 0\nmotion = 'mine'"
    return motes.newEffect(love.filesystem.newFileData(text, "moved.toml"), nil, options)
end

local function shown(world)
    return support.lit(support.picture(function() world:draw() end))
end

local cases = {}

function cases.a_motion_moves_and_kills_particles_and_lasts_as_long_as_they_do()
    local world, speed = motes.newWorld(), 60
    local watch = setmetatable({ function(particles)
        for i = 1, particles.count do
            particles.vx[i], particles.y[i] = speed, particles.data[4][i]
            particles.life[i] = particles.age[i] > 1 and 0 or particles.life[i]
        end
    end }, { __mode = "v" })
    local it = world:play(moved({ motions = { mine = watch[1] } }), { keepAlive = true })
    it:emitParticle("it", { x = 10.5, y = 0, data = { 0, 0, 0, 20 } })
    it:emitParticle("it", { x = 30.5, y = 0, data = { 0, 0, 0, 50 } })
    support.collect()
    equal(shown(run(world, 10)), "20 20 41 51")
    for _ = 1, 500 do -- Often enough for the JIT to try to compile it.
        it:emitParticle("it")
        world:update(1 / 60)
    end
    it:stop()
    equal(run(world, 70):getCount(), 0)
    support.collect()
    equal(watch[1], nil)
    fails("up to four", it.emitParticle, it, "it", { data = { 1, 2, 3, 4, 5 } })
end

function cases.the_manuals_motion_sways()
    love.filesystem.write("leaves.toml", "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\nspeed = 0\nmotion = 'sway'")
    local snippet = loadstring(love.filesystem.read("manual_motion.lua") .. "return leaves")
    local world = motes.newWorld()
    world:play(setfenv(snippet, { motes = motes, math = math })(), 20, 20)
    equal(shown(run(world, 24)), "27 20 28 21") -- It swings 30 / 4 to the right.
end

function cases.an_error_in_a_motion_is_raised_by_the_call_that_ran_it()
    local world = motes.newWorld()
    local motion = function() error("out of fuel") end
    local it = world:play(moved({ motions = { mine = function() motion() end } }), { keepAlive = true })
    it:emitParticle("it")
    fails("out of fuel", world.step, world)
    motion = function() world:step() end
    fails("during another call", world.step, world)
    motion = function() end
    equal(run(world, 1):getCount(), 1)
end

function cases.motions_are_refused_with_threads_and_can_be_optional()
    local world, effect = motes.newWorld({ threads = 2 }), moved({ motions = { mine = print } })
    fails("one thread", world.play, world, effect)
    fails("one thread", world.replace, world, support.single(""), effect)
    fails("function expected", moved, { motions = { mine = 3 } })
    fails("mine", moved)
    local logged
    motes.setLog(function(text) logged = text end)
    moved({ motionsOptional = true })
    motes.setLog()
    assert(logged:find("mine"))
end

return cases
