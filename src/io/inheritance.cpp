#include "io/inheritance.hpp"

#include "effect/emitter_fields.hpp"
#include "io/read_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

std::size_t values_in(const toml::node& node) {
    std::size_t count = 1;
    if (const toml::array* list = node.as_array()) {
        for (const toml::node& entry : *list) {
            count += values_in(entry);
        }
    } else if (const toml::table* table = node.as_table()) {
        for (const auto& [key, entry] : *table) {
            count += values_in(entry);
        }
    }
    return count + node.value_or(std::string_view()).size() / 64; // Long text takes room too.
}

using TablesByName = std::map<std::string, const toml::table*, std::less<>>;

// The nearest emitter in the chain has its way.
BorrowedSettings borrowed_by(const toml::table& emitter, const TablesByName& emitters) {
    BorrowedSettings settings;
    const toml::table* model = &emitter;
    for (std::size_t steps = 0; steps < emitters.size(); ++steps) {
        const auto next = emitters.find((*model)["like"].value_or(std::string_view()));
        if (next == emitters.end()) {
            break;
        }
        model = next->second;
        for (const Field& field : emitter_fields()) {
            const toml::node* const setting = model->get(field.name);
            if (setting != nullptr && !field.is_own && !emitter.contains(field.name)) {
                settings.try_emplace(field.name, setting);
            }
        }
    }
    return settings;
}

} // namespace

std::map<const toml::node*, BorrowedSettings> borrow_settings(const toml::table& file, Report& report) {
    const toml::array* const list = file["emitter"].as_array();
    std::vector<const toml::table*> tables;
    TablesByName by_name;
    for (std::size_t i = 0; list != nullptr && i < limits::listed(*list); ++i) {
        if (const toml::table* table = list->get(i)->as_table()) {
            const std::string name = (*table)["name"].value_or(std::string());
            tables.push_back(table);
            by_name.try_emplace(name.empty() ? std::to_string(i) : name, table);
        }
    }
    std::map<const toml::node*, BorrowedSettings> borrowed;
    std::size_t values = 0;
    for (const toml::table* table : tables) {
        BorrowedSettings settings = borrowed_by(*table, by_name);
        for (const auto& [key, setting] : settings) {
            values += values_in(*setting);
        }
        if (values > limits::copied_values) {
            SettingReader("emitter", report)
                .fail(table->source(), Problem::too_large,
                      fmt::format("`like` can copy at most {} values in one file", limits::copied_values));
            return {};
        }
        borrowed[table] = std::move(settings);
    }
    return borrowed;
}

} // namespace motes::detail
