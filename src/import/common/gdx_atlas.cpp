#include "import/common/gdx_atlas.hpp"

#include "import/common/settings.hpp"
#include "import/pixi/sheet.hpp"

namespace motes::importing {
namespace {

void read_setting(const std::string& key, std::string_view value, Place place, GdxRegion& region) {
    const auto read = [&](std::initializer_list<int*> fields) {
        for (int* const field : fields) {
            const std::string_view word = value.substr(0, value.find(','));
            *field = pixel_count(
                number_of(
                    {.kind = Entry::Kind::scalar, .key = key, .text = std::string(trimmed(word)), .place = place}),
                place);
            value.remove_prefix(std::min(value.size(), word.size() + 1));
        }
    };
    Region& packed = region.packed;
    Region& whole = region.whole;
    if (key == "rotate") {
        region.is_turned = trimmed(value) == "true" || trimmed(value) == "90";
    } else if (key == "xy" || key == "bounds") {
        read({&packed.x, &packed.y});
    } else if (key == "offset" || key == "offsets") {
        read({&whole.x, &whole.y});
    }
    if (key == "size" || key == "bounds") {
        read({&packed.width, &packed.height});
    } else if (key == "orig" || key == "offsets") {
        read({&whole.width, &whole.height});
    }
}

} // namespace

// A page starts after an empty line, with the name of its image. Any other line without a colon names a region.
std::vector<GdxRegion> parse_gdx_atlas(std::string_view text, const std::string* file) {
    std::vector<GdxRegion> regions;
    std::string page;
    bool is_in_a_region = false;
    text = detail::without_byte_order_mark(text);
    for (Place place = {file, 1}; !text.empty(); ++place.line) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::string_view line = trimmed(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
            if (is_in_a_region) {
                read_setting(lower_case(trimmed(line.substr(0, colon))), line.substr(colon + 1), place, regions.back());
            }
        } else if (line.empty() || page.empty()) {
            page = line.substr(0, 255);
            is_in_a_region = false;
        } else if (regions.size() < 100000) {
            regions.push_back({std::string(line), page, place});
            is_in_a_region = true;
        } else {
            throw Refusal{Problem::too_large, "the atlas has more than 100000 regions", place};
        }
    }
    return regions;
}

Image unpack_region(const GdxRegion& region, const Image& page) {
    Region part = region.packed;
    if (region.is_turned) {
        std::swap(part.width, part.height);
    }
    Image image = crop(page, part, region.place);
    if (region.is_turned) { // Half a turn more makes it clockwise.
        image = turned_anticlockwise(image);
        std::reverse(image.pixels.begin(), image.pixels.end());
    }
    const Region& whole = region.whole;
    return whole.width == 0 ? image
                            : crop(image, {-whole.x, whole.y + image.height - whole.height, whole.width, whole.height},
                                   region.place);
}

} // namespace motes::importing
