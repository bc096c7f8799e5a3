// The histories of all the blurs that one renderer has been given, kept apart by world, Selection and view.
#pragma once

#include "base/list_facts.hpp"
#include "raster/post/blur_history.hpp"

#include <list>

namespace motes::detail {

/// What marks must have in common to be worked on together.
struct PassKey {
    std::uint64_t id = 0;
    int layer = 0;
    Instance instance = {}; ///< In a sorted list, each has its own place in the order.

    bool operator==(const PassKey&) const = default;
};

struct Trail {
    PassKey key;
    BlurHistory history;
    // Where it goes in a list that has none of its marks any more.
    std::shared_ptr<const Passes> passes;
    int layer = 0;
    double ground = 0; ///< In the world, before any shift of its origin.
};

class Trails {
public:
    /// Those of the view that the list is of. If there are none, it is null unless they are `needed`.
    std::list<Trail>* of(const DrawList& list, double time, bool needed);
    void clear() { views_.clear(); }

private:
    struct View {
        std::weak_ptr<const void> world;
        Selection selection;
        Point camera;
        std::array<float, 3> shape; // Its width, height and zoom.
        double time;
        std::list<Trail> trails = {};
    };

    std::list<View> views_;
};

} // namespace motes::detail
