// The objects behind lists and canvases.
#pragma once

#include "capi/handles.hpp"

namespace motes::capi {

/// What the game is handed for one call or batch. Each has its own, so that the game can hold them all at once.
template <class Shown>
struct Description {
    Shown shown = {};
    motes_sprite sprite = {};

    const motes_sprite* describe(const Sprite* source) {
        static_assert(sizeof(Region) == sizeof(motes_region));
        if (source == nullptr) {
            return nullptr;
        }
        const Texture texture = source->texture.value_or(Texture{});
        sprite = {texture.handle,
                  texture.premultiplied,
                  source->image_id,
                  source->image.pixels.empty() ? nullptr : to_c(source->image.pixels.data()),
                  source->image.width,
                  source->image.height,
                  reinterpret_cast<const motes_region*>(source->frames.data()),
                  source->frames.size()};
        return &sprite;
    }
};

struct List {
    DrawList marks;
    // By index. Unlike a vector's, their entries stay where they are.
    std::map<std::size_t, Mesh> meshes;
    std::map<std::size_t, Description<motes_triangles>> calls;
    std::map<std::size_t, Description<motes_batch>> batches;
    bool has_told_of_triangles = false; ///< That a call had too many.
};

inline Table<List>& lists() {
    return table<List>("list");
}

inline Table<Canvas>& canvases() {
    return table<Canvas>("canvas");
}

} // namespace motes::capi
