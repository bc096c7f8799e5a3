// Textures whose pixels are replaced in every frame. To make and destroy one that often stalls some drivers.
#pragma once

#include <motes/types.hpp>

#include <algorithm>
#include <list>
#include <memory>

namespace motes::detail {

/// A pooled texture is freed when it has not been asked for in this many draws. A frame may have hundreds of slices.
inline constexpr int most_idle_draws = 3600;

/// What makes one texture as good as another.
struct TextureShape {
    int width = 0;
    int height = 0;
    int kind = 0; ///< The adapter's own number for whatever else is fixed when a texture is made.

    bool operator==(const TextureShape&) const = default;
};

/// `Owner` frees its texture when it is destroyed, and is false if it has none.
template <class Owner>
class TexturePool {
public:
    /// One with any pixels in it, which no one else gets while `user` lives. With no user, the next call may get it.
    /// Calls `make(width, height)` if there is none to spare. The result is false if that failed.
    template <class Make>
    const Owner& borrow(const TextureShape& shape, const Make& make, const std::shared_ptr<const void>& user = {}) {
        auto found = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
            return entry.shape == shape && (entry.user.expired() || entry.user.lock() == user);
        });
        if (found == entries_.end()) {
            drop_old_sizes(shape.kind);
            found = entries_.emplace(entries_.end());
        }
        if (!found->texture) {
            found->texture = make(shape.width, shape.height);
        }
        found->shape = shape;
        found->user = user;
        found->had_user = user != nullptr;
        found->last_draw = draws_;
        entries_.splice(entries_.begin(), entries_, found);
        return found->texture;
    }

    /// Call it once in each draw.
    void sweep() {
        ++draws_;
        // The first to be idle is the last in the list.
        while (!entries_.empty() && draws_ - entries_.back().last_draw > most_idle_draws) {
            entries_.pop_back();
        }
    }

    void clear() { entries_.clear(); }

private:
    struct Entry {
        Owner texture;
        TextureShape shape;
        std::weak_ptr<const void> user;
        bool had_user = false;
        std::int64_t last_draw = 0;
    };

    // Those with no user are the size of a view. A game may have several views, but a window that is being dragged out
    // has a new size in every frame.
    void drop_old_sizes(int kind) {
        constexpr int most_sizes = 8;
        int count = 0;
        entries_.remove_if(
            [&](const Entry& entry) { return !entry.had_user && entry.shape.kind == kind && ++count >= most_sizes; });
    }

    std::list<Entry> entries_; ///< The latest to be borrowed is first.
    std::int64_t draws_ = 0;
};

} // namespace motes::detail
