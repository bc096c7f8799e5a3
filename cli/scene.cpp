#include "scene.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::cli {
namespace {

constexpr double tick_tolerance = 1e-6;

} // namespace

WorldDef world_def(const SceneFlags& flags, Diagnostics& refusals) {
    return {.tick_rate = flags.tick_rate,
            .seed = flags.seed,
            .simd = flags.simd,
            .parallel_for = flags.threads,
            .log = [&](const Diagnostic& refusal) {
                if (refusal.severity == Severity::warning) {
                    fmt::print(stderr, "motes: warning: {}\n", refusal.message);
                    return;
                }
                refusals.push_back(refusal);
                refusals.back().file = "motes";
            }};
}

std::vector<ColliderDef> colliders_of(const Effect& effect, const SceneFlags& flags) {
    return preview_colliders(flags.no_colliders ? PreviewDef() : effect.def().preview, flags.effect_scale);
}

void set_up_scene(World& world, const Effect& effect, const SceneFlags& flags) {
    world.set_wind(flags.wind);
    for (const ColliderDef& collider : colliders_of(effect, flags)) {
        world.add_collider(collider);
    }
}

Vec2 moved(Vec2 start, Vec2 velocity, double time) {
    return {static_cast<float>(start.x + velocity.x * time), static_cast<float>(start.y + velocity.y * time)};
}

PlayOptions play_options(const SceneFlags& flags) {
    return {.position = flags.at,
            .scale = flags.effect_scale,
            .params = flags.params,
            .own_floor = !flags.no_floor,
            .velocity = flags.move.value_or(Vec2{})};
}

Scene::Scene(const Effect& effect, const SceneFlags& flags)
    : start_(flags.at), velocity_(flags.move.value_or(Vec2{})), tick_rate_(flags.tick_rate),
      fps_(flags.fps.value_or(flags.tick_rate)), will_seek_(flags.seek) {
    WorldDef def = world_def(flags, refusals_);
    def.max_catch_up = 1 / fps_ + 1;
    world_ = World(def);
    set_up_scene(world_, effect, flags);
    instance_ = world_.play(effect, play_options(flags));
    throw_refusals();
}

void Scene::run_to(double time) {
    const double end = std::round(time * tick_rate_) / tick_rate_;
    if (std::exchange(will_seek_, false)) {
        world_.teleport(instance_, moved(start_, velocity_, end));
        world_.seek(instance_, end);
        now_ = end;
        frames_ = std::floor(end * fps_ + tick_tolerance);
    }
    while ((frames_ + 1) / fps_ < end + tick_tolerance / tick_rate_) {
        advance_to(std::min(++frames_ / fps_, end));
    }
    advance_to(end);
}

void Scene::advance_to(double time) {
    world_.move(instance_, moved(start_, velocity_, time));
    world_.advance(time - now_);
    now_ = time;
    throw_refusals();
}

void Scene::throw_refusals() const {
    if (!refusals_.empty()) {
        throw BadInput(refusals_);
    }
}

} // namespace motes::cli
