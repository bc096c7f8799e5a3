-- What LÖVE 12 does otherwise than 11. It keeps most of the old calls, but shows the player a notice for each.
local is_12 = love.getVersion() >= 12

local versions = {}

function versions.md5(bytes)
    local digest = is_12 and love.data.hash("string", "md5", bytes) or love.data.hash("md5", bytes)
    return love.data.encode("string", "hex", digest)
end

function versions.is_canvas(texture)
    if is_12 then
        return texture:isCanvas()
    end
    return texture:typeOf("Canvas")
end

function versions.read_back(canvas)
    return is_12 and love.graphics.readbackTexture(canvas) or canvas:newImageData()
end

function versions.has_instancing()
    return is_12 or love.graphics.getSupported().instancing
end

-- 11 finds a vertex attribute by its name, and 12 by its location. Each below is { name, location, type, count }.
local formats = { float = "float", byte = "unorm8", unorm16 = "unorm16" }

function versions.vertex_format(attributes)
    local format = {}
    for i, attribute in ipairs(attributes) do
        local name, location, kind, count = unpack(attribute)
        format[i] = is_12 and { name = name, location = location, format = formats[kind] .. "vec" .. count } or
            { name, kind, count }
    end
    return format
end

function versions.attach(mesh, attributes, source, step)
    for _, attribute in ipairs(attributes) do
        mesh:attachAttribute(attribute[is_12 and 2 or 1], source, step)
    end
end

-- The vertex shader, with a location for each of those attributes that it declares.
function versions.vertex_shader(text, attributes)
    for _, attribute in ipairs(is_12 and attributes or {}) do
        local name, location = unpack(attribute)
        text = text:gsub("attribute (%w+ " .. name .. ";)", "layout(location = " .. location .. ") in %1")
    end
    return text
end

return versions
