// What an adapter has to draw: a list's calls, perhaps with a blur's picture among them, and the triangles of each.
#pragma once

#include "common.hpp"
#include "stand_ins.hpp"

#include <motes/canvas.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace motes::detail {

class Geometry {
public:
    explicit Geometry(ReadTexture read) : stand_ins_(std::move(read)) {}

    /// With a blur, its picture takes the place of its layers, as a call that has a sprite and no batches. A call for
    /// which `needs_image(call)` gets images in place of the game's texture, where they can be had. The calls last
    /// until `finish`, which must follow.
    template <class Test>
    std::span<const DrawCall> calls(const DrawList& list, const Blur* blur, const Test& needs_image) {
        if (blur == nullptr && std::none_of(list.calls().begin(), list.calls().end(), needs_image)) {
            return list.calls();
        }
        batches_.reserve(list.batches().size()); // Calls point into it.
        const auto add = [&](const auto& is_wanted) { add_batches(list, is_wanted, needs_image); };
        if (blur == nullptr) {
            add([](const Batch&) { return true; });
            return calls_;
        }
        BlurAccess::mend(*blur, list, [this](const auto& sprite) { return stand_ins_.of(sprite); });
        const int first = blur->def().min_layer;
        const int last = blur->def().max_layer;
        add([&](const Batch& batch) { return batch.layer < first; });
        add_picture(*blur);
        // What the blur could not be given is better drawn sharp than not at all.
        add([&](const Batch& batch) { return batch.layer > last || (batch.layer >= first && is_unreadable(batch)); });
        return calls_;
    }

    /// Lets go of those calls' sprites, and frees what was kept for effects that are gone.
    void finish() {
        calls_.clear();
        batches_.clear();
        stand_ins_.sweep();
    }

    /// Draws one of those calls in software.
    static void paint(Canvas& canvas, const DrawList& list, const DrawCall& call, const Blur* blur) {
        blur != nullptr&& call.batches.empty() ? canvas.draw(*blur) : canvas.draw(list, call.batches);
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

    bool is_unreadable(const Batch& batch) { return lacks_pixels(batch) && !stand_ins_.of(batch.sprite); }

    template <class Wanted, class Test>
    void add_batches(const DrawList& list, const Wanted& is_wanted, const Test& needs_image) {
        for (DrawCall call : list.calls()) {
            const auto end = call.batches.end();
            for (auto first = std::find_if(call.batches.begin(), end, is_wanted); first != end;) {
                const auto unwanted = std::find_if_not(first, end, is_wanted);
                call.batches = {first, unwanted};
                needs_image(call) ? add_with_images(call) : calls_.push_back(call);
                first = std::find_if(unwanted, end, is_wanted);
            }
        }
    }

    // Batches that share a texture need not share an image, so each is a call.
    void add_with_images(const DrawCall& call) {
        for (const Batch& original : call.batches) {
            Batch& batch = batches_.emplace_back(original);
            if (std::shared_ptr<const Sprite> stand_in = stand_ins_.of(batch.sprite)) {
                batch.sprite = std::move(stand_in);
            }
            calls_.push_back({call.blend, call.filter, batch.sprite, {&batch, 1}});
        }
    }

    void add_picture(const Blur& blur) {
        const Image& picture = blur.picture(); // Even for an empty one, since this has it tell what it has left out.
        const auto [left, top, width, height] = blur.region();
        if (width <= 0 || height <= 0) {
            return;
        }
        Sprite sprite = {
            .image = {width, height}, .image_id = stand_ins_.new_image_id(), .frames = {{0, 0, width, height}}};
        for (std::ptrdiff_t y = top; y < top + height; ++y) {
            const Color* const row = picture.pixels.data() + y * picture.width + left;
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
    StandIns stand_ins_;
    std::vector<DrawCall> calls_;
    std::vector<Batch> batches_; ///< Those that have stand-ins.
    std::array<Vertex, 4> corners_ = {};
    bool is_picture_ = false;
};

} // namespace motes::detail
