// Telling the files that a command wrote earlier from the user's. Only those may be replaced without being named.
#pragma once

#include <motes/bake.hpp>

namespace motes::cli {

/// The JSON Schema of effect files, from any release.
bool is_own_schema(const std::string& path);

/// The JSON that `render` writes for a sheet with that file name.
bool is_own_sheet(const std::string& path, const std::string& image_file);

/// As `write_png`, but with a mark that `is_own_frame` knows. An image editor drops the mark if it changes the picture.
Diagnostics write_frame(const Image& image, const ByteSink& sink, std::span<const Color> palette);
bool is_own_frame(const std::string& path);

} // namespace motes::cli
