#pragma once

#include "motes/bake.hpp"

namespace motes::detail {

/// The errors that keep an image from being encoded.
Diagnostics check_picture(const Image& image);

} // namespace motes::detail
