#include "io/effect_file.hpp"

#include "io/read.hpp"
#include "io/read_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace motes::detail {
namespace {

bool is_known_format(const toml::table& table, Report& report) {
    const toml::node* node = table.get("format");
    SettingReader setting("format", report);
    const int format = node == nullptr ? file_format : setting.whole(*node).value_or(file_format);
    if (format > file_format) {
        setting.fail(
            node->source(), Problem::newer_format,
            fmt::format("this file is in format {}, but motes {} reads only up to format {}; it needs a newer motes",
                        format, version(), file_format));
        return false;
    }
    if (format < 1) {
        setting.fail(node->source(), Problem::out_of_range, "formats are numbered from 1");
    }
    return true;
}

} // namespace

EffectFile::EffectFile(std::string_view text, std::string_view name) : name_(name) {
    Report report;
    const std::optional<toml::table> table = parse_toml(text, report);
    lacks_lines_ = report.failed();
    is_readable_ = table && is_known_format(*table, report);
    if (table && is_readable_) {
        read_settings(*table, def_, report, places_);
    }
    diagnostics_ = std::move(report.diagnostics());
    if (lacks_lines_) {
        std::erase_if(diagnostics_, [](const Diagnostic& found) { return found.problem == Problem::missing_key; });
    }
}

void EffectFile::add(const Diagnostics& diagnostics) {
    const auto has_error_at = [&, known = diagnostics_.size()](std::string_view key) {
        return std::any_of(diagnostics_.data(), diagnostics_.data() + known, [&](const Diagnostic& earlier) {
            return earlier.severity == Severity::error && !earlier.key.empty() && is_within(key, earlier.key);
        });
    };

    // A shape can have no size, or a sprite no image, because a key in it was misspelled.
    const auto has_error_inside = [&, known = diagnostics_.size()](std::string_view key) {
        return (key.find(".shape") != std::string_view::npos || key.starts_with("sprite[")) &&
               std::any_of(diagnostics_.data(), diagnostics_.data() + known,
                           [&](const Diagnostic& earlier) { return is_within(earlier.key, key); });
    };

    const bool has_bad_param = std::any_of(diagnostics_.begin(), diagnostics_.end(),
                                           [](const Diagnostic& earlier) { return is_within(earlier.key, "params"); });
    for (Diagnostic diagnostic : diagnostics) {
        // A setting that looks missing may be on a line that could not be read.
        const Problem problem = diagnostic.problem;
        const bool is_about_absence =
            problem == Problem::missing_key || problem == Problem::unknown_name || problem == Problem::bad_color;
        const bool lacks_sprite = diagnostic.key.ends_with(".draw") &&
                                  has_error_at(diagnostic.key.substr(0, diagnostic.key.size() - 4) + "sprite");
        if (has_error_at(diagnostic.key) || lacks_sprite || has_error_inside(diagnostic.key) ||
            (lacks_lines_ && is_about_absence) || (has_bad_param && problem == Problem::wrong_type) ||
            (problem == Problem::bad_color && has_error_at("palette"))) {
            continue;
        }
        places_.locate(diagnostic);
        diagnostics_.push_back(std::move(diagnostic));
    }
}

bool EffectFile::failed() const {
    return std::any_of(diagnostics_.begin(), diagnostics_.end(),
                       [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

Diagnostics EffectFile::diagnostics() const {
    Diagnostics sorted = diagnostics_;
    if (failed()) {
        // That a setting does nothing may only follow from an error.
        std::erase_if(sorted, [](const Diagnostic& diagnostic) { return diagnostic.problem == Problem::ignored; });
    }
    // A mistake in a setting is found again in each emitter that is `like` its own.
    std::set<std::tuple<int, int, std::string>> seen;
    std::erase_if(sorted, [&](const Diagnostic& it) { return !seen.emplace(it.line, it.column, it.message).second; });
    for (Diagnostic& diagnostic : sorted) {
        diagnostic.file = name_;
    }
    std::stable_sort(sorted.begin(), sorted.end(), [](const Diagnostic& a, const Diagnostic& b) {
        return std::pair(a.line, a.column) < std::pair(b.line, b.column);
    });
    return sorted;
}

} // namespace motes::detail
