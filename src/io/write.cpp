#include "io/write.hpp"

#include "effect/easing.hpp"
#include "effect/emitter_names.hpp"
#include "effect/validate.hpp"
#include "motes/io.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace motes {
namespace detail {
namespace {

using Entries = std::vector<std::string>;

constexpr std::size_t line_width = 120;

std::string inline_table(const Entries& entries) {
    return entries.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

template <class Items, class Write>
std::string list_text(const Items& items, const Write& write) {
    Entries entries;
    std::transform(items.begin(), items.end(), std::back_inserter(entries), write);
    return fmt::format("[{}]", fmt::join(entries, ", "));
}

std::string hex_text(Color color) {
    return fmt::format("\"#{:02x}{:02x}{:02x}{}\"", color.r, color.g, color.b,
                       color.a == 255 ? "" : fmt::format("{:02x}", color.a));
}

std::string term_text(const Number& number) {
    if (!number.formula.empty()) {
        // The line break ends any comment.
        const char* const end = number.formula.find('#') != std::string::npos ? "\n" : "";
        return string_literal(number.value == 1 ? number.formula
                                                : fmt::format("({}{}) * {}", number.formula, end, number.value));
    }
    if (number.param.empty()) {
        return fmt::format("{}", number.value);
    }
    return string_literal("$" + number.param + (number.value == 1 ? "" : fmt::format(" * {}", number.value)));
}

// The percentage with the fewest digits that reads back as the share. Not every share has one.
std::string percent_text(double share) {
    constexpr int most_decimals = 15;
    double power = 1;
    for (int decimals = 0; decimals < most_decimals; ++decimals, power *= 10) {
        if (const double percent = std::round(share * 100 * power) / power; percent / 100 == share) {
            return fmt::format("{:.{}f}%", percent, decimals);
        }
    }
    return fmt::format("{:.{}f}%", share * 100, most_decimals);
}

std::string swatch_text(const Swatch& swatch) {
    if (!swatch.param.empty()) {
        const std::string shade = (swatch.shade > 0 ? " + " : " - ") + percent_text(std::abs(swatch.shade));
        return string_literal("$" + swatch.param + (swatch.shade == 0 ? "" : shade));
    }
    return swatch.index ? std::to_string(*swatch.index) : hex_text(swatch.color);
}

std::string choice_text(const Choice& choice) {
    if (choice.distribution == Distribution::fixed && choice.numbers.size() == 1) {
        return term_text(choice.numbers[0]);
    }
    std::size_t index = 0;
    const std::string list = list_text(choice.numbers, [&](const Number& number) {
        return index < choice.shares.size() ? fmt::format("[{}, {}]", choice.shares[index++], term_text(number))
                                            : term_text(number);
    });
    const bool is_range =
        choice.distribution == Distribution::between && choice.numbers.size() == 2 && choice.shares.empty();
    return is_range ? list
                    : inline_table({(choice.distribution == Distribution::pick ? "pick = " : "between = ") + list});
}

template <class Keys, class Write>
std::string keys_text(const Keys& keys, bool stepped, const Write& write) {
    const auto intervals = static_cast<double>(std::max<std::size_t>(1, keys.size() - (stepped ? 0 : 1)));
    bool is_even = true;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        is_even = is_even && keys[i].time == static_cast<double>(i) / intervals;
    }
    return list_text(
        keys, [&](const auto& key) { return is_even ? write(key) : fmt::format("[{}, {}]", key.time, write(key)); });
}

void add_over(Over over, const std::string& formula, Entries& entries) {
    // By itself, the input `life` would be read as the word.
    if (!formula.empty() || over == Over::emitter) {
        const bool is_word =
            equal_ignoring_case(trimmed(formula), "life") || equal_ignoring_case(trimmed(formula), "emitter");
        entries.push_back("over = " + string_literal(formula.empty() ? "emitter"
                                                     : is_word       ? "(" + formula + ")"
                                                                     : formula));
    }
}

std::string value_text(const Value& value) {
    if (!value.curve) {
        return choice_text(value.base);
    }
    const Curve& curve = *value.curve;
    Entries entries;
    if (curve.keys.empty() || curve.from != Choice(0) || curve.to != Choice(1) || curve.relative) {
        entries = {"from = " + choice_text(curve.from), (curve.relative ? "by = " : "to = ") + choice_text(curve.to)};
    }
    const auto easing = static_cast<std::size_t>(curve.easing);
    if (!curve.keys.empty()) {
        entries.push_back("curve = " + keys_text(curve.keys, false, [](const CurveKey& key) {
                              return term_text(key.formula.empty() ? key.value : formula(key.formula));
                          }));
    } else if (curve.easing != Easing::linear && easing < easing_names().size()) {
        entries.push_back("curve = " + string_literal(easing_names()[easing]));
    }
    if (value.base != Choice(1)) {
        entries.push_back("scale = " + choice_text(value.base));
    }
    add_over(curve.over, curve.over_formula, entries);
    return inline_table(entries);
}

std::string ramp_text(const Ramp& ramp) {
    if (ramp.keys.size() == 1 && !ramp.stepped && ramp.over == Over::life && ramp.over_formula.empty()) {
        return swatch_text(ramp.keys[0].color);
    }
    Entries entries = {(ramp.stepped ? "steps = " : "gradient = ") +
                       keys_text(ramp.keys, ramp.stepped, [](const ColorKey& key) { return swatch_text(key.color); })};
    add_over(ramp.over, ramp.over_formula, entries);
    return inline_table(entries);
}

std::string color_text(const ColorValue& color) {
    if (color.distribution == Distribution::fixed && color.ramps.size() == 1) {
        return ramp_text(color.ramps[0]);
    }
    return inline_table({(color.distribution == Distribution::pick ? "pick = " : "between = ") +
                         list_text(color.ramps, ramp_text) + (color.per_channel ? ", per_channel = true" : "")});
}

std::string sprite_text(const SpriteValue& sprite) {
    return sprite.names.size() <= 1 && !sprite.in_turn
               ? string_literal(sprite.names.empty() ? "" : sprite.names[0])
               : inline_table({(sprite.in_turn ? "in_turn = " : "pick = ") + list_text(sprite.names, string_literal)});
}

std::string texts_text(const Field& field, const std::vector<std::string>& texts) {
    if (!field.is_picture || texts.empty()) {
        return list_text(texts, string_literal);
    }
    std::string rows = "[\n";
    for (const std::string& row : texts) {
        rows += "    " + string_literal(row) + ",\n";
    }
    return rows + "]";
}

std::string palette_text(const std::vector<Color>& palette) {
    for (const std::string_view name : palette_names()) {
        if (std::equal(palette.begin(), palette.end(), named_palette(name).begin(), named_palette(name).end())) {
            return string_literal(name);
        }
    }
    return list_text(palette, hex_text);
}

std::string named_entry(const std::string& name, const std::string& value) {
    const bool is_bare = !name.empty() && std::all_of(name.begin(), name.end(), is_plain_name_character);
    return (is_bare ? name : string_literal(name)) + " = " + value;
}

Entries param_entries(const std::vector<Param>& params) {
    Entries entries;
    for (const Param& param : params) {
        const auto* number = std::get_if<double>(&param.value);
        const auto* vector = std::get_if<Vec2>(&param.value);
        const auto* color = std::get_if<Color>(&param.value);
        entries.push_back(named_entry(param.name, number != nullptr ? term_text(*number)
                                                  : vector != nullptr
                                                      ? fmt::format("{{ x = {}, y = {} }}", vector->x, vector->y)
                                                      : hex_text(*color)));
    }
    return entries;
}

// "$wind", if the components are exactly "$wind.x" and "$wind.y", and likewise for a multiple.
std::optional<std::string> whole_vector_param(const VectorValue& vector) {
    Number whole = vector.x.base.numbers.empty() ? Number() : vector.x.base.numbers[0];
    whole.param = whole.param.substr(0, whole.param.rfind('.'));
    const VectorValue spelled_out = {param(whole.param + ".x") * whole.value, param(whole.param + ".y") * whole.value};
    return vector == spelled_out ? std::optional(term_text(whole)) : std::nullopt;
}

std::string lets_text(const std::vector<LetDef>& lets) {
    Entries entries;
    for (const LetDef& let : lets) {
        entries.push_back(named_entry(let.name, value_text(let.value)));
    }
    return inline_table(entries);
}

std::string sets_text(const std::vector<SetDef>& sets) {
    Entries entries;
    for (const SetDef& set : sets) {
        const auto* const number = std::get_if<Value>(&set.value);
        const auto* const vector = std::get_if<VectorValue>(&set.value);
        entries.push_back(named_entry(
            set.name, number != nullptr   ? value_text(*number)
                      : vector != nullptr ? whole_vector_param(*vector).value_or(inline_table(
                                                {"x = " + value_text(vector->x), "y = " + value_text(vector->y)}))
                                          : swatch_text(*std::get_if<Swatch>(&set.value))));
    }
    return inline_table(entries);
}

// Null if the setting can be left out. Then it is that of `model`, for an emitter that is `like` one.
const void* worth_writing(const Field& field, std::span<const Field> fields, const void* owner, const void* blank,
                          const void* model = nullptr) {
    const void* member = applies(field, fields, owner) ? field.in(owner) : nullptr;
    const void* usual = blank == nullptr ? nullptr : field.in(model != nullptr && !field.is_own ? model : blank);
    if (member == nullptr || usual == nullptr || field.required) {
        return member;
    }
    return setting_text(field, member, nullptr) == setting_text(field, usual, nullptr) ? nullptr : member;
}

// With `on_lines`, each entry is to have a line, and a table that is too long for one gets a line for each of its keys.
Entries table_entries(std::span<const Field> fields, const void* owner, const void* blank, bool on_lines = false,
                      const void* model = nullptr) {
    Entries entries;
    for (const Field& field : fields) {
        if (const void* member = worth_writing(field, fields, owner, blank, model)) {
            const void* usual = blank == nullptr ? nullptr : defaults_of(field, blank);
            entries.push_back(fmt::format("{} = {}", field.name, setting_text(field, member, usual)));
            if (on_lines && entries.back().size() > line_width && entries.back().ends_with('}') &&
                !field.fields.empty()) {
                entries.pop_back();
                for (const std::string& inner : table_entries(field.fields, member, usual)) {
                    entries.push_back(fmt::format("{}.{}", field.name, inner));
                }
            }
        }
    }
    return entries;
}

std::vector<Entries> item_entries(const Field& field, const void* list, bool on_lines = false) {
    std::vector<Entries> items;
    while (const void* item = field.item(list, items.size())) {
        items.push_back(table_entries(field.fields, item, field.member.blank_item(), on_lines));
    }
    return items;
}

// Breaks a long entry into lines. TOML allows that only directly inside a list, and the outermost lists read best.
std::string folded(const std::string& entry) {
    constexpr std::string_view indent = "    ";
    std::string text;
    std::string open; // The brackets that have not been closed.
    std::size_t start = 0;
    std::size_t best = 0;
    std::size_t best_depth = SIZE_MAX;
    bool is_quoted = false;
    for (std::size_t i = 0; i < entry.size() && entry.size() > line_width; ++i) {
        const char c = entry[i];
        i += is_quoted && c == '\\' ? 1 : 0;
        is_quoted = is_quoted != (c == '"');
        if (!is_quoted && (c == '[' || c == '{')) {
            open += c;
        } else if (!is_quoted && (c == ']' || c == '}')) {
            open.pop_back();
        }
        if (i - start + (start > 0 ? indent.size() : 0) >= line_width && best > start) {
            text += entry.substr(start, best - start) + "\n" + std::string(indent);
            start = entry[best] == ' ' ? best + 1 : best;
            best_depth = SIZE_MAX;
        }
        // A break in the first half of a line is only a last resort.
        const std::size_t depth = i - start < line_width / 2 ? SIZE_MAX : open.size();
        if (!is_quoted && open.ends_with('[') && (c == ',' || c == '[') && depth <= best_depth) {
            best = i + 1;
            best_depth = depth;
        }
    }
    return text + entry.substr(start);
}

std::string section(std::string_view header, Entries entries) {
    for (std::string& entry : entries) {
        entry = entry.find('\n') == std::string::npos ? folded(entry) : entry;
    }
    return fmt::format("\n{}\n{}{}", header, fmt::join(entries, "\n"), entries.empty() ? "" : "\n");
}

} // namespace

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7F) {
            literal += fmt::format("\\u{:04x}", byte);
        } else {
            literal += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
        }
    }
    return literal + "\"";
}

std::string setting_text(const Field& field, const void* member, const void* blank) {
    switch (field.member.type) {
    case FieldType::value: return value_text(*static_cast<const Value*>(member));
    case FieldType::color: return color_text(*static_cast<const ColorValue*>(member));
    case FieldType::ramp: return ramp_text(*static_cast<const Ramp*>(member));
    case FieldType::sprite: return sprite_text(*static_cast<const SpriteValue*>(member));
    case FieldType::texts: return texts_text(field, *static_cast<const std::vector<std::string>*>(member));
    case FieldType::swatch: return swatch_text(*static_cast<const Swatch*>(member));
    case FieldType::real: return fmt::format("{}", *static_cast<const float*>(member));
    case FieldType::whole: return std::to_string(*static_cast<const int*>(member));
    case FieldType::boolean: return *static_cast<const bool*>(member) ? "true" : "false";
    case FieldType::text: return string_literal(*static_cast<const std::string*>(member));
    case FieldType::choice: {
        const std::uint8_t index = *static_cast<const std::uint8_t*>(member);
        return index < field.names.size() ? string_literal(field.names[index]) : std::to_string(index);
    }
    case FieldType::params: return inline_table(param_entries(*static_cast<const std::vector<Param>*>(member)));
    case FieldType::palette: return palette_text(*static_cast<const std::vector<Color>*>(member));
    case FieldType::lets: return lets_text(*static_cast<const std::vector<LetDef>*>(member));
    case FieldType::sets: return sets_text(*static_cast<const std::vector<SetDef>*>(member));
    case FieldType::list: return list_text(item_entries(field, member), inline_table);
    case FieldType::vector:
        if (const std::optional<std::string> name =
                whole_vector_param({component(field, member, 0), component(field, member, 1)})) {
            return *name;
        }
        break;
    case FieldType::table: break;
    }
    return inline_table(table_entries(field.fields, member, blank));
}

} // namespace detail

std::string to_toml(const EffectDef& def) {
    using namespace detail;
    const EffectDef blank;
    std::string text = fmt::format("format = {}\n", file_format);
    // The field table lists plain keys before sections, as TOML needs.
    for (const Field& field : effect_fields()) {
        const void* member = worth_writing(field, effect_fields(), &def, &blank);
        if (member == nullptr) {
            continue;
        }
        if (member == &def.emitters) {
            for (const EmitterDef& emitter : def.emitters) {
                const std::optional<std::size_t> model = find_emitter(def, emitter.like);
                text += section("[[emitter]]", table_entries(field.fields, &emitter, field.member.blank_item(), true,
                                                             model ? &def.emitters[*model] : nullptr));
            }
        } else if (field.member.type == FieldType::list) {
            for (const Entries& entries : item_entries(field, member, true)) {
                text += section(fmt::format("[[{}]]", field.name), entries);
            }
        } else if (field.member.type == FieldType::table) {
            text += section(fmt::format("[{}]", field.name),
                            table_entries(field.fields, member, defaults_of(field, &blank)));
        } else if (field.member.type == FieldType::params) {
            text += section(fmt::format("[{}]", field.name), param_entries(def.params));
        } else {
            text += fmt::format("{} = {}\n", field.name, setting_text(field, member, nullptr));
        }
    }
    return text;
}

} // namespace motes
