#include "own_output.hpp"

#include "paths.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace motes::cli {
namespace {

// Each is an empty PNG chunk: its length, its type and its CRC. The cases in "moTE" say that it is ancillary, private,
// and unsafe to copy into a picture that has been changed.
constexpr std::string_view frame_mark = {"\0\0\0\0moTE\x73\xE2\x51\x90", 12};
constexpr std::string_view png_end = {"\0\0\0\0IEND\xAE\x42\x60\x82", 12};

// Anything but an object, if the file holds none.
nlohmann::json json_in(const std::string& path) {
    const Result<std::string> text = contents(path);
    return text ? nlohmann::json::parse(text.value(), nullptr, false) : nlohmann::json();
}

// A sheet's JSON has U+FFFD for the bytes of a name that are not UTF-8.
bool has_text(const nlohmann::json& object, const char* key, const std::string& text) {
    const auto found = object.find(key);
    const auto spelling = [](const nlohmann::json& it) {
        return it.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    };
    return found != object.end() && found->is_string() && spelling(*found) == spelling(text);
}

} // namespace

bool is_own_schema(const std::string& path) {
    return has_text(json_in(path), "title", "motes effect");
}

// One that has gained a member of the user's is no longer ours alone.
bool is_own_sheet(const std::string& path, const std::string& image_file) {
    const nlohmann::json sheet = json_in(path);
    return sheet.size() == 3 && sheet.contains("frames") && sheet.contains("animations") && sheet.contains("meta") &&
           has_text(sheet["meta"], "app", "motes") && has_text(sheet["meta"], "image", image_file);
}

Diagnostics write_frame(const Image& image, const ByteSink& sink, std::span<const Color> palette) {
    std::string png;
    const ByteSink keep = [&](std::string_view bytes) {
        png += bytes;
        return true;
    };
    Diagnostics errors = write_png(image, keep, palette);
    if (errors.empty() && !sink(png.insert(png.size() - png_end.size(), frame_mark))) {
        errors.push_back({Problem::cannot_write, "cannot write the PNG"});
    }
    return errors;
}

bool is_own_frame(const std::string& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(utf8_path(path), ignored)) {
        return false;
    }
    const std::string wanted = std::string(frame_mark).append(png_end);
    std::string tail(wanted.size(), '\0');
    std::ifstream file(utf8_path(path), std::ios::binary);
    file.seekg(-std::ssize(tail), std::ios::end);
    return file.read(tail.data(), std::ssize(tail)) && tail == wanted;
}

} // namespace motes::cli
