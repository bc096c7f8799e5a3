// What a ribbon's `turns` and `tile` do to its rungs. Both add some, so they work on rungs that are otherwise finished.
#pragma once

#include "draw/marks.hpp"

namespace motes::detail {

struct RibbonShape {
    bool rounds_turns = false;
    float tile = 0;  ///< Its length in world pixels, or 0 for none.
    float phase = 0; ///< How far into a tile the ribbon's new end is, as a share.
    bool has_frames = false;
    bool has_values = false;
};

/// It holds only memory to reuse.
class RibbonShaper {
public:
    explicit RibbonShaper(const Allocator& allocator) : given_(allocator), rounded_(allocator) {}

    /// Appends the ribbons that are `count` marks from `first` on, or as many as `shaped` has room for.
    void reshape(ColumnStore& marks, std::size_t first, std::size_t count, const RibbonShape& shape,
                 ExtraMarks& shaped);

    struct Rung {
        std::array<Vec2, 2> ends; ///< Left and right.
        Vec2 middle;
        float along;
        std::size_t mark; ///< That has the rest of it.
    };

private:
    bool round_turns(const std::uint32_t* extents);

    Array<Rung> given_;
    Array<Rung> rounded_;
};

} // namespace motes::detail
