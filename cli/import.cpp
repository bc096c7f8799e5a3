#include "commands.hpp"
#include "foreign_reader.hpp"
#include "interruption.hpp"
#include "loading.hpp"
#include "output_file.hpp"
#include "paths.hpp"

#include <fmt/format.h>

namespace motes::cli {
namespace {

bool holds(const std::string& path, const Image& image) {
    const Result<std::string> bytes = contents(path);
    const Result<Image> found = bytes ? parse_png(bytes.value()) : bytes.diagnostics();
    return found && found.value().width == image.width && found.value().pixels == image.pixels;
}

} // namespace

void import_file(const std::string& file, const std::string& output, bool force, const SceneFlags& flags) {
    const std::string folder = folder_of(output);
    OutputFiles files;
    ImportOptions options = flags.import_options;
    options.reader = foreign_reader(files.input_reader());
    // Another effect may be using an image that is there already, so not even --force replaces one.
    options.accepts_name = [&](const std::string& name, const Image& image) {
        return !is_taken(folder + name) || holds(folder + name, image);
    };
    const Result<ImportedEffect> imported = import_framed(file, options);
    const std::string text = to_toml(value_or_throw(imported));
    const bool must_write = needs_writing(output, text, force);
    fmt::print(stderr, "{}", to_string(imported.diagnostics()));

    catch_interruptions(); // What is left is brief, and should leave no temporary file.
    for (const auto& [name, image] : imported.value().images) {
        if (!is_taken(folder + name)) {
            OutputFile& png = files.open(folder + name, [](const std::string&) { return false; });
            png.close(write_png(image, png.sink()));
        }
    }
    if (must_write) {
        files.add(output, text);
    }
    files.commit();
}

} // namespace motes::cli
