// The rows of the field table for the top of a file, and which rows apply.
#include "effect/emitter_fields.hpp"
#include "effect/rows.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

// clang-format off
constexpr std::array point_rows = {
    Field{.name = "x", .member = at<&Vec2::x>},
    Field{.name = "y", .member = at<&Vec2::y>},
};

constexpr std::array preview_size_rows = {
    Field{.name = "width", .member = at<&Size::width>, .help = "The view's width.",
          .unit = "px", .min = 1, .max = limits::canvas_side},
    Field{.name = "height", .member = at<&Size::height>, .help = "The view's height.",
          .unit = "px", .min = 1, .max = limits::canvas_side},
};

constexpr std::array<std::string_view, 4> preview_shape_names = {"box", "circle", "segment", "chain"};

constexpr std::array side_rows = {
    Field{.name = "x", .member = at<&Vec2::x>, .min = 0, .max = million},
    Field{.name = "y", .member = at<&Vec2::y>, .min = 0, .max = million},
};

constexpr std::array preview_collider_rows = {
    Field{.name = "type", .member = at<&PreviewCollider::type>,
          .help = "A segment with a `radius` is a capsule, and a chain is a line of segments.",
          .required = true, .names = preview_shape_names},
    Field{.name = "center", .member = at<&PreviewCollider::center>, .help = "Its middle, in the world.",
          .unit = "px", .only_for = "box circle", .fields = point_rows},
    Field{.name = "size", .member = at<&PreviewCollider::size>, .help = "Its full width and height.",
          .unit = "px", .required = true, .only_for = "box", .fields = side_rows, .example = "{ x = 64, y = 16 }"},
    Field{.name = "rotation", .member = at<&PreviewCollider::rotation>, .help = "Turns it, clockwise.",
          .unit = "degrees", .min = -million, .max = million, .only_for = "box"},
    Field{.name = "from", .member = at<&PreviewCollider::from>, .help = "One end, in the world.",
          .unit = "px", .only_for = "segment", .fields = point_rows},
    Field{.name = "to", .member = at<&PreviewCollider::to>, .help = "The other.",
          .unit = "px", .required = true, .only_for = "segment", .fields = point_rows, .example = "{ x = 64, y = 32 }"},
    Field{.name = "radius", .member = at<&PreviewCollider::radius>, .help = "The radius.",
          .unit = "px", .min = 0, .max = million, .only_for = "circle segment chain", .example = "16"},
    Field{.name = "points", .member = at<&PreviewCollider::points>,
          .help = "Its corners in the world, each with `x` and `y`.", .unit = "px", .required = true,
          .only_for = "chain", .fields = point_rows,
          .example = "[{ x = -32, y = 0 }, { x = -24, y = 48 }, { x = 24, y = 48 }, { x = 32, y = 0 }]"},
    Field{.name = "closed", .member = at<&PreviewCollider::closed>, .help = "Joins the last point to the first.",
          .only_for = "chain"},
};

constexpr std::array preview_rows = {
    Field{.name = "size", .member = at<&PreviewDef::size>, .help = "The view.", .fields = preview_size_rows},
    Field{.name = "scale", .member = at<&PreviewDef::scale>, .help = "Whole-number enlargement of the picture.",
          .min = 1, .max = 64},
    Field{.name = "background", .member = at<&PreviewDef::background>, .help = "The colour behind the effect."},
    Field{.name = "camera", .member = at<&PreviewDef::camera>, .help = "The view's centre.",
          .unit = "px", .fields = point_rows},
    Field{.name = "pan", .member = at<&PreviewDef::pan>, .help = "The camera's velocity.",
          .unit = "px/s", .fields = point_rows},
    Field{.name = "move", .member = at<&PreviewDef::move>, .help = "The effect's velocity. To follow it, give `pan` the same.",
          .unit = "px/s", .fields = point_rows},
    Field{.name = "seconds", .member = at<&PreviewDef::seconds>, .help = "The length of an animation.",
          .unit = "s", .min = 0.001, .max = 3600, .unset = "until it finishes, or 3", .example = "3"},
    Field{.name = "time", .member = at<&PreviewDef::time>, .help = "The moment that a single picture shows.",
          .unit = "s", .min = 0, .max = 3600, .unset = "half the length"},
    Field{.name = "colliders", .member = at<&PreviewDef::colliders>,
          .help = "Rocks and walls that stand in for the game's, in every tool.", .unset = "none",
          .fields = preview_collider_rows,
          .example = R"([{ type = "circle", center = { x = 4, y = 48 }, radius = 16 }])"},
};

constexpr std::array drift_rows = {
    Field{.name = "x", .member = at<&Vec2::x>, .min = -limits::blur_drift, .max = limits::blur_drift},
    Field{.name = "y", .member = at<&Vec2::y>, .min = -limits::blur_drift, .max = limits::blur_drift},
};

constexpr std::array blur_rows = {
    Field{.name = "radius", .member = at<&BlurDef::radius>, .help = "How far each step, of 60 a second, spreads a pixel.",
          .unit = "px", .min = 0, .max = limits::blur_radius},
    Field{.name = "fade_time", .member = at<&BlurDef::fade_time>,
          .help = "What has been drawn stays and fades, and after this long nothing is left of it.",
          .unit = "s", .min = 0, .max = limits::blur_fade_time},
    Field{.name = "drift", .member = at<&BlurDef::drift>, .help = "How it moves as it fades.",
          .unit = "px/s", .fields = drift_rows},
    Field{.name = "colors", .member = at<&BlurDef::colors>,
          .help = "Makes opacity stand for heat, which runs through these from cold to hot.",
          .unset = "the particles' own", .example = R"({ gradient = ["#c0200000", "#ff7800", "#ffffe0"] })"},
    Field{.name = "blend", .member = at<&BlurDef::blend>, .help = "How the result is laid over what is behind it.",
          .names = blend_names},
    Field{.name = "min_layer", .member = at<&BlurDef::min_layer>, .help = "The lowest layer that is blurred.",
          .unset = "all"},
    Field{.name = "max_layer", .member = at<&BlurDef::max_layer>, .help = "The highest.", .unset = "all"},
};

constexpr std::array region_rows = {
    Field{.name = "x", .member = at<&Region::x>},
    Field{.name = "y", .member = at<&Region::y>},
    Field{.name = "width", .member = at<&Region::width>, .required = true, .example = "8"},
    Field{.name = "height", .member = at<&Region::height>, .required = true, .example = "8"},
};

constexpr std::array sprite_rows = {
    Field{.name = "name", .member = at<&SpriteDef::name>, .help = "What emitters call it.", .required = true},
    Field{.name = "image", .member = at<&SpriteDef::image>,
          .help = "A PNG file, or a name that the game binds.", .unset = "none", .refers_to = "sprite"},
    Field{.name = "region", .member = at<&SpriteDef::region>,
          .help = "The part of the image that is used: `x`, `y`, `width` and `height`.",
          .unit = "px", .unset = "all of it", .fields = region_rows},
    Field{.name = "columns", .member = at<&SpriteDef::columns>, .help = "Cuts that into frames, so many across,",
          .min = 1, .max = limits::frames},
    Field{.name = "rows", .member = at<&SpriteDef::rows>, .help = "and so many down. They play row by row.",
          .min = 1, .max = limits::frames},
    Field{.name = "count", .member = at<&SpriteDef::count>, .help = "How many of them are used.",
          .min = 1, .max = limits::frames, .unset = "all"},
    Field{.name = "frames", .member = at<&SpriteDef::frames>,
          .help = "Instead of an image: images or earlier sprites, which play one after another.",
          .unset = "none", .most_items = limits::frames, .refers_to = "sprite"},
    Field{.name = "pixels", .member = at<&SpriteDef::pixels>,
          .help = "Or rows of text: `.` is clear, `#` is white, and `0` to `9` and `a` to `z` are entries of the "
                  "palette. A vertical bar parts frames.",
          .is_picture = true, .unset = "none"},
    Field{.name = "palette", .member = at<&SpriteDef::palette>, .help = "The colours for those rows.",
          .unset = "the effect's"},
};

constexpr std::array include_rows = {
    Field{.name = "effect", .member = at<&IncludeDef::effect>,
          .help = "The name of a built-in effect, or the path of an effect file, relative to this one.",
          .required = true, .refers_to = "effect", .example = R"("hit")"},
    Field{.name = "name", .member = at<&IncludeDef::name>,
          .help = "Its emitters are known by this, a slash and their own names.", .unset = "the effect's"},
    Field{.name = "offset", .member = at<&IncludeDef::offset>, .help = "Where it is, along the instance's axes.",
          .when = When::instance, .unit = "px", .fields = vector_rows},
    Field{.name = "delay", .member = at<&IncludeDef::delay>,
          .help = "The wait before it starts.",
          .when = When::instance, .unit = "s", .min = 0, .max = million},
    Field{.name = "scale", .member = at<&IncludeDef::scale>, .help = "Multiplies its lengths, speeds and accelerations.",
          .when = When::instance, .min = 0, .max = limits::scale},
    Field{.name = "layer", .member = at<&IncludeDef::layer>, .help = "Added to the layers of its emitters.",
          .min = -million, .max = million},
    Field{.name = "set", .member = at<&IncludeDef::set>,
          .help = "Its parameters: numbers, vectors and colours, which can follow this effect's own.",
          .when = When::instance, .unset = "their defaults"},
};

auto effect_rows() { return std::array{
    Field{.name = "description", .member = at<&EffectDef::description>,
          .help = "One line that says what the effect is.", .unset = "none"},
    Field{.name = "palette", .member = at<&EffectDef::palette>,
          .help = "The colours that whole numbers stand for: `\"pico8\"`, or a list.", .unset = "none",
          .example = R"("pico8")"},
    Field{.name = "scale", .member = at<&EffectDef::scale>,
          .help = "Multiplies every length, speed and acceleration, on top of the scale that the game gives an instance.",
          .when = When::instance, .min = 0, .max = limits::scale},
    Field{.name = "params", .member = at<&EffectDef::params>,
          .help = "Numbers, vectors and colours that the game can set for each instance, with their defaults.",
          .unset = "none"},
    Field{.name = "preview", .member = at<&EffectDef::preview>,
          .help = "How `motes play` shows the effect, and `motes render` when it has no `--size`.",
          .fields = preview_rows, .example = "{ size = { width = 256, height = 256 } }"},
    Field{.name = "blur", .member = at<&EffectDef::blur>,
          .help = "A blur that the effect is seen through, which can feed on its own past.",
          .unset = "none", .fields = blur_rows, .example = "{ radius = 1, fade_time = 0.3 }"},
    Field{.name = "sprite", .member = at<&EffectDef::sprites>,
          .help = "Names for parts of images, flipbooks and small pictures written as text.",
          .unset = "none", .fields = sprite_rows, .example = R"([{ name = "plus", pixels = [".#.", "###", ".#."] }])"},
    Field{.name = "emitter", .member = at<&EffectDef::emitters>,
          .help = "The sources of particles. On one layer, later emitters are in front.",
          .unset = "none", .fields = emitter_fields()},
    Field{.name = "include", .member = at<&EffectDef::includes>,
          .help = "Other effects, which play as parts of this one. On one layer, they are in front of its emitters.",
          .unset = "none", .fields = include_rows},
}; }
// clang-format on

bool has_word(std::string_view words, std::string_view word) {
    return (' ' + std::string(words) + ' ').find(' ' + std::string(word) + ' ') != std::string::npos;
}

} // namespace

std::span<const Field> effect_fields() {
    static const auto rows = effect_rows();
    return rows;
}

std::vector<std::string_view> types_for(const Field& field, std::span<const Field> fields) {
    std::vector<std::string_view> types;
    std::copy_if(fields.front().names.begin(), fields.front().names.end(), std::back_inserter(types),
                 [&](std::string_view name) { return has_word(field.only_for, name); });
    return types;
}

bool applies(const Field& field, std::span<const Field> fields, const void* table) {
    if (field.only_for.empty()) {
        return true;
    }
    const Field& type = fields.front();
    const std::uint8_t index = *static_cast<const std::uint8_t*>(type.in(table));
    return index < type.names.size() && has_word(field.only_for, type.names[index]);
}

} // namespace motes::detail
