#include "import/godot/launch.hpp"

#include "import/godot/formulas.hpp"
#include "import/godot/shapes.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

// Godot 4 turns the direction by two angles, about axes that are across it. This is the front view of that.
std::array<std::string, 2> heading_in_3d(const GodotEmitter& it, double spread) {
    EmitterDef& def = it.def;
    const std::vector<double> written = numbers_at(it.process, "direction", {1, 0, 0});
    const Vector3 ahead = unit({written[0], written[1], written[2]}, {0, 0, 1});
    const Vector3 side = unit(cross({0, 1, 0}, ahead), {0, 0, 1});
    const Vector3 up = cross(side, ahead);
    const std::string yaw = drawn(def, "yaw", {-spread, spread});
    const std::string pitch = drawn(def, "pitch", Span(-spread, spread) * (1 - it.process.number("flatness")));
    let(def, "level", fmt::format("sign(cos({0})) * sqrt(abs(cos({0})))", pitch));
    let(def, "reach", fmt::format("length(level, sin({}))", pitch));
    const auto along = [&](const char* name, std::size_t axis) {
        return let(def, name,
                   fmt::format("({}) / reach", sum_of({{side[axis], "level * sin(" + yaw + ")"},
                                                       {up[axis], "sin(" + pitch + ")"},
                                                       {ahead[axis], "level * cos(" + yaw + ")"}})));
    };
    return {along("ahead_x", 0), along("ahead_y", 1)};
}

void launch_by_formula(const GodotEmitter& it, const std::array<std::string, 2>& heading, const GodotParameter& speed) {
    EmitterDef& def = it.def;
    const auto [x, y] = transformed(it.node.transform, heading[0], heading[1]);
    let(def, "way_x", x);
    let(def, "way_y", y);
    def.direction = formula("atan2(way_y, way_x)");
    def.spread = 0;
    def.speed = formula(formula_of(def, "launch", speed, it.pace) + " * length(way_x, way_y)");
}

} // namespace

void import_launch(const GodotEmitter& emitter) {
    EmitterDef& def = emitter.def;
    const Transform& transform = emitter.node.transform;
    const GodotParameter speed = emitter.parameter("initial_velocity");
    const std::vector<double> ahead = numbers_at(emitter.process, "direction", {1, 0});
    const double degrees = std::atan2(ahead[1], ahead[0]) * degrees_per_radian;
    const double handed = transform.scale_y() < 0 ? -1 : 1;
    const double spread = std::abs(emitter.process.number("spread", 45));
    def.spread = 2 * spread;
    def.outward = import_shape(emitter, !speed.is_zero());
    def.speed = speed.value(emitter.pace * transform.scale_x());
    def.direction = def.outward ? -degrees * handed : std::remainder(degrees * handed + transform.degrees(), 360);
    def.space = emitter.is_local ? Space::local : Space::world;
    def.inherit_velocity = emitter.process.number("inherit_velocity_ratio");
    if (speed.is_zero()) {
        return;
    }
    const bool can_be_a_formula = !def.outward && def.per_cycle.empty();
    if (can_be_a_formula && !emitter.is_flat() && emitter.files.is_godot4()) {
        launch_by_formula(emitter, heading_in_3d(emitter, spread), speed);
        return;
    }
    if (transform.is_even()) {
        return;
    }
    // `launch_scale` acts along the instance's axes, which are the node's only after whole quarter turns.
    const double quarters = transform.degrees() / 90;
    if (std::abs(std::remainder(quarters, 1)) > 0.02 || transform.is_skewed()) {
        if (can_be_a_formula) {
            const std::string angle = drawn(def, "heading", Span(-spread, spread) + degrees);
            launch_by_formula(emitter, {"cos(" + angle + ")", "sin(" + angle + ")"}, speed);
            return;
        }
        emitter.process.log().lose(emitter.node.settings.place(),
                                   "an uneven scale squashes the launch along the nearest axis");
    }
    def.speed = speed.value(emitter.pace);
    def.launch_scale = {transform.scale_x(), std::abs(transform.scale_y())};
    if (std::abs(std::remainder(quarters, 2)) > 0.5) {
        std::swap(def.launch_scale.x, def.launch_scale.y);
    }
}

} // namespace motes::importing
