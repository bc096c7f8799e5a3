// Colours as text, and the built-in palettes.
#include "base/text.hpp"
#include "motes/types.hpp"

#include <array>
#include <charconv>

namespace motes {
namespace {

constexpr Color rgba(std::uint32_t hex) {
    const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(hex >> shift); };
    return {byte(24), byte(16), byte(8), byte(0)};
}

constexpr Color rgb(std::uint32_t hex) {
    return rgba(hex << 8U | 0xFFU);
}

constexpr std::array pico8 = {
    rgb(0x000000), rgb(0x1D2B53), rgb(0x7E2553), rgb(0x008751), rgb(0xAB5236), rgb(0x5F574F),
    rgb(0xC2C3C7), rgb(0xFFF1E8), rgb(0xFF004D), rgb(0xFFA300), rgb(0xFFEC27), rgb(0x00E436),
    rgb(0x29ADFF), rgb(0x83769C), rgb(0xFF77A8), rgb(0xFFCCAA),
};

constexpr std::array cga = {
    rgb(0x000000), rgb(0x0000AA), rgb(0x00AA00), rgb(0x00AAAA), rgb(0xAA0000), rgb(0xAA00AA),
    rgb(0xAA5500), rgb(0xAAAAAA), rgb(0x555555), rgb(0x5555FF), rgb(0x55FF55), rgb(0x55FFFF),
    rgb(0xFF5555), rgb(0xFF55FF), rgb(0xFFFF55), rgb(0xFFFFFF),
};

constexpr std::array gameboy = {rgb(0x0F380F), rgb(0x306230), rgb(0x8BAC0F), rgb(0x9BBC0F)};

constexpr std::array<std::string_view, 3> built_in_palette_names = {"pico8", "cga", "gameboy"};
constexpr std::array<std::span<const Color>, 3> built_in_palettes = {pico8, cga, gameboy};

} // namespace

std::optional<Color> parse_color(std::string_view text) {
    if (!text.starts_with('#')) {
        return std::nullopt;
    }
    std::uint32_t hex = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, hex, 16).ptr != end) {
        return std::nullopt;
    }
    switch (text.size() - 1) {
    case 3: return rgb((hex & 0xF00U) * 0x1100 + (hex & 0xF0U) * 0x110 + (hex & 0xFU) * 0x11);
    case 6: return rgb(hex);
    case 8: return rgba(hex);
    default: return std::nullopt;
    }
}

std::span<const std::string_view> palette_names() {
    return built_in_palette_names;
}

std::span<const Color> named_palette(std::string_view name) {
    for (std::size_t i = 0; i < built_in_palettes.size(); ++i) {
        if (detail::equal_ignoring_case(name, built_in_palette_names[i])) {
            return built_in_palettes[i];
        }
    }
    return {};
}

} // namespace motes
