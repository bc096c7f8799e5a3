#include "effect/validate.hpp"

#include "base/exact.hpp"
#include "effect/combinations.hpp"
#include "effect/easing.hpp"
#include "effect/emitter_fields.hpp"
#include "effect/emitter_names.hpp"
#include "effect/fields.hpp"
#include "effect/formula_rules.hpp"
#include "effect/interaction_rules.hpp"
#include "effect/look_rules.hpp"
#include "effect/params.hpp"

#include <algorithm>
#include <set>

namespace motes::detail {
namespace {

struct Interval {
    double low = 0;
    double high = 0;

    static Interval of(std::initializer_list<double> numbers) { return {std::min(numbers), std::max(numbers)}; }
    Interval with(Interval other) const { return of({low, high, other.low, other.high}); }
    Interval plus(Interval other) const { return {low + other.low, high + other.high}; }
    Interval times(Interval other) const {
        return of({low * other.low, low * other.high, high * other.low, high * other.high});
    }
};

bool is_identifier(std::string_view name) {
    const auto is_allowed = [](char c) { return is_plain_name_character(c) || static_cast<unsigned char>(c) >= 0x80; };
    return !name.empty() && std::all_of(name.begin(), name.end(), is_allowed);
}

class Validator {
public:
    Validator(const EffectDef& def, Report& report) : def_(def), report_(report) {}

    std::size_t run() {
        if (def_.emitters.empty() && def_.includes.empty()) {
            report_.error(Problem::missing_key, "", "an effect needs at least one [[emitter]]");
        }
        if (def_.params.size() > limits::params) {
            report_.error(Problem::too_large, "params", "more than " + std::to_string(limits::params) + " parameters");
            return 0;
        }
        for_each_setting(effect_fields(), &def_, "",
                         [&](FieldType type, const Field& rules, const void* member, const std::string& key) {
                             key_ = key;
                             check_setting(type, rules, member);
                         });
        std::set<std::string> names;
        for (std::size_t i = 0; i < limits::listed(def_.emitters); ++i) {
            const std::string path = key_path("emitter", i);
            if (!names.insert(emitter_name(def_, i)).second) {
                report_.error(Problem::duplicate_name, key_path(path, "name"),
                              "another emitter is already called " + in_quotes(emitter_name(def_, i)));
            }
            check_combinations(def_, i, report_);
            check_interaction(def_, i, report_);
        }
        for (std::size_t i = 0; i < limits::listed(def_.preview.colliders); ++i) {
            const PreviewCollider& collider = def_.preview.colliders[i];
            Rules{key_path("preview.colliders", i), report_}.fail_if(
                collider.type == PreviewShape::chain && collider.points.size() < 2, Problem::out_of_range, "points",
                "a chain needs at least two points");
        }
        check_looks(def_, report_);
        const FormulaTally formulas = check_formulas(def_, report_);
        used_params_.insert(formulas.params.begin(), formulas.params.end());
        check_for_stray_keys();
        return formulas.terms;
    }

private:
    // A key that is added at the end of a file can land in [params].
    void check_for_stray_keys() {
        for (const Field& field : emitter_fields()) {
            if (find_param(def_.params, field.name) && !used_params_.contains(field.name)) {
                report_.warning(
                    Problem::ignored, key_path("params", field.name),
                    "nothing uses this parameter; if it is meant as a setting, it belongs under [[emitter]]");
            }
        }
    }

    // These return false, or nothing, once they have reported an error.
    bool fail(Problem problem, std::string_view message) {
        report_.error(problem, key_, message);
        return false;
    }

    void check_setting(FieldType type, const Field& rules, const void* member) {
        switch (type) {
        case FieldType::value: check_value(*static_cast<const Value*>(member), rules); break;
        case FieldType::color: check_color(*static_cast<const ColorValue*>(member)); break;
        case FieldType::ramp: check_ramp(*static_cast<const Ramp*>(member)); break;
        case FieldType::sprite: check_names(static_cast<const SpriteValue*>(member)->names, rules); break;
        case FieldType::texts: check_names(*static_cast<const std::vector<std::string>*>(member), rules); break;
        case FieldType::swatch: check_swatch(*static_cast<const Swatch*>(member)); break;
        case FieldType::real: check_range(*static_cast<const float*>(member), rules); break;
        case FieldType::whole: check_range(*static_cast<const int*>(member), rules); break;
        case FieldType::text:
            if (!rules.is_code) {
                check_text(*static_cast<const std::string*>(member));
            }
            break;
        case FieldType::sets:
            check_length(static_cast<const std::vector<SetDef>*>(member)->size(), 2 * limits::params);
            break;
        case FieldType::params: check_params(); break;
        case FieldType::palette: check_length(static_cast<const std::vector<Color>*>(member)->size()); break;
        case FieldType::choice:
            if (*static_cast<const std::uint8_t*>(member) >= rules.names.size()) {
                fail(Problem::out_of_range, "is not a member of its enum");
            }
            break;
        case FieldType::list:
            if (rules.item(member, rules.most_items) != nullptr) {
                check_length(rules.most_items + 1, rules.most_items);
            }
            break;
        case FieldType::vector:
        case FieldType::lets:
        case FieldType::boolean:
        case FieldType::table: break;
        }
    }

    bool check_length(std::size_t entries, std::size_t most = limits::list_entries) {
        return entries <= most || fail(Problem::too_large, "more than " + std::to_string(most) + " entries");
    }

    void check_text(const std::string& text) {
        if (text.size() > limits::text_bytes) {
            fail(Problem::too_large, "longer than " + std::to_string(limits::text_bytes) + " bytes");
        } else if (text.find('\0') != std::string::npos) {
            fail(Problem::syntax, "holds a null character");
        }
    }

    void check_names(const std::vector<std::string>& texts, const Field& rules) {
        if (check_length(texts.size(), rules.most_items)) {
            std::for_each(texts.begin(), texts.end(), [&](const std::string& text) { check_text(text); });
        }
    }

    bool check_finite(double number) {
        return std::isfinite(number) || fail(Problem::not_finite, "must be a finite number, not NaN or an infinity");
    }

    bool check_range(double number, double low, double high, std::string_view hint = {}) {
        if (!check_finite(number)) {
            return false;
        }
        // A float member cannot hold a limit such as 0.001 exactly, and a product of keys and scale is rounded.
        const double slack = 1e-7 * std::abs(number);
        return in_range(number, low - slack, high + slack) ||
               fail(Problem::out_of_range,
                    (number < low ? "must be at least " + number_text(low) : "must be at most " + number_text(high)) +
                        ", not " + number_text(number) + (hint.empty() ? "" : ". " + std::string(hint)));
    }

    // Too much of a share is often an amount in some unit, so the key's help goes with that.
    bool check_range(double number, const Field& rules) {
        return check_range(number, rules.min, rules.max, number > rules.max && rules.max <= 4 ? rules.help : "");
    }
    bool check_sane(double number) { return check_range(number, -limits::number, limits::number); }

    void check_params() {
        std::set<std::string_view> names;
        for (const Param& param : def_.params) {
            key_ = key_path("params", param.name);
            if (!is_identifier(param.name) || param.name.size() > limits::text_bytes) {
                fail(Problem::syntax, "a parameter's name is made of letters, digits, _ and -");
            } else if (!names.insert(param.name).second) {
                fail(Problem::duplicate_name, "is defined twice");
            } else if (const auto* number = std::get_if<double>(&param.value)) {
                check_sane(*number);
            } else if (const auto* vector = std::get_if<Vec2>(&param.value);
                       vector != nullptr && check_sane(vector->x)) {
                check_sane(vector->y);
            }
        }
    }

    // The default of a parameter, which must be of the same kind as `expected`.
    std::optional<ParamValue> find_default(const std::string& name, const ParamValue& expected) {
        used_params_.emplace(name.substr(0, name.find('.')));
        if (const auto found = find_param(def_.params, name); found && found->value.index() == expected.index()) {
            return found->value;
        }
        const std::string_view whole = std::string_view(name).substr(0, name.rfind('.'));
        const bool is_component = name.ends_with(".x") || name.ends_with(".y");
        // "$wind" for a vector stands for both components, but is one mistake.
        const std::string mistake = key_.substr(0, key_.rfind('.')) + "$" + std::string(whole);
        if (is_component && std::exchange(last_bad_vector_, mistake) == mistake) {
            return std::nullopt;
        }
        const auto found = find_param(def_.params, is_component ? whole : name);
        if (found) {
            fail(Problem::wrong_type, "the parameter " + in_quotes(whole) + " is " +
                                          std::string(kind_of(found->value)) + ", where " +
                                          std::string(kind_of(is_component ? Vec2{} : expected)) + " is needed");
        } else {
            const std::string_view missing = is_component ? whole : name;
            fail(Problem::unknown_name,
                 "unknown parameter " + in_quotes(missing) +
                     (def_.params.empty() ? "; define it under [params]" : suggest(missing, param_names(def_.params))));
        }
        return std::nullopt;
    }

    bool check_distribution(Distribution distribution, std::size_t entries) {
        switch (distribution) {
        case Distribution::fixed: return entries == 1 || fail(Problem::wrong_type, "a fixed value has one entry");
        case Distribution::between:
            return entries > 1 ? check_length(entries) : fail(Problem::wrong_type, "a range has two ends");
        case Distribution::pick:
            return entries > 0 ? check_length(entries) : fail(Problem::wrong_type, "nothing to pick");
        }
        return fail(Problem::out_of_range, "is not a member of its enum");
    }

    bool check_shares(const Choice& choice) {
        if (choice.shares.empty()) {
            return true;
        }
        if (choice.distribution != Distribution::between || choice.shares.size() != choice.numbers.size()) {
            return fail(Problem::wrong_type, "shares are only for `between`, which needs one for each entry");
        }
        std::vector<CurveKey> keys;
        for (const double share : choice.shares) {
            keys.push_back({share});
        }
        return check_times(keys, false);
    }

    // What the choice can come to while parameters have their defaults. The engine clamps a formula, so nothing is
    // said of one.
    std::optional<Interval> check_choice(const Choice& choice, bool is_angle) {
        if (!check_distribution(choice.distribution, choice.numbers.size()) || !check_shares(choice)) {
            return std::nullopt;
        }
        std::vector<double> values;
        for (const Number& number : choice.numbers) {
            const auto unit = number.param.empty() ? ParamValue(1.0) : find_default(number.param, 0.0);
            // A default that is not sane has been reported where it is defined.
            if (!unit || !is_sane_param(*unit) || !check_sane(number.value)) {
                return std::nullopt;
            }
            if (!number.formula.empty()) {
                has_formula_ = true;
                is_angle = false;
            }
            values.push_back(number.value * *std::get_if<double>(&*unit));
        }
        if (is_angle && choice.distribution == Distribution::between && values.size() == 2 && values[0] > values[1]) {
            const double around = values[1] + 360 * std::ceil((values[0] - values[1]) / 360);
            const auto written = [](double a, double b) { return "[" + number_text(a) + ", " + number_text(b) + "]"; };
            fail(Problem::ambiguous_range, written(values[0], values[1]) + " is ambiguous for an angle; write " +
                                               written(values[0], around) + " or " + written(values[1], values[0]));
            return std::nullopt;
        }
        const auto [low, high] = std::minmax_element(values.begin(), values.end());
        return Interval{*low, *high};
    }

    template <class Keys>
    bool check_times(const Keys& keys, bool stepped) {
        if (!check_length(keys.size())) {
            return false;
        }
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (!check_finite(keys[i].time)) {
                return false;
            }
            if (i > 0 && keys[i].time <= keys[i - 1].time) {
                return fail(Problem::bad_curve, "key times must rise, but " + number_text(keys[i].time) + " follows " +
                                                    number_text(keys[i - 1].time));
            }
        }
        const bool ends_well = stepped ? keys.back().time <= 1 : keys.back().time == 1;
        return (keys.front().time == 0 && ends_well) ||
               fail(Problem::bad_curve, "key times are fractions from exactly 0 to exactly 1, but these run from " +
                                            number_text(keys.front().time) + " to " + number_text(keys.back().time));
    }

    bool check_over(const Curve& curve, const Field& rules) {
        const Over over = curve.over;
        if (!curve.over_formula.empty()) {
            return true;
        }
        if (!takes_curves(rules.when)) {
            const std::string each = rules.when == When::cycle    ? "cycle"
                                     : rules.when == When::parent ? "parent"
                                                                  : "instance";
            return fail(Problem::bad_curve, "is read once for each " + each + ", so it cannot be a curve");
        }
        if (over == Over::life && rules.no_life_curve) {
            return fail(Problem::unsupported, "a curve over life is not supported for this key; with over = "
                                              "\"emitter\" it runs over the emitter's duration");
        }
        if (over == Over::life && rules.when == When::birth) {
            return fail(Problem::bad_curve, "is read only at birth, so its curve needs over = \"emitter\"");
        }
        return true;
    }

    void check_value(const Value& value, const Field& rules) {
        has_formula_ = false;
        std::optional<Interval> reach = check_choice(value.base, rules.is_angle && !value.curve);
        if (value.curve && reach) {
            const std::optional<Interval> curve = check_curve(*value.curve, rules);
            reach = curve ? std::optional(reach->times(*curve)) : std::nullopt;
        }
        if (reach && !has_formula_ && check_range(reach->low, rules)) {
            check_range(reach->high, rules);
        }
    }

    // Easings that overshoot are left out of the result: the engine clamps those.
    std::optional<Interval> check_curve(const Curve& curve, const Field& rules) {
        const std::optional<Interval> from = check_choice(curve.from, rules.is_angle);
        const std::optional<Interval> to = check_choice(curve.to, rules.is_angle);
        if (!from || !to || !check_over(curve, rules)) {
            return std::nullopt;
        }
        if (static_cast<std::size_t>(curve.easing) >= easing_names().size()) {
            fail(Problem::out_of_range, "the easing is not a member of its enum");
            return std::nullopt;
        }
        const Interval ends = from->with(curve.relative ? from->plus(*to) : *to);
        if (curve.keys.empty()) {
            return ends;
        }
        if (curve.keys.size() == 1) {
            fail(Problem::bad_curve, "a curve needs at least two keys");
            return std::nullopt;
        }
        if (!check_times(curve.keys, false)) {
            return std::nullopt;
        }
        Interval shape = {curve.keys[0].value, curve.keys[0].value};
        for (const CurveKey& key : curve.keys) {
            if (!check_sane(key.value)) {
                return std::nullopt;
            }
            has_formula_ = has_formula_ || !key.formula.empty();
            shape = shape.with({key.value, key.value});
        }
        return curve.from == Choice(0) && curve.to == Choice(1) ? shape : ends;
    }

    bool check_swatch(const Swatch& swatch) {
        if (!swatch.param.empty()) {
            return find_default(swatch.param, Color{}) &&
                   (in_range(swatch.shade, -1, 1) ||
                    fail(Problem::out_of_range, "a colour can be at most 100% lighter or darker"));
        }
        if (!swatch.index || (*swatch.index >= 0 && static_cast<std::size_t>(*swatch.index) < def_.palette.size())) {
            return true;
        }
        const std::string index = std::to_string(*swatch.index);
        return fail(
            Problem::bad_color,
            def_.palette.empty()
                ? index + " is a palette index, but the effect has no palette; add palette = \"pico8\" at the top"
                : "the palette runs from 0 to " + std::to_string(def_.palette.size() - 1) + ", and has no " + index);
    }

    bool check_ramp(const Ramp& ramp) {
        const auto is_valid = [&](const ColorKey& key) { return check_swatch(key.color); };
        return ramp.keys.empty() ? fail(Problem::bad_curve, "a ramp needs at least one colour")
                                 : check_times(ramp.keys, ramp.stepped || ramp.keys.size() == 1) &&
                                       std::all_of(ramp.keys.begin(), ramp.keys.end(), is_valid);
    }

    void check_color(const ColorValue& color) {
        const auto is_valid = [&](const Ramp& ramp) { return check_ramp(ramp); };
        if (check_distribution(color.distribution, color.ramps.size()) &&
            std::all_of(color.ramps.begin(), color.ramps.end(), is_valid) && color.per_channel &&
            color.distribution != Distribution::between) {
            fail(Problem::wrong_type, "`per_channel` is only for `between`");
        }
    }

    const EffectDef& def_;
    Report& report_;
    std::set<std::string, std::less<>> used_params_;
    std::string key_;          // The setting being checked.
    bool has_formula_ = false; // In that setting.
    std::string last_bad_vector_;
};

} // namespace

std::size_t validate(const EffectDef& def, Report& report) {
    return Validator(def, report).run();
}

} // namespace motes::detail
