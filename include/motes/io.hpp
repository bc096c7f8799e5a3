// Effect files and images. These need the target motes::io; motes::core alone opens no file.
#pragma once

#include "motes/effect.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace motes {

namespace detail {
class ImageCache;
std::shared_ptr<ImageCache> make_image_cache();
} // namespace detail

/// Returns the bytes of a file. Paths are UTF-8.
using FileReader = std::function<Result<std::string>(const std::string& path)>;

/// The default FileReader: reads from disk, and refuses a file over 64 MiB.
Result<std::string> read_file(const std::string& path);

/// Where a load gets what an effect file names.
struct LoadOptions {
    Resources resources = {};      ///< Custom motions, and any pictures that should not be read from files.
    FileReader reader = read_file; ///< All that is read goes through this.
    /// Lets the loads that use these options, or copies of them, share the work of decoding an atlas. It holds the
    /// latest image and up to 128 MiB of those that several loads have named, and notices when their files change. Set
    /// it to null to keep nothing.
    std::shared_ptr<detail::ImageCache> image_cache = detail::make_image_cache();
    /// Whatever collides gives `hit` events, even if its file does not ask for them: for a game that only has to
    /// listen.
    bool report_hits = false;
};

/// Reads an effect file and compiles it. A sprite or atlas that the resources lack is read as a PNG file, relative to
/// the effect file's folder. So is an included effect that is neither among the resources nor built in.
Result<Effect> load_effect(const std::string& path, const LoadOptions& options = {});

/// The same, for text that the game has already read. `path` names it in diagnostics, and says where its images are.
Result<Effect> load_effect_text(std::string_view text, const std::string& path = {}, const LoadOptions& options = {});

/// Reads and validates the text of an effect file. `file_name` is only for diagnostics.
Result<EffectDef> parse_effect(std::string_view text, std::string_view file_name = {});

/// The text of an effect file that reads back as an equal EffectDef, if `def` is valid. Defaults are left out.
std::string to_toml(const EffectDef& def);

/// Decodes a PNG of at most 8192 pixels a side.
Result<Image> parse_png(std::string_view bytes);

/// Reads a palette of 1 to 256 colours, in their order: a list of hex colours, a GIMP, JASC or Paint.NET palette, or a
/// PNG of swatches. The bytes say which it is. `file_name` is only for diagnostics.
Result<std::vector<Color>> parse_palette(std::string_view bytes, std::string_view file_name = {});

/// The JSON Schema of effect files, for completion and checking in text editors.
std::string effect_schema();

/// What an editor needs to make a control for every key, as JSON: see docs/guides/editor.md. Its form may change in any
/// release.
std::string effect_keys();

/// Both views last for ever, and end in a null character.
struct BuiltinEffect {
    std::string_view name;
    std::string_view text; ///< Its effect file.
};

/// The effects that are compiled into the library, in order of name.
std::span<const BuiltinEffect> builtin_effects();

/// Both take a name in either case, and suggest one if it is unknown. docs/reference/gallery.md shows them all.
Result<BuiltinEffect> find_builtin_effect(std::string_view name);
Result<Effect> load_builtin_effect(std::string_view name);

} // namespace motes
