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
    Instance formulas_;
    Collider ball_;
};

/// Of all that has been added. They are kept apart to show where a difference begins.
struct Hashes {
    std::uint64_t state = 0;
    std::uint64_t pixels = 0;

    void add(const World& world, const Canvas& rgba);
    /// The state, and the pixels and vertices of two views.
    void add(const World& world);
    void add(std::span<const Event> events);

    bool operator==(const Hashes&) const = default;
};

Hashes fingerprint(const World& world);

/// Of a whole run of the scene, with a rollback in it.
Hashes run_busy_scene(const WorldDef& def);

/// Of a short scene with so many particles that every pass, and each Canvas, is cut into chunks. It opens no file.
Hashes run_crowd(const WorldDef& def);

/// Of debris that falls, sleeps and is swept among every kind of collider. It opens no file.
Hashes run_terrain(const WorldDef& def);

/// Of liquids, grains and a flock in one tank, with a rollback. It opens no file.
Hashes run_matter(const WorldDef& def);

/// Of every material and pass, in a view that turns and zooms. It opens no file.
Hashes run_materials(const WorldDef& def);

} // namespace motes::test
