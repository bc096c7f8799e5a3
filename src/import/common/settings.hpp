// Reading a table as people and their editors write it, and keeping track of what has not been read.
#pragma once

#include "import/common/import_log.hpp"

#include <initializer_list>
#include <map>
#include <span>

namespace motes::importing {

using Keys = std::initializer_list<std::string_view>;

/// These refuse an entry that is not what they return.
double number_of(const Entry& entry);
bool flag_of(const Entry& entry);
const std::string& text_of(const Entry& entry);

/// Keys match in any case. One whose value is null or empty counts as missing.
class Settings {
public:
    /// Null gives a table with no keys.
    Settings(const Entry* table, ImportLog& log);
    Settings(std::vector<const Entry*> entries, Place place, ImportLog& log);

    /// Null if it is missing. Otherwise it counts as read, but what is inside it does not.
    const Entry* find(std::string_view key) const;
    const Entry& require(std::string_view key) const;

    double number(std::string_view key, double fallback = 0) const;
    bool flag(std::string_view key, bool fallback = false) const;
    std::string text(std::string_view key, std::string_view fallback = {}) const;
    Settings table(std::string_view key) const { return {find(key), *log_}; }
    /// The index of one of `names`, written as that or as the index. Warns of any other, and returns `fallback`.
    int choice(std::string_view key, Keys names, int fallback = 0) const;

    /// Counts them as read, with all that is inside them. A key may end in *.
    void ignore(Keys keys) const;
    /// Warns at the line of `key`, and names that.
    void lose(std::string_view key, const std::string& message) const;
    /// Warns of each key that has not been read, here or inside those that have.
    void report_unread() const;

    Place place() const { return place_; }
    ImportLog& log() const { return *log_; }
    std::span<const Entry* const> entries() const { return entries_; }

private:
    std::vector<const Entry*> entries_;
    std::multimap<std::string, const Entry*> by_key_; // In lower case.
    Place place_;
    std::string name_;
    ImportLog* log_;
};

/// The outermost tables in `root` of which `is_effect` holds: games keep effects inside files of their own.
std::vector<const Entry*> find_tables(const Entry& root, bool (*is_effect)(const Entry&));

} // namespace motes::importing
