// The texture atlases of libGDX.
#pragma once

#include "import/common/entry.hpp"
#include "motes/types.hpp"

namespace motes::importing {

struct GdxRegion {
    std::string name;
    std::string page; ///< Its image, from the atlas's folder.
    Place place;
    Region packed = {};     ///< With the size that it had before any turn.
    bool is_turned = false; ///< Anticlockwise.
    Region whole = {};      ///< Its size before it was trimmed, and where what is left lay, from the bottom left.
};

/// Reads either layout. `file` is for the places.
std::vector<GdxRegion> parse_gdx_atlas(std::string_view text, const std::string* file);

/// As it was before it was trimmed, turned and packed.
Image unpack_region(const GdxRegion& region, const Image& page);

} // namespace motes::importing
