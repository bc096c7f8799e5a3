-- The methods by which a World draws.
local here = (...):match("(.*%.)")
local ffi = require("ffi")
local library = require(here .. "library")
local object = require(here .. "object")
local selections = require(here .. "selections")
local view = require(here .. "view")
local C = library.C

local methods = {}

local sorts = { none = C.MOTES_SORT_NONE, instances = C.MOTES_SORT_INSTANCES, particles = C.MOTES_SORT_PARTICLES }

local sort_fields = selections.fields_with({
    sort = function(selection, name)
        selection.sort = sorts[name] or library.fail("sort must be 'none', 'instances' or 'particles'")
    end,
    snap = function(_, snap) object.expect(snap, "boolean") end,
    betweenTicks = function(_, moment) object.expect(moment, "number") end,
    blurTime = function(_, time) object.expect(time, "number") end,
    materials = function(_, shaders)
        for _, shader in pairs(object.expect(shaders, "table")) do
            object.expect(shader, "Shader")
        end
    end,
})

local draw_fields = {
    instances = function(_, instances)
        for _, instance in ipairs(object.expect(instances, "table")) do
            object.expect(instance, "Instance")
        end
    end,
    blur = function(_, blur)
        if blur ~= false then
            object.expect(blur, "Blur")
        end
    end,
}
for name, field in pairs(sort_fields) do
    draw_fields[name] = field
end

-- The selection and the view that some options ask for. There is no view if the transform shows nothing.
local function read_options(world, options, fields)
    local selection = object.fill(library.new("motes_selection"), options, fields)
    for _, instance in ipairs(options.instances or { options.instance }) do
        if instance.world ~= world then
            library.fail("that Instance is playing in another World")
        end
    end
    if options.instances and (options.minLayer or options.maxLayer or options.group or options.instance or options.sort
                              or options.blur) then
        library.fail("instances cannot go with layers, a group, an instance, a sort or a Blur")
    end
    local seen = world.handle and view.of_transform(world.def)
    if seen then
        world.renderer.blur_time = options.blurTime
        seen.snap, seen.has_between_ticks = options.snap == true, options.betweenTicks ~= nil
        seen.between_ticks, seen.no_blur = options.betweenTicks or 0, options.blur == false
    end
    return selection, seen
end

local function with_state_kept(draw, ...)
    love.graphics.push("all")
    local is_drawn, message = pcall(draw, ...)
    love.graphics.pop()
    if not is_drawn then
        library.fail(message)
    end
end

local function draw_instances(world, seen, _, options)
    local renderer, handles = world.renderer, ffi.new("motes_instance[?]", #options.instances)
    for i, instance in ipairs(options.instances) do
        handles[i - 1] = instance.handle
    end
    C.motes_world_draw_instances(world.handle, seen, renderer.list, handles, #options.instances)
    renderer:compose()
    renderer:begin(seen, options.materials)
    renderer:draw()
end

local function draw_view(world, seen, selection, options)
    local renderer, lowest, highest = world.renderer, selection.min_layer, selection.max_layer
    local function list_layers(from, to)
        selection.min_layer, selection.max_layer = math.max(from, lowest), math.min(to, highest)
        C.motes_world_draw(world.handle, seen, renderer.list, selection)
    end
    local blurred = options.blur and options.blur:picture()
    list_layers(lowest, blurred and blurred.min_layer - 1 or highest)
    renderer:compose()
    renderer:begin(seen, options.materials)
    renderer:draw()
    if blurred then
        list_layers(blurred.min_layer, blurred.max_layer)
        options.blur:draw(renderer)
        renderer:draw_unreadable()
        list_layers(blurred.max_layer + 1, highest)
        love.graphics.setShader(renderer.outer_shader)
        renderer:compose()
        renderer:draw()
    end
end

local no_options = {}

function methods:draw(options)
    options = options or no_options
    local selection, seen = read_options(self, options, draw_fields)
    self.sorted = nil
    if seen then
        with_state_kept(options.instances and draw_instances or draw_view, self, seen, selection, options)
        library.checked()
    end
end

function methods:sort(options)
    options = options or no_options
    local selection, seen = read_options(self, options, sort_fields)
    selection.sort = options.sort and selection.sort or C.MOTES_SORT_PARTICLES
    self.sorted = { seen = seen, materials = options.materials, slice = library.new("motes_slice") }
    if seen then
        library.checked(C.motes_world_draw(self.handle, seen, self.renderer.list, selection))
    end
end

local function draw_sorted(renderer, sorted)
    renderer:begin(sorted.seen, sorted.materials)
    renderer:draw()
end

function methods:drawUpTo(y)
    local sorted = self.handle and self.sorted or library.fail("drawUpTo must follow sort")
    local slice = sorted.slice
    if not y then
        self.sorted = nil
    elseif slice.has_after and (y - slice.after) * view.downwards(self.def) <= 0 then
        return
    end
    slice.has_up_to, slice.up_to = y ~= nil, y or 0
    if sorted.seen and self.renderer:compose(slice) then
        with_state_kept(draw_sorted, self.renderer, sorted)
    end
    slice.has_after, slice.after = true, slice.up_to
    library.checked()
end

function methods:clearTrails()
    library.checked(C.motes_draw_list_clear_trails(self.handle and self.renderer.composed))
end

return methods
