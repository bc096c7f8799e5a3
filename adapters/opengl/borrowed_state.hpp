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
        gl_.set_blend_equations(equations_[0], equations_[1]);
        gl_.set_blend_factors(factors_);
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
    void turn(Enum which, bool on) const {
        which == blend ? gl_.set_blending(on) : (on ? gl_.Enable : gl_.Disable)(which);
    }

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

/// The settings for moving pixels one way between memory and OpenGL.
struct Transfer {
    Enum buffer;
    Enum buffer_binding;
    std::array<Enum, 4> settings; ///< The alignment is first.
};
inline constexpr Transfer uploading = {pixel_unpack_buffer,
                                       pixel_unpack_buffer_binding,
                                       {unpack_alignment, unpack_row_length, unpack_skip_rows, unpack_skip_pixels}};
inline constexpr Transfer downloading = {
    pixel_pack_buffer, pixel_pack_buffer_binding, {pack_alignment, pack_row_length, pack_skip_rows, pack_skip_pixels}};

/// While one lives, packed rows of pixels can be moved that way.
class BorrowedTransfer {
public:
    BorrowedTransfer(const Api& gl, const Transfer& way) : gl_(gl), way_(way) {
        gl.BindBuffer(way.buffer, 0);
        for (std::size_t i = 0; i < values_.size(); ++i) {
            values_[i] = static_cast<int>(gl.get(way.settings[i]));
            gl.PixelStorei(way.settings[i], i == 0 ? 4 : 0);
        }
    }
    BorrowedTransfer(const BorrowedTransfer&) = delete;

    ~BorrowedTransfer() {
        gl_.BindBuffer(way_.buffer, buffer_);
        for (std::size_t i = 0; i < values_.size(); ++i) {
            gl_.PixelStorei(way_.settings[i], values_[i]);
        }
    }

private:
    const Api& gl_;
    Transfer way_;
    Name buffer_ = gl_.get(way_.buffer_binding);
    std::array<int, 4> values_ = {};
};

/// While one lives, all of a texture is what is drawn on and read from.
class BorrowedTarget {
public:
    BorrowedTarget(const Api& gl, Name texture, int width, int height) : gl_(gl) {
        gl.GetIntegerv(viewport, viewport_.data());
        gl.GetIntegerv(color_writemask, mask_.data());
        gl.GenFramebuffers(1, &own_);
        gl.BindFramebuffer(framebuffer, own_);
        gl.FramebufferTexture2D(framebuffer, color_attachment_0, texture_2d, texture, 0);
        gl.Viewport(0, 0, width, height);
        gl.set_color_mask({1, 1, 1, 1});
        gl.Disable(scissor_test);
    }
    BorrowedTarget(const BorrowedTarget&) = delete;

    ~BorrowedTarget() {
        (was_scissored_ ? gl_.Enable : gl_.Disable)(scissor_test);
        gl_.set_color_mask(mask_);
        gl_.Viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
        gl_.BindFramebuffer(draw_framebuffer, drawn_on_);
        gl_.BindFramebuffer(read_framebuffer, read_from_);
        gl_.DeleteFramebuffers(1, &own_);
    }

    bool is_usable() const { return gl_.CheckFramebufferStatus(framebuffer) == framebuffer_complete; }

private:
    const Api& gl_;
    Name own_ = 0;
    Name drawn_on_ = gl_.get(draw_framebuffer_binding);
    Name read_from_ = gl_.get(read_framebuffer_binding);
    bool was_scissored_ = gl_.IsEnabled(scissor_test) != 0;
    std::array<int, 4> viewport_ = {};
    std::array<int, 4> mask_ = {};
};

} // namespace motes::detail::gl
