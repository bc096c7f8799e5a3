-- The module's functions, against values that are worked out by hand.
local ffi = require("ffi")
local motes = require("lib.motes")
local C = require("lib.motes.library").C
local support = require("support")
local equal, near, fails, run, single = support.equal, support.near, support.fails, support.run, support.single

local function shown(world, options)
    return support.lit(support.picture(function() world:draw(options) end))
end

local cases = {}

function cases.it_draws_in_the_current_transform_and_color_and_changes_no_state()
    local world = motes.newWorld()
    world:play(single("draw = 'square'\nsize = 4\nheight = 2\nblend = 'add'"), 10000, 20)
    world:step()
    equal(shown(world), "nothing")
    local picture = support.picture(function()
        love.graphics.translate(100, 50)
        love.graphics.rotate(math.pi / 2)
        love.graphics.scale(3, 2)
        love.graphics.translate(-10000, -30)
        love.graphics.setColor(1, 0.5, 0, 0.5)
        love.graphics.setBlendMode("subtract")
        local x, y = love.graphics.transformPoint(1, 2)
        world:draw()
        equal(love.graphics.getBlendMode() .. select(2, love.graphics.getColor()), "subtract0.5")
        equal(table.concat({ love.graphics.transformPoint(1, 2) }, " "), x .. " " .. y)
        love.graphics.scale(0)
        world:draw()
    end)
    equal(support.lit(picture), "118 44 122 56")
    near(select(2, picture:getPixel(120, 50)), love.graphics.isGammaCorrect() and 0.36 or 0.25, 0.01)
end

function cases.an_instance_can_be_read_and_takes_ids_for_names()
    local effect = support.effect("params = { n = 1, at = { x = 0, y = 0 }, hue = '#f00' }\n" ..
                                  "[[emitter]]\nname = 'dot'\ninherit_velocity = 1\n" ..
                                  "alpha = '$n'\ncolor = '$hue'\noffset = '$at * 0'")
    local world = motes.newWorld()
    local it = world:play(effect, 3, 4, { rotation = 1, scale = 2, vx = 600 })
    equal(table.concat({ it:getScale(), it:getPosition() }, " "), "2 3 4")
    near(it:getRotation(), 1, 1e-6)
    it:setParam(effect:getParamId("n"), 7)
    it:setParam(effect:getParamId("at"), 8, 9)
    equal(table.concat({ it:getParam("n"), it:getParam(effect:getParamId("at")) }, " "), "7 8 9")
    equal(table.concat({ it:getParam("hue") }, " "), "1 0 0 1")
    equal(table.concat({ effect:getParam("n"), effect:getParam("at") }, " "), "1 0 0")
    equal(effect:getParam("dot"), nil)
    equal(effect:getParamId("dot"), nil)
    it:emitParticle(effect:getEmitterId("dot"))
    run(world, 10)
    equal(it:getCount(effect:getEmitterId("dot")), 1)
    near(select(3, it:getBoundingBox()), 103, 3)
end

function cases.a_cleared_world_knows_none_of_its_old_things()
    local world = motes.newWorld()
    local old, wall = world:play(single("")), world:addPlane(0, 9, 0, -1)
    world:clear()
    local new = world:play(single("gravity = { y = 200 }\ncollision = { type = 'die' }"))
    world:addPlane(0, 9, 0, -1)
    old:kill()
    wall:remove()
    equal(new:isAlive() and not old:isAlive(), true)
    run(world, 30)
    equal(new:isAlive(), false)
end

function cases.a_snapshot_holds_the_tiles_as_they_were()
    local world = motes.newWorld()
    local map = world:addTileMap({ { false }, { true } }, 32)
    local drop = world:play(single("gravity = { y = 900 }\ncollision = { type = 'die' }"), 16, 0)
    local snapshot = world:save()
    for _, is_dug in ipairs({ true, false, true }) do
        world:restore(snapshot)
        if is_dug then
            map:setTile(1, 2, false)
        end
        run(world, 60)
        equal(drop:isAlive(), is_dug)
    end
end

function cases.a_profile_tells_effects_apart()
    local world = motes.newWorld()
    local many, one = support.effect("[[emitter]]\nbursts = [{ count = 5000 }]"), single("")
    world:play(many)
    world:play(one)
    world:startProfile()
    world:step()
    world:step()
    shown(world)
    world:stopProfile()
    world:step()
    local whole, part = world:getProfile(), world:getProfile(many)
    equal(table.concat({ whole.ticks, whole.particles, part.particles, world:getProfile(one).particles }, " "),
          "2 10002 10000 2")
    equal(part.draw > 0 and part.move > 0 and whole.play == 0 and part.total <= whole.total, true)
end

function cases.the_games_shader_applies()
    local world = motes.newWorld()
    world:play(support.effect("[[emitter]]\nbursts = [{ count = 999 }]\ndraw = 'square'\nsize = 3"), 5, 5)
    world:step()
    local picture = support.picture(function()
        love.graphics.setShader(love.graphics.newShader(
            "vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return vec4(0.0, c.g, 0.0, c.a); }"))
        world:draw()
    end)
    equal(table.concat({ picture:getPixel(5, 5) }, " "), "0 1 0 1")
end

-- Also run with gamma correction.
function cases.what_is_translucent_looks_as_if_love_had_drawn_it_under_any_shader()
    local flash = love.graphics.newShader(
        "vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return vec4(1.0, c.g, 1.0, Texel(t, u).a * c.a); }")
    local pixels = love.image.newImageData(4, 4)
    pixels:mapPixel(function() return 1, 0.6, 0.8, 0.6 end)
    local image = love.graphics.newImage(pixels)
    for _, sprite in ipairs({ pixels, image }) do
        for _, blend in ipairs({ { "normal", "alpha" }, { "add", "add" }, { "subtract", "subtract" } }) do
            local world = motes.newWorld()
            world:play(single("draw = 'sprite'\nsprite = 's'\ncolor = '#ff99ff99'\nblend = '" .. blend[1] .. "'",
                              { s = sprite }), 2, 2)
            world:step()
            for _, shader in ipairs({ false, flash }) do
                local picture = support.picture(function()
                    love.graphics.setShader(shader or nil)
                    love.graphics.setMeshCullMode("back")
                    love.graphics.setColor(0.8, 1, 1, 0.8)
                    world:draw()
                    love.graphics.setColor(0.8, 0.6, 1, 0.48)
                    love.graphics.setBlendMode(blend[2])
                    love.graphics.draw(image, 10, 0)
                end, { 0.6, 0.6, 0.6, 1 })
                for channel = 1, 3 do
                    near(select(channel, picture:getPixel(1, 1)), select(channel, picture:getPixel(11, 1)), 0.012)
                end
            end
        end
    end
end

function cases.what_has_no_parallax_stays_still_under_a_gliding_camera()
    local world = motes.newWorld()
    world:play(single("draw = 'square'\nsize = 2\nparallax = 0"))
    world:step()
    for camera = 0, 2, 0.25 do
        equal(support.lit(support.picture(function()
            love.graphics.translate(80, 60)
            love.graphics.scale(4)
            love.graphics.translate(-camera, 0)
            world:draw({ minLayer = -math.huge, maxLayer = math.huge })
        end)), "76 56 84 64")
    end
end

function cases.a_thread_has_no_graphics_and_the_same_results()
    local source = [[
        local motes = require("lib.motes")
        local world = motes.newWorld()
        world:play(motes.newBuiltinEffect("snow"), { seed = 5 })
        world:update(0.3)
        love.thread.getChannel("hashes"):push(world:getHash())]]
    local thread, hashes = love.thread.newThread(source), love.thread.getChannel("hashes")
    thread:start()
    thread:wait()
    loadstring(source)()
    equal(thread:getError(), nil)
    assert(hashes:getCount() == 2 and hashes:pop() == hashes:pop())
end

function cases.a_call_that_fails_changes_nothing()
    local world, image = motes.newWorld(), love.graphics.newImage("art/block.png")
    fails("typo", world.play, world, single(""), 0, 0, { params = { typo = 1 } })
    equal(run(world, 1):getCount(), 0)
    local wall = world:addSegment(0, 0, 9, 0)
    fails("calls.lua:", function() wall:setPosition(0 / 0, 0) end)
    wall:setPosition(1, 1)
    world:play(single("draw = 'sprite'\nsprite = 's'", { s = image }), 9, 9)
    image:release()
    fails("released", world.draw, run(world, 1))
    equal(love.graphics.getStackDepth(), 0)
end

function cases.wrong_arguments_are_named()
    local world, effect = motes.newWorld(), single("")
    local it = world:play(effect)
    fails("call it with a colon", world.update, 0.1)
    fails("bad argument #1 to 'moveTo' (number expected, got boolean)", it.moveTo, it, true, 2)
    fails("bad argument #2 to 'addTileMap'", world.addTileMap, world, { { 1 } })
    fails("too many arguments to 'setScale'", it.setScale, it, 2, 2)
    fails("one to four numbers", world.play, world, effect, { params = { size = false } })
    fails("cannot be -1", motes.newWorld, { maxParticles = -1 })
    fails("cannot be inf", world.play, world, effect, { layer = math.huge })
    fails("counted from 1", world.addTileMap, world, { [0] = { 1 }, { 1 } }, 8)
    fails("another World", world.draw, motes.newWorld(), { instance = it })
    assert(motes.newWatcher():getEffect("fx/löve.toml"):release())
end

function cases.options_are_in_radians_and_fractions()
    local world = motes.newWorld({ tickRate = 10, seed = 7, threads = 2 })
    local dart = support.effect([=[
        params = { speed = 1, fall = { x = 0, y = 0 }, tone = "#000000" }
        [[emitter]]
        bursts = [{ count = 1 }]
        life = 10
        speed = "$speed"
        direction = 0
        drift = "$fall"
        color = "$tone"]=])
    local it = world:play(dart, 20, 10, { rotation = math.pi / 2, scale = 2, color = { 1, 0.5, 1 },
                                          params = { speed = 15.2, fall = { 5.2, 0 }, tone = { 0, 1, 1 } } })
    run(world, 10)
    near(it:tell(), 1, 1e-6)
    local picture = support.picture(function() world:draw() end)
    equal(support.lit(picture), "30 40 31 41")
    near(select(2, picture:getPixel(30, 40)), 0.5, 0.01)
    it:setParam("tone", 1, 0, 0)
    it:setParam("fall", { x = -5, y = 0 })
    it:setParam("speed", 3)
    it:setColor(1, 1, 1)
    world:step()
    equal((support.picture(function() world:draw() end):getPixel(29, 43)), 1)
end

function cases.a_world_can_have_axes_of_its_own()
    local world = motes.newWorld({ pixelsPerUnit = 10, yUp = true })
    world:play(single("draw = 'square'\nsize = 4\nheight = 2\noffset.y = 10"), 3, 2)
    world:play(single("draw = 'square'\nsize = 2\ncolor = '#f00'"), 3, 5)
    world:step()
    local function picture(draw)
        return support.picture(function()
            love.graphics.translate(3, 103)
            love.graphics.scale(10, -10)
            draw()
        end)
    end
    for _, snap in ipairs({ false, true }) do
        equal(support.lit(picture(function() world:draw({ snap = snap }) end)), "31 52 35 94")
    end
    equal(support.lit(picture(function()
        world:sort({ sort = "instances" })
        world:drawUpTo(9)
        world:drawUpTo(4)
    end)), "32 52 34 54")
    fails("pixels_per_unit", motes.newWorld, { pixelsPerUnit = 0 })
end

function cases.a_world_can_keep_to_one_block_of_memory()
    local world = motes.newWorld({ reservedBytes = 200000 })
    motes.setLog(function() end)
    world:play(support.effect("[[emitter]]\nbursts = [{ count = 99999 }]"))
    world:step()
    motes.setLog()
    assert(world:getStats().droppedBirths > 0 and world:getStats().peakBytes <= 200000)
end

function cases.an_instance_knows_its_timing()
    local world = motes.newWorld()
    local timing = world:play(support.effect("[[emitter]]\nrate = 5\nlife = [1, 2]")):getTiming()
    equal(timing.endless, true)
    near(timing.longestLife, 2, 0.02)
    near(timing.fullAt, 2, 0.05)
    timing = world:play(single("")):getTiming()
    equal(timing.endless, false)
    near(timing.settledAt, 10, 0.05)
end

function cases.instances_are_drawn_in_the_order_given()
    local world = motes.newWorld()
    local red, blue = world:play(single("color = '#f00'"), 9, 9), world:play(single("color = '#00f'"), 9, 9)
    world:step()
    local function redness(instances)
        return (support.picture(function() world:draw({ instances = instances }) end):getPixel(9, 9))
    end
    equal(redness({ blue, red }) - redness({ red, blue }), 1)
    equal(shown(world, { instances = {} }), "nothing")
    fails("cannot go with", world.draw, world, { instances = { red }, group = 1 })
end

function cases.an_effect_can_report_its_hits_and_its_passes()
    local text = "[[emitter]]\nbursts = [{ count = 1 }]\nspeed = 600\ndirection = 90\ncollision.floor = 2"
    local world = motes.newWorld()
    local effect = motes.newEffect(love.filesystem.newFileData(text, "a.toml"), nil, { reportHits = true })
    world:play(effect)
    world:update(0.1)
    equal(world:getEvents()[1].type, "hit")
    assert(not effect:hasPasses() and single("bloom = {}"):hasPasses())
end

function cases.instances_move_pause_seek_and_finish()
    local world = motes.newWorld()
    local it = world:play(single("space = 'local'\ndrift = { x = 6.05 }"), 0, 0, { layer = 2, group = 3 })
    world:step()
    it:setPosition(40, 30)
    it:seek(1)
    equal(shown(world), "46 30 47 31")
    equal(shown(world, { maxLayer = 1 }) .. shown(world, { group = 4 }), "nothingnothing")
    equal(shown(world, { minLayer = 2, group = 3, instance = it }), "46 30 47 31")
    local left, _, right = it:getBoundingBox()
    assert(left <= 46 and right >= 47 and right - left < 10)
    world:setGroupPaused(3, true)
    world:update(0.1)
    near(it:tell(), 1, 1e-6)
    world:setGroupPaused(3, false)
    it:setTimeScale(2)
    it:moveTo(50, 30)
    run(world, 30)
    equal(shown(world), "62 30 63 31")
    it:kill()
    world:step()
    assert(not it:isAlive() and rawequal(world:getFinished()[1], it) and it:getBoundingBox() == nil)
    it:moveTo(1, 1)
end

function cases.particles_are_emitted_by_hand_and_from_an_image()
    local world = motes.newWorld()
    local bits = support.effect("[[emitter]]\nname = 'bits'\nlife = 9\nrate = 0")
    local it = world:play(bits, 50, 50, { keepAlive = true })
    it:emitParticle("bits", { x = 10, y = 10, vx = 61, color = { 1, 0, 0 } })
    run(world, 10)
    equal(shown(world), "20 10 21 11")
    local image = love.image.newImageData(8, 8)
    image:mapPixel(function(x) return 1, 1, 1, x < 6 and 1 or 0 end)
    equal(it:shatter("bits", image, love.graphics.newQuad(8, 2, 8, 6, 16, 16)), 6)
    world:step()
    equal(world:getCount(), 7)
    fails("not inside", it.shatter, it, "bits", image, love.graphics.newQuad(6, 1, 4, 3, 8, 8))
    fails("both x and y", it.emitParticle, it, "bits", { x = 1 })
end

local function first_hit(world, x)
    local it = world:play(single("drift = { y = 120 }\ncollision = { type = 'die' }\nevents = { hit = true }"), x, 0)
    for _ = 1, 120 do
        world:step()
        local event = world:getEvents()[1]
        if event then
            assert(event.type == "hit" and event.instance == it and event.emitter == "it")
            return event
        end
    end
    it:kill()
end

function cases.colliders_are_hit_and_named_by_events()
    local world = motes.newWorld()
    local floor = world:addPlane(0, 200, 0, -1)
    local map = world:addTileMap({ { 0, 7 }, [3] = { 0, 3 } }, 16, 10, { [3] = "solid" })
    local shapes = { world:addCircle(100, 50, 10), world:addRectangle(200, 50, 20, 8, math.pi / 2),
                     world:addSegment(290, 40, 310, 40) }
    collectgarbage()
    for i, shape in ipairs(shapes) do
        local event = first_hit(world, 100 * i)
        assert(event.collider == shape and event.ny == -1 and not event.row)
        near(event.y, 40, 0.1)
    end
    local event = first_hit(world, 20)
    assert(event.collider == map and event.column == 2 and event.row == 3)
    map:setTile(2, 2, "solid")
    equal(first_hit(world, 20).row, 2)
    fails("no tile", map.setTile, map, 3, 1, 3)
    shapes[3]:setPosition(390, 70)
    near(first_hit(world, 409).y, 70, 0.1)
    shapes[2]:setRotation(0)
    fails("only a rectangle", shapes[3].setRotation, shapes[3], 1)
    near(first_hit(world, 200).y, 46, 0.1)
    shapes[1]:setCategoryBits(0x8000)
    shapes[1]:remove()
    equal(first_hit(world, 100).collider, floor)
    world:shiftOrigin(0, 100)
    equal(select(2, floor:getPosition()), 100)
end

function cases.colliders_change_their_shape()
    local world = motes.newWorld()
    local circle, box = world:addCircle(100, 50, 10), world:addRectangle(200, 50, 20, 8)
    local segment, plane = world:addSegment(290, 40, 310, 40), world:addPlane(400, 100, 0, -1)
    circle:setRadius(30)
    box:setDimensions(20, 40)
    segment:setPoints(290, 60, 310, 60)
    segment:setRadius(5)
    for x, y in pairs({ [100] = 20, [200] = 30, [300] = 55 }) do
        near(first_hit(world, x).y, y, 0.1)
    end
    plane:setNormal(-1, -1)
    near(first_hit(world, 420).y, 80, 0.1)
    fails("only a circle, a segment", box.setRadius, box, 1)
    fails("only a rectangle", circle.setDimensions, circle, 1, 1)
    fails("only a segment", plane.setPoints, plane, 0, 0, 1, 1)
    fails("only a plane", segment.setNormal, segment, 0, 1)
end

function cases.polygons_chains_and_slopes_are_hit_where_they_lie()
    local world = motes.newWorld()
    local rock = world:addPolygon({ -10, 0, 0, -10, 10, 0 })
    local hill = world:addChain({ 190, 60, 210, 40 }, false, true)
    world:addChain({ 310, 40, 290, 40 }, false, true)
    local map = world:addTileMap({ { 0 }, { 1 } }, 20, 20, { "slope_down_low" })
    rock:setPosition(100, 50)
    collectgarbage()
    near(first_hit(world, 104).y, 44, 0.1)
    rock:setRotation(math.pi)
    rock:setRadius(2)
    near(first_hit(world, 104).y, 48, 0.1)
    local event = first_hit(world, 205)
    assert(event.collider == hill and not first_hit(world, 300))
    near(event.y, 45, 0.1)
    near(first_hit(world, 10).y, 35, 0.1)
    map:setTile(1, 2, "slope_up")
    map:teleport(0, 10)
    near(first_hit(world, 5).y, 45, 0.1)
    equal(map:getTile(1, 2) .. map:getTile(1, 1) .. map:getTile(9, 1), "slope_upemptyempty")
    fails("convex", world.addPolygon, world, { 0, 0, 9, 0, 4, 2, 4, 9 })
    fails("x1, y1", world.addChain, world, { 0, 0, 9 })
    fails("numbers", world.addChain, world, { { 0, 0 }, { 9, 9 } })
    fails("only a tile map", rock.setTile, rock, 1, 1, true)
end

function cases.a_blast_pushes_what_it_selects_and_a_box_counts_it()
    local world = motes.newWorld()
    local sand = single("matter = { type = 'grain' }")
    local near_one, other = world:play(sand, 10, 0), world:play(sand, 0, 10)
    assert(sand:interacts() and not single(""):interacts())
    world:step()
    world:blast(0, 0, 20, 120, { velocityY = 240, instance = near_one })
    world:step()
    equal(world:getCountIn(10.99, 1.99, 0.02, 0.02), 1)
    equal(world:getCountIn(-0.01, 9.99, 0.02, 0.02, { instance = other }), 1)
    equal(world:getCountIn(-50, -50, 100, 100), 2)
    equal(world:getCountIn(-50, -50, 100, 100, { emitter = "snow" }), 0)
    fails("velocityZ", world.blast, world, 0, 0, 1, 1, { velocityZ = 1 })
end

function cases.a_collider_that_moves_bats_a_particle_unless_it_is_teleported()
    for _, method in ipairs({ "setPosition", "teleport" }) do
        local world = motes.newWorld()
        local paddle, wall = world:addSegment(0, -9, 0, 9), world:addPlane(400, 0, -1, 0)
        world:play(single("collision = { bounce = 1 }\nevents = { hit = true }"), 42, 0)
        local speed
        for frame = 0, 50 do
            paddle[method](paddle, 5 * frame, -9)
            world:step()
            local event = world:getEvents()[1]
            speed = event and event.collider == wall and event.vx or speed
        end
        near(speed or 0, method == "teleport" and 0 or 600, 0.1)
    end
end

function cases.a_tile_map_can_have_holes_and_any_kind_of_tile()
    local world = motes.newWorld()
    world:addTileMap({ { "." }, { [2] = "#", [3] = "." }, { true, false, "#" } }, 10, 10,
                     { ["#"] = "solid", [true] = "platform" })
    equal(first_hit(world, 5).row .. first_hit(world, 15).row .. first_hit(world, 25).row, "323")
    fails("Invalid tile 'lava'", world.addTileMap, world, { { "lava" } }, 8)
    fails("NaN", world.addTileMap, world, { { 0 / 0 } }, 8)
end

function cases.a_snapshot_brings_back_the_state_and_its_colliders()
    local world = motes.newWorld()
    world:play(motes.newBuiltinEffect("snow"))
    world:setWind(30, 0)
    local map = world:addTileMap({ { false }, { true } }, 32)
    local saved, hash = run(world, 5):save(), world:getHash()
    map:remove()
    world:setWind(0, 0)
    assert(run(world, 5):getHash() ~= hash and #hash == 16)
    world:restore(saved)
    assert(world:getHash() == hash and world:getWind() == 30 and first_hit(world, 9).collider == map)
    fails("the World that saved it", world.restore, motes.newWorld(), saved)
end

function cases.files_come_from_the_games_own_file_system()
    local world = motes.newWorld()
    world:play(motes.newEffect("fx/löve.toml"), 10, 10) -- Its sprite is ../art/block.png.
    equal(shown(run(world, 1)), "7 8 13 12")
    fails("nowhere.toml", motes.newEffect, "nowhere.toml")
    fails("/etc/passwd", motes.newEffect, "/etc/passwd")
    fails("missing.png", single, "draw = 'sprite'\nsprite = 'missing.png'")
    equal(#motes.getBuiltinNames(), 40)
end

function cases.a_watcher_reloads_and_logs_mistakes()
    local logged = {}
    motes.setLog(function(text) logged[#logged + 1] = text end)
    local world, watcher = motes.newWorld(), motes.newWatcher(nil, 0)
    local function save(size)
        love.filesystem.write("live.toml", "[[emitter]]\nrate = 60\ndraw = 'square'\nsize = " .. size)
        return watcher:update(world) + watcher:update(world)
    end
    save(2)
    world:play(watcher:getEffect("live.toml"), 10, 10)
    equal(save(4), 1)
    equal(save("'big'"), 0)
    motes.setLog()
    equal(shown(run(world, 2)), "8 8 12 12")
    assert(#logged == 1 and logged[1]:find("live.toml:4:"), logged[1])
end

function cases.a_watcher_waits_for_a_file_and_for_its_interval()
    local logged = {}
    motes.setLog(function(text) logged[#logged + 1] = text end)
    love.filesystem.remove("late.toml")
    local world, watcher, slow = motes.newWorld(), motes.newWatcher(nil, 0), motes.newWatcher(nil, 1000)
    local effect = watcher:getEffect("late.toml")
    slow:getEffect("late.toml")
    equal(world:play(effect, { params = { n = 1 } }):isAlive() or effect:getParamId("n"), nil)
    equal(watcher:update(world), 0)
    love.filesystem.write("late.toml", "params.n = 3\n[[emitter]]\nrate = '$n'")
    equal(slow:update(world) .. watcher:update(world), "01")
    motes.setLog()
    assert(#logged == 2 and logged[1]:find("late.toml"), logged[1])
    assert(effect:getParam("n") == 3 and world:play(effect):isAlive() and effect:type() == "Effect")

    local second = watcher:getEffect("late.toml")
    assert(effect:release() and not effect:release() and world:play(second):isAlive())
    fails("after it has been released", world.play, world, effect)
    watcher:release()
    fails("after it has been released", world.play, world, second)
end

function cases.included_files_are_read_with_their_images_and_watched()
    local logged = {}
    motes.setLog(function(text) logged[#logged + 1] = text end)
    local function save_part(keys)
        love.filesystem.write("parts/part.toml", "[[emitter]]\nname = 'it'\nrate = 60\ndraw = 'sprite'\n" .. keys)
    end
    love.filesystem.createDirectory("parts")
    love.filesystem.write("whole.toml", "[[include]]\neffect = 'parts/part.toml'\noffset = { x = '4 * 5' }")
    save_part("sprite = '../art/block.png'")
    local world, watcher = motes.newWorld(), motes.newWatcher(nil, 0)
    local it = world:play(watcher:getEffect("whole.toml"), 10, 10)
    equal(shown(run(world, 2)), "27 8 33 12")
    assert(it:getCount("part/it") > 0)

    save_part("sprite = '../art/block.png'\nsize = '6 * 2'")
    equal(watcher:update(world), 1)
    equal(shown(run(world, 2)), "24 6 36 14")
    save_part("sprite = 'given'")
    equal(watcher:update(world), 0)
    motes.setLog()
    assert(logged[1]:find("parts/part.toml:5:", 1, true) and logged[2]:find("whole.toml:2:", 1, true), logged[1])

    world = motes.newWorld()
    world:play(motes.newEffect("whole.toml", { given = love.graphics.newImage("art/block.png") }), 10, 10)
    support.collect()
    equal(shown(run(world, 2)), "27 8 33 12")
end

function cases.mistakes_are_raised_at_the_games_line_but_a_full_budget_is_not()
    local world = motes.newWorld({ maxInstances = 1 })
    local effect = single("")
    local it = world:play(effect)
    fails("effect.toml:2:", support.effect, "[[emitter]]\nrat = 1")
    fails("Invalid option 'rotaton', expected one of: color", world.play, world, effect, 0, 0, { rotaton = 1 })
    fails("layer cannot be a string", world.play, world, effect, 0, 0, { layer = "top" })
    fails("a period in ticks", world.play, world, effect, 0, 0, { periodTicks = -1 })
    fails("keepAlive cannot be a number", world.play, world, effect, 0, 0, { keepAlive = 0 })
    fails("Effect expected", world.play, world, "fire")
    fails("tick_rate", motes.newWorld, { tickRate = 0 })
    fails("fireball", motes.newBuiltinEffect, "firebal")
    fails("calls.lua:", function() it:setParam("nothing", 1) end)
    fails("calls.lua:", function() it:moveTo(0 / 0, 0) end)
    fails("number expected", world.addCircle, world, 1, 2)
    local logged
    motes.setLog(function(text) logged = text end)
    assert(not world:play(effect):isAlive() and logged:find("max_instances"))
    motes.setLog()
end

local function is_live(call, kind, id)
    call(ffi.new(kind, id))
    return C.motes_next_diagnostic() == nil
end

local function texture_bytes()
    return love.graphics.getStats().texturememory
end

function cases.release_frees_at_once_and_the_collector_frees_the_rest()
    support.collect()
    local canvas = love.graphics.newCanvas(64, 64)
    local before = texture_bytes()
    local function make()
        local world, effect = motes.newWorld(), motes.newBuiltinEffect("fire")
        local blur = motes.newBlur(effect)
        world:play(effect, 32, 32)
        world:play(motes.newBuiltinEffect("magic"), 32, 32, { layer = 5000 })
        canvas:renderTo(function() run(world, 9):draw() world:draw({ blur = blur }) end)
        love.graphics.points(0, 0)
        assert(texture_bytes() > before)
        return { world, effect, blur }, { world.handle.id, world.renderer.list.id, blur.handle.id, effect.handle.id }
    end
    local function count_live(ids)
        local live = 0
        for i, probe in ipairs({ { C.motes_world_get_hash, "motes_world" },
                                 { function(list) C.motes_draw_list_get_batch(list, 0) end, "motes_draw_list" },
                                 { C.motes_blur_clear, "motes_blur" },
                                 { function(effect) C.motes_blur_destroy(C.motes_blur_for_effect(effect, 0)) end,
                                   "motes_effect" } }) do
            live = live + (is_live(probe[1], probe[2], ids[i]) and 1 or 0)
        end
        return live
    end

    local objects, ids = make()
    equal(count_live(ids), 4)
    for _, each in ipairs(objects) do
        assert(each:typeOf("Object") and each:release() and not each:release())
    end
    equal(count_live(ids), 0)
    equal(texture_bytes(), before)
    fails("after it has been released", objects[1].update, objects[1], 1)
    fails("after it has been released", motes.newWorld().play, motes.newWorld(), objects[2])

    ids = select(2, make())
    support.collect()
    equal(count_live(ids), 0)
    equal(texture_bytes(), before)
end

function cases.images_that_are_no_longer_drawn_are_freed_and_the_games_own_are_kept()
    support.collect()
    local world = motes.newWorld()
    local it = world:play(motes.newBuiltinEffect("magic"), 32, 32)
    local before = texture_bytes()
    run(world, 9):draw()
    assert(texture_bytes() > before)
    it:kill()
    equal(run(world, 1200) and texture_bytes(), before)

    world:play(single("draw = 'sprite'\nsprite = 's'", { s = love.graphics.newImage("art/block.png") }), 10, 10)
    collectgarbage()
    equal(shown(run(world, 1)), "7 8 13 12")
end

function cases.the_manuals_game_draws()
    local callbacks = {}
    local game = assert(love.filesystem.load("manual_game.lua"))
    setfenv(game, setmetatable({ love = setmetatable(callbacks, { __index = love }),
                                 require = function() return motes end }, { __index = _G }))()
    callbacks.load()
    callbacks.mousepressed(80, 60)
    callbacks.update(0.2)
    assert(support.lit(support.picture(callbacks.draw)) ~= "nothing")
end

return cases
