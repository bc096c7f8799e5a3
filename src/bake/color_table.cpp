#include "bake/color_table.hpp"

#include "base/color.hpp"

#include <algorithm>
#include <unordered_set>

namespace motes::detail::baking {
namespace {

std::uint32_t table_key(Color color) {
    return color.a == 0 ? 0 : to_bits(color);
}

} // namespace

void add_clear_entry(std::vector<Color>& palette) {
    if (std::none_of(palette.begin(), palette.end(), [](Color color) { return color.a == 0; })) {
        const Color first = palette.empty() ? clear : palette.front();
        palette.push_back({first.r, first.g, first.b, 0});
    }
}

ColorTable::ColorTable(std::span<const Color> palette) {
    for (std::size_t entry = 0; entry < palette.size(); ++entry) {
        entries_.try_emplace(table_key(palette[entry]), static_cast<std::uint8_t>(entry));
    }
}

bool ColorTable::look_up(const Image& image, std::vector<std::uint8_t>& indices) const {
    indices.resize(image.pixels.size());
    auto found = entries_.end();
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (i == 0 || image.pixels[i] != image.pixels[i - 1]) {
            found = entries_.find(table_key(image.pixels[i]));
        }
        if (found == entries_.end()) {
            return false;
        }
        indices[i] = found->second;
    }
    return true;
}

std::vector<Color> cut_to_fit(std::span<const Color> palette, const Image& image) {
    std::vector<Color> kept(palette.begin(), palette.end());
    if (kept.size() <= table_size) {
        return kept;
    }
    std::unordered_set<std::uint32_t> used;
    for (const Color pixel : image.pixels) {
        used.insert(table_key(pixel));
    }
    // The last entry takes the place of the one that goes, so that all others keep theirs.
    for (std::size_t entry = kept.size(); entry-- > 0 && kept.size() > table_size;) {
        if (!used.contains(table_key(kept[entry]))) {
            kept[entry] = kept.back();
            kept.pop_back();
        }
    }
    return kept.size() <= table_size ? kept : std::vector<Color>();
}

} // namespace motes::detail::baking
