// The objects behind lists, canvases and blurs.
#pragma once

#include "capi/handles.hpp"
#include "motes/gpu_marks.hpp"

namespace motes::capi {

/// What the game is handed for one call or batch. Each has its own, so that the game can hold them all at once.
template <class Shown>
struct Description {
    Shown shown = {};
    motes_sprite sprite = {};

    const motes_sprite* describe(const Sprite* source) {
        static_assert(sizeof(Region) == sizeof(motes_region));
        if (source == nullptr) {
            return nullptr;
        }
        const Texture texture = source->texture.value_or(Texture{});
        sprite = {texture.handle,
                  texture.premultiplied,
                  source->image_id,
                  source->image.pixels.empty() ? nullptr : to_c(source->image.pixels.data()),
                  source->image.width,
                  source->image.height,
                  reinterpret_cast<const motes_region*>(source->frames.data()),
                  source->frames.size(),
                  source->is_fleeting};
        return &sprite;
    }
};

/// It is filled either by a world, or by composing another.
struct List {
    /// What its calls are of: its own marks, or those that it was composed from.
    struct Contents {
        std::shared_ptr<const DrawList> marks;
        std::span<const DrawCall> calls;
    };

    Contents contents() const {
        const std::shared_ptr<const DrawList> other = source.lock();
        return other ? Contents{other, composed} : Contents{own, own->calls()};
    }

    void clear() {
        own->clear();
        lent.reset();
        source.reset();
    }

    std::shared_ptr<DrawList> own = std::make_shared<DrawList>();
    /// The same, by an owner that is dropped when it is next drawn into. Those that are composed from it watch that.
    std::shared_ptr<const DrawList> lent;
    std::weak_ptr<const DrawList> source;
    std::optional<Compositor> compositor;
    std::span<const DrawCall> composed;

    Description<motes_draw_call> call;
    GpuMarks gpu_marks;
    Description<motes_gpu_marks> gpu_call;
    // By index. Unlike a vector's, their entries stay where they are.
    std::map<std::size_t, Mesh> meshes;
    std::map<std::size_t, Description<motes_triangles>> triangles;
    std::map<std::size_t, Description<motes_batch>> batches;
    bool has_told_of_triangles = false; ///< That a call had too many.
};

View view_of(const motes_view& given);
Selection selection_of(const motes_selection& given);
Slice slice_of(const motes_slice* slice);

/// In place, for colours that are `stride` bytes apart.
void unpremultiply_each(void* first, std::size_t count, std::size_t stride);

inline Table<List>& lists() {
    return table<List>("list");
}

inline Table<Canvas>& canvases() {
    return table<Canvas>("canvas");
}

inline Table<Blur>& blurs() {
    return table<Blur>("blur");
}

} // namespace motes::capi
