// Pictures that are stored only where they have something in them, so that work on them follows that area.
#pragma once

#include "base/memory.hpp"
#include "base/pixel_shapes.hpp"
#include "raster/post/blur_kernels.hpp"

#include <vector>

namespace motes::detail {

inline Cells moved(const Cells& cells, std::int64_t x, std::int64_t y) {
    return {cells.left + x, cells.top + y, cells.right + x, cells.bottom + y};
}

inline Cells grown(const Cells& cells, std::int64_t by) {
    return {cells.left - by, cells.top - by, cells.right + by, cells.bottom + by};
}

inline std::size_t width_of(const Cells& cells) {
    return static_cast<std::size_t>(cells.right - cells.left);
}

inline std::size_t height_of(const Cells& cells) {
    return static_cast<std::size_t>(cells.bottom - cells.top);
}

/// Rectangles, of which no two touch, that hold all that are added. If there would be very many, near ones are joined.
class Clusters {
public:
    void add(Cells box);
    void clear();
    std::span<const Cells> boxes() const { return boxes_; }

private:
    void absorb(Cells box);

    std::vector<Cells> boxes_;
    std::int64_t gap_ = 1; // Any that are nearer than this are joined.
};

/// A rectangle of levels, with a plane for each channel. Alpha is the last.
struct Island {
    Cells area = {};
    std::size_t stride = 0;
    Level* levels = nullptr;

    Level* at(int plane, std::int64_t x, std::int64_t y) const {
        return levels +
               (static_cast<std::size_t>(plane) * height_of(area) + static_cast<std::size_t>(y - area.top)) * stride +
               static_cast<std::size_t>(x - area.left);
    }
};

class Islands {
public:
    /// Makes one, of zeros, for each of the boxes. Returns false, and has none, if memory runs out.
    [[nodiscard]] bool reset(std::span<const Cells> boxes, int planes);
    [[nodiscard]] bool copy_from(const Islands& other);

    std::span<const Island> all() const { return islands_; }
    /// There must be one.
    const Island& holding(const Cells& box) const;

private:
    Array<Level> levels_ = Array<Level>();
    std::vector<Island> islands_;
    int planes_ = 0;
};

/// Spreads a plane by a tent that reaches `radius` to each side. Past the island's edge, its edge is repeated. `spare`
/// is scratch. Returns false if memory runs out.
[[nodiscard]] bool smooth(const BlurKernels& kernels, const Island& island, int plane, int radius, Array<Level>& spare);

} // namespace motes::detail
