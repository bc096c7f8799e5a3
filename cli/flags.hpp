// What the command line asked for.
#pragma once

#include "errors.hpp"

#include <motes/import.hpp>
#include <motes/threads.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace motes::cli {

inline constexpr int largest_side = 16384; ///< Of a picture or a window, in pixels.

struct SceneFlags {
    std::optional<double> time, seconds, fps;
    bool seek = false;
    double tick_rate = 60;
    std::uint64_t seed = 0;
    std::vector<Param> params;
    Vec2 at;
    Vec2 wind;
    bool no_floor = false;
    bool no_colliders = false;
    std::optional<Vec2> move, camera, pan;
    std::optional<Size> size;
    std::optional<int> scale;
    std::optional<Color> background;
    std::vector<Color> palette;
    std::string palette_file;
    float effect_scale = 1;
    bool no_dither = false;
    bool no_blur = false;
    std::string simd;
    ParallelFor threads;
    ImportOptions import_options;
};

struct RenderFlags {
    std::string output;
    bool loop = false;
    std::optional<int> frames;
    std::optional<Size> max_size;
    std::optional<Color> outline;
    bool sheet = false;
    bool atlas = false;
    bool pico8 = false;
    int variants = 1;
    std::optional<int> padding, columns;
    std::optional<Size> max_sheet_size;
    bool no_bleed = false;
    std::string key_prefix;
};

// Each of these reads one flag's text, and throws BadUsage if it cannot.
double parse_number(std::string_view text, double low, double high);
int parse_whole(std::string_view text, int low, int high);
std::uint64_t parse_seed(std::string_view text);
Vec2 parse_point(std::string_view text);
Size parse_size(std::string_view text);
Color parse_color_flag(std::string_view text);
Param parse_param(std::string_view text);
std::string parse_simd(std::string_view text);
/// One path, or several with semicolons between them.
std::vector<std::string> parse_paths(const std::string& text);

std::string lower_case(std::string_view text);

} // namespace motes::cli
