#include "import/godot/resources.hpp"

#include "base/hash.hpp"
#include "import/common/base64.hpp"
#include "import/godot/color_spaces.hpp"
#include "import/pixi/sheet.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

constexpr std::size_t most_drawn_pixels = std::size_t{1} << 22;

// The settings of a resource of one of these types, or of the one inside a texture of it.
std::optional<Settings> unwrap(GodotFiles& files, const Settings& owner, std::string_view key, std::string_view type,
                               const std::string& inner_key) {
    GodotResource resource = files.follow(owner, key);
    if (resource.body != nullptr && resource.type != type && resource.type.starts_with(type)) {
        const Settings texture = files.open(resource);
        // Not left to the report of unread settings: the same texture may also be an image, which does read these.
        if (texture.find("fill") != nullptr || texture.find("fill_from") != nullptr ||
            texture.find("fill_to") != nullptr) {
            texture.ignore({"fill*"});
            owner.lose(key, "the texture's fill is left out, and its whole gradient is used");
        }
        resource = files.follow(texture, resource.type == "CurveXYZTexture" ? inner_key : lower_case(type));
    }
    if (!resource.type.empty() && (resource.body == nullptr || resource.type != type)) {
        owner.lose(key, fmt::format("a {} is left out, because it is no {}", one_line(resource.type), type));
        return std::nullopt;
    }
    return resource.type.empty() ? std::nullopt : std::optional(files.open(resource));
}

void check_key_count(std::size_t count, Place place) {
    if (count > limits::curve_keys) {
        throw Refusal{Problem::too_large, fmt::format("this has more than {} keys", limits::curve_keys), place};
    }
}

// Catmull-Rom, between the middle two.
double cubic(const std::array<double, 4>& p, double t) {
    return p[1] +
           0.5 * t *
               (p[2] - p[0] + t * (2 * p[0] - 5 * p[1] + 4 * p[2] - p[3] + t * (3 * (p[1] - p[2]) + p[3] - p[0])));
}

ColorSignal smooth_through(const std::vector<double>& times, const std::vector<Rgba>& colors) {
    std::vector<Rgba> places;
    for (std::size_t i = 0; i < times.size(); ++i) {
        places.push_back({static_cast<double>(i)});
    }
    const auto at = [colors, place_at = through(times, places).at](double time) {
        const double place = place_at(time)[0];
        const auto key = [&](double offset, std::size_t c) {
            return colors[static_cast<std::size_t>(
                std::clamp(std::floor(place) + offset, 0.0, static_cast<double>(colors.size() - 1)))][c];
        };
        Rgba color = {};
        for (std::size_t c = 0; c < color.size(); ++c) {
            color[c] = cubic({key(-1, c), key(0, c), key(1, c), key(2, c)}, place - std::floor(place));
        }
        return color;
    };
    return {at, times};
}

struct Texels {
    int width = 0;
    int height = 0;
    std::vector<Rgba> values = {};
};

// At most `most` of an ImageTexture's. None if it is compressed.
Texels texels_of(GodotFiles& files, const Settings& texture, std::size_t most) {
    const Settings data = Settings(files.follow(texture, "image").body, texture.log()).table("data");
    const Entry* const source = data.find("data");
    static const std::map<std::string, std::pair<std::size_t, std::size_t>> formats = {
        {"Lum8", {1, 1}},    {"LumAlpha8", {2, 1}}, {"RGB8", {3, 1}},     {"RGBA8", {4, 1}},
        {"RGFloat", {2, 4}}, {"RGBFloat", {3, 4}},  {"RGBAFloat", {4, 4}}};
    const auto format = formats.find(data.text("format"));
    if (source == nullptr || format == formats.end()) {
        return {};
    }
    const auto [channels, bytes_each] = format->second;
    std::string bytes = source->items.empty() ? "" : from_base64(source->items[0].text).value_or("");
    for (const double byte : source->numbers) {
        bytes += static_cast<char>(byte >= 0 && byte < 256 ? static_cast<int>(byte) : 0);
    }
    files.spend(bytes.size(), source->place);
    Texels texels = {pixel_count(data.number("width"), data.place()), pixel_count(data.number("height"), data.place())};
    texels.values.resize(std::min(most, bytes.size() / channels / bytes_each), {0, 0, 0, 1});
    for (std::size_t i = 0; i < texels.values.size() * channels; ++i) {
        std::uint32_t word = 0;
        for (std::size_t k = 0; k < bytes_each; ++k) {
            word |= std::uint32_t{static_cast<unsigned char>(bytes[i * bytes_each + k])} << (8 * k);
        }
        const double value = bytes_each == 1 ? word / 255.0 : detail::bit_copy<float>(word);
        texels.values[i / channels][i % channels] = std::abs(value) < 1e9 ? value : 0;
    }
    for (Rgba& value : texels.values) {
        value =
            format->first.starts_with("Lum") ? Rgba{value[0], value[0], value[0], channels == 2 ? value[1] : 1} : value;
    }
    return texels;
}

std::optional<Image> stored_image(GodotFiles& files, const Settings& texture) {
    const Texels texels = texels_of(files, texture, most_drawn_pixels);
    const std::int64_t count = std::int64_t{texels.width} * texels.height;
    if (std::min(texels.width, texels.height) < 1 || count > static_cast<std::int64_t>(texels.values.size())) {
        return std::nullopt;
    }
    Image image = {texels.width, texels.height};
    std::transform(texels.values.begin(), texels.values.begin() + count, std::back_inserter(image.pixels), to_color);
    return image;
}

std::optional<Image> gradient_image(GodotFiles& files, const Settings& texture, bool is_2d) {
    const std::optional<ColorSignal> gradient = gradient_at(files, texture, "gradient");
    Image image = {pixel_count(texture.number("width", is_2d               ? 64
                                                       : files.is_godot4() ? 256
                                                                           : 2048),
                               texture.place()),
                   pixel_count(texture.number("height", is_2d ? 64 : 1), texture.place())};
    if (!gradient || std::min(image.width, image.height) < 1 ||
        static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height) > most_drawn_pixels) {
        return std::nullopt;
    }
    const std::vector<double> from = numbers_at(texture, "fill_from", {0, 0});
    const std::vector<double> to = numbers_at(texture, "fill_to", {1, 0});
    const double dx = to[0] - from[0];
    const double dy = to[1] - from[1];
    const int fill = texture.choice("fill", {"linear", "radial", "square"});
    const int repeat = texture.choice("repeat", {"none", "repeat", "mirror"});
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column) {
            const double x = column / std::max(image.width - 1.0, 1.0) - from[0];
            const double y = row / std::max(image.height - 1.0, 1.0) - from[1];
            const double place = std::hypot(dx, dy) < 1e-9 ? 0
                                 : fill == 0               ? (x * dx + y * dy) / (dx * dx + dy * dy)
                                 : fill == 1
                                     ? std::hypot(x, y) / std::hypot(dx, dy)
                                     : std::max(std::abs(x), std::abs(y)) / std::max(std::abs(dx), std::abs(dy));
            image.pixels.push_back(to_color(gradient->at(repeat == 0   ? place
                                                         : repeat == 1 ? place - std::floor(place)
                                                                       : std::abs(std::remainder(place, 2)))));
        }
    }
    return image;
}

GodotTexture image_file(GodotFiles& files, const GodotResource& resource) {
    GodotTexture texture = {
        files.job.pictures.find({.name = resource.path, .place = resource.place, .folder = resource.folder})};
    if (const std::optional<FoundFile> notes =
            files.job.pictures.finder.open(resource.folder, resource.path + ".import");
        notes && notes->bytes.find("flags/filter=") != std::string::npos) {
        texture.is_smooth = notes->bytes.find("flags/filter=false") == std::string::npos;
    }
    return texture;
}

GodotTexture atlas_part(GodotFiles& files, const Settings& atlas, const std::string& name, int depth) {
    GodotTexture texture = texture_at(files, atlas, "atlas", name, depth + 1);
    const auto region = [&](std::string_view key) {
        const std::vector<double> box = numbers_at(atlas, key, {0, 0, 0, 0});
        const auto whole = [&](std::size_t i) { // Godot rounds a size down.
            return pixel_count(i < 2 || !files.is_godot4() ? box[i] : std::floor(box[i]), atlas.place());
        };
        return Region{whole(0), whole(1), whole(2), whole(3)};
    };
    const Region part = region("region");
    const Region margin = region("margin");
    if (texture.picture.image != nullptr && part.width > 0 && part.height > 0) {
        const Region padded = {-margin.x, -margin.y, pixel_count(part.width + margin.width, atlas.place()),
                               pixel_count(part.height + margin.height, atlas.place())};
        texture.picture = files.job.pictures.adopt(
            name, crop(crop(*texture.picture.image, part, atlas.place()), padded, atlas.place()));
    }
    return texture;
}

} // namespace

std::optional<Signal> curve_at(GodotFiles& files, const Settings& owner, std::string_view key, char axis) {
    const std::optional<Settings> curve = unwrap(files, owner, key, "Curve", std::string("curve_") + axis);
    if (!curve) {
        return std::nullopt;
    }
    constexpr std::size_t stride = 6; // x, y, the slopes to the left and right, and two modes.
    const std::vector<double> data = numbers_at(*curve, "_data");
    check_key_count(data.size() / stride, curve->place());
    std::vector<double> times;
    for (std::size_t i = 0; i < data.size(); i += stride) {
        times.push_back(data[i]);
    }
    if (data.size() % stride != 0 || !std::is_sorted(times.begin(), times.end())) {
        throw Refusal{Problem::bad_curve, "_data: a curve has five entries for each point, from left to right",
                      curve->place()};
    }
    const auto at = [data, times](double time) {
        const auto next = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
        if (next == 0 || next == times.size()) {
            return times.empty() ? 0 : data[(std::max<std::size_t>(next, 1) - 1) * stride + 1];
        }
        const double* const a = &data[(next - 1) * stride];
        const double* const b = a + stride;
        const double width = b[0] - a[0];
        const double t = (time - a[0]) / width;
        const double u = 1 - t;
        return u * u * (u * a[1] + t * (3 * a[1] + a[3] * width)) + t * t * (u * (3 * b[1] - b[2] * width) + t * b[1]);
    };
    return Signal{at, times};
}

std::optional<ColorSignal> gradient_at(GodotFiles& files, const Settings& owner, std::string_view key) {
    const std::optional<Settings> gradient = unwrap(files, owner, key, "Gradient", "");
    if (!gradient) {
        return std::nullopt;
    }
    const auto listed = [&](std::string_view name, const std::vector<double>& usual) {
        return gradient->find(name) != nullptr ? numbers_at(*gradient, name) : usual;
    };
    const std::vector<double> offsets = listed("offsets", {0, 1});
    const std::vector<double> channels = listed("colors", {0, 0, 0, 1, 1, 1, 1, 1});
    check_key_count(offsets.size(), gradient->place());
    if (offsets.empty() || channels.size() != 4 * offsets.size()) {
        throw Refusal{Problem::bad_curve, "a gradient needs one colour for each of its offsets", gradient->place()};
    }
    std::multimap<double, Rgba> sorted;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        sorted.emplace(offsets[i],
                       Rgba{channels[4 * i], channels[4 * i + 1], channels[4 * i + 2], channels[4 * i + 3]});
    }
    std::vector<double> times;
    std::vector<Rgba> colors;
    for (const auto& [time, color] : sorted) {
        times.push_back(time);
        colors.push_back(color);
    }
    const auto space =
        static_cast<ColorSpace>(gradient->choice("interpolation_color_space", {"srgb", "linear", "oklab"}));
    std::transform(colors.begin(), colors.end(), colors.begin(), [=](const Rgba& it) { return from_srgb(it, space); });
    const int mode = gradient->choice("interpolation_mode", {"linear", "constant", "cubic"});
    const ColorSignal blend = mode == 2 ? smooth_through(times, colors) : through(times, colors, mode == 1);
    return ColorSignal{[=](double time) { return to_srgb(blend.at(time), space); }, blend.corners};
}

std::vector<Rgba> texels_at(GodotFiles& files, const Settings& owner, std::string_view key, std::size_t count) {
    const GodotResource resource = files.follow(owner, key);
    std::vector<Rgba> values = texels_of(files, files.open(resource), count).values;
    if (values.size() < count && !resource.type.empty()) {
        owner.lose(key, "not all of its data can be read");
    }
    return values;
}

GodotTexture texture_at(GodotFiles& files, const Settings& owner, std::string_view key, const std::string& name,
                        int depth) {
    const GodotResource resource = files.resolve(owner.find(key));
    if (resource.body == nullptr) {
        return image_file(files, resource);
    }
    if (const auto made = files.textures.find(resource.body); made != files.textures.end()) {
        return {made->second.first, made->second.second};
    }
    const Settings texture = files.open(resource);
    if (resource.type == "AtlasTexture" && depth < 4) {
        return atlas_part(files, texture, name, depth);
    }
    if (resource.type == "CanvasTexture" && depth < 4) {
        return texture_at(files, texture, "diffuse_texture", name, depth + 1);
    }
    std::optional<Image> image = resource.type == "ImageTexture" ? stored_image(files, texture)
                                 : resource.type.starts_with("GradientTexture")
                                     ? gradient_image(files, texture, resource.type.ends_with("2D"))
                                     : std::nullopt;
    if (!image) {
        texture.ignore({"*"});
        owner.lose(key, "this " + one_line(resource.type) + " cannot be made into an image, and a soft dot stands in");
        return {};
    }
    constexpr int filter_flag = 4;
    const auto& [picture, is_smooth] =
        files.textures[resource.body] = {files.job.pictures.adopt(name, std::move(*image)),
                                         (whole_count(texture.number("flags", filter_flag)) & filter_flag) != 0};
    return {picture, is_smooth};
}

} // namespace motes::importing
