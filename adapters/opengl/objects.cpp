#include "opengl/objects.hpp"

#include <algorithm>

namespace motes::detail::gl {

Result<std::unique_ptr<Objects>> Objects::create(const Api& api) {
    const Result<Program> for_marks = make_mark_program(api, gpu_shader_source(GpuShader::plain_material));
    const Result<Program> for_distortion = for_marks ? make_distortion_program(api) : for_marks;
    if (!for_distortion) {
        api.DeleteProgram(for_marks ? for_marks.value().name : 0);
        return for_distortion.diagnostics();
    }
    return std::make_unique<Objects>(api, for_marks.value(), for_distortion.value());
}

Objects::Objects(const Api& api, const Program& plain_program, const Program& distorting_program)
    : plain(plain_program), distorting(distorting_program),
      largest_texture(static_cast<int>(api.get(max_texture_size))), gl_(api) {
    const BorrowedState borrowed(gl_);
    white_ = OwnedTexture(gl_, {1, 1, {Color{}}});
    gl_.GenSamplers(2, samplers_.data());
    for (const Enum use : {texture_min_filter, texture_mag_filter}) {
        gl_.SamplerParameteri(sampler_for(Filter::nearest), use, nearest);
        gl_.SamplerParameteri(sampler_for(Filter::linear), use, linear);
    }
    gl_.GenBuffers(buffer_count, buffers_.data());
    ensure_layouts();
}

Objects::~Objects() {
    gl_.is_lost = !is_current();
    if (gl_.is_lost) {
        return;
    }
    const Name bound = gl_.get(vertex_array_binding);
    const bool are_here = has_layouts();
    gl_.BindVertexArray(bound);
    if (are_here) {
        gl_.DeleteVertexArrays(layout_count, layouts_.data());
    }
    gl_.DeleteBuffers(buffer_count, buffers_.data());
    gl_.DeleteSamplers(2, samplers_.data());
    gl_.DeleteProgram(plain.name);
    gl_.DeleteProgram(distorting.name);
    for (const auto& [name, program] : materials_) {
        gl_.DeleteProgram(program.name);
    }
}

// No vertex array of the game's reads the adapter's buffer.
bool Objects::has_layouts() const {
    if (gl_.IsVertexArray(layouts_[mark_layout]) == 0) {
        return false;
    }
    gl_.BindVertexArray(layouts_[mark_layout]);
    int buffer = 0;
    gl_.GetVertexAttribiv(0, vertex_attrib_array_buffer_binding, &buffer);
    return static_cast<Name>(buffer) == buffers_[mark_buffer];
}

void Objects::ensure_layouts() {
    if (has_layouts()) {
        return;
    }
    gl_.GenVertexArrays(layout_count, layouts_.data());
    for (const Layout layout : {mark_layout, material_layout}) {
        gl_.BindVertexArray(layouts_[layout]);
        gl_.BindBuffer(array_buffer, buffers_[mark_buffer]);
        describe_mark(0, sizeof(GpuMark), true);
        describe_mark(5, 0, false);
    }
    constexpr int value_bytes = sizeof(std::array<float, 4>);
    gl_.BindBuffer(array_buffer, buffers_[value_buffer]);
    describe(9, 4, single_float, value_bytes, value_bytes);
    describe(10, 4, single_float, value_bytes, 0);

    gl_.BindVertexArray(layouts_[distortion_layout]);
    gl_.BindBuffer(array_buffer, buffers_[mark_buffer]);
    for (unsigned corner = 0; corner < 4; ++corner) {
        describe(corner, 4, single_float, 4 * sizeof(Vertex), corner * sizeof(Vertex));
    }
}

void Objects::describe(unsigned attribute, int count, Enum type, int stride, std::size_t offset) const {
    gl_.EnableVertexAttribArray(attribute);
    gl_.VertexAttribPointer(attribute, count, type, type == unsigned_byte, stride,
                            reinterpret_cast<const void*>(offset)); // NOLINT(performance-no-int-to-ptr)
    gl_.VertexAttribDivisor(attribute, 1);
}

void Objects::describe_mark(unsigned attribute, std::size_t start, bool has_region) const {
    describe(attribute++, 2, single_float, sizeof(GpuMark), start + offsetof(GpuMark, position));
    describe(attribute++, 4, unsigned_byte, sizeof(GpuMark), start + offsetof(GpuMark, color));
    describe(attribute++, 4, unsigned_short, sizeof(GpuMark), start + offsetof(GpuMark, shape));
    if (has_region) {
        describe(attribute++, 4, unsigned_short, sizeof(GpuMark), start + offsetof(GpuMark, rest));
    }
    describe(attribute, 2, single_float, sizeof(GpuMark), start + offsetof(GpuMark, rest));
}

Result<unsigned> Objects::set_material(const std::string& name, const std::string& glsl) {
    const Result<Program> made = make_mark_program(gl_, glsl.c_str());
    if (!made) {
        return made.diagnostics();
    }
    gl_.DeleteProgram(std::exchange(materials_[name], made.value()).name);
    return made.value().name;
}

const Program* Objects::material(std::string_view name) const {
    const auto found = name.empty() ? materials_.end() : materials_.find(name);
    return found != materials_.end() ? &found->second : nullptr;
}

std::optional<Texture> Objects::texture_of(const std::shared_ptr<const Sprite>& sprite) {
    if (!sprite || sprite->texture) {
        return sprite ? sprite->texture : Texture{white_.name(), 1, 1, true};
    }
    if (std::max(sprite->image.width, sprite->image.height) > largest_texture) {
        return std::nullopt;
    }
    const auto make = [&](int width, int height) { return OwnedTexture(gl_, width, height); };
    const auto write = [](const OwnedTexture& texture, const Image& image) {
        texture.fill(image);
        return true;
    };
    const auto [texture, width, height] = textures_.place(sprite, make, write);
    return Texture{texture->name(), width, height, true};
}

void Objects::bind_copy_of_viewport() {
    std::array<int, 4> area = {};
    gl_.GetIntegerv(viewport, area.data());
    const auto [x, y, width, height] = area;
    // ES makes up no channel, and copies only between formats that are alike.
    const Enum format = gl_.is_es && gl_.get(alpha_bits) == 0 ? rgb : rgba;
    const int kind = static_cast<int>(format + (gl_.is_es ? gl_.get(red_bits) << 16U : 0));
    bool is_new = false;
    const auto make = [&](int /*width*/, int /*height*/) {
        is_new = true;
        return OwnedTexture(gl_);
    };
    gl_.BindTexture(texture_2d, backdrops_.borrow({width, height, kind}, make).name());
    // The first copy gives it a format that suits the target's.
    is_new ? gl_.CopyTexImage2D(texture_2d, 0, format, x, y, width, height, 0)
           : gl_.CopyTexSubImage2D(texture_2d, 0, 0, 0, x, y, width, height);
}

void Objects::sweep() {
    textures_.sweep();
    backdrops_.sweep();
}

void Objects::fill(Buffer buffer, std::span<const std::byte> bytes) const {
    gl_.BindBuffer(array_buffer, buffers_[buffer]);
    gl_.BufferData(array_buffer, std::ssize(bytes), bytes.data(), stream_draw);
}

void Objects::draw_marks(std::span<const GpuMark> marks, std::span<const std::array<float, 4>> values) {
    if (values.empty() && marks.size_bytes() <= few_bytes / 64) {
        draw_few(marks);
        return;
    }
    if (!values.empty()) {
        fill(value_buffer, std::as_bytes(values));
    }
    gl_.BindVertexArray(layouts_[values.empty() ? mark_layout : material_layout]);
    fill(mark_buffer, std::as_bytes(marks));
    gl_.DrawArraysInstanced(triangle_strip, 0, 4, static_cast<int>(marks.size() - 1));
}

// The slices of a sorted list are hundreds of small calls, which share a buffer rather than each have a new one.
void Objects::draw_few(std::span<const GpuMark> marks) {
    gl_.BindVertexArray(layouts_[few_layout]);
    gl_.BindBuffer(array_buffer, buffers_[few_buffer]);
    if (few_used_ + marks.size_bytes() > few_bytes) {
        gl_.BufferData(array_buffer, few_bytes, nullptr, stream_draw);
        few_used_ = 0;
    }
    gl_.BufferSubData(array_buffer, static_cast<std::ptrdiff_t>(few_used_),
                      static_cast<std::ptrdiff_t>(marks.size_bytes()), marks.data());
    describe_mark(0, few_used_ + sizeof(GpuMark), true);
    describe_mark(5, few_used_, false);
    gl_.DrawArraysInstanced(triangle_strip, 0, 4, static_cast<int>(marks.size() - 1));
    few_used_ += marks.size_bytes();
}

void Objects::draw_rectangles(std::span<const Vertex> corners) const {
    gl_.BindVertexArray(layouts_[distortion_layout]);
    fill(mark_buffer, std::as_bytes(corners));
    gl_.DrawArraysInstanced(triangle_strip, 0, 4, static_cast<int>(corners.size() / 4));
}

} // namespace motes::detail::gl
