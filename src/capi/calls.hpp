// What every function of the C API does around its work: checking arguments, and reporting what went wrong.
#pragma once

#include "motes/motes.h"
#include "motes/motes.hpp"

#include <algorithm>
#include <cstring>
#include <exception>

namespace motes::capi {

/// Adds to the calling thread's queue.
void report(const Diagnostic& diagnostic);

/// Thrown to give up on a call. The reason follows the function's name in the message.
struct BadCall {
    const char* reason;
    const char* subject = "";
};

void report_failure(const char* function, const BadCall* bad_call) noexcept;

/// Runs the body of a C function. If that throws, it reports why and returns zero.
template <class Body>
auto guarded(const char* function, const Body& body) noexcept -> decltype(body()) {
    try {
        return body();
    } catch (const BadCall& bad_call) {
        report_failure(function, &bad_call);
    } catch (const std::exception&) { // Only containers throw: bad_alloc, or length_error for an absurd count.
        report_failure(function, nullptr);
    }
    return decltype(body())();
}

template <class T>
T* needed(T* pointer, const char* name) {
    return pointer != nullptr ? pointer : throw BadCall{"got NULL for ", name};
}

template <class T>
std::span<T> needed(T* items, std::size_t count, const char* name) {
    return {count == 0 ? items : needed(items, name), count};
}

/// A program that was built against an earlier release has shorter structs. So a new field must lie past the old
/// `sizeof`, and not in the padding before it.
template <class Struct>
std::size_t size_given(const Struct* given) {
    std::size_t size = 0;
    std::memcpy(&size, given, sizeof size);
    return size > sizeof size && size <= sizeof(Struct)
               ? size
               : throw BadCall{"got a struct that does not start from its MOTES_..._INIT, or is from a later release"};
}

/// The fields that it lacks keep their defaults.
template <class Struct>
Struct or_defaults(const Struct* given, Struct defaults) {
    if (given != nullptr) {
        std::memcpy(&defaults, given, size_given(given));
    }
    return defaults;
}

/// Writes as much of `whole` as the caller's struct has room for. Returns true.
template <class Struct>
bool fill(Struct* given, const char* name, Struct whole) {
    whole.struct_size = size_given(needed(given, name));
    std::memcpy(given, &whole, whole.struct_size);
    return true;
}

inline int checked(int given, int last, const char* name) {
    return given >= 0 && given <= last ? given : throw BadCall{"got an unknown ", name};
}

/// Reports the diagnostics, and says whether there is a value.
template <class T>
bool succeeded(const Result<T>& result) {
    std::for_each(result.diagnostics().begin(), result.diagnostics().end(), report);
    return static_cast<bool>(result);
}

} // namespace motes::capi
