#include "godot/stage.hpp"

#include "godot/particles_node.hpp"
#include "godot/scene.hpp"

namespace motes::godot {
namespace {

Stage* current_stage = nullptr;

std::string_view signal_for(EventType type) {
    return type == EventType::hit ? "particle_hit" : type == EventType::death ? "particle_died" : "particle_arrived";
}

double frame_time_of(Object tree) {
    return tree.call("get_root").call("get_process_delta_time").as<double>();
}

} // namespace

Stage& Stage::of(Object node) {
    if (current_stage == nullptr) {
        current_stage = new Stage(node.call("get_tree").object());
    }
    return *current_stage;
}

void Stage::close() {
    delete std::exchange(current_stage, nullptr);
}

void Stage::blast(const Blast& blast) {
    if (current_stage != nullptr) {
        const std::scoped_lock lock(current_stage->blasts_mutex_);
        current_stage->blasts_.push_back(blast);
    }
}

Stage::Stage(Object tree)
    : is_editor(is_in_editor()), cameras(tree), tree_(tree),
      polls_files_(Object::singleton("OS").call("has_feature", "editor").as<bool>()),
      alarm_(server().call("canvas_item_create")), seconds_due_(frame_time_of(tree)) {
    listener_.connect(tree, "process_frame", [this](const Variant&) { begin_frame(); });
    listener_.connect(tree, "physics_frame", [this](const Variant&) {
        if (tree_.call("is_physics_interpolation_enabled").as<bool>()) {
            for_each_node([](ParticlesNode& node) { node.begin_physics_tick(); });
        }
    });
    listener_.connect(server(), "frame_pre_draw", [this](const Variant&) {
        step();
        draw();
    });
}

Stage::~Stage() {
    for_each_node([](ParticlesNode& node) { node.leave_stage(); });
}

// The game may add and free nodes as it goes.
template <class Visit>
void Stage::for_each_node(const Visit& visit) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) { // NOLINT(modernize-loop-convert)
        if (nodes_[i] != nullptr) {
            visit(*nodes_[i]);
        }
    }
}

void Stage::remove(const ParticlesNode& node) {
    *std::find(nodes_.rbegin(), nodes_.rend(), &node) = nullptr;
}

std::shared_ptr<Arena> Stage::arena_for(const ArenaKey& key) {
    std::shared_ptr<Arena>& arena = arenas_[key];
    if (!arena) {
        arena = std::make_shared<Arena>(key);
    }
    // A prewarm must find the colliders, and the wind.
    if (arena.use_count() == 1) {
        arena->solids.refresh();
        step_arena(*arena, 0);
    }
    return arena;
}

void Stage::tell(ObjectId node, std::function<void(ParticlesNode&)> message) {
    messages_.emplace_back(node, std::move(message));
}

void Stage::begin_frame() {
    step(); // If Godot did not draw the last frame, as on a server.
    for (const auto& [id, message] : std::exchange(messages_, {})) {
        if (ParticlesNode* const node = Native::of<ParticlesNode>(Object::of(id))) {
            message(*node);
        }
    }
    jumps_.begin_frame();
    if (polls_files_) {
        for_each_node([](ParticlesNode& node) { node.poll_effect(); });
    }
    std::erase(nodes_, nullptr);
    seconds_due_ = frame_time_of(tree_);
    if (std::ranges::any_of(nodes_, &ParticlesNode::is_moving)) {
        server().call("canvas_item_set_visible", alarm_.get(), false);
    }
}

void Stage::step() {
    if (!seconds_due_) {
        return;
    }
    const double seconds = std::exchange(seconds_due_, std::nullopt).value_or(0);
    cameras.forget();
    between_ticks.reset();
    if (tree_.call("is_physics_interpolation_enabled").as<bool>()) {
        between_ticks = Object::singleton("Engine").call("get_physics_interpolation_fraction").real();
    }
    jumps_.begin_step(physics_ticks());
    for_each_node([](ParticlesNode& node) { node.prepare(); });
    for (const Blast& blast : std::exchange(blasts_, {})) {
        for_each_node([&](ParticlesNode& node) { node.blast(blast); });
    }
    // The one that has no colliders is kept, since most effects play in it.
    std::erase_if(arenas_, [](const auto& it) { return it.second.use_count() == 1 && it.first != ArenaKey(); });
    for (const auto& [key, arena] : arenas_) {
        step_arena(*arena, seconds);
    }
    for_each_node([&](ParticlesNode& node) { node.settle(seconds); });
}

void Stage::step_arena(Arena& arena, double seconds) {
    if (!arena.key.colliders.empty()) {
        arena.solids.update(arena.world, tree_.call("get_root").object(), Object::of(arena.key.space),
                            {jumps_, physics_ticks(), between_ticks});
    }
    arena.world.set_wind(surroundings.wind);
    arena.world.set_quality(surroundings.quality);
    arena.world.advance(seconds);
    if (is_editor) {
        return;
    }
    std::map<std::pair<std::uint64_t, EventType>, bool> is_heard;
    for (const Event& event : arena.world.events()) {
        const auto player = arena.players.find(event.instance.id);
        if (player == arena.players.end()) {
            continue;
        }
        const auto [heard, is_new] = is_heard.try_emplace({event.instance.id, event.type});
        if (is_new) {
            heard->second = Object::of(player->second).call("has_connections", signal_for(event.type)).as<bool>();
        }
        if (heard->second) {
            tell(player->second, [event, emitter = std::string(event.emitter)](ParticlesNode& node) {
                node.emit_event(signal_for(event.type), event, emitter);
            });
        }
    }
}

void Stage::draw() {
    cameras.forget();
    for_each_node([](ParticlesNode& node) { node.draw(); });
    studio.end_frame();
}

} // namespace motes::godot
