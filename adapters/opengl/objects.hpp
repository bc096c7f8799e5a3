// All that the adapter has made in one context.
#pragma once

#include "opengl/context_mark.hpp"
#include "opengl/owned_texture.hpp"
#include "opengl/program.hpp"
#include "texture_cache.hpp"

#include <motes/gpu_marks.hpp>

#include <map>
#include <memory>
#include <optional>

namespace motes::detail::gl {

/// It deletes them only if that context is current. Drawing and making textures need a BorrowedState.
class Objects {
public:
    /// In the current context.
    static Result<std::unique_ptr<Objects>> create(const Api& api);
    Objects(const Api& api, const Program& plain_program, const Program& distorting_program);
    Objects(const Objects&) = delete;
    ~Objects();

    bool is_current() const { return mark_.is_current(); }
    /// Call it before drawing: vertex arrays are the one thing that contexts cannot share.
    void ensure_layouts();

    /// Returns the program's name. If the text is refused, the old material stays.
    Result<unsigned> set_material(const std::string& name, const std::string& glsl);
    /// Null if there is none.
    const Program* material(std::string_view name) const;

    Name sampler_for(Filter filter) const { return samplers_[filter == Filter::linear ? 1 : 0]; }
    /// White for null, and nothing if its image is over `largest_texture` a side.
    std::optional<Texture> texture_of(const std::shared_ptr<const Sprite>& sprite);
    /// Copies the viewport of the framebuffer that is read from, and binds the copy.
    void bind_copy_of_viewport();
    /// Call it once in each draw.
    void sweep();

    /// These draw with the program that is in use. `values` is empty unless that is a material.
    void draw_marks(std::span<const GpuMark> marks, std::span<const std::array<float, 4>> values = {});
    void draw_rectangles(std::span<const Vertex> corners) const;

    const Program plain;
    const Program distorting;
    const int largest_texture;

private:
    enum Layout { mark_layout, few_layout, material_layout, distortion_layout, layout_count };
    enum Buffer { mark_buffer, few_buffer, value_buffer, buffer_count };
    static constexpr std::size_t few_bytes = 1 << 20;

    bool has_layouts() const;
    void describe(unsigned attribute, int count, Enum type, int stride, std::size_t offset) const;
    void describe_mark(unsigned attribute, std::size_t start, bool has_region) const;
    void fill(Buffer buffer, std::span<const std::byte> bytes) const;
    void draw_few(std::span<const GpuMark> marks);

    Api gl_;
    ContextMark mark_{gl_};
    std::map<std::string, Program, std::less<>> materials_;
    std::array<Name, layout_count> layouts_ = {};
    std::array<Name, buffer_count> buffers_ = {};
    std::size_t few_used_ = few_bytes;
    std::array<Name, 2> samplers_ = {};
    OwnedTexture white_;
    TextureCache<OwnedTexture> textures_;
    TexturePool<OwnedTexture> backdrops_;
};

} // namespace motes::detail::gl
