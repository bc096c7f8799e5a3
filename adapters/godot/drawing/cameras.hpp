// What can be seen of each canvas, through every viewport that shows it.
#pragma once

#include "godot/binding/variant.hpp"

#include <motes/draw_list.hpp>

#include <map>

namespace motes::godot {

/// What one viewport shows of a canvas.
struct Sight {
    Transform to_target;
    Vec2 target_size;
};

/// Replaces `views` with ones that hold all the sights between them, in the coordinates that `space` takes to the
/// canvas. All viewports show the same items, so sights that are near each other share a view.
void find_views(std::span<const Sight> sights, const Transform& space, std::vector<View>& views);

/// The nearest Parallax2D above the node, if that repeats what is below it.
ObjectId repeater_above(Object node);
/// The sights, as each of its copies would have to be seen.
std::vector<Sight> repeated(std::span<const Sight> sights, Object repeater);

class Cameras {
public:
    struct Canvas {
        std::vector<Sight> sights;
        std::vector<View> views; ///< In its own coordinates.
        bool is_transparent = false;
        bool snaps_nodes = false; ///< Godot shows each node at the nearest whole place.
    };

    explicit Cameras(Object tree);

    /// Forgets what it has found, since the cameras may have moved.
    void forget() { canvases_.clear(); }
    /// `node` is any that is on that canvas.
    const Canvas& of(Rid canvas, Object node);

private:
    void list_viewports();

    Listener listener_;
    std::vector<ObjectId> viewports_;
    std::multimap<std::uint64_t, Object> viewports_by_canvas_; // These two are of this frame.
    std::map<std::uint64_t, Canvas> canvases_;
};

} // namespace motes::godot
