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
class Pieces {
public:
    explicit Pieces(int padding) : padding_(padding) {}

    std::size_t add(Image piece) {
        Hasher hasher = Hasher().add(piece.width);
        for (const Color pixel : piece.pixels) {
            hasher.add(to_bits(pixel));
        }
        const auto [first, end] = known_.equal_range(hasher.value());
        for (auto it = first; it != end; ++it) {
            if (images[it->second].width == piece.width && images[it->second].pixels == piece.pixels) {
                return it->second;
            }
        }
        area += std::int64_t{piece.width + padding_} * (piece.height + padding_);
        widest = std::max(widest, piece.width);
        tallest = std::max(tallest, piece.height);
        images.push_back(std::move(piece));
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
std::optional<Packing> pack(const std::vector<Image>& pieces, std::span<const std::size_t> order, Size room,
                            int padding) {
    std::vector<stbrp_node> nodes(static_cast<std::size_t>(room.width));
    stbrp_context context;
    stbrp_init_target(&context, room.width - padding, room.height - padding, nodes.data(), room.width);
    Packing packing = {std::vector<Region>(pieces.size())};
    for (const std::size_t i : order) {
        stbrp_rect rect = {};
        rect.w = pieces[i].width + padding;
        rect.h = pieces[i].height + padding;
        if (stbrp_pack_rects(&context, &rect, 1) == 0) {
            return std::nullopt;
        }
        packing.places[i] = {rect.x + padding, rect.y + padding, pieces[i].width, pieces[i].height};
        packing.width = std::max(packing.width, rect.x + rect.w + padding);
        packing.height = std::max(packing.height, rect.y + rect.h + padding);
    }
    return packing;
}

// Tries a few widths, and keeps whichever is best at being both small and square.
std::optional<Packing> pack_well(const Pieces& pieces, Size room, int padding) {
    std::vector<std::size_t> order(pieces.images.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(pieces.images[a].height, pieces.images[a].width) >
               std::pair(pieces.images[b].height, pieces.images[b].width);
    });
    std::optional<Packing> best = pack(pieces.images, order, room, padding);
    for (int percent = 90; percent <= 140; percent += 5) {
        const int square = static_cast<int>(std::sqrt(static_cast<double>(pieces.area))) * percent / 100;
        const int width = std::min(std::max(square, pieces.widest + padding) + padding, room.width);
        std::optional<Packing> packing = pack(pieces.images, order, {width, room.height}, padding);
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
    Pieces pieces(padding);
    std::vector<std::size_t> piece_of_frame;
    const auto might_fit = [&] {
        const bool each_fits = pieces.widest + 2 * padding <= room.width && pieces.tallest + 2 * padding <= room.height;
        return pieces.images.empty() || (each_fits && pieces.area <= std::int64_t{room.width} * room.height);
    };
    std::int64_t frames = 0;
    for (const Animation& animation : animations) {
        frames += animation.frame_count;
        SheetClip& clip = sheet.clips.emplace_back(clip_of(animation));
        const auto add = [&](const Image& frame) {
            const Region visible = visible_part(frame);
            const Region part = visible.width > 0 ? visible : Region{0, 0, 1, 1}; // Engines refuse an empty frame.
            piece_of_frame.push_back(pieces.add(enlarge(cropped(frame, part), animation.scale)));
            clip.frames.push_back({.left = part.x * animation.scale, .top = part.y * animation.scale});
            return might_fit();
        };
        if (Diagnostics errors = might_fit() ? for_each_frame(animation, add) : Diagnostics(); !errors.empty()) {
            return errors;
        }
    }
    const std::optional<Packing> packing = might_fit() ? pack_well(pieces, room, padding) : std::nullopt;
    if (!packing) {
        const std::string how_many =
            std::ssize(piece_of_frame) < frames ? "the first " + std::to_string(piece_of_frame.size()) + " of " : "";
        return too_large(how_many + std::to_string(frames) + " trimmed frames, of up to " +
                             size_text(pieces.widest, pieces.tallest) + ", have " + std::to_string(pieces.area) +
                             " pixels with their padding",
                         def);
    }
    make_image(sheet, packing->width, packing->height, def);
    for (std::size_t i = 0; i < pieces.images.size(); ++i) {
        paste(std::exchange(pieces.images[i], {}), sheet.image, packing->places[i].x, packing->places[i].y);
    }
    auto piece = piece_of_frame.begin();
    for (SheetClip& clip : sheet.clips) {
        for (SheetFrame& frame : clip.frames) {
            frame.region = packing->places[*piece++];
        }
    }
    return {};
}

} // namespace motes::detail::baking
