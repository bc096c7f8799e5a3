// Following a node from frame to frame, as Godot shows it.
#pragma once

#include "godot/collision/jumps.hpp"

namespace motes::godot {

/// The frame that is being stepped.
struct Moment {
    Jumps& jumps;
    std::int64_t ticks = 0;             ///< Of physics, so far.
    std::optional<float> between_ticks; ///< If the tree interpolates them.
};

class Track {
public:
    struct Move {
        Transform to; ///< Global.
        bool is_jump = false;
    };

    explicit Track(Object node);

    /// Since the previous call. The first is a jump. The node must be in the tree.
    Move follow(Object node, const Moment& moment);

private:
    Listener listener_;
    bool is_lost_ = true; // It has not been followed since it entered the tree.
    bool is_watched_ = false;
    std::int64_t ticks_ = 0;
    Transform latest_;
    Transform at_last_tick_;
};

} // namespace motes::godot
