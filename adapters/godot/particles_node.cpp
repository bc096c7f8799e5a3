// What a MotesParticles2D does in each frame.
#include "godot/particles_node.hpp"

#include "godot/scene.hpp"
#include "godot/stage.hpp"

namespace motes::godot {
namespace {

// As Godot numbers them.
enum Notification : std::uint16_t {
    entered_tree = 10,
    exited_tree = 11,
    paused = 14,
    unpaused = 15,
    path_renamed = 23,
    disabled = 28,
    enabled = 29,
    visibility_changed = 31,
    entered_canvas = 32,
    world_changed = 36,
    interpolation_was_reset = 2001,
};

constexpr double seconds_between_previews = 0.5;

bool is_below_a_group(Object node) {
    Variant above = node.call("get_parent");
    while (above.object().is("CanvasItem") && !above.object().is("CanvasGroup") &&
           above.get("clip_children").integer() == 0) {
        above = above.call("get_parent");
    }
    return above.object().is("CanvasItem");
}

Variant material_of(Object item) {
    static const FastMethod uses_parents("CanvasItem", "get_use_parent_material", 36873697);
    static const FastMethod get_material("CanvasItem", "get_material", 5934680);
    if (!uses_parents.call<bool>(item)) {
        return get_material.call<Variant>(item);
    }
    const Object parent = item.call("get_parent").object();
    return parent.is("CanvasItem") ? material_of(parent) : get_material.call<Variant>(item);
}

} // namespace

void ParticlesNode::notify(int what) {
    switch (what) {
    case entered_tree:
        if (stage_ == nullptr) {
            stage_ = &Stage::of(object);
            stage_->add(*this);
            wishes_.start = emitting_;
        }
        is_in_tree_ = true;
        was_started_ = was_started_ || emitting_;
        wishes_.read_surroundings = true;
        wishes_.jump = true;
        break;
    case exited_tree: is_in_tree_ = false; break; // It plays on if it is back by the next step, as after `reparent`.
    case interpolation_was_reset: wishes_.jump = true; break;
    case paused:
    case unpaused:
    case path_renamed:
    case disabled:
    case enabled:
    case visibility_changed:
    case entered_canvas:
    case world_changed: wishes_.read_surroundings = true; break;
    default: break;
    }
}

void ParticlesNode::blast(Blast blast) {
    if (is_local() && !transform_.is_sound()) {
        return;
    }
    const Transform inward = is_local() ? transform_.inverse() : Transform();
    blast = {inward * blast.position, blast.radius * inward.scale(), blast.speed * inward.scale(),
             inward.turned(blast.velocity)};
    for (const Playback::Play& play : playback_.plays()) {
        play.arena->world.blast(blast, {.instance = play.instance});
    }
}

void ParticlesNode::leave_stage() {
    if (stage_ != nullptr) {
        playback_.kill();
        painter_.reset();
        std::exchange(stage_, nullptr)->remove(*this);
    }
}

void ParticlesNode::begin_physics_tick() {
    at_last_tick_ = is_in_tree_ ? global_transform_of(object) : at_last_tick_;
}

void ParticlesNode::emit_event(std::string_view signal, const Event& event, const std::string& emitter) const {
    const Transform to_canvas = is_local() ? transform_ : Transform();
    const Vec2 position = to_canvas * event.position;
    const Vec2 velocity = to_canvas.turned(event.velocity);
    if (event.type != EventType::hit) {
        object.call("emit_signal", signal, position, velocity, emitter);
        return;
    }
    object.call("emit_signal", signal, position, to_canvas.turned_normal(event.normal), velocity,
                Object::of(ObjectId(event.tag)), emitter);
}

void ParticlesNode::poll_effect() {
    if (effect_ != nullptr) {
        const Variant kept = resource_; // Whoever hears of a change may free this node.
        effect_->poll();
    }
}

bool ParticlesNode::is_moving() const {
    return is_visible_ && !is_paused_ && (wishes_.has_plays() || !playback_.plays().empty());
}

ArenaKey ParticlesNode::arena_key() const {
    ArenaKey key;
    for (const Variant& entry : colliders_.items()) {
        const std::string path = entry.type() != Type::object              ? entry.text()
                                 : entry.call("is_inside_tree").as<bool>() ? entry.call("get_path").text()
                                                                           : "";
        if (!path.empty() && entry.type() != Type::nil) {
            // What is there now is named as it is, since a path may hold a unique name.
            const Variant found = object.call("get_node_or_null", path).call("get_path");
            const Variant whole = path.starts_with('/') ? path : object.call("get_path").text() + "/" + path;
            key.colliders.push_back((found.type() != Type::nil ? found : whole.call("simplify_path")).text());
        }
    }
    std::ranges::sort(key.colliders);
    // Local nodes lie on top of each other in a World, so one whose particles meet anything needs its own.
    key.space = is_local() && (!key.colliders.empty() || effect().interacts()) ? object.id() : ObjectId();
    return key;
}

void ParticlesNode::read_surroundings() {
    is_visible_ = object.call("is_visible_in_tree").as<bool>();
    is_paused_ = !stage_->is_editor && !object.call("can_process").as<bool>();
    is_in_group_ = is_below_a_group(object);
    canvas_ = object.call("get_canvas").as<Rid>();
    if (change(repeater_, repeater_above(object))) {
        wishes_.kill = true;
        wishes_.start = emitting_;
    }
    // An instance cannot leave its World.
    if (change(arena_key_, arena_key()) && playback_.stop(true)) {
        wishes_.start = emitting_;
    }
}

Transform ParticlesNode::shown_transform() const {
    const Transform now = global_transform_of(object);
    return stage_->between_ticks ? shown_between(object, at_last_tick_, now, *stage_->between_ticks) : now;
}

void ParticlesNode::follow_effect() {
    if (effect_ == nullptr || !change(effect_revision_, effect_->revision())) {
        return;
    }
    if (change(effect_identity_, effect_->identity()) || !effect()) {
        wishes_.kill = true;
        wishes_.start = emitting_;
    } else {
        playback_.replace(effect());
    }
    stage_->tell(object.id(), [](ParticlesNode& node) {
        node.object.call("update_configuration_warnings");
        node.object.call("notify_property_list_changed");
    });
}

void ParticlesNode::follow_node() {
    at_last_tick_ = wishes_.jump ? global_transform_of(object) : at_last_tick_;
    transform_ = shown_transform();
    const Cameras::Canvas& canvas = stage_->cameras.of(canvas_, object);
    if (canvas.snaps_nodes && !is_local()) { // Godot itself moves those that are local.
        transform_.origin = {std::floor(transform_.origin.x + 0.5F), std::floor(transform_.origin.y + 0.5F)};
    }
    Controls controls = {is_local() ? Transform() : transform_, is_paused_, static_cast<float>(speed_scale_)};
    if (!is_local() && !arena_key_.colliders.empty()) {
        controls.weather = weather_parts(effect(), transform_, canvas.views);
    }
    if (controls.weather.size() != playback_.controls().weather.size()) {
        playback_.kill();
        wishes_.start = emitting_;
    }
    playback_.control(std::move(controls), std::exchange(wishes_.jump, false));
}

void ParticlesNode::start_plays() {
    for (int left = wishes_.take_plays(); left > 0; --left) {
        PlayOptions options = {.params = params_.all_for(effect()), .keep_alive = keep_alive_};
        options.seed = use_fixed_seed_ ? std::optional(static_cast<std::uint64_t>(seed_)) : std::nullopt;
        playback_.play(stage_->arena_for(arena_key_), effect(), std::move(options), object.id());
    }
}

void ParticlesNode::prepare() {
    if (!is_in_tree_) {
        leave_stage();
        return;
    }
    // The effect has a say in which World it plays.
    const bool has_new_effect = effect_ != nullptr && effect_revision_ != effect_->revision();
    if (std::exchange(wishes_.read_surroundings, false) || has_new_effect) {
        read_surroundings();
    }
    follow_effect();
    if (std::exchange(wishes_.kill, false)) {
        playback_.kill();
    }
    if (std::exchange(wishes_.stop, false)) {
        playback_.stop();
    }
    if (!wishes_.has_plays() && playback_.plays().empty()) {
        wishes_.commands.clear();
        wishes_.params.clear();
        return;
    }
    follow_node();
    for (const std::string& name : wishes_.params) {
        if (const std::optional<ParamValue> value = params_.value_for(effect(), name)) {
            playback_.set_param(name, *value);
        }
    }
    if (effect()) {
        start_plays();
    } else if (free_when_finished_ && !stage_->is_editor) {
        finish();
    }
    if (!playback_.plays().empty()) {
        const Playback::Play& latest = playback_.plays().back();
        for (const Command& command : wishes_.commands) {
            command(latest.arena->world, latest.instance);
        }
        if (std::exchange(wishes_.refresh_colliders, false)) {
            latest.arena->solids.refresh();
        }
    }
    wishes_.commands.clear();
    wishes_.params.clear();
}

void ParticlesNode::finish() {
    wishes_.take_plays();
    stage_->tell(object.id(), [](ParticlesNode& node) {
        if (node.wishes_.has_plays()) { // It has been played again since.
            return;
        }
        const ObjectId id = node.object.id();
        node.emitting_ = false;
        node.object.call("emit_signal", "finished");
        if (Object::of(id) && node.free_when_finished_ && !node.wishes_.has_plays()) {
            node.object.call("queue_free");
        }
    });
}

// The editor plays it again and again, and leaves `emitting` as the scene has it.
void ParticlesNode::settle(double seconds) {
    const bool was_playing = !playback_.plays().empty();
    playback_.settle(seconds);
    if (!playback_.plays().empty()) {
        was_started_ = true;
        seconds_idle_ = 0;
    } else if (stage_->is_editor) {
        wishes_.start = emitting_ && effect() && (seconds_idle_ += seconds) > seconds_between_previews;
    } else if (was_playing) {
        finish();
    } else if (free_when_finished_ && was_started_ && !emitting_) { // It was cleared, or stopped before it began.
        object.call("queue_free");
    }
}

Style ParticlesNode::style_for(bool is_transparent) const {
    static const FastMethod self_modulate("CanvasItem", "get_self_modulate", 3444240500);
    static const FastMethod light_mask("CanvasItem", "get_light_mask", 3905245786);
    static const FastMethod is_y_sorted("CanvasItem", "is_y_sort_enabled", 36873697);
    Style style = {.to_node = is_local() ? Transform() : transform_.inverse(),
                   .is_local = is_local(),
                   .backdrop = is_in_group_     ? Backdrop::group
                               : is_transparent ? Backdrop::transparent
                                                : Backdrop::opaque,
                   .inheritance = {self_modulate.call<Rgba>(object), light_mask.call<std::int64_t>(object)},
                   .is_sorted = is_y_sorted.call<bool>(object),
                   .named_materials = &materials_};
    if (const Variant material = material_of(object); material.object()) {
        // A CanvasItemMaterial that only turns the lights off leaves each emitter its own blend mode.
        constexpr int unshaded = 1;
        const int light_mode = material.get("light_mode").integer();
        const bool is_plain = material.object().is("CanvasItemMaterial") && material.get("blend_mode").integer() == 0 &&
                              light_mode <= unshaded;
        style.is_unshaded = light_mode == unshaded;
        style.material = is_plain ? Rid() : material.call("get_rid").as<Rid>();
        if (material.object().is("ShaderMaterial")) {
            style.uniforms = instance_uniforms_of(object.call("get_canvas_item").as<Rid>());
        }
    }
    return style;
}

void ParticlesNode::paint() {
    if (!painter_) {
        painter_.emplace(stage_->studio, object.call("get_canvas_item").as<Rid>());
    }
    const Cameras::Canvas& canvas = stage_->cameras.of(canvas_, object);
    if (const Object repeater = Object::of(repeater_)) {
        find_views(repeated(canvas.sights, repeater), transform_, local_views_);
    } else if (is_local()) {
        find_views(canvas.sights, transform_, local_views_);
    }
    const Style style = style_for(canvas.is_transparent);
    const std::span<const WeatherPart> weather = playback_.controls().weather;
    for (const Playback::Play& play : playback_.plays()) {
        const Selection selection = {.instance = play.instance, .sort = style.is_sorted ? Sort::particles : Sort::none};
        for (View view : !weather.empty() ? std::span(&weather[play.part].view, 1)
                                          : std::span<const View>(is_local() ? local_views_ : canvas.views)) {
            view.snap = snap_to_pixels_;
            play.arena->world.draw(view, stage_->studio.list, selection);
            painter_->paint(style, play.keeps_trails);
        }
    }
}

void ParticlesNode::draw() {
    if (is_in_tree_ && is_visible_ && !playback_.plays().empty() && transform_.is_sound()) {
        paint();
    }
    if (painter_) {
        painter_->finish();
    }
}

} // namespace motes::godot
