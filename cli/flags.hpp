// What the command line asked for, and how a command gives up.
#pragma once

#include <motes/import.hpp>
#include <motes/threads.hpp>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace motes::cli {

inline constexpr int largest_side = 16384; ///< Of a picture or a window, in pixels.

/// One a line. Those that are about no file are from "motes".
std::string report_of(Diagnostics diagnostics);

/// Ends the program with status 1. The text is printed as it is.
struct BadInput : std::runtime_error {
    explicit BadInput(const Diagnostics& diagnostics) : std::runtime_error(report_of(diagnostics)) {}
    explicit BadInput(const std::string& message) : std::runtime_error("motes: " + message + "\n") {}
};

/// Ends the program with status 2.
struct BadUsage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class T>
T value_or_throw(Result<T> result) {
    if (!result) {
        throw BadInput(result.diagnostics());
    }
    return std::move(result).value();
}

struct SceneFlags {
    std::optional<double> time, seconds, fps;
    bool seek = false;
    double tick_rate = 60;
    std::uint64_t seed = 0;
    std::vector<Param> params;
    Vec2 at;
    Vec2 wind;
    bool no_floor = false;
    std::optional<Vec2> move, camera, pan;
    std::optional<PreviewSize> size;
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
    std::optional<PreviewSize> max_size;
    std::optional<Color> outline;
    bool sheet = false;
    bool atlas = false;
    bool pico8 = false;
    int variants = 1;
    std::optional<int> padding, columns;
    std::optional<PreviewSize> sheet_size;
    bool no_bleed = false;
    std::string key_prefix;
};

// Each of these reads one flag's text, and throws BadUsage if it cannot.
double parse_number(std::string_view text, double low, double high);
int parse_whole(std::string_view text, int low, int high);
std::uint64_t parse_seed(std::string_view text);
Vec2 parse_point(std::string_view text);
PreviewSize parse_size(std::string_view text);
Color parse_background(std::string_view text);
Param parse_param(std::string_view text);
std::string parse_simd(std::string_view text);
/// One path, or several with semicolons between them.
std::vector<std::string> parse_paths(const std::string& text);

std::string lower_case(std::string_view text);

} // namespace motes::cli
