-- A change of the window's mode, after which LÖVE makes all its OpenGL objects again.
local motes = require("lib.motes")
local support = require("support")

local art = love.image.newImageData(6, 4)
art:mapPixel(function(x, y) return 1, x / 5, y / 3, x == 2 and 0.4 or 1 end)

local cases = {}

function cases.particles_look_the_same_after_the_mode_has_changed()
    local world, blur = motes.newWorld(), motes.newBlur({ radius = 2, fadeTime = 1, minLayer = 5, maxLayer = 5 })
    local sprites = { own = art, games = love.graphics.newImage(art) }
    for i, keys in ipairs({
        "draw = 'circle'\nsize = 5", "draw = 'sprite'\nsprite = 'own'", "draw = 'sprite'\nsprite = 'games'",
        "draw = 'sprite'\nsprite = 'games'\nfilter = 'linear'\nblend = 'screen'",
        "draw = 'sprite'\nsprite = 'games'\nlayer = 5", "draw = 'square'\nbursts = [{ count = 400 }]",
        "draw = 'sprite'\nsprite = 'own'\n[blur]\nfade_time = 1",
        "draw = 'sprite'\nsprite = 'smoke'\nsize = 30\ndistortion = {}",
    }) do
        world:play(support.effect("[[emitter]]\nrate = 30\nspeed = [5, 30]\ncolor = '#ffcc88cc'\n" .. keys, sprites),
                   20 + (i - 1) % 4 * 40, i <= 4 and 30 or 90)
    end
    local shader = love.graphics.newShader("vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c * Texel(t, u); }")
    local function shown()
        return support.picture(function() world:draw({ blur = blur }) end):getString() ..
            support.picture(function()
                love.graphics.setShader(shader)
                world:draw({ blur = blur })
            end):getString()
    end
    for _, change in ipairs({
        function() return love.window.setMode(200, 150, { vsync = 0, msaa = 4 }) end,
        function() return love.window.updateMode({ msaa = 0, depth = 16 }) end,
        function() love.window.close() return love.window.setMode(160, 120, { vsync = 0 }) end,
    }) do
        for _ = 1, 10 do
            support.run(world, 1)
            shown()
        end
        local before = shown()
        assert(select(2, before:gsub("%Z...", "")) > 2000, "too little was drawn")
        assert(change())
        assert(shown() == before, "the picture has changed")
    end
end

return cases
