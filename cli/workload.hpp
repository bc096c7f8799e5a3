// Effects that are kept playing as a game would play them, for `motes bench` to time.
#pragma once

#include "flags.hpp"

#include <motes/motes.hpp>

#include <random>
#include <unordered_map>

namespace motes::cli {

/// The first instance of each effect is as the flags say. The others each have a place, turn, size and start of their
/// own, and some are flipped, tinted or moving. One that finishes is replaced.
class Workload {
public:
    /// `instances` is for each effect.
    Workload(std::vector<Effect> effects, int instances, const SceneFlags& flags);
    Workload(const Workload&) = delete;

    World& world() { return world_; }

    void step();
    /// Runs until the peak population has stopped growing. Returns false if that takes too long.
    bool warm_up();
    /// Holds every particle once.
    View view() const;

private:
    struct Actor {
        Instance instance = {};
        Vec2 home = {};
    };

    float between(float low, float high);
    void play(std::size_t actor);
    void play_the_next();

    std::vector<Effect> effects_;
    std::size_t count_;
    PlayOptions options_;
    double tick_rate_;
    std::mt19937 random_;
    Diagnostics refusals_;
    World world_;
    std::vector<Actor> actors_; // They take the effects in turn.
    std::vector<std::size_t> movers_;
    std::unordered_map<std::uint64_t, std::size_t> actor_of_; // By the id of its instance.
};

} // namespace motes::cli
