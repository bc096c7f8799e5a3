#include "bake/layout.hpp"

#include "bake/animation.hpp"

namespace motes::detail::baking {

SheetClip clip_of(const Animation& animation) {
    const auto scale = static_cast<float>(animation.scale);
    return {.name = animation.name,
            .width = animation.width * animation.scale,
            .height = animation.height * animation.scale,
            .anchor = {animation.anchor.x * scale, animation.anchor.y * scale},
            .fps = animation.fps,
            .loops = animation.loops,
            .blend = animation.blend};
}

void make_image(SpriteSheet& sheet, int width, int height, const SheetDef& def) {
    sheet.image = def.exact_size ? blank_image(def.max_size.width, def.max_size.height) : blank_image(width, height);
}

Diagnostics too_large(const std::string& need, const SheetDef& def) {
    return {{Problem::too_large, need + ", but the sheet can be at most " +
                                     size_text(def.max_size.width, def.max_size.height) +
                                     "; use fewer or smaller frames"}};
}

} // namespace motes::detail::baking
