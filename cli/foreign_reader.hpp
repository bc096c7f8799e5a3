// Two formats that the command reads and motes::import does not, since their libraries are too much to ask of a game.
#pragma once

#include <motes/io.hpp>

namespace motes::cli {

/// Gives a binary property list as XML, and an SVG file as a PNG. Either stays as it is if the command was built
/// without its library.
FileReader foreign_reader(FileReader reader);

} // namespace motes::cli
