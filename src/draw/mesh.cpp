#include "draw/draw_state.hpp"

namespace motes {
namespace detail {

struct MeshState {
    Array<Vertex> vertices;
    Array<std::uint32_t> indices; // The same for every batch, so it only ever grows.
};

namespace {

constexpr std::size_t most_quads = std::size_t{1} << 24U;

bool add_pixel_shapes(const DrawState& list, const Batch& batch, Array<Vertex>& vertices) {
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
                const double x = quad.x + along * quad.axis_x - across * quad.axis_y;
                const double y = quad.y + along * quad.axis_y + across * quad.axis_x;
                vertices.push_reserved({static_cast<float>(list.origin.x + x * list.zoom),
                                        static_cast<float>(list.origin.y + y * list.zoom), u, v, mark.color});
            }
        };
        const auto add_run = [&](const Cells& run) {
            add({static_cast<double>(run.left + run.right) / 2, static_cast<double>(run.top + run.bottom) / 2,
                 static_cast<double>(run.right - run.left), static_cast<double>(run.bottom - run.top)});
        };
        trace_mark(batch.kind, mark, list.visible, add_run, add);
    }
    return ok;
}

bool add_quads(const DrawState& list, const Batch& batch, Array<Vertex>& vertices) {
    if (batch.size() > most_quads || !vertices.resize(4 * batch.size())) {
        return false;
    }
    expand_quads(list.target, batch, list.origin, list.zoom, vertices.data());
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

Mesh::Mesh() : state_(std::make_unique<detail::MeshState>()) {}
Mesh::Mesh(Mesh&&) noexcept = default;
Mesh& Mesh::operator=(Mesh&&) noexcept = default;
Mesh::~Mesh() = default;

bool Mesh::build(const DrawList& list, const Batch& batch) {
    detail::Array<Vertex>& vertices = state_->vertices;
    vertices.clear();
    const auto add = batch.kind == MarkKind::quads ? detail::add_quads : detail::add_pixel_shapes;
    if (add(*list.state_, batch, vertices) && detail::extend_indices(state_->indices, vertices.size() / 4)) {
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
