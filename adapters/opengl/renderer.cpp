#include "blending.hpp"
#include "common.hpp"
#include "geometry.hpp"
#include "motes/opengl.hpp"
#include "opengl/objects.hpp"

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
    constexpr detail::FactorNames<gl::Enum> names = {
        gl::zero, gl::one, gl::src_alpha, gl::one_minus_src_alpha, gl::one_minus_src_color, gl::dst_color};
    if (const auto it = detail::factors_of(blend, true, names)) {
        const gl::Enum equation = it->subtracts ? gl::func_reverse_subtract : gl::func_add;
        api.set_blend_equations(equation, equation);
        api.set_blend_factors({it->source, it->target, it->source_alpha, it->target_alpha});
    }
}

} // namespace

class OpenGlRenderer::State {
public:
    State(const gl::Api& api, std::unique_ptr<gl::Objects> objects) : gl_(api), objects_(std::move(objects)) {}

    Diagnostics draw(const detail::Request& request, const Matrix& to_clip) {
        if (Diagnostics errors = follow_context(); !errors.empty()) {
            return once.pass_on(std::move(errors));
        }
        const bool is_window = gl_.get(gl::draw_framebuffer_binding) == 0;
        const auto calls = geometry_.calls(request, is_window, [](const DrawCall&) { return false; });
        Diagnostics errors = geometry_.finish(draw_calls(request, calls, to_clip));
        objects_->sweep();
        return once.pass_on(std::move(errors));
    }

    Result<unsigned> set_material(const std::string& name, const std::string& glsl) {
        if (Diagnostics errors = follow_context(); !errors.empty()) {
            return errors;
        }
        Result<unsigned> program = objects_->set_material(name, glsl);
        if (program) {
            material_texts_[name] = glsl;
        }
        return program;
    }

    detail::OnceLog once;

private:
    // If another context has taken the place of its own, it makes everything again there. Returns why it could not.
    Diagnostics follow_context() {
        if (objects_->is_current()) {
            return {};
        }
        if (gl_.GetString(gl::version) == nullptr) {
            return {{Problem::unsupported, "OpenGL could not draw: no context is current"}};
        }
        Result<std::unique_ptr<gl::Objects>> made = gl::Objects::create(gl_);
        if (!made) {
            return {{Problem::unsupported, "OpenGL could not draw in a new context: " + made.diagnostics()[0].message}};
        }
        objects_ = std::move(made).value();
        for (const auto& [name, glsl] : material_texts_) {
            if (const Result<unsigned> program = objects_->set_material(name, glsl); !program) {
                once.pass_on({{Problem::unsupported, "in a new context, the material " + name +
                                                         " is drawn plain: " + program.diagnostics()[0].message}});
            }
        }
        return {};
    }

    Diagnostics draw_calls(const detail::Request& request, std::span<const DrawCall> calls, const Matrix& to_clip) {
        if (calls.empty()) {
            return {};
        }
        const gl::BorrowedState borrowed(gl_);
        objects_->ensure_layouts();
        Diagnostics errors;
        for (const DrawCall& call : calls) {
            gl_.BindSampler(0, objects_->sampler_for(call.filter));
            const std::optional<Texture> texture = objects_->texture_of(call.sprite);
            if (!texture) {
                errors.push_back({Problem::too_large, "OpenGL could not draw: an image is over " +
                                                          std::to_string(objects_->largest_texture) +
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
        const gl::Program* const material = objects_->material(call.material);
        use(material != nullptr ? *material : objects_->plain, to_clip, list.origin(), list.zoom(), texture,
            call.filter);
        set_blend(gl_, call.blend);
        material != nullptr ? objects_->draw_marks(marks_.marks(), marks_.values())
                            : objects_->draw_marks(marks_.marks());
        return true;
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
        use(objects_->plain, to_clip, {quad_nudge, quad_nudge}, 1, texture, Filter::nearest);
        objects_->draw_marks(one_quad({0.5F, 0.5F}, part));
    }

    void distort(const DrawList& list, std::span<const Vertex> rectangles, const Matrix& to_clip) const {
        const gl::Name target = gl_.get(gl::draw_framebuffer_binding);
        if (target != 0 && gl_.get(gl::sample_buffers) > 0) {
            return;
        }
        const gl::Name read_from = gl_.get(gl::read_framebuffer_binding);
        gl_.BindFramebuffer(gl::read_framebuffer, target);
        objects_->bind_copy_of_viewport();
        gl_.BindFramebuffer(gl::read_framebuffer, read_from);

        const gl::Program& program = objects_->distorting;
        gl_.UseProgram(program.name);
        gl_.UniformMatrix4fv(program.to_clip, 1, 0, to_clip.data());
        gl_.Uniform4f(program.fade, 1, 1, 1, 1);
        gl_.Uniform2f(program.view, static_cast<float>(list.width()), static_cast<float>(list.height()));
        gl_.set_blending(false);
        objects_->draw_rectangles(rectangles);
        gl_.set_blending(true);
    }

    // It is drawn on a texture of the adapter's, since a compressed or swizzled one cannot be read as it is.
    Image read_texture(const Texture& texture, const Region& part) {
        if (gl_.IsTexture(static_cast<gl::Name>(texture.handle)) == 0) {
            return {};
        }
        Image image = detail::clear_image(part.width, part.height);
        const gl::BorrowedState borrowed(gl_);
        objects_->ensure_layouts();
        const gl::OwnedTexture copy(gl_, image);
        const gl::BorrowedTarget target(gl_, copy.name(), part.width, part.height);
        if (!target.is_usable()) {
            return {};
        }
        set_blend(gl_, Blend::normal);
        gl_.BindSampler(0, objects_->sampler_for(Filter::nearest));
        draw_pixel(texture, part, {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1});
        const gl::BorrowedTransfer transfer(gl_, gl::downloading);
        gl_.ReadPixels(0, 0, part.width, part.height, gl::rgba, gl::unsigned_byte, image.pixels.data());
        return image;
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

    gl::Api gl_;
    std::unique_ptr<gl::Objects> objects_;
    std::map<std::string, std::string> material_texts_;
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
    api.load_indexed(get_proc_address);
    Result<std::unique_ptr<gl::Objects>> objects = gl::Objects::create(api);
    if (!objects) {
        return refuse(std::string("this is ") + version + ", and " + objects.diagnostics()[0].message);
    }
    return OpenGlRenderer(std::make_unique<State>(api, std::move(objects).value()));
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
