// Bytes that a foreign effect keeps as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace motes::importing {

std::optional<std::string> from_base64(std::string_view text);

} // namespace motes::importing
