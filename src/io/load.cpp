// Reading effects from text and from files.
#include "base/guard.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "base/unicode.hpp"
#include "compile/compile.hpp"
#include "effect/sprites/soft_shapes.hpp"
#include "effect/sprites/sprite_library.hpp"
#include "effect/validate.hpp"
#include "io/effect_file.hpp"
#include "io/image_cache.hpp"
#include "io/missing_file.hpp"
#include "motes/io.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>

namespace motes {
namespace {

// The game's path for an image that a file names.
std::string path_beside(const std::string& file, std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/'); // As typed on Windows.
    if (name.starts_with('/') || name.find(':') == 1) {
        return name;
    }
    // An archive knows nothing of "." and "..". The folder is otherwise left as the game spelled it.
    std::string folder = detail::folder_of(file);
    while (name.starts_with("./") || name.starts_with("../")) {
        if (name.starts_with("..")) {
            const std::optional<std::string> parent = detail::parent_of(folder);
            if (!parent) {
                break;
            }
            folder = *parent;
        }
        name.erase(0, name.find('/') + 1);
    }
    return folder + name;
}

// A name with no extension is probably a slip. So is one that looks just like a name in the file, or one of the game's.
std::string hint_for(const std::string& name, std::span<const std::string_view> known,
                     std::span<const std::string_view> given) {
    const auto is_twin = [&](std::string_view it) { return it != name && detail::looks_alike(it, name); };
    for (const std::span<const std::string_view> names : {known, given}) {
        if (const auto twin = std::find_if(names.begin(), names.end(), is_twin); twin != names.end()) {
            return detail::suggest(name, {&*twin, 1});
        }
    }
    if (name.find_first_of("./\\") != std::string::npos) {
        return "";
    }
    if (std::find(known.begin(), known.end(), name) != known.end()) {
        return "; a [[sprite]] can be named only by emitters, and in the `frames` of later sprites";
    }
    return detail::closest(name, known).empty()
               ? "; it is no [[sprite]] or soft shape either. Did you mean " + detail::in_quotes(name + ".png") + "?"
               : detail::suggest(name, known);
}

Result<std::shared_ptr<const Image>> read_image(const std::string& path, const LoadOptions& options) {
    const Result<std::string> bytes = options.reader(path);
    if (!bytes) {
        return bytes.diagnostics();
    }
    return options.image_cache ? options.image_cache->decode(path, bytes.value())
                               : detail::ImageCache().decode(path, bytes.value());
}

// Reads the pictures that the effect needs and the game's resources lack.
detail::SharedImages read_images(detail::EffectFile& file, const std::string& path, const LoadOptions& options) {
    const Resources& supplied = options.resources;
    detail::SharedImages images;
    const std::span<const std::string_view> built_in = detail::soft_shape_names();
    std::vector<std::string_view> known(built_in.begin(), built_in.end());
    for (const SpriteDef& sprite : file.def().sprites) {
        known.push_back(sprite.name);
    }
    const std::vector<std::string_view> given = detail::names_in(supplied.images, supplied.textures, supplied.regions);
    std::map<std::string, Diagnostics> failures;
    detail::Report report;
    for (const detail::PictureUse& use : detail::pictures_used(file.def())) {
        const std::string& name = detail::picture_name(use.name, supplied);
        if (report.full() || supplied.images.contains(name) || images.contains(name) ||
            (!use.needs_pixels && supplied.textures.contains(name)) ||
            std::find(built_in.begin(), built_in.end(), name) != built_in.end()) {
            continue;
        }
        if (!failures.contains(name)) {
            const Result<std::shared_ptr<const Image>> image = read_image(path_beside(path, name), options);
            if (image) {
                images[name] = image.value();
            }
            failures[name] = image.diagnostics();
        }
        for (const Diagnostic& cause : failures[name]) {
            report.error(cause.problem, use.key,
                         detail::in_quotes(name) + ": " + cause.message + hint_for(name, known, given));
        }
    }
    file.add(report.diagnostics());
    return images;
}

Result<std::string> bytes_of(const std::string& path) {
    const auto failure = [&](Problem problem, std::string message) {
        return Diagnostic{.problem = problem, .message = std::move(message), .file = path};
    };
    std::ifstream stream(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary);
    std::string bytes;
    std::array<char, 16384> buffer{};
    while (stream && bytes.size() <= detail::limits::file_bytes) {
        stream.read(buffer.data(), buffer.size());
        bytes.append(buffer.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (bytes.size() > detail::limits::file_bytes) {
        return failure(Problem::too_large, fmt::format("the file is over {} MiB", detail::limits::file_bytes >> 20U));
    }
    if (!stream.eof()) {
        const int cause = errno;
        return failure(Problem::cannot_read, "cannot read the file: " + std::generic_category().message(cause) +
                                                 (cause == ENOENT ? detail::hint_for_missing_file(path) : ""));
    }
    return bytes;
}

Result<EffectDef> definition_in(std::string_view text, std::string_view file_name) {
    detail::EffectFile file(text, file_name);
    if (file.is_readable()) {
        detail::Report report;
        detail::validate(file.def(), report);
        file.add(report.diagnostics());
    }
    if (file.failed()) {
        return file.diagnostics();
    }
    return {file.def(), file.diagnostics()};
}

Result<Effect> effect_in(std::string_view text, const std::string& path, const LoadOptions& options) {
    detail::EffectFile file(text, path);
    if (!file.is_readable()) {
        return file.diagnostics();
    }
    const Result<Effect> effect = detail::compile_with(file.def(), options.resources, read_images(file, path, options));
    file.add(effect.diagnostics());
    if (file.failed()) {
        return file.diagnostics();
    }
    return {effect.value(), file.diagnostics()};
}

} // namespace

Result<std::string> read_file(const std::string& path) {
    return detail::unless_out_of_memory(path, [&] { return bytes_of(path); });
}

Result<EffectDef> parse_effect(std::string_view text, std::string_view file_name) {
    return detail::unless_out_of_memory(file_name, [&] { return definition_in(text, file_name); });
}

Result<Effect> load_effect_text(std::string_view text, const std::string& path, const LoadOptions& options) {
    return detail::unless_out_of_memory(path, [&] { return effect_in(text, path, options); });
}

Result<Effect> load_effect(const std::string& path, const LoadOptions& options) {
    const Result<std::string> text = options.reader(path);
    if (text) {
        return load_effect_text(text.value(), path, options);
    }
    Diagnostics errors = text.diagnostics();
    for (Diagnostic& error : errors) {
        error.file = error.file.empty() ? path : error.file;
        error.message += find_builtin_effect(path) ? "; that is the name of a built-in effect, which has no file" : "";
    }
    return errors;
}

} // namespace motes
