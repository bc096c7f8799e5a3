// Keeps the standard library's want of memory from leaving a load as an exception.
#pragma once

#include "motes/result.hpp"

#include <new>
#include <string_view>

namespace motes::detail {

/// `load()` gives a Result.
template <class Load>
auto unless_out_of_memory(std::string_view file, const Load& load) -> decltype(load()) {
    try {
        return load();
    } catch (const std::bad_alloc&) {
        return Diagnostic{.problem = Problem::out_of_memory, .message = "out of memory", .file = std::string(file)};
    }
}

} // namespace motes::detail
