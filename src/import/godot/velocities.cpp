// Godot adds its radial, directional and orbital velocities to the particle's own in each step, and limits the sum.
// None of that changes the particle's own velocity, so all of it is `drift`.
#include "import/godot/velocities.hpp"

#include "import/godot/formulas.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

class VelocityImporter {
public:
    explicit VelocityImporter(const GodotEmitter& emitter)
        : it_(emitter), process_(emitter.process), def_(emitter.def), unit_(emitter.pace * emitter.frame().scale_x()),
          limit_(curve_at(emitter.files, process_, "velocity_limit_curve")) {}

    void run() {
        radial();
        directional();
        orbit();
        if (limit_) {
            limit(*limit_);
        } else if (!added_[0].empty()) {
            def_.drift = {formula(added_[0]), formula(added_[1])};
        }
        if (process_.flag("turbulence_enabled")) {
            turbulence();
        }
    }

private:
    // Whether a formula must be able to read the whole velocity.
    bool needs_the_sum() const { return limit_ || process_.find("scale_over_velocity_curve") != nullptr; }

    static std::array<std::string, 2> away_from(Point place) {
        const auto from = [](const char* axis, double origin) {
            const std::string text = sum_of({{1, axis}, {-origin, ""}});
            return text == axis ? text : "(" + text + ")";
        };
        return {from("x", place.real()), from("y", place.imag())};
    }

    void add(const std::string& x, const std::string& y) {
        added_ = {added_[0].empty() ? x : added_[0] + " + " + x, added_[1].empty() ? y : added_[1] + " + " + y};
    }

    void radial() {
        const GodotParameter speed = it_.parameter("radial_velocity");
        if (speed.is_zero()) {
            return;
        }
        const std::vector<double> pivot = numbers_at(process_, "velocity_pivot", {0, 0});
        const std::vector<CurveKey> keys = fit_curve(speed.curve);
        const bool goes_out = speed.span.low >= 0 &&
                              std::all_of(keys.begin(), keys.end(), [](const CurveKey& key) { return key.value >= 0; });
        const VectorValue origin = {it_.node.transform.origin.real(), it_.node.transform.origin.imag()};
        const bool is_centred = pivot[0] == 0 && pivot[1] == 0 && def_.offset == origin;
        const bool is_alone = def_.speed == Value(0) && def_.gravity == VectorValue() && def_.drag == Value(0) &&
                              def_.deceleration == Value(0) && def_.linear_acceleration == Value(0) &&
                              def_.tangential_acceleration == Value(0) && def_.orbit == OrbitDef() && !limit_;
        const bool is_round = def_.shape.type == ShapeType::point || def_.shape.type == ShapeType::ring ||
                              def_.shape.type == ShapeType::disc;
        if (goes_out && is_centred && is_alone && is_round) {
            def_.speed = speed.value(unit_);
            def_.outward = true;
            def_.direction.reset();
            def_.spread = 0;
            return;
        }
        if (is_centred && def_.shape.type == ShapeType::point) { // Godot sends one that is on the pivot any way.
            def_.shape = {.type = ShapeType::ring, .radius = def_.speed == Value(0) ? 0.5 : 0.01};
        }
        const auto [x, y] = away_from(it_.node.transform.origin + it_.node.transform.vector({pivot[0], pivot[1]}));
        const std::string rate = fmt::format("{} / length({}, {})", formula_of(def_, "outward", speed, unit_), x, y);
        // One that comes inward stops at the pivot.
        const std::string kept = goes_out ? rate : "max(" + rate + ", -30)";
        add(x + " * " + kept, y + " * " + kept);
    }

    void directional() {
        const std::optional<Signal> across = curve_at(it_.files, process_, "directional_velocity_curve");
        const std::optional<Signal> down = curve_at(it_.files, process_, "directional_velocity_curve", 'y');
        if (!across && !down) {
            return;
        }
        const Span scale = it_.parameter("directional_velocity", 1).span * it_.pace;
        const auto at = [&, frame = it_.frame()](double time) {
            return frame.vector({across ? across->at(time) : 0, down ? down->at(time) : 0});
        };
        const Signal x = {[&](double time) { return at(time).real(); }};
        const Signal y = {[&](double time) { return at(time).imag(); }};
        if (added_[0].empty() && !needs_the_sum() && scale.width() == 0) {
            def_.drift = {fitted_value(x, scale), fitted_value(y, scale)};
        } else {
            const std::string speed = drawn(def_, "carried", scale);
            add(speed + " * " + formula_of(x), speed + " * " + formula_of(y));
        }
    }

    // Godot works out the step in the canvas's coordinates, and then puts it through the node's transform all the same.
    void orbit() {
        const bool is_transformed = it_.files.is_godot4() && !it_.node.is_cpu && !it_.is_local;
        const Transform transform = is_transformed ? it_.node.transform : Transform();
        const bool is_plain = transform.x_axis == Point(1, 0) && transform.y_axis == Point(0, 1);
        if ((is_plain && !needs_the_sum()) || std::exchange(def_.orbit, {}) == OrbitDef()) {
            return;
        }
        const double handed = it_.frame().scale_y() < 0 ? -1 : 1;
        const std::string turning =
            formula_of(def_, "turning", it_.orbit_velocity(), 2 * std::numbers::pi * it_.pace * handed);
        const auto [x, y] = away_from(it_.node.transform.origin);
        const Transform quarter = {-transform.y_axis, transform.x_axis};
        const auto [across, down] = transformed(quarter, x, y);
        add(fmt::format("{} * ({})", turning, across), fmt::format("{} * ({})", turning, down));
    }

    void limit(const Signal& most) {
        const std::string x = added_[0].empty() ? "vx" : "(vx + " + added_[0] + ")";
        const std::string y = added_[1].empty() ? "vy" : "(vy + " + added_[1] + ")";
        const std::string share =
            fmt::format("min({} / length({}, {}), 1)",
                        formula_of(mapped(most, [&](double it) { return std::abs(it) * unit_; })), x, y);
        def_.drift = {formula(fmt::format("{} * {} - vx", x, share)), formula(fmt::format("{} * {} - vy", y, share))};
    }

    // In each of its steps, Godot turns a share of the velocity towards a noise in 3D, and speeds that share up.
    void turbulence() {
        GodotParameter influence = it_.parameter("turbulence_influence", 0.1);
        influence.curve = curve_at(it_.files, process_, "turbulence_influence_over_life").value_or(flat(1));
        const double fixed = it_.node.settings.number("fixed_fps", 30);
        const double steps = fixed > 0 ? fixed : frame_rate;
        const double slider = std::clamp(process_.number("turbulence_noise_scale", 9), 0.0, 10.0);
        const std::string scale = number_text(4 * (1 - std::pow(slider / 10, 0.25)) / it_.frame().scale_x());
        const auto noise = [&](int which) { return fmt::format("noise({0} * x, {0} * y, {1})", scale, which); };
        for (const char* const name : {"steer", "eddy_x", "eddy_y", "push"}) {
            def_.let.push_back({name, 0});
        }
        def_.update =
            fmt::format("steer = clamp({}, 0, 1)\n"
                        "eddy_x = {}; eddy_y = {}\n"
                        "push = speed * (1.2 - 0.2 * steer) / length(length(eddy_x, eddy_y), {})\n"
                        "steer = 1 - pow(1 - steer, {} * dt)\n"
                        "vx = lerp(vx, push * eddy_x, steer); vy = lerp(vy, push * eddy_y, steer)\n",
                        formula_of(def_, "influence", influence, 1), noise(0), noise(3), noise(6), number_text(steps));
        const Span displacement = it_.parameter("turbulence_initial_displacement").span;
        if (!displacement.is(0)) {
            // Seen from the front, a step in any direction of space is on average this much shorter.
            const std::string length = drawn(def_, "displaced", displacement * (std::numbers::pi / 4));
            const std::string way = drawn(def_, "displaced_to", {0, 360});
            def_.update += fmt::format("x += frame == 0 ? {0} * cos({1}) : 0; y += frame == 0 ? {0} * sin({1}) : 0\n",
                                       length, way);
        }
        process_.lose("turbulence_enabled", "the noise has another pattern than Godot's");
    }

    const GodotEmitter& it_;
    const Settings& process_;
    EmitterDef& def_;
    double unit_;
    std::optional<Signal> limit_;
    std::array<std::string, 2> added_;
};

} // namespace

void import_velocities(const GodotEmitter& emitter) {
    VelocityImporter(emitter).run();
}

} // namespace motes::importing
