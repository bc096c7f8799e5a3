// Telling a node's jumps from its other moves.
#pragma once

#include "godot/binding/classes.hpp"

#include <map>

namespace motes::godot {

/// The move that this node has just made is a jump, for it and for all below it. Any thread may call this.
void note_jump(Object node);

/// Hears of jumps while it exists. There is at most one.
class Jumps {
public:
    /// The class of the hidden children that `watch` adds.
    static ClassDef watcher_class();
    Jumps();
    Jumps(const Jumps&) = delete;
    ~Jumps();

    /// Has `reset_physics_interpolation` count as a jump of this node, from the next frame.
    void watch(Object node) { to_watch_.push_back(node.id()); }
    /// The game's code may run in this.
    void begin_frame();
    void begin_step(std::int64_t ticks);
    /// Whether a move that is seen in this step is a jump.
    bool includes(Object node) const;

private:
    struct Jump {
        std::int64_t tick = 0;
        bool is_new = true;
    };

    std::vector<ObjectId> to_watch_;
    std::map<ObjectId, Jump> recent_;
    std::int64_t ticks_ = 0; // At the latest step.
};

} // namespace motes::godot
