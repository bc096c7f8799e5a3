-- Draws a draw list with love.graphics. Each World has one, which owns its meshes and the images that it has uploaded.
local ffi = require("ffi")
local here = (...):match("(.*%.)")
local library = require(here .. "library")
local Distortion = require(here .. "distortion")
local Loans = require(here .. "loans")
local object = require(here .. "object")
local Quads = require(here .. "quads")
local textures = require(here .. "textures")
local Triangles = require(here .. "triangles")
local view = require(here .. "view")
local C = library.C

local Renderer = {}
Renderer.__index = Renderer

local filters = { [C.MOTES_FILTER_NEAREST] = "nearest", [C.MOTES_FILTER_LINEAR] = "linear" }

-- For what LÖVE's blend modes cannot do with straight alpha, and for its multiply, which ignores alpha.
local pixel_shader = [[
uniform vec2 is_straight; // The color, and the image.
uniform bool multiplies;
uniform bool mixes_texels; // A sampler would mix in the colours of clear ones, and leave a fringe.
uniform highp vec2 texel_size;
varying highp vec4 limits;
vec4 premultiplied(vec4 color, float wanted) {
    return vec4(color.rgb * mix(1.0, color.a, wanted), color.a);
}
vec4 read(Image image, highp vec2 place) {
    return premultiplied(Texel(image, clamp(place, limits.xy, limits.zw)), is_straight.y);
}
vec4 effect(vec4 color, Image image, vec2 coarse_place, vec2 pixel) {
    highp vec2 place = VaryingTexCoord.xy; // OpenGL ES gives the argument too few bits, and refuses it more.
    vec4 texel = read(image, place);
    if (mixes_texels) {
        highp vec2 share = fract(place / texel_size - 0.5);
        highp vec2 low = place - share * texel_size;
        highp vec2 high = low + texel_size;
        texel = mix(mix(read(image, low), read(image, vec2(high.x, low.y)), share.x),
                    mix(read(image, vec2(low.x, high.y)), read(image, high), share.x), share.y);
    }
    color = premultiplied(color, is_straight.x) * texel;
    return multiplies ? vec4(color.rgb + 1.0 - color.a, 1.0) : color;
}]]

local triangle_shader = [[
varying vec4 limits;
vec4 position(mat4 transform, vec4 vertex) {
    limits = vec4(0.0, 0.0, 1.0, 1.0);
    return transform * vertex;
}]]

local function new_list()
    return library.owned(C.motes_draw_list_create(), C.motes_draw_list_destroy)
end

-- `axes` is the motes_world_def of its World.
function Renderer.new(axes)
    local owned = {}
    local function own(made)
        owned[#owned + 1] = made
        return made
    end
    return setmetatable({
        axes = axes, list = new_list(), composed = new_list(), distortion = Distortion.new(),
        owned = owned, own = own, shaders = {}, images = {}, idle_images = {},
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
    if C.motes_draw_list_get_call(self.list, 0) ~= nil then
        C.motes_world_draw(world, no_view, self.list, nothing)
        C.motes_draw_list_compose(self.list, self.composed, nil, nil)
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
    self.distortion:release()
    C.motes_draw_list_destroy(ffi.gc(self.list, nil))
    C.motes_draw_list_destroy(ffi.gc(self.composed, nil))
end

function Renderer:image_of(sprite)
    local id = tostring(sprite.image_id) .. tostring(self.is_straight)
    local image = self.images[id] or self.idle_images[id] or textures.upload(sprite, self.is_straight)
    self.images[id], self.idle_images[id] = image, nil
    return image
end

-- Takes note of the game's state, once that has been pushed, and goes into the pixels of the view. `materials` are the
-- game's shaders, by name.
function Renderer:begin(seen, materials)
    self.has_drawn, self.seen, self.materials = true, seen, materials or {}
    self.outer_shader, self.color = love.graphics.getShader(), { love.graphics.getColor() }
    love.graphics.setMeshCullMode("none")
    view.enter(seen, self.axes)
end

-- Colours stay premultiplied, which is exact and quick, unless they will go through a shader of the game's or through
-- gamma correction. Even then, straight alpha can hold no added light, and cannot take a material through `screen`.
-- `call` is a motes_draw_call, or nil for a blur's picture.
function Renderer:choose_shader(call)
    local material = call and call.material ~= nil and self.materials[ffi.string(call.material)]
    local needs_premultiplied = call and call.adds_light or material and call.blend == C.MOTES_BLEND_SCREEN
    self.games_shader = material or self.outer_shader
    self.is_straight = not needs_premultiplied and (self.games_shader ~= nil or love.graphics.isGammaCorrect())
    local r, g, b, a = unpack(self.color)
    local gain = self.is_straight and 1 or a
    love.graphics.setColor(r * gain, g * gain, b * gain, a)
end

-- Sets the blend mode, and sets and returns the shader: the game's own, unless this needs another. `picture` may have a
-- `texture`, and say that it `is_straight`, and that it `has_fringes` under LÖVE's own filter.
function Renderer:blend(blend, picture, is_instanced)
    local multiplies, shader = blend == C.MOTES_BLEND_MULTIPLY, self.games_shader
    local needs_shader = multiplies or is_instanced or picture.is_straight ~= self.is_straight or
        self.is_straight and blend == C.MOTES_BLEND_SCREEN or picture.has_fringes and not shader
    if needs_shader then
        local kind = is_instanced and "quads" or "triangles"
        self.shaders[kind] = self.shaders[kind] or
            self.own(love.graphics.newShader(pixel_shader, is_instanced and Quads.vertex_shader or triangle_shader))
        shader = self.shaders[kind]
        local texture = picture.texture
        shader:send("is_straight", { self.is_straight and 1 or 0, picture.is_straight and 1 or 0 })
        shader:send("multiplies", multiplies)
        shader:send("mixes_texels", picture.has_fringes == true)
        shader:send("texel_size",
                    { 1 / (texture and texture:getWidth() or 1), 1 / (texture and texture:getHeight() or 1) })
    end
    love.graphics.setShader(shader)
    love.graphics.setBlendMode(object.blend_modes[blend],
                               self.is_straight and not needs_shader and "alphamultiply" or "premultiplied")
    return shader
end

-- One call of a list, and its motes_draw_call.
function Renderer:draw_call(list, index, summary)
    self:choose_shader(summary)
    local is_instanced = not (self.is_straight or self.games_shader) and self.quads:suit(summary)
    local call = (is_instanced and C.motes_draw_list_get_gpu_marks or C.motes_draw_list_get_triangles)(list, index)
    if call == nil then
        return
    end
    local sprite = call.sprite ~= nil and call.sprite or nil
    local games_texture = sprite and Loans.by_number[tonumber(sprite.texture)]
    local fleeting = sprite and sprite.is_fleeting and textures.upload(sprite, self.is_straight, call.filter)
    local texture = games_texture or fleeting or sprite and self:image_of(sprite)
    local min, mag, anisotropy, wrap_x, wrap_y
    if texture then
        min, mag, anisotropy = texture:getFilter()
        wrap_x, wrap_y = texture:getWrap()
        texture:setFilter(filters[call.filter])
        texture:setWrap("clamp")
    end
    local picture = { texture = texture, is_straight = self.is_straight }
    if games_texture then
        picture.is_straight = not sprite.texture_is_premultiplied
        picture.has_fringes = picture.is_straight and call.filter == C.MOTES_FILTER_LINEAR
    end
    local shader = self:blend(call.blend, picture, is_instanced)
    if is_instanced then
        self.quads:draw(call, texture, shader)
    else
        self.triangles:draw(call, texture, self.is_straight)
    end
    if fleeting then
        fleeting:release()
    elseif texture then
        texture:setFilter(min, mag, anisotropy)
        texture:setWrap(wrap_x, wrap_y)
    end
end

local function next_call(list, index)
    local call = C.motes_draw_list_get_call(list, index + 1)
    if call ~= nil then
        return index + 1, call
    end
end

-- Iterates over the indices and the motes_draw_calls of a list.
local function calls_of(list)
    return next_call, list, -1
end

local how = library.new("motes_compose_def")

-- Composes a slice of its list, or all of it. Returns whether that has anything to draw.
function Renderer:compose(slice)
    how.is_opaque = select(4, love.graphics.getColor()) == 1 and
        not (view.current_target() or love.graphics.getShader() or love.graphics.isGammaCorrect())
    how.has_time, how.time = self.blur_time ~= nil, self.blur_time or 0
    C.motes_draw_list_compose(self.list, self.composed, slice, how)
    return C.motes_draw_list_get_call(self.composed, 0) ~= nil
end

function Renderer:distort(index, call)
    local copy = self.distortion:begin(view.current_target(), self.seen, filters[call.filter])
    local triangles = copy and C.motes_draw_list_get_triangles(self.composed, index)
    if triangles ~= nil then
        self.triangles:draw(triangles, copy)
    end
end

-- Draws what it has composed.
function Renderer:draw()
    for index, call in calls_of(self.composed) do
        if call.distorts then
            self:distort(index, call)
        else
            self:draw_call(self.composed, index, call)
        end
    end
end

-- After a Blur of the game's own has drawn its list: the calls that it could not, for lack of their pixels.
function Renderer:draw_unreadable()
    for index, call in calls_of(self.list) do
        if call.lacks_pixels then
            self:draw_call(self.list, index, call)
        end
    end
end

return Renderer
