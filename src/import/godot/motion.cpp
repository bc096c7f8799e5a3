#include "import/godot/motion.hpp"

#include "import/godot/shapes.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

// A rate that is a hair too high would start the next cycle's first birth before the pause.
double rounded_down(double rate) {
    const double nearest = rounded(rate, 6);
    return nearest > rate ? rounded(rate * (1 - 1e-5), 6) : nearest;
}

class MotionImporter {
public:
    MotionImporter(const GodotEmitter& emitter, const GodotScene& scene)
        : it_(emitter), scene_(scene), node_(emitter.node.settings), process_(emitter.process), def_(emitter.def) {}

    void run() {
        emission();
        trails();
        if (it_.node.shift) {
            keep_to(*it_.node.shift);
        }
        launch();
        forces();
        added_velocities();
        collision();
    }

private:
    // Each of `amount` slots is reborn once in a lifetime. Explosiveness squeezes those births into its start.
    void emission() {
        const int amount = whole_count(node_.number("amount", 8));
        const double cycle = rounded(std::max(node_.number("lifetime", 1) / it_.pace, 0.001), 6);
        const double explosiveness = std::clamp(node_.number("explosiveness"), 0.0, 1.0);
        const double shortest = 1 - std::clamp(process_.number("lifetime_randomness"), 0.0, 1.0);
        const double window = rounded(cycle * (1 - explosiveness), 6);
        const bool repeats = !node_.flag("one_shot");
        // A slot is never empty between a death and the birth that falls on the same tick.
        const bool would_blink = repeats && shortest == 1 && (amount < 50 || window < 0.001);
        def_.life = Span(cycle * shortest, cycle).choice();
        def_.life = would_blink ? cycle * 1.0001 : def_.life;
        if (shortest < 1 && !it_.files.is_godot4()) {
            def_.curve_time = static_cast<float>(cycle);
        }
        def_.prewarm = node_.number("preprocess");
        def_.chance = node_.number("amount_ratio", 1);
        def_.irregularity = static_cast<float>(std::clamp(node_.number("randomness"), 0.0, 1.0));
        if (window < 0.001) {
            def_.bursts = {{.count = amount, .every = repeats ? std::optional<Value>(cycle) : std::nullopt}};
        } else {
            def_.rate = rounded_down(amount / window);
            def_.loop = repeats && explosiveness > 0;
            def_.duration = def_.loop || !repeats ? std::optional<Value>(window) : std::nullopt;
            def_.pause = def_.loop ? cycle - window : 0;
        }
        if (it_.node.is_cpu && shortest < 1 && explosiveness == 0) {
            refill(amount, cycle, shortest, repeats);
        }
        const bool blends = it_.files.is_godot4() && !it_.node.is_cpu && node_.flag("interpolate", true);
        if (const double steps = node_.number("fixed_fps"); steps > 0 && steps < 24 && !blends) {
            node_.lose("fixed_fps", "particles move smoothly instead");
        }
    }

    // A CPU node reuses a slot as soon as it is free. So births speed up once the first particles die, until all slots
    // are in use. Only a curve over a very long duration can say that.
    void refill(int amount, double cycle, double shortest, bool repeats) {
        const double cycles = repeats ? 10000 : 1;
        const double usual = amount / cycle;
        Curve rate = {.keys = {{0, usual}}};
        if (shortest >= 0.01) {
            rate.keys.push_back({std::floor(shortest * 100) / (100 * cycles), usual});
        }
        rate.keys.push_back({1 / cycles, usual * (2 + 0.7 * std::pow(std::max(1 - 2 * shortest, 0.0), 2))});
        if (repeats) {
            rate.keys.insert(rate.keys.end(), {{1.5 / cycles, 2 * usual}, {1, 2 * usual}});
        }
        def_.rate = rate;
        def_.duration = std::min(cycle * cycles, 1e6);
        def_.loop = repeats;
        def_.max_particles = amount;
        process_.lose("lifetime_randomness", "a slot's turn does not cut short the particle that has refilled it");
    }

    // An emitter has one duration, so it cannot both pause between cycles and end after several.
    void keep_to(const Shift& shift) {
        const auto seconds = [](const Value& it) { return static_cast<double>(it.base.numbers[0].value); };
        def_.delay = rounded(shift.start, 6);
        if (def_.prewarm != Value(0) && shift.start > 0) {
            node_.lose("preprocess", "is left out, since an animation delays this emitter");
            def_.prewarm = 0;
        }
        if (!shift.length) {
            return;
        }
        const double length = rounded(std::max(seconds(def_.prewarm) + *shift.length, 0.001), 6);
        const double window = def_.duration ? seconds(*def_.duration) : length;
        const bool is_refilled = def_.max_particles.has_value();
        if (is_refilled || (def_.loop && length > window + seconds(def_.pause) + 0.001)) {
            node_.log().lose(node_.place(), "the animation that switches it off is left out");
            return;
        }
        def_.duration = std::min(window, length);
        def_.loop = false;
        def_.pause = 0;
    }

    // Runs of births that share their random numbers. Each becomes a cycle.
    void trails() {
        if (node_.flag("trail_enabled")) {
            node_.lose("trail_enabled", "trails are left out; a `spawn` on \"path\" into a ribbon makes one");
        }
        const double births = std::floor(process_.number("trail_divisor", 1));
        if (births <= 1) {
            process_.ignore({"trail_size_modifier", "trail_color_modifier"});
            return;
        }
        if (def_.rate == Value(0) || def_.duration) {
            process_.lose("trail_divisor", "particles each go their own way, and do not follow one another");
            process_.ignore({"trail_size_modifier", "trail_color_modifier"});
            return;
        }
        def_.duration = rounded(std::max(births / def_.rate.base.numbers[0].value, 0.001), 6);
        def_.rate = rounded_down(births / def_.duration->base.numbers[0].value);
        def_.loop = true;
        def_.per_cycle = {"shape",
                          "life",
                          "speed",
                          "spread",
                          "deceleration",
                          "linear_acceleration",
                          "radial_acceleration",
                          "tangential_acceleration",
                          "orbit",
                          "size",
                          "rotation",
                          "spin",
                          "color"};
    }

    void launch() {
        const Transform& transform = it_.node.transform;
        const GodotParameter speed = it_.parameter("initial_velocity");
        const std::vector<double> ahead = numbers_at(process_, "direction", {1, 0});
        const double degrees = std::atan2(ahead[1], ahead[0]) * degrees_per_radian;
        const double handed = transform.scale_y() < 0 ? -1 : 1;
        def_.spread = 2 * std::abs(process_.number("spread", 45));
        def_.outward = import_shape(it_, !speed.is_zero());
        def_.speed = speed.value(it_.pace * transform.scale_x());
        def_.direction = def_.outward ? -degrees * handed : std::remainder(degrees * handed + transform.degrees(), 360);
        def_.space = it_.is_local ? Space::local : Space::world;
        def_.inherit_velocity = process_.number("inherit_velocity_ratio");
        if (transform.is_even() || speed.is_zero()) {
            return;
        }
        // `launch_scale` acts along the instance's axes, which are the node's only after whole quarter turns.
        const double quarters = transform.degrees() / 90;
        def_.speed = speed.value(it_.pace);
        def_.launch_scale = {transform.scale_x(), std::abs(transform.scale_y())};
        if (std::abs(std::remainder(quarters, 2)) > 0.5) {
            std::swap(def_.launch_scale.x, def_.launch_scale.y);
        }
        if (std::abs(std::remainder(quarters, 1)) > 0.02) {
            node_.log().lose(node_.place(), "an uneven scale squashes the launch along the nearest axis");
        }
    }

    void forces() {
        const Transform frame = it_.frame();
        std::vector<double> gravity = numbers_at(process_, "gravity",
                                                 {0, !it_.node.is_cpu        ? -9.8
                                                     : it_.files.is_godot4() ? 980
                                                                             : 98});
        bool is_flat = it_.node.is_cpu || it_.particle_flag("disable_z");
        if (!is_flat && gravity[0] == 0 && gravity[1] == -9.8) { // A 2D node converts a new material.
            is_flat = true;
            gravity[1] = 98;
        }
        const Point pull = frame.vector({gravity[0], gravity[1]}) * (it_.pace * it_.pace);
        def_.gravity = {pull.real(), pull.imag()};

        const double unit = it_.pace * it_.pace * std::sqrt(frame.scale_x() * std::abs(frame.scale_y()));
        const double handed = frame.scale_y() < 0 ? -1 : 1;
        def_.linear_acceleration = it_.parameter("linear_accel").value(unit);
        def_.radial_acceleration = it_.parameter("radial_accel").value(unit);
        def_.tangential_acceleration = it_.parameter("tangential_accel").value(unit * handed);
        def_.orbit.angular_speed = it_.parameter("orbit_velocity").value(is_flat ? -360 * it_.pace * handed : 0);
        GodotParameter damping = it_.parameter("damping");
        damping.curve = mapped(damping.curve, [](double it) { return std::max(it, 0.0); });
        def_.deceleration = damping.value(unit);
        if (it_.particle_flag("damping_as_friction") && !damping.is_zero()) {
            def_.drag = damping.value(0.05 * it_.pace * it_.parameter("initial_velocity").span.middle() / 2);
            def_.deceleration = 0;
            process_.lose("particle_flag_damping_as_friction",
                          "grows with the square of speed, and `drag` stands for it");
        }
        const bool is_centred = def_.radial_acceleration != Value(0) || def_.tangential_acceleration != Value(0) ||
                                def_.orbit.angular_speed != Value(0);
        if (is_centred && !it_.is_local && it_.node.transform.origin == Point()) {
            def_.center = Center::instance;
        }
        if (!frame.is_even() && is_centred) {
            node_.log().lose(node_.place(), "an uneven scale does not squash motion about the emitter");
        }
        const bool leaves_the_plane =
            def_.speed != Value(0) && def_.spread != Value(0) && process_.number("flatness") < 1;
        if (!is_flat && (leaves_the_plane || def_.tangential_acceleration != Value(0))) {
            node_.log().lose(process_.place(), "disable_z is off, so Godot moves these in 3D; here they stay flat");
        }
    }

    // These are all Godot 4's.
    void added_velocities() {
        GodotFiles& files = it_.files;
        const double unit = it_.pace * it_.frame().scale_x();
        if (const GodotParameter radial = it_.parameter("radial_velocity");
            !radial.is_zero() && def_.speed == Value(0)) {
            def_.speed = radial.value(unit);
            def_.outward = true;
            def_.direction.reset();
            def_.spread = 0;
            if (def_.gravity != VectorValue() || def_.deceleration != Value(0) ||
                process_.find("velocity_pivot") != nullptr) {
                process_.lose("radial_velocity_max", "becomes an outward launch, which keeps its direction");
            }
        } else if (!radial.is_zero()) {
            process_.lose("radial_velocity_max", "is left out, beside an initial velocity");
        }
        if (const std::optional<Signal> across = curve_at(files, process_, "directional_velocity_curve")) {
            const Signal down = curve_at(files, process_, "directional_velocity_curve", 'y').value_or(flat(0));
            const Span scale = it_.parameter("directional_velocity", 1).span * it_.pace;
            const auto at = [&](double time) { return it_.node.transform.vector({across->at(time), down.at(time)}); };
            def_.drift = {fitted_value({[&](double time) { return at(time).real(); }}, scale),
                          fitted_value({[&](double time) { return at(time).imag(); }}, scale)};
        }
        if (const std::optional<Signal> limit = curve_at(files, process_, "velocity_limit_curve")) {
            def_.max_speed = fitted_value(mapped(*limit, [](double it) { return std::abs(it); }), unit);
        }
        if (process_.find("scale_over_velocity_curve") != nullptr) {
            process_.lose("scale_over_velocity_curve", "is left out; `stretch` comes nearest");
        }
        if (process_.flag("turbulence_enabled")) {
            const double influence =
                (process_.number("turbulence_influence_min", 0.1) + process_.number("turbulence_influence_max", 0.1)) /
                2;
            const double speed = std::max(std::abs(it_.parameter("initial_velocity").span.middle()), 50.0);
            def_.turbulence = {.speed = speed * unit * std::clamp(influence * 5, 0.0, 1.0), .size = 48};
            process_.lose("turbulence_enabled", "Godot's noise steers particles, and `turbulence` only stands for it");
        }
    }

    void collision() {
        const int mode = process_.choice("collision_mode", {"disabled", "rigid", "hide_on_contact"});
        if (mode == 0) {
            return;
        }
        def_.collision = {.type = mode == 1 ? CollisionType::bounce : CollisionType::die,
                          .bounce = process_.number("collision_bounce"),
                          .friction = process_.number("collision_friction"),
                          .radius = node_.number("collision_base_size", 1)};
        if (scene_.has_occluders) {
            process_.lose("collision_mode",
                          "particles hit the game's colliders, and the scene's occluders are left out");
        }
    }

    const GodotEmitter& it_;
    const GodotScene& scene_;
    const Settings& node_;
    const Settings& process_;
    EmitterDef& def_;
};

} // namespace

void import_motion(const GodotEmitter& emitter, const GodotScene& scene) {
    MotionImporter(emitter, scene).run();
}

} // namespace motes::importing
