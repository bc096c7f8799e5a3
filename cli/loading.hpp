// Finding and loading the effects and palettes that the user names.
#pragma once

#include "flags.hpp"

namespace motes::cli {

/// True of a plain word, unless there is a file of that name.
bool names_a_builtin(const std::string& name);

/// Imports a foreign file, and gives it a preview.
Result<ImportedEffect> import_framed(const std::string& path, const ImportOptions& options);

/// Loads an effect file, or a foreign one. Only if it is `framed` does that get a preview, which takes time.
Result<Effect> load_file(const std::string& path, const FileReader& reader, const SceneFlags& flags, bool framed);

/// Loads a file or a built-in effect.
Result<Effect> find_effect(const std::string& name, const SceneFlags& flags, bool framed = false,
                           const FileReader& reader = read_file);

/// The same, but prints any warnings and throws any errors.
Effect open_effect(const std::string& name, const SceneFlags& flags, bool framed = false,
                   const FileReader& reader = read_file);

/// Sets the flags' palette to a built-in one, or to that of a file.
void open_palette(const std::string& name, SceneFlags& flags);

} // namespace motes::cli
