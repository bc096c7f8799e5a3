#include "import/common/tidy.hpp"

#include "compile/formula_range.hpp"
#include "compile/value_compiler.hpp"
#include "effect/combinations.hpp"
#include "effect/emitter_fields.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

using detail::Field;

// Returns false if it had to change a number by more than rounding.
bool tidy_value(Value& value, const Field& rules) {
    if (!value.base.numbers[0].formula.empty()) {
        return true;
    }
    // An error in timing adds up, cycle after cycle.
    const int digits = rules.when == detail::When::cycle || rules.when == detail::When::emission ? 6 : 4;
    bool fits = true;
    const auto keep = [&](double& number, double low, double high) {
        const double kept = std::isnan(number) ? std::max(low, 0.0) : std::clamp(number, low, high);
        fits = fits && std::abs(kept - number) < 1e-3;
        number = std::clamp(rounded(kept, digits), low, high);
    };
    const auto keep_all = [&](Choice& choice, double low, double high) {
        for (Number& number : choice.numbers) {
            keep(number.value, low, high);
        }
        const auto is_first = [&](const Number& number) { return number == choice.numbers[0]; };
        if (std::all_of(choice.numbers.begin(), choice.numbers.end(), is_first)) {
            choice = choice.numbers[0].value;
        }
    };
    if (!value.curve) {
        keep_all(value.base, rules.min, rules.max);
        return fits;
    }

    Curve& curve = *value.curve;
    const bool is_plain = curve.from == Choice(0) && curve.to == Choice(1);
    const double high = value.base == Choice(1) ? rules.max : detail::limits::number;
    const double low = rules.min < 0 ? -high : 0;
    keep_all(value.base, rules.min < 0 ? -detail::limits::number : 0, detail::limits::number);
    keep_all(curve.from, low, high);
    keep_all(curve.to, curve.relative ? -high : low, high);
    for (CurveKey& key : curve.keys) {
        keep(key.value, is_plain ? low : -1000, is_plain ? high : 1000);
    }
    detail::Field unlimited = rules;
    unlimited.min = -HUGE_VAL;
    unlimited.max = HUGE_VAL;
    Value plain = value;
    plain.curve->over_formula.clear();
    const double reach = greatest(compile_plain_value(plain, unlimited), nullptr);
    if (reach > rules.max && (value.base != Choice(1) || curve.relative)) {
        fits = reach < rules.max * 1.001;
        for (Number& number : value.base.numbers) {
            number.value = rounded(number.value * rules.max / reach * 0.999, digits);
        }
    }
    return fits;
}

void tidy_numbers(EmitterDef& emitter, ImportLog& log) {
    const auto visit = [&](detail::FieldType type, const Field& rules, const void* member, const std::string& key) {
        void* const changeable = const_cast<void*>(member);
        if (type == detail::FieldType::real) {
            float& number = *static_cast<float*>(changeable);
            number = static_cast<float>(std::clamp(rounded(number, 4), rules.min, rules.max));
        } else if (type == detail::FieldType::value && !tidy_value(*static_cast<Value*>(changeable), rules)) {
            log.lose({}, fmt::format("`{}` is kept within {} to {}", key, rules.min, rules.max), Problem::out_of_range);
        }
    };
    detail::for_each_setting(detail::emitter_fields(), &emitter, "", visit);
}

// Returns false for a key that it does not know.
bool reset(EmitterDef& emitter, std::string_view key) {
    const auto reset_if = [&](std::string_view name, auto member) {
        if (key == name) {
            emitter.*member = EmitterDef().*member;
        }
        return key == name;
    };
    using E = EmitterDef;
    return reset_if("outward", &E::outward) || reset_if("orbit", &E::orbit) || reset_if("spread", &E::spread) ||
           reset_if("radial_acceleration", &E::radial_acceleration) || reset_if("irregularity", &E::irregularity) ||
           reset_if("tangential_acceleration", &E::tangential_acceleration) ||
           reset_if("linear_acceleration", &E::linear_acceleration) ||
           reset_if("inherit_velocity", &E::inherit_velocity);
}

void tidy_shape(ShapeDef& shape) {
    const auto is_zero = [](const Value& value) { return value == Value(0); };
    const auto is_first = [&](const PointDef& it) { return it.x == shape.points[0].x && it.y == shape.points[0].y; };
    if (shape.type == ShapeType::disc && !is_zero(shape.inner_radius) &&
        shape.inner_radius.base.numbers[0].value >= shape.radius.base.numbers[0].value) {
        shape = {.type = ShapeType::ring, .radius = shape.radius};
    }
    if (shape.type == ShapeType::polyline && std::all_of(shape.points.begin(), shape.points.end(), is_first)) {
        shape.type = ShapeType::points;
    }
    const bool is_round = shape.type == ShapeType::ring || shape.type == ShapeType::disc;
    if ((is_round && is_zero(shape.radius)) || (shape.type == ShapeType::points && shape.points.empty()) ||
        (shape.type == ShapeType::box && is_zero(shape.width) && is_zero(shape.height)) ||
        (shape.type == ShapeType::ellipse && (is_zero(shape.width) || is_zero(shape.height))) ||
        (shape.type == ShapeType::line && shape.from == shape.to)) {
        shape = {};
    }
}

bool has_curves(const EmitterDef& emitter) {
    bool found = std::any_of(emitter.color.ramps.begin(), emitter.color.ramps.end(),
                             [](const Ramp& it) { return it.keys.size() > 1; });
    detail::for_each_setting(detail::emitter_fields(), &emitter, "",
                             [&](detail::FieldType type, const Field&, const void* member, const std::string&) {
                                 found = found ||
                                         (type == detail::FieldType::value && static_cast<const Value*>(member)->curve);
                             });
    return found || emitter.flipbook != FlipbookDef();
}

// Keeps the keys that are in fact random.
void tidy_per_cycle(EmitterDef& emitter) {
    std::vector<std::string> random;
    const auto visit = [&](detail::FieldType type, const Field&, const void* member, const std::string& key) {
        const auto* const value = type == detail::FieldType::value ? static_cast<const Value*>(member) : nullptr;
        const auto varies = [](const Choice& choice) { return choice.distribution != Distribution::fixed; };
        if ((value != nullptr &&
             (varies(value->base) || (value->curve && (varies(value->curve->from) || varies(value->curve->to))))) ||
            (key == "color" && emitter.color.ramps.size() > 1) || (key == "spread" && emitter.spread != Value(0)) ||
            (key == "shape" && emitter.shape.type != ShapeType::point)) {
            random.push_back(key == "orbit.phase" ? "" : key);
        }
    };
    detail::for_each_setting(detail::emitter_fields(), &emitter, "", visit);
    std::erase_if(emitter.per_cycle, [&](const std::string& name) {
        return std::none_of(random.begin(), random.end(),
                            [&](const std::string& key) { return detail::is_within(key, name); });
    });
}

} // namespace

void tidy(EffectDef& def, ImportLog& log) {
    for (EmitterDef& emitter : def.emitters) {
        log.subject = def.emitters.size() > 1 ? emitter.name : "";
        tidy_numbers(emitter, log);
        emitter.streak = EmitterDef().streak; // A default, which rounding would change.
        tidy_shape(emitter.shape);
        tidy_per_cycle(emitter);
        emitter.curve_time = has_curves(emitter) ? emitter.curve_time : std::nullopt;
        const bool goes_every_way = emitter.spread == Value(360) && emitter.per_cycle.empty() && !emitter.outward &&
                                    emitter.direction && !emitter.direction->curve &&
                                    emitter.direction->base.distribution == Distribution::fixed;
        if (goes_every_way || (emitter.speed == Value(0) && emitter.align != Align::launch)) {
            emitter.direction.reset();
            emitter.spread = 0;
        }
    }
    log.subject = "";
    for (bool changed = true; changed;) {
        changed = false;
        for (EmitterDef& emitter : def.emitters) {
            detail::Report report;
            detail::check_combinations(def, static_cast<std::size_t>(&emitter - def.emitters.data()), report);
            for (const Diagnostic& found : report.diagnostics()) {
                changed =
                    (found.problem == Problem::ignored && reset(emitter, found.key.substr(found.key.find('.') + 1))) ||
                    changed;
            }
        }
    }
}

} // namespace motes::importing
