#include "bake/atlas.hpp"

#include "bake/animation.hpp"
#include "bake/layout.hpp"
#include "base/color.hpp"
#include "base/hash.hpp"

// Static, so that a game can link its own copy.
#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace motes::detail::baking {
namespace {

// Trimmed frames, each kept once.
class TrimmedFrames {
public:
    explicit TrimmedFrames(int padding) : padding_(padding) {}

    std::size_t add(Image image) {
        Hasher hasher = Hasher().add(image.width);
        for (const Color pixel : image.pixels) {
            hasher.add(to_bits(pixel));
        }
        const auto [first, end] = known_.equal_range(hasher.value());
        for (auto it = first; it != end; ++it) {
            if (images[it->second].width == image.width && images[it->second].pixels == image.pixels) {
                return it->second;
            }
        }
        area += std::int64_t{image.width + padding_} * (image.height + padding_);
        widest = std::max(widest, image.width);
        tallest = std::max(tallest, image.height);
        images.push_back(std::move(image));
        return known_.emplace(hasher.value(), images.size() - 1)->second;
    }

    std::vector<Image> images;
    std::int64_t area = 0; ///< With their padding.
    int widest = 0;
    int tallest = 0;

private:
    int padding_;
    std::unordered_multimap<std::uint64_t, std::size_t> known_;
};

struct Packing {
    std::vector<Region> places;
    int width = 0;
    int height = 0;

    auto cost() const { return std::int64_t{width + height} * (width + height) + std::int64_t{4} * width * height; }
};

// stb is given one piece at a time, since its own sort would order ties differently from one C library to the next.
std::optional<Packing> pack(const std::vector<Image>& trimmed, std::span<const std::size_t> order, Size room,
                            int padding) {
    std::vector<stbrp_node> nodes(static_cast<std::size_t>(room.width));
    stbrp_context context;
    stbrp_init_target(&context, room.width - padding, room.height - padding, nodes.data(), room.width);
    Packing packing = {std::vector<Region>(trimmed.size())};
    for (const std::size_t i : order) {
        stbrp_rect rect = {};
        rect.w = trimmed[i].width + padding;
        rect.h = trimmed[i].height + padding;
        if (stbrp_pack_rects(&context, &rect, 1) == 0) {
            return std::nullopt;
        }
        packing.places[i] = {rect.x + padding, rect.y + padding, trimmed[i].width, trimmed[i].height};
        packing.width = std::max(packing.width, rect.x + rect.w + padding);
        packing.height = std::max(packing.height, rect.y + rect.h + padding);
    }
    return packing;
}

// Tries a few widths, and keeps whichever is best at being both small and square.
std::optional<Packing> pack_well(const TrimmedFrames& trimmed, Size room, int padding) {
    std::vector<std::size_t> order(trimmed.images.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(trimmed.images[a].height, trimmed.images[a].width) >
               std::pair(trimmed.images[b].height, trimmed.images[b].width);
    });
    std::optional<Packing> best = pack(trimmed.images, order, room, padding);
    for (int percent = 90; percent <= 140; percent += 5) {
        const int square = static_cast<int>(std::sqrt(static_cast<double>(trimmed.area))) * percent / 100;
        const int width = std::min(std::max(square, trimmed.widest + padding) + padding, room.width);
        std::optional<Packing> packing = pack(trimmed.images, order, {width, room.height}, padding);
        if (packing && (!best || packing->cost() < best->cost())) {
            best = std::move(packing);
        }
    }
    return best;
}

} // namespace

Diagnostics lay_out_atlas(std::span<const Animation> animations, const SheetDef& def, SpriteSheet& sheet) {
    const int padding = def.padding.value_or(2);
    const Size room = def.max_size;
    TrimmedFrames trimmed(padding);
    std::vector<std::size_t> image_of_frame;
    const auto might_fit = [&] {
        const bool each_fits =
            trimmed.widest + 2 * padding <= room.width && trimmed.tallest + 2 * padding <= room.height;
        return trimmed.images.empty() || (each_fits && trimmed.area <= std::int64_t{room.width} * room.height);
    };
    std::int64_t frames = 0;
    for (const Animation& animation : animations) {
        frames += animation.frame_count;
        SheetClip& clip = sheet.clips.emplace_back(clip_of(animation));
        const auto add = [&](const Image& frame) {
            const Region visible = visible_part(frame);
            const Region part = visible.width > 0 ? visible : Region{0, 0, 1, 1}; // Engines refuse an empty frame.
            image_of_frame.push_back(trimmed.add(enlarge(cropped(frame, part), animation.scale)));
            clip.frames.push_back({.left = part.x * animation.scale, .top = part.y * animation.scale});
            return might_fit();
        };
        if (Diagnostics errors = might_fit() ? for_each_frame(animation, add) : Diagnostics(); !errors.empty()) {
            return errors;
        }
    }
    const std::optional<Packing> packing = might_fit() ? pack_well(trimmed, room, padding) : std::nullopt;
    if (!packing) {
        const std::string how_many =
            std::ssize(image_of_frame) < frames ? "the first " + std::to_string(image_of_frame.size()) + " of " : "";
        return too_large(how_many + std::to_string(frames) + " trimmed frames, of up to " +
                             size_text(trimmed.widest, trimmed.tallest) + ", have " + std::to_string(trimmed.area) +
                             " pixels with their padding",
                         def);
    }
    make_image(sheet, packing->width, packing->height, def);
    for (std::size_t i = 0; i < trimmed.images.size(); ++i) {
        paste(std::exchange(trimmed.images[i], {}), sheet.image, packing->places[i].x, packing->places[i].y);
    }
    auto image = image_of_frame.begin();
    for (SheetClip& clip : sheet.clips) {
        for (SheetFrame& frame : clip.frames) {
            frame.region = packing->places[*image++];
        }
    }
    return {};
}

} // namespace motes::detail::baking
