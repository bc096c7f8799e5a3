// Reading effects from text and from files.
#include "base/guard.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "effect/sprites/soft_shapes.hpp"
#include "effect/sprites/sprite_library.hpp"
#include "effect/validate.hpp"
#include "io/effect_file.hpp"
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

// A name with no extension is probably a slip.
std::string hint_for(const std::string& name, std::span<const std::string_view> known) {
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

// Takes the pictures that the effect needs from the game's resources, and reads those that they lack.
Resources gather_resources(detail::EffectFile& file, const std::string& path, const LoadOptions& options) {
    const Resources& supplied = options.resources;
    Resources resources = {.textures = supplied.textures,
                           .regions = supplied.regions,
                           .motions = supplied.motions,
                           .motions_optional = supplied.motions_optional};
    const std::span<const std::string_view> built_in = detail::soft_shape_names();
    std::vector<std::string_view> known(built_in.begin(), built_in.end());
    for (const SpriteDef& sprite : file.def().sprites) {
        known.push_back(sprite.name);
    }
    std::map<std::string, Diagnostics> failures;
    detail::Report report;
    for (const detail::PictureUse& use : detail::pictures_used(file.def())) {
        const std::string& name = detail::picture_name(use.name, supplied);
        if (const auto image = supplied.images.find(name); image != supplied.images.end()) {
            resources.images.try_emplace(name, image->second);
        }
        if (report.full() || resources.images.contains(name) ||
            (!use.needs_pixels && resources.textures.contains(name)) ||
            std::find(built_in.begin(), built_in.end(), name) != built_in.end()) {
            continue;
        }
        if (!failures.contains(name)) {
            const Result<std::string> bytes = options.reader(path_beside(path, name));
            Result<Image> image = bytes ? parse_png(bytes.value()) : Result<Image>(bytes.diagnostics());
            if (image) {
                resources.images[name] = std::move(image.value());
            }
            failures[name] = image.diagnostics();
        }
        for (const Diagnostic& cause : failures[name]) {
            report.error(cause.problem, use.key,
                         detail::in_quotes(name) + ": " + cause.message + hint_for(name, known));
        }
    }
    file.add(report.diagnostics());
    return resources;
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
        return failure(Problem::cannot_read, "cannot read the file: " + std::generic_category().message(errno));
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
    const Result<Effect> effect = compile(file.def(), gather_resources(file, path, options));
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
