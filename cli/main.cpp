// The motes command: its flags, and its exit status.
#include "commands.hpp"
#include "interruption.hpp"
#include "loading.hpp"
#include "paths.hpp"

#include <motes/bake.hpp>
#include <motes/host.hpp>
#include <motes/io.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <iostream>
#include <sstream>

namespace motes::cli {
namespace {

constexpr double longest_time = 1e6;

using TextHandler = std::function<void(const std::string&)>;

CLI::Option* add_flag(CLI::App& command, const std::string& name, const std::string& value_name,
                      const std::string& help, const TextHandler& handle) {
    const auto handle_all = [=](const std::vector<std::string>& texts) {
        try {
            std::for_each(texts.begin(), texts.end(), handle);
        } catch (const BadUsage& error) {
            throw BadUsage(name + ": " + error.what());
        }
        return true;
    };
    return command.add_option(name, handle_all, help)->type_name(value_name)->take_all();
}

// The flags that decide how a foreign file is read.
void add_import_flags(CLI::App& command, ImportOptions& options) {
    add_flag(command, "--texture", "FILE", "An image or sprite sheet for a foreign effect; may be repeated",
             [&](const auto& text) {
                 const std::vector<std::string> paths = parse_paths(text);
                 options.textures.insert(options.textures.end(), paths.begin(), paths.end());
             });
    command.add_flag("--pex-y-up", options.pex_y_up, "A .pex file is from an engine whose y points up");
    command.add_flag("--strict", options.strict, "Fail if a foreign effect would lose anything");
}

// The flags that decide what is simulated.
void add_world_flags(CLI::App& command, SceneFlags& flags) {
    add_import_flags(command, flags.import_options);
    add_flag(command, "--tick-rate", "HZ", "Ticks a second (default 60)",
             [&](const auto& text) { flags.tick_rate = parse_number(text, 1, 1000); });
    add_flag(command, "--seed", "N", "The world's seed (default 0)",
             [&](const auto& text) { flags.seed = parse_seed(text); });
    add_flag(command, "--set", "NAME=VALUE", "Set a parameter to a number, X,Y or '#rrggbb'; may be repeated",
             [&](const auto& text) { flags.params.push_back(parse_param(text)); });
    add_flag(command, "--at", "X,Y", "The effect's position (default 0,0)",
             [&](const auto& text) { flags.at = parse_point(text); });
    add_flag(command, "--effect-scale", "S", "Multiplies the effect's lengths and speeds (default 1)",
             [&](const auto& text) { flags.effect_scale = static_cast<float>(parse_number(text, 0.001, 10000)); });
    add_flag(command, "--wind", "VX,VY", "The world's wind (default 0,0)",
             [&](const auto& text) { flags.wind = parse_point(text); });
    command.add_flag("--no-floor", flags.no_floor, "Turn off the effect's own floor");
    command.add_flag("--no-colliders", flags.no_colliders, "Leave out the colliders of the effect's [preview]");
    add_flag(command, "--simd", "NAME", "The instruction set (default: the best); --version lists them",
             [&](const auto& text) { flags.simd = parse_simd(text); });
    add_flag(command, "--threads", "N", "Threads for the simulation and the drawing (default 1)",
             [&](const auto& text) { flags.threads = thread_pool(parse_whole(text, 1, 1024)); });
}

void add_scene_flags(CLI::App& command, SceneFlags& flags) {
    add_flag(command, "--time", "T", "Run round(T x tick rate) ticks, and show or start at that tick",
             [&](const auto& text) { flags.time = parse_number(text, 0, longest_time); });
    command.add_flag("--seek", flags.seek, "Jump to that time instead of running every tick");
    add_flag(command, "--seconds", "S", "The length of an animation",
             [&](const auto& text) { flags.seconds = parse_number(text, 0.001, longest_time); });
    add_flag(command, "--fps", "F", "Frames a second (default 30 for an animation)",
             [&](const auto& text) { flags.fps = parse_number(text, 0.01, 10000); });
    add_world_flags(command, flags);
    add_flag(command, "--move", "VX,VY", "The effect's velocity",
             [&](const auto& text) { flags.move = parse_point(text); });
    add_flag(command, "--camera", "X,Y", "The view's centre (default 0,0)",
             [&](const auto& text) { flags.camera = parse_point(text); });
    add_flag(command, "--pan", "VX,VY", "The view's velocity",
             [&](const auto& text) { flags.pan = parse_point(text); });
    add_flag(command, "--size", "WxH", "The view in pixels (default: fitted, or the effect's [preview])",
             [&](const auto& text) { flags.size = parse_size(text); });
    add_flag(command, "--scale", "K", "Whole-number enlargement",
             [&](const auto& text) { flags.scale = parse_whole(text, 1, 64); });
    add_flag(command, "--background", "COLOR", "'#rrggbb' or transparent",
             [&](const auto& text) { flags.background = parse_color_flag(text); });
    add_flag(command, "--palette", "NAME-OR-FILE",
             fmt::format("Draw in a palette's colours: {}, or a .hex, .gpl, .pal, .txt or .png file",
                         fmt::join(palette_names(), ", ")),
             [&](const auto& text) { open_palette(text, flags); });
    command.add_flag("--no-dither", flags.no_dither, "With --palette: round colours and fades instead of dithering");
    command.add_flag("--no-blur", flags.no_blur, "Ignore the effect's [blur]");
}

void add_render_flags(CLI::App& command, RenderFlags& wish) {
    command.add_option("-o,--output", wish.output, "A .gif, .apng or .png file, or numbered ones such as fx_%03d.png")
        ->type_name("FILE")
        ->required();
    command.add_flag("--loop", wish.loop, "Make an endless effect repeat exactly, and weather tile");
    add_flag(command, "--frames", "N", "How many frames to spread over the animation's length",
             [&](const auto& text) { wish.frames = parse_whole(text, 1, max_baked_frames); });
    add_flag(command, "--max-size", "WxH", "Scale the effect down to fit; a --sheet gets cells of this size",
             [&](const auto& text) { wish.max_size = parse_size(text); });
    add_flag(command, "--outline", "COLOR", "A line of 1 px around all that is drawn",
             [&](const auto& text) { wish.outline = parse_color_flag(text); });
    command.add_flag("--sheet", wish.sheet, "Write the frames in a grid, with a .json file beside it");
    command.add_flag("--atlas", wish.atlas, "The same, but trimmed and packed");
    add_flag(command, "--variants", "N", "Put so many seeds of each effect in one sheet, from --seed up",
             [&](const auto& text) { wish.variants = parse_whole(text, 1, 1000); });
    add_flag(command, "--padding", "N", "Pixels between frames (default 0 for --sheet, 2 for --atlas)",
             [&](const auto& text) { wish.padding = parse_whole(text, 0, 256); });
    add_flag(command, "--columns", "N", "Frames in a row of a --sheet",
             [&](const auto& text) { wish.columns = parse_whole(text, 1, largest_side); });
    add_flag(command, "--max-sheet-size", "WxH", "The largest that a sheet may be (default 8192x8192)",
             [&](const auto& text) { wish.max_sheet_size = parse_size(text); });
    command.add_flag("--no-bleed", wish.no_bleed,
                     "Leave the transparent pixels of a sheet or of numbered frames black");
    command.add_option("--key-prefix", wish.key_prefix, "Goes before each frame's number in the JSON")
        ->type_name("TEXT");
    command.add_flag("--pico8", wish.pico8, "A sheet for PICO-8: its colours, 128x128, and its 8 px grid")
        ->excludes("--atlas", "--palette", "--padding", "--max-sheet-size");
}

// Unlike the C library, fmt shows UTF-8 rightly on a console of Windows.
void complain(std::string_view before, std::string_view text, std::string_view after) noexcept {
    try {
        fmt::print(stderr, "{}{}{}", before, text, after);
    } catch (...) { // There is nowhere left to say so, and the exit status still tells.
    }
}

template <class Char>
int run(int argc, Char** argv) {
    CLI::App app("motes: a 2D particle engine. EFFECT is an effect file, a foreign one, or a built-in effect's name.",
                 "motes");
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", fmt::format("motes {}\nsimd: {}", version(), fmt::join(simd_names(), " ")));

    SceneFlags flags;
    std::string effect;
    std::vector<std::string> effects;
    const auto scene_command = [&](const std::string& name, const std::string& help) {
        CLI::App* command = app.add_subcommand(name, help);
        command->add_option("EFFECT", effect, "A file, or a built-in effect")->required();
        add_scene_flags(*command, flags);
        return command;
    };

    app.add_subcommand("list", "List the built-in effects")->callback(list);

    bool force = false;
    std::optional<std::string> output;
    CLI::App* copier = app.add_subcommand("new", "Copy out a built-in effect to start from");
    copier->add_option("NAME", effect, "The built-in effect to copy: one that `list` shows")->required();
    copier->add_option("-o,--output", output, "A .toml file (default NAME.toml); the JSON Schema goes beside it")
        ->type_name("FILE");
    copier->add_flag("--force", force, "Replace that file even if it is different");
    copier->callback([&] { new_effect(effect, output, force); });

    CLI::App* player = app.add_subcommand("play", "Show effects in a window, and reload them when they are saved");
    player->add_option("EFFECT", effects, "Files, or built-in effects")->required();
    add_scene_flags(*player, flags);
    player->callback([&] { play(effects, flags); });

    RenderFlags wish;
    CLI::App* renderer = app.add_subcommand("render", "Bake effects to an animation, a sprite sheet or a picture");
    renderer->add_option("EFFECT", effects, "A file, or a built-in effect; a sheet can hold several")->required();
    add_scene_flags(*renderer, flags);
    add_render_flags(*renderer, wish);
    renderer->callback([&] { render(effects, wish, flags); });

    scene_command("dump", "Print the live particles as CSV")
        ->callback([&] { dump(effect, flags); })
        ->get_option("--time")
        ->required();
    scene_command("hash", "Print a hash of the state")
        ->callback([&] { hash(effect, flags); })
        ->get_option("--time")
        ->required();

    CLI::App* checker = app.add_subcommand("check", "Report all that is wrong with effect files");
    checker->add_option("FILE", effects, "Effect files")->required();
    add_import_flags(*checker, flags.import_options);
    checker->get_option("--strict")->description("Fail on any warning");
    checker->callback([&] { check(effects, flags); });

    CLI::App* importer = app.add_subcommand("import", "Convert a Particle Designer, libGDX, PixiJS or Godot effect");
    importer->add_option("FILE", effect, "A .plist, .pex, .p, .json or .tscn file")->required();
    importer->add_option("-o,--output", output, "A .toml file (default: named after FILE); images go beside it")
        ->type_name("FILE");
    importer->add_flag("--force", force, "Replace that file even if it is different");
    add_import_flags(*importer, flags.import_options);
    importer->callback([&] { import_file(effect, output.value_or(stem_of(effect) + ".toml"), force, flags); });

    int instances = 1;
    bool as_json = false;
    CLI::App* bencher =
        app.add_subcommand("bench", "Measure what effects cost in steady state, by phase and by effect");
    bencher->add_option("EFFECT", effects, "Files, or built-in effects")->required();
    add_flag(*bencher, "--instances", "N", "How many of each to play at once, all different (default 1)",
             [&](const auto& text) { instances = parse_whole(text, 1, 1000000); });
    add_flag(*bencher, "--seconds", "S", "How long to measure (default 1.8)",
             [&](const auto& text) { flags.seconds = parse_number(text, 0.001, 3600); });
    bencher->add_flag("--json", as_json, "Print JSON");
    add_world_flags(*bencher, flags);
    bencher->callback([&] { bench(effects, instances, as_json, flags); });

    app.add_subcommand("schema", "Print the JSON Schema of effect files")->callback([] {
        fmt::print("{}", effect_schema());
    });

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        std::ostringstream complaint;
        const int status = app.exit(error, std::cout, complaint);
        complain("", complaint.str(), "");
        return status == 0 ? 0 : 2;
    }
    if (app.get_subcommands().empty()) {
        std::fputs(app.help().c_str(), stderr);
        return 2;
    }
    if (std::fflush(stdout) != 0) {
        throw BadInput("cannot write to standard output");
    }
    return 0;
}

} // namespace
} // namespace motes::cli

// On Windows, narrow arguments are in the user's code page.
#ifdef _WIN32
int wmain(int argc, wchar_t** argv) {
#else
int main(int argc, char** argv) {
#endif
    try {
        return motes::cli::run(argc, argv);
    } catch (const motes::cli::BadUsage& error) {
        motes::cli::complain("motes: ", error.what(), "\n");
        return 2;
    } catch (const motes::cli::BadInput& error) {
        motes::cli::complain("", error.what(), "");
    } catch (const std::exception& error) {
        motes::cli::complain("motes: ", error.what(), "\n");
    }
    if (const int signal = motes::cli::interruption(); signal != 0) {
        std::fputs("motes: nothing was written\n", stderr);
        return 128 + signal;
    }
    return 1;
}
