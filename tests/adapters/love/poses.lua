-- Each makes LÖVE 11 on Linux act as another LÖVE does, in the ways that matter to the module.
local ffi = require("ffi")

local poses = {}

local function pose_as_phone(system)
    love.system.getOS = function() return system end
    assert(love.graphics.getRendererInfo() == "OpenGL ES")
end

function poses.android()
    pose_as_phone("Android")
end

function poses.ios()
    pose_as_phone("iOS")
    local cast = ffi.cast
    ffi.cast = function(kind, value) -- luacheck: ignore 122
        assert(type(value) ~= "function", "no support for callbacks on this OS")
        return cast(kind, value)
    end
end

-- Replaces a function for the module. The tests still get the old one.
local function replace(functions, name, new)
    local old = functions[name]
    functions[name] = function(...)
        local level = 2
        while debug.getinfo(level, "S").what == "C" do
            level = level + 1
        end
        if debug.getinfo(level, "S").source:find("lib/motes/") then
            return new(old, ...)
        end
        return old(...)
    end
end

local function refuse(notice)
    io.stderr:write("LÖVE 12 would show a notice for ", notice, "\n")
    os.exit(1)
end

-- 12 has the first three locations for itself. The rest get the names that the shaders in these tests give them.
local names = { [0] = "VertexPosition", "VertexTexCoord", "VertexColor" }
local types = { floatvec2 = { "float", 2 }, floatvec4 = { "float", 4 }, unorm8vec4 = { "byte", 4 },
                unorm16vec4 = { "unorm16", 4 } }

local function with_names(text)
    if text:find("attribute ") then
        refuse("a vertex input with no location")
    end
    return (text:gsub("layout%(location = (%d+)%) in (%w+) (%w+);", "attribute %2 At%1;\n#define %3 At%1\n"))
end

local function mesh_by_location(new_mesh, format, ...)
    local named = {}
    for i, attribute in ipairs(type(format) == "table" and format or {}) do
        local location = attribute.location or refuse("a vertex format with no location")
        named[i] = { names[location] or "At" .. location, unpack(types[attribute.format]) }
    end
    return new_mesh(#named > 0 and named or format, ...)
end

function poses.love_12()
    local registry, new_shader = debug.getregistry(), love.graphics.newShader
    local read_back = registry.Canvas.newImageData
    love.getVersion = function() return 12, 0, 0 end
    love.graphics.readbackTexture = read_back
    replace(registry.Canvas, "newImageData", function() refuse("Texture:newImageData") end)
    for _, class in ipairs({ "Canvas", "Image" }) do
        local type_of = registry[class].typeOf
        registry[class].typeOf = function(texture, name) return name ~= class and type_of(texture, name) end
        registry[class].isCanvas = function() return class == "Canvas" end
    end
    replace(love.data, "hash", function(hash, container, ...)
        return container == "string" and hash(...) or refuse("love.data.hash with no container")
    end)
    replace(love.graphics, "newMesh", mesh_by_location)
    replace(registry.Mesh, "attachAttribute", function(attach, mesh, location, ...)
        return attach(mesh, names[location] or ("At%d"):format(location), ...)
    end)
    -- The tests' own shaders are changed as the manual tells a game to.
    love.graphics.newShader = function(...)
        local texts = { ... }
        for i, text in ipairs(texts) do
            text = text:find("%.glsl$") and love.filesystem.read(text) or text
            texts[i] = with_names(text:gsub("attribute vec4 MotesValues", "layout(location = 3) in vec4 MotesValues"))
        end
        return new_shader(unpack(texts))
    end
end

return poses
