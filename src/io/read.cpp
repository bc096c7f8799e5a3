#include "io/read.hpp"

#include "effect/emitter_fields.hpp"
#include "effect/params.hpp"
#include "effect/rows.hpp"
#include "io/inheritance.hpp"
#include "io/read_params.hpp"
#include "io/read_values.hpp"
#include "io/synonyms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace motes::detail {
namespace {

const Field* find_field(std::span<const Field> fields, std::string_view name) {
    const auto found =
        std::find_if(fields.begin(), fields.end(), [&](const Field& field) { return field.name == name; });
    return found == fields.end() ? nullptr : &*found;
}

std::string unknown_key_message(std::string_view name, std::span<const Field> fields) {
    const std::string start = "unknown key " + in_quotes(name);
    const bool at_top = fields.data() == effect_fields().data();
    if (at_top && name == "name") {
        return start + " here; an effect is known by its file's name, and can have a `description`";
    }
    if (at_top && find_field(emitter_fields(), name) != nullptr) {
        return start + " here; it belongs under [[emitter]]";
    }
    std::vector<std::string_view> names(at_top ? 1 : 0, "format");
    for (const Field& field : fields) {
        names.push_back(field.name);
    }
    if (!our_word_for(name, names).empty()) {
        return start + suggest_ours(name, names);
    }
    if (!at_top && name != "sprite" && (name == "format" || find_field(effect_fields(), name) != nullptr)) {
        return start + " here; it belongs at the top of the file, before any [table]";
    }
    for (const Field& table : fields) {
        if (!at_top && table.member.type != FieldType::vector && find_field(table.fields, name) != nullptr) {
            return start + " here; it belongs inside " + in_quotes(table.name);
        }
    }
    return start + suggest(name, names);
}

template <class T, class Read>
void set(void* member, std::optional<Read> value) {
    if (value) {
        *static_cast<T*>(member) = static_cast<T>(std::move(*value));
    }
}

// Among parameters, text is a colour unless it is plainly arithmetic: "123456" may be one that lacks its #.
bool is_color_text(const toml::node& node) {
    return node.is_string() &&
           (trimmed(node.as_string()->get()).starts_with('#') || node.as_string()->get().starts_with("rgb") ||
            node.as_string()->get().find_first_of("+*/(") == std::string::npos);
}

// A setting may come before them, and what its text means depends on their names.
std::vector<Param> declared_params(const toml::table& file) {
    std::vector<Param> params;
    if (const toml::table* const table = file["params"].as_table()) {
        for (auto entry = table->begin(); entry != table->end() && params.size() < limits::params; ++entry) {
            const toml::node& node = entry->second;
            params.push_back({std::string(entry->first.str()), node.is_table()       ? ParamValue(Vec2())
                                                               : is_color_text(node) ? ParamValue(Color())
                                                                                     : 0});
        }
    }
    return params;
}

using NamedNodes = std::vector<std::pair<const toml::key*, const toml::node*>>;

// A table holds its entries by name, but a tool should offer them in the author's order. One past the limit is enough
// for validation to refuse.
NamedNodes in_written_order(const toml::table& table, std::size_t most) {
    NamedNodes entries;
    for (auto entry = table.begin(); entry != table.end() && entries.size() <= most; ++entry) {
        entries.emplace_back(&entry->first, &entry->second);
    }
    std::sort(entries.begin(), entries.end(),
              [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
    return entries;
}

class TableReader {
public:
    TableReader(const toml::table& file, Report& report, Places& places)
        : report_(report), places_(places), context_{declared_params(file), places},
          borrowed_(borrow_settings(file, report)) {}

    void read(const toml::table& table, std::span<const Field> fields, void* owner, const std::string& path,
              const Field* parent = nullptr) {
        for (const auto& [key, node] : table) {
            if (find_field(fields, key.str()) == nullptr && !(path.empty() && key.str() == "format") &&
                !report_.full()) {
                // The message names the key, and the diagnostic's own path must not hide errors in the table's others.
                Diagnostic diagnostic = about_key(path, Problem::unknown_key, unknown_key_message(key.str(), fields));
                diagnostic.key = key_path(path, key.str());
                diagnostic.line = static_cast<int>(key.source().begin.line);
                diagnostic.column = static_cast<int>(key.source().begin.column);
                report_.add(std::move(diagnostic));
            }
        }
        bool knows_type = true;
        for (const Field& field : fields) {
            const std::string key = key_path(path, field.name);
            SettingReader setting(key, report_);
            const toml::node* node = find_setting(table, field.name);
            const std::size_t earlier = report_.diagnostics().size();
            if (!applies(field, fields, owner)) {
                if (node != nullptr && knows_type) {
                    setting.fail(node->source(), Problem::unknown_key,
                                 fmt::format("is only for {} = \"{}\"", fields.front().name,
                                             fmt::join(types_for(field, fields), "\" or \"")));
                }
            } else if (node != nullptr) {
                remember(key, *node);
                read_setting(*node, field, rules_for(field, parent), field.member.find(owner, true), key);
            } else if (field.required && !path.empty() && (knows_type || field.only_for.empty())) {
                setting.fail(table.source(), Problem::missing_key, "must be given");
            }
            knows_type = knows_type && (&field != &fields.front() || report_.diagnostics().size() == earlier);
        }
    }

private:
    const toml::node* find_setting(const toml::table& table, std::string_view key) const {
        const auto others = borrowed_.find(&table);
        return others != borrowed_.end() && others->second.contains(key) ? others->second.at(key) : table.get(key);
    }

    void remember(const std::string& key, const toml::node& node) {
        places_.settings[key] = {static_cast<int>(node.source().begin.line),
                                 static_cast<int>(node.source().begin.column)};
    }

    void read_setting(const toml::node& node, const Field& field, const Field& rules, void* member,
                      const std::string& key) {
        SettingReader setting(key, report_, &context_);
        switch (field.member.type) {
        case FieldType::value: set<Value>(member, setting.value(node, rules)); break;
        case FieldType::color: set<ColorValue>(member, setting.color(node)); break;
        case FieldType::swatch: set<Swatch>(member, setting.swatch(node)); break;
        case FieldType::real: set<float>(member, setting.number(node)); break;
        case FieldType::whole: set<int>(member, setting.whole(node)); break;
        case FieldType::choice: set<std::uint8_t>(member, setting.choice(node, field.names)); break;
        case FieldType::ramp:
            set<Ramp>(member, node.is_array() ? setting.expected(node, "{ gradient = [...] } or { steps = [...] }")
                                              : setting.ramp(node));
            break;
        case FieldType::sprite: set<SpriteValue>(member, setting.sprite(node)); break;
        case FieldType::boolean: set<bool>(member, setting.boolean(node)); break;
        case FieldType::text:
            set<std::string>(member,
                             field.is_code && node.is_string() ? setting.formula_text(node) : setting.text(node));
            break;
        case FieldType::texts:
            set<std::vector<std::string>>(member, field.is_picture && node.is_string() ? read_lines(node, key)
                                                                                       : read_texts(node, key));
            break;
        case FieldType::vector:
            if (!node.is_string()) {
                read_table(node, field, member, key);
            } else if (const std::optional<VectorValue> whole = setting.vector_param(node)) {
                component(field, member, 0) = whole->x;
                component(field, member, 1) = whole->y;
            }
            break;
        case FieldType::table: read_table(node, field, member, key); break;
        case FieldType::list: read_list(node, field, member, key); break;
        case FieldType::params: read_params(node, *static_cast<std::vector<Param>*>(member), key); break;
        case FieldType::lets: read_lets(node, field, *static_cast<std::vector<LetDef>*>(member), key); break;
        case FieldType::sets: read_sets(node, field, *static_cast<std::vector<SetDef>*>(member), key); break;
        case FieldType::palette: read_palette(node, *static_cast<std::vector<Color>*>(member), key); break;
        }
    }

    void read_table(const toml::node& node, const Field& field, void* member, const std::string& key) {
        if (const toml::table* table = node.as_table()) {
            read(*table, field.fields, member, key, &field);
            return;
        }
        const bool is_region = field.name == "region";
        const std::string example = fmt::format("{{ {} = ..., {} = ...{} }}", field.fields[0].name,
                                                field.fields[1].name, is_region ? ", width = ..., height = ..." : "");
        SettingReader(key, report_)
            .expected(node, (field.fields[0].name == "x" && !is_region ? "a vector " : "a table ") + example);
    }

    void read_list(const toml::node& node, const Field& field, void* list, const std::string& key) {
        const auto read_item = [&](const toml::node& item, std::size_t index) {
            remember(key_path(key, index), item);
            read_table(item, field, field.member.item(list, index, true), key_path(key, index));
        };
        if (const toml::array* items = node.as_array()) {
            // One past the limit is enough for validation to refuse.
            for (std::size_t i = 0; i < std::min(items->size(), field.most_items + 1); ++i) {
                read_item(*items->get(i), i);
            }
        } else {
            read_item(node, 0); // [emitter] for [[emitter]] can mean only one thing.
        }
    }

    std::optional<std::vector<std::string>> read_texts(const toml::node& node, const std::string& key) {
        for (std::size_t i = 0; node.is_array() && i < node.as_array()->size(); ++i) {
            remember(key_path(key, i), *node.as_array()->get(i));
        }
        return SettingReader(key, report_).texts(node);
    }

    // The lines of a string, less the blank ones at its ends, the indentation that all have, and trailing spaces.
    std::vector<std::string> read_lines(const toml::node& node, const std::string& key) {
        constexpr const char* blanks = " \t\r";
        std::vector<std::string> lines;
        std::istringstream text(node.as_string()->get() + '\n');
        for (std::string line; std::getline(text, line);) {
            lines.push_back(line.substr(0, line.find_last_not_of(blanks) + 1));
        }
        const auto opening = static_cast<int>(node.source().begin.line);
        int first = static_cast<int>(node.source().end.line) + 1 - static_cast<int>(lines.size());
        const auto has_text = [](const std::string& line) { return !line.empty(); };
        const auto start = std::find_if(lines.begin(), lines.end(), has_text);
        first += static_cast<int>(start - lines.begin());
        lines.erase(lines.begin(), start);
        lines.erase(std::find_if(lines.rbegin(), lines.rend(), has_text).base(), lines.end());

        const std::size_t beside_quotes = first == opening ? 1 : 0; // That line has no indentation.
        std::size_t indent = std::string::npos;
        for (std::size_t i = beside_quotes; i < lines.size(); ++i) {
            indent = std::min(indent, lines[i].find_first_not_of(blanks));
        }
        for (std::size_t i = 0; i < limits::listed(lines); ++i) {
            const std::size_t cut = i < beside_quotes ? 0 : indent;
            lines[i].erase(0, cut);
            const int line = first + static_cast<int>(i);
            places_.settings[key_path(key, i)] =
                line > opening ? Place{line, static_cast<int>(cut) + 1} : places_.settings[key];
        }
        return lines;
    }

    // Calls `read(name, node, key)` for each entry of a table whose keys are the author's own.
    template <class Read>
    void read_named(const toml::node& node, const std::string& key, std::size_t most, std::string_view example,
                    const Read& read) {
        if (!node.is_table()) {
            SettingReader(key, report_).expected(node, example);
            return;
        }
        for (const auto& [name, entry] : in_written_order(*node.as_table(), most)) {
            const std::string path = key_path(key, name->str());
            remember(path, *entry);
            read(std::string(name->str()), *entry, path);
        }
    }

    void read_params(const toml::node& node, std::vector<Param>& params, const std::string& key) {
        read_named(node, key, limits::params, "a table [params]",
                   [&](const std::string& name, const toml::node& entry, const std::string& path) {
                       params.push_back({name, read_param(name, entry, path)});
                   });
    }

    void read_lets(const toml::node& node, const Field& rules, std::vector<LetDef>& lets, const std::string& key) {
        read_named(node, key, limits::lets, R"(a table, such as { a = "2 * index" })",
                   [&](const std::string& name, const toml::node& entry, const std::string& path) {
                       lets.push_back({name, SettingReader(path, report_, &context_).value(entry, rules).value_or(0)});
                   });
    }

    // The spelling says what kind each is.
    void read_sets(const toml::node& node, const Field& rules, std::vector<SetDef>& sets, const std::string& key) {
        read_named(node, key, 2 * limits::params, "a table, such as { size = 2 }",
                   [&](const std::string& name, const toml::node& entry, const std::string& path) {
                       SettingReader setting(path, report_, &context_);
                       const std::string_view text = trimmed(entry.value_or(std::string_view()));
                       const auto names_one_like = [&](const auto& read, const ParamValue& kind) {
                           const std::optional<FoundParam> found =
                               read ? find_param(context_.params, read->param) : std::nullopt;
                           return found && found->value.index() == kind.index();
                       };
                       const toml::table* const table = entry.as_table();
                       if (text.starts_with('#') || names_one_like(read_color_param(text), Color())) {
                           sets.push_back({name, setting.swatch(entry).value_or(Swatch())});
                       } else if ((table != nullptr && (table->contains("x") || table->contains("y"))) ||
                                  names_one_like(read_number(text, context_.params), Vec2())) {
                           VectorValue vector;
                           const Field field = {.name = name,
                                                .member = {.type = FieldType::vector, .find = nullptr},
                                                .when = rules.when,
                                                .fields = vector_rows};
                           read_setting(entry, field, field, &vector, path);
                           sets.push_back({name, std::move(vector)});
                       } else {
                           sets.push_back({name, setting.value(entry, rules).value_or(0)});
                       }
                   });
    }

    ParamValue read_param(std::string_view name, const toml::node& node, const std::string& key) {
        SettingReader setting(key, report_, is_color_text(node) ? nullptr : &context_);
        if (name == "palette" && !parse_color(node.value_or(std::string()))) {
            setting.fail(node.source(), Problem::unknown_key,
                         "the palette belongs at the top of the file, before [params]");
            return {};
        }
        if (is_color_text(node) && !is_quoted_number(node)) {
            return setting.hex_color(node).value_or(Color{});
        }
        const toml::table* table = node.as_table();
        if (table == nullptr) {
            return setting.number(node, "a number, a colour or a vector { x = ..., y = ... }").value_or(0);
        }
        constexpr std::array<std::string_view, 2> axes = {"x", "y"};
        setting.has_only(*table, axes);
        const auto component = [&](std::string_view axis) {
            return table->contains(axis) ? static_cast<float>(setting.number(*table->get(axis)).value_or(0)) : 0;
        };
        return Vec2{component("x"), component("y")};
    }

    void read_palette(const toml::node& node, std::vector<Color>& palette, const std::string& key) {
        SettingReader setting(key, report_);
        if (const toml::array* colors = node.as_array()) {
            for (const toml::node& color : *colors) {
                palette.push_back(setting.hex_color(color).value_or(Color{}));
            }
        } else if (const std::optional<std::size_t> index = setting.choice(node, palette_names())) {
            const std::span<const Color> named = named_palette(palette_names()[*index]);
            palette.assign(named.begin(), named.end());
        }
    }

    Report& report_;
    Places& places_;
    FormulaContext context_;
    std::map<const toml::node*, BorrowedSettings> borrowed_;
};

} // namespace

void read_settings(const toml::table& file, EffectDef& def, Report& report, Places& places) {
    TableReader(file, report, places).read(file, effect_fields(), &def, "");
}

} // namespace motes::detail
