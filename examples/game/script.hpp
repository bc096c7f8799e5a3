// Where the buttons come from: the keyboard, or a script.
#pragma once

#include "game.hpp"

#include <optional>
#include <string>
#include <vector>

namespace game {

/// Handles SDL's events. Nothing if the player has quit.
std::optional<Buttons> read_keyboard();

/// The buttons for each tick of a script such as "30 right, 1 right fire, 20": so many ticks, and the buttons that are
/// held. Nothing if it is misspelled, or lasts over an hour.
std::optional<std::vector<Buttons>> read_script(const std::string& script);

} // namespace game
