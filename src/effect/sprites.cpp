#include "effect/sprites.hpp"

#include "base/color.hpp"
#include "base/diagnostics.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"

namespace motes::detail {
namespace {

template <class T>
const T* find_in(const std::map<std::string, T>& map, const std::string& name) {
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

void copy_pixels(const Image& image, const Region& region, Sprite& sprite) {
    sprite.image = {region.width, region.height};
    sprite.image.pixels.reserve(static_cast<std::size_t>(region.width) * static_cast<std::size_t>(region.height));
    Hasher hasher = Hasher().add(region.width);
    for (std::ptrdiff_t y = region.y; y < region.y + region.height; ++y) {
        for (const Color color : std::span(image.pixels.data() + y * image.width + region.x, region.width)) {
            hasher.add(to_bits(sprite.image.pixels.emplace_back(premultiply(color))));
        }
    }
    sprite.image_id = hasher.value();
}

} // namespace

const std::string& picture_name(const std::string& sprite, const Resources& resources) {
    const AtlasRegion* const part = find_in(resources.regions, sprite);
    return part != nullptr ? part->atlas : sprite;
}

Result<Sprite> make_sprite(const std::string& name, const Resources& resources) {
    const std::string& picture = picture_name(name, resources);
    const Image* const image = find_in(resources.images, picture);
    const Texture* const texture = find_in(resources.textures, picture);
    if (image == nullptr && texture == nullptr) {
        return Diagnostic{Problem::unknown_name,
                          "unknown image " + in_quotes(picture) +
                              suggest(picture, names_in(resources.images, resources.textures, resources.regions))};
    }
    if (const std::string fault = fault_of(image, texture); !fault.empty()) {
        return Diagnostic{Problem::bad_image, in_quotes(picture) + fault};
    }

    const Region whole =
        image != nullptr ? Region{0, 0, image->width, image->height} : Region{0, 0, texture->width, texture->height};
    const AtlasRegion* const part = find_in(resources.regions, name);
    const Region region = part != nullptr ? part->region : whole;
    if (!lies_inside(region, whole)) {
        return outside(region, whole, "the region " + in_quotes(name), in_quotes(picture));
    }

    Sprite sprite = {.region = {0, 0, region.width, region.height}};
    if (image != nullptr) {
        copy_pixels(*image, region, sprite);
    }
    if (texture != nullptr) {
        sprite.texture = *texture;
        sprite.region = region;
    }
    return sprite;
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

Result<Cutout> find_pixels(const std::string& name, const Resources& resources) {
    const std::string& picture = picture_name(name, resources);
    const Image* const image = find_in(resources.images, picture);
    if (image == nullptr) {
        return Diagnostic{Problem::unknown_name,
                          resources.textures.contains(picture)
                              ? in_quotes(picture) +
                                    " is a texture, whose pixels cannot be read; give it as an image too"
                              : "unknown image " + in_quotes(picture) + suggest(picture, names_in(resources.images))};
    }
    const AtlasRegion* const part = find_in(resources.regions, name);
    return cut_out(*image, part != nullptr ? std::optional(part->region) : std::nullopt, in_quotes(picture));
}

} // namespace motes::detail
