// Keeps the standard library's want of memory from leaving a call as an exception. Not for the core, which has none.
#pragma once

#include "motes/result.hpp"

#include <new>
#include <string_view>

namespace motes::detail {

/// `work()` gives Diagnostics or a Result. `file` is for the error, and can be empty.
template <class Work>
auto unless_out_of_memory(std::string_view file, const Work& work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return Diagnostics{{.problem = Problem::out_of_memory, .message = "out of memory", .file = std::string(file)}};
    }
}

} // namespace motes::detail
