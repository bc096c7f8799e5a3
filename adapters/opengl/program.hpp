// The adapter's shader programs.
#pragma once

#include "opengl/api.hpp"

#include <motes/result.hpp>

namespace motes::detail::gl {

struct Program {
    Name name = 0;
    // The locations of its uniforms, which are as gpu_shader_source describes them.
    int to_clip = 0;
    int placement = 0;
    int filter = 0;
    int is_straight = 0;
    int fade = 0;
    int view = 0;
};

// The caller deletes these.

/// `material` is GLSL.
Result<Program> make_mark_program(const Api& gl, const char* material);
Result<Program> make_distortion_program(const Api& gl);

} // namespace motes::detail::gl
