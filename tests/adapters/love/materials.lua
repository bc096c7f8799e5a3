-- Materials, sorting, and the blurs that effects bring with them. How close they are to the Canvas is in pixels.lua.
local motes = require("lib.motes")
local support = require("support")
local equal, run = support.equal, support.run

local function playing(effect, x, y)
    local world = motes.newWorld()
    world:play(effect, x or 80, y or 60)
    return run(world, 2)
end

local function bytes_at(picture, x, y)
    local r, g, b = picture:getPixel(x, y)
    return ("%d %d %d"):format(r * 255 + 0.5, g * 255 + 0.5, b * 255 + 0.5)
end

local cases = {}

function cases.the_games_shader_gets_a_materials_values_and_nothing_else()
    local world = playing(support.single("draw = 'square'\nsize = 8\nmaterial = { name = 'm', x = 0.2, z = 1 }"))
    world:play(support.single("draw = 'square'\nsize = 8"), 20, 20)
    run(world, 2)
    local shader = love.graphics.newShader([[
        varying vec4 values;
        #ifdef VERTEX
        attribute vec4 MotesValues;
        vec4 position(mat4 transform, vec4 vertex) { values = MotesValues; return transform * vertex; }
        #else
        vec4 effect(vec4 color, Image image, vec2 place, vec2 pixel) { return vec4(values.xyz, 1.0); }
        #endif]])
    local picture = support.picture(function() world:draw({ materials = { m = shader } }) end)
    equal(bytes_at(picture, 80, 60) .. ", " .. bytes_at(picture, 20, 20), "51 0 255, 255 255 255")
    equal(bytes_at(support.picture(function() world:draw() end), 80, 60), "255 255 255")
    support.fails("Shader", world.draw, world, { materials = { m = "glsl" } })
end

function cases.the_manuals_shader_shows_half_of_the_rows()
    local world = playing(support.single("draw = 'square'\nsize = 8\nmaterial.name = 'hologram'"))
    local picture = support.picture(function()
        world:draw({ materials = { hologram = love.graphics.newShader("manual.glsl") } })
    end)
    local rows = 0
    for y = 0, 119 do
        rows = rows + picture:getPixel(80, y)
    end
    equal(rows, 4)
end

function cases.under_a_shader_light_is_still_added_and_a_material_still_screens()
    local red_only = love.graphics.newShader(
        "vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c * Texel(t, u) * vec4(1.0, 0.0, 0.0, 1.0); }")
    for keys, wanted in pairs({ ["additive = 1"] = "153 51 51", ["blend = 'screen'"] = "133 51 51" }) do
        local world = playing(support.single(
            "draw = 'square'\nsize = 8\ncolor = '#666'\nmaterial.name = 'm'\n" .. keys))
        local picture = support.picture(function() world:draw({ materials = { m = red_only } }) end, { 0.2, 0.2, 0.2 })
        equal(bytes_at(picture, 80, 60), wanted)
    end
end

function cases.the_games_sprites_go_between_sorted_particles()
    local world = playing(support.single("draw = 'square'\nsize = 30\ncolor = '#0f0'"), 90, 70)
    world:play(support.single("draw = 'square'\nsize = 30\ncolor = '#f00'"), 70, 50)
    run(world, 2)
    local picture = support.picture(function()
        world:sort()
        world:drawUpTo(60)
        love.graphics.rectangle("fill", 0, 58, 160, 2)
        world:drawUpTo()
    end)
    equal(bytes_at(picture, 60, 58) .. ", " .. bytes_at(picture, 80, 58), "255 255 255, 0 255 0")
    equal(bytes_at(picture, 60, 50) .. ", " .. bytes_at(picture, 80, 62), "255 0 0, 0 255 0")
    equal(bytes_at(support.picture(function() world:draw() end), 80, 62), "255 0 0")
    support.fails("must follow sort", world.drawUpTo, world, 3)
end

function cases.an_effects_blur_needs_no_calls_and_can_be_left_out()
    local world = playing(support.effect(
        "blur.radius = 4\n[[emitter]]\nbursts = [{ count = 1 }]\ndraw = 'square'\nsize = 10"))
    equal(support.lit(support.picture(function() world:draw({ blur = false }) end)), "75 55 85 65")
    local red = support.picture(function() world:draw() end):getPixel(86, 60)
    assert(red > 0.05 and red < 0.5, red)
end

local function white_square()
    return support.single("draw = 'square'\nsize = 10")
end

function cases.a_blur_needs_no_effect_and_can_run_on_the_games_clock()
    local world = playing(white_square())
    local blur = motes.newBlur({ radius = 0, fadeTime = 1, driftX = 60, driftY = 0, blend = "add", stepped = true,
                                 colors = { { 0, 0, 1 }, { 0, 1, 0 } }, minLayer = 0, maxLayer = 0 })
    local function shown(time)
        return support.picture(function() world:draw({ blur = blur, blurTime = time }) end, { 1, 0, 0 })
    end
    equal(bytes_at(shown(0), 80, 60) .. ", " .. bytes_at(shown(0), 88, 60), "255 255 0, 255 0 0")
    equal(bytes_at(shown(0.1), 88, 60), "255 255 0")
    assert(blur:getLeadIn() >= 1)
    support.fails("radius", motes.newBlur, { radius = 99 })
    support.fails("blend must be", motes.newBlur, { blend = "normal" })
    support.fails("only with an Effect", motes.newBlur, {}, 3)
end

function cases.an_effects_trails_can_be_cleared_and_can_run_on_the_games_clock()
    local effect = support.effect("blur = { radius = 0, fade_time = 1, drift.x = 60 }\n[[emitter]]\n" ..
                                  "bursts = [{ count = 1 }]\ndraw = 'square'\nsize = 10")
    local world = playing(effect)
    local function shown(time)
        return support.lit(support.picture(function() world:draw({ blurTime = time }) end))
    end
    equal(shown(5) .. ", " .. shown(5.1), "75 55 85 65, 75 55 91 65")
    world:clearTrails()
    equal(shown(5.1), "75 55 85 65")
    assert(effect:getBlurLeadIn() >= 1 and white_square():getBlurLeadIn() == 0)
end

function cases.a_frame_of_the_games_atlas_has_no_bleed_and_no_fringe()
    local sheet = love.image.newImageData(48, 16)
    sheet:mapPixel(function(x, y)
        if x < 16 or x >= 32 or y == 8 then
            return 1, 0, 0, x >= 16 and x < 32 and 0 or 1
        end
        return 0, 1, 0, 1
    end)
    local frame = { love.graphics.newImage(sheet), love.graphics.newQuad(16, 0, 16, 16, 48, 16) }
    local world = playing(support.single("draw = 'sprite'\nsprite = 's'\nfilter = 'linear'\nsize = 64", { s = frame }))
    local picture = support.picture(function() world:draw() end)
    equal(support.lit(picture), "48 28 112 92")
    picture:mapPixel(function(_, _, r, g, b, a)
        assert(r < 0.01, "red shows")
        return r, g, b, a
    end)
end

return cases
