#include "import/pixi/sheet.hpp"

#include "base/image.hpp"
#include "base/limits.hpp"
#include "import/common/finder.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

Region region_of(const Settings& box) {
    const auto read = [&](std::string_view key) { return pixel_count(box.number(key), box.place()); };
    return {read("x"), read("y"), read("w"), read("h")};
}

} // namespace

bool is_sprite_sheet(const Entry& root) {
    return root.peek("frames") != nullptr && root.peek("meta") != nullptr;
}

const Entry* find_frame(const Entry& sheet, const std::string& name) {
    const Entry* best = nullptr;
    for (const Entry& frame : sheet.peek("frames")->items) {
        const Entry* const file = frame.key.empty() ? frame.peek("filename") : nullptr;
        const std::string& own = file != nullptr ? file->text : frame.key;
        if (own == name) {
            return &frame;
        }
        best = best == nullptr && has_stem_of(own, name) ? &frame : best;
    }
    return best;
}

Image unpack_frame(const Settings& frame, const Image& packed) {
    Region part = region_of(frame.table("frame"));
    const bool is_turned = frame.flag("rotated");
    if (is_turned) {
        std::swap(part.width, part.height);
    }
    Image image = crop(packed, part, frame.place());
    image = is_turned ? turned_anticlockwise(image) : image;
    if (frame.find("sourceSize") == nullptr) {
        return image;
    }
    const Region kept = region_of(frame.table("spriteSourceSize"));
    const Region whole = region_of(frame.table("sourceSize"));
    return crop(image, {-kept.x, -kept.y, whole.width, whole.height}, frame.place());
}

Image crop(const Image& image, Region part, Place place) {
    if (part.width < 1 || part.height < 1) {
        throw Refusal{Problem::bad_image, "this part of an image is empty", place};
    }
    return detail::cropped(image, part);
}

Image turned_anticlockwise(const Image& image) {
    Image result = {image.height, image.width, image.pixels};
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            result.pixels[detail::index_of(result, x, y)] =
                image.pixels[detail::index_of(image, image.width - 1 - y, x)];
        }
    }
    return result;
}

int pixel_count(double number, Place place) {
    if (!(std::abs(number) <= detail::limits::image_side)) {
        throw Refusal{Problem::too_large,
                      fmt::format("an image can be at most {} pixels a side", detail::limits::image_side), place};
    }
    return static_cast<int>(std::round(number));
}

} // namespace motes::importing
