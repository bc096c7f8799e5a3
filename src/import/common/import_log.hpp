// The warnings and comments that an import collects.
#pragma once

#include "import/common/entry.hpp"

#include <set>

namespace motes::importing {

class ImportLog {
public:
    explicit ImportLog(std::string path) : path_(std::move(path)) {}

    /// For what is lost or approximated: a warning and a comment.
    void lose(Place place, const std::string& message, Problem problem = Problem::unsupported);
    /// For what does not change the look: only a comment.
    void note(const std::string& message);

    /// A lasting copy of another file's path, for its places.
    const std::string* file(const std::string& path) { return &*files_.insert(path).first; }
    Diagnostic diagnostic(const Refusal& refusal) const;

    const Diagnostics& warnings() const { return warnings_; }
    std::vector<std::string> comments() const;

    /// Goes before each message: the emitter that is being read, if it has a name.
    std::string subject;

private:
    bool is_new(const std::string& text, std::size_t so_far);

    std::string path_;
    std::set<std::string> files_;
    std::set<std::string> said_;
    Diagnostics warnings_;
    std::vector<std::string> notes_;
};

} // namespace motes::importing
