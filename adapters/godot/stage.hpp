// Runs all the nodes of the scene tree, together, once a frame.
//
// It steps and draws them just before Godot draws, when scripts, animations and tweens have all moved them. No code of
// the game's runs meanwhile: signals wait for the start of the next frame. So a node can be freed at any moment.
#pragma once

#include "godot/arena.hpp"
#include "godot/drawing/cameras.hpp"
#include "godot/drawing/studio.hpp"

#include <mutex>

namespace motes::godot {

class ParticlesNode;

/// The same for every World.
struct Surroundings {
    Vec2 wind = {};
    float quality = 1;
};
inline Surroundings surroundings;

class Stage {
public:
    /// It is made when the first node enters the tree.
    static Stage& of(Object node);
    /// Frees it, as Godot shuts down.
    static void close();
    /// It goes off in the next step. Any thread can call it.
    static void blast(const Blast& blast);
    explicit Stage(Object tree);
    ~Stage();

    void add(ParticlesNode& node) { nodes_.push_back(&node); }
    void remove(const ParticlesNode& node);

    std::shared_ptr<Arena> arena_for(const ArenaKey& key);
    /// Calls that at the start of the next frame, if the node is still there.
    void tell(ObjectId node, std::function<void(ParticlesNode&)> message);

    const bool is_editor;
    Studio studio;
    Cameras cameras;
    /// Where the frame is between two physics ticks, if the tree interpolates them.
    std::optional<float> between_ticks;

private:
    void begin_frame();
    void step();
    void step_arena(Arena& arena, double seconds);
    void draw();
    template <class Visit>
    void for_each_node(const Visit& visit);

    const Object tree_;
    const bool polls_files_;
    Listener listener_;
    Jumps jumps_;
    OwnedRid alarm_;                    // An item that is changed to keep an idle editor drawing.
    std::vector<ParticlesNode*> nodes_; // Null for those that have gone.
    std::map<ArenaKey, std::shared_ptr<Arena>> arenas_;
    std::vector<std::pair<ObjectId, std::function<void(ParticlesNode&)>>> messages_;
    std::mutex blasts_mutex_;
    std::vector<Blast> blasts_;
    std::optional<double> seconds_due_; // Until the frame has been stepped.
};

} // namespace motes::godot
