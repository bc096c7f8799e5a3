// The rows of the field table for `matter` and `flock`.
#pragma once

#include "effect/rows.hpp"

namespace motes::detail {

inline constexpr std::array<std::string_view, 2> matter_names = {"liquid", "grain"};

// clang-format off
inline constexpr std::array matter_rows = {
    Field{.name = "type", .member = at<&MatterDef::type>, .help = "A `liquid` finds its level, and `grain` piles up.",
          .names = matter_names},
    Field{.name = "spacing", .member = at<&MatterDef::spacing>, .help = "The distance between neighbours at rest.",
          .when = When::instance, .unit = "px", .min = 0.25, .max = 1000},
    Field{.name = "viscosity", .member = at<&MatterDef::viscosity>, .help = "0 is water, 0.3 is oil and 1 is tar.",
          .when = When::instance, .min = 0, .max = 1, .only_for = "liquid", .example = "0.5"},
    Field{.name = "friction", .member = at<&MatterDef::friction>,
          .help = "The steepest slope on which it rests: 1 is 45°. Its piles are a little less steep.",
          .when = When::instance, .min = 0, .max = 4, .only_for = "grain"},
    Field{.name = "cohesion", .member = at<&MatterDef::cohesion>,
          .help = "How it clings to itself and to colliders, as drops, strands and clods do.",
          .when = When::instance, .min = 0, .max = 1, .example = "0.3"},
    Field{.name = "weight", .member = at<&MatterDef::weight>, .help = "It sinks through matter that has less.",
          .when = When::instance, .min = 0.25, .max = 4},
    Field{.name = "stiffness", .member = at<&MatterDef::stiffness>,
          .help = "Twice as much costs twice the time, and bears four times the depth.",
          .when = When::instance, .min = 0.5, .max = 4},
    Field{.name = "group", .member = at<&MatterDef::group>,
          .help = "It touches all the world's matter that has the same group and spacing.", .example = R"("water")"},
};
inline constexpr std::array flock_rows = {
    Field{.name = "sight", .member = at<&FlockDef::sight>, .help = "How far each sees the others.",
          .when = When::instance, .unit = "px", .min = 1, .max = 4000},
    Field{.name = "spacing", .member = at<&FlockDef::spacing>, .help = "Each turns away from those nearer than this.",
          .when = When::instance, .unit = "px", .min = 0.1, .max = 4000, .unset = "0.4 × `sight`", .example = "16"},
    Field{.name = "speed", .member = at<&FlockDef::speed>, .help = "The speed to which each returns.",
          .when = When::instance, .unit = "px/s", .min = 0, .max = 100000, .unset = "1.5 × `sight`", .example = "60"},
    Field{.name = "range", .member = at<&FlockDef::range>, .help = "Further than this from its instance, it turns back.",
          .when = When::instance, .unit = "px", .min = 0, .unset = "2 × `sight`", .example = "200"},
    Field{.name = "separation", .member = at<&FlockDef::separation>, .help = "How strongly each keeps its distance.",
          .when = When::instance, .min = 0, .max = 4},
    Field{.name = "alignment", .member = at<&FlockDef::alignment>,
          .help = "How strongly each goes the way of its neighbours. At 0 they are a swarm.",
          .when = When::instance, .min = 0, .max = 4},
    Field{.name = "cohesion", .member = at<&FlockDef::cohesion>, .help = "How strongly each makes for their middle.",
          .when = When::instance, .min = 0, .max = 4},
    Field{.name = "avoidance", .member = at<&FlockDef::avoidance>, .help = "How strongly each turns from colliders.",
          .when = When::instance, .min = 0, .max = 4},
    Field{.name = "group", .member = at<&FlockDef::group>,
          .help = "Emitters with the same group and sight make one flock. Without one, its instances do.",
          .example = R"("fish")"},
};
// clang-format on

} // namespace motes::detail
