-- Draws a call that distorts. LÖVE cannot read its window, so that takes a Canvas.
local Distortion = {}
Distortion.__index = Distortion

local shader_text = [[
#ifdef VERTEX
uniform vec4 sizes; // Of the view, and of the Canvas.
vec4 position(mat4 transform, vec4 vertex) {
    VaryingTexCoord.xy = (TransformMatrix * vec4(VertexTexCoord.xy * sizes.xy, 0.0, 1.0)).xy / sizes.zw;
    return transform * vertex;
}
#else
vec4 effect(vec4 color, Image image, vec2 coarse_place, vec2 pixel) {
    return Texel(image, VaryingTexCoord.xy);
}
#endif]]

function Distortion.new()
    return setmetatable({}, Distortion)
end

function Distortion:release()
    for key, each in pairs(self) do
        each:release()
        self[key] = nil
    end
end

function Distortion:copy_of(target)
    local old = self.copy
    if not (old and old:getPixelWidth() == target:getPixelWidth() and
            old:getPixelHeight() == target:getPixelHeight() and old:getFormat() == target:getFormat()) then
        self.copy = love.graphics.newCanvas(target:getWidth(), target:getHeight(),
                                            { dpiscale = target:getDPIScale(), format = target:getFormat() })
        if old then
            old:release()
        end
    end
    love.graphics.push("all")
    love.graphics.reset()
    love.graphics.setCanvas(self.copy)
    love.graphics.setBlendMode("replace", "premultiplied")
    love.graphics.draw(target)
    love.graphics.pop()
    return self.copy
end

-- Sets the state for its triangles, and returns their texture; or nothing if the target cannot be read.
function Distortion:begin(target, view, filter)
    if not (target and target:isReadable() and target:getTextureType() == "2d") then
        return nil
    end
    local copy = self:copy_of(target)
    copy:setFilter(filter)
    self.shader = self.shader or love.graphics.newShader(shader_text)
    self.shader:send("sizes", { view.width, view.height, target:getWidth(), target:getHeight() })
    love.graphics.setShader(self.shader)
    love.graphics.setBlendMode("replace", "premultiplied")
    return copy
end

return Distortion
