-- Without the JIT, a loop in Lua over particles or pixels would be most of a frame. These count Lua's instructions.
local motes = require("lib.motes")
local support = require("support")

local function instructions_of(work)
    local count, has_jit = 0, jit.status()
    jit.off()
    jit.flush() -- A hook does not see compiled code.
    collectgarbage("stop") -- Nor should it see finalizers.
    debug.sethook(function() count = count + 1 end, "", 1)
    work()
    debug.sethook()
    collectgarbage("restart")
    if has_jit then
        jit.on()
    end
    return count
end

-- `prepare(size)` gives the work. A few more instructions may go to choosing the size of a Mesh.
local function expect_no_growth(name, prepare, small, large)
    local few, many = instructions_of(prepare(small)), instructions_of(prepare(large))
    assert(few > 100 and many <= few + 100, ("%s: %d instructions, and then %d"):format(name, few, many))
end

local shader = love.graphics.newShader("vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c * Texel(t, u); }")

-- Its first frame, so that the making of meshes and images counts too.
local function expect_frames_alike(name, effect_of, small, large, options_of)
    for _, is_shaded in ipairs({ false, true }) do
        expect_no_growth(name, function(size)
            local world, effect = motes.newWorld(), effect_of(size)
            local options = options_of and options_of(effect)
            world:play(effect, 80, 60)
            love.graphics.setShader(is_shaded and shader or nil)
            return function()
                world:update(0.05)
                world:draw(options)
            end
        end, small, large)
    end
end

local function block(side)
    local image = love.image.newImageData(side, side)
    image:setPixel(side - 1, side - 1, 1, 1, 1, 0.5)
    return image
end

local cases = {}

function cases.more_particles_take_no_more_lua()
    for _, look in ipairs({
        "", "draw = 'square'", "draw = 'sprite'\nsprite = 'spark'\nsize = 3", "draw = 'square'\nmaterial.name = 'm'",
    }) do
        local function crowd(count)
            return support.effect(("[[emitter]]\nbursts = [{ count = %d }]\nalpha = [0.2, 0.8]\n%s\n"):format(
                count, look) .. "shape = { type = 'box', width = 150, height = 110 }")
        end
        expect_frames_alike(look, crowd, 300, 16000)
        expect_frames_alike("sorted " .. look, crowd, 300, 16000, function() return { sort = "particles" } end)
    end
end

function cases.larger_pictures_take_no_more_lua()
    local function blurred(size)
        return support.effect("blur = {}\n[[emitter]]\nbursts = [{ count = 1 }]\ndraw = 'square'\nsize = " .. size)
    end
    expect_frames_alike("an effect's blur", blurred, 4, 100)
    expect_frames_alike("a Blur", blurred, 4, 100, function(effect) return { blur = motes.newBlur(effect) } end)
    expect_frames_alike("a sprite", function(side)
        return support.single("draw = 'sprite'\nsprite = 's'", { s = block(side) })
    end, 4, 100)
end

function cases.larger_textures_take_no_more_lua_to_load()
    expect_no_growth("a Canvas", function(side)
        local canvas = love.graphics.newCanvas(side, side)
        canvas:renderTo(function() love.graphics.draw(love.graphics.newImage(block(side))) end)
        return function() support.single("draw = 'sprite'\nsprite = 's'", { s = canvas }) end
    end, 4, 100)
end

return cases
