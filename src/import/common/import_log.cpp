#include "import/common/import_log.hpp"

#include "base/limits.hpp"

namespace motes::importing {

bool ImportLog::is_new(const std::string& text, std::size_t so_far) {
    return so_far <= detail::limits::diagnostics && said_.insert(text).second;
}

void ImportLog::lose(Place place, const std::string& message, Problem problem) {
    Diagnostic warning = diagnostic({problem, message, place});
    warning.severity = Severity::warning;
    if (is_new(warning.message, warnings_.size())) {
        warning.message = warnings_.size() < detail::limits::diagnostics ? warning.message : "and more besides";
        warnings_.push_back(std::move(warning));
    }
}

void ImportLog::note(const std::string& message) {
    if (const std::string text = subject.empty() ? message : subject + ": " + message; is_new(text, notes_.size())) {
        notes_.push_back(notes_.size() < detail::limits::diagnostics ? text : "and more besides");
    }
}

Diagnostic ImportLog::diagnostic(const Refusal& refusal) const {
    return {.problem = refusal.problem,
            .message = subject.empty() ? refusal.message : subject + ": " + refusal.message,
            .file = refusal.place.file != nullptr ? *refusal.place.file : path_,
            .line = refusal.place.line,
            .column = refusal.place.line > 0 ? 1 : 0};
}

std::vector<std::string> ImportLog::comments() const {
    std::vector<std::string> lines;
    for (const Diagnostic& warning : warnings_) {
        lines.push_back("Warning: " + warning.message);
    }
    for (const std::string& text : notes_) {
        lines.push_back("Note: " + text);
    }
    return lines;
}

} // namespace motes::importing
