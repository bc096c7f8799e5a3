#include "import/godot/godot.hpp"

#include "import/godot/look.hpp"
#include "import/godot/motion.hpp"
#include "import/pixi/sheet.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

// Returns the material's settings, or nothing if Godot would show no particles that can be imported.
std::optional<Settings> process_settings(GodotFiles& files, const GodotNode& node) {
    if (node.is_cpu) {
        return node.settings;
    }
    const GodotResource material = files.follow(node.settings, "process_material");
    if (material.body != nullptr && material.type.starts_with("Particle")) {
        return Settings(material.body, files.job.log);
    }
    files.job.log.lose(node.settings.place(), material.type.empty()
                                                  ? "it has no process material, and is left out"
                                                  : "its process material is a shader, so it is left out");
    return std::nullopt;
}

void report_the_rest(const Settings& node, const Settings& process) {
    if (!node.flag("visible", true)) {
        node.log().note("it is hidden in the scene, and is shown here");
    }
    if (node.find("normal_map") != nullptr || node.find("normalmap") != nullptr) {
        node.log().note("its normal map is left out");
    }
    for (const Settings* settings : {&node, &process}) {
        // What is for the editor, for lights and for culling, or belongs to a feature that is off.
        settings->ignore({"__meta__",
                          "metadata/*",
                          "_sections_unfolded",
                          "editor*",
                          "_import_path",
                          "auto_translate*",
                          "oversampling_*",
                          "resource_*",
                          "render_priority",
                          "emitting",
                          "visibility_*",
                          "light_mask",
                          "fract_delta",
                          "interp*",
                          "process_mode",
                          "process_priority",
                          "process_physics_priority",
                          "process_thread_*",
                          "pause_mode",
                          "physics_interpolation_mode",
                          "unique_name_in_owner",
                          "texture_repeat",
                          "y_sort_enabled",
                          "seed",
                          "use_fixed_seed",
                          "flatness",
                          "flag_rotate_y",
                          "particle_flag_rotate_y",
                          "flag_disable_z",
                          "turbulence_*",
                          "collision_*",
                          "sub_emitter*",
                          "trail_lifetime",
                          "trail_section*",
                          "velocity_pivot",
                          "directional_velocity_*",
                          "scale_over_velocity_*",
                          "attractor_interaction_enabled"});
    }
    if (node.number("interp_to_end") != 0) {
        node.lose("interp_to_end", "is left out");
    }
    if (node.find("script") != nullptr) {
        node.log().note("its script is left out");
    }
    node.report_unread();
    process.report_unread();
}

// Godot draws each particle as only its trail, which has the top of the texture at its head.
void add_trails(const GodotEmitter& emitter) {
    const Settings& node = emitter.node.settings;
    Job& job = emitter.files.job;
    EmitterDef& head = emitter.def;
    EmitterDef& trail = job.add_emitter(head.name + "_trail", node.place());
    job.log.subject = head.name;
    trail.draw = Draw::ribbon;
    trail.life = std::max(node.number("trail_lifetime", 0.3), 0.01) / emitter.pace;
    trail.size = formula("parent.size");
    trail.inherit_color = true;
    trail.alpha = formula("parent.alpha");
    trail.space = head.space;
    trail.blend = head.blend;
    trail.layer = head.layer;
    trail.filter.reset();
    if (node.find("texture") != nullptr) {
        const Picture picture = texture_at(emitter.files, node, "texture", head.name).picture;
        if (picture.image != nullptr) {
            Image image = turned_anticlockwise(*picture.image);
            std::reverse(image.pixels.begin(), image.pixels.end());
            trail.sprite = job.pictures.adopt(stem_of(picture.name) + "_trail", std::move(image)).name;
            trail.filter = head.filter;
        }
    }
    head.spawn.push_back({.on = Trigger::path, .emitter = trail.name, .rate = 30});
    head.draw = Draw::none;
    head.sprite = {};
    head.flipbook = {};
    head.filter.reset();
    if (!emitter.particle_flag("align_y")) {
        node.lose("trail_enabled", "a trail keeps its width in every direction, as Godot's do only with align_y");
    }
}

// A sub-emitter has no births, and no place, of its own.
void link(const GodotEmitter& parent, EmitterDef& child, const GodotNode& child_node) {
    const int mode =
        parent.process.choice("sub_emitter_mode", {"disabled", "constant", "at_end", "at_collision", "at_start"});
    if (mode == 0) {
        return;
    }
    const auto index = static_cast<std::size_t>(mode - 1);
    SpawnDef spawn = {.on = std::array{Trigger::path, Trigger::death, Trigger::hit, Trigger::birth}[index],
                      .emitter = child.name};
    if (spawn.on == Trigger::path) {
        const double frequency = parent.process.number("sub_emitter_frequency", 4);
        spawn.rate = frequency * parent.pace;
        if (frequency * parent.node.settings.number("lifetime", 1) < 20) {
            parent.process.lose("sub_emitter_mode", "the first child comes at birth, and Godot's an interval later");
        }
    } else {
        spawn.count = parent.process.number(
            std::string("sub_emitter_amount_at_") + std::array{"", "end", "collision", "start"}[index], 1);
    }
    if (spawn.on != Trigger::hit || parent.def.collision) {
        parent.def.spawn.push_back(spawn);
    }
    child.rate = child.delay = child.pause = child.prewarm = 0;
    child.bursts.clear();
    child.duration.reset();
    child.loop = false;
    child.offset = {};
    child.shape = {};
    child.max_particles = whole_count(child_node.settings.number("amount", 8));
    if (parent.process.flag("sub_emitter_keep_velocity")) {
        child.inherit_velocity = 1;
        child.speed = 0;
    }
}

} // namespace

void import_godot(std::string_view text, Job& job) {
    GodotFiles files(text, job);
    const GodotScene scene = read_scene(files);
    job.def.emitters.reserve(2 * scene.emitters.size()); // They are held by reference.
    std::map<std::string, GodotEmitter> emitters;
    const std::size_t earlier = job.log.warnings().size();
    for (const GodotNode& node : scene.emitters) {
        job.log.subject = node.name;
        const std::optional<Settings> process = process_settings(files, node);
        if (!process) {
            continue;
        }
        GodotEmitter emitter = {files,
                                node,
                                *process,
                                job.add_emitter(node.name, node.settings.place()),
                                node.settings.number("speed_scale", 1),
                                node.settings.flag("local_coords", !files.is_godot4())};
        if (emitter.pace < 1e-6) {
            node.settings.lose("speed_scale", "stops it, and is taken as 1");
            emitter.pace = 1;
        }
        import_motion(emitter, scene);
        import_look(emitter);
        if (node.settings.flag("trail_enabled")) {
            add_trails(emitter);
        }
        report_the_rest(node.settings, *process);
        emitters.emplace(node.path, emitter);
    }
    if (emitters.empty()) {
        const Diagnostic& cause = job.log.warnings()[std::min(earlier, job.log.warnings().size() - 1)];
        job.log.subject = "";
        throw Refusal{
            Problem::unsupported, "no emitter of this scene can be imported. " + cause.message, {.line = cause.line}};
    }
    for (const auto& [path, parent] : emitters) {
        job.log.subject = parent.def.name;
        const Entry* const target = parent.node.settings.find("sub_emitter");
        if (target == nullptr || target->items.empty() || target->items[0].text.empty()) {
            continue;
        }
        if (const auto child = emitters.find(follow_path(path, target->items[0].text)); child != emitters.end()) {
            link(parent, child->second.def, child->second.node);
        } else {
            parent.node.settings.lose("sub_emitter", "names no emitter of this scene");
        }
    }
    job.log.subject = "";
    files.report_unread();
}

} // namespace motes::importing
