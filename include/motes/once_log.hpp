// For motes's own renderers, which meet the same fault in every frame. A game has no need of it.
#pragma once

#include "motes/result.hpp"

#include <functional>
#include <set>

namespace motes::detail {

/// Passes each diagnostic on to a log the first time that it comes, and never again.
class OnceLog {
public:
    /// Empty for silence.
    std::function<void(const Diagnostic&)> log = print_diagnostic;

    /// Logs a warning, whose message `describe()` gives, unless one of that kind and subject has come before. A repeat
    /// allocates nothing.
    template <class Describe>
    void warn(Problem problem, std::uint64_t subject, const Describe& describe) {
        if (is_new(problem, subject)) {
            log({.problem = problem, .message = describe(), .severity = Severity::warning});
        }
    }

    /// Logs those whose messages have not come before, and returns them all.
    Diagnostics pass_on(Diagnostics diagnostics) {
        for (const Diagnostic& each : diagnostics) {
            if (is_new(each.problem, std::hash<std::string>()(each.message))) {
                log(each);
            }
        }
        return diagnostics;
    }

private:
    bool is_new(Problem problem, std::uint64_t subject) { return log && told_.insert({problem, subject}).second; }

    std::set<std::pair<Problem, std::uint64_t>> told_;
};

} // namespace motes::detail
