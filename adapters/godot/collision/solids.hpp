// Keeping a World's colliders like the tile maps and collision shapes of a scene.
#pragma once

#include "godot/collision/figure.hpp"
#include "godot/collision/track.hpp"

namespace motes::godot {

class Solids {
public:
    /// Each path is absolute, and stands for that node and all below it.
    explicit Solids(std::vector<std::string> paths) : paths_(std::move(paths)) {}

    /// Call it once a frame. What has moved, or been disabled or freed, shows at once. Godot tells of no other change,
    /// not even of a tile, so the scene is read again every few frames: the more there is of it, the less often.
    /// Each collider's tag is the id of its body or layer. The World is in the coordinates of `space`, if there is one.
    void update(World& world, Object root, Object space, const Moment& moment);
    /// Has the next update read all of it.
    void refresh() { frames_to_wait_ = 0; }

private:
    struct Body {
        Figure figure;
        std::optional<Track> track; // While it is solid.
        bool is_listed = true;
        // For a shape.
        std::vector<Piece> pieces = {};
        std::uint64_t tag = 0;
        const FastMethod* is_disabled = nullptr;
        // For a TileMapLayer.
        std::unique_ptr<Listener> listener = {};
        std::string map_data = {};
    };

    /// Each returns about how many microseconds such work takes.
    std::size_t read_below(Object node, bool is_named);
    std::size_t read_tiles(Object layer);
    Track::Move follow_space(Object space, const Moment& moment);

    std::vector<std::string> paths_;
    std::map<ObjectId, Body> bodies_;
    std::optional<Track> space_;
    std::size_t frames_to_wait_ = 0;
};

} // namespace motes::godot
