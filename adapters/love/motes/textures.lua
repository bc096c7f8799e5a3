-- The game's own textures: their handles in the library, and their pixels, which a blur needs.
local ffi = require("ffi")
local straight = require((...):match("(.*%.)") .. "straight")

-- It keeps none of them alive. Effects do that, and the Loans of Worlds and Snapshots.
local textures = { by_handle = setmetatable({}, { __mode = "v" }) }

local handles = setmetatable({}, { __mode = "k" })
local latest_handle = 0

-- No handle is ever given to a second texture.
function textures.handle_of(texture)
    if not handles[texture] then
        latest_handle = latest_handle + 1
        handles[texture], textures.by_handle[latest_handle] = latest_handle, texture
    end
    return handles[texture]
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
    local image = is_copied and canvas:newImageData() or nil
    canvas:release()
    return image
end

-- An ImageData in straight alpha, for the caller to release. It is nil if the texture cannot be read, or if nothing
-- has been drawn on it yet.
function textures.image_of(texture)
    local count = texture:getWidth() * texture:getHeight()
    if count > most_pixels or math.max(texture:getDimensions()) > longest_side then
        return nil
    end
    local is_read, image = pcall(read_back, texture)
    if not (is_read and image) then
        return nil
    end
    local bytes = ffi.cast("uint8_t*", image:getFFIPointer())
    for alpha = 3, 4 * count - 1, 4 do
        if bytes[alpha] > 0 then
            straight.colors(bytes, texture:typeOf("Canvas") and count or 0, 4)
            return image
        end
    end
    image:release()
    return nil
end

return textures
