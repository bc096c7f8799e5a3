-- Turns premultiplied colours back to straight alpha, which a game's shader and LÖVE's gamma correction both expect.
local ffi = require("ffi")

local straight = {}

-- Converts `count` colours in place, which are `stride` bytes apart. As motes::unpremultiply does, it keeps light that
-- is only added by raising the alpha.
function straight.colors(memory, count, stride)
    local bytes = ffi.cast("uint8_t*", memory)
    for first = 0, (count - 1) * stride, stride do
        local alpha = math.max(bytes[first], bytes[first + 1], bytes[first + 2], bytes[first + 3])
        bytes[first + 3] = alpha
        local gain = 255 / math.max(alpha, 1)
        bytes[first] = math.min(bytes[first] * gain + 0.5, 255)
        bytes[first + 1] = math.min(bytes[first + 1] * gain + 0.5, 255)
        bytes[first + 2] = math.min(bytes[first + 2] * gain + 0.5, 255)
    end
end

-- The same for a sprite. A clear pixel takes a neighbour's colour, or the linear filter would mix in black.
function straight.image(memory, width, height)
    local pixels = ffi.cast("motes_color*", memory)
    straight.colors(memory, width * height, 4)
    for i = 0, width * height - 1 do
        local pixel, x, y = pixels[i], i % width, math.floor(i / width)
        for near = 0, pixel.a == 0 and 8 or -1 do
            local column, row = x + near % 3 - 1, y + math.floor(near / 3) - 1
            local other = column >= 0 and column < width and row >= 0 and row < height and pixels[row * width + column]
            if other and other.a > 0 then
                pixel.r, pixel.g, pixel.b = other.r, other.g, other.b
            end
        end
    end
end

return straight
