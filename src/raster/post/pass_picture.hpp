// What a pass makes, as a batch of quads that any renderer can draw.
#pragma once

#include "raster/post/drawn_marks.hpp"

namespace motes::detail {

class PassPicture {
public:
    /// Where to write one area.
    struct Page {
        Color* pixels;
        std::uint16_t* entries; ///< Null unless they were asked for.
        std::size_t pitch;
    };

    /// Makes a clear picture of some areas. Returns false, and shows nothing, if it would be too large.
    [[nodiscard]] bool begin(std::span<const Cells> areas, bool has_entries);
    Page page(std::size_t area);

    /// Once the areas have been written. `look` gives all but the sprite and the marks. A texel of the picture is
    /// `texel` of those of the grid across. `zoom` is the list's.
    void finish(const Batch& look, const TexelGrid& grid, int texel, float zoom);

    /// Null if it shows nothing.
    const Batch* batch() const { return batch_.sprite ? &batch_ : nullptr; }
    /// Lets go of its sprite.
    void clear() { batch_ = {}; }

private:
    void add_borders();

    std::vector<Cells> areas_;
    std::vector<Region> places_;
    Sprite sprite_;
    Batch batch_;
    std::vector<float> x_, y_;
    std::vector<std::uint32_t> extent_, detail_, frame_;
    std::vector<Color> color_;
};

} // namespace motes::detail
