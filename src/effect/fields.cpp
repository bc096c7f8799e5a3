// The rows of the field table for the top of a file, and which rows apply.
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
    Field{.name = "width", .member = at<&PreviewSize::width>, .help = "The view's width.",
          .unit = "px", .min = 1, .max = limits::canvas_side},
    Field{.name = "height", .member = at<&PreviewSize::height>, .help = "The view's height.",
          .unit = "px", .min = 1, .max = limits::canvas_side},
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
    Field{.name = "move", .member = at<&PreviewDef::move>, .help = "The effect's velocity.",
          .unit = "px/s", .fields = point_rows},
    Field{.name = "seconds", .member = at<&PreviewDef::seconds>, .help = "The length of an animation.",
          .unit = "s", .min = 0.001, .max = 3600, .unset = "until it finishes, or 3"},
    Field{.name = "time", .member = at<&PreviewDef::time>, .help = "The moment that a single picture shows.",
          .unit = "s", .min = 0, .max = 3600, .unset = "half the length"},
};

auto effect_rows() { return std::array{
    Field{.name = "description", .member = at<&EffectDef::description>,
          .help = "One line that says what the effect is.", .unset = "none"},
    Field{.name = "palette", .member = at<&EffectDef::palette>,
          .help = "The colours that whole numbers stand for: `\"pico8\"`, or a list.", .unset = "none"},
    Field{.name = "params", .member = at<&EffectDef::params>,
          .help = "Numbers, vectors and colours that the game can set for each instance, with their defaults.",
          .unset = "none"},
    Field{.name = "preview", .member = at<&EffectDef::preview>,
          .help = "How `motes play` shows the effect, and `motes render` when it has no `--size`.",
          .fields = preview_rows},
    Field{.name = "emitter", .member = at<&EffectDef::emitters>,
          .help = "The sources of particles. On one layer, later emitters are in front.",
          .required = true, .fields = emitter_fields()},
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
