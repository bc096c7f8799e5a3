// A World, and what its particles collide with. Nodes that name the same colliders share one, so that the instances
// of an effect are stepped together.
#pragma once

#include "godot/collision/solids.hpp"
#include "godot/project_files.hpp"

#include <unordered_map>

namespace motes::godot {

struct ArenaKey {
    std::vector<std::string> colliders = {}; ///< Absolute paths, in order.
    ObjectId space = {};                     ///< If set, the World is in this node's coordinates.

    auto operator<=>(const ArenaKey&) const = default; // NOLINT(modernize-use-nullptr)
};

struct Arena {
    explicit Arena(const ArenaKey& own_key) : key(own_key), solids(own_key.colliders) {}

    ArenaKey key;
    Solids solids;
    World world{{.log = report}};
    std::unordered_map<std::uint64_t, ObjectId> players; ///< The node that played each instance.
};

} // namespace motes::godot
