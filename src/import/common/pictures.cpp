#include "import/common/pictures.hpp"

#include "effect/fields.hpp"
#include "effect/sprites/sprite_library.hpp"
#include "import/common/decode.hpp"
#include "import/common/json.hpp"
#include "import/pixi/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::importing {
namespace {

constexpr std::size_t most_sheets_tried = 64;

bool is_json(const std::string& path) {
    return lower_case(path).ends_with(".json");
}

bool is_atlas(const std::string& path) {
    return lower_case(path).ends_with(".atlas") || lower_case(path).ends_with(".pack");
}

// Safe on any system, whatever the effect held.
std::string safe_stem(std::string_view name) {
    std::string stem = file_name(name).substr(0, std::min<std::size_t>(stem_of(name).size(), 60));
    std::replace_if(stem.begin(), stem.end(), std::not_fn(detail::is_plain_name_character), '_');
    stem.erase(0, stem.find_first_not_of("-_"));
    const std::string word = lower_case(stem);
    const bool is_device = word == "con" || word == "prn" || word == "aux" || word == "nul" ||
                           (word.size() == 4 && (word.starts_with("com") || word.starts_with("lpt")) && word[3] <= '9');
    return stem.empty() || is_device ? stem + "image" : stem;
}

} // namespace

Pictures::Pictures(const std::string& effect, const ImportOptions& options, Spares spares, ImportLog& log)
    : finder(effect, options), options_(options), log_(log), spares_(std::move(spares)) {
    for (const std::string& path : options.textures) {
        if (!is_json(path)) {
            continue;
        }
        const std::string text = read_supplied(path);
        try {
            supplied_sheets_.push_back({path, parse_json(text)});
        } catch (Refusal& refusal) {
            refusal.place.file = log.file(path);
            throw;
        }
        if (!is_sprite_sheet(supplied_sheets_.back().root)) {
            throw Refusal{Problem::bad_image, "this is no sprite sheet", {log.file(path)}};
        }
    }
}

std::string Pictures::read_supplied(const std::string& path) const {
    Result<std::string> bytes = options_.reader(path);
    if (!bytes) {
        throw Refusal{Problem::cannot_read, bytes.diagnostics().front().message, {log_.file(path)}};
    }
    return std::move(bytes).value();
}

Picture Pictures::supplied(const std::string& path) {
    if (const auto known = used_.find(path); known != used_.end()) {
        return known->second;
    }
    std::string fault;
    const std::optional<Picture> picture = decoded(path, decode_image(read_supplied(path)), fault);
    if (!picture) {
        throw Refusal{Problem::bad_image, fault, {log_.file(path)}};
    }
    return used_[path] = *picture;
}

std::optional<Picture> Pictures::supplied_as(const std::string& name) {
    if (std::optional<Picture> frame = frame_in(supplied_sheets_, name)) {
        return frame;
    }
    if (std::optional<Picture> region = region_in(options_.textures, name)) {
        return region;
    }
    for (const std::string& path : options_.textures) {
        if (has_stem_of(path, name)) {
            return supplied(path);
        }
    }
    return std::nullopt;
}

std::optional<Picture> Pictures::frame_in(std::list<Sheet>& sheets, const std::string& name) {
    for (Sheet& sheet : sheets) {
        const Entry* const frame = find_frame(sheet.root, name);
        if (frame == nullptr) {
            continue;
        }
        try {
            const Settings meta = Settings(&sheet.root, log_).table("meta");
            if (!sheet.image) {
                const std::string wanted = meta.text("image");
                const std::optional<Picture> given = [&]() -> std::optional<Picture> {
                    const auto path = std::find_if(options_.textures.begin(), options_.textures.end(),
                                                   [&](const std::string& it) { return has_stem_of(it, wanted); });
                    return path != options_.textures.end() ? std::optional(supplied(*path)) : std::nullopt;
                }();
                const std::optional<FoundFile> file =
                    has_image_extension(wanted) ? finder.open(folder_of(sheet.path), wanted) : std::nullopt;
                Result<Image> image = given ? *given->image : decode_image(file ? file->bytes : "");
                if (!image) {
                    continue;
                }
                sheet.image = std::move(image).value();
            }
            used_[sheet.path] = {};
            Picture picture = adopt(name, unpack_frame(Settings(frame, log_), *sheet.image));
            picture.resolution = std::clamp(meta.number("scale", 1), 0.01, 100.0);
            return picture;
        } catch (Refusal& refusal) {
            refusal.place.file = refusal.place.file != nullptr ? refusal.place.file : log_.file(sheet.path);
            throw;
        }
    }
    return std::nullopt;
}

std::optional<Picture> Pictures::frame_nearby(const std::string& name) {
    if (!nearby_sheets_) {
        nearby_sheets_.emplace();
        std::size_t tried = 0;
        for (const std::string& path : finder.nearby_files(".json")) {
            // Only a file with an image of its own name beside it is worth opening.
            const std::string image = file_name(path).substr(0, file_name(path).size() - 4) + "png";
            if (++tried > most_sheets_tried || !finder.open(folder_of(path), image)) {
                continue;
            }
            try {
                if (Entry root = parse_json(read_supplied(path)); is_sprite_sheet(root)) {
                    nearby_sheets_->push_back({path, std::move(root)});
                }
            } catch (const Refusal&) {
                continue; // The effect never named that file.
            }
        }
    }
    return frame_in(*nearby_sheets_, name);
}

std::optional<Picture> Pictures::region_in(std::span<const std::string> atlases, const std::string& name) {
    for (const std::string& path : atlases.first(std::min(atlases.size(), most_sheets_tried))) {
        const auto [known, is_new] = atlases_.try_emplace(path);
        if (is_new && is_atlas(path)) {
            known->second = parse_gdx_atlas(read_supplied(path), log_.file(path));
        }
        for (const GdxRegion& region : known->second) {
            if (!has_stem_of(region.name, name)) {
                continue;
            }
            const std::optional<FoundFile> file =
                has_image_extension(region.page) ? finder.open(folder_of(path), region.page) : std::nullopt;
            const Result<Image> page =
                file ? decode_image(file->bytes) : Diagnostic{Problem::bad_image, "it was not found"};
            if (!page) {
                log_.lose(region.place,
                          in_quotes(region.page) + " cannot be read: " + page.diagnostics().front().message,
                          Problem::bad_image);
                break;
            }
            used_[path] = {};
            return adopt(name, unpack_region(region, page.value()));
        }
    }
    return std::nullopt;
}

std::optional<Picture> Pictures::decoded(std::string_view name, Result<Image> image, std::string& fault) {
    if (!image) {
        fault = image.diagnostics().front().message;
        return std::nullopt;
    }
    for (const Diagnostic& warning : image.diagnostics()) {
        log_.lose({}, "the image " + in_quotes(file_name(name)) + ": " + warning.message, warning.problem);
    }
    return adopt(name, std::move(image).value());
}

Picture Pictures::search(const PictureRequest& request) {
    const std::string& name = request.name;
    const auto spare = [&] { return supplied(spares_.paths[next_spare_++ % spares_.paths.size()]); };
    std::optional<Picture> picture = name.empty() ? std::nullopt : supplied_as(name);
    if (!picture && spares_.replace_all) {
        return spare();
    }
    std::string fault;
    const auto try_file = [&](const std::optional<FoundFile>& file) {
        picture = file ? decoded(file->path, decode_image(file->bytes), fault) : std::nullopt;
    };
    if (!picture && !request.folder.empty() && has_image_extension(name)) {
        try_file(finder.open(request.folder, name));
    }
    if (!picture && !name.empty() && fault.empty()) {
        try_file(finder.image_at_home(name));
    }
    if (!picture && !request.embedded.empty()) {
        picture = decoded(name, decode_embedded_image(request.embedded), fault);
    }
    if (!picture && !name.empty() && fault.empty()) {
        const std::optional<FoundFile> file = finder.image_nearby(name);
        try_file(file);
        if (picture) {
            log_.note(fmt::format("{} was found at {}", in_quotes(file_name(name)),
                                  in_quotes(finder.relative_path(file->path))));
        }
    }
    if (!picture && request.may_be_frame) {
        picture = frame_nearby(name);
    }
    if (!picture && request.may_be_region && !name.empty()) {
        picture = region_in(finder.nearby_files(".atlas"), name);
    }
    if (picture || !spares_.paths.empty()) {
        return picture ? *picture : spare();
    }
    const std::string what = name.empty() ? "the image" : "the image " + in_quotes(file_name(name));
    log_.lose(request.place,
              (!fault.empty() ? what + " cannot be read: " + fault
               : name.empty() ? "the effect names no image"
                              : what + " was not found") +
                  "; a soft dot stands in, unless --texture supplies one",
              Problem::bad_image);
    return {};
}

Picture Pictures::find(const PictureRequest& request) {
    if (!request.embedded.empty()) {
        return search(request);
    }
    if (found_.size() > detail::limits::frames) {
        throw Refusal{Problem::too_large, fmt::format("there are more than {} images", detail::limits::frames),
                      request.place};
    }
    const auto known = found_.find(request.folder + request.name);
    return known != found_.end() ? known->second : found_[request.folder + request.name] = search(request);
}

std::vector<Picture> Pictures::all_supplied(Place place) {
    std::vector<Picture> pictures;
    for (const Sheet& sheet : supplied_sheets_) {
        for (const Entry& frame : sheet.root.peek("frames")->items) {
            const Entry* const file = frame.peek("filename");
            pictures.push_back(find({file != nullptr ? file->text : frame.key, place}));
        }
    }
    const std::map<std::string, Picture> packed = used_;
    for (const std::string& path : options_.textures) {
        if (!is_json(path) && !is_atlas(path) && (supplied_sheets_.empty() || !packed.contains(path))) {
            pictures.push_back(supplied(path));
        }
    }
    return pictures.empty() ? std::vector{find({"", place})} : pictures;
}

Picture Pictures::adopt(std::string_view name, Image image) {
    pixels_ += image.pixels.size();
    if (pixels_ > limits::image_pixels) {
        throw Refusal{Problem::too_large, fmt::format("the images have more than {} pixels", limits::image_pixels)};
    }
    const std::string stem = safe_stem(name);
    for (std::size_t number = 1; number <= 2 * detail::limits::frames; ++number) {
        const std::string file = number == 1 ? stem + ".png" : fmt::format("{}_{}.png", stem, number);
        const auto same = std::find_if(images_.begin(), images_.end(),
                                       [&](const auto& it) { return detail::equal_ignoring_case(it.first, file); });
        if (same != images_.end() && same->second.width == image.width && same->second.pixels == image.pixels) {
            return {same->first, &same->second};
        }
        if (same == images_.end() && (!options_.accepts_name || options_.accepts_name(file, image))) {
            return {file, &(images_[file] = std::move(image))};
        }
    }
    throw Refusal{Problem::cannot_write, "no file name is free for the image " + in_quotes(stem)};
}

Picture Pictures::changed(const Picture& picture, std::string_view suffix, const std::function<Color(Color)>& change) {
    if (picture.image == nullptr) {
        return picture;
    }
    Image image = *picture.image;
    std::transform(image.pixels.begin(), image.pixels.end(), image.pixels.begin(), change);
    const auto looks_the_same = [](Color a, Color b) { return premultiply(a) == premultiply(b); };
    return std::equal(image.pixels.begin(), image.pixels.end(), picture.image->pixels.begin(), looks_the_same)
               ? picture
               : adopt(stem_of(picture.name) + std::string(suffix), std::move(image));
}

Picture Pictures::with_straight_alpha(const Picture& picture) {
    return changed(picture, "_straight", unpremultiply);
}

Spares Pictures::spares() const {
    Spares spares;
    std::copy_if(options_.textures.begin(), options_.textures.end(), std::back_inserter(spares.paths),
                 [&](const std::string& path) { return !used_.contains(path) && !is_json(path) && !is_atlas(path); });
    const auto is_used = [&](const std::string& path) { return used_.contains(path); };
    spares.replace_all =
        !spares.paths.empty() && std::none_of(options_.textures.begin(), options_.textures.end(), is_used);
    return spares;
}

std::map<std::string, Image> Pictures::take_images(const EffectDef& def) {
    std::map<std::string, Image> images;
    for (const detail::PictureUse& use : detail::pictures_used(def)) {
        images.insert(images_.extract(use.name));
    }
    return images;
}

} // namespace motes::importing
