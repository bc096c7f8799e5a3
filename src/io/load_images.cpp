#include "io/load_images.hpp"

#include "base/paths.hpp"
#include "base/unicode.hpp"
#include "effect/sprites/digits.hpp"
#include "effect/sprites/soft_shapes.hpp"
#include "io/image_cache.hpp"

namespace motes::detail {
namespace {

// A name with no extension is probably a slip. So is one that looks just like a name in the file, or one of the game's.
std::string hint_for(const std::string& name, std::span<const std::string_view> known,
                     std::span<const std::string_view> given) {
    const auto is_twin = [&](std::string_view it) { return it != name && looks_alike(it, name); };
    for (const std::span<const std::string_view> names : {known, given}) {
        if (const auto twin = std::find_if(names.begin(), names.end(), is_twin); twin != names.end()) {
            return suggest(name, {&*twin, 1});
        }
    }
    if (name.find_first_of("./\\") != std::string::npos) {
        return "";
    }
    if (std::find(known.begin(), known.end(), name) != known.end()) {
        return "; a [[sprite]] can be named only by emitters, and in the `frames` of later sprites";
    }
    return closest(name, known).empty()
               ? "; it is no [[sprite]] or soft shape either. Did you mean " + in_quotes(name + ".png") + "?"
               : suggest(name, known);
}

Result<std::shared_ptr<const Image>> read_image(const std::string& path, const LoadOptions& options) {
    const Result<std::string> bytes = options.reader(path);
    if (!bytes) {
        return bytes.diagnostics();
    }
    return options.image_cache ? options.image_cache->decode(path, bytes.value())
                               : ImageCache().decode(path, bytes.value());
}

} // namespace

std::string path_beside(const std::string& file, std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/'); // As typed on Windows.
    if (name.starts_with('/') || name.find(':') == 1) {
        return name;
    }
    // An archive knows nothing of "." and "..". The folder is otherwise left as the game spelled it.
    std::string folder = folder_of(file);
    while (name.starts_with("./") || name.starts_with("../")) {
        if (name.starts_with("..")) {
            const std::optional<std::string> parent = parent_of(folder);
            if (!parent) {
                break;
            }
            folder = *parent;
        }
        name.erase(0, name.find('/') + 1);
    }
    return folder + name;
}

SharedImages read_images(EffectFile& file, const std::string& path, const LoadOptions& options) {
    const Resources& supplied = options.resources;
    SharedImages images;
    std::vector<std::string_view> built_in(soft_shape_names().begin(), soft_shape_names().end());
    built_in.push_back(digits_name);
    std::vector<std::string_view> known = built_in;
    for (const SpriteDef& sprite : file.def().sprites) {
        known.push_back(sprite.name);
    }
    const std::vector<std::string_view> given = names_in(supplied.images, supplied.textures, supplied.regions);
    std::map<std::string, Diagnostics> failures;
    Report report;
    for (const PictureUse& use : pictures_used(file.def())) {
        const std::string& name = picture_name(use.name, supplied);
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
            report.error(cause.problem, use.key, in_quotes(name) + ": " + cause.message + hint_for(name, known, given));
        }
    }
    file.add(report.diagnostics());
    return images;
}

} // namespace motes::detail
