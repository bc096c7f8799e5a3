-- Draws a draw list with love.graphics. Each World has one, which owns its meshes and the images that it has uploaded.
local ffi = require("ffi")
local here = (...):match("(.*%.)")
local library = require(here .. "library")
local Quads = require(here .. "quads")
local straight = require(here .. "straight")
local textures = require(here .. "textures")
local Triangles = require(here .. "triangles")
local C = library.C

local Renderer = {}
Renderer.__index = Renderer

local modes = {
    [C.MOTES_BLEND_NORMAL] = "alpha", [C.MOTES_BLEND_ADD] = "add", [C.MOTES_BLEND_MULTIPLY] = "multiply",
    [C.MOTES_BLEND_SCREEN] = "screen", [C.MOTES_BLEND_SUBTRACT] = "subtract",
}

-- For what LÖVE's blend modes cannot do with straight alpha, and for its multiply, which ignores alpha.
local pixel_shader = [[
uniform vec2 is_straight; // The color, and the image.
uniform bool multiplies;
vec4 premultiplied(vec4 color, float wanted) {
    return vec4(color.rgb * mix(1.0, color.a, wanted), color.a);
}
vec4 effect(vec4 color, Image image, vec2 place, vec2 pixel) {
    color = premultiplied(color, is_straight.x) * premultiplied(Texel(image, place), is_straight.y);
    return multiplies ? vec4(color.rgb + 1.0 - color.a, 1.0) : color;
}]]

function Renderer.new()
    local list = library.owned(C.motes_draw_list_create(), C.motes_draw_list_destroy)
    local owned = {}
    local function own(made)
        owned[#owned + 1] = made
        return made
    end
    return setmetatable({
        list = list, owned = owned, own = own, shaders = {}, images = {}, idle_images = {},
        updates = 0, drops = library.drops, sweeps_owed = 0,
        quads = Quads.new(own), triangles = Triangles.new(own),
    }, Renderer)
end

local function release_all(objects)
    for _, each in pairs(objects) do
        each:release()
    end
end

local no_view, nothing = library.new("motes_view"), library.new("motes_selection")
no_view.width, no_view.height, nothing.has_instance = 1, 1, true

-- Frees the images that have not been drawn since the call before, and has the list let go of its effects.
function Renderer:sweep(world)
    release_all(self.idle_images)
    self.idle_images, self.images, self.has_drawn = self.images, {}, false
    if C.motes_draw_list_get_batch(self.list, 0) ~= nil then
        C.motes_world_draw(world, no_view, self.list, nothing)
    end
end

-- Call it after each update of the world with that handle. Nothing says which effect an image is of. So when any is
-- dropped, two sweeps with a frame between them free all that are not in use.
function Renderer:count_update(world)
    self.updates = self.updates + 1
    if self.drops ~= library.drops then
        self.drops, self.sweeps_owed = library.drops, 2
    end
    if self.updates % 600 == 0 or self.sweeps_owed > 0 and (self.has_drawn or self.updates % 16 == 0) then
        self.sweeps_owed = math.max(self.sweeps_owed - 1, 0)
        self:sweep(world)
    end
end

function Renderer:release()
    release_all(self.owned)
    release_all(self.images)
    release_all(self.idle_images)
    C.motes_draw_list_destroy(ffi.gc(self.list, nil))
end

function Renderer:image_of(sprite)
    local id = tostring(sprite.image_id) .. tostring(self.is_straight)
    local image = self.images[id] or self.idle_images[id]
    if not image then
        local pixels = love.image.newImageData(sprite.width, sprite.height)
        ffi.copy(pixels:getFFIPointer(), sprite.pixels, pixels:getSize())
        if self.is_straight then
            straight.image(pixels:getFFIPointer(), sprite.width, sprite.height)
        end
        image = love.graphics.newImage(pixels)
        pixels:release()
    end
    self.images[id], self.idle_images[id] = image, nil
    return image
end

-- Takes note of the game's state, once that has been pushed. Colours stay premultiplied, which is exact and quick,
-- unless they will go through the game's shader or through gamma correction.
function Renderer:begin()
    self.has_drawn, self.games_shader = true, love.graphics.getShader()
    self.is_straight = self.games_shader ~= nil or love.graphics.isGammaCorrect()
    if not self.is_straight then
        local r, g, b, a = love.graphics.getColor()
        love.graphics.setColor(r * a, g * a, b * a, a)
    end
    love.graphics.setMeshCullMode("none")
end

-- Sets the blend mode, and sets and returns the shader: the game's own, unless this needs another.
function Renderer:blend(blend, has_straight_image, is_instanced)
    local multiplies, shader = blend == C.MOTES_BLEND_MULTIPLY, self.games_shader
    local needs_shader = multiplies or is_instanced or has_straight_image ~= self.is_straight or
        self.is_straight and blend == C.MOTES_BLEND_SCREEN
    if needs_shader then
        local kind = is_instanced and "quads" or "triangles"
        self.shaders[kind] = self.shaders[kind] or
            self.own(love.graphics.newShader(pixel_shader, is_instanced and Quads.vertex_shader or nil))
        shader = self.shaders[kind]
        shader:send("is_straight", { self.is_straight and 1 or 0, has_straight_image and 1 or 0 })
        shader:send("multiplies", multiplies)
    end
    love.graphics.setShader(shader)
    love.graphics.setBlendMode(modes[tonumber(blend)],
                               self.is_straight and not needs_shader and "alphamultiply" or "premultiplied")
    return shader
end

-- The batches of one call.
function Renderer:draw_call(batches)
    local first = batches[1]
    local sprite = first.sprite ~= nil and first.sprite or nil
    local games_texture = sprite and textures.by_handle[tonumber(sprite.texture)]
    local texture = games_texture or sprite and self:image_of(sprite)
    local min, mag, anisotropy, wrap_x, wrap_y
    if texture then
        min, mag, anisotropy = texture:getFilter()
        wrap_x, wrap_y = texture:getWrap()
        texture:setFilter(first.filter == C.MOTES_FILTER_LINEAR and "linear" or "nearest")
        texture:setWrap("clamp")
    end
    local is_instanced = not self.is_straight and Quads.suit(batches)
    local has_straight_image = self.is_straight
    if games_texture then
        has_straight_image = not sprite.texture_is_premultiplied
    end
    local shader = self:blend(first.blend, has_straight_image, is_instanced)
    if is_instanced then
        for _, batch in ipairs(batches) do
            self.quads:draw(batch, texture, shader)
        end
    else
        local triangles = C.motes_draw_list_get_triangles(self.list, first.call)
        if triangles ~= nil then
            self.triangles:draw(triangles, texture, self.is_straight)
        end
    end
    if texture then
        texture:setFilter(min, mag, anisotropy)
        texture:setWrap(wrap_x, wrap_y)
    end
end

local function lacks_pixels(batches)
    for _, batch in ipairs(batches) do
        if batch.sprite ~= nil and batch.sprite.pixels == nil then
            return true
        end
    end
    return false
end

-- Draws its list, in the list's own pixels. After a blur has drawn it, this adds only the calls which that could not.
function Renderer:draw(is_blurred)
    local index, batch = 0, C.motes_draw_list_get_batch(self.list, 0)
    while batch ~= nil do
        local batches = {}
        repeat
            batches[#batches + 1], index = batch, index + 1
            batch = C.motes_draw_list_get_batch(self.list, index)
        until batch == nil or batch.call ~= batches[1].call
        if not is_blurred or lacks_pixels(batches) then
            self:draw_call(batches)
        end
    end
end

return Renderer
