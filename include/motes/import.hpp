// Effects from other engines: Particle Designer (.plist, .pex), libGDX (.p), PixiJS (.json) and Godot (.tscn). These
// need the target motes::import. docs/guides/importing.md says what carries over.
#pragma once

#include "motes/io.hpp"

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace motes {

/// Returns the names in a folder, with "/" after those of folders. The current folder's path is empty.
using FolderLister = std::function<std::vector<std::string>(const std::string& path)>;

/// The default FolderLister: looks on disk, and gives at most 10,000 names.
std::vector<std::string> list_folder(const std::string& path);

/// How a foreign file is read.
struct ImportOptions {
    /// Paths of images, or of PixiJS sprite sheets. Each takes the place of the image that has its name. The rest stand
    /// in for images that cannot be found or, if no name matched, for all.
    std::vector<std::string> textures = {};
    bool pex_y_up = false;             ///< A .pex file was made for an engine whose y points up.
    bool strict = false;               ///< Every warning is an error.
    FileReader reader = read_file;     ///< All that is read goes through this.
    FolderLister lister = list_folder; ///< Finds images in nearby folders, and in another case. May be empty.
    /// Says whether an image may have a file name. If not, it is offered another.
    std::function<bool(const std::string& name, const Image& image)> accepts_name = {};
};

/// All that it takes to compile a foreign effect, or to save it as ours.
struct ImportedEffect {
    EffectDef def = {};
    /// What `def` names. Each name is a PNG file's, and is made of letters, digits, _ and -.
    std::map<std::string, Image> images = {};
    /// Lines that say where it came from, what was lost and what was decided.
    std::vector<std::string> comments = {};
};

/// Whether a file's first bytes are not those of a motes effect but of something that `import_effect` either reads or
/// can name.
bool is_foreign_file(std::string_view bytes);

/// Converts a file, whose format it tells from its contents. Whatever is lost or approximated gets a warning.
Result<ImportedEffect> import_effect(const std::string& path, const ImportOptions& options = {});

/// The same, compiled.
Result<Effect> load_foreign_effect(const std::string& path, const ImportOptions& options = {});

/// The text of its effect file, comments included. Its images belong beside that.
std::string to_toml(const ImportedEffect& imported);

} // namespace motes
