#include "effect/combinations.hpp"

#include "effect/emitter_fields.hpp"
#include "effect/emitter_names.hpp"
#include "effect/fields.hpp"
#include "effect/interaction_rules.hpp"

#include <algorithm>
#include <functional>

namespace motes::detail {
namespace {

std::optional<double> constant(const Value& value) {
    const std::vector<Number>& numbers = value.base.numbers;
    const bool is_constant =
        !value.curve && numbers.size() == 1 && numbers[0].param.empty() && numbers[0].formula.empty();
    return is_constant ? std::optional(numbers[0].value) : std::nullopt;
}

bool is_zero(const Value& value) {
    return constant(value) == 0.0;
}

class Checker : Rules {
public:
    Checker(const EffectDef& def, std::size_t index, Report& findings)
        : Rules{key_path("emitter", index), findings}, def_(def), emitter_(def.emitters[index]), index_(index),
          name_(emitter_name(def, index)) {}

    void check_like() {
        if (emitter_.like.empty() || report.full()) {
            return;
        }
        const std::optional<std::size_t> model = find_emitter(def_, emitter_.like);
        if (!model) {
            fail_if(true, Problem::unknown_name, "like", "unknown emitter " + with_suggestion(emitter_.like));
            return;
        }
        std::optional<std::size_t> next = model;
        for (std::size_t steps = 0; next && next != index_ && steps < limits::list_entries; ++steps) {
            next = find_emitter(def_, def_.emitters[*next].like);
        }
        fail_if(next == index_, Problem::unsupported, "like", "leads back to this emitter");
        // No file could say that.
        for (const Field& field : emitter_fields()) {
            fail_if(field.in(&emitter_) == nullptr && field.in(&def_.emitters[*model]) != nullptr, Problem::missing_key,
                    field.name, "must be set, as it is in the emitter that this is `like`");
        }
    }

    void check_timing() {
        const double duration = emitter_.duration ? constant(*emitter_.duration).value_or(0) : 0;
        for (std::size_t i = 0; i < emitter_.bursts.size(); ++i) {
            const BurstDef& burst = emitter_.bursts[i];
            warn_if(duration > 0.0 && constant(burst.time) >= duration, key_path("bursts", i) + ".time",
                    "this burst never fires, because `duration` has ended by then");
            fail_if(burst.times && !burst.every, Problem::missing_key, key_path("bursts", i) + ".times",
                    "needs `every`, the wait between them");
            const bool is_range = burst.every && !burst.every->curve && burst.every->base.numbers.size() == 2 &&
                                  burst.every->base.distribution == Distribution::between;
            fail_if(burst.waits == Waits::random && !is_range, Problem::missing_key, key_path("bursts", i) + ".waits",
                    "needs a range for `every`, such as [0.2, 1.5]");
            fail_if(burst.per_pixel && emitter_.shape.type != ShapeType::mask, Problem::missing_key,
                    key_path("bursts", i) + ".per_pixel", R"(needs shape = { type = "mask", image = ... })");
            warn_if(burst.per_pixel && burst.even, key_path("bursts", i) + ".even", "does nothing beside `per_pixel`");
            warn_if(!burst.waits && burst.every && burst.every->base.numbers.size() > 1,
                    key_path("bursts", i) + ".every",
                    "one wait is drawn, and then repeated evenly; add `waits = \"random\"` to draw each afresh, or "
                    "`waits = \"equal\"` if that is what you mean");
        }
        warn_if(!is_zero(emitter_.pause) && !emitter_.loop, "pause", "does nothing without `loop`");
        warn_if(emitter_.when_full != WhenFull::drop && !emitter_.max_particles, "when_full",
                "does nothing without `max_particles`");
        warn_if(emitter_.irregularity != 0 && is_zero(emitter_.rate), "irregularity", "does nothing without a `rate`");
        if (emitter_.duration) {
            return;
        }
        warn_if(emitter_.loop, "loop", "does nothing without a `duration`");
        const auto check = [&](FieldType type, const Field& rules, const void* member, const std::string& key) {
            bool over_emitter = false;
            if (type == FieldType::value && takes_curves(rules.when)) {
                const std::optional<Curve>& curve = static_cast<const Value*>(member)->curve;
                over_emitter = curve && curve->over_formula.empty() &&
                               (curve->over == Over::emitter || rules.when == When::emission);
            } else if (type == FieldType::color) {
                const std::vector<Ramp>& ramps = static_cast<const ColorValue*>(member)->ramps;
                over_emitter = std::any_of(ramps.begin(), ramps.end(), [](const Ramp& ramp) {
                    return ramp.over == Over::emitter && ramp.over_formula.empty();
                });
            }
            fail_if(over_emitter, Problem::missing_key, key,
                    "this runs over the emitter's `duration`, which is not set");
        };
        for_each_setting(emitter_fields(), &emitter_, "", check);
    }

    void check_per_cycle() {
        if (emitter_.per_cycle.empty() || emitter_.per_cycle.size() > limits::list_entries) {
            return;
        }
        std::vector<std::string> keys = {"direction"}; // It is random even when unset.
        for_each_setting(emitter_fields(), &emitter_, "",
                         [&](FieldType type, const Field&, const void*, const std::string& key) {
                             if (type == FieldType::value || type == FieldType::color || key == "shape") {
                                 keys.push_back(key);
                             }
                         });
        for (const std::string& name : emitter_.per_cycle) {
            if (std::none_of(keys.begin(), keys.end(), [&](const std::string& key) { return is_within(key, name); })) {
                const std::vector<std::string_view> known(keys.begin(), keys.end());
                fail_if(true, Problem::unknown_name, "per_cycle",
                        in_quotes(name) + " is no key of this emitter that can be random" +
                            (closest(name, known).empty() ? "" : suggest(name, known)));
            }
        }
    }

    void check_shape() {
        const ShapeDef& shape = emitter_.shape;
        const auto degenerate_if = [&](bool is_so, std::string_view key, std::string_view message) {
            fail_if(is_so, Problem::out_of_range, key, message);
        };
        const auto is_first = [&](const PointDef& point) {
            return point.x == shape.points[0].x && point.y == shape.points[0].y;
        };
        const auto are_one = [](const Value& a, const Value& b) { return constant(a) && constant(a) == constant(b); };
        switch (shape.type) {
        case ShapeType::point: break;
        case ShapeType::disc:
            degenerate_if(constant(shape.radius) > 0.0 && constant(shape.inner_radius) >= constant(shape.radius),
                          "shape.inner_radius", "must be less than `radius`, or nothing is left of the disc");
            [[fallthrough]];
        case ShapeType::ring:
        case ShapeType::arc:
            degenerate_if(is_zero(shape.radius), "shape.radius", "must be more than 0; for a point, leave `shape` out");
            break;
        case ShapeType::box:
            degenerate_if(is_zero(shape.width) && is_zero(shape.height), "shape",
                          "a box needs a `width` or a `height` of more than 0");
            break;
        case ShapeType::ellipse:
            degenerate_if(is_zero(shape.width) || is_zero(shape.height), "shape",
                          "an ellipse needs a `width` and a `height` of more than 0");
            break;
        case ShapeType::line:
            degenerate_if(are_one(shape.from.x, shape.to.x) && are_one(shape.from.y, shape.to.y), "shape",
                          "this line has no length: `from` and `to` are the same point");
            break;
        case ShapeType::polyline:
            degenerate_if(std::all_of(shape.points.begin(), shape.points.end(), is_first), "shape.points",
                          "this polyline has no length: it needs two different points");
            break;
        case ShapeType::points: degenerate_if(shape.points.empty(), "shape.points", "the list is empty"); break;
        case ShapeType::mask:
            fail_if(shape.image.empty(), Problem::missing_key, "shape.image", "must name an image");
            break;
        }
    }

    void check_motion() {
        warn_if(!is_zero(emitter_.spread) && !emitter_.direction && !emitter_.outward, "spread",
                "does nothing without a `direction`, which is every way by default");
        warn_if(emitter_.outward && is_zero(emitter_.speed) && emitter_.align != Align::launch, "outward",
                "does nothing without a `speed`");
        warn_if(emitter_.direction && !emitter_.outward && emitter_.like.empty() && is_zero(emitter_.speed) &&
                    emitter_.align != Align::launch,
                "direction", "does nothing without a `speed`");
        warn_if(!is_zero(emitter_.inherit_velocity) && emitter_.space == Space::local && !has_parent(),
                "inherit_velocity", "does nothing here: local particles already move with their instance");
        const bool acts_about_center = !is_zero(emitter_.radial_acceleration) ||
                                       !is_zero(emitter_.tangential_acceleration) ||
                                       (!emitter_.orbit.radius && !is_zero(emitter_.orbit.angular_speed));
        warn_if(acts_about_center && emitter_.center == Center::birth && emitter_.shape.type == ShapeType::point &&
                    stands_still(),
                !is_zero(emitter_.orbit.angular_speed)   ? "orbit"
                : !is_zero(emitter_.radial_acceleration) ? "radial_acceleration"
                                                         : "tangential_acceleration",
                "does nothing to particles that stay on their `center`; give them a `shape`, a `speed` or an "
                "`orbit.radius`");
        warn_if(!is_zero(emitter_.linear_acceleration) && !acts_about_center && stands_still(), "linear_acceleration",
                "does nothing without a `speed` to add to");
        warn_if(!emitter_.orbit.radius && emitter_.orbit.phase != OrbitDef().phase, "orbit.phase",
                "does nothing without a `radius`");
        warn_if(!emitter_.orbit.radius && emitter_.orbit.scale != OrbitDef().scale, "orbit.scale",
                "does nothing without a `radius`");
        for (std::size_t i = 0; i < emitter_.forces.size(); ++i) {
            warn_if(!emitter_.forces[i].radius && emitter_.forces[i].falloff != Falloff::linear,
                    key_path("forces", i) + ".falloff", "does nothing without a `radius`");
        }
        warn_if(emitter_.collision && emitter_.collision->fallback_floor && !emitter_.collision->floor,
                "collision.fallback_floor", "does nothing without a `floor`");
        warn_if((emitter_.collision || interacts(emitter_)) && emitter_.parallax != Value(1), "parallax",
                "particles collide where they are in the world, which is not where parallax shows them");
    }

    void check_beam() {
        if (!emitter_.beam) {
            return;
        }
        const auto refuse = [&](bool is_set, std::string_view key) {
            fail_if(
                is_set, Problem::unsupported, key,
                "cannot go with `beam`, which places the particles by its `along` and `across`; for sparks that fly "
                "off it, give it a `spawn`");
        };
        const EmitterDef usual;
        const EmitterDef& e = emitter_;
        refuse(e.offset != usual.offset, "offset");
        refuse(e.shape != usual.shape, "shape");
        refuse(e.speed != usual.speed, "speed");
        refuse(e.gravity != usual.gravity, "gravity");
        refuse(e.drift != usual.drift, "drift");
        refuse(e.wind != usual.wind, "wind");
        refuse(e.jitter != usual.jitter, "jitter");
        refuse(e.wobble != usual.wobble, "wobble");
        refuse(e.turbulence != usual.turbulence, "turbulence");
        refuse(e.orbit != usual.orbit, "orbit");
        refuse(!e.forces.empty(), "forces");
        refuse(e.homing.has_value(), "homing");
        refuse(e.collision.has_value(), "collision");
        refuse(e.wrap != usual.wrap, "wrap");
        fail_if(e.blade.has_value(), Problem::unsupported, "blade",
                "cannot go with `beam`; give each an emitter of its own");
    }

    void check_triggers() {
        const auto absorbs = [](const ForceDef& force) { return force.absorb.has_value(); };
        const bool can_arrive = emitter_.homing || std::any_of(emitter_.forces.begin(), emitter_.forces.end(), absorbs);
        const auto check = [&](bool on_hit, bool on_arrival, const std::string& key) {
            warn_if(on_hit && !emitter_.collision && !interacts(emitter_), key,
                    "there are no hits without `collision`");
            warn_if(on_arrival && !can_arrive, key, "there are no arrivals without `homing`, or a force's `absorb`");
        };
        check(emitter_.events.hit, emitter_.events.arrival, "events");
        for (std::size_t i = 0; i < limits::listed(emitter_.spawn); ++i) {
            const SpawnDef& spawn = emitter_.spawn[i];
            check(spawn.on == Trigger::hit, spawn.on == Trigger::arrival, key_path("spawn", i) + ".on");
            if (!report.full() && !find_emitter(def_, spawn.emitter)) {
                fail_if(true, Problem::unknown_name, key_path("spawn", i) + ".emitter",
                        "unknown sub-emitter " + with_suggestion(spawn.emitter));
            }
        }
        const auto emits_one = [](const SpawnDef& spawn) {
            return spawn.on != Trigger::path && spawn.count == Value(1);
        };
        warn_if(!emitter_.bursts.empty() && emitter_.spawn.empty() && has_parent(emits_one), "bursts",
                "these fire at the instance, not at each parent; for that, give the parent's `spawn` a `count`");
        warn_if(emitter_.inherit_color && !has_parent(), "inherit_color",
                "does nothing, because no emitter's `spawn` names this one");
    }

private:
    std::string with_suggestion(const std::string& unknown_emitter) const {
        std::vector<std::string> names;
        for (std::size_t e = 0; e < limits::listed(def_.emitters); ++e) {
            names.push_back(emitter_name(def_, e));
        }
        return in_quotes(unknown_emitter) +
               suggest(unknown_emitter, std::vector<std::string_view>(names.begin(), names.end()));
    }

    bool has_parent(const std::function<bool(const SpawnDef&)>& that = nullptr) const {
        const auto leads_here = [&](const SpawnDef& spawn) { return spawn.emitter == name_ && (!that || that(spawn)); };
        return std::any_of(def_.emitters.begin(), def_.emitters.end(), [&](const EmitterDef& other) {
            return std::any_of(other.spawn.begin(), other.spawn.end(), leads_here);
        });
    }

    // It has births of its own, and nothing sets them moving.
    bool stands_still() const {
        const EmitterDef& e = emitter_;
        return (!is_zero(e.rate) || !e.bursts.empty()) && is_zero(e.speed) && is_zero(e.inherit_velocity) &&
               e.gravity == VectorValue() && e.drift == VectorValue() && is_zero(e.wind) && is_zero(e.jitter) &&
               e.wobble == WobbleDef() && is_zero(e.turbulence.speed) && !e.orbit.radius && e.forces.empty() &&
               !e.homing && e.motion.empty() && e.update.empty() && !interacts(e);
    }

    const EffectDef& def_;
    const EmitterDef& emitter_;
    std::size_t index_;
    std::string name_;
};

} // namespace

void check_combinations(const EffectDef& def, std::size_t index, Report& report) {
    Checker checker(def, index, report);
    checker.check_like();
    checker.check_timing();
    checker.check_per_cycle();
    checker.check_shape();
    checker.check_motion();
    checker.check_beam();
    checker.check_triggers();
}

} // namespace motes::detail
