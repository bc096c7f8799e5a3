#include "flags.hpp"

#include "paths.hpp"

#include <motes/host.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>

namespace motes::cli {
namespace {

constexpr double largest_number = 1e9;

template <class T>
std::optional<T> read_all_of(std::string_view text) {
    T value{};
    std::istringstream stream{std::string(text)};
    const bool would_wrap = std::is_unsigned_v<T> && text.find('-') != std::string_view::npos;
    return !would_wrap && stream >> value && (stream >> std::ws).eof() ? std::optional(value) : std::nullopt;
}

[[noreturn]] void expected(std::string_view what, std::string_view text) {
    throw BadUsage(fmt::format("expected {}, not \"{}\"", what, text));
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(), [](unsigned char c) { return std::tolower(c); });
    return lower;
}

double parse_number(std::string_view text, double low, double high) {
    const std::optional<double> value = read_all_of<double>(text);
    if (!value || !(*value >= low && *value <= high)) {
        expected(fmt::format("a number from {} to {}", low, high), text);
    }
    return *value;
}

int parse_whole(std::string_view text, int low, int high) {
    const std::optional<int> value = read_all_of<int>(text);
    if (!value || *value < low || *value > high) {
        expected(fmt::format("a whole number from {} to {}", low, high), text);
    }
    return *value;
}

std::uint64_t parse_seed(std::string_view text) {
    const std::optional<std::uint64_t> seed = read_all_of<std::uint64_t>(text);
    if (!seed) {
        expected("a whole number, 0 or more", text);
    }
    return *seed;
}

Vec2 parse_point(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) {
        expected("X,Y", text);
    }
    return {static_cast<float>(parse_number(text.substr(0, comma), -largest_number, largest_number)),
            static_cast<float>(parse_number(text.substr(comma + 1), -largest_number, largest_number))};
}

Size parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos) {
        expected("WIDTHxHEIGHT, such as 320x240", text);
    }
    return {parse_whole(text.substr(0, cross), 1, largest_side), parse_whole(text.substr(cross + 1), 1, largest_side)};
}

Color parse_color_flag(std::string_view text) {
    const std::string name = lower_case(text);
    if (name == "transparent") {
        return {0, 0, 0, 0};
    }
    // A shell takes an unquoted # for a comment, so it may be left out.
    const std::optional<Color> color = parse_color(name == "black"         ? "#000"
                                                   : name == "white"       ? "#fff"
                                                   : name.starts_with('#') ? name
                                                                           : "#" + name);
    if (!color) {
        expected("'#rgb', '#rrggbb', '#rrggbbaa', black, white or transparent", text);
    }
    return *color;
}

Param parse_param(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
        expected("NAME=VALUE", text);
    }
    const std::string name(text.substr(0, equals));
    const std::string_view value = text.substr(equals + 1);
    if (const std::optional<Color> color = parse_color(value)) {
        return {name, *color};
    }
    if (value.find(',') != std::string_view::npos) {
        return {name, parse_point(value)};
    }
    if (!read_all_of<double>(value)) {
        expected("a number, X,Y or '#rrggbb'", value);
    }
    return {name, parse_number(value, -largest_number, largest_number)};
}

std::vector<std::string> parse_paths(const std::string& text) {
    if (std::error_code ignored; std::filesystem::exists(utf8_path(text), ignored)) {
        return {text};
    }
    std::vector<std::string> paths;
    std::istringstream list(text);
    for (std::string path; std::getline(list, path, ';');) {
        paths.insert(paths.end(), path.empty() ? 0 : 1, path);
    }
    return paths;
}

std::string parse_simd(std::string_view text) {
    const std::vector<std::string_view> names = simd_names();
    if (std::find(names.begin(), names.end(), lower_case(text)) == names.end()) {
        expected(fmt::format("one that this machine can use ({})", fmt::join(names, ", ")), text);
    }
    return std::string(text);
}

} // namespace motes::cli
