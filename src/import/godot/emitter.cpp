#include "import/godot/emitter.hpp"

namespace motes::importing {
namespace {

// Godot 3 adds a curve to the value, and its randomness takes a share off. Its scale follows rules of its own.
GodotParameter godot3_parameter(const Settings& process, const std::string& name, double usual,
                                const std::optional<Signal>& curve) {
    const double value = process.number(name, usual);
    const double randomness = process.number(name + "_random");
    if (name.starts_with("scale")) {
        return {{value, std::lerp(value, 1.0, randomness)}, curve.value_or(flat(1))};
    }
    const bool can_flip = name == "angular_velocity" || name == "hue_variation";
    return {{1 - randomness * (can_flip ? 2 : 1), 1},
            mapped(curve.value_or(flat(0)), [=](double it) { return value + it; })};
}

} // namespace

GodotParameter GodotEmitter::parameter(const std::string& name, double usual) const {
    const std::optional<Signal> curve = curve_at(files, process, name + "_curve");
    if (!files.is_godot4()) {
        return godot3_parameter(process, name, usual, curve);
    }
    // Setting one end past the other drags that along, and the lower is set first.
    const double least = process.number(name + "_min", usual);
    const double most = process.number(name + "_max", std::max(least, usual));
    return {{std::min(least, most), most}, curve.value_or(flat(1))};
}

GodotParameter GodotEmitter::orbit_velocity() const {
    GodotParameter turns = parameter("orbit_velocity");
    if (files.resolve(process.find("orbit_velocity_curve")).type == "CurveXYZTexture") {
        turns.curve = curve_at(files, process, "orbit_velocity_curve", 'z').value_or(flat(0));
    }
    return turns;
}

bool GodotEmitter::has_new_material() const {
    return !node.is_cpu && !particle_flag("disable_z") && numbers_at(process, "gravity", {0, -9.8})[0] == 0 &&
           numbers_at(process, "gravity", {0, -9.8})[1] == -9.8;
}

} // namespace motes::importing
