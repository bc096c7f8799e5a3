// Setting OpenGL up for the adapter, and putting the game's state back.
#pragma once

#include "opengl/api.hpp"

#include <array>

namespace motes::detail::gl {

/// While one lives, triangles can be drawn with texture unit 0, anything can be bound and any blend can be set.
class BorrowedState {
public:
    explicit BorrowedState(const Api& gl) : gl_(gl) {
        gl.ActiveTexture(texture_0);
        texture_ = gl.get(texture_binding_2d);
        sampler_ = gl.get(sampler_binding);
        for (std::size_t i = 0; i < switch_count(); ++i) {
            were_on_[i] = gl.IsEnabled(switches[i]) != 0;
            turn(switches[i], switches[i] == blend);
        }
    }
    BorrowedState(const BorrowedState&) = delete;

    ~BorrowedState() {
        for (std::size_t i = 0; i < switch_count(); ++i) {
            turn(switches[i], were_on_[i]);
        }
        gl_.BlendEquationSeparate(equations_[0], equations_[1]);
        gl_.BlendFuncSeparate(factors_[0], factors_[1], factors_[2], factors_[3]);
        gl_.BindSampler(0, sampler_);
        gl_.BindTexture(texture_2d, texture_);
        gl_.ActiveTexture(unit_);
        gl_.BindVertexArray(vertex_array_);
        gl_.BindBuffer(array_buffer, buffer_);
        // A program that the game deleted while it was in use is gone by now.
        gl_.UseProgram(gl_.IsProgram(program_) != 0 ? program_ : 0);
    }

private:
    static constexpr std::array<Enum, 5> switches = {blend, cull_face, depth_test, framebuffer_srgb, primitive_restart};

    std::size_t switch_count() const { return gl_.is_es ? 3 : switches.size(); } // ES lacks the last two.
    void turn(Enum which, bool on) const { (on ? gl_.Enable : gl_.Disable)(which); }

    const Api& gl_;
    Name program_ = gl_.get(current_program);
    Name vertex_array_ = gl_.get(vertex_array_binding);
    Name buffer_ = gl_.get(array_buffer_binding);
    Enum unit_ = gl_.get(active_texture);
    std::array<Enum, 2> equations_ = {gl_.get(blend_equation_rgb), gl_.get(blend_equation_alpha)};
    std::array<Enum, 4> factors_ = {gl_.get(blend_src_rgb), gl_.get(blend_dst_rgb), gl_.get(blend_src_alpha),
                                    gl_.get(blend_dst_alpha)};
    Name texture_ = 0;
    Name sampler_ = 0;
    std::array<bool, switches.size()> were_on_ = {};
};

/// While one lives, packed rows of pixels can be uploaded from memory.
class BorrowedUnpacking {
public:
    explicit BorrowedUnpacking(const Api& gl) : gl_(gl) {
        gl.BindBuffer(pixel_unpack_buffer, 0);
        for (std::size_t i = 0; i < settings.size(); ++i) {
            values_[i] = static_cast<int>(gl.get(settings[i]));
            gl.PixelStorei(settings[i], settings[i] == unpack_alignment ? 4 : 0);
        }
    }
    BorrowedUnpacking(const BorrowedUnpacking&) = delete;

    ~BorrowedUnpacking() {
        gl_.BindBuffer(pixel_unpack_buffer, buffer_);
        for (std::size_t i = 0; i < settings.size(); ++i) {
            gl_.PixelStorei(settings[i], values_[i]);
        }
    }

private:
    static constexpr std::array<Enum, 4> settings = {unpack_alignment, unpack_row_length, unpack_skip_rows,
                                                     unpack_skip_pixels};
    const Api& gl_;
    Name buffer_ = gl_.get(pixel_unpack_buffer_binding);
    std::array<int, settings.size()> values_ = {};
};

} // namespace motes::detail::gl
