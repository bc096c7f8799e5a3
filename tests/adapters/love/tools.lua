-- Baking, palettes, and the gallery's texts.
local motes = require("lib.motes")
local support = require("support")
local equal, near, fails = support.equal, support.near, support.fails

local function bytes_of(color)
    local r, g, b, a = unpack(color)
    return ("%d %d %d %d"):format(r * 255 + 0.5, g * 255 + 0.5, b * 255 + 0.5, a * 255 + 0.5)
end

local function dart()
    return support.effect("params.v = 0\n[[emitter]]\nbursts = [{ count = 1 }]\nlife = 0.5\ndraw = 'square'\n" ..
                          "size = 4\ndirection = 0\nspeed = '$v'\ncolor = '#ff000080'")
end

local cases = {}

function cases.an_effect_is_baked_to_frames_in_straight_alpha()
    local baked = motes.bake(dart(), { fps = 10 })
    equal(table.concat({ #baked.frames, baked.fps, baked.anchorX, baked.anchorY, baked.blend }, " "), "5 10 3 3 alpha")
    equal(baked.loops, false)
    equal(table.concat({ baked.frames[5]:getDimensions() }, " "), "6 6")
    equal(bytes_of({ baked.frames[5]:getPixel(3, 3) }), "255 0 0 128")
    equal(bytes_of({ baked.frames[5]:getPixel(0, 0) }), "255 0 0 0") -- For the linear filter.
end

function cases.baking_takes_options()
    local baked = motes.bake(dart(), {
        width = 40, height = 10, frameCount = 2, fps = 5, time = 0.1, background = { 0, 0, 0 }, dither = false,
        palette = { { 0, 0, 0 }, { 0.6, 0, 0 } }, play = { params = { v = 51 } },
    })
    equal(support.lit(baked.frames[1]) .. ", " .. support.lit(baked.frames[2]), "23 3 27 7, 33 3 37 7")
    equal(bytes_of({ baked.frames[1]:getPixel(25, 5) }), "153 0 0 255")
    assert(motes.bake(support.effect("[[emitter]]\nrate = 9"), { loop = true, seconds = 1 }).loops)
    fails("Invalid option 'frames'", motes.bake, dart(), { frames = 3 })
    fails("tools.lua:", function() motes.bake(dart(), { fps = -1 }) end)
    fails("1 GiB", motes.bake, dart(), { width = 4096, height = 4096, frameCount = 99 })
end

function cases.the_manuals_flipbook_is_drawn()
    local snippet = setfenv(love.filesystem.load("manual_baking.lua"), { motes = motes, love = love })
    assert(support.lit(support.picture(snippet)) ~= "nothing")
end

function cases.palettes_are_lists_of_colors()
    local pico8 = motes.getPalette("pico8")
    equal(#pico8 .. ": " .. bytes_of(pico8[9]), "16: 255 0 77 255")
    equal(motes.getPalette("pico9"), nil)
    local read = motes.readPalette(love.filesystem.newFileData("ff0000\n003366\n", "two.hex"))
    equal(#read, 2)
    near(read[2][3], 0.4, 1e-9)
    equal(bytes_of(motes.readPalette("art/block.png")[1]), "255 0 0 255")
    fails("nowhere.gpl", motes.readPalette, "nowhere.gpl")
    fails("tools.lua:", function() motes.readPalette("conf.lua") end)
end

function cases.the_text_of_a_built_in_effect_plays_as_that_does()
    local function hash_of(effect)
        local world = motes.newWorld()
        world:play(effect)
        return support.run(world, 9):getHash()
    end
    equal(hash_of(support.effect(motes.getBuiltinText("snow"))), hash_of(motes.newBuiltinEffect("snow")))
    fails("snow", motes.getBuiltinText, "snov")
end

return cases
