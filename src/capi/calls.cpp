// Each thread's queue of diagnostics.
#include "capi/calls.hpp"

#include "capi/convert.hpp"

#include <deque>
#include <tuple>

namespace motes::capi {
namespace {

static_assert(static_cast<int>(Problem::budget_full) == MOTES_PROBLEM_BUDGET_FULL,
              "motes_problem must list what Problem does");

constexpr std::size_t most_waiting = 256;

struct Queue {
    std::deque<Diagnostic> waiting;
    // The one that was last taken.
    Diagnostic taken;
    std::string text;
    motes_diagnostic shown = {};
};

Queue& queue() {
    thread_local Queue own;
    return own;
}

} // namespace

void report(const Diagnostic& diagnostic) {
    // The World calls this, and cannot be unwound through.
    try {
        std::deque<Diagnostic>& waiting = queue().waiting;
        // One failed load leads to the same complaint in every frame, which must not push out the cause.
        const auto gist = [](const Diagnostic& d) { return std::tie(d.line, d.column, d.message, d.file, d.key); };
        if (std::any_of(waiting.begin(), waiting.end(),
                        [&](const Diagnostic& d) { return gist(d) == gist(diagnostic); })) {
            return;
        }
        if (waiting.size() == most_waiting) {
            waiting.pop_front();
        }
        waiting.push_back(diagnostic);
    } catch (const std::bad_alloc&) { // There is no memory to say so either.
    }
}

void report_failure(const char* function, const BadCall* bad_call) noexcept {
    try {
        const std::string name = function;
        report(bad_call != nullptr ? Diagnostic{Problem::bad_call, name + " " + bad_call->reason + bad_call->subject}
                                   : Diagnostic{Problem::out_of_memory, name + ": out of memory"});
    } catch (const std::bad_alloc&) { // Likewise.
    }
}

} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

const motes_diagnostic* motes_next_diagnostic() {
    return guarded(__func__, []() -> const motes_diagnostic* {
        auto& [waiting, taken, text, shown] = queue();
        if (waiting.empty()) {
            return nullptr;
        }
        taken = std::move(waiting.front());
        waiting.pop_front();
        text = to_string(taken);
        shown = to_c(taken, text);
        return &shown;
    });
}
