// Finding what a person meant by text that is not TOML, and saying so.
#pragma once

#include "io/parse.hpp"

namespace motes::detail {

/// The text with the insides of strings and all comments turned to spaces, byte for byte.
std::string structure_of(std::string_view text);

std::string_view line_of(std::string_view text, std::size_t number);

/// Whether the line is a whole `key = value`, so that the rest of the file makes sense without it.
bool stands_alone(std::string_view line);

Diagnostic describe(std::string_view text, std::string_view structure, const toml::parse_error& error);

} // namespace motes::detail
