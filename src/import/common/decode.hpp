// Images in the forms that foreign effects keep them in.
#pragma once

#include "motes/result.hpp"
#include "motes/types.hpp"

#include <string_view>

namespace motes::importing {

/// PNG, WebP, TIFF, JPEG or BMP, whatever its name says. For an SVG it gives a soft dot of that size, and a warning.
Result<Image> decode_image(std::string_view bytes);

/// Base64, round one of those or round gzip or zlib data that holds one.
Result<Image> decode_embedded_image(std::string_view text);

} // namespace motes::importing
