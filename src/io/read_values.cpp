#include "io/read_values.hpp"

#include "base/exact.hpp"
#include "compile/value_compiler.hpp"
#include "effect/easing.hpp"
#include "effect/formula_rules.hpp"
#include "effect/sprites/soft_shapes.hpp"
#include "io/read_params.hpp"
#include "io/synonyms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

using Names = std::string_view;
constexpr std::array<Names, 8> value_keys = {"pick", "between", "curve", "from", "to", "by", "scale", "over"};
constexpr std::array<Names, 6> color_keys = {"gradient", "steps", "between", "pick", "over", "per_channel"};
constexpr std::array<Names, 3> ramp_keys = {"gradient", "steps", "over"};

std::string describe(const toml::node& node) {
    if (const auto* text = node.as_string()) {
        return "the text " + in_quotes(text->get());
    }
    return node.is_number()    ? "a number"
           : node.is_boolean() ? (node.value_or(false) ? "true" : "false")
           : node.is_array()   ? "a list"
           : node.is_table()   ? "a table"
                               : "a date or time";
}

Diagnostic placed(Diagnostic diagnostic, const toml::source_region& where) {
    diagnostic.line = static_cast<int>(where.begin.line);
    diagnostic.column = static_cast<int>(where.begin.column);
    return diagnostic;
}

bool is_formula(const toml::node& node) {
    const std::string_view text = trimmed(node.value_or(std::string_view()));
    return !text.empty() && !parse_color(text);
}

// As in "10-20".
bool looks_like_range(std::string_view text) {
    const std::optional<double> low = take_number(text);
    const std::optional<double> minus_high = text.starts_with('-') ? take_number(text) : std::nullopt;
    return low && minus_high && text.empty() && *low < -*minus_high;
}

// Of a curve, or of `between`.
struct Entry {
    double share;
    Number number;
};

// Reads every entry, so that each can report its own error.
template <class T, class Read>
std::optional<std::vector<T>> read_all(const toml::array& list, const Read& read) {
    std::vector<T> entries;
    for (const toml::node& node : list) {
        if (std::optional<T> entry = read(node)) {
            entries.push_back(std::move(*entry));
        }
    }
    return entries.size() == list.size() ? std::optional(std::move(entries)) : std::nullopt;
}

} // namespace

bool is_quoted_number(const toml::node& node) {
    const std::string text = node.value_or(std::string());
    return !text.empty() && text.find_first_not_of("0123456789.-") == std::string::npos;
}

bool is_param(const toml::node& node) {
    return mentions_param(node.value_or(std::string_view()));
}

std::nullopt_t SettingReader::fail(const toml::source_region& where, Problem problem, std::string_view message) {
    report_.add(placed(about_key(key_, problem, message), where));
    return std::nullopt;
}

void SettingReader::warn(const toml::node& node, Problem problem, std::string_view message) {
    report_.add(placed(about_key(key_, problem, message, Severity::warning), node.source()));
}

std::nullopt_t SettingReader::expected(const toml::node& node, std::string_view what) {
    return fail(node.source(), Problem::wrong_type, fmt::format("expected {}, not {}", what, describe(node)));
}

bool SettingReader::has_only(const toml::table& table, std::span<const std::string_view> names) {
    bool all_known = true;
    for (const auto& [key, node] : table) {
        if (std::find(names.begin(), names.end(), key.str()) == names.end() && !report_.full()) {
            all_known = false;
            fail(key.source(), Problem::unknown_key,
                 "unknown key " + in_quotes(key.str()) + suggest_ours(key.str(), names));
        }
    }
    return all_known && !report_.full();
}

std::string SettingReader::formula_text(const toml::node& node, const std::string& path) {
    const std::string& text = node.as_string()->get();
    const auto place_of = [](const toml::source_position& at) {
        return Place{static_cast<int>(at.line), static_cast<int>(at.column)};
    };
    if (text.size() <= limits::formula_bytes) {
        context_->places.formulas[std::string(key_) + path] =
            line_starts(text, place_of(node.source().begin), place_of(node.source().end));
    }
    return text;
}

std::optional<double> SettingReader::constant_formula(const toml::node& node) {
    const std::string text = formula_text(node);
    Report own;
    check_constant_formula(text, context_->params, key_, own);
    for (Diagnostic& error : own.diagnostics()) {
        context_->places.locate(error);
        report_.add(std::move(error));
    }
    const Field unlimited = {.name = {}, .member = {}, .min = -HUGE_VAL, .max = HUGE_VAL};
    return own.failed() ? std::nullopt : std::optional(compile_plain_value(formula(text), unlimited).term.constant);
}

std::optional<double> SettingReader::number(const toml::node& node, std::string_view what) {
    const std::optional<double> worked_out = context_ != nullptr && is_formula(node) ? constant_formula(node) : 0;
    if (!worked_out) {
        return std::nullopt;
    }
    if (!node.is_number() && (context_ == nullptr || !is_formula(node))) {
        return is_quoted_number(node) ? fail(node.source(), Problem::wrong_type, "write the number without quotes")
                                      : expected(node, what);
    }
    const double value = node.is_string()    ? *worked_out
                         : node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                             : node.as_floating_point()->get();
    if (!std::isfinite(value)) {
        return fail(
            node.source(), Problem::not_finite,
            std::string("must be a finite number, not NaN or an infinity") +
                (key_.ends_with(".life") ? "; to last until it is stopped, give it 1e6 and dies_on_stop = true" : ""));
    }
    if (!is_sane(value)) {
        return fail(node.source(), Problem::out_of_range,
                    fmt::format("{} is too large: no number can be more than {} from 0", number_text(value),
                                number_text(limits::number)));
    }
    return value + 0.0; // Turns -0 into 0.
}

std::optional<int> SettingReader::whole(const toml::node& node) {
    const std::optional<double> value = number(node, "a whole number");
    if (value && *value != std::floor(*value)) {
        return fail(node.source(), Problem::wrong_type, "expected a whole number, not " + number_text(*value));
    }
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::optional<std::size_t> SettingReader::choice(const toml::node& node, std::span<const std::string_view> names) {
    if (!node.is_string()) {
        return expected(node, "a name such as " + in_quotes(names[0]));
    }
    const std::string& text = node.as_string()->get();
    const auto found =
        std::find_if(names.begin(), names.end(), [&](Names name) { return equal_ignoring_case(name, text); });
    if (found == names.end()) {
        const bool is_sprite =
            key_.ends_with(".draw") && std::count(soft_shape_names().begin(), soft_shape_names().end(), text) > 0;
        return fail(
            node.source(), Problem::unknown_name,
            "unknown name " + in_quotes(text) +
                (is_sprite ? R"(; write draw = "sprite" and sprite = )" + in_quotes(text) : suggest_ours(text, names)));
    }
    return found - names.begin();
}

std::optional<Number> SettingReader::term(const toml::node& node, const std::string& path) {
    if (!is_formula(node)) {
        return number(node, "a number or a formula");
    }
    const std::string& text = node.as_string()->get();
    if (std::optional<Number> read = read_number(text, context_->params)) {
        return read;
    }
    if (looks_like_range(text)) {
        warn(node, Problem::ambiguous_range,
             in_quotes(text) + " is a subtraction; a range is written [low, high], without quotes");
    }
    return formula(formula_text(node, path));
}

std::optional<VectorValue> SettingReader::vector_param(const toml::node& node) {
    std::optional<Number> x = read_number(node.as_string()->get(), context_->params);
    if (!x || x->param.empty()) {
        return expected(node, R"(a vector, as in { x = "2 * t", y = 0 }; or a parameter, alone or times one number)");
    }
    Number y = *x;
    x->param += ".x";
    y.param += ".y";
    return VectorValue{*x, y};
}

std::optional<Choice> SettingReader::chance(const toml::node& node, bool is_angle, const std::string& path) {
    std::size_t index = 0;
    const auto read_term = [&](const toml::node& entry) { return term(entry, key_path(path, index++)); };
    if (const toml::array* list = node.as_array()) {
        if (list->size() != 2) {
            return fail(node.source(), Problem::wrong_type,
                        "a range is [low, high]; for a list write { pick = [...] } or { curve = [...] }");
        }
        auto ends = read_all<Number>(*list, read_term);
        const auto is_constant = [](const Number& end) { return end.param.empty() && end.formula.empty(); };
        if (ends && !is_angle && std::all_of(ends->begin(), ends->end(), is_constant) &&
            (*ends)[0].value > (*ends)[1].value) {
            std::swap((*ends)[0], (*ends)[1]);
        }
        return ends ? std::optional(Choice(Distribution::between, *ends)) : std::nullopt;
    }
    if (const toml::table* table = node.as_table()) {
        if (table->size() == 1 && table->contains("between")) {
            return between(*table->get("between"), path);
        }
        const toml::node* options = table->get("pick");
        if (options == nullptr || table->size() > 1) {
            return fail(node.source(), Problem::wrong_type,
                        "expected { pick = [...] } or { between = [...] }, with no other key");
        }
        if (!options->is_array()) {
            return expected(*options, "a list to pick from");
        }
        const auto numbers = read_all<Number>(*options->as_array(), read_term);
        return numbers ? std::optional(pick(*numbers)) : std::nullopt;
    }
    const std::optional<Number> only = term(node, path);
    return only ? std::optional(Choice(Distribution::fixed, {*only})) : std::nullopt;
}

template <class KeyType, class ReadValue>
std::optional<std::vector<KeyType>> SettingReader::keys(const toml::node& node, bool stepped,
                                                        const ReadValue& read_value) {
    const toml::array* list = node.as_array();
    if (list == nullptr || list->empty()) {
        return list == nullptr ? expected(node, "a list of keys")
                               : fail(node.source(), Problem::bad_curve, "there are no keys");
    }
    const bool is_timed = list->front().is_array();
    const auto intervals = static_cast<double>(std::max<std::size_t>(1, list->size() - (stepped ? 0 : 1)));
    double index = 0;
    return read_all<KeyType>(*list, [&](const toml::node& entry) -> std::optional<KeyType> {
        const toml::array* pair = entry.as_array();
        if (is_timed ? pair == nullptr || pair->size() != 2 || pair->back().is_array() : pair != nullptr) {
            return fail(entry.source(), Problem::bad_curve,
                        "keys are all plain values or all [time, value] pairs, and never ranges");
        }
        const std::optional<double> time = is_timed ? number(pair->front(), "a time") : index++ / intervals;
        const auto value = read_value(is_timed ? pair->back() : entry);
        return time && value ? std::optional(KeyType{*time, *value}) : std::nullopt;
    });
}

std::optional<Choice> SettingReader::between(const toml::node& node, const std::string& path) {
    std::size_t index = 0;
    const auto entries =
        keys<Entry>(node, false, [&](const toml::node& entry) { return term(entry, key_path(path, index++)); });
    if (!entries) {
        return std::nullopt;
    }
    Choice choice(Distribution::between, {});
    for (const Entry& entry : *entries) {
        choice.numbers.push_back(entry.number);
        choice.shares.push_back(entry.share);
    }
    if (!node.as_array()->front().is_array()) {
        choice.shares.clear();
    }
    return choice;
}

bool SettingReader::read_shape(const toml::node& node, Curve& curve) {
    if (node.is_string()) {
        const std::optional<std::size_t> easing = choice(node, easing_names());
        curve.easing = static_cast<Easing>(easing.value_or(0));
        return easing.has_value();
    }
    std::size_t index = 0;
    const auto points = keys<Entry>(node, false, [&](const toml::node& entry) {
        const std::string path = key_path(".curve", index++);
        return is_param(entry) ? formula(formula_text(entry, path)) : term(entry, path);
    });
    for (const auto& [time, number] : points.value_or(std::vector<Entry>())) {
        curve.keys.push_back({time, number.formula.empty() ? number.value : 0, number.formula});
    }
    return points.has_value();
}

template <class CurveOrRamp>
bool SettingReader::read_over(const toml::table& table, const std::string& path, CurveOrRamp& read) {
    const toml::node* const node = table.get("over");
    if (node == nullptr) {
        return true;
    }
    if (!is_formula(*node)) {
        expected(*node, R"("life", "emitter" or a formula in quotes)");
        return false;
    }
    const std::string_view word = trimmed(node->as_string()->get());
    read.over = equal_ignoring_case(word, "emitter") ? Over::emitter : Over::life;
    if (read.over == Over::life && !equal_ignoring_case(word, "life")) {
        read.over_formula = formula_text(*node, path + ".over");
    }
    return true;
}

std::optional<Value> SettingReader::curve_value(const toml::table& table, const Field& rules) {
    const toml::node* shape = table.get("curve");
    const bool relative = table.contains("by");
    if (relative && table.contains("to")) {
        return fail(table.source(), Problem::wrong_type, "takes `to` or `by`, but not both");
    }
    if (table.contains("from") != (relative || table.contains("to")) || (shape == nullptr && !table.contains("from"))) {
        return fail(table.source(), Problem::missing_key, "expected `pick`, `curve`, or both `from` and `to`");
    }
    const auto part = [&](std::string_view name, double fallback, bool is_angle) {
        return table.contains(name) ? chance(*table.get(name), is_angle, "." + std::string(name)) : Choice(fallback);
    };
    Curve curve;
    const bool has_shape = shape == nullptr || read_shape(*shape, curve);
    const std::optional<Choice> from = part("from", 0, rules.is_angle);
    const std::optional<Choice> to = part(relative ? "by" : "to", 1, rules.is_angle);
    const std::optional<Choice> scale = part("scale", 1, false);
    if (!read_over(table, "", curve) || !has_shape || !from || !to || !scale) {
        return std::nullopt;
    }
    if (rules.when == When::emission && table.contains("over") && curve.over == Over::life &&
        curve.over_formula.empty()) {
        return fail(table.get("over")->source(), Problem::bad_curve, "can only run over the emitter's duration");
    }
    curve.from = *from;
    curve.to = *to;
    curve.relative = relative;
    return Value(curve, *scale);
}

std::optional<Value> SettingReader::value(const toml::node& node, const Field& rules) {
    const toml::table* table = node.as_table();
    if (table != nullptr && (table->contains("min") || table->contains("max"))) {
        return fail(node.source(), Problem::unknown_key, "a range is written [low, high]");
    }
    if (table != nullptr && (table->contains("x") || table->contains("y"))) {
        return fail(node.source(), Problem::wrong_type, "is one number, not a vector");
    }
    if (table != nullptr && !has_only(*table, value_keys)) {
        return std::nullopt;
    }
    if (table != nullptr && !table->contains("pick") && !table->contains("between")) {
        return curve_value(*table, rules);
    }
    const std::optional<Choice> base = chance(node, rules.is_angle, "");
    return base ? std::optional(Value(*base)) : std::nullopt;
}

std::optional<Color> SettingReader::hex_color(const toml::node& node) {
    if (!node.is_string()) {
        return expected(node, "a colour such as \"#ff8000\"");
    }
    const std::string& text = node.as_string()->get();
    if (const std::optional<Color> color = parse_color(text)) {
        return color;
    }
    return fail(node.source(), Problem::bad_color,
                in_quotes(text) + " is not a colour; " +
                    (parse_color("#" + text) ? "did you mean " + in_quotes("#" + text) + "?"
                                             : R"(write "#rgb", "#rrggbb" or "#rrggbbaa")"));
}

std::optional<Swatch> SettingReader::swatch(const toml::node& node) {
    if (is_param(node)) {
        const std::optional<Swatch> read = read_color_param(node.as_string()->get());
        return read
                   ? read
                   : expected(
                         node,
                         R"(a parameter, alone or lighter or darker, as in "$color + 40%" or "$color - 40%"; for a colour that follows a formula, write { gradient = [...], over = "..." })");
    }
    if (node.is_number()) {
        return whole(node);
    }
    if (node.is_array()) {
        return fail(
            node.source(), Problem::bad_color,
            "a bare list is not a colour; write { gradient = [...] }, { steps = [...] }, { between = [a, b] } or "
            "{ pick = [...] }");
    }
    return hex_color(node);
}

std::optional<Ramp> SettingReader::ramp(const toml::node& node, const std::string& path) {
    const toml::table* table = node.as_table();
    if (table == nullptr) {
        const std::optional<Swatch> only = swatch(node);
        return only ? std::optional(Ramp{.keys = {{0, *only}}}) : std::nullopt;
    }
    if (!has_only(*table, ramp_keys)) {
        return std::nullopt;
    }
    const bool stepped = table->contains("steps");
    if (stepped == table->contains("gradient")) {
        return fail(node.source(), Problem::missing_key, "expected one of `gradient`, `steps`, `between` and `pick`");
    }
    const auto points = keys<ColorKey>(*table->get(stepped ? "steps" : "gradient"), stepped,
                                       [&](const toml::node& entry) { return swatch(entry); });
    Ramp read = {points.value_or(std::vector<ColorKey>()), stepped};
    return read_over(*table, path, read) && points ? std::optional(std::move(read)) : std::nullopt;
}

std::optional<ColorValue> SettingReader::color(const toml::node& node) {
    const toml::table* table = node.as_table();
    if (table != nullptr && (table->contains("from") || table->contains("curve"))) {
        return fail(node.source(), Problem::unknown_key, "a colour that changes is written { gradient = [...] }");
    }
    if (table != nullptr && !has_only(*table, color_keys)) {
        return std::nullopt;
    }
    const toml::node* const per_channel = table != nullptr ? table->get("per_channel") : nullptr;
    if (per_channel != nullptr && !table->contains("between")) {
        return fail(per_channel->source(), Problem::wrong_type, "`per_channel` is only for `between`");
    }
    if (table == nullptr || (!table->contains("pick") && !table->contains("between"))) {
        const std::optional<Ramp> only = ramp(node);
        return only ? std::optional(ColorValue(*only)) : std::nullopt;
    }
    if (table->size() > (per_channel != nullptr ? 2 : 1)) {
        return fail(node.source(), Problem::wrong_type, "`between` and `pick` take no other key beside them");
    }
    const Distribution how = table->contains("pick") ? Distribution::pick : Distribution::between;
    const toml::node& options = *table->get(how == Distribution::pick ? "pick" : "between");
    if (!options.is_array()) {
        return expected(options, "a list of colours");
    }
    std::size_t index = 0;
    const auto ramps = read_all<Ramp>(*options.as_array(),
                                      [&](const toml::node& entry) { return ramp(entry, key_path("", index++)); });
    const std::optional<bool> is_apart = per_channel != nullptr ? boolean(*per_channel) : false;
    if (!ramps || !is_apart) {
        return std::nullopt;
    }
    ColorValue color(how, *ramps);
    color.per_channel = *is_apart;
    return color;
}

std::optional<bool> SettingReader::boolean(const toml::node& node) {
    return node.is_boolean() ? node.value<bool>() : expected(node, "true or false");
}

std::optional<std::string> SettingReader::text(const toml::node& node) {
    return node.is_string() ? node.value<std::string>() : expected(node, "text in quotes");
}

std::optional<std::vector<std::string>> SettingReader::texts(const toml::node& node) {
    return node.is_array()
               ? read_all<std::string>(*node.as_array(), [&](const toml::node& entry) { return text(entry); })
               : expected(node, "a list of texts in quotes");
}

std::optional<SpriteValue> SettingReader::sprite(const toml::node& node) {
    if (node.is_string()) {
        return node.as_string()->get();
    }
    const toml::table* const table = node.as_table();
    const bool in_turn = table != nullptr && table->contains("in_turn");
    if (table == nullptr || table->size() != 1 || !(in_turn || table->contains("pick"))) {
        return fail(node.source(), Problem::wrong_type,
                    "expected a name in quotes, or { pick = [...] } or { in_turn = [...] } for one of several; a "
                    "region or a flipbook is "
                    "defined in a [[sprite]], and named here");
    }
    std::optional<std::vector<std::string>> names = texts(*table->get(in_turn ? "in_turn" : "pick"));
    if (!names || names->empty()) {
        return names ? fail(node.source(), Problem::wrong_type, "nothing to pick") : std::nullopt;
    }
    SpriteValue sprite;
    sprite.names = std::move(*names);
    sprite.in_turn = in_turn;
    return sprite;
}

} // namespace motes::detail
