// What the drawing of all nodes shares.
#pragma once

#include "godot/drawing/mark_sheet.hpp"
#include "godot/drawing/shaders.hpp"
#include "texture_cache.hpp"

#include <motes/compositor.hpp>

namespace motes::godot {

class Studio {
public:
    /// Each is compiled when it is first needed.
    Rid shader(Shader which) {
        OwnedRid& made = shaders_.at(static_cast<std::size_t>(which));
        if (!made) {
            made = OwnedRid(server().call("shader_create"));
            server().call("shader_set_code", made.get(), source_of(which));
        }
        return made.get();
    }

    /// For a sprite that is not fleeting.
    Rid texture_of(const std::shared_ptr<const Sprite>& sprite, bool is_straight) {
        const auto upload = [=](const Image& image) { return make_texture(image, is_straight); };
        return (is_straight ? straight_ : premultiplied_).texture_of(sprite, upload).get();
    }

    void end_frame() {
        sheet.upload();
        list.clear();
        premultiplied_.sweep();
        straight_.sweep();
    }

    MarkSheet sheet;
    // Each node uses these in its turn.
    DrawList list;
    Compositor compositor; ///< For effects whose blurs keep no trail.
    Mesh mesh;

private:
    std::array<OwnedRid, static_cast<std::size_t>(Shader::count)> shaders_;
    detail::TextureCache<OwnedRid> premultiplied_;
    detail::TextureCache<OwnedRid> straight_;
};

} // namespace motes::godot
