#include "interruption.hpp"

#include <csignal>

namespace motes::cli {
namespace {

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

} // namespace motes::cli
