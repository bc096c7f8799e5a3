#include "import/godot/motion.hpp"

#include "import/godot/formulas.hpp"
#include "import/godot/launch.hpp"
#include "import/godot/velocities.hpp"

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
        import_launch(it_);
        forces();
        import_velocities(it_);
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
        def_.prewarm = node_.number("preprocess") / (it_.files.is_godot4() ? it_.pace : 1);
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

    void forces() {
        const Transform frame = it_.frame();
        std::vector<double> gravity = numbers_at(process_, "gravity",
                                                 {0, !it_.node.is_cpu        ? -9.8
                                                     : it_.files.is_godot4() ? 980
                                                                             : 98});
        const bool is_flat = it_.is_flat();
        gravity[1] = it_.has_new_material() ? 98 : gravity[1];
        const Point pull = frame.vector({gravity[0], gravity[1]}) * (it_.pace * it_.pace);
        def_.gravity = {pull.real(), pull.imag()};

        const double unit = it_.pace * it_.pace * std::sqrt(frame.scale_x() * std::abs(frame.scale_y()));
        const double handed = frame.scale_y() < 0 ? -1 : 1;
        def_.linear_acceleration = it_.parameter("linear_accel").value(unit);
        def_.radial_acceleration = it_.parameter("radial_accel").value(unit);
        def_.tangential_acceleration = it_.parameter("tangential_accel").value(unit * handed);
        def_.orbit.angular_speed = it_.orbit_velocity().value(is_flat ? -360 * it_.pace * handed : 0);
        GodotParameter damping = it_.parameter("damping");
        damping.curve = mapped(damping.curve, [](double it) { return std::max(it, 0.0); });
        def_.deceleration = damping.value(unit);
        if (it_.particle_flag("damping_as_friction") && !damping.is_zero()) {
            def_.drag = formula(formula_of(def_, "friction", damping, 0.05 / frame.scale_x()) + " * speed");
            def_.deceleration = 0;
        }
        const bool is_centred = def_.radial_acceleration != Value(0) || def_.tangential_acceleration != Value(0) ||
                                def_.orbit.angular_speed != Value(0);
        if (is_centred && !it_.is_local && it_.node.transform.origin == Point()) {
            def_.center = Center::instance;
        }
        if (!frame.is_even() && (is_centred || !damping.is_zero() || def_.linear_acceleration != Value(0))) {
            node_.log().lose(node_.place(), "an uneven scale does not squash its accelerations and its damping");
        }
        const bool leaves_the_plane =
            def_.speed != Value(0) && process_.number("spread", 45) != 0 &&
            (it_.files.is_godot4() ? is_centred || !damping.is_zero() || def_.linear_acceleration != Value(0)
                                   : process_.number("flatness") < 1);
        const bool orbits_in_3d = it_.files.is_godot4() && !it_.orbit_velocity().span.is(0);
        if (!is_flat && (leaves_the_plane || orbits_in_3d || def_.tangential_acceleration != Value(0))) {
            node_.log().lose(process_.place(), "disable_z is off, so Godot moves these in 3D; here they stay flat");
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
