// The rows of the field table for the tables that are an emitter's materials.
#pragma once

#include "effect/rows.hpp"

namespace motes::detail {

inline constexpr std::array<std::string_view, 2> dissolve_names = {"noise", "alpha"};
inline constexpr std::array<std::string_view, 2> turns_names = {"mitre", "round"};

// clang-format off
inline constexpr std::array dissolve_rows = {
    Field{.name = "by", .member = at<&DissolveDef::by>,
          .help = "Holes open in it, or its faintest parts go first.", .names = dissolve_names},
    Field{.name = "amount", .member = at<&DissolveDef::amount>, .help = "The share of it that is gone.",
          .when = When::life, .min = 0, .max = 1},
    Field{.name = "holes", .member = at<&DissolveDef::holes>, .help = "About how many holes fit across it.",
          .min = 1, .max = 64, .only_for = "noise"},
    Field{.name = "hollow", .member = at<&DissolveDef::hollow>,
          .help = "Towards 1 it opens from within, and leaves crescents. Towards -1 it burns in from its rim.",
          .min = -1, .max = 1, .only_for = "noise", .example = "0.6"},
    Field{.name = "softness", .member = at<&DissolveDef::softness>,
          .help = "How much of `amount` a point takes to fade. At 0 the edge is hard.", .min = 0, .max = 1,
          .example = "0.2"},
    Field{.name = "edge", .member = at<&DissolveDef::edge>,
          .help = "A point has `edge_color` for this much of `amount` before it goes.", .min = 0, .max = 1,
          .example = "0.1"},
    Field{.name = "edge_color", .member = at<&DissolveDef::edge_color>,
          .help = "The colour of that edge, whatever the particle's own."},
};
inline constexpr std::array color_map_rows = {
    Field{.name = "colors", .member = at<&ColorMapDef::colors>,
          .help = "What the sprite's shades become, from clear or black to solid white.", .required = true,
          .example = R"({ gradient = ["#301018", "#ff5010", "#ffffe0"] })"},
    Field{.name = "brightness", .member = at<&ColorMapDef::brightness>,
          .help = "Multiplies a shade before it is looked up, so a fall cools the particle.",
          .when = When::life, .min = 0, .max = 4, .example = "{ from = 1, to = 0 }"},
};
inline constexpr std::array ribbon_rows = {
    Field{.name = "softness", .member = at<&RibbonDef::softness>,
          .help = "The share of its thickness that fades towards its edges.", .min = 0, .max = 1, .example = "0.5"},
    Field{.name = "turns", .member = at<&RibbonDef::turns>,
          .help = "`round` rounds its corners, and keeps it from folding over itself in a tight turn.",
          .names = turns_names, .example = R"("round")"},
    Field{.name = "tile", .member = at<&RibbonDef::tile>,
          .help = "The sprite repeats at this length, from the ribbon's new end.",
          .unit = "px", .min = 1, .max = million, .unset = "stretched from end to end", .example = "32"},
    Field{.name = "scroll", .member = at<&RibbonDef::scroll>, .help = "How fast the tiles move towards its old end.",
          .unit = "px/s", .min = -million, .max = million, .example = "100"},
};
inline constexpr std::array merge_rows = {
    Field{.name = "radius", .member = at<&MergeDef::radius>,
          .help = "How far particles reach for one another. One that is much smaller than this vanishes.",
          .unit = "px", .min = 0, .max = limits::blur_radius},
    Field{.name = "threshold", .member = at<&MergeDef::threshold>,
          .help = "The opacity at which the contour lies. Lower is fatter, and joins more.", .min = 0.05, .max = 0.95},
    Field{.name = "outline", .member = at<&MergeDef::outline>, .help = "The thickness of a line round the contour.",
          .unit = "px", .min = 0, .max = 8, .example = "1"},
    Field{.name = "outline_color", .member = at<&MergeDef::outline_color>, .help = "The colour of that line.",
          .unset = "a dark shade of the particles'", .example = R"("#102030")"},
    Field{.name = "tones", .member = at<&MergeDef::tones>,
          .help = "How many bands the particles' own colour is shaded in.", .min = 1, .max = 16},
    Field{.name = "contrast", .member = at<&MergeDef::contrast>,
          .help = "How far the outermost of those go towards black and white.", .min = 0, .max = 1},
    Field{.name = "colors", .member = at<&MergeDef::colors>,
          .help = "Takes the place of those tones and of any tint: from the side in shadow to the side that is lit.",
          .unset = "the particles' own", .example = R"({ steps = ["#205030", "#40b040", "#c0ff80"] })"},
    Field{.name = "light", .member = at<&MergeDef::light>, .help = "The direction in which the light is.",
          .unit = "degrees", .min = -360, .max = 360, .is_angle = true},
    Field{.name = "depth", .member = at<&MergeDef::depth>, .help = "How far the light and the shadow reach in.",
          .unit = "px", .min = 1, .max = limits::blur_radius},
    Field{.name = "opacity", .member = at<&MergeDef::opacity>,
          .help = "That of the whole body. A particle's own opacity only shapes the contour.", .min = 0, .max = 1},
};
inline constexpr std::array bloom_rows = {
    Field{.name = "strength", .member = at<&BloomDef::strength>,
          .help = "The light that is spread, as a multiple of the particles' own.", .min = 0, .max = 64},
    Field{.name = "radius", .member = at<&BloomDef::radius>, .help = "About how far it shows.",
          .unit = "px", .min = 2, .max = 256},
    Field{.name = "threshold", .member = at<&BloomDef::threshold>, .help = "Only brightness above this is spread.",
          .min = 0, .max = 1, .example = "0.6"},
};
inline constexpr std::array distortion_rows = {
    Field{.name = "strength", .member = at<&DistortionDef::strength>,
          .help = "The most that anything is shifted. A particle enlarges what is behind it, or shrinks it if this is "
                  "negative.", .unit = "px", .min = -256, .max = 256},
};
inline constexpr std::array material_rows = {
    Field{.name = "name", .member = at<&MaterialDef::name>, .help = "What the game calls its shader.", .required = true,
          .example = R"("hologram")"},
    Field{.name = "x", .member = at<&MaterialDef::x>, .help = "The first of the values that the shader gets.",
          .when = When::life},
    Field{.name = "y", .member = at<&MaterialDef::y>, .help = "The second.", .when = When::life},
    Field{.name = "z", .member = at<&MaterialDef::z>, .help = "The third.", .when = When::life},
    Field{.name = "w", .member = at<&MaterialDef::w>, .help = "The fourth.", .when = When::life},
};
// clang-format on

} // namespace motes::detail
