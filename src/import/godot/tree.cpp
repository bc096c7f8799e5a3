#include "import/godot/tree.hpp"

#include "import/godot/animation.hpp"

namespace motes::importing {
namespace {

constexpr int deepest_instance = 16;
constexpr int z_indices = 10000; // More than one CanvasLayer has.
constexpr std::size_t longest_path = 1000;
constexpr std::size_t most_nodes = 100000;

struct Node {
    std::string name;
    std::string type;
    Place place;
    std::vector<const Entry*> entries = {};
    std::vector<std::string> children = {};
    const GodotFile* file = nullptr;
};

bool is_emitter(const Node& node) {
    return node.type == "CPUParticles2D" || node.type == "GPUParticles2D" || node.type == "Particles2D";
}

class TreeReader {
public:
    explicit TreeReader(GodotFiles& files) : files_(files), log_(files.job.log) {}

    GodotScene run() {
        add_scene(files_.main(), ".", 0);
        if (nodes_.contains(".")) {
            visit({.name = "", .path = ".", .settings = {nullptr, log_}, .size = files_.window_size()});
        }
        log_.subject = "";
        if (scene_.emitters.empty() && !missing_scene_.empty()) {
            throw Refusal{Problem::cannot_read,
                          "this scene has no particles of its own, and " + missing_scene_ + " cannot be read"};
        }
        if (scene_.emitters.empty()) {
            throw Refusal{Problem::unsupported,
                          files_.main().sections[0].tag == "gd_resource"
                              ? "this is a resource, not a scene; import the .tscn that uses it"
                          : has_3d_particles_
                              ? "this scene has only 3D particles, and motes is 2D"
                              : "this scene has no particles: no CPUParticles2D, GPUParticles2D or Particles2D"};
        }
        if (nodes_.size() > scene_.emitters.size() + 1) {
            log_.note("nodes that are not particles are left out");
        }
        std::vector<GodotPlayer> players;
        for (const auto& [path, node] : nodes_) {
            if (node.type == "AnimationPlayer") {
                players.push_back({path, {node.entries, node.place, log_}, node.file});
            }
        }
        read_animations(files_, players, scene_.emitters);
        return std::move(scene_);
    }

private:
    // Its root becomes the node at `base`.
    void add_scene(const GodotFile& file, const std::string& base, int depth) {
        for (const GodotSection& section : file.sections) {
            budget_.spend(0, section.header.place);
            if (section.tag != "node") {
                continue;
            }
            const Settings header(&section.header, log_);
            const std::string parent = follow_path(base, header.text("parent"));
            const std::string path =
                header.find("parent") != nullptr ? follow_path(parent, header.text("name", "Node")) : base;
            if (path.size() > longest_path || nodes_.size() > most_nodes || depth > deepest_instance) {
                throw Refusal{Problem::too_large, "the scene is too large or too deep, or includes itself",
                              header.place()};
            }
            if (!nodes_.contains(path)) {
                add_node(path, header.text("name"), header.place());
            }
            if (const GodotResource instance = files_.resolve(header.find("instance")); instance.scene != nullptr) {
                add_scene(*instance.scene, path, depth + 1);
            } else if (!instance.type.empty()) {
                report_missing(instance, section.body);
            }
            Node& node = nodes_.at(path);
            node.type = header.text("type", node.type).substr(0, 100);
            node.file = header.find("type") != nullptr ? &file : node.file;
            override_settings(node, section.body);
        }
    }

    // A parent that is unknown was in a scene that could not be read.
    void add_node(const std::string& path, const std::string& name, Place place) {
        nodes_[path] = {one_line(name), "", place};
        if (path == ".") {
            return;
        }
        const std::string parent = follow_path(path, "..");
        if (!nodes_.contains(parent)) {
            add_node(parent, "", place);
        }
        nodes_.at(parent).children.push_back(path);
    }

    void override_settings(Node& node, const Entry& body) {
        std::set<std::string_view> keys;
        for (const Entry& entry : body.items) {
            keys.insert(entry.key);
        }
        std::erase_if(node.entries, [&](const Entry* entry) {
            budget_.spend(0, body.place);
            return keys.contains(entry->key);
        });
        for (const Entry& entry : body.items) {
            budget_.spend(0, body.place);
            node.entries.push_back(&entry);
        }
    }

    void report_missing(const GodotResource& instance, const Entry& overrides) {
        missing_scene_ = "the scene " + in_quotes(instance.path);
        const std::string message = missing_scene_ + " cannot be read, and is left out";
        if (overrides.peek("amount") != nullptr || overrides.peek("process_material") != nullptr ||
            overrides.peek("emitting") != nullptr || lower_case(instance.path).find("particle") != std::string::npos) {
            log_.lose(instance.place, message, Problem::cannot_read);
        } else {
            log_.note(message);
        }
    }

    // A Node2D, a Control and a CanvasLayer each spell it in their own way, and so do Godot 3 and 4.
    static Transform own_transform(const Settings& own, bool is_root, std::string_view position_key, Point anchor) {
        const auto pair = [&](std::string_view key, Point fallback) {
            const std::vector<double> numbers = numbers_at(own, key, {fallback.real(), fallback.imag()});
            return Point(numbers[0], numbers[1]);
        };
        const Point position = pair(position_key, {own.number("offset_left", own.number("margin_left")),
                                                   own.number("offset_top", own.number("margin_top"))});
        const Point scale = pair("scale", pair("rect_scale", {1, 1}));
        const Point pivot = pair("pivot_offset", pair("rect_pivot_offset", 0));
        const double degrees = own.number("rotation_degrees", own.number("rect_rotation"));
        const double radians = own.number("rotation", degrees / degrees_per_radian);
        Transform result = {std::polar(1.0, radians) * scale.real(),
                            std::polar(1.0, radians + own.number("skew")) * Point(0, scale.imag())};
        result.origin = is_root ? Point() : anchor + position + pivot - result.vector(pivot);
        return result;
    }

    // Returns whether it is clear.
    static bool multiply(Rgba& tint, const Settings& settings, std::string_view key) {
        const std::vector<double> color = numbers_at(settings, key, {1, 1, 1, 1});
        for (std::size_t c = 0; c < tint.size(); ++c) {
            tint[c] = std::clamp(tint[c] * (c == 3 && color[c] == 0 ? 1 : color[c]), 0.0, 1e6);
        }
        return color[3] == 0;
    }

    static void inherit(GodotNode& state, const Settings& own, std::string_view position_key = "position") {
        const bool is_root = state.path == ".";
        const auto anchored = [&](const std::string& across, const std::string& down) {
            return Point(own.number("anchor_" + across) * state.size.real(),
                         own.number("anchor_" + down) * state.size.imag());
        };
        const auto edge = [&](const std::string& side) {
            return own.number("offset_" + side, own.number("margin_" + side));
        };
        const Transform local = own_transform(own, is_root, position_key, anchored("left", "top"));
        state.size = anchored("right", "bottom") - anchored("left", "top") +
                     Point(edge("right") - edge("left"), edge("bottom") - edge("top"));
        constexpr double in_a_container = 2;
        if (own.number("layout_mode") == in_a_container && !is_root) {
            own.log().lose(own.place(),
                           "a Container places this Control, and it is taken to be at that one's top left");
        }
        const Transform outer = own.flag("top_level", own.flag("toplevel")) ? Transform() : state.transform;
        state.transform = {outer.vector(local.x_axis), outer.vector(local.y_axis),
                           outer.origin + outer.vector(local.origin)};
        if (!(std::abs(state.transform.x_axis) + std::abs(state.transform.y_axis) + std::abs(state.transform.origin) <
              1e9)) {
            throw Refusal{Problem::out_of_range, "this node is too far away, or too large", own.place()};
        }
        const int layer = static_cast<int>(std::clamp(own.number("z_index"), -4096.0, 4096.0));
        state.layer = (own.flag("z_as_relative", true) ? state.layer : 0) + (is_root ? 0 : layer);
        state.filter = own.number("texture_filter") != 0 ? whole_count(own.number("texture_filter")) : state.filter;
        const Entry* const material = own.find("material");
        state.material = own.flag("use_parent_material") ? state.material : material;
    }

    bool leads_to_emitter(const std::string& path) {
        const auto [known, is_new] = leads_to_emitter_.try_emplace(path);
        if (is_new) {
            const Node& node = nodes_.at(path);
            scene_.has_occluders = scene_.has_occluders || node.type == "LightOccluder2D";
            if (node.type == "Particles" || node.type == "CPUParticles" || node.type.ends_with("Particles3D")) {
                has_3d_particles_ = true;
                log_.lose(node.place, "the 3D particles " + in_quotes(node.name) + " are left out");
            }
            const auto found = std::count_if(node.children.begin(), node.children.end(),
                                             [&](const std::string& child) { return leads_to_emitter(child); });
            known->second = is_emitter(node) || found > 0;
        }
        return known->second;
    }

    // `state` has the node's path, and all else from its parent.
    void visit(GodotNode state, bool is_clear = false) {
        if (!leads_to_emitter(state.path)) {
            return;
        }
        const Node& node = nodes_.at(state.path);
        const Settings own(node.entries, node.place, log_);
        if (node.type == "Node" || node.type == "CanvasLayer" || node.type.ends_with("Viewport")) {
            state = {.name = "", .path = state.path, .settings = own};
            if (node.type == "CanvasLayer" && state.path != ".") {
                inherit(state, own, "offset");
                state.layer = static_cast<int>(std::clamp(own.number("layer", 1), -99.0, 99.0)) * z_indices;
            }
            state.size = files_.window_size();
        } else {
            inherit(state, own);
            is_clear = multiply(state.tint, own, "modulate") || is_clear;
        }
        const auto visit_children = [&](bool behind) {
            for (const std::string& path : node.children) {
                const Node& child = nodes_.at(path);
                if (leads_to_emitter(path) &&
                    Settings(child.entries, child.place, log_).flag("show_behind_parent") == behind) {
                    GodotNode next = state;
                    next.path = path;
                    visit(std::move(next), is_clear);
                }
            }
        };
        visit_children(true);
        if (is_emitter(node)) {
            add_emitter(state, node, is_clear);
        }
        visit_children(false);
    }

    void add_emitter(GodotNode emitter, const Node& node, bool is_clear) {
        if (scene_.emitters.size() > 256) {
            throw Refusal{Problem::too_large, "there are more than 256 emitters", node.place};
        }
        emitter.name = node.name;
        emitter.is_cpu = node.type == "CPUParticles2D";
        emitter.settings = {node.entries, node.place, log_};
        emitter.settings.ignore({"show_behind_parent"});
        // A script's own variables are written after it.
        const auto is_script = [](const Entry* entry) { return entry->key == "script"; };
        for (auto entry = std::find_if(node.entries.begin(), node.entries.end(), is_script);
             entry != node.entries.end(); ++entry) {
            emitter.settings.ignore({(*entry)->key});
        }
        if (multiply(emitter.tint, emitter.settings, "self_modulate") || is_clear) {
            log_.lose(node.place, node.name + ": it is clear until something fades it in, and is imported as opaque");
        }
        scene_.emitters.push_back(std::move(emitter));
    }

    GodotFiles& files_;
    ImportLog& log_;
    EntryBudget budget_;
    std::map<std::string, Node> nodes_;
    std::map<std::string, bool> leads_to_emitter_;
    GodotScene scene_;
    std::string missing_scene_;
    bool has_3d_particles_ = false;
};

} // namespace

GodotScene read_scene(GodotFiles& files) {
    return TreeReader(files).run();
}

std::string follow_path(const std::string& from, std::string_view path) {
    std::string result = from;
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(path.size(), step.size() + 1));
        if (step == "..") {
            result.erase(std::min(result.size(), result.rfind('/')));
        } else if (step != "." && !step.empty()) {
            result.append("/").append(step);
        }
    }
    return result;
}

} // namespace motes::importing
