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

/// No struct has grown yet. When one does, accept its earlier sizes here, and default the fields that they lack.
template <class Struct>
void check_size(const Struct& given) {
    if (given.struct_size != sizeof given) {
        throw BadCall{"got a struct that does not start from its MOTES_..._INIT, or is from a later release"};
    }
}

template <class Struct>
Struct or_defaults(const Struct* given, const Struct& defaults) {
    if (given == nullptr) {
        return defaults;
    }
    check_size(*given);
    return *given;
}

/// A C enum can hold any int, which C++ may not read as the enum.
template <class Enum>
int checked(const Enum& given, Enum last, const char* name) {
    static_assert(sizeof given == sizeof(int));
    int value = 0;
    std::memcpy(&value, &given, sizeof value);
    return value >= 0 && value <= static_cast<int>(last) ? value : throw BadCall{"got an unknown ", name};
}

/// Reports the diagnostics, and says whether there is a value.
template <class T>
bool succeeded(const Result<T>& result) {
    std::for_each(result.diagnostics().begin(), result.diagnostics().end(), report);
    return static_cast<bool>(result);
}

template <class T>
std::optional<T> given_if(bool is_given, T value) {
    return is_given ? std::optional(value) : std::nullopt;
}

template <class Def>
ParallelFor parallel_for_of(const Def& def) {
    if (def.parallel_for == nullptr) {
        return thread_pool(def.threads);
    }
    return [def](std::size_t count, Task task) { def.parallel_for(count, task.run, task.context, def.context); };
}

inline Color from_c(motes_color color) {
    return {color.r, color.g, color.b, color.a};
}

inline std::vector<Color> colors_from(const motes_color* colors, std::size_t count, const char* name) {
    const std::span<const motes_color> given = needed(colors, count, name);
    std::vector<Color> copy(count);
    std::transform(given.begin(), given.end(), copy.begin(), from_c);
    return copy;
}

PlayOptions play_options(Vec2 position, const motes_play_options& given);

inline Image image_from(const motes_color* pixels, int width, int height, int row_length) {
    if (std::min(width, height) < 1 || std::max(width, height) > 8192) {
        throw BadCall{"got a side that is not from 1 to 8192"};
    }
    if (row_length < width) {
        throw BadCall{"got a row_length that is less than the width"};
    }
    Image image = {width, height};
    for (std::ptrdiff_t y = 0; y < height; ++y) {
        const motes_color* const row = needed(pixels, "pixels") + y * row_length;
        std::transform(row, row + width, back_inserter(image.pixels), from_c);
    }
    return image;
}

inline const motes_color* to_c(const Color* colors) {
    static_assert(sizeof(Color) == sizeof(motes_color));
    return reinterpret_cast<const motes_color*>(colors);
}

} // namespace motes::capi
