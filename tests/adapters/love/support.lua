local motes = require("lib.motes")

local support = {}

function support.effect(text, sprites)
    return motes.newEffect(love.filesystem.newFileData(text, "effect.toml"), sprites)
end

-- One particle that is born at once and lives 10 s.
function support.single(keys, sprites)
    return support.effect("[[emitter]]\nname = 'it'\nbursts = [{ count = 1 }]\nlife = 10\n" .. keys, sprites)
end

function support.run(world, ticks)
    for _ = 1, ticks do
        world:step()
    end
    return world
end

-- The ImageData of 160 x 120 that `draw` leaves on a background.
function support.picture(draw, background)
    local canvas = love.graphics.newCanvas(160, 120)
    love.graphics.push("all")
    love.graphics.setCanvas(canvas)
    love.graphics.clear(background or { 0, 0, 0, 1 })
    draw()
    love.graphics.pop()
    return canvas:newImageData()
end

-- The box of what is not black, as "left top right bottom".
function support.lit(picture)
    local left, top, right, bottom = math.huge, math.huge, 0, 0
    picture:mapPixel(function(x, y, r, g, b, a)
        if r + g + b > 0 then
            left, top = math.min(left, x), math.min(top, y)
            right, bottom = math.max(right, x + 1), math.max(bottom, y + 1)
        end
        return r, g, b, a
    end)
    return right > 0 and table.concat({ left, top, right, bottom }, " ") or "nothing"
end

-- An object is freed in one cycle, and what its finalizer lets go of in the next.
function support.collect()
    love.graphics.points(0, 0) -- LÖVE holds on to the texture of what it drew last,
    jit.flush() -- and a compiled trace to what it took as constant.
    for _ = 1, 3 do
        collectgarbage()
    end
end

function support.equal(found, wanted)
    if found ~= wanted then
        error(("found %s, not %s"):format(tostring(found), tostring(wanted)), 2)
    end
end

function support.near(found, wanted, tolerance)
    if math.abs(found - wanted) > tolerance or found ~= found then
        error(("found %s, not %s"):format(found, wanted), 2)
    end
end

function support.fails(text, call, ...)
    local is_right, message = pcall(call, ...)
    if is_right or not message:find(text, 1, true) then
        error(("wanted an error with '%s', and got %s"):format(text, tostring(message)), 2)
    end
end

return support
