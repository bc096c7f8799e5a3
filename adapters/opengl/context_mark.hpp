// Telling the adapter's context from one that has taken its place, as when a game on Android is resumed.
#pragma once

#include "opengl/api.hpp"

#include <array>
#include <chrono>
#include <cstdint>
#include <string>

namespace motes::detail::gl {

/// A new context gives out the same names again, and may have the old one's address. So the mark is an object whose
/// contents can be read back: a shader, never compiled, with a text that no other has.
class ContextMark {
public:
    explicit ContextMark(const Api& gl) : gl_(gl) {
        const char* const text = text_.c_str();
        gl.ShaderSource(shader_, 1, &text, nullptr);
    }
    ContextMark(const ContextMark&) = delete;
    ~ContextMark() {
        if (is_current()) {
            gl_.DeleteShader(shader_);
        }
    }

    /// Whether the current context is the one that it was made in, or shares that one's objects.
    bool is_current() const {
        if (gl_.IsShader(shader_) == 0) {
            return false;
        }
        std::array<char, 64> found = {};
        gl_.GetShaderSource(shader_, static_cast<int>(found.size()), nullptr, found.data());
        return text_ == found.data();
    }

private:
    const Api& gl_;
    Name shader_ = gl_.CreateShader(vertex_shader);
    std::string text_ = "// motes " + std::to_string(reinterpret_cast<std::uintptr_t>(this)) + " " +
                        std::to_string(std::chrono::steady_clock::now().time_since_epoch().count());
};

} // namespace motes::detail::gl
