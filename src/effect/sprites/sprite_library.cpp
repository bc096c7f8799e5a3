#include "effect/sprites/sprite_library.hpp"

#include "effect/look_rules.hpp"
#include "effect/sprites/digits.hpp"
#include "effect/sprites/soft_shapes.hpp"
#include "effect/sprites/soft_sheet.hpp"

#include <algorithm>
#include <set>

namespace motes::detail {
namespace {

template <class Name, class T>
const T* find_in(const std::map<Name, T>& map, const Name& name) {
    const auto found = map.find(name);
    return found == map.end() ? nullptr : &found->second;
}

std::string size_text(int width, int height) {
    return std::to_string(width) + "x" + std::to_string(height);
}

bool has_sides_up_to(int width, int height, int most) {
    return std::min(width, height) >= 1 && std::max(width, height) <= most;
}

// What is wrong with a picture, or an empty string.
std::string fault_of(const Image* image, const Texture* texture) {
    const auto sides = [](int most) { return " must be from 1 to " + std::to_string(most) + " pixels a side"; };
    if (image != nullptr &&
        (!has_sides_up_to(image->width, image->height, limits::image_side) ||
         image->pixels.size() != static_cast<std::size_t>(image->width) * static_cast<std::size_t>(image->height))) {
        return sides(limits::image_side) + ", and hold width * height pixels";
    }
    if (texture != nullptr && !has_sides_up_to(texture->width, texture->height, limits::texture_side)) {
        return sides(limits::texture_side);
    }
    if (image != nullptr && texture != nullptr &&
        (image->width != texture->width || image->height != texture->height)) {
        return " is " + size_text(image->width, image->height) + " as an image, but " +
               size_text(texture->width, texture->height) + " as a texture";
    }
    return "";
}

bool lies_inside(const Region& part, const Region& whole) {
    return std::min(part.x, part.y) >= 0 && std::min(part.width, part.height) >= 1 &&
           part.width <= whole.width - part.x && part.height <= whole.height - part.y;
}

Diagnostic outside(const Region& part, const Region& whole, const std::string& part_name, const std::string& name) {
    return {Problem::bad_image, part_name + ", " + size_text(part.width, part.height) + " at " +
                                    std::to_string(part.x) + "," + std::to_string(part.y) +
                                    ", is empty or not inside " + name + ", which is " +
                                    size_text(whole.width, whole.height)};
}

std::string too_many_frames() {
    return "that is more than " + std::to_string(limits::frames) + " frames";
}

template <class T>
std::span<const T> at_most(const std::vector<T>& items, std::size_t count) {
    return {items.data(), std::min(items.size(), count)};
}

} // namespace

std::vector<PictureUse> pictures_used(const EffectDef& def) {
    std::vector<PictureUse> uses;
    std::set<std::string> defined;
    const auto use_sprite = [&](const std::string& name, const std::string& key, bool needs_pixels) {
        if (!name.empty() && !defined.contains(name)) {
            uses.push_back({name, key, needs_pixels});
        }
    };
    for (std::size_t i = 0; i < limits::listed(def.sprites); ++i) {
        const SpriteDef& sprite = def.sprites[i];
        if (!sprite.image.empty()) {
            uses.push_back({sprite.image, key_path("sprite", i) + ".image"});
        }
        for (std::size_t k = 0; k < std::min(sprite.frames.size(), limits::frames); ++k) {
            use_sprite(sprite.frames[k], key_path(key_path("sprite", i) + ".frames", k), false);
        }
        defined.insert(sprite.name);
    }
    for (std::size_t i = 0; i < limits::listed(def.emitters); ++i) {
        const EmitterDef& emitter = def.emitters[i];
        for (const std::string& name :
             at_most(emitter.sprite.names, shows_sprite(emitter) ? limits::list_entries : 0)) {
            use_sprite(name, key_path("emitter", i) + ".sprite", false);
        }
        if (emitter.shape.type == ShapeType::mask) {
            use_sprite(emitter.shape.image, key_path("emitter", i) + ".shape.image", true);
        }
    }
    return uses;
}

const std::string& picture_name(const std::string& sprite, const Resources& resources) {
    const AtlasRegion* const part = find_in(resources.regions, sprite);
    return part != nullptr ? part->atlas : sprite;
}

Result<Cutout> cut_out(const Image& image, std::optional<Region> region, const std::string& name) {
    if (const std::string fault = fault_of(&image, nullptr); !fault.empty()) {
        return Diagnostic{Problem::bad_image, name + fault};
    }
    const Region whole = {0, 0, image.width, image.height};
    if (region && !lies_inside(*region, whole)) {
        return outside(*region, whole, "the region", name);
    }
    return Cutout{&image, region.value_or(whole)};
}

SpriteLibrary::SpriteLibrary(const EffectDef& def, const Resources& resources, const SharedImages& images,
                             Report& report)
    : palette_(def.palette), resources_(resources), images_(images), report_(report) {
    for (std::size_t i = 0; i < limits::listed(def.sprites); ++i) {
        const SpriteDef& sprite = def.sprites[i];
        Entry entry = !sprite.image.empty()    ? cut_grid(sprite, key_path("sprite", i))
                      : !sprite.pixels.empty() ? draw_rows(sprite, def.palette)
                                               : join_frames(sprite, key_path("sprite", i));
        defined_.try_emplace(sprite.name, std::move(entry));
    }
}

SpriteLibrary::Entry SpriteLibrary::fail(Problem problem, const std::string& key, const std::string& message) {
    report_.error(problem, key, message);
    return {};
}

SpriteLibrary::Entry SpriteLibrary::find(const std::string& name, const std::string& key) {
    const Entry* const entry = find_in(defined_, name);
    return entry != nullptr ? *entry : find_picture(name, key);
}

SpriteLibrary::Entry SpriteLibrary::find_picture(const std::string& name, const std::string& key) {
    const std::string& picture = picture_name(name, resources_);
    const AtlasRegion* const part = find_in(resources_.regions, name);
    const auto* const read = find_in(images_, picture);
    const Image* const image = read != nullptr ? read->get() : find_in(resources_.images, picture);
    const Texture* const texture = find_in(resources_.textures, picture);
    if (image == nullptr && texture == nullptr && part == nullptr && name == digits_name) {
        return draw_rows(digits_sprite(), {});
    }
    if (image == nullptr && texture == nullptr) {
        Entry soft = {.is_soft = true};
        const Paintings paintings = paintings_of(name);
        for (std::size_t i = 0; i < paintings.count && part == nullptr; ++i) {
            soft.variants.push_back({soft_sheet().cutout_of(paintings.first + i)});
        }
        if (!soft.variants.empty() || report_.full()) {
            return soft;
        }
        std::vector<std::string_view> names =
            names_in(defined_, images_, resources_.images, resources_.textures, resources_.regions);
        names.insert(names.end(), soft_shape_names().begin(), soft_shape_names().end());
        names.push_back(digits_name);
        return fail(Problem::unknown_name, key, "unknown image " + in_quotes(picture) + suggest(picture, names));
    }
    if (const std::string fault = fault_of(image, texture); !fault.empty()) {
        return fail(Problem::bad_image, key, in_quotes(picture) + fault);
    }
    const Region whole =
        image != nullptr ? Region{0, 0, image->width, image->height} : Region{0, 0, texture->width, texture->height};
    const Region region = part != nullptr ? part->region : whole;
    if (!lies_inside(region, whole)) {
        return fail(Problem::bad_image, key,
                    outside(region, whole, "the region " + in_quotes(name), in_quotes(picture)).message);
    }
    return {.variants = {Clip{Cutout{image, region, texture}}}};
}

SpriteLibrary::Entry SpriteLibrary::cut_grid(const SpriteDef& def, const std::string& path) {
    Entry entry = find_picture(def.image, path + ".image");
    if (entry.variants.empty() || std::min({def.columns, def.rows, def.count.value_or(1)}) < 1) {
        return {};
    }
    Cutout sheet = entry.variants[0][0];
    const Region whole = {0, 0, sheet.region.width, sheet.region.height};
    const Region part = def.region.value_or(whole);
    if (!lies_inside(part, whole)) {
        return fail(Problem::bad_image, path + ".region",
                    outside(part, whole, "the region", in_quotes(def.image)).message);
    }
    if (const bool is_across = part.width % def.columns != 0; is_across || part.height % def.rows != 0) {
        return fail(Problem::bad_image, path + (is_across ? ".columns" : ".rows"),
                    (def.region ? "the region" : in_quotes(def.image)) + " is " + size_text(part.width, part.height) +
                        ", which does not divide into " + std::to_string(is_across ? def.columns : def.rows) +
                        (is_across ? " equal columns" : " equal rows"));
    }
    const int count = std::min(def.count.value_or(def.columns * def.rows), def.columns * def.rows);
    if (static_cast<std::size_t>(count) > limits::frames) {
        return fail(Problem::too_large, path + ".columns", too_many_frames());
    }
    const Region first = {sheet.region.x + part.x, sheet.region.y + part.y, part.width / def.columns,
                          part.height / def.rows};
    entry.variants.assign(1, {});
    for (int i = 0; i < count; ++i) {
        sheet.region = {first.x + i % def.columns * first.width, first.y + i / def.columns * first.height, first.width,
                        first.height};
        entry.variants[0].push_back(sheet);
    }
    return entry;
}

SpriteLibrary::Entry SpriteLibrary::join_frames(const SpriteDef& def, const std::string& path) {
    Clip clip;
    bool is_whole = !def.frames.empty();
    bool is_soft = false;
    for (std::size_t i = 0; i < std::min(def.frames.size(), limits::frames); ++i) {
        const Entry part = find(def.frames[i], key_path(path + ".frames", i));
        is_whole = is_whole && !part.variants.empty();
        is_soft = is_soft || part.is_soft;
        if (!part.variants.empty()) {
            clip.insert(clip.end(), part.variants[0].begin(), part.variants[0].end());
        }
        if (clip.size() > limits::frames) {
            return fail(Problem::too_large, path + ".frames", too_many_frames());
        }
    }
    return is_whole ? Entry{{std::move(clip)}, is_soft} : Entry{};
}

SpriteLibrary::Entry SpriteLibrary::draw_rows(const SpriteDef& def, const std::vector<Color>& palette) {
    Result<PixelRows> rows = read_pixel_rows(def, palette);
    if (!rows) {
        return {}; // Validation says why.
    }
    const PixelRows& picture = written_.emplace_back(std::move(rows).value());
    Clip clip;
    for (const Region& frame : picture.frames) {
        clip.push_back({&picture.image, frame, nullptr, picture.indices.data()});
    }
    return {{std::move(clip)}};
}

std::shared_ptr<const Flipbook> SpriteLibrary::flipbook(const std::vector<std::string>& names, const Showing& showing,
                                                        const std::string& key) {
    for (const Made& made : made_) {
        if (made.names == names && made.showing == showing) {
            return made.book;
        }
    }
    constexpr int strip_rows = 64;
    const Image strip = {1, strip_rows, std::vector<Color>(strip_rows)};
    std::vector<Entry> entries;
    if (names.empty()) {
        entries.push_back({{{Cutout{&strip, {0, 0, 1, strip_rows}}}}, true});
    }
    std::size_t most_variants = 1;
    std::size_t count = 0;
    for (const std::string& name : at_most(names, limits::list_entries)) {
        entries.push_back(name.empty() ? Entry{} : find(name, key));
        most_variants = std::max(most_variants, entries.back().variants.size());
        for (const Clip& clip : entries.back().variants) {
            count += clip.size();
        }
        if (count > limits::frames) {
            fail(Problem::too_large, key, too_many_frames());
            return nullptr;
        }
    }
    if (std::any_of(entries.begin(), entries.end(), [](const Entry& entry) { return entry.variants.empty(); })) {
        return nullptr;
    }

    const auto book = std::make_shared<Flipbook>();
    Clip frames;
    for (const Entry& entry : entries) {
        book->filter = showing.filter.value_or(entry.is_soft ? Filter::linear : book->filter);
        // Every name gets as many clips, and so the same chance.
        for (std::size_t i = 0; i < most_variants; ++i) {
            const Clip& clip = entry.variants[std::min(i, entry.variants.size() - 1)];
            if (i < entry.variants.size()) {
                frames.insert(frames.end(), clip.begin(), clip.end());
            }
            book->clip_starts.push_back(static_cast<float>(frames.size() - clip.size()));
            book->clip_lengths.push_back(static_cast<float>(clip.size()));
        }
    }
    if (const std::optional<Diagnostic> error = bind_frames(*book, std::move(frames), showing, palette_, budget_)) {
        fail(error->problem, key, error->message);
        return nullptr;
    }
    made_.push_back({names, showing, book});
    return book;
}

std::optional<Cutout> SpriteLibrary::pixels(const std::string& name, const std::string& key) {
    const Entry entry = find(name, key);
    if (!entry.variants.empty() && entry.variants[0][0].image == nullptr) {
        fail(Problem::unknown_name, key,
             in_quotes(name) + " is a texture, whose pixels cannot be read; give it as an image too");
        return std::nullopt;
    }
    return entry.variants.empty() ? std::nullopt : std::optional(entry.variants[0][0]);
}

} // namespace motes::detail
