// What an adapter has to draw: a list's calls, perhaps with a blur's picture among them, and the triangles of each.
#pragma once

#include <motes/blur.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace motes::detail {

class Geometry {
public:
    /// With a blur, its picture takes the place of its layers, as a call that has a sprite and no batches. They last
    /// until this is next called.
    std::span<const DrawCall> calls(const DrawList& list, const Blur* blur) {
        calls_.clear();
        if (blur == nullptr) {
            return list.calls();
        }
        const int first = blur->def().min_layer;
        const int last = blur->def().max_layer;
        add_batches(list, [&](const Batch& batch) { return batch.layer < first; });
        add_picture(*blur);
        add_batches(list, [&](const Batch& batch) { return batch.layer > last; });
        return calls_;
    }

    /// As Mesh::build, for one of those calls.
    bool build(const DrawList& list, const DrawCall& call) {
        is_picture_ = call.batches.empty();
        return is_picture_ || mesh_.build(list, call.batches);
    }

    std::span<const Vertex> vertices() const { return is_picture_ ? corners_ : mesh_.vertices(); }
    std::span<const std::uint32_t> indices() const { return is_picture_ ? corner_order : mesh_.indices(); }

private:
    static constexpr std::array<std::uint32_t, 6> corner_order = {0, 1, 2, 0, 2, 3};

    // Layers only rise, so those that are wanted lie together.
    template <class Test>
    void add_batches(const DrawList& list, const Test& is_wanted) {
        for (DrawCall call : list.calls()) {
            const auto first = std::find_if(call.batches.begin(), call.batches.end(), is_wanted);
            call.batches = {first, std::find_if_not(first, call.batches.end(), is_wanted)};
            if (!call.batches.empty()) {
                calls_.push_back(std::move(call));
            }
        }
    }

    void add_picture(const Blur& blur) {
        const auto [left, top, width, height] = blur.region();
        if (width <= 0 || height <= 0) {
            return;
        }
        Sprite sprite = {.image = {width, height}, .image_id = ++pictures_, .frames = {{0, 0, width, height}}};
        for (std::ptrdiff_t y = top; y < top + height; ++y) {
            const Color* const row = blur.picture().pixels.data() + y * blur.picture().width + left;
            sprite.image.pixels.insert(sprite.image.pixels.end(), row, row + width);
        }
        calls_.push_back({blur.def().blend, Filter::nearest, std::make_shared<const Sprite>(std::move(sprite)), {}});
        const auto corner = [region = blur.region()](int u, int v) {
            return Vertex{static_cast<float>(region.x + u * region.width),
                          static_cast<float>(region.y + v * region.height),
                          static_cast<float>(u),
                          static_cast<float>(v),
                          {}};
        };
        corners_ = {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
    }

    Mesh mesh_;
    std::vector<DrawCall> calls_;
    std::array<Vertex, 4> corners_ = {};
    std::uint64_t pictures_ = 0; // The ids of all other images are hashes.
    bool is_picture_ = false;
};

} // namespace motes::detail
