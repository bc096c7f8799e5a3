-- Pixels on their way to a texture and back.
local ffi = require("ffi")
local C = require((...):match("(.*%.)") .. "library").C
local versions = require((...):match("(.*%.)") .. "versions")

local textures = {}

-- An Image of a motes_sprite. With `is_straight` it has straight alpha, which a game's shader and LÖVE's gamma
-- correction both expect.
function textures.upload(sprite, is_straight, filter)
    local data = love.image.newImageData(sprite.width, sprite.height)
    local pixels = data:getFFIPointer()
    ffi.copy(pixels, sprite.pixels, data:getSize())
    if is_straight then
        C.motes_unpremultiply(pixels, sprite.width * sprite.height, 4)
        -- The linear filter would mix in the black of clear pixels. An image that lasts may meet either filter.
        if filter == C.MOTES_FILTER_LINEAR or not sprite.is_fleeting then
            C.motes_bleed_edges(pixels, sprite.width, sprite.height)
        end
    end
    local image = love.graphics.newImage(data)
    data:release()
    return image
end

-- A larger one would cost every load more than 200 MB for a moment.
local most_pixels = 4096 * 4096
local longest_side = 8192 -- Of any image.

local function copy_to(canvas, texture)
    love.graphics.reset()
    love.graphics.setCanvas(canvas)
    love.graphics.setBlendMode("replace", "premultiplied")
    love.graphics.draw(texture)
end

local function read_back(texture)
    local canvas = love.graphics.newCanvas(texture:getWidth(), texture:getHeight(), { dpiscale = 1 })
    love.graphics.push("all")
    local is_copied = pcall(copy_to, canvas, texture)
    love.graphics.pop()
    local image = is_copied and versions.read_back(canvas) or nil
    canvas:release()
    return image
end

-- An ImageData of one of the game's textures, for the caller to release; or nil if that cannot be read.
function textures.read_back(texture)
    if texture:getWidth() * texture:getHeight() > most_pixels or math.max(texture:getDimensions()) > longest_side then
        return nil
    end
    local is_read, image = pcall(read_back, texture)
    return is_read and image or nil
end

return textures
