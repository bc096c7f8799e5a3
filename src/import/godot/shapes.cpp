#include "import/godot/shapes.hpp"

#include "base/limits.hpp"
#include "import/godot/formulas.hpp"

#include <fmt/format.h>

#include <cmath>

namespace motes::importing {
namespace {

// Longer lists are kept as a mask where they can be, and are otherwise thinned.
constexpr std::size_t most_points_written = 64;
constexpr std::size_t most_points_kept = 2048;
constexpr double widest_mask = 1000; // From its centre.

enum Shape : std::uint8_t { point, sphere, sphere_surface, box, points, directed_points, ring };

struct Birthplace {
    Point position;
    Point normal = {};
    Rgba color = {1, 1, 1, 1};
};

// A sphere seen from the front. Godot draws a height h, and then a place on the circle at that height. These keys are
// fitted to the spread of sqrt(1 - h²), and of that times a random share.
Choice sphere_radius(double radius, bool is_surface, bool is_cpu) {
    return is_surface ? choice_along({{0, 0}, {0.04, 0.3}, {0.2, 0.62}, {0.55, 0.92}, {1, 1}}, radius)
           : is_cpu   ? range(0, radius)
                      : choice_along({{0, 0}, {0.66, 0.48}, {0.88, 0.74}, {1, 0.96}}, radius);
}

std::vector<Birthplace> listed_places(const GodotEmitter& it, bool has_normals) {
    const auto read = [&](const std::string& name, std::size_t width) {
        if (!it.node.is_cpu) {
            const auto count = static_cast<std::size_t>(whole_count(it.process.number("emission_point_count")));
            return texels_at(it.files, it.process, "emission_" + name + "_texture",
                             std::min(count, detail::limits::mask_pixels));
        }
        const std::vector<double> numbers = numbers_at(it.process, "emission_" + name + "s");
        it.files.spend(numbers.size(), it.process.place());
        std::vector<Rgba> values(std::min(numbers.size() / width, detail::limits::mask_pixels));
        for (std::size_t i = 0; i < values.size() * width; ++i) {
            values[i / width][i % width] = numbers[i];
        }
        return values;
    };
    const std::vector<Rgba> positions = read("point", 2);
    const std::vector<Rgba> normals = has_normals ? read("normal", 2) : std::vector<Rgba>();
    const std::vector<Rgba> colors = read("color", 4);
    std::vector<Birthplace> places;
    places.reserve(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        places.push_back({{positions[i][0], positions[i][1]},
                          i < normals.size() ? Point(normals[i][0], normals[i][1]) : Point(),
                          i < colors.size() ? colors[i] : Rgba{1, 1, 1, 1}});
    }
    return places;
}

// Its sides are odd, so that the centres of its pixels are whole numbers. Nothing if it would be too large.
std::optional<Image> mask_of(const std::vector<Birthplace>& places) {
    std::map<std::pair<int, int>, std::pair<int, Rgba>> cells;
    std::pair<int, int> reach = {0, 0};
    int most = 1;
    for (const Birthplace& place : places) {
        if (!(std::abs(place.position.real()) < widest_mask && std::abs(place.position.imag()) < widest_mask)) {
            return std::nullopt;
        }
        const auto x = static_cast<int>(std::lround(place.position.real()));
        const auto y = static_cast<int>(std::lround(place.position.imag()));
        auto& [count, color] = cells[{x, y}];
        color = place.color;
        most = std::max(most, ++count);
        reach = {std::max(reach.first, std::abs(x)), std::max(reach.second, std::abs(y))};
    }
    Image mask = {2 * reach.first + 1, 2 * reach.second + 1};
    mask.pixels.resize(static_cast<std::size_t>(mask.width) * static_cast<std::size_t>(mask.height), {0, 0, 0, 0});
    for (const auto& [at, cell] : cells) {
        const int index = (at.second + reach.second) * mask.width + at.first + reach.first;
        mask.pixels[static_cast<std::size_t>(index)] =
            to_color({cell.second[0], cell.second[1], cell.second[2], 1.0 * cell.first / most});
    }
    return mask;
}

void import_list(const GodotEmitter& it, const Transform& transform, bool has_normals) {
    std::vector<Birthplace> places = listed_places(it, has_normals);
    bool is_colored = false;
    for (Birthplace& place : places) {
        place.position = transform.vector(place.position);
        place.normal = transform.vector(place.normal);
        is_colored = is_colored || place.color != Rgba{1, 1, 1, 1};
    }
    if (!has_normals && (places.size() > most_points_written || is_colored)) {
        if (std::optional<Image> mask = mask_of(places)) {
            it.def.shape = {.type = ShapeType::mask,
                            .image = it.files.job.pictures.adopt(it.def.name + "_mask", std::move(*mask)).name,
                            .colored = is_colored};
            return;
        }
    }
    if (is_colored) {
        it.process.log().lose(it.process.place(), "the colours of its emission points are left out");
    }
    const std::size_t kept = std::min(places.size(), most_points_kept);
    if (kept < places.size()) {
        it.process.log().lose(it.process.place(),
                              fmt::format("{} of its {} emission points are kept, evenly spread", kept, places.size()));
    }
    it.def.shape = {.type = ShapeType::points};
    for (std::size_t i = 0; i < kept; ++i) {
        const Birthplace& place = places[i * places.size() / kept];
        it.def.shape.points.push_back(
            {static_cast<float>(place.position.real()), static_cast<float>(place.position.imag()),
             has_normals ? std::optional(static_cast<float>(std::round(std::arg(place.normal) * degrees_per_radian)))
                         : std::nullopt});
    }
}

// These are for shapes that are tilted, squashed or skewed. Each gives a place in the node's coordinates.
std::array<std::string, 2> place_in_ring(const GodotEmitter& it, double radius, const Vector3& axis) {
    EmitterDef& def = it.def;
    const double inner = it.process.number("emission_ring_inner_radius");
    const double height = it.node.is_cpu ? 0 : it.process.number("emission_ring_height", 1);
    const double slope = std::tan((90 - it.process.number("emission_ring_cone_angle", 90)) / degrees_per_radian);
    const double top = std::max(1 - slope * height / radius, 0.0);
    const std::string skew = number_text(std::max(std::min(top, 1.0) / std::max(top, 1.0), 0.5));
    let(def, "rise", fmt::format("{}pow(random(), {})", top > 1 ? "" : "1 - ", skew));
    let(def, "across",
        fmt::format("sqrt(random({}, {})) * lerp(1, {}, rise)", number_text(inner * inner),
                    number_text(radius * radius), number_text(top)));
    drawn(def, "about", {0, 360});
    const Vector3 first = unit(cross(axis, {1, 0, 0}), {0, 0, 1});
    const Vector3 second = cross(axis, first);
    const auto along = [&](const char* name, std::size_t i) {
        return let(def, name,
                   sum_of({{first[i], "across * cos(about)"},
                           {second[i], "across * sin(about)"},
                           {axis[i] * height, "(rise - 0.5)"}}));
    };
    return {along("born_x", 0), along("born_y", 1)};
}

std::array<std::string, 2> place_in_sphere(const GodotEmitter& it, double radius, bool is_surface) {
    it.def.let.push_back({"across", sphere_radius(rounded(radius, 4), is_surface, it.node.is_cpu)});
    drawn(it.def, "about", {0, 360});
    return {"across * cos(about)", "across * sin(about)"};
}

void place_by_formula(const GodotEmitter& it, const Transform& transform, const std::array<std::string, 2>& place) {
    const auto [x, y] = transformed(transform, place[0], place[1], transform.origin);
    it.def.offset = {formula(x), formula(y)};
}

void import_round(const GodotEmitter& it, const Transform& transform, int type) {
    const Settings& process = it.process;
    const double radius = std::abs(process.number(type == ring ? "emission_ring_radius" : "emission_sphere_radius", 1));
    const double width = radius * transform.scale_x();
    const double height = radius * std::abs(transform.scale_y());
    const bool is_squashed = (!transform.is_even() && std::abs(width - height) > 2) || transform.is_skewed();
    const std::vector<double> written = numbers_at(process, "emission_ring_axis", {0, 0, 1});
    const Vector3 axis = unit({written[0], written[1], written[2]}, {0, 0, 1});
    const bool is_tilted = axis[0] != 0 || axis[1] != 0 || process.number("emission_ring_cone_angle", 90) != 90;
    if (type == ring && (is_squashed || is_tilted)) {
        place_by_formula(it, transform, place_in_ring(it, std::max(radius, 0.001), axis));
    } else if (is_squashed && it.def.per_cycle.empty()) {
        place_by_formula(it, transform, place_in_sphere(it, radius, type == sphere_surface));
    } else if (type != ring) {
        it.def.shape = {.type = ShapeType::ring,
                        .radius = sphere_radius((width + height) / 2, type == sphere_surface, it.node.is_cpu)};
    } else {
        it.def.shape = {.type = ShapeType::disc,
                        .radius = width,
                        .inner_radius = std::abs(process.number("emission_ring_inner_radius")) * transform.scale_x()};
    }
}

void import_box(const GodotEmitter& it, const Transform& transform) {
    const std::vector<double> half =
        numbers_at(it.process, it.node.is_cpu ? "emission_rect_extents" : "emission_box_extents", {1, 1});
    if (transform.is_skewed()) {
        place_by_formula(it, transform,
                         {drawn(it.def, "born_x", {-half[0], half[0]}), drawn(it.def, "born_y", {-half[1], half[1]})});
        return;
    }
    it.def.shape = {.type = ShapeType::box,
                    .width = 2 * std::abs(half[0]) * transform.scale_x(),
                    .height = 2 * std::abs(half[1] * transform.scale_y()),
                    .rotation = transform.degrees()};
}

} // namespace

bool import_shape(const GodotEmitter& emitter, bool needs_normals) {
    const Settings& process = emitter.process;
    int type = emitter.files.is_godot4()
                   ? process.choice("emission_shape",
                                    {"point", "sphere", "sphere_surface", "box", "points", "directed_points", "ring"})
                   : process.choice("emission_shape", {"point", "sphere", "box", "points", "directed_points", "ring"});
    type += emitter.files.is_godot4() || type == point ? 0 : 1;

    Transform transform = emitter.node.transform;
    const std::vector<double> offset = numbers_at(process, "emission_shape_offset", {0, 0});
    const std::vector<double> scale = numbers_at(process, "emission_shape_scale", {1, 1});
    transform.origin += transform.vector({offset[0], offset[1]});
    emitter.def.offset = {transform.origin.real(), transform.origin.imag()};
    transform.x_axis *= scale[0];
    transform.y_axis *= scale[1];

    const bool has_normals = type == directed_points && needs_normals;
    if (type == box) {
        import_box(emitter, transform);
    } else if (type == points || type == directed_points) {
        import_list(emitter, transform, has_normals);
    } else if (type != point) {
        import_round(emitter, transform, type);
    }
    // Scenes keep the settings of shapes that are not chosen.
    process.ignore({"emission_sphere_*", "emission_rect_*", "emission_box_*", "emission_ring_*", "emission_point*",
                    "emission_normal*", "emission_color*"});
    return has_normals && !emitter.def.shape.points.empty();
}

} // namespace motes::importing
