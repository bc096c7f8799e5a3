// Sprites that have only a texture, whose pixels a Canvas or a Blur cannot read.
#pragma once

#include "motes/draw_list.hpp"
#include "motes/once_log.hpp"

namespace motes::detail {

/// Null unless the batch has such a sprite.
inline const Texture* only_texture_of(const Batch& batch) {
    return batch.sprite ? batch.sprite->only_texture() : nullptr;
}

/// Says so once for each texture. `reader` is "a Canvas" or "a blur".
inline void warn_of_unreadable(OnceLog& log, const char* reader, const Texture& texture) {
    log.warn(Problem::unsupported, texture.handle, [&] {
        return std::string(reader) + " leaves out a sprite that has only a texture (" + std::to_string(texture.width) +
               "x" + std::to_string(texture.height) + ", handle " + std::to_string(texture.handle) +
               "), whose pixels it cannot read: load the effect with that picture as an image, under the same name";
    });
}

} // namespace motes::detail
