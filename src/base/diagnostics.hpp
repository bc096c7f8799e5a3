// Collecting diagnostics, and wording them.
#pragma once

#include "base/text.hpp"
#include "motes/result.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// A diagnostic whose message begins with its key, less the emitter: the line number says which that is.
Diagnostic about_key(std::string_view key, Problem problem, std::string_view message,
                     Severity severity = Severity::error);

/// Gathers diagnostics up to a limit.
class Report {
public:
    void error(Problem problem, std::string_view key, std::string_view message);
    void warning(Problem problem, std::string_view key, std::string_view message);
    void add(Diagnostic diagnostic);

    bool failed() const { return failed_; }
    bool full() const;
    Diagnostics& diagnostics() { return diagnostics_; }

private:
    Diagnostics diagnostics_;
    bool failed_ = false;
};

/// The candidate that `word` is most likely a slip for, or an empty string.
std::string_view closest(std::string_view word, std::span<const std::string_view> candidates);

/// The end of a message about an unknown `word`: "; did you mean ...?", or else a list of the candidates. Where
/// the two differ in characters that are not ASCII, which may not show, it names those.
std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

/// The keys of some maps, as candidates. It is static so that no shared library exports a copy.
template <class... Maps>
static std::vector<std::string_view> names_in(const Maps&... maps) {
    std::vector<std::string_view> names;
    const auto add = [&](const auto& map) {
        for (const auto& entry : map) {
            names.emplace_back(entry.first);
        }
    };
    (add(maps), ...);
    return names;
}

/// The user's text in quotes, shortened and with control characters escaped, so that a message stays one line.
std::string in_quotes(std::string_view text);

/// The message for a number that is out of range.
std::string must_be_within(std::string_view what, double value, double low, double high);

/// Key paths: "emitter" + 0 + "life" make `emitter[0].life`.
std::string key_path(std::string_view parent, std::string_view key);
std::string key_path(std::string_view parent, std::size_t index);

/// Reports on the keys of the table at `path`. An empty key stands for the table itself.
struct Rules {
    std::string path;
    Report& report;

    void fail_if(bool is_so, Problem problem, std::string_view key, std::string_view message) const {
        if (is_so) {
            report.error(problem, path_of(key), message);
        }
    }

    /// For a setting that does nothing.
    void warn_if(bool is_so, std::string_view key, std::string_view message) const {
        if (is_so) {
            report.warning(Problem::ignored, path_of(key), message);
        }
    }

    std::string path_of(std::string_view key) const { return key.empty() ? path : key_path(path, key); }
};

} // namespace motes::detail
