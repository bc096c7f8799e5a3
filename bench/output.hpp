// What becomes of a frame's list, by the setting `output`.
#pragma once

#include "work.hpp"

#include <memory>

namespace motes::bench {

/// The target is 1920 x 1080. An adapter draws in a hidden window, so run it on a driver that draws nothing to time
/// only the work that a GPU would leave to the CPU.
class Output {
public:
    virtual ~Output() = default;

    virtual void draw(const DrawList& list, const Slice& slice) = 0;
    virtual void end_frame() {}

    std::size_t calls = 0; ///< So far. Only `quads` counts these two.
    std::size_t vertices = 0;
};

inline constexpr View full_screen = {.width = 1920, .height = 1080};

/// `list` does nothing, `quads` makes the Mesh of each call as for a window, and `canvas`, `sdl2` and `opengl` draw.
std::unique_ptr<Output> make_output(const Settings& settings, const Allocator& allocator = {});

} // namespace motes::bench
