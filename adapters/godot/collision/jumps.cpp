#include "godot/collision/jumps.hpp"

#include "godot/scene.hpp"

#include <mutex>
#include <utility>

namespace motes::godot {
namespace {

constexpr std::string_view watcher_name = "MotesJumpWatcher";

// A body that the physics server moves shows a new place only after this many ticks.
constexpr std::int64_t ticks_of_delay = 2;

std::mutex noted_mutex;
std::optional<std::map<ObjectId, std::int64_t>> noted_ticks;

// Godot tells of a reset by no signal, but only by a notification to the node and those below it.
class JumpWatcher : public Native {
public:
    using Native::Native;

    void notify(int what) override {
        constexpr int interpolation_was_reset = 2001;
        if (what == interpolation_was_reset) {
            note_jump(object.call("get_parent").object());
        }
    }
};

bool is_moved_by_the_server(Object node) {
    return node.is("RigidBody2D") ||
           (node.is("AnimatableBody2D") && node.call("is_sync_to_physics_enabled").as<bool>());
}

} // namespace

void note_jump(Object node) {
    const std::scoped_lock lock(noted_mutex);
    if (noted_ticks && node) {
        (*noted_ticks)[node.id()] = physics_ticks();
    }
}

ClassDef Jumps::watcher_class() {
    return ClassBuilder<JumpWatcher>(std::string(watcher_name), "Node");
}

Jumps::Jumps() {
    const std::scoped_lock lock(noted_mutex);
    noted_ticks.emplace();
}

Jumps::~Jumps() {
    const std::scoped_lock lock(noted_mutex);
    noted_ticks.reset();
}

void Jumps::begin_frame() {
    constexpr int internal_at_the_back = 2;
    for (const ObjectId id : std::exchange(to_watch_, {})) {
        if (const Object node = Object::of(id); node && !node.call("has_node", watcher_name).as<bool>()) {
            const Variant watcher = instantiate(watcher_name);
            watcher.call("set_name", watcher_name);
            node.call("add_child", watcher, false, internal_at_the_back);
        }
    }
}

void Jumps::begin_step(std::int64_t ticks) {
    std::erase_if(recent_, [&](const auto& it) { return ticks_ >= it.second.tick + ticks_of_delay; });
    ticks_ = ticks;
    for (auto& [id, jump] : recent_) {
        jump.is_new = false;
    }
    const std::scoped_lock lock(noted_mutex);
    if (noted_ticks) {
        for (const auto& [id, tick] : std::exchange(*noted_ticks, {})) {
            recent_[id] = {tick};
        }
    }
}

bool Jumps::includes(Object node) const {
    const auto is_at_or_below = [&](const auto& test) {
        Object above = node;
        while (above && !test(above)) {
            above = above.call("get_parent").object();
        }
        return static_cast<bool>(above);
    };
    const auto is_recent = [&](Object it) { return recent_.contains(it.id()); };
    const auto is_new = [&](Object it) { return is_recent(it) && recent_.at(it.id()).is_new; };
    return !recent_.empty() && is_at_or_below(is_recent) &&
           (is_at_or_below(is_new) || is_at_or_below(is_moved_by_the_server));
}

} // namespace motes::godot
