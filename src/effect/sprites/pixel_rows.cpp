#include "effect/sprites/pixel_rows.hpp"

#include "base/diagnostics.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

constexpr std::string_view blanks = " \t";

// Each frame's part of a row. Spaces may stand beside a bar.
std::vector<std::string_view> parts_of(std::string_view row) {
    std::vector<std::string_view> parts;
    for (std::size_t bar = row.find('|'); bar != std::string_view::npos; bar = row.find('|')) {
        const std::string_view part = row.substr(0, bar);
        parts.push_back(part.substr(0, part.find_last_not_of(blanks) + 1));
        row.remove_prefix(std::min(row.find_first_not_of(blanks, bar + 1), row.size()));
    }
    parts.push_back(row);
    return parts;
}

std::optional<std::size_t> entry_of(char letter) {
    const std::size_t place =
        std::string_view("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ").find(letter);
    return place == std::string_view::npos ? std::nullopt : std::optional(place < 36 ? place : place - 26);
}

// These two say what is wrong, or return an empty string.

std::string fault_in_letters(std::string_view part, std::size_t palette_size) {
    for (std::size_t i = 0; i < part.size(); ++i) {
        const std::optional<std::size_t> entry = entry_of(part[i]);
        if (blanks.find(part[i]) != std::string_view::npos) {
            return "this row has a space or a tab in it, or is indented more than another; write . for a clear pixel";
        }
        if (!entry && part[i] != '.' && part[i] != '#') {
            const auto end =
                std::find_if(part.begin() + i + 1, part.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
            return in_quotes(part.substr(i, static_cast<std::size_t>(end - part.begin()) - i)) +
                   " is not a pixel; write . for clear, # for white, or 0 to 9 and a to z for the palette";
        }
        if (entry >= palette_size) {
            return in_quotes(part.substr(i, 1)) + " is entry " + std::to_string(*entry) + " of the palette, " +
                   (palette_size == 0 ? "but there is none; give the sprite or the effect a `palette`, or write #"
                                      : "which runs from 0 to " + std::to_string(palette_size - 1));
        }
    }
    return "";
}

std::string fault_in_widths(const std::vector<std::string_view>& parts, const std::vector<std::string_view>& first) {
    if (std::any_of(parts.begin(), parts.end(), [](std::string_view part) { return part.empty(); })) {
        return parts.size() == 1 ? "this row is empty; frames go side by side, with | between them"
                                 : "a | goes only between two frames";
    }
    if (parts.size() != first.size()) {
        return "the rows are ragged: this one has " + std::to_string(parts.size()) +
               (parts.size() == 1 ? " frame" : " frames") + ", but the first has " + std::to_string(first.size());
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].size() != first[i].size()) {
            return "the rows are ragged: this one is " + std::to_string(parts[i].size()) + " pixels wide" +
                   (parts.size() > 1 ? " in frame " + std::to_string(i + 1) : "") + ", but the first is " +
                   std::to_string(first[i].size());
        }
    }
    return "";
}

} // namespace

Result<PixelRows> read_pixel_rows(const SpriteDef& def, const std::vector<Color>& effect_palette) {
    const std::vector<Color>& palette = def.palette.empty() ? effect_palette : def.palette;
    const std::vector<std::string_view> first = parts_of(def.pixels.front());
    PixelRows picture;
    picture.image.height = static_cast<int>(def.pixels.size());
    for (const std::string_view part : first) {
        picture.frames.push_back({picture.image.width, 0, static_cast<int>(part.size()), picture.image.height});
        picture.image.width += static_cast<int>(part.size());
    }
    for (std::size_t row = 0; row < def.pixels.size(); ++row) {
        const std::vector<std::string_view> parts = parts_of(def.pixels[row]);
        std::string letters;
        for (const std::string_view part : parts) {
            letters += part;
        }
        for (const std::string& fault : {fault_in_letters(letters, palette.size()), fault_in_widths(parts, first)}) {
            if (!fault.empty()) {
                return Diagnostic{Problem::bad_image, fault, key_path("pixels", row)};
            }
        }
        for (const char letter : letters) {
            const std::optional<std::size_t> entry = entry_of(letter);
            picture.image.pixels.push_back(entry ? palette[*entry] : letter == '#' ? Color{} : Color{0, 0, 0, 0});
            picture.indices.push_back(static_cast<std::uint16_t>(entry && def.palette.empty() ? *entry + 1 : 0));
        }
    }
    return picture;
}

} // namespace motes::detail
