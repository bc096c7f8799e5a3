-- motes in LÖVE: sparks follow the mouse and bounce off a ledge, and a click sets off an explosion. Esc quits.
local motes = require("motes")

local world, watcher, sparks, boom

function love.load()
    world = motes.newWorld()
    world:addRectangle(160, 190, 140, 10)
    boom = motes.newBuiltinEffect("boom")
    watcher = motes.newWatcher() -- Change sparks.toml while this runs. A finished game would use motes.newEffect.
    sparks = world:play(watcher:getEffect("sparks.toml"), 160, 90)
end

function love.mousemoved(x, y)
    sparks:moveTo(x / 2, y / 2)
end

function love.mousepressed(x, y)
    world:play(boom, x / 2, y / 2)
end

function love.keypressed(key)
    if key == "escape" then
        love.event.quit()
    end
end

function love.update(dt)
    watcher:update(world)
    world:update(dt)
end

function love.draw()
    love.graphics.clear(0.05, 0.04, 0.11)
    love.graphics.setColor(1, 1, 1)
    love.graphics.print(world:getCount() .. " particles", 8, 8)
    love.graphics.scale(2)
    world:draw()
    love.graphics.setColor(0.4, 0.4, 0.6)
    love.graphics.rectangle("fill", 90, 185, 140, 10)
end
