-- A blur of the game's own, with an effect's settings, and the Image that shows it.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")
local object = require((...):match("(.*%.)") .. "object")
local straight = require((...):match("(.*%.)") .. "straight")
local C = library.C

local Blur = object.class("Blur", C.motes_blur_destroy)

function Blur.new(effect, layer)
    local handle = library.checked(C.motes_blur_for_effect(effect.handle, layer or 0))
    return handle.id ~= 0 and setmetatable({ handle = library.owned(handle, C.motes_blur_destroy) }, Blur) or nil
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
    C.motes_blur_update(self.handle, renderer.list)
    local picture = self:picture()
    local x, y, width, height = picture.region.x, picture.region.y, picture.region.width, picture.region.height
    if width <= 0 or height <= 0 then
        return
    end
    self:make_room(width, height)
    renderer:choose_shader({})
    local pixels, pitch = ffi.cast("motes_color*", self.pixels:getFFIPointer()), self.pixels:getWidth()
    for row = 0, height - 1 do
        ffi.copy(pixels + row * pitch, picture.pixels + (y + row) * picture.width + x, 4 * width)
        if renderer.is_straight then
            straight.colors(pixels + row * pitch, width, 4)
        end
    end
    self.image:replacePixels(self.pixels)
    self.quad:setViewport(0, 0, width, height)
    renderer:blend(picture.blend, { is_straight = renderer.is_straight })
    love.graphics.draw(self.image, self.quad, x, y)
end

return object.declare(Blur, { clear = "" })
