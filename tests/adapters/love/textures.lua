-- How long textures are kept, and what a blur makes of the game's own.
local motes = require("lib.motes")
local support = require("support")
local collect, equal, near, run = support.collect, support.equal, support.near, support.run

local function block(shade)
    local image = love.image.newImageData(6, 4)
    image:mapPixel(function(x, y) return 1, shade or x / 5, y / 3, x == 2 and 0.4 or 1 end)
    return image
end

local function sprite_effect(sprite, life)
    return support.effect(("[blur]\nradius = 2\n[[emitter]]\nbursts = [{ count = 1 }]\nlife = %g\ndraw = 'sprite'\n" ..
                           "sprite = 's'"):format(life or 10), { s = sprite })
end

local function shown(world, options)
    return support.picture(function() world:draw(options) end)
end

-- Plays an effect with a texture that nothing else holds. The table has the texture for as long as it lives.
local function play_and_drop(world, life)
    local watch = setmetatable({ love.graphics.newImage(block()) }, { __mode = "v" })
    return watch, world:play(sprite_effect(watch[1], life), 10, 10)
end

local function is_kept(watch)
    collect()
    return watch[1] ~= nil
end

local cases = {}

function cases.a_world_keeps_a_texture_until_its_last_moments_have_been_drawn()
    local world = motes.newWorld()
    local watch, it = play_and_drop(world, 0.1)
    while it:isAlive() do
        equal(is_kept(watch), true)
        shown(run(world, 1))
    end
    world:update(0)
    equal(is_kept(watch), true)
    run(world, 1)
    equal(is_kept(watch), false)
end

function cases.a_snapshot_keeps_a_texture_and_gives_it_back()
    local world = motes.newWorld()
    local watch, it = play_and_drop(world)
    local snapshot = run(world, 1):save()
    it:kill()
    run(world, 3)
    equal(is_kept(watch), true)
    world:restore(snapshot)
    snapshot:release()
    equal(is_kept(watch), true)
    equal(support.lit(shown(run(world, 3), { blur = false })), "7 8 13 12")
    it:kill()
    snapshot = world:save()
    for _ = 1, 3 do -- As a game that rolls back in every frame.
        world:restore(snapshot)
        run(world, 1):save(snapshot)
    end
    equal(is_kept(watch), false)
end

function cases.an_effect_that_replaces_another_has_its_texture_kept_until_it_is_replaced()
    local world, watch = motes.newWorld(), setmetatable({ love.graphics.newImage(block()) }, { __mode = "v" })
    local first, second, third = sprite_effect(block(0)), sprite_effect(watch[1]), sprite_effect(block(0.2))
    local function greenness()
        return (select(2, shown(run(world, 2), { blur = false }):getPixel(12, 10)))
    end
    world:play(first, 10, 10)
    equal(greenness(), 0)
    world:replace(first, second)
    local snapshot = world:save()
    equal(is_kept(watch) and greenness(), 1)

    world:replace(second, third)
    second:release()
    near(greenness(), 0.2, 0.01)
    equal(is_kept(watch), true)
    snapshot:release()
    equal(is_kept(watch), false)
end

function cases.one_long_instance_among_many_short_ones_keeps_the_texture()
    local world, watch = motes.newWorld(), setmetatable({ love.graphics.newImage(block()) }, { __mode = "v" })
    local effect = sprite_effect(watch[1])
    world:play(effect, 10, 10)
    for _ = 1, 200 do
        world:play(effect, 50, 50):kill()
    end
    effect:release()
    equal(is_kept(watch) and is_kept(run(world, 5) and watch), true)
    equal(support.lit(shown(world, { blur = false })), "7 8 13 12")
end

function cases.the_images_of_dropped_effects_are_freed_within_a_few_frames()
    local world, canvas = motes.newWorld(), love.graphics.newCanvas(32, 32)
    collect()
    local before = love.graphics.getStats().images
    for round = 1, 50 do
        local effect = sprite_effect(block(round / 50))
        local it = world:play(effect, 10, 10)
        canvas:renderTo(function() run(world, 1):draw() end)
        it:kill()
        effect:release()
        assert(love.graphics.getStats().images <= before + 3)
    end
    for _ = 1, 3 do
        canvas:renderTo(function() run(world, 1):draw() end)
    end
    love.graphics.points(0, 0)
    equal(love.graphics.getStats().images, before)
end

local function blurred(sprite, afterwards)
    local world, effect, heard = motes.newWorld(), sprite_effect(sprite), {}
    local blur = motes.newBlur(effect)
    if afterwards then
        afterwards()
    end
    world:play(effect, 10, 10)
    motes.setLog(function(text) heard[#heard + 1] = text end)
    shown(run(world, 1), { blur = blur })
    local picture = shown(run(world, 1), { blur = blur })
    motes.setLog()
    return picture, heard
end

function cases.a_blur_shows_an_image_or_a_canvas_as_it_does_their_pixels()
    local image, canvas = love.graphics.newImage(block()), love.graphics.newCanvas(6, 4)
    canvas:renderTo(function() love.graphics.draw(image) end)
    local quad = love.graphics.newQuad(1, 1, 4, 2, 6, 4)
    love.graphics.setColor(0, 1, 0) -- None of the game's state may get into the pixels, or be changed.
    love.graphics.setScissor(0, 0, 1, 1)
    love.graphics.translate(3, 3)
    sprite_effect(image)
    equal(table.concat({ love.graphics.getColor() }, " ") .. select(3, love.graphics.getScissor()), "0 1 0 11")
    for _, pair in ipairs({ { image, block() }, { canvas, block() }, { { image, quad }, { block(), quad } } }) do
        local found, heard = blurred(pair[1], love.graphics.reset)
        local wanted = blurred(pair[2])
        equal(#heard, 0)
        equal(support.lit(found), support.lit(wanted))
        if pair[1] ~= canvas or not love.graphics.isGammaCorrect() then -- That was premultiplied in linear light.
            found, wanted = found:getString(), wanted:getString()
            for i = 1, #wanted do
                near(found:byte(i), wanted:byte(i), 1)
            end
        end
    end
end

function cases.a_canvas_that_is_painted_after_loading_is_drawn_sharp_and_logged_once()
    local canvas = love.graphics.newCanvas(6, 4)
    local picture, heard = blurred(canvas, function() canvas:renderTo(function() love.graphics.clear(1, 0, 0) end) end)
    equal(support.lit(picture), "7 8 13 12")
    equal(#heard, 1)
    assert(heard[1]:find("as an image"))
end

return cases
