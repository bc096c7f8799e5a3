#include "common.hpp"
#include "geometry.hpp"
#include "motes/opengl.hpp"
#include "opengl/borrowed_state.hpp"
#include "opengl/program.hpp"
#include "texture_cache.hpp"

#include <motes/gpu_marks.hpp>
#include <motes/once_log.hpp>

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

namespace motes {
namespace {

namespace gl = detail::gl;
using Matrix = std::array<float, 16>;

class OwnedTexture {
public:
    OwnedTexture() = default;
    /// It has no size yet.
    explicit OwnedTexture(const gl::Api& api) : gl_(&api) { api.GenTextures(1, &name_); }
    OwnedTexture(const gl::Api& api, int width, int height) : OwnedTexture(api) {
        const gl::BorrowedTransfer transfer(api, gl::uploading);
        api.BindTexture(gl::texture_2d, name_);
        api.TexImage2D(gl::texture_2d, 0, gl::rgba8, width, height, 0, gl::rgba, gl::unsigned_byte, nullptr);
    }
    OwnedTexture(const gl::Api& api, const Image& image) : OwnedTexture(api, image.width, image.height) { fill(image); }
    OwnedTexture(OwnedTexture&& other) noexcept { *this = std::move(other); }
    OwnedTexture& operator=(OwnedTexture&& other) noexcept {
        std::swap(gl_, other.gl_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~OwnedTexture() {
        if (gl_ != nullptr) {
            gl_->DeleteTextures(1, &name_);
        }
    }

    /// Writes its top left corner.
    void fill(const Image& image) const {
        const gl::BorrowedTransfer transfer(*gl_, gl::uploading);
        gl_->BindTexture(gl::texture_2d, name_);
        gl_->TexSubImage2D(gl::texture_2d, 0, 0, 0, image.width, image.height, gl::rgba, gl::unsigned_byte,
                           image.pixels.data());
    }

    explicit operator bool() const { return gl_ != nullptr; }
    gl::Name name() const { return name_; }

private:
    const gl::Api* gl_ = nullptr;
    gl::Name name_ = 0;
};

std::array<float, 16> filling_the_viewport(const DrawList& list) {
    const float x = 2 / static_cast<float>(std::max(list.width(), 1));
    const float y = -2 / static_cast<float>(std::max(list.height(), 1));
    return {x, 0, 0, 0, 0, y, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1};
}

// A quad that shows a part of a picture, and the mark that comes before every call's first.
std::array<GpuMark, 2> one_quad(Vec2 middle, const Region& part) {
    const auto word = [](int number) { return static_cast<std::uint16_t>(number); };
    return {GpuMark(),
            {middle, Color(), {16, 16, 0, 0}, {word(part.x), word(part.y), word(part.width), word(part.height)}}};
}

void set_blend(const gl::Api& api, Blend blend) {
    const auto set = [&](gl::Enum equation, gl::Enum source, gl::Enum kept, gl::Enum source_alpha,
                         gl::Enum kept_alpha) {
        api.BlendEquationSeparate(equation, equation);
        api.BlendFuncSeparate(source, kept, source_alpha, kept_alpha);
    };
    using namespace gl;
    switch (blend) {
    case Blend::normal: set(func_add, one, one_minus_src_alpha, one, one_minus_src_alpha); break;
    case Blend::add: set(func_add, one, one, one, one); break;
    case Blend::multiply: set(func_add, dst_color, one_minus_src_alpha, zero, one); break;
    case Blend::screen: set(func_add, one, one_minus_src_color, one, one_minus_src_alpha); break;
    case Blend::subtract: set(func_reverse_subtract, one, one, zero, one); break;
    }
}

} // namespace

class OpenGlRenderer::State {
public:
    State(const gl::Api& api, const gl::Program& plain, const gl::Program& distorting)
        : gl_(api), plain_(plain), distorting_(distorting) {
        const gl::BorrowedState borrowed(gl_);
        white_ = OwnedTexture(gl_, {1, 1, {Color{}}});
        gl_.GenSamplers(2, samplers_.data());
        for (const gl::Enum use : {gl::texture_min_filter, gl::texture_mag_filter}) {
            gl_.SamplerParameteri(sampler_for(Filter::nearest), use, gl::nearest);
            gl_.SamplerParameteri(sampler_for(Filter::linear), use, gl::linear);
        }
        gl_.GenVertexArrays(layout_count, layouts_.data());
        gl_.GenBuffers(buffer_count, buffers_.data());
        for (const Layout layout : {mark_layout, material_layout}) {
            gl_.BindVertexArray(layouts_[layout]);
            gl_.BindBuffer(gl::array_buffer, buffers_[mark_buffer]);
            describe_mark(0, sizeof(GpuMark), true);
            describe_mark(5, 0, false);
        }
        gl_.BindBuffer(gl::array_buffer, buffers_[value_buffer]);
        describe(9, 4, gl::single_float, sizeof(Values), sizeof(Values));
        describe(10, 4, gl::single_float, sizeof(Values), 0);

        gl_.BindVertexArray(layouts_[distortion_layout]);
        gl_.BindBuffer(gl::array_buffer, buffers_[mark_buffer]);
        for (unsigned corner = 0; corner < 4; ++corner) {
            describe(corner, 4, gl::single_float, 4 * sizeof(Vertex), corner * sizeof(Vertex));
        }
    }
    State(const State&) = delete;

    ~State() {
        gl_.DeleteVertexArrays(layout_count, layouts_.data());
        gl_.DeleteBuffers(buffer_count, buffers_.data());
        gl_.DeleteSamplers(2, samplers_.data());
        gl_.DeleteProgram(plain_.name);
        gl_.DeleteProgram(distorting_.name);
        for (const auto& [name, program] : materials_) {
            gl_.DeleteProgram(program.name);
        }
    }

    Diagnostics draw(const detail::Request& request, const Matrix& to_clip) {
        const bool is_window = gl_.get(gl::draw_framebuffer_binding) == 0;
        const auto calls = geometry_.calls(request, is_window, [](const DrawCall&) { return false; });
        Diagnostics errors = geometry_.finish(draw_calls(request, calls, to_clip));
        textures_.sweep();
        backdrops_.sweep();
        return once.pass_on(std::move(errors));
    }

    Result<unsigned> set_material(const std::string& name, const std::string& glsl) {
        const Result<gl::Program> made = make_mark_program(gl_, glsl.c_str());
        if (!made) {
            return made.diagnostics();
        }
        gl_.DeleteProgram(std::exchange(materials_[name], made.value()).name);
        return made.value().name;
    }

    detail::OnceLog once;

private:
    enum Layout { mark_layout, few_layout, material_layout, distortion_layout, layout_count };
    enum Buffer { mark_buffer, few_buffer, value_buffer, buffer_count };
    using Values = std::array<float, 4>;
    static constexpr std::size_t few_bytes = 1 << 20;

    Diagnostics draw_calls(const detail::Request& request, std::span<const DrawCall> calls, const Matrix& to_clip) {
        if (calls.empty()) {
            return {};
        }
        const gl::BorrowedState borrowed(gl_);
        Diagnostics errors;
        for (const DrawCall& call : calls) {
            gl_.BindSampler(0, sampler_for(call.filter));
            const std::optional<Texture> texture = texture_of(call.sprite);
            if (!texture) {
                errors.push_back({Problem::too_large, "OpenGL could not draw: an image is over " +
                                                          std::to_string(largest_texture_) +
                                                          " pixels a side, so use fewer or smaller frames"});
            } else if (!call.distortion.empty()) {
                distort(request.list, call.distortion, to_clip);
            } else if (call.batches.empty()) {
                draw_picture(request.blur->region(), call, *texture, to_clip);
            } else if (!draw_marks(request.list, call, *texture, to_clip)) {
                errors.push_back({Problem::out_of_memory, "OpenGL could not draw: out of memory"});
            }
        }
        return errors;
    }

    bool draw_marks(const DrawList& list, const DrawCall& call, const Texture& texture, const Matrix& to_clip) {
        if (!marks_.build(list, call)) {
            return false;
        }
        const auto material = call.material.empty() ? materials_.end() : materials_.find(call.material);
        const bool is_plain = material == materials_.end();
        use(is_plain ? plain_ : material->second, to_clip, list.origin(), list.zoom(), texture, call.filter);
        set_blend(gl_, call.blend);
        if (is_plain && marks_.marks().size_bytes() <= few_bytes / 64) {
            draw_few(marks_.marks());
            return true;
        }
        if (!is_plain) {
            fill(value_buffer, marks_.values());
        }
        draw_instances(is_plain ? mark_layout : material_layout, marks_.marks());
        return true;
    }

    // The slices of a sorted list are hundreds of small calls, which share a buffer rather than each have a new one.
    void draw_few(std::span<const GpuMark> marks) {
        gl_.BindVertexArray(layouts_[few_layout]);
        gl_.BindBuffer(gl::array_buffer, buffers_[few_buffer]);
        if (few_used_ + marks.size_bytes() > few_bytes) {
            gl_.BufferData(gl::array_buffer, few_bytes, nullptr, gl::stream_draw);
            few_used_ = 0;
        }
        gl_.BufferSubData(gl::array_buffer, static_cast<std::ptrdiff_t>(few_used_),
                          static_cast<std::ptrdiff_t>(marks.size_bytes()), marks.data());
        describe_mark(0, few_used_ + sizeof(GpuMark), true);
        describe_mark(5, few_used_, false);
        gl_.DrawArraysInstanced(gl::triangle_strip, 0, 4, static_cast<int>(marks.size() - 1));
        few_used_ += marks.size_bytes();
    }

    // A picture may be larger than any mark, so the matrix stretches one pixel over its region.
    void draw_picture(const Region& region, const DrawCall& call, const Texture& texture, Matrix to_clip) const {
        for (std::size_t row = 0; row < 4; ++row) {
            to_clip[12 + row] +=
                to_clip[row] * static_cast<float>(region.x) + to_clip[4 + row] * static_cast<float>(region.y);
            to_clip[row] *= static_cast<float>(region.width);
            to_clip[4 + row] *= static_cast<float>(region.height);
        }
        set_blend(gl_, call.blend);
        draw_pixel(texture, call.sprite->frames[0], to_clip);
    }

    // It lies from 0 to 1 on each axis.
    void draw_pixel(const Texture& texture, const Region& part, const Matrix& to_clip) const {
        use(plain_, to_clip, {quad_nudge, quad_nudge}, 1, texture, Filter::nearest);
        draw_instances(mark_layout, one_quad({0.5F, 0.5F}, part));
    }

    void distort(const DrawList& list, std::span<const Vertex> rectangles, const Matrix& to_clip) {
        const gl::Name target = gl_.get(gl::draw_framebuffer_binding);
        if (target != 0 && gl_.get(gl::sample_buffers) > 0) {
            return;
        }
        std::array<int, 4> viewport = {};
        gl_.GetIntegerv(gl::viewport, viewport.data());
        const gl::Name read_from = gl_.get(gl::read_framebuffer_binding);
        gl_.BindFramebuffer(gl::read_framebuffer, target);
        const gl::Enum format =
            gl_.is_es && gl_.get(gl::alpha_bits) == 0 ? gl::rgb : gl::rgba; // ES makes up no channel.
        const auto [x, y, width, height] = viewport;
        // ES copies only between formats that are alike.
        const int kind = static_cast<int>(format + (gl_.is_es ? gl_.get(gl::red_bits) << 16U : 0));
        bool is_new = false;
        const auto make = [&](int /*width*/, int /*height*/) {
            is_new = true;
            return OwnedTexture(gl_);
        };
        gl_.BindTexture(gl::texture_2d, backdrops_.borrow({width, height, kind}, make).name());
        // The first copy gives it a format that suits the target's.
        is_new ? gl_.CopyTexImage2D(gl::texture_2d, 0, format, x, y, width, height, 0)
               : gl_.CopyTexSubImage2D(gl::texture_2d, 0, 0, 0, x, y, width, height);
        gl_.BindFramebuffer(gl::read_framebuffer, read_from);

        gl_.UseProgram(distorting_.name);
        gl_.UniformMatrix4fv(distorting_.to_clip, 1, 0, to_clip.data());
        gl_.Uniform4f(distorting_.fade, 1, 1, 1, 1);
        gl_.Uniform2f(distorting_.view, static_cast<float>(list.width()), static_cast<float>(list.height()));
        gl_.BindVertexArray(layouts_[distortion_layout]);
        fill(mark_buffer, rectangles);
        gl_.Disable(gl::blend);
        gl_.DrawArraysInstanced(gl::triangle_strip, 0, 4, static_cast<int>(rectangles.size() / 4));
        gl_.Enable(gl::blend);
    }

    // It is drawn on a texture of the adapter's, since a compressed or swizzled one cannot be read as it is.
    Image read_texture(const Texture& texture, const Region& part) {
        if (gl_.IsTexture(static_cast<gl::Name>(texture.handle)) == 0) {
            return {};
        }
        Image image = detail::clear_image(part.width, part.height);
        const gl::BorrowedState borrowed(gl_);
        const OwnedTexture copy(gl_, image);
        const gl::BorrowedTarget target(gl_, copy.name(), part.width, part.height);
        if (!target.is_usable()) {
            return {};
        }
        set_blend(gl_, Blend::normal);
        gl_.BindSampler(0, sampler_for(Filter::nearest));
        draw_pixel(texture, part, {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1});
        const gl::BorrowedTransfer transfer(gl_, gl::downloading);
        gl_.ReadPixels(0, 0, part.width, part.height, gl::rgba, gl::unsigned_byte, image.pixels.data());
        return image;
    }

    gl::Name sampler_for(Filter filter) const { return samplers_[filter == Filter::linear ? 1 : 0]; }

    void describe(unsigned attribute, int count, gl::Enum type, int stride, std::size_t offset) const {
        gl_.EnableVertexAttribArray(attribute);
        gl_.VertexAttribPointer(attribute, count, type, type == gl::unsigned_byte, stride,
                                reinterpret_cast<const void*>(offset)); // NOLINT(performance-no-int-to-ptr)
        gl_.VertexAttribDivisor(attribute, 1);
    }

    void describe_mark(unsigned attribute, std::size_t start, bool has_region) const {
        describe(attribute++, 2, gl::single_float, sizeof(GpuMark), start + offsetof(GpuMark, position));
        describe(attribute++, 4, gl::unsigned_byte, sizeof(GpuMark), start + offsetof(GpuMark, color));
        describe(attribute++, 4, gl::unsigned_short, sizeof(GpuMark), start + offsetof(GpuMark, shape));
        if (has_region) {
            describe(attribute++, 4, gl::unsigned_short, sizeof(GpuMark), start + offsetof(GpuMark, rest));
        }
        describe(attribute, 2, gl::single_float, sizeof(GpuMark), start + offsetof(GpuMark, rest));
    }

    template <class T>
    void fill(Buffer buffer, std::span<const T> items) const {
        gl_.BindBuffer(gl::array_buffer, buffers_[buffer]);
        gl_.BufferData(gl::array_buffer, static_cast<std::ptrdiff_t>(items.size_bytes()), items.data(),
                       gl::stream_draw);
    }

    // Nothing if its image is too large.
    std::optional<Texture> texture_of(const std::shared_ptr<const Sprite>& sprite) {
        if (!sprite || sprite->texture) {
            return sprite ? sprite->texture : Texture{white_.name(), 1, 1, true};
        }
        if (std::max(sprite->image.width, sprite->image.height) > largest_texture_) {
            return std::nullopt;
        }
        const auto make = [&](int width, int height) { return OwnedTexture(gl_, width, height); };
        const auto fill = [](const OwnedTexture& texture, const Image& image) {
            texture.fill(image);
            return true;
        };
        const auto [texture, width, height] = textures_.place(sprite, make, fill);
        return Texture{texture->name(), width, height, true};
    }

    void use(const gl::Program& program, const Matrix& to_clip, Vec2 origin, float zoom, const Texture& texture,
             Filter filter) const {
        gl_.UseProgram(program.name);
        gl_.UniformMatrix4fv(program.to_clip, 1, 0, to_clip.data());
        gl_.Uniform3f(program.placement, origin.x, origin.y, zoom);
        gl_.Uniform1i(program.filter, texture.premultiplied ? 0 : filter == Filter::nearest ? 1 : 2);
        gl_.Uniform1i(program.is_straight, texture.premultiplied ? 0 : 1);
        gl_.Uniform4f(program.fade, 1, 1, 1, 1);
        gl_.BindTexture(gl::texture_2d, static_cast<gl::Name>(texture.handle));
    }

    void draw_instances(Layout layout, std::span<const GpuMark> marks) const {
        gl_.BindVertexArray(layouts_[layout]);
        fill(mark_buffer, marks);
        gl_.DrawArraysInstanced(gl::triangle_strip, 0, 4, static_cast<int>(marks.size() - 1));
    }

    gl::Api gl_;
    gl::Program plain_;
    gl::Program distorting_;
    std::map<std::string, gl::Program, std::less<>> materials_;
    int largest_texture_ = static_cast<int>(gl_.get(gl::max_texture_size));
    std::array<gl::Name, layout_count> layouts_ = {};
    std::array<gl::Name, buffer_count> buffers_ = {};
    std::size_t few_used_ = few_bytes;
    std::array<gl::Name, 2> samplers_ = {};
    OwnedTexture white_;
    detail::TexturePool<OwnedTexture> backdrops_; ///< Copies of the viewport, to distort.
    detail::TextureCache<OwnedTexture> textures_;
    GpuMarks marks_;
    detail::Geometry geometry_{std::bind_front(&State::read_texture, this)};
};

Texture opengl_texture(unsigned name, int width, int height, bool premultiplied) {
    return {name, width, height, premultiplied, true};
}

Result<OpenGlRenderer> OpenGlRenderer::load(const std::function<void*(const char*)>& get_proc_address) {
    const auto refuse = [](const std::string& reason) {
        return Diagnostic{Problem::unsupported, "motes needs OpenGL 3.3 or OpenGL ES 3.0, but " + reason};
    };
    gl::Api api;
    if (const char* const missing = api.load(get_proc_address)) {
        return refuse(std::string("there is no ") + missing);
    }
    const char* const version = reinterpret_cast<const char*>(api.GetString(gl::version));
    if (version == nullptr) {
        return refuse("no context is current");
    }
    api.is_es = std::string_view(version).starts_with("OpenGL ES");
    const Result<gl::Program> plain = make_mark_program(api, gpu_shader_source(GpuShader::plain_material));
    const Result<gl::Program> distorting = plain ? make_distortion_program(api) : plain;
    if (!distorting) {
        api.DeleteProgram(plain ? plain.value().name : 0);
        return refuse(std::string("this is ") + version + ", and " + distorting.diagnostics()[0].message);
    }
    return OpenGlRenderer(std::make_unique<State>(api, plain.value(), distorting.value()));
}

OpenGlRenderer::OpenGlRenderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
OpenGlRenderer::OpenGlRenderer(OpenGlRenderer&&) noexcept = default;
OpenGlRenderer& OpenGlRenderer::operator=(OpenGlRenderer&&) noexcept = default;
OpenGlRenderer::~OpenGlRenderer() = default;

Diagnostics OpenGlRenderer::draw(const DrawList& list) {
    return draw(list, filling_the_viewport(list));
}

Diagnostics OpenGlRenderer::draw(const DrawList& list, const Blur& blur) {
    return draw(list, blur, filling_the_viewport(list));
}

Diagnostics OpenGlRenderer::draw(const DrawList& list, const std::array<float, 16>& to_clip) {
    return state_->draw({list}, to_clip);
}

Diagnostics OpenGlRenderer::draw_slice(const DrawList& list, const Slice& slice) {
    return draw_slice(list, slice, filling_the_viewport(list));
}

Diagnostics OpenGlRenderer::draw_slice(const DrawList& list, const Slice& slice, const std::array<float, 16>& to_clip) {
    return state_->draw({list, nullptr, slice}, to_clip);
}

Result<unsigned> OpenGlRenderer::set_material(const std::string& name, const std::string& glsl) {
    return state_->set_material(name, glsl);
}

Diagnostics OpenGlRenderer::draw(const DrawList& list, const Blur& blur, const std::array<float, 16>& to_clip) {
    return state_->draw({list, &blur}, to_clip);
}

void OpenGlRenderer::set_log(std::function<void(const Diagnostic&)> log) {
    state_->once.log = std::move(log);
}

} // namespace motes
