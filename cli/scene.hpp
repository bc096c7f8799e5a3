// One effect in a world of its own, set up as the flags say.
#pragma once

#include "flags.hpp"

#include <motes/motes.hpp>

namespace motes::cli {

/// Whatever that World refuses is added to `refusals`, which must outlive it. Its warnings are printed.
WorldDef world_def(const SceneFlags& flags, Diagnostics& refusals);

/// Those of the effect's preview, unless the flags say otherwise.
std::vector<ColliderDef> colliders_of(const Effect& effect, const SceneFlags& flags);

/// Gives a new World its wind and those colliders.
void set_up_scene(World& world, const Effect& effect, const SceneFlags& flags);

/// `start + velocity * time`.
Vec2 moved(Vec2 start, Vec2 velocity, double time);

/// The flags' position, parameters and so on.
PlayOptions play_options(const SceneFlags& flags);

class Scene {
public:
    Scene(const Effect& effect, const SceneFlags& flags);
    Scene(const Scene&) = delete;

    /// Hands frames to the world up to the tick nearest that time or, with `--seek`, jumps there.
    void run_to(double time);

    const World& world() const { return world_; }
    Instance instance() const { return instance_; }

private:
    void advance_to(double time);
    /// Such as an unknown parameter.
    void throw_refusals() const;

    Diagnostics refusals_;
    World world_;
    Instance instance_;
    Vec2 start_;
    Vec2 velocity_;
    double tick_rate_;
    double fps_;
    double frames_ = 0;
    double now_ = 0;
    bool will_seek_;
};

} // namespace motes::cli
