#include "godot/drawing/meshes.hpp"

#include <cstring>

namespace motes::godot {
namespace {

// As Godot's Mesh.ArrayType.
enum MeshArray : std::uint8_t { mesh_places = 0, mesh_colors = 3, mesh_uvs = 4, mesh_custom = 6, mesh_indices = 12 };

class Surface {
public:
    Surface() { arrays_.call("resize", mesh_indices + 1); }

    template <class Item>
    std::span<Item> add(MeshArray which, Type type, std::size_t count) {
        Variant array = Variant::packed(type, count);
        arrays_.set(int{which}, array); // The two share their items.
        return array.cells<Item>();
    }

    void add_to(Rid mesh, std::size_t quads) {
        const std::span<std::int32_t> indices = add<std::int32_t>(mesh_indices, Type::integers, 6 * quads);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            indices[i] = static_cast<std::int32_t>(i / 6 * 4) + std::array{0, 1, 2, 0, 2, 3}[i % 6];
        }
        constexpr int triangles = 3;
        constexpr int custom_is_four_floats = 7 << 13;
        server().call("mesh_add_surface_from_arrays", mesh, triangles, arrays_, Variant::empty(Type::array),
                      Variant::empty(Type::dictionary),
                      arrays_.get(int{mesh_custom}).type() == Type::nil ? 0 : custom_is_four_floats);
    }

private:
    Variant arrays_ = Variant::empty(Type::array);
};

} // namespace

OwnedRid make_numbered_quads(std::size_t count) {
    Surface surface;
    const std::span<Vec2> places = surface.add<Vec2>(mesh_places, Type::vectors, 4 * count);
    // In this order, the triangles share the edge that a ribbon's must.
    constexpr std::array<Vec2, 4> corners = {{{1, 0}, {1, 1}, {0, 1}, {0, 0}}};
    for (std::size_t i = 0; i < places.size(); ++i) {
        const std::size_t quad = i / 4;
        places[i] = corners[i % 4] + Vec2{2 * static_cast<float>(quad), 0};
    }
    OwnedRid mesh(server().call("mesh_create"));
    surface.add_to(mesh.get(), count);
    return mesh;
}

OwnedRid make_copies(Rid mesh, std::size_t count) {
    OwnedRid multimesh(server().call("multimesh_create"));
    constexpr int in_2d = 0;
    server().call("multimesh_allocate_data", multimesh.get(), static_cast<int>(count), in_2d);
    server().call("multimesh_set_mesh", multimesh.get(), mesh);
    Variant buffer = Variant::packed(Type::reals, 8 * count);
    const std::span<float> rows = buffer.cells<float>();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i] = i % 8 == 0 || i % 8 == 5 ? 1 : 0;
    }
    server().call("multimesh_set_buffer", multimesh.get(), buffer);
    return multimesh;
}

void fill_mesh(Rid mesh, const Mesh& triangles, const Transform& place,
               const std::function<Vec2(const Vertex&)>& uv_of) {
    server().call("mesh_clear", mesh);
    const std::span<const Vertex> vertices = triangles.vertices();
    if (vertices.empty()) {
        return;
    }
    Surface surface;
    const auto fill = [&]<class Item>(std::span<Item> items, const auto& item_of) {
        std::transform(vertices.begin(), vertices.end(), items.begin(), item_of);
    };
    fill(surface.add<Vec2>(mesh_places, Type::vectors, vertices.size()), [&](const Vertex& it) {
        return place * Vec2{it.x, it.y};
    });
    fill(surface.add<Vec2>(mesh_uvs, Type::vectors, vertices.size()), uv_of);
    fill(surface.add<Rgba>(mesh_colors, Type::colors, vertices.size()),
         [](const Vertex& it) { return Rgba::of(unpremultiply(it.color)); });
    if (const auto values = triangles.values(); !values.empty()) {
        std::memcpy(surface.add<float>(mesh_custom, Type::reals, 4 * values.size()).data(), values.data(),
                    values.size_bytes());
    }
    surface.add_to(mesh, vertices.size() / 4);
}

} // namespace motes::godot
