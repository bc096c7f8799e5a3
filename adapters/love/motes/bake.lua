-- An effect as frames, which the library draws in software.
local ffi = require("ffi")
local here = (...):match("(.*%.)")
local library = require(here .. "library")
local object = require(here .. "object")
local params = require(here .. "params")
local C = library.C

local most_bytes = 2 ^ 30

local fields = {
    tickRate = "tick_rate", seed = "seed", windX = "wind_x", windY = "wind_y", moveX = "move_x", moveY = "move_y",
    cameraX = "camera_x", cameraY = "camera_y", panX = "pan_x", panY = "pan_y",
    width = "width", height = "height", maxWidth = "max_width", maxHeight = "max_height",
    time = object.flagged("time", "has_time"), seconds = "seconds", fps = "fps", frameCount = "frame_count",
    loop = "loop", dither = "dither", blur = "blur", colliders = "colliders",
    background = object.colored("background"), outline = object.colored("outline"),
    palette = object.colors("palette", "palette_count"),
    play = function(def, options) object.point(def, "play", params.play_options(object.expect(options, "table"))) end,
}

local function frames_of(animation, info)
    local count, width, height = info.frame_count, info.width, info.height
    if 4 * count * width * height > most_bytes then
        library.fail(("%d frames of %d x %d would take more than 1 GiB"):format(count, width, height))
    end
    local frames, pixels = {}, ffi.new("motes_color*[?]", count)
    for i = 1, count do
        frames[i] = require("love.image").newImageData(width, height)
        pixels[i - 1] = frames[i]:getFFIPointer()
    end
    library.required(C.motes_animation_draw_frames(animation, pixels, count))
    for i = 0, count - 1 do
        C.motes_bleed_edges(pixels[i], width, height)
    end
    return frames
end

return function(effect, options)
    local def = object.fill(library.new("motes_bake_def"), options, fields)
    local animation = library.owned(C.motes_bake(effect.handle, def), C.motes_animation_destroy)
    local info = library.new("motes_animation_info")
    C.motes_animation_get_info(animation, info)
    local frames = frames_of(animation, info)
    C.motes_animation_destroy(ffi.gc(animation, nil))
    return {
        frames = frames, fps = info.fps, anchorX = info.anchor_x, anchorY = info.anchor_y, loops = info.loops,
        blend = object.blend_modes[info.blend],
    }
end
