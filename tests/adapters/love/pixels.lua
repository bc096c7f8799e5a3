-- The comparison with the Canvas that the C++ adapters pass, with the same bounds but for one blend mode.
local ffi = require("ffi")
local motes = require("lib.motes")
local library = require("lib.motes.library")
local support = require("support")
local C = library.C

local dusk, daylight = { 40, 30, 70 }, { 210, 230, 250 }
local whole_pixel_views = { { 0, 0, 1, true }, { -17.25, 9.75, 3, true }, { 5.5, -3.25, 2, true } }
local fractional_views = { { 7.375, -4.125, 1.7, false }, { -2.5, 3, 0.5, true }, { 0.5, 0.25, 2, false } }

local art = love.image.newImageData(5, 4)
art:mapPixel(function(x, y) return x * 51 / 255, y * 85 / 255, (x + y) % 2, (x + 5 * y) % 7 == 3 and 0 or 1 end)

local function spray(keys, sprites)
    return support.effect("palette = 'pico8'\n[[emitter]]\nrate = 40\nlife = 2\nspeed = [5, 60]\n" .. keys,
                          sprites or { art = art })
end

local function scene_of(effect)
    local world = motes.newWorld()
    world:play(effect)
    world:play(effect, -20.6, 11.2, { flipX = true })
    support.run(world, 32)
    for x = -20, 4, 12 do
        world:play(effect, x, -3)
    end
    return support.run(world, 8)
end

local function by_canvas(world, x, y, zoom, snap, background, blur)
    local view, def = library.new("motes_view"), library.new("motes_canvas_def")
    view.center_x, view.center_y, view.zoom, view.snap, view.width, view.height = x, y, zoom, snap, 160, 120
    def.width, def.height = 160, 120
    local canvas = ffi.gc(C.motes_canvas_create(def), C.motes_canvas_destroy)
    local list = ffi.gc(C.motes_draw_list_create(), C.motes_draw_list_destroy)
    C.motes_world_draw(world.handle, view, list, nil)
    C.motes_canvas_clear(canvas, ffi.new("motes_color", background[1], background[2], background[3], 255))
    if blur then
        C.motes_blur_update(blur.handle, list)
        C.motes_canvas_draw_blurred(canvas, list, blur.handle)
    else
        C.motes_canvas_draw(canvas, list)
    end
    return ffi.string(C.motes_canvas_get_row(canvas, 0), 160 * 120 * 4)
end

-- `case` has the `world` that LÖVE draws, and may have another for the Canvas and an effect to make a blur of.
local function compare(case, views, background, is_exact)
    for _, view in ipairs(views) do
        local x, y, zoom, snap = unpack(view)
        local wanted = by_canvas(case.twin or case.world, x, y, zoom, snap, background,
                                 case.blurred and motes.newBlur(case.blurred))
        local found = support.picture(function()
            love.graphics.translate(80, 60)
            love.graphics.scale(zoom)
            love.graphics.translate(snap and -math.floor(x) or -x, snap and -math.floor(y) or -y)
            love.graphics.setShader(case.shader)
            case.world:draw({ snap = snap, blur = case.blurred and motes.newBlur(case.blurred) })
        end, { background[1] / 255, background[2] / 255, background[3] / 255, 1 }):getString()
        local drawn, outliers, total = 0, 0, 0
        for first = 0, #wanted - 1, 4 do
            local most, is_drawn = 0, false
            for channel = 1, 4 do
                most = math.max(most, math.abs(wanted:byte(first + channel) - found:byte(first + channel)))
                is_drawn = is_drawn or wanted:byte(first + channel) ~= (background[channel] or 255)
            end
            drawn, outliers, total = drawn + (is_drawn and 1 or 0), outliers + (most > 3 and 1 or 0), total + most
        end
        -- LÖVE multiplies in one product where the Canvas rounds two, and under many faint layers they drift apart.
        local most_outliers, most_total = drawn / 50, drawn * 1.5
        if case.name:find("multiply") then
            most_outliers, most_total = drawn / 10, drawn * 2
        end
        local is_close = drawn > 200 and outliers <= most_outliers and total <= most_total
        assert(is_exact and drawn > 10 and total == 0 or not is_exact and is_close,
               ("%s at zoom %g: %d drawn, %d outliers, %d in all"):format(case.name, zoom, drawn, outliers, total))
    end
end

local function expect_close(case, background)
    compare(case, whole_pixel_views, background)
    compare(case, fractional_views, background)
end

local blends = { "normal", "add", "multiply", "screen", "subtract" }
local cases = {}

function cases.the_classic_effects_are_exact_at_any_zoom()
    for _, name in ipairs({ "force_field", "gem_shards", "slime", "fireball", "rain", "snow" }) do
        local case = { name = name, world = scene_of(motes.newBuiltinEffect(name)) }
        compare(case, whole_pixel_views, dusk, true)
        compare(case, fractional_views, dusk, true)
    end
end

function cases.pixel_art_is_exact()
    for _, blend in ipairs({ "normal", "add", "subtract" }) do
        for _, look in ipairs({
            "color = { pick = [8, 11] }", "draw = 'circle'\nsize = [1, 9]\ncolor = 2",
            "draw = 'streak'\nstreak = 0.3\ncolor = 4", "draw = 'square'\nsize = [1, 6]\ncolor = 3",
            "draw = 'sprite'\nsprite = 'art'\nsize = 10\nrotation = { pick = [0, 90, 180, 270] }",
            "bursts = [{ count = 9000 }]\nshape = { type = 'box', width = 150, height = 110 }\n" ..
                "color = { pick = [2, 3] }",
        }) do
            local keys = ("%s\nblend = '%s'"):format(look, blend)
            compare({ name = keys, world = scene_of(spray(keys)) }, whole_pixel_views, dusk, true)
        end
    end
end

function cases.smooth_effects_are_close_in_every_blend_mode()
    for _, blend in ipairs(blends) do
        for _, look in ipairs({
            "draw = 'square'\nsize = [3, 14]\nrotation = [0, 90]", "draw = 'circle'\nsize = [4, 20]",
            "draw = 'sprite'\nsprite = 'smoke'\nsize = [10, 40]\nrotation = { from = 0, to = [0, 360] }",
            "draw = 'sprite'\nsprite = 'art'\nfilter = 'linear'\nsize = 12",
            "draw = 'ribbon'\nsprite = 'beam'\nsize = 16\nlaunch_scale = { x = 0, y = 0.1 }\ndrift = { x = -90 }",
        }) do
            local keys = look .. "\ncolor = { gradient = ['#ffe080', '#2060ff40'] }\nalpha = [0.2, 0.9]\nblend = '" ..
                blend .. "'"
            expect_close({ name = keys, world = scene_of(spray(keys)) },
                         (blend == "multiply" or blend == "subtract") and daylight or dusk)
        end
    end
end

function cases.the_games_images_and_quads_are_close_and_keep_their_settings()
    local image = love.graphics.newImage(art)
    image:setWrap("repeat")
    local quad = love.graphics.newQuad(1, 1, 3, 3, 5, 4)
    for _, blend in ipairs(blends) do
        local keys = "draw = 'sprite'\nsprite = 'art'\nsize = 15\nalpha = 0.6\nfilter = 'nearest'\n" ..
            ("blend = '%s'"):format(blend)
        for _, pair in ipairs({ { image, art }, { { image, quad }, { art, quad } } }) do
            expect_close({ name = keys, world = scene_of(spray(keys, { art = pair[1] })),
                           twin = scene_of(spray(keys, { art = pair[2] })) }, { 120, 130, 140 })
        end
    end
    support.equal(image:getFilter() .. image:getWrap(), "linearrepeat")
end

-- So many are drawn by instancing, unless the game has a shader of its own.
function cases.crowds_are_exact_or_close_too()
    local crowd = "shape = { type = 'box', width = 50, height = 40 }\nspeed = 9\nbursts = [{ count = %d }]\n%s"
    local function case_of(count, keys, sprite)
        local world = motes.newWorld()
        world:play(support.effect("[[emitter]]\n" .. crowd:format(count, keys), { art = sprite or art }))
        return { name = keys, world = support.run(world, 9) }
    end
    local image, quad = love.graphics.newImage(art), love.graphics.newQuad(1, 1, 3, 2, 5, 4)
    local turned = "draw = 'sprite'\nsprite = 'art'\nfilter = 'nearest'\nrotation = { pick = [0, 90, 180, 270] }\n" ..
        "size_scale = { x = { pick = [1, -1] }, y = { pick = [2, -1] } }"
    local of_atlas = case_of(300, turned, { image, quad })
    of_atlas.twin = case_of(300, turned, { art, quad }).world
    for _, case in ipairs({ case_of(70000, "draw = 'square'\nsize = [1, 4]\ncolor = '#f40'\nhue = [0, 360]"),
                            case_of(300, turned), of_atlas }) do
        compare(case, whole_pixel_views, dusk, true)
        assert(next(case.world.renderer.quads.sets), "it was not instanced")
    end
    for _, blend in ipairs(blends) do
        local keys = "draw = 'sprite'\nsprite = 'spark'\nsize = 7\nrotation = [0, 360]\nalpha = 0.6\ncolor = '#f84'\n"
        expect_close(case_of(300, keys .. "blend = '" .. blend .. "'"), { 120, 130, 140 })
    end
end

function cases.calls_of_either_kind_keep_their_order()
    local world = motes.newWorld()
    for _, keys in ipairs({
        "color = 8", "draw = 'circle'\nsize = 9\ncolor = 3",
        "draw = 'sprite'\nsprite = 'art'\nbursts = [{ count = 400 }]",
        "draw = 'square'\nsize = 7\ncolor = 1\nblend = 'add'", "draw = 'square'\nsize = 3\nbursts = [{ count = 400 }]",
        "color = 7",
    }) do
        world:play(spray(keys))
    end
    compare({ name = "mixed", world = support.run(world, 40) }, whole_pixel_views, dusk, true)
end

function cases.under_a_shader_that_changes_nothing_all_is_still_close()
    local shader = love.graphics.newShader("vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c * Texel(t, u); }")
    for _, blend in ipairs(blends) do
        local keys = "draw = 'sprite'\nsprite = 'glow'\nsize = [8, 32]\ncolor = '#ffa060c0'\nblend = '" .. blend .. "'"
        expect_close({ name = keys, world = scene_of(spray(keys)), shader = shader }, { 120, 130, 140 })
    end
    compare({ name = "crowd", shader = shader, world = scene_of(spray(
        "draw = 'square'\nbursts = [{ count = 9000 }]\nshape = { type = 'box', width = 99, height = 99 }")) },
        whole_pixel_views, dusk, true)
end

function cases.materials_are_close()
    local puffs = "draw = 'sprite'\nsprite = 'puff'\nsize = [12, 40]\nspin = [-90, 90]\n"
    local ribbon = "draw = 'ribbon'\nsize = 14\nlaunch_scale = { x = 0, y = 0.3 }\ndrift.x = 60\n"
    for _, keys in ipairs({
        puffs .. "dissolve = { edge = 0.15, edge_color = 9 }",
        puffs .. "additive = { from = 1, to = 0 }\ncolor = '#804020'",
        puffs .. "color_map = { colors.gradient = [1, 8, 10], brightness = { from = 1, to = 0 } }",
        puffs .. "color = 11\nmerge = { outline = 2 }",
        puffs .. "color = 2\nbloom.strength = 2",
        ribbon .. "ribbon = { softness = 0.6, turns = 'round' }",
        ribbon .. "sprite = 'glow'\nribbon = { tile = 20, scroll = 9 }",
        "draw = 'sprite'\nsprite = 'glow'\nsize = 40\n[[emitter]]\nrate = 40\nspeed = 50\n" ..
            "draw = 'sprite'\nsprite = 'smoke'\nalpha = 0.4\ndistortion = {}",
    }) do
        expect_close({ name = keys, world = scene_of(spray(keys)) }, dusk)
    end
end

function cases.a_blur_is_close()
    local fire = motes.newBuiltinEffect("fire")
    local world = motes.newWorld()
    world:play(fire, 0, 20)
    compare({ name = "fire", world = support.run(world, 40), blurred = fire }, { whole_pixel_views[1] }, dusk)
    compare({ name = "fire", world = world, blurred = fire, shader = love.graphics.newShader(
        "vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c * Texel(t, u); }") }, { whole_pixel_views[1] }, dusk)
    support.equal(motes.newBlur(motes.newBuiltinEffect("rain")), nil)
end

return cases
