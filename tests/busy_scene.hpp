// A scripted scene that uses every feature of the core at once. It needs no file, so cross builds can run it too.
#pragma once

#include <motes/canvas.hpp>
#include <motes/world.hpp>

namespace motes::test {

class BusyScene {
public:
    BusyScene();

    /// Makes the calls for that tick, and runs it. A copy of the scene remembers its handles.
    void tick(World& world, int number);

private:
    std::vector<Effect> effects_;
    std::vector<Instance> handles_;
    Instance family_;
    Collider ball_;
};

/// Of the state, and of the pixels and vertices of two views.
std::uint64_t fingerprint(const World& world);

/// The fingerprints of a whole run of the scene, combined.
std::uint64_t run_busy_scene(const WorldDef& def);

} // namespace motes::test
