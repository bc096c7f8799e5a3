#include "import/common/settings.hpp"

#include "base/diagnostics.hpp"
#include "base/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::importing {
namespace {

[[noreturn]] void expected(const Entry& entry, std::string_view what) {
    const std::string found = entry.kind == Entry::Kind::list      ? "a list"
                              : entry.kind == Entry::Kind::table   ? "a table"
                              : entry.kind == Entry::Kind::nothing ? "null"
                                                                   : in_quotes(entry.text);
    throw Refusal{
        Problem::wrong_type,
        fmt::format("{}{}expected {}, not {}", one_line(entry.key), entry.key.empty() ? "" : ": ", what, found),
        entry.place};
}

void mark_all_read(const Entry& entry) {
    entry.is_read = true;
    std::for_each(entry.items.begin(), entry.items.end(), mark_all_read);
}

void report_unread_in(const Entry& entry, const std::string& outer, ImportLog& log) {
    const std::string path = entry.key.empty() ? outer : detail::key_path(outer, one_line(entry.key));
    if (!entry.is_read && !entry.key.empty()) {
        if (entry.kind != Entry::Kind::nothing) {
            log.lose(entry.place, "unknown setting " + in_quotes(path) + " is left out", Problem::unknown_key);
        }
        return;
    }
    for (const Entry& item : entry.items) {
        report_unread_in(item, path, log);
    }
}

bool is_blank(const Entry& entry) {
    return entry.kind == Entry::Kind::nothing || (entry.kind == Entry::Kind::scalar && trimmed(entry.text).empty());
}

} // namespace

double number_of(const Entry& entry) {
    const std::string word = lower_case(trimmed(entry.text).substr(0, 6));
    const std::optional<double> number = word == "true" ? 1 : word == "false" ? 0 : to_number(entry.text);
    if (entry.kind != Entry::Kind::scalar || !number) {
        expected(entry, "a number");
    }
    if (!(std::abs(*number) <= 1e15)) {
        expected(entry, "a finite number of at most 1e15");
    }
    return *number;
}

bool flag_of(const Entry& entry) {
    const std::string word = lower_case(trimmed(text_of(entry)));
    if (word != "true" && word != "false" && word != "yes" && word != "no" && !to_number(word)) {
        expected(entry, "true or false");
    }
    return word == "yes" || (word != "no" && number_of(entry) != 0);
}

const std::string& text_of(const Entry& entry) {
    if (entry.kind != Entry::Kind::scalar) {
        expected(entry, "text or a number");
    }
    return entry.text;
}

Settings::Settings(const Entry* table, ImportLog& log) : log_(&log) {
    if (table == nullptr) {
        return;
    }
    if (table->kind != Entry::Kind::table) {
        expected(*table, "a table");
    }
    std::vector<const Entry*> entries;
    for (const Entry& entry : table->items) {
        entries.push_back(&entry);
    }
    *this = Settings(std::move(entries), table->place, log);
    name_ = one_line(table->key);
}

Settings::Settings(std::vector<const Entry*> entries, Place place, ImportLog& log)
    : entries_(std::move(entries)), place_(place), log_(&log) {
    if (entries_.size() > limits::keys) {
        throw Refusal{Problem::too_large, fmt::format("this has more than {} settings", limits::keys), place};
    }
    for (const Entry* entry : entries_) {
        by_key_.emplace(lower_case(std::string_view(entry->key).substr(0, 200)), entry);
    }
}

const Entry* Settings::find(std::string_view key) const {
    const Entry* found = nullptr;
    for (auto [match, end] = by_key_.equal_range(lower_case(key)); match != end; ++match) {
        const Entry* const entry = match->second;
        if (found != nullptr) {
            mark_all_read(*found);
            if (found->text != entry->text || found->numbers != entry->numbers || !entry->items.empty()) {
                log_->lose(entry->place, in_quotes(entry->key) + " is given twice, and only the last counts",
                           Problem::duplicate_name);
            }
        }
        found = entry;
        found->is_read = true;
    }
    return found == nullptr || is_blank(*found) ? nullptr : found;
}

const Entry& Settings::require(std::string_view key) const {
    const Entry* const entry = find(key);
    if (entry == nullptr) {
        throw Refusal{Problem::missing_key, in_quotes(detail::key_path(name_, key)) + " is missing", place_};
    }
    return *entry;
}

double Settings::number(std::string_view key, double fallback) const {
    const Entry* const entry = find(key);
    return entry != nullptr ? number_of(*entry) : fallback;
}

bool Settings::flag(std::string_view key, bool fallback) const {
    const Entry* const entry = find(key);
    return entry != nullptr ? flag_of(*entry) : fallback;
}

std::string Settings::text(std::string_view key, std::string_view fallback) const {
    const Entry* const entry = find(key);
    return std::string(entry != nullptr ? trimmed(text_of(*entry)) : fallback);
}

int Settings::choice(std::string_view key, Keys names, int fallback) const {
    const std::string written = text(key);
    int index = 0;
    for (const std::string_view name : names) {
        if (!written.empty() && (normalized(written) == normalized(name) || to_number(written) == index)) {
            return index;
        }
        ++index;
    }
    if (!written.empty()) {
        lose(key, fmt::format("{} is unknown, and is taken as {}", in_quotes(written), names.begin()[fallback]));
    }
    return fallback;
}

void Settings::ignore(Keys keys) const {
    for (const Entry* entry : entries_) {
        for (const std::string_view key : keys) {
            if (key.ends_with('*') ? detail::equal_ignoring_case(std::string_view(entry->key).substr(0, key.size() - 1),
                                                                 key.substr(0, key.size() - 1))
                                   : detail::equal_ignoring_case(entry->key, key)) {
                mark_all_read(*entry);
            }
        }
    }
}

void Settings::lose(std::string_view key, const std::string& message) const {
    const Entry* const entry = find(key);
    ignore({key});
    log_->lose(entry != nullptr ? entry->place : place_, fmt::format("{}: {}", key, message));
}

void Settings::report_unread() const {
    for (const Entry* entry : entries_) {
        report_unread_in(*entry, "", *log_);
    }
}

std::vector<const Entry*> find_tables(const Entry& root, bool (*is_effect)(const Entry&)) {
    if (root.kind == Entry::Kind::table && is_effect(root)) {
        return {&root};
    }
    std::vector<const Entry*> found;
    for (const Entry& item : root.items) {
        const std::vector<const Entry*> inside = find_tables(item, is_effect);
        found.insert(found.end(), inside.begin(), inside.end());
    }
    return found;
}

} // namespace motes::importing
