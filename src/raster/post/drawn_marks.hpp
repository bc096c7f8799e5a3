// Marks that have been drawn off screen, for a pass to work on.
#pragma once

#include "raster/post/islands.hpp"

namespace motes::detail {

/// The texels of a pass. They are counted from the world's origin, so that a camera moves over them at no cost and what
/// is made from them does not swim. A mark lands on `shift + origin + position * scale`.
struct TexelGrid {
    std::array<std::int64_t, 2> shift = {};
    Vec2 origin = {};
    float scale = 1;
    Cells clip = {}; ///< Nothing is kept outside this.
    Target target = Target::baseline;
};

class DrawnMarks {
public:
    struct Patch {
        Cells area;
        Color* pixels; ///< Premultiplied.

        const Color* row(std::int64_t y) const {
            return pixels + static_cast<std::size_t>(y - area.top) * width_of(area);
        }
    };

    /// Replaces what it had. The sprites must have images. Returns false, and is left empty, if memory runs out.
    [[nodiscard]] bool draw(std::span<const Batch> batches, const TexelGrid& grid);

    /// No two touch, and all else is clear.
    std::span<const Patch> patches() const { return patches_; }

    /// Lays them over the islands that hold them. With one plane, that takes their alpha.
    void cover(const BlurKernels& kernels, const Islands& islands, int planes) const;

private:
    void find_areas(std::span<const Batch> batches, const TexelGrid& grid);

    std::vector<std::uint8_t> is_touched_;
    Clusters areas_;
    std::vector<Patch> patches_;
    Array<Color> pixels_ = Array<Color>();
};

} // namespace motes::detail
