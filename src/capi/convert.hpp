// From the types of motes.h to those of C++, and back.
#pragma once

#include "capi/calls.hpp"

namespace motes::capi {

template <class T>
std::optional<T> given_if(bool is_given, T value) {
    return is_given ? std::optional(value) : std::nullopt;
}

template <class Def>
ParallelFor parallel_for_of(const Def& def) {
    if (def.parallel_for == nullptr) {
        return thread_pool(def.threads);
    }
    return [def](std::size_t count, Task task) {
        def.parallel_for(count, task.run, task.context, def.parallel_for_context);
    };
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

/// It points into both.
inline motes_diagnostic to_c(const Diagnostic& it, const std::string& text) {
    return {text.c_str(),
            it.message.c_str(),
            it.key.c_str(),
            it.file.c_str(),
            it.line,
            it.column,
            static_cast<motes_problem>(it.problem),
            it.severity == Severity::warning};
}

inline Diagnostic unreadable(const std::string& path) {
    return {.problem = Problem::cannot_read, .message = "the game could not read it", .file = path};
}

inline FileReader reader_of(motes_read_function* read, motes_release_function* release, void* context) {
    return [=](const std::string& path) -> Result<std::string> {
        std::size_t size = 0;
        const auto give_back = [&](const void* bytes) { release != nullptr ? release(bytes, context) : void(); };
        const std::unique_ptr<const void, decltype(give_back)> bytes(read(path.c_str(), &size, context), give_back);
        if (!bytes) {
            return unreadable(path);
        }
        return std::string(static_cast<const char*>(bytes.get()), size);
    };
}

} // namespace motes::capi
