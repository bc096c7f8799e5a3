#include "base/draw_calls.hpp"
#include "draw/draw_state.hpp"
#include "draw/expand_quads.hpp"
#include "draw/pixel_rectangles.hpp"

namespace motes {
namespace detail {

struct MeshState {
    explicit MeshState(const Allocator& allocator) : vertices(allocator), indices(allocator), values(allocator) {}

    Array<Vertex> vertices;
    Array<std::uint32_t> indices; // The same for every batch, so it only ever grows.
    Array<std::array<float, 4>> values;
};

namespace {

bool add_quads(const DrawState& list, const Batch& batch, const VertexStyle& style, Array<Vertex>& vertices) {
    const std::size_t first = vertices.size();
    if (!make_room_for_rectangles(vertices, batch.size() + max_lanes) || !vertices.resize(first + 4 * batch.size())) {
        return false;
    }
    expand_quads(list.target, batch, style, vertices.data() + first);
    return true;
}

bool add_ribbons(const Batch& batch, const VertexStyle& style, Array<Vertex>& vertices) {
    if (!make_room_for_rectangles(vertices, batch.size())) {
        return false;
    }
    RungPlaces places(batch, style.plain);
    const Vec2 origin = {style.origin.x - quad_nudge, style.origin.y - quad_nudge};
    const auto [zoom, color_mask] = std::pair(style.zoom, style.color_mask);
    const auto [xs, ys, tail_xs, tail_ys] =
        std::array{batch.x.data(), batch.y.data(), batch.tail_x.data(), batch.tail_y.data()};
    const std::uint32_t* const details = batch.detail.data();
    const Color* const colors = batch.color.data();
    Vertex* to = vertices.end();
    // Each rung ends one length and starts the next. What starts a length that never comes is written over.
    for (std::size_t i = 0, count = batch.size(); i < count; ++i) {
        const auto [u, top, bottom] = places.of(i);
        const auto color = bit_copy<Color>(bit_copy<std::uint32_t>(colors[i]) & color_mask);
        const Vertex left = {origin.x + xs[i] * zoom, origin.y + ys[i] * zoom, u, top, color};
        const Vertex right = {origin.x + tail_xs[i] * zoom, origin.y + tail_ys[i] * zoom, u, bottom, color};
        to[1] = left;
        to[2] = right;
        to += (details[i] & mirror_bit) != 0 || i == 0 ? 0 : 4;
        to[0] = left;
        to[3] = right;
    }
    return vertices.resize(static_cast<std::size_t>(to - vertices.data()));
}

bool add_batch(const DrawState& list, const Batch& batch, const VertexStyle& style, Array<Vertex>& vertices) {
    return batch.kind == MarkKind::quads     ? add_quads(list, batch, style, vertices)
           : batch.kind == MarkKind::ribbons ? add_ribbons(batch, style, vertices)
                                             : add_pixel_rectangles(batch, style, {list.width, list.height}, vertices);
}

std::array<float, 4> values_of(const Batch& batch, std::size_t mark) {
    const auto& [x, y, z, w] = batch.values;
    return x.empty() ? std::array<float, 4>() : std::array{x[mark], y[mark], z[mark], w[mark]};
}

bool add_with_values(const DrawState& list, const Batch& batch, const VertexStyle& style, MeshState& mesh) {
    const auto fill_up = [&](const auto& value_of) {
        const std::size_t first = mesh.values.size();
        const bool has_room = mesh.values.resize(mesh.vertices.size());
        for (std::size_t i = first; has_room && i < mesh.values.size(); ++i) {
            mesh.values[i] = value_of(i - first);
        }
        return has_room;
    };
    if (batch.kind == MarkKind::quads) {
        return add_batch(list, batch, style, mesh.vertices) &&
               fill_up([&](std::size_t n) { return values_of(batch, n / 4); });
    }
    // How many vertices any other mark has is known only afterwards. A rung takes the one before it along.
    const std::size_t before = batch.kind == MarkKind::ribbons ? 1 : 0;
    Batch one = batch;
    for (std::size_t i = before; i < batch.size(); ++i) {
        narrow_to(one, batch, i - before, 1 + before);
        const auto value_of = [&](std::size_t corner) { return values_of(batch, corner % 3 == 0 ? i - before : i); };
        if (!add_batch(list, one, style, mesh.vertices) || !fill_up(value_of)) {
            return false;
        }
    }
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

bool add_batches(const DrawState& list, std::span<const Batch> batches, const DrawCall* call, MeshState& mesh) {
    const auto has_white_corner = [](const Batch& batch) { return batch.sprite && batch.sprite->has_white_corner; };
    Bounds plain = {{0, 0}, {1, 1}};
    if (const auto shown = std::find_if(batches.begin(), batches.end(), has_white_corner); shown != batches.end()) {
        const Vec2 size = FramePlaces(*shown).size;
        plain.min = plain.max = {1 / size.x, 1 / size.y};
    }
    return std::all_of(batches.begin(), batches.end(), [&](const Batch& batch) {
        const Color kept = {255, 255, 255,
                            static_cast<std::uint8_t>(call != nullptr && is_uncovered(batch, call->blend) ? 0 : 255)};
        const bool may_overlap =
            call != nullptr && call->is_opaque && batch.blend == Blend::normal && batch.material.empty();
        const VertexStyle style = {list.origin, list.zoom, plain, bit_copy<std::uint32_t>(kept), may_overlap};
        return batches[0].material.empty() ? add_batch(list, batch, style, mesh.vertices)
                                           : add_with_values(list, batch, style, mesh);
    });
}

bool build_mesh(MeshState& mesh, const DrawList& list, std::span<const Batch> batches, const DrawCall* call) {
    const std::span<const Vertex> distortion = call != nullptr ? call->distortion : std::span<const Vertex>();
    mesh.values.clear();
    if (mesh.vertices.resize(distortion.size())) {
        std::copy(distortion.begin(), distortion.end(), mesh.vertices.begin());
        if (add_batches(DrawListAccess::state(list), batches, call, mesh) &&
            extend_indices(mesh.indices, mesh.vertices.size() / 4)) {
            return true;
        }
    }
    mesh.vertices.clear();
    mesh.values.clear();
    return false;
}

} // namespace
} // namespace detail

Mesh::Mesh() : Mesh(Allocator{}) {}
Mesh::Mesh(const Allocator& allocator) : state_(std::make_unique<detail::MeshState>(allocator)) {}
Mesh::Mesh(Mesh&&) noexcept = default;
Mesh& Mesh::operator=(Mesh&&) noexcept = default;
Mesh::~Mesh() = default;

bool Mesh::build(const DrawList& list, std::span<const Batch> batches) {
    return detail::build_mesh(*state_, list, batches, nullptr);
}

bool Mesh::build_call(const DrawList& list, const DrawCall& call) {
    return detail::build_mesh(*state_, list, call.batches, &call);
}

std::span<const std::array<float, 4>> Mesh::values() const {
    return {state_->values.data(), state_->values.size()};
}

std::span<const Vertex> Mesh::vertices() const {
    return {state_->vertices.data(), state_->vertices.size()};
}

std::span<const std::uint32_t> Mesh::indices() const {
    return {state_->indices.data(), state_->vertices.size() / 4 * 6};
}

} // namespace motes
