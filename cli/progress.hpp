// Showing how far a long job has got.
#pragma once

#include <chrono>
#include <set>
#include <string>

namespace motes::cli {

/// A line on stderr that is written over, if that is a terminal and the job is not over at once.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    ~Progress() { erase(); }

    /// As BakeDef::progress.
    bool update(const std::string& name, int done, int count);
    /// Prints lines that stay, unless they have been printed before.
    void say(const std::string& lines);
    /// Prints what has been made, but only on a terminal.
    void finish(const std::string& summary) { say(is_shown_ ? summary : ""); }

private:
    void erase();

    bool is_shown_;
    std::chrono::steady_clock::time_point next_;
    std::size_t length_ = 0;
    std::string name_;
    int pass_ = 1;
    int done_ = 0;
    std::set<std::string> said_;
};

} // namespace motes::cli
