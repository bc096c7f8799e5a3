#include "godot/playback.hpp"

namespace motes::godot {

// A mirrored node is flipped along either axis, with half a turn between the two. The one that turns it less is taken.
Playback::Pose Playback::pose_of(const Transform& transform) const {
    Pose pose = {degrees_of(transform.x), std::min(transform.scale(), 10000.0F)};
    if (transform.determinant() < 0) {
        pose.flip_x = std::abs(std::remainder(pose.rotation - pose_.rotation, 360.0F)) > 90;
        pose.flip_y = !pose.flip_x;
        pose.rotation = pose.flip_x ? degrees_of(transform.x * -1) : pose.rotation;
    }
    return pose;
}

void Playback::control(Controls controls, bool jumps) {
    const Transform transform = controls.transform;
    if (!std::isfinite(transform.determinant() + transform.origin.x + transform.origin.y)) {
        return;
    }
    const Controls before = std::exchange(controls_, std::move(controls));
    const bool has_turned = transform.x != before.transform.x || transform.y != before.transform.y;
    pose_ = has_turned ? pose_of(transform) : pose_;
    for (const Play& play : plays_) {
        World& world = play.arena->world;
        const Vec2 place = controls_.place_of(play.part);
        if (jumps) {
            world.teleport(play.instance, place);
        } else if (place != before.place_of(play.part)) {
            world.move(play.instance, place);
        }
        if (has_turned) {
            world.set_rotation(play.instance, pose_.rotation);
            world.set_scale(play.instance, pose_.scale);
            world.set_flip(play.instance, pose_.flip_x, pose_.flip_y);
        }
        if (controls_.is_paused != before.is_paused || controls_.time_scale != before.time_scale) {
            world.set_paused(play.instance, controls_.is_paused);
            world.set_time_scale(play.instance, controls_.time_scale);
        }
    }
}

void Playback::play(const std::shared_ptr<Arena>& arena, const Effect& effect, PlayOptions options, ObjectId node) {
    options.rotation = pose_.rotation;
    options.scale = pose_.scale;
    options.flip_x = pose_.flip_x;
    options.flip_y = pose_.flip_y;
    options.time_scale = controls_.time_scale;
    for (std::size_t part = 0; part < std::max<std::size_t>(controls_.weather.size(), 1); ++part) {
        options.position = controls_.place_of(part);
        const Instance instance = arena->world.play(effect, options);
        arena->world.set_paused(instance, controls_.is_paused);
        arena->players[instance.id] = node;
        plays_.push_back({arena, effect, instance, part, true, effect.blur_lead_in() > 0, effect.blur_lead_in() / 4});
        options.seed = options.seed ? std::optional(*options.seed + 1) : std::nullopt;
    }
}

void Playback::replace(const Effect& effect) {
    for (Play& play : plays_) {
        if (play.effect != effect) {
            play.arena->world.replace(std::exchange(play.effect, effect), effect);
            play.fading = effect.blur_lead_in() / 4;
            play.keeps_trails = play.fading > 0;
        }
    }
}

void Playback::set_param(std::string_view name, const ParamValue& value) {
    for (const Play& play : plays_) {
        play.arena->world.set_param(play.instance, name, value);
    }
}

bool Playback::stop(bool only_endless) {
    bool has_any = false;
    for (Play& play : plays_) {
        World& world = play.arena->world;
        if (play.is_running && (!only_endless || world.timing(play.instance).endless)) {
            world.stop(play.instance);
            play.is_running = false;
            has_any = true;
        }
    }
    return has_any;
}

void Playback::kill() {
    for (const Play& play : std::exchange(plays_, {})) {
        play.arena->world.kill(play.instance);
        play.arena->players.erase(play.instance.id);
    }
}

void Playback::settle(double seconds) {
    for (Play& play : plays_) {
        if (!play.arena->world.alive(play.instance)) {
            play.is_running = false;
            play.fading -= seconds;
            play.arena->players.erase(play.instance.id);
        }
    }
    std::erase_if(plays_, [](const Play& play) { return play.fading < 0; });
}

} // namespace motes::godot
