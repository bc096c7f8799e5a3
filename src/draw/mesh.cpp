#include "draw/draw_state.hpp"
#include "draw/expand_quads.hpp"

namespace motes {
namespace detail {

struct MeshState {
    explicit MeshState(const Allocator& allocator) : vertices(allocator), indices(allocator) {}

    Array<Vertex> vertices;
    Array<std::uint32_t> indices; // The same for every batch, so it only ever grows.
};

namespace {

constexpr std::size_t most_quads = std::size_t{1} << 24U;

bool add_pixel_shapes(const DrawState& list, const Batch& batch, Array<Vertex>& vertices) {
    const Projection projection({0, 0, list.width, list.height}, list.origin, list.zoom);
    bool ok = true;
    for (std::size_t i = 0; i < batch.size() && ok; ++i) {
        const Mark mark = batch[i];
        const auto add = [&](const Quad& quad) {
            ok = ok && vertices.size() < 4 * most_quads && vertices.reserve(vertices.size() + 4);
            for (int corner = 0; corner < 4 && ok; ++corner) {
                const float u = corner == 1 || corner == 2 ? 1 : 0;
                const float v = corner >= 2 ? 1 : 0;
                const double along = (u - 0.5) * quad.width;
                const double across = (v - 0.5) * quad.height;
                vertices.push_reserved({static_cast<float>(quad.x + along * quad.axis_x - across * quad.axis_y),
                                        static_cast<float>(quad.y + along * quad.axis_y + across * quad.axis_x), u, v,
                                        mark.color});
            }
        };
        const auto add_run = [&](const Cells& run) {
            if (const Cells box = projection.pixels_of(run); !box.empty()) {
                add({static_cast<double>(box.left + box.right) / 2, static_cast<double>(box.top + box.bottom) / 2,
                     static_cast<double>(box.right - box.left), static_cast<double>(box.bottom - box.top)});
            }
        };
        trace_mark(batch.kind, mark, list.visible, add_run, [&](const Quad& quad) { add(projection.on_target(quad)); });
    }
    return ok;
}

Bounds texture_coordinates(const Sprite* sprite, std::size_t frame) {
    if (sprite == nullptr) {
        return {{0, 0}, {1, 1}};
    }
    const auto width = static_cast<float>(sprite->texture ? sprite->texture->width : sprite->image.width);
    const auto height = static_cast<float>(sprite->texture ? sprite->texture->height : sprite->image.height);
    const auto at = [&](int x, int y) { return Vec2{static_cast<float>(x) / width, static_cast<float>(y) / height}; };
    const Region& region = sprite->frames[frame];
    return {at(region.x, region.y), at(region.x + region.width, region.y + region.height)};
}

bool add_quads(const DrawState& list, const Batch& batch, Array<Vertex>& vertices) {
    const std::size_t first = vertices.size();
    if (first / 4 + batch.size() > most_quads || !vertices.reserve(first + 4 * (batch.size() + max_lanes)) ||
        !vertices.resize(first + 4 * batch.size())) {
        return false;
    }
    expand_quads(list.target, batch, {list.origin.x - quad_nudge, list.origin.y - quad_nudge}, list.zoom,
                 texture_coordinates(batch.sprite.get(), 0), vertices.data() + first);
    for (std::size_t i = 0; i < batch.frame.size(); ++i) {
        const Bounds uv = texture_coordinates(batch.sprite.get(), batch.frame[i]);
        Vertex* const quad = &vertices[first + 4 * i];
        quad[0].u = quad[3].u = uv.min.x;
        quad[1].u = quad[2].u = uv.max.x;
        quad[0].v = quad[1].v = uv.min.y;
        quad[2].v = quad[3].v = uv.max.y;
    }
    return true;
}

bool add_ribbons(const DrawState& list, const Batch& batch, Array<Vertex>& vertices) {
    if (vertices.size() / 4 + batch.size() > most_quads || !vertices.reserve(vertices.size() + 4 * batch.size())) {
        return false;
    }
    const Bounds uv = texture_coordinates(batch.sprite.get(), 0);
    for_each_length_of_ribbon(batch, list.origin, list.zoom, [&](const std::array<Vertex, 4>& corners, const Mark&) {
        for (Vertex corner : corners) {
            corner.u = uv.min.x + corner.u * (uv.max.x - uv.min.x);
            corner.v = uv.min.y + corner.v * (uv.max.y - uv.min.y);
            vertices.push_reserved(corner);
        }
    });
    return true;
}

bool extend_indices(Array<std::uint32_t>& indices, std::size_t quads) {
    if (!indices.reserve(6 * quads)) {
        return false;
    }
    for (std::size_t quad = indices.size() / 6; quad < quads; ++quad) {
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) {
            indices.push_reserved(static_cast<std::uint32_t>(4 * quad) + corner);
        }
    }
    return true;
}

} // namespace
} // namespace detail

Mesh::Mesh() : Mesh(Allocator{}) {}
Mesh::Mesh(const Allocator& allocator) : state_(std::make_unique<detail::MeshState>(allocator)) {}
Mesh::Mesh(Mesh&&) noexcept = default;
Mesh& Mesh::operator=(Mesh&&) noexcept = default;
Mesh::~Mesh() = default;

bool Mesh::build(const DrawList& list, std::span<const Batch> batches) {
    detail::Array<Vertex>& vertices = state_->vertices;
    vertices.clear();
    const auto add = [&](const Batch& batch) {
        const auto add_kind = batch.kind == MarkKind::quads     ? detail::add_quads
                              : batch.kind == MarkKind::ribbons ? detail::add_ribbons
                                                                : detail::add_pixel_shapes;
        return add_kind(*list.state_, batch, vertices);
    };
    if (std::all_of(batches.begin(), batches.end(), add) &&
        detail::extend_indices(state_->indices, vertices.size() / 4)) {
        return true;
    }
    vertices.clear();
    return false;
}

std::span<const Vertex> Mesh::vertices() const {
    return {state_->vertices.data(), state_->vertices.size()};
}

std::span<const std::uint32_t> Mesh::indices() const {
    return {state_->indices.data(), state_->vertices.size() / 4 * 6};
}

} // namespace motes
