// Effects in code: every member of a definition, in its order, and every value of its enums.
#include "check.hpp"

#include <motes/motes.hpp>

#include <algorithm>

using namespace motes;

namespace {

EmitterDef everything() {
    const Curve shaped = {.keys = {CurveKey{.time = 0, .value = 0}, {1, 1}},
                          .easing = Easing::linear,
                          .from = 2,
                          .to = 1,
                          .over = Over::life,
                          .relative = true};
    const Ramp ramp = {.keys = {ColorKey{.time = 0, .color = Swatch(1)}, {1, shade("tone", 0.5)}},
                       .stepped = false,
                       .over = Over::emitter};
    return {
        .name = "all",
        .like = "",
        .rate = param("amount") * 2,
        .irregularity = 0.5,
        .distance_rate = 0.1,
        .bursts = {BurstDef{.time = 0, .count = 3, .every = 0.5, .times = 2, .even = true}},
        .delay = 0,
        .duration = 2,
        .loop = true,
        .pause = 0.1,
        .prewarm = 0.2,
        .max_particles = 99,
        .chance = 0.9,
        .per_cycle = {"life"},
        .offset = VectorValue{.x = 1, .y = range(1, 2)},
        .shape = ShapeDef{.type = ShapeType::disc,
                          .radius = 9,
                          .inner_radius = 2,
                          .width = 0,
                          .height = 0,
                          .edge = false,
                          .direction = 0,
                          .spread = 90,
                          .from = {},
                          .to = {},
                          .points = {},
                          .closed = false,
                          .image = "",
                          .colored = false,
                          .rotation = 0},
        .space = Space::world,
        .life = pick({1, 2}),
        .dies_on_stop = true,
        .head_start = 0.1,
        .curve_time = 1.0F,
        .speed = between({0, 1, 9}),
        .direction = from_by(0, 90),
        .spread = 10,
        .outward = true,
        .launch_scale = ScaleValue{.x = 2},
        .inherit_velocity = 0.1,
        .inherit_color = false,
        .gravity = {.y = 9},
        .drag = from_to(0, 1, Easing::out_quad),
        .deceleration = 1,
        .max_speed = 99,
        .linear_acceleration = 1,
        .radial_acceleration = 1,
        .tangential_acceleration = 1,
        .orbit = OrbitDef{.angular_speed = 9, .radius = 2, .phase = 0, .scale = {.y = 0.5}},
        .center = Center::instance,
        .forces = {ForceDef{.type = ForceType::vortex,
                            .position = VectorValue{1, 2},
                            .offset = {},
                            .strength = 0,
                            .angular_speed = 9,
                            .radius = 9,
                            .falloff = Falloff::inverse_square,
                            .absorb = 0.1}},
        .homing = HomingDef{.position = VectorValue{}, .offset = {}, .start = 0.5},
        .drift = {.x = 1},
        .wind = 1,
        .turbulence = TurbulenceDef{.speed = 1, .size = 9, .frequency = 2},
        .jitter = 1,
        .wobble = WobbleDef{.amplitude = {.x = 1}, .frequency = 2, .phase = 3},
        .motion = "",
        .wrap = WrapDef{.width = 99.0F, .height = std::nullopt},
        .parallax = 1,
        .collision = CollisionDef{.type = CollisionType::bounce,
                                  .bounce = 0.4,
                                  .friction = 0.1,
                                  .scatter = 9,
                                  .min_speed = 9,
                                  .radius = 1,
                                  .floor = 99,
                                  .shelter = 9,
                                  .mask = 3},
        .events = EventsDef{.hit = true, .death = true, .arrival = true},
        .spawn = {SpawnDef{
            .on = Trigger::death, .emitter = "all", .count = 1, .even = true, .rate = 0, .chance = 0.1, .depth = 1}},
        .draw = Draw::sprite,
        .sprite = SpriteValue{"blink", "glow"},
        .flipbook = FlipbookDef{.start = 0.5, .rate = 9, .cycles = 1, .loop = false},
        .filter = Filter::linear,
        .size = Value(curve({1, 4, 2}), range(1, 2)),
        .height = shaped,
        .equal_frames = true,
        .size_scale = {.x = 2},
        .pivot = PivotValue{.y = 1},
        .streak = 0.016667,
        .closed = false,
        .rotation = 9,
        .spin = 9,
        .align = Align::velocity,
        .stretch = 0.1,
        .color = ColorValue(Distribution::pick, {ramp, gradient({Color{1, 2, 3}, 0}), steps({0, 1})}),
        .hue = 9,
        .color_scale = ColorScaleDef{.r = 1, .g = 0.5, .b = 1, .a = 1},
        .alpha = 0.5,
        .blend = Blend::add,
        .layer = 1,
        .newest = Newest::behind};
}

template <class Enum>
bool are_in_order(std::initializer_list<Enum> values) {
    int next = 0;
    return std::all_of(values.begin(), values.end(), [&](Enum value) { return static_cast<int>(value) == next++; });
}

void check_enums() {
    using S = ShapeType;
    using E = Easing;
    using P = Problem;
    CHECK(are_in_order(
        {S::point, S::ring, S::box, S::disc, S::arc, S::ellipse, S::line, S::polyline, S::points, S::mask}));
    CHECK(are_in_order({E::linear,       E::in_quad,    E::out_quad,    E::in_out_quad,    E::in_cubic,  E::out_cubic,
                        E::in_out_cubic, E::in_quart,   E::out_quart,   E::in_out_quart,   E::in_quint,  E::out_quint,
                        E::in_out_quint, E::in_sine,    E::out_sine,    E::in_out_sine,    E::in_expo,   E::out_expo,
                        E::in_out_expo,  E::in_circ,    E::out_circ,    E::in_out_circ,    E::in_back,   E::out_back,
                        E::in_out_back,  E::in_elastic, E::out_elastic, E::in_out_elastic, E::in_bounce, E::out_bounce,
                        E::in_out_bounce}));
    CHECK(are_in_order({P::syntax,     P::unknown_key, P::unknown_name, P::missing_key,     P::duplicate_name,
                        P::wrong_type, P::not_finite,  P::out_of_range, P::ambiguous_range, P::bad_curve,
                        P::bad_color,  P::bad_image,   P::unsupported,  P::newer_format,    P::ignored,
                        P::too_large,  P::cannot_read, P::cannot_write, P::out_of_memory,   P::bad_call,
                        P::cancelled,  P::budget_full}));
    CHECK(are_in_order({Distribution::fixed, Distribution::between, Distribution::pick}));
    CHECK(are_in_order({ForceType::attractor, ForceType::vortex}) && are_in_order({Space::world, Space::local}));
    CHECK(are_in_order({Falloff::linear, Falloff::none, Falloff::inverse_square}));
    CHECK(are_in_order({CollisionType::bounce, CollisionType::slide, CollisionType::stick, CollisionType::die}));
    CHECK(are_in_order({Trigger::birth, Trigger::death, Trigger::hit, Trigger::arrival, Trigger::path}));
    CHECK(are_in_order({Center::birth, Center::instance}) && are_in_order({Newest::front, Newest::behind}));
    CHECK(
        are_in_order({Draw::pixel, Draw::circle, Draw::square, Draw::streak, Draw::sprite, Draw::ribbon, Draw::none}));
    CHECK(are_in_order({Align::none, Align::velocity, Align::launch}) &&
          are_in_order({Filter::nearest, Filter::linear}));
    CHECK(are_in_order({Blend::normal, Blend::add, Blend::multiply, Blend::screen, Blend::subtract}));
    CHECK(are_in_order({PreviewShape::box, PreviewShape::circle, PreviewShape::segment}));
    CHECK(are_in_order({MarkKind::pixels, MarkKind::circles, MarkKind::streaks, MarkKind::quads, MarkKind::ribbons}));
    CHECK(are_in_order(
        {PixelFormat::rgba8, PixelFormat::indexed8, PixelFormat::bgra8, PixelFormat::rgb565, PixelFormat::bgr565}));
    CHECK(are_in_order({EventType::hit, EventType::death, EventType::arrival}));
    CHECK(are_in_order({Tile::empty, Tile::solid, Tile::platform}) &&
          are_in_order({Severity::error, Severity::warning}));
}

} // namespace

int main() {
    const EffectDef def = {
        .description = "All of it",
        .palette = {Color{.r = 1, .g = 2, .b = 3, .a = 255}, Color()},
        .scale = 2,
        .params = {Param{.name = "amount", .value = ParamValue(5)},
                   {"tone", Color{9, 9, 9}},
                   {"way", Vec2{.x = 1, .y = 2}}},
        .preview = PreviewDef{.size = Size{.width = 9, .height = 8},
                              .scale = 2,
                              .background = 1,
                              .camera = {},
                              .pan = {},
                              .move = {},
                              .seconds = 1.0F,
                              .time = 0.5F,
                              .colliders = {PreviewCollider{.type = PreviewShape::circle,
                                                            .center = {1, 2},
                                                            .size = {},
                                                            .rotation = 0,
                                                            .from = {},
                                                            .to = {},
                                                            .radius = 3}}},
        .blur = BlurDef{.radius = 2,
                        .fade_time = 0.5,
                        .drift = {0, -9},
                        .colors = gradient({0, 1}),
                        .blend = Blend::add,
                        .min_layer = 0,
                        .max_layer = 1},
        .sprites = {SpriteDef{.name = "blink",
                              .image = "",
                              .region = {},
                              .columns = 1,
                              .rows = 1,
                              .count = {},
                              .frames = {},
                              .pixels = {"#|1"},
                              .palette = {}}},
        .emitters = {everything(),
                     {.shape = {.type = ShapeType::points, .points = {PointDef{.x = 1, .y = 2, .direction = 3.0F}}}}}};
    const Result<Effect> effect = compile(def);
    CHECK(effect && effect.value().def() == def && !Effect());
    CHECK(parse_effect(to_toml(def), "all.toml").value() == def);
    CHECK(std::get<Circle>(preview_colliders(def.preview, 2).at(0).shape).radius == 6);

    const EmitterDef& all = def.emitters[0];
    const Number rate = all.rate.base.numbers.at(0);
    CHECK(rate.value == 2 && rate.param == ParamRef{.name = "amount"}.name && !all.rate.curve);
    CHECK(all.life.base.distribution == Distribution::pick && Choice(all.speed.base).shares.empty());
    CHECK(all.launch_scale.y == Value(1) && all.pivot.x == Value(0.5) && all.gravity.x == Value(0));
    CHECK(all.sprite.names.size() == 2 && !all.sprite.in_turn && !all.color.per_channel);
    const Swatch last = all.color.ramps.at(0).keys.at(1).color;
    CHECK(last.param == "tone" && last.shade == 0.5 && !last.index && last.color == Color());
    CHECK(parse_effect("[[emitter]]").value() == EffectDef{.emitters = {{}}});
    check_enums();
    return failures;
}
