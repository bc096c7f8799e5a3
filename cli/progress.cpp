#include "progress.hpp"

#include <fmt/format.h>

#include <csignal>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace motes::cli {
namespace {

constexpr std::chrono::milliseconds refresh_time{100};

volatile std::sig_atomic_t caught_signal = 0;

void note_signal(int signal) {
    caught_signal = signal;
}

} // namespace

void catch_interruptions() {
    std::signal(SIGINT, note_signal);
    std::signal(SIGTERM, note_signal);
#ifndef _WIN32
    if (std::signal(SIGHUP, note_signal) == SIG_IGN) { // Under nohup.
        std::signal(SIGHUP, SIG_IGN);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN); // A limit on the size of files is then like a full disk.
#endif
}

int interruption() {
    return caught_signal;
}

Progress::Progress() : is_shown_(isatty(2) != 0), next_(std::chrono::steady_clock::now() + 2 * refresh_time) {}

bool Progress::update(const std::string& name, int done, int count) {
    pass_ = name != name_ ? 1 : done < done_ ? pass_ + 1 : pass_;
    name_ = name;
    done_ = done;
    if (const auto now = std::chrono::steady_clock::now(); is_shown_ && now >= next_) {
        next_ = now + refresh_time;
        const std::string line = count > 0 ? fmt::format("{:.30}: pass {}, frame {} of {} ({}%)", name, pass_, done,
                                                         count, 100 * done / count)
                                           : fmt::format("{:.30}: measuring", name);
        fmt::print(stderr, "\r{:<{}}", line, std::max<std::size_t>(length_, 1));
        length_ = line.size();
    }
    return caught_signal == 0;
}

void Progress::say(const std::string& lines) {
    if (!lines.empty() && said_.insert(lines).second) {
        erase();
        fmt::print(stderr, "{}", lines);
    }
}

void Progress::erase() {
    if (length_ > 0) {
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(std::exchange(length_, 0)), "");
    }
}

} // namespace motes::cli
