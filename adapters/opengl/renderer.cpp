#include "common.hpp"
#include "geometry.hpp"
#include "motes/opengl.hpp"
#include "opengl/borrowed_state.hpp"
#include "opengl/program.hpp"
#include "texture_cache.hpp"

#include <motes/once_log.hpp>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

namespace motes {
namespace {

namespace gl = detail::gl;
using gl::QuadInstance;

class OwnedTexture {
public:
    OwnedTexture() = default;
    OwnedTexture(const gl::Api& api, const Image& image) : gl_(&api) {
        const gl::BorrowedTransfer transfer(api, gl::uploading);
        api.GenTextures(1, &name_);
        api.BindTexture(gl::texture_2d, name_);
        api.TexImage2D(gl::texture_2d, 0, gl::rgba8, image.width, image.height, 0, gl::rgba, gl::unsigned_byte,
                       image.pixels.data());
    }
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

// A pixel is a quad too, if it covers whole target pixels. If not, only a Mesh rounds it as a Canvas does.
bool suits_instancing(const DrawList& list, const DrawCall& call) {
    const auto is_whole = [](float number) { return number == std::floor(number); };
    const bool is_aligned = is_whole(list.zoom()) && is_whole(list.origin().x) && is_whole(list.origin().y);
    return std::all_of(call.batches.begin(), call.batches.end(), [&](const Batch& batch) {
        return batch.kind == MarkKind::quads || (batch.kind == MarkKind::pixels && is_aligned);
    });
}

constexpr auto word = [](auto number) { return static_cast<std::uint16_t>(number); };

std::array<std::uint16_t, 4> words_of(const Region& part) {
    return {word(part.x), word(part.y), word(part.width), word(part.height)};
}

void append_instances(const Batch& batch, std::vector<QuadInstance>& instances) {
    const auto halves = [](std::uint32_t bits) { return std::array{word(bits), word(bits >> 16U)}; };
    for (std::size_t i = 0; i < batch.size(); ++i) {
        const Region part =
            batch.sprite ? batch.sprite->frames[batch.frame.empty() ? 0 : batch.frame[i]] : Region{0, 0, 1, 1};
        const std::array region = words_of(part);
        const Vec2 at = {batch.x[i], batch.y[i]};
        instances.push_back(
            batch.kind == MarkKind::pixels
                ? QuadInstance{{at.x + 0.5F, at.y + 0.5F}, batch.color[i], {16, 16}, {}, region}
                : QuadInstance{at, batch.color[i], halves(batch.extent[i]), halves(batch.detail[i]), region});
    }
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
    State(const gl::Api& api, const gl::Program& program) : gl_(api), program_(program) {
        const gl::BorrowedState borrowed(gl_);
        white_ = OwnedTexture(gl_, {1, 1, {Color{}}});
        gl_.GenSamplers(2, samplers_.data());
        for (const gl::Enum use : {gl::texture_min_filter, gl::texture_mag_filter}) {
            gl_.SamplerParameteri(sampler_for(Filter::nearest), use, gl::nearest);
            gl_.SamplerParameteri(sampler_for(Filter::linear), use, gl::linear);
        }
        gl_.GenVertexArrays(2, layouts_.data());
        gl_.GenBuffers(2, buffers_.data());
        gl_.BindBuffer(gl::array_buffer, buffers_[vertex_buffer]);

        gl_.BindVertexArray(layouts_[instance_layout]);
        describe<QuadInstance>(gl::position_attribute, 2, gl::single_float, offsetof(QuadInstance, position));
        describe<QuadInstance>(gl::color_attribute, 4, gl::unsigned_byte, offsetof(QuadInstance, color));
        describe<QuadInstance>(gl::shape_attribute, 4, gl::unsigned_short, offsetof(QuadInstance, extent));
        describe<QuadInstance>(gl::region_attribute, 4, gl::unsigned_short, offsetof(QuadInstance, region));

        gl_.BindVertexArray(layouts_[triangle_layout]);
        gl_.BindBuffer(gl::element_array_buffer, buffers_[index_buffer]);
        describe<Vertex>(gl::position_attribute, 2, gl::single_float, offsetof(Vertex, x));
        describe<Vertex>(gl::color_attribute, 4, gl::unsigned_byte, offsetof(Vertex, color));
        describe<Vertex>(gl::region_attribute, 2, gl::single_float, offsetof(Vertex, u));
    }
    State(const State&) = delete;

    ~State() {
        gl_.DeleteVertexArrays(2, layouts_.data());
        gl_.DeleteBuffers(2, buffers_.data());
        gl_.DeleteSamplers(2, samplers_.data());
        gl_.DeleteProgram(program_.name);
    }

    Diagnostics draw(const DrawList& list, const Blur* blur, const std::array<float, 16>& to_clip) {
        Diagnostics errors =
            draw_calls(list, geometry_.calls(list, blur, [](const DrawCall&) { return false; }), to_clip);
        geometry_.finish();
        textures_.sweep();
        return once.pass_on(std::move(errors));
    }

    detail::OnceLog once;

private:
    enum Layout { instance_layout, triangle_layout };
    enum Buffer { vertex_buffer, index_buffer };

    Diagnostics draw_calls(const DrawList& list, std::span<const DrawCall> calls,
                           const std::array<float, 16>& to_clip) {
        if (calls.empty()) {
            return {};
        }
        const gl::BorrowedState borrowed(gl_);
        begin(to_clip, {list.origin().x - quad_nudge, list.origin().y - quad_nudge}, list.zoom());
        Diagnostics errors;
        for (const DrawCall& call : calls) {
            set_blend(gl_, call.blend);
            gl_.BindSampler(0, sampler_for(call.filter));
            if (!bind_texture(call.sprite)) {
                errors.push_back({Problem::too_large, "OpenGL could not draw: an image is over " +
                                                          std::to_string(largest_texture_) +
                                                          " pixels a side, so use fewer or smaller frames"});
            } else if (!call.batches.empty() && suits_instancing(list, call)) {
                draw_instances(call);
            } else if (!draw_triangles(list, call)) {
                errors.push_back(detail::too_many_triangles());
            }
        }
        return errors;
    }

    void begin(const std::array<float, 16>& to_clip, Vec2 origin, float zoom) const {
        gl_.UseProgram(program_.name);
        gl_.UniformMatrix4fv(program_.to_clip, 1, 0, to_clip.data());
        gl_.Uniform3f(program_.placement, origin.x, origin.y, zoom);
        gl_.BindBuffer(gl::array_buffer, buffers_[vertex_buffer]);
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
        // One pixel, enlarged to fill the target.
        begin({2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, {0, 0}, 1);
        set_blend(gl_, Blend::normal);
        gl_.BindSampler(0, sampler_for(Filter::nearest));
        bind(texture);
        instances_ = {QuadInstance{{0, 0}, Color{}, {16, 16}, {}, words_of(part)}};
        draw_instances();
        const gl::BorrowedTransfer transfer(gl_, gl::downloading);
        gl_.ReadPixels(0, 0, part.width, part.height, gl::rgba, gl::unsigned_byte, image.pixels.data());
        return image;
    }

    gl::Name sampler_for(Filter filter) const { return samplers_[filter == Filter::linear ? 1 : 0]; }

    template <class Record>
    void describe(gl::Attribute attribute, int count, gl::Enum type, std::size_t offset) const {
        gl_.EnableVertexAttribArray(attribute);
        gl_.VertexAttribPointer(attribute, count, type, type == gl::unsigned_byte, sizeof(Record),
                                reinterpret_cast<const void*>(offset)); // NOLINT(performance-no-int-to-ptr)
        gl_.VertexAttribDivisor(attribute, std::is_same_v<Record, QuadInstance>);
    }

    template <class T>
    void fill(gl::Enum buffer, std::span<const T> items) const {
        gl_.BufferData(buffer, static_cast<std::ptrdiff_t>(items.size_bytes()), items.data(), gl::stream_draw);
    }

    bool bind_texture(const std::shared_ptr<const Sprite>& sprite) {
        Texture texture = {white_.name(), 1, 1, true};
        if (sprite && sprite->texture) {
            texture = *sprite->texture;
        } else if (sprite) {
            if (std::max(sprite->image.width, sprite->image.height) > largest_texture_) {
                return false;
            }
            const auto upload = [&](const Image& image) { return OwnedTexture(gl_, image); };
            texture = {textures_.texture_of(sprite, upload).name(), sprite->image.width, sprite->image.height, true};
        }
        bind(texture);
        return true;
    }

    void bind(const Texture& texture) const {
        gl_.BindTexture(gl::texture_2d, static_cast<gl::Name>(texture.handle));
        gl_.Uniform2f(program_.image_size, static_cast<float>(texture.width), static_cast<float>(texture.height));
        gl_.Uniform1i(program_.is_premultiplied, texture.premultiplied);
    }

    void draw_instances(const DrawCall& call) {
        instances_.clear();
        for (const Batch& batch : call.batches) {
            append_instances(batch, instances_);
        }
        draw_instances();
    }

    void draw_instances() const {
        gl_.Uniform1i(program_.is_instanced, 1);
        gl_.BindVertexArray(layouts_[instance_layout]);
        fill<QuadInstance>(gl::array_buffer, instances_);
        gl_.DrawArraysInstanced(gl::triangle_strip, 0, 4, static_cast<int>(instances_.size()));
    }

    bool draw_triangles(const DrawList& list, const DrawCall& call) {
        if (!geometry_.build(list, call)) {
            return false;
        }
        gl_.Uniform1i(program_.is_instanced, 0);
        gl_.BindVertexArray(layouts_[triangle_layout]);
        fill(gl::array_buffer, geometry_.vertices());
        fill(gl::element_array_buffer, geometry_.indices());
        gl_.DrawElements(gl::triangles, static_cast<int>(geometry_.indices().size()), gl::unsigned_int, nullptr);
        return true;
    }

    gl::Api gl_;
    gl::Program program_;
    int largest_texture_ = static_cast<int>(gl_.get(gl::max_texture_size));
    std::array<gl::Name, 2> layouts_ = {};
    std::array<gl::Name, 2> buffers_ = {};
    std::array<gl::Name, 2> samplers_ = {};
    OwnedTexture white_;
    detail::TextureCache<OwnedTexture> textures_;
    std::vector<QuadInstance> instances_;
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
    const Result<gl::Program> program = make_program(api);
    if (!program) {
        return refuse(std::string("this is ") + version + ", and " + program.diagnostics()[0].message);
    }
    return OpenGlRenderer(std::make_unique<State>(api, program.value()));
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
    return state_->draw(list, nullptr, to_clip);
}

Diagnostics OpenGlRenderer::draw(const DrawList& list, const Blur& blur, const std::array<float, 16>& to_clip) {
    return state_->draw(list, &blur, to_clip);
}

void OpenGlRenderer::set_log(std::function<void(const Diagnostic&)> log) {
    state_->once.log = std::move(log);
}

} // namespace motes
