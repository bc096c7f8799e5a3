// What an adapter has to draw: a list's calls, perhaps with the picture of a game's own Blur among them, and the
// triangles of each.
#pragma once

#include "common.hpp"

#include <motes/canvas.hpp>
#include <motes/compositor.hpp>
#include <motes/stand_ins.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <vector>

namespace motes::detail {

/// What the game has asked an adapter to draw.
struct Request {
    const DrawList& list;
    const Blur* blur = nullptr;
    Slice slice = {}; ///< Only without a blur.
};

class Geometry {
public:
    explicit Geometry(StandIns::ReadTexture read)
        : compositor_({std::move(read), [this](const Diagnostic& it) { errors_.push_back(it); }}) {}
    Geometry(const Geometry&) = delete;

    /// With a blur, its picture takes the place of its layers. A call for which `needs_image(call)` gets images in
    /// place of the game's texture, where they can be had. The calls last until `finish`, which must follow.
    template <class Test>
    std::span<const DrawCall> calls(const Request& request, bool is_opaque, const Test& needs_image) {
        const auto add_slice = [&](const Slice& slice) {
            for (const DrawCall& call : compositor_.compose(request.list, {slice, is_opaque})) {
                needs_image(call) ? add_with_images(call) : add_copy(call);
            }
        };
        if (request.blur == nullptr) {
            const std::span<const DrawCall> composed = compositor_.compose(request.list, {request.slice, is_opaque});
            if (std::none_of(composed.begin(), composed.end(), needs_image)) {
                return composed;
            }
            add_slice(request.slice);
            return calls_;
        }
        StandIns& stand_ins = compositor_.stand_ins();
        const BlurDef& def = request.blur->def();
        BlurAccess::mend(*request.blur, request.list, [&](const auto& sprite) { return stand_ins.of(sprite); });
        if (def.min_layer > INT_MIN) {
            add_slice({.max_layer = def.min_layer - 1});
        }
        add_picture(*request.blur);
        // What the blur could not be given is better drawn sharp than not at all.
        for (const Batch& batch : request.list.batches()) {
            if (batch.layer >= def.min_layer && batch.layer <= def.max_layer && lacks_pixels(batch) &&
                !stand_ins.of(batch.sprite)) {
                calls_.push_back({batch.blend, batch.filter, batch.sprite, {&batch, 1}, batch.material});
            }
        }
        if (def.max_layer < INT_MAX) {
            add_slice({.min_layer = def.max_layer + 1});
        }
        return calls_;
    }

    /// Lets go of those calls' sprites. Returns `errors`, and any of its own.
    Diagnostics finish(Diagnostics errors) {
        compositor_.release_calls();
        calls_.clear();
        batches_.clear();
        errors.insert(errors.end(), errors_.begin(), errors_.end());
        errors_.clear();
        return errors;
    }

    static bool is_picture(const DrawCall& call) { return call.batches.empty() && call.distortion.empty(); }

    /// Draws one of those calls in software.
    static void paint(Canvas& canvas, const Request& request, const DrawCall& call) {
        is_picture(call) ? canvas.draw(*request.blur) : canvas.draw_calls(request.list, {&call, 1});
    }

    /// As Mesh::build_call, for one of those calls.
    bool build(const DrawList& list, const DrawCall& call) {
        is_picture_ = is_picture(call);
        return is_picture_ || mesh_.build_call(list, call);
    }

    std::span<const Vertex> vertices() const { return is_picture_ ? corners_ : mesh_.vertices(); }
    std::span<const std::uint32_t> indices() const { return is_picture_ ? corner_order : mesh_.indices(); }
    std::span<const std::array<float, 4>> values() const { return mesh_.values(); }

private:
    static constexpr std::array<std::uint32_t, 6> corner_order = {0, 1, 2, 0, 2, 3};

    void add_copy(DrawCall call) {
        call.batches = batches_.emplace_back(call.batches.begin(), call.batches.end());
        calls_.push_back(std::move(call));
    }

    // Batches that share a texture need not share an image, so each is a call.
    void add_with_images(const DrawCall& call) {
        for (Batch batch : call.batches) {
            if (std::shared_ptr<const Sprite> stand_in = compositor_.stand_ins().of(batch.sprite)) {
                batch.sprite = std::move(stand_in);
            }
            add_copy({batch.blend, batch.filter, batch.sprite, {&batch, 1}, batch.material});
        }
    }

    void add_picture(const Blur& blur) {
        const Image& picture = blur.picture(); // Even for an empty one, since this has it tell what it has left out.
        const auto [left, top, width, height] = blur.region();
        if (width <= 0 || height <= 0) {
            return;
        }
        // The ids of all other images are hashes. A border that repeats the edge hides what else its texture holds.
        Sprite sprite = {.image = {width + 2, height + 2},
                         .image_id = ++pictures_,
                         .frames = {{1, 1, width, height}},
                         .is_fleeting = true};
        std::vector<Color>& pixels = sprite.image.pixels;
        pixels.reserve(static_cast<std::size_t>(width + 2) * static_cast<std::size_t>(height + 2));
        for (int y = -1; y <= height; ++y) {
            const Color* const row =
                picture.pixels.data() + std::ptrdiff_t{top + std::clamp(y, 0, height - 1)} * picture.width + left;
            pixels.push_back(row[0]);
            pixels.insert(pixels.end(), row, row + width);
            pixels.push_back(row[width - 1]);
        }
        calls_.push_back({blur.def().blend, Filter::nearest, std::make_shared<const Sprite>(std::move(sprite)), {}});
        const auto corner = [region = blur.region()](int u, int v) {
            return Vertex{static_cast<float>(region.x + u * region.width),
                          static_cast<float>(region.y + v * region.height),
                          static_cast<float>(1 + u * region.width) / static_cast<float>(region.width + 2),
                          static_cast<float>(1 + v * region.height) / static_cast<float>(region.height + 2),
                          {}};
        };
        corners_ = {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
    }

    Mesh mesh_;
    Compositor compositor_;
    Diagnostics errors_;
    std::vector<DrawCall> calls_;
    std::deque<std::vector<Batch>> batches_; ///< Of those calls.
    std::array<Vertex, 4> corners_ = {};
    bool is_picture_ = false;
    std::uint64_t pictures_ = 0;
};

} // namespace motes::detail
