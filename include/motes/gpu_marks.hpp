// Marks of every kind as instances, and the shaders that expand them: what the OpenGL and WebGL adapters draw with.
// They take a third of the bytes of a Mesh, and far fewer for circles and streaks.
#pragma once

#include "motes/draw_list.hpp"

namespace motes {

namespace detail {
struct GpuMarksState;
}

/// One instance. Only the shaders need know what is in it.
struct GpuMark {
    Vec2 position;
    Color color;
    std::array<std::uint16_t, 4> shape;
    std::array<std::uint16_t, 4> rest; ///< Read both as these and as two floats.
};

/// Writes a GpuMark for each mark of a call, into memory of the renderer's own, which must have room for them.
void write_gpu_marks(const DrawList& list, const DrawCall& call, GpuMark* to);

/// Keep one and reuse it.
class GpuMarks {
public:
    GpuMarks();
    GpuMarks(GpuMarks&&) noexcept;
    GpuMarks& operator=(GpuMarks&&) noexcept;
    ~GpuMarks();

    /// Replaces the contents with the marks of one call. Returns false, and is left empty, if memory runs out.
    bool build(const DrawList& list, const DrawCall& call);

    /// Each instance reads its own and the one before, so there is one more of these than there are instances.
    std::span<const GpuMark> marks() const;
    /// If the call has a material of the game's, what that gets for each of those. Otherwise empty.
    std::span<const std::array<float, 4>> values() const;

private:
    std::unique_ptr<detail::GpuMarksState> state_;
};

/// These are GLSL 3.30, GLSL ES 3.00 and GLSL ES 1.00 alike, once they have a first line that says which. Each has
/// comments that say what it takes.
enum class GpuShader : std::uint8_t {
    mark_vertex,
    mark_fragment, ///< Follow it with the game's material, or with the next.
    plain_material,
    distortion_vertex,
    distortion_fragment,
    mark_geometry, ///< The functions that the first two begin with, for a host that has shaders of its own form.
};

const char* gpu_shader_source(GpuShader shader);

} // namespace motes
