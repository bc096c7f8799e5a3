#include "commands.hpp"
#include "scene.hpp"

#include <fmt/format.h>

#include <list>

namespace motes::cli {
namespace {

bool is_taken(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(utf8_path(path), ignored));
}

Result<std::string> contents(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(utf8_path(path), ignored) ? read_file(path) : Diagnostic();
}

bool holds(const std::string& path, const Image& image) {
    const Result<std::string> bytes = contents(path);
    const Result<Image> found = bytes ? read_png(bytes.value()) : bytes.diagnostics();
    return found && found.value().width == image.width && found.value().pixels == image.pixels;
}

} // namespace

void import_file(const std::string& file, const std::string& output, bool force, const SceneFlags& flags) {
    if (!lower_case(output).ends_with(".toml")) {
        throw BadUsage(fmt::format("-o: the file's name must end in .toml, not \"{}\"", output));
    }
    const std::string folder =
        output.substr(0, output.find_last_of(std::filesystem::path::preferred_separator == '/' ? "/" : "/\\") + 1);
    ImportOptions options = flags.import_options;
    // Another effect may be using an image that is there already, so not even --force replaces one.
    options.accepts_name = [&](const std::string& name, const Image& image) {
        return !is_taken(folder + name) || holds(folder + name, image);
    };
    const Result<ImportedEffect> imported = import_framed(file, options);
    const std::string text = write_effect(value_or_throw(imported));
    const Result<std::string> old_text = contents(output);
    const bool is_there = old_text && old_text.value() == text;
    if (!is_there && !force && is_taken(output)) {
        throw BadInput(fmt::format("{} is there already, and is different; --force replaces it", output));
    }
    fmt::print(stderr, "{}", to_string(imported.diagnostics()));

    std::error_code ignored; // Opening a file in it then says what is wrong.
    std::filesystem::create_directories(utf8_path(folder), ignored);
    std::list<OutputFile> files;
    for (const auto& [name, image] : imported.value().images) {
        if (!is_taken(folder + name)) {
            OutputFile& png = files.emplace_back(folder + name);
            png.close(write_png(image, png.sink()));
        }
    }
    if (!is_there) {
        files.emplace_back(output).sink()(text);
        files.back().close();
    }
    for (OutputFile& written : files) {
        written.commit();
    }
}

} // namespace motes::cli
