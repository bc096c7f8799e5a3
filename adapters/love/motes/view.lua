-- What love.graphics can see through its current transform. `axes` is the motes_world_def of the World.
local ffi = require("ffi")
local library = require((...):match("(.*%.)") .. "library")

-- The transform is single precision, so a camera that is on a whole pixel comes back a little off it.
local function tidied(number, steps)
    return math.floor(number * steps + 0.5) / steps
end

-- The first Canvas that is being drawn on, if any.
local function current_target()
    local target = love.graphics.getCanvas()
    while type(target) == "table" do
        target = target[1]
    end
    return target
end

local function downwards(axes)
    return axes.y_up and -1 or 1
end

-- The world's pixel that is at that place on the target.
local function pixel_at(axes, x, y)
    x, y = love.graphics.inverseTransformPoint(x, y)
    return x * axes.pixels_per_unit, y * axes.pixels_per_unit * downwards(axes)
end

-- Returns a motes_view that holds all of the screen or Canvas, or nothing if the transform has flattened the world.
local function of_transform(axes)
    local target = current_target()
    local width, height, dpi
    if target then
        width, height, dpi = target:getWidth(), target:getHeight(), target:getDPIScale()
    else
        width, height, dpi = love.graphics.getWidth(), love.graphics.getHeight(), love.graphics.getDPIScale()
    end
    local x, y = pixel_at(axes, math.floor(width / 2), math.floor(height / 2))
    -- The world's vectors along the top and left edges.
    local x0, y0 = pixel_at(axes, 0, 0)
    local across_x, across_y = pixel_at(axes, width, 0)
    local down_x, down_y = pixel_at(axes, 0, height)
    across_x, across_y, down_x, down_y = across_x - x0, across_y - y0, down_x - x0, down_y - y0

    local zoom = dpi * math.max(width / math.sqrt(across_x ^ 2 + across_y ^ 2),
                                height / math.sqrt(down_x ^ 2 + down_y ^ 2))
    if math.abs(zoom - tidied(zoom, 20)) < zoom / 2000 then
        zoom = tidied(zoom, 20)
    end
    local function side(across, down) -- With a margin for snapping.
        return 2 * math.floor(((math.abs(across) + math.abs(down)) / 2 + 1) * zoom + 2.25)
    end
    local wide, high = side(across_x, down_x), side(across_y, down_y)
    local is_usable = zoom >= 0.001 and zoom <= 1000 and wide + high < 1e6 -- And not NaN.
    if not is_usable then
        return nil
    end
    local view = library.new("motes_view")
    view.center_x = tidied(x, 256) / axes.pixels_per_unit
    view.center_y = tidied(y, 256) / axes.pixels_per_unit * downwards(axes)
    view.width, view.height, view.zoom = wide, high, zoom
    return view
end

local center = ffi.new("float[2]") -- In pixels, and rounded just as the library rounds it.

-- Has what is drawn in the view's pixels land on its place in the world.
local function enter(view, axes)
    local unit = axes.pixels_per_unit
    center[0], center[1] = view.center_x * unit, view.center_y * unit
    local x, y = center[0], center[1]
    if view.snap then
        x, y = math.floor(x), math.floor(y)
    end
    love.graphics.scale(1 / unit, downwards(axes) / unit)
    love.graphics.translate(x, y * downwards(axes))
    love.graphics.scale(1 / view.zoom)
    love.graphics.translate(-view.width / 2, -view.height / 2)
end

return { current_target = current_target, downwards = downwards, of_transform = of_transform, enter = enter }
