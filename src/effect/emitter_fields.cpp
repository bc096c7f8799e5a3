// The rows of the field table for an [[emitter]].
#include "effect/rows.hpp"

namespace motes::detail {
namespace {

constexpr std::array<std::string_view, 10> shape_names = {"point",   "ring", "box",      "disc",   "arc",
                                                          "ellipse", "line", "polyline", "points", "mask"};
constexpr std::array<std::string_view, 2> space_names = {"world", "local"};
constexpr std::array<std::string_view, 2> center_names = {"birth", "instance"};
constexpr std::array<std::string_view, 2> force_names = {"attractor", "vortex"};
constexpr std::array<std::string_view, 3> falloff_names = {"linear", "none", "inverse_square"};
constexpr std::array<std::string_view, 4> collision_names = {"bounce", "slide", "stick", "die"};
constexpr std::array<std::string_view, 5> trigger_names = {"birth", "death", "hit", "arrival", "path"};
constexpr std::array<std::string_view, 5> draw_names = {"pixel", "circle", "square", "streak", "sprite"};
constexpr std::array<std::string_view, 2> blend_names = {"normal", "add"};

// clang-format off
constexpr std::array burst_rows = {
    Field{.name = "time", .member = at<&BurstDef::time>,
          .help = "When it fires, from the start of each cycle.",
          .when = When::cycle, .unit = "s", .min = 0, .max = million},
    Field{.name = "count", .member = at<&BurstDef::count>,
          .help = "How many are born. A range gives each whole number in it the same chance.",
          .when = When::emission, .min = 0, .required = true},
    Field{.name = "every", .member = at<&BurstDef::every>, .help = "It fires again after each such wait.",
          .when = When::cycle, .unit = "s", .min = 0.001, .max = million, .unset = "once"},
    Field{.name = "times", .member = at<&BurstDef::times>, .help = "How often it then fires in all, in each cycle.",
          .when = When::cycle, .min = 1, .unset = "until the cycle ends"},
    Field{.name = "even", .member = at<&BurstDef::even>,
          .help = "Spaces its births evenly along the shape, and across the launch's directions."},
};

constexpr std::array shape_point_rows = {
    Field{.name = "x", .member = at<&PointDef::x>},
    Field{.name = "y", .member = at<&PointDef::y>},
    Field{.name = "direction", .member = at<&PointDef::direction>,
          .help = "Which way is outward from here or, in a polyline, from here to the next point.",
          .unit = "degrees", .min = -million, .max = million, .unset = "the shape's own"},
};

constexpr std::array shape_rows = {
    Field{.name = "type", .member = at<&ShapeDef::type>,
          .help = "Births fall on a ring, arc, line or polyline, and anywhere inside a box, disc, ellipse or mask.",
          .required = true, .names = shape_names},
    Field{.name = "radius", .member = at<&ShapeDef::radius>, .help = "The radius.",
          .when = When::birth, .unit = "px", .min = 0, .required = true, .only_for = "ring disc arc"},
    Field{.name = "inner_radius", .member = at<&ShapeDef::inner_radius>, .help = "The radius of a hole in the middle.",
          .when = When::birth, .unit = "px", .min = 0, .only_for = "disc"},
    Field{.name = "width", .member = at<&ShapeDef::width>, .help = "The full width.",
          .when = When::birth, .unit = "px", .min = 0, .only_for = "box ellipse"},
    Field{.name = "height", .member = at<&ShapeDef::height>, .help = "The full height.",
          .when = When::birth, .unit = "px", .min = 0, .only_for = "box ellipse"},
    Field{.name = "edge", .member = at<&ShapeDef::edge>, .help = "Births fall on the outline only.",
          .only_for = "box ellipse"},
    Field{.name = "direction", .member = at<&ShapeDef::direction>,
          .help = "Where the middle of the part that is used lies, seen from the centre.",
          .when = When::birth, .unit = "degrees", .min = -million, .max = million, .is_angle = true,
          .only_for = "disc arc ellipse"},
    Field{.name = "spread", .member = at<&ShapeDef::spread>, .help = "The full width of that part.",
          .when = When::birth, .unit = "degrees", .min = 0, .max = 360, .only_for = "disc arc ellipse"},
    Field{.name = "from", .member = at<&ShapeDef::from>, .help = "One end.",
          .when = When::birth, .unit = "px", .only_for = "line", .fields = vector_rows},
    Field{.name = "to", .member = at<&ShapeDef::to>, .help = "The other.",
          .when = When::birth, .unit = "px", .only_for = "line", .fields = vector_rows},
    Field{.name = "points", .member = at<&ShapeDef::points>, .help = "The corners or places, each with `x` and `y`.",
          .required = true, .only_for = "polyline points", .most_items = limits::points, .fields = shape_point_rows},
    Field{.name = "closed", .member = at<&ShapeDef::closed>, .help = "Joins the last point to the first.",
          .only_for = "polyline"},
    Field{.name = "image", .member = at<&ShapeDef::image>,
          .help = "A PNG file, named as a sprite is. Each pixel gets births in proportion to its opacity.",
          .required = true, .only_for = "mask"},
    Field{.name = "colored", .member = at<&ShapeDef::colored>, .help = "Tints each particle with its pixel's colour.",
          .only_for = "mask"},
};

constexpr std::array orbit_rows = {
    Field{.name = "speed", .member = at<&OrbitDef::speed>, .help = "How fast it goes round, clockwise.",
          .when = When::life, .unit = "degrees/s", .min = -million, .max = million},
    Field{.name = "radius", .member = at<&OrbitDef::radius>,
          .help = "With this, a particle circles the place where it would otherwise be, at this distance.",
          .when = When::life, .unit = "px", .min = 0, .unset = "it circles its `center`"},
    Field{.name = "phase", .member = at<&OrbitDef::phase>, .help = "Where on that circle it starts.",
          .when = When::birth, .unit = "degrees", .min = -million, .max = million, .is_angle = true},
};

constexpr std::array force_rows = {
    Field{.name = "type", .member = at<&ForceDef::type>,
          .help = "An attractor pulls particles to a point; a vortex carries them round one.",
          .required = true, .names = force_names},
    Field{.name = "position", .member = at<&ForceDef::position>,
          .help = "The point, in the world. Make it a parameter for the game to move.",
          .when = When::life, .unit = "px", .unset = "the instance's", .fields = vector_rows},
    Field{.name = "offset", .member = at<&ForceDef::offset>, .help = "Added to that, along the instance's axes.",
          .when = When::life, .unit = "px", .fields = vector_rows},
    Field{.name = "strength", .member = at<&ForceDef::strength>, .help = "The pull. A negative one pushes.",
          .when = When::life, .unit = "px/s²", .required = true, .only_for = "attractor"},
    Field{.name = "speed", .member = at<&ForceDef::speed>, .help = "How fast it turns, clockwise.",
          .when = When::life, .unit = "degrees/s", .min = -million, .max = million, .required = true,
          .only_for = "vortex"},
    Field{.name = "radius", .member = at<&ForceDef::radius>, .help = "How far it reaches.",
          .when = When::life, .unit = "px", .min = 0, .unset = "everywhere, in full"},
    Field{.name = "falloff", .member = at<&ForceDef::falloff>,
          .help = "What is left at d times the radius: 1 − d, all until d is 1, or 1 / (1 + d²).",
          .names = falloff_names},
    Field{.name = "absorb", .member = at<&ForceDef::absorb>,
          .help = "A particle that comes this near has arrived, and dies.",
          .when = When::life, .unit = "px", .min = 0, .unset = "none"},
};

constexpr std::array homing_rows = {
    Field{.name = "position", .member = at<&HomingDef::position>,
          .help = "The target, in the world. Make it a parameter for the game to move.",
          .when = When::life, .unit = "px", .unset = "the instance's", .fields = vector_rows},
    Field{.name = "offset", .member = at<&HomingDef::offset>, .help = "Added to that, along the instance's axes.",
          .when = When::life, .unit = "px", .fields = vector_rows},
    Field{.name = "start", .member = at<&HomingDef::start>,
          .help = "The share of its life for which a particle first moves freely. No collider can stop it after that.",
          .when = When::life, .min = 0, .max = 0.99, .no_life_curve = true},
};

constexpr std::array turbulence_rows = {
    Field{.name = "strength", .member = at<&TurbulenceDef::strength>, .help = "The root mean square of its speed.",
          .when = When::life, .unit = "px/s", .min = 0, .required = true},
    Field{.name = "size", .member = at<&TurbulenceDef::size>, .help = "About how wide an eddy is.",
          .when = When::life, .unit = "px", .min = 0.1},
    Field{.name = "frequency", .member = at<&TurbulenceDef::frequency>, .help = "How often the eddies are all new.",
          .unit = "Hz", .min = 0, .max = 1000},
};

constexpr std::array collision_rows = {
    Field{.name = "type", .member = at<&CollisionDef::type>, .help = "What a particle does when it hits.",
          .names = collision_names},
    Field{.name = "bounce", .member = at<&CollisionDef::bounce>,
          .help = "The share of its speed into the surface with which it comes away.",
          .when = When::life, .min = 0, .max = 1, .only_for = "bounce"},
    Field{.name = "friction", .member = at<&CollisionDef::friction>,
          .help = "Speed lost along the surface, over that lost across it. At 1 it can rest on a slope of 45°.",
          .when = When::life, .min = 0, .max = 1000, .only_for = "bounce slide"},
    Field{.name = "radius", .member = at<&CollisionDef::radius>, .help = "How far its centre stays from a surface.",
          .when = When::life, .unit = "px", .min = 0, .max = 4095},
    Field{.name = "floor", .member = at<&CollisionDef::floor>,
          .help = "A level floor of its own, this far below where the instance is at its birth.",
          .when = When::birth, .unit = "px", .unset = "none"},
    Field{.name = "shelter", .member = at<&CollisionDef::shelter>,
          .help = "A particle that is born, or re-enters its tile, with a collider this near upwind is dropped.",
          .when = When::life, .unit = "px", .min = 0, .unset = "none"},
    Field{.name = "mask", .member = at<&CollisionDef::mask>,
          .help = "Bits: the categories of the game's colliders that it can hit.", .min = 0, .max = 0xFFFF},
};

constexpr std::array event_rows = {
    Field{.name = "hit", .member = at<&EventsDef::hit>, .help = "Each time a particle strikes something."},
    Field{.name = "death", .member = at<&EventsDef::death>, .help = "When its life ends."},
    Field{.name = "arrival", .member = at<&EventsDef::arrival>,
          .help = "When it reaches its homing target, or is absorbed."},
};

constexpr std::array spawn_rows = {
    Field{.name = "on", .member = at<&SpawnDef::on>, .help = "When: at one moment, or all along its path.",
          .required = true, .names = trigger_names},
    Field{.name = "emitter", .member = at<&SpawnDef::emitter>,
          .help = "The sub-emitter's name. Its shape is centred on the parent.", .required = true},
    Field{.name = "count", .member = at<&SpawnDef::count>, .help = "How many children.",
          .when = When::parent, .min = 0, .only_for = "birth death hit arrival"},
    Field{.name = "even", .member = at<&SpawnDef::even>, .help = "Spaces them evenly, as in a burst.",
          .only_for = "birth death hit arrival"},
    Field{.name = "rate", .member = at<&SpawnDef::rate>, .help = "Children a second, from the parent's birth on.",
          .when = When::parent, .unit = "1/s", .min = 0, .max = million, .required = true, .only_for = "path"},
    Field{.name = "chance", .member = at<&SpawnDef::chance>, .help = "The share of parents, or of hits, that spawn.",
          .when = When::parent, .min = 0, .max = 1},
    Field{.name = "depth", .member = at<&SpawnDef::depth>,
          .help = "If the children lead back to this emitter: the most generations that follow the first.",
          .min = 1, .max = 64},
};

constexpr std::array wobble_rows = {
    Field{.name = "amplitude", .member = at<&WobbleDef::amplitude>,
          .help = "How far it sways, along world axes. After a parameter changes, it sways on from where it is.",
          .when = When::life, .unit = "px", .fields = vector_rows},
    Field{.name = "frequency", .member = at<&WobbleDef::frequency>, .help = "Sways a second.",
          .when = When::life, .unit = "Hz", .min = -million, .max = million},
    Field{.name = "phase", .member = at<&WobbleDef::phase>, .help = "Where in the sway a particle starts.",
          .when = When::life, .unit = "degrees", .min = -million, .max = million, .is_angle = true},
};

constexpr std::array wrap_rows = {
    Field{.name = "width", .member = at<&WrapDef::width>, .help = "The tile's width, rounded to whole pixels.",
          .unit = "px", .min = 1, .max = million, .unset = "no wrap in x"},
    Field{.name = "height", .member = at<&WrapDef::height>, .help = "The tile's height, likewise.",
          .unit = "px", .min = 1, .max = million, .unset = "no wrap in y"},
};

constexpr std::array emitter_rows = {
    Field{.name = "name", .member = at<&EmitterDef::name>,
          .help = "Unique in the effect. Its random numbers depend on this.", .unset = "its position, from 0"},

    Field{.name = "rate", .member = at<&EmitterDef::rate>,
          .help = "Births a second. Birth n (from 0) comes as the rate's integral passes n.",
          .when = When::emission, .unit = "1/s", .min = 0},
    Field{.name = "distance_rate", .member = at<&EmitterDef::distance_rate>,
          .help = "Births for each pixel that the instance moves, besides those.",
          .when = When::emission, .unit = "1/px", .min = 0, .max = million},
    Field{.name = "bursts", .member = at<&EmitterDef::bursts>,
          .help = "Births that come all at once.", .unset = "none", .fields = burst_rows},
    Field{.name = "delay", .member = at<&EmitterDef::delay>,
          .help = "The wait before the first cycle. Later cycles follow without one.",
          .when = When::cycle, .unit = "s", .min = 0, .max = million},
    Field{.name = "duration", .member = at<&EmitterDef::duration>,
          .help = "How long a cycle of emission lasts.",
          .when = When::cycle, .unit = "s", .min = 0.001, .max = million, .unset = "endless"},
    Field{.name = "loop", .member = at<&EmitterDef::loop>,
          .help = "Whether another cycle follows each `duration`."},
    Field{.name = "prewarm", .member = at<&EmitterDef::prewarm>,
          .help = "Time that the emitter has already run when it starts. `play` runs those ticks.",
          .when = When::cycle, .unit = "s", .min = 0, .max = 3600},
    Field{.name = "max_particles", .member = at<&EmitterDef::max_particles>,
          .help = "The most that are alive in one instance. Births past it are dropped.",
          .min = 0, .unset = "the world's budget"},

    Field{.name = "offset", .member = at<&EmitterDef::offset>,
          .help = "The centre of the shape, from the instance's position.",
          .when = When::birth, .unit = "px", .fields = vector_rows},
    Field{.name = "shape", .member = at<&EmitterDef::shape>,
          .help = "Where births fall.", .unset = "a point", .fields = shape_rows},
    Field{.name = "space", .member = at<&EmitterDef::space>,
          .help = "Particles stay in the world, or move, turn and scale with the instance.", .names = space_names},
    Field{.name = "life", .member = at<&EmitterDef::life>,
          .help = "A particle is dead once its age reaches this.",
          .when = When::emission, .unit = "s", .min = 0},
    Field{.name = "speed", .member = at<&EmitterDef::speed>, .help = "The speed of the launch.",
          .when = When::launch, .unit = "px/s"},
    Field{.name = "direction", .member = at<&EmitterDef::direction>,
          .help = "The direction of the launch: 0 is right, 90 is down.",
          .when = When::launch, .unit = "degrees", .min = -million, .max = million, .is_angle = true,
          .unset = "`[0, 360]`, or `0` with `outward`"},
    Field{.name = "spread", .member = at<&EmitterDef::spread>,
          .help = "The full width of a cone about `direction`.",
          .when = When::birth, .unit = "degrees", .min = 0, .max = million},
    Field{.name = "outward", .member = at<&EmitterDef::outward>,
          .help = "Makes a `direction` of 0 point out of the shape, or out of the surface that a parent hit."},
    Field{.name = "launch_scale", .member = at<&EmitterDef::launch_scale>,
          .help = "Multiplies the launch velocity on each of the instance's axes.",
          .when = When::birth, .min = -million, .max = million, .fields = vector_rows},
    Field{.name = "inherit_velocity", .member = at<&EmitterDef::inherit_velocity>,
          .help = "The share of the instance's velocity, or of a parent's, that is added to the launch.",
          .when = When::birth, .min = -1000, .max = 1000},
    Field{.name = "inherit_color", .member = at<&EmitterDef::inherit_color>,
          .help = "Tints a child with its parent's colour, but not its alpha."},

    Field{.name = "gravity", .member = at<&EmitterDef::gravity>, .help = "Acceleration, along world axes.",
          .when = When::life, .unit = "px/s²", .fields = vector_rows},
    Field{.name = "drag", .member = at<&EmitterDef::drag>,
          .help = "Velocity falls by a factor of e^-drag each second.",
          .when = When::life, .unit = "1/s", .min = 0, .max = million},
    Field{.name = "friction", .member = at<&EmitterDef::friction>,
          .help = "Speed lost each second, until the particle stops.",
          .when = When::life, .unit = "px/s²", .min = 0},
    Field{.name = "max_speed", .member = at<&EmitterDef::max_speed>,
          .help = "The limit on its own speed. Drift, wind, turbulence, orbits and homing come on top.",
          .when = When::life, .unit = "px/s", .min = 0, .unset = "none"},
    Field{.name = "linear_acceleration", .member = at<&EmitterDef::linear_acceleration>,
          .help = "Along its velocity. A negative one is friction.", .when = When::life, .unit = "px/s²"},
    Field{.name = "radial_acceleration", .member = at<&EmitterDef::radial_acceleration>,
          .help = "Away from its `center`.", .when = When::life, .unit = "px/s²"},
    Field{.name = "tangential_acceleration", .member = at<&EmitterDef::tangential_acceleration>,
          .help = "Clockwise about its `center`.", .when = When::life, .unit = "px/s²"},
    Field{.name = "orbit", .member = at<&EmitterDef::orbit>,
          .help = "Carries a particle round, on top of its other motion.", .unset = "none", .fields = orbit_rows},
    Field{.name = "center", .member = at<&EmitterDef::center>,
          .help = "For those three: where the shape's centre was at the birth, or where the instance is now.",
          .names = center_names},
    Field{.name = "forces", .member = at<&EmitterDef::forces>,
          .help = "Attractors and vortices.", .unset = "none", .fields = force_rows},
    Field{.name = "homing", .member = at<&EmitterDef::homing>,
          .help = "Draws each particle ever faster to a target, which it reaches just as its life ends.",
          .unset = "none", .fields = homing_rows},
    Field{.name = "drift", .member = at<&EmitterDef::drift>,
          .help = "Velocity added to the motion, along world axes and untouched by drag.",
          .when = When::life, .unit = "px/s", .fields = vector_rows},
    Field{.name = "wind", .member = at<&EmitterDef::wind>,
          .help = "The share of the world's wind that is added, as `drift` is.", .when = When::life, .min = -4, .max = 4},
    Field{.name = "turbulence", .member = at<&EmitterDef::turbulence>,
          .help = "Eddies that are added likewise: curl noise, which neither gathers nor scatters particles.",
          .unset = "none", .fields = turbulence_rows},
    Field{.name = "jitter", .member = at<&EmitterDef::jitter>,
          .help = "A random walk: its standard deviation on each axis after a second.",
          .when = When::life, .unit = "px", .min = 0},
    Field{.name = "wobble", .member = at<&EmitterDef::wobble>,
          .help = "A displacement of amplitude × (sin(360° × frequency × age + phase) − sin phase).",
          .unset = "none", .fields = wobble_rows},
    Field{.name = "motion", .member = at<&EmitterDef::motion>,
          .help = "The name of a custom motion function that the game supplies.", .unset = "none"},
    Field{.name = "wrap", .member = at<&EmitterDef::wrap>,
          .help = "Particles live on a tile of this size, which is drawn repeated without end.",
          .unset = "none", .fields = wrap_rows},
    Field{.name = "parallax", .member = at<&EmitterDef::parallax>,
          .help = "How much the camera shifts a particle: 1 is fixed to the world, 0 to the screen.",
          .when = When::life, .min = -1000, .max = 1000},

    Field{.name = "collision", .member = at<&EmitterDef::collision>,
          .help = "Makes particles hit the game's colliders.", .unset = "none", .fields = collision_rows},
    Field{.name = "events", .member = at<&EmitterDef::events>,
          .help = "What the game is told of.", .unset = "none", .fields = event_rows},
    Field{.name = "spawn", .member = at<&EmitterDef::spawn>,
          .help = "Makes particles give birth in other emitters.", .unset = "none", .fields = spawn_rows},

    Field{.name = "draw", .member = at<&EmitterDef::draw>,
          .help = "What a particle looks like. A `pixel` is one pixel whatever its size.", .names = draw_names},
    Field{.name = "sprite", .member = at<&EmitterDef::sprite>,
          .help = "The PNG file that a sprite shows, relative to this one, unless the game binds the name.", .unset = "none"},
    Field{.name = "size", .member = at<&EmitterDef::size>,
          .help = "The width, or a streak's thickness. A sprite keeps its proportions.",
          .when = When::life, .unit = "px", .min = 0, .max = 4095, .unset = "1, or a sprite's own width"},
    Field{.name = "streak", .member = at<&EmitterDef::streak>,
          .help = "The time of travel that a streak shows, but never more than the particle's age.",
          .when = When::life, .unit = "s", .min = 0, .max = million},
    Field{.name = "rotation", .member = at<&EmitterDef::rotation>,
          .help = "The angle of a square or sprite at birth, clockwise.",
          .when = When::birth, .unit = "degrees", .min = -million, .max = million, .is_angle = true,
          .no_life_curve = true},
    Field{.name = "spin", .member = at<&EmitterDef::spin>, .help = "How fast that angle changes.",
          .when = When::life, .unit = "degrees/s", .min = -million, .max = million},
    Field{.name = "color", .member = at<&EmitterDef::color>,
          .help = "The colour, which multiplies a sprite's own.", .when = When::life},
    Field{.name = "alpha", .member = at<&EmitterDef::alpha>, .help = "Multiplies the colour's opacity.",
          .when = When::life, .min = 0, .max = 1},
    Field{.name = "blend", .member = at<&EmitterDef::blend>,
          .help = "Cover what is behind, or add light to it.", .names = blend_names},
    Field{.name = "layer", .member = at<&EmitterDef::layer>,
          .help = "Higher layers are in front. The instance's layer is added.", .min = -million, .max = million},
};
// clang-format on

} // namespace

std::span<const Field> emitter_fields() {
    return emitter_rows;
}

} // namespace motes::detail
