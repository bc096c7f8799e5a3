-- A blur of the game's own, and the Image that shows it.
local library = require((...):match("(.*%.)") .. "library")
local object = require((...):match("(.*%.)") .. "object")
local C = library.C

local Blur = object.class("Blur", C.motes_blur_destroy)

local fields = {
    radius = "radius", fadeTime = "fade_time", driftX = "drift_x", driftY = "drift_y", stepped = "stepped",
    minLayer = "min_layer", maxLayer = "max_layer", colors = object.colors("colors", "color_count"),
    blend = function(def, name)
        for blend, mode in pairs(object.blend_modes) do
            if mode == name then
                def.blend = blend
                return
            end
        end
        library.fail("blend must be 'alpha', 'add', 'multiply', 'screen' or 'subtract'")
    end,
}

local function blur_of(handle)
    return setmetatable({ handle = library.owned(handle, C.motes_blur_destroy) }, Blur)
end

-- Takes an Effect and a layer, or a table of options.
function Blur.new(source, layer)
    if object.is(source, "Effect") then
        local handle = library.checked(C.motes_blur_for_effect(source.handle, layer or 0))
        return handle.id ~= 0 and blur_of(handle) or nil
    elseif layer then
        library.fail("a layer goes only with an Effect: give minLayer and maxLayer among the options")
    end
    return blur_of(C.motes_blur_create(object.fill(library.new("motes_blur_def"), source, fields)))
end

function Blur:free()
    if self.image then
        self.image:release()
        self.pixels:release()
        self.quad:release()
    end
end

function Blur:clear()
    C.motes_blur_clear(self.handle)
end

function Blur:getLeadIn()
    return C.motes_blur_get_lead_in(self.handle)
end

function Blur:picture()
    local picture = library.new("motes_blur_picture")
    C.motes_blur_get_picture(self.handle, picture)
    return picture
end

-- Only the part that is not clear is uploaded. The Image grows in steps, and never shrinks.
function Blur:make_room(width, height)
    if self.image and self.pixels:getWidth() >= width and self.pixels:getHeight() >= height then
        return
    end
    width = math.ceil(math.max(width, self.image and self.pixels:getWidth() or 0) / 64) * 64
    height = math.ceil(math.max(height, self.image and self.pixels:getHeight() or 0) / 64) * 64
    self:free()
    self.pixels = love.image.newImageData(width, height)
    self.image = love.graphics.newImage(self.pixels)
    self.image:setFilter("nearest")
    self.quad = love.graphics.newQuad(0, 0, 1, 1, width, height)
end

-- Takes in the renderer's list, and draws the result in that list's pixels.
function Blur:draw(renderer)
    if renderer.blur_time then
        C.motes_blur_update_at(self.handle, renderer.list, renderer.blur_time)
    else
        C.motes_blur_update(self.handle, renderer.list)
    end
    local picture = self:picture()
    local x, y, width, height = picture.region.x, picture.region.y, picture.region.width, picture.region.height
    if width <= 0 or height <= 0 then
        return
    end
    self:make_room(width, height)
    renderer:choose_shader()
    local pixels, row_length = self.pixels:getFFIPointer(), self.pixels:getWidth()
    C.motes_blur_copy_region(self.handle, pixels, row_length, self.pixels:getHeight())
    if renderer.is_straight then
        C.motes_unpremultiply(pixels, row_length * height, 4)
    end
    self.image:replacePixels(self.pixels)
    self.quad:setViewport(0, 0, width, height)
    renderer:blend(picture.blend, { is_straight = renderer.is_straight })
    love.graphics.draw(self.image, self.quad, x, y)
end

return object.declare(Blur, { clear = "", getLeadIn = "" })
