#include "determinism/busy_scene.hpp"

#include <motes/io.hpp>

namespace motes::test {
namespace {

// Has each function, in particles and in a schedule, and each key that came with formulas.
constexpr std::string_view formulas_text = R"x(
    params = { level = 0.7, end = { x = 50, y = -20 } }
    include = [{ effect = "hit", offset = { x = -30 }, delay = [0, 1], scale = "$level + 0.5", set = { size = 0.8 } }]
    [[emitter]]
    rate = "200 + 90 * noise(4 * time) + exp(sin(99 * time)) + pow(1.5, time) + atan2(time, 1) / 9 + log(time + 1)"
    let = { a = "137.5 * index % 360", k = "pow(random(0.5, 3), random(-2, 2))" }
    offset = { x = "20 * cos(200 * time)", y = "sqrt(index) * $level" }
    inherit_velocity = 0.3
    life = "0.4 + fract(a / 7)"
    speed = "remap(k, 0, 3, 20, 60)"
    direction = "a"
    update = """
        vx += 90 * noise(x / 9, y / 9, time) * dt; vy += exp(-k) * sign(x) * cos(frame * 20)
        k = clamp(k + log(1 + speed) * dt, 0, 9); y += (x < 0 and not t > 0.5 or k == 9) * dt"""
    zones = [{ type = "box", width = 90, height = 70, kill = "outside" }, { type = "circle", radius = 6, offset.x = 30 }]
    draw = "square"
    size = "lerp(1, 4, smoothstep(0, 1, t)) + min(k, abs(vx) / 50) + step(20, length(x, y))"
    rotation = "atan2(vy, vx)"
    color = { gradient = ["#f00", "#0ff"], over = "speed / 80 + noise(index, age * 9) / 4" }
    spawn = [{ on = "death", emitter = "1", chance = "k / 4" }]
    [[emitter]]
    max_particles = 5
    when_full = "replace"
    draw = "sprite"
    sprite = "digits"
    flipbook.frame = "round(parent.size) + floor(max(parent.k, 2))"
    [[emitter]]
    bursts = [{ count = 12, every = 1 }]
    beam = { to = "$end", across = "9 * noise(index, 9 * time)" }
    draw = "ribbon"
    [[emitter]]
    rate = 90
    life = 0.2
    draw = "ribbon"
    blade = { from = { x = 9 }, to = { x = "30 * $level" } })x";

// Varies in the way that takes the most instructions.
Value varied(double low, double high, Over over = Over::life) {
    Curve curve = from_to(range(low, high), pick({low, param("level") * 0.9, high}), Easing::in_out_back);
    curve.over = over;
    return {curve, range(0.5, 1)};
}

Value at_birth(double low, double high) {
    return varied(low, high, Over::emitter);
}

EmitterDef heavy_emitter(const char* name, Space space, Draw draw) {
    Ramp over_emitter = gradient({8, shade("hue", 0.3), Color{0, 255, 0, 99}});
    over_emitter.over = Over::emitter;
    return {.name = name,
            .rate = varied(200, 900),
            .bursts = {{range(0, 0.3), range(5, 40)}},
            .duration = range(0.4, 0.7),
            .loop = true,
            .prewarm = 0.21,
            .offset = {at_birth(-9, 9), at_birth(-9, 9)},
            .shape = {.type = ShapeType::ring, .radius = at_birth(0, 30)},
            .space = space,
            .life = varied(0.2, 1.5),
            .speed = at_birth(5, 90),
            .direction = at_birth(0, 360),
            .spread = at_birth(0, 50),
            .launch_scale = {at_birth(-1, 2), at_birth(0, 2)},
            .gravity = {varied(-50, 50), varied(0, 90)},
            .drag = varied(0, 90),
            .drift = {at_birth(-9, 9), param("wind.y")},
            .jitter = varied(0, 6),
            .wobble = {{varied(0, 4), varied(-3, 3)}, varied(1, 5), varied(0, 360)},
            .motion = "swirl",
            .parallax = varied(0.2, 1),
            .draw = draw,
            .sprite = draw == Draw::sprite ? "flag" : "",
            .size = varied(0.5, 7),
            .streak = varied(0, 0.2),
            .rotation = at_birth(-90, 90),
            .spin = varied(-200, 200),
            .color = ColorValue(Distribution::pick,
                                {over_emitter, steps({1, 2, 3, 4, 5, Color{9, 9, 9, 9}}), steps({7, param("hue")})}),
            .alpha = varied(0.2, 1)};
}

// Adds all that a sprite's look can have.
EmitterDef showy(EmitterDef def, Blend blend) {
    def.rate = varied(10, 50);
    def.sprite = {"blink", "smoke", "flag"};
    def.flipbook = {.start = varied(0, 1), .cycles = range(-2, 3)};
    def.filter = def.space == Space::local ? Filter::nearest : Filter::linear;
    def.height = varied(1, 9);
    def.size_scale = {varied(-2, 2), varied(-1, 3)};
    def.pivot = {varied(0, 1), varied(-1, 2)};
    def.rotation = varied(-90, 90);
    def.stretch = varied(0, 0.2);
    def.color.ramps.pop_back();
    def.color.distribution = Distribution::between;
    def.color.per_channel = true;
    def.hue = varied(-90, 200);
    def.blend = blend;
    def.newest = Newest::behind;
    def.sprite.in_turn = def.equal_frames = def.space == Space::local;
    def.color.ramps.push_back(gradient({8, 11}));
    def.color_scale = {varied(0, 2), from_by(range(0, 1), range(-1, 1)), between({0, 0.2, 3}), varied(0.5, 2)};
    def.irregularity = 0.8F;
    def.curve_time = 0.7F;
    def.pause = range(0, 0.1);
    def.chance = at_birth(0.5, 1);
    def.head_start = at_birth(0, 0.2);
    def.per_cycle = {"life", "spread", "shape", "color"};
    return def;
}

// Adds all that has to do with the world around it.
EmitterDef worldly(EmitterDef def, CollisionType response, ShapeType shape) {
    const VectorValue somewhere = {varied(-40, 40), param("wind.y")};
    def.rate = varied(20, 90);
    def.distance_rate = varied(0, 2);
    def.bursts = {{.count = range(3, 9), .every = range(0.1, 0.2), .even = true}};
    def.shape = {.type = shape,
                 .radius = at_birth(9, 30),
                 .inner_radius = at_birth(0, 4),
                 .width = at_birth(1, 90),
                 .height = at_birth(1, 70),
                 .edge = true,
                 .direction = at_birth(0, 90),
                 .spread = at_birth(90, 360),
                 .from = {at_birth(-9, 0), at_birth(0, 9)},
                 .to = {at_birth(1, 30), 4},
                 .points = {{0, 0}, {20, 5, 45}, {-9, 30}},
                 .image = "flag",
                 .colored = true,
                 .rotation = at_birth(0, 40)};
    def.head_start = at_birth(0, 0.1);
    def.per_cycle = {"color", "speed"};
    def.speed = varied(5, 190);
    def.direction = varied(0, 360);
    def.outward = def.inherit_color = true;
    def.inherit_velocity = at_birth(0, 1);
    def.drag = varied(0, 3);
    def.deceleration = varied(0, 20);
    def.max_speed = varied(50, 300);
    def.linear_acceleration = def.radial_acceleration = def.tangential_acceleration = varied(-60, 60);
    def.orbit = {varied(-90, 90), def.space == Space::local ? std::optional(varied(0, 9)) : std::nullopt};
    def.orbit.scale = {at_birth(0.5, 2), range(-1, 1)};
    def.forces = {{.position = somewhere,
                   .offset = somewhere,
                   .strength = varied(-90, 300),
                   .radius = varied(9, 80),
                   .absorb = varied(0, 4)},
                  {.type = ForceType::vortex,
                   .angular_speed = varied(-90, 90),
                   .radius = varied(9, 50),
                   .falloff = Falloff::inverse_square}};
    def.homing = {somewhere, somewhere, range(0.5, 0.9)};
    def.drift = somewhere;
    def.wind = varied(0, 1);
    def.turbulence = {varied(0, 40), varied(5, 30)};
    def.collision = {response,     varied(0, 1), varied(0, 1),    varied(0, 60),
                     varied(0, 9), varied(0, 2), at_birth(9, 40), varied(0, 30)};
    def.dies_on_stop = response == CollisionType::stick;
    def.events = {true, true, true};
    return def;
}

std::uint64_t mix_in(std::uint64_t hash, const void* bytes, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        hash = (hash ^ static_cast<const unsigned char*>(bytes)[i]) * 0x100000001B3;
    }
    return hash;
}

} // namespace

BusyScene::BusyScene() {
    const Motion swirl = per_particle([](MotionParticle p) {
        p.data[1] += p.dt;
        p.vx -= p.random > 0.5F ? p.data[1] : p.dt;
    });
    const Resources resources = {.images = {{"flag", {2, 1, {{255, 0, 0, 128}, {0, 0, 255}}}}},
                                 .motions = {{"swirl", swirl}}};
    const auto add = [&](std::vector<EmitterDef> emitters) {
        const std::span<const Color> pico8 = named_palette("pico8");
        EffectDef def;
        def.palette = {pico8.begin(), pico8.end()};
        def.params = {{"level", 0.7}, {"wind", Vec2{3, 4}}, {"hue", Color{10, 200, 90}}};
        def.scale = range(0.9, param("level") * 1.6);
        def.sprites = {{.name = "blink", .pixels = {"#8|.", ".c|9"}}};
        def.emitters = std::move(emitters);
        effects_.push_back(compile(def, resources).value());
    };
    EmitterDef weather = heavy_emitter("weather", Space::world, Draw::circle);
    weather.wrap = {90, 70.5F};
    weather.motion = "";
    weather.layer = -1;
    add({heavy_emitter("a", Space::local, Draw::streak), heavy_emitter("b", Space::world, Draw::sprite), weather,
         showy(heavy_emitter("c", Space::world, Draw::sprite), Blend::screen),
         showy(heavy_emitter("d", Space::local, Draw::sprite), Blend::multiply),
         showy(heavy_emitter("e", Space::world, Draw::ribbon), Blend::subtract)});
    add({{.name = "a",
          .rate = 15000,
          .life = range(0.5, 1.5),
          .speed = range(5, 200),
          .gravity = {0, 90},
          .drag = 0.5,
          .draw = Draw::square,
          .size = curve({1, 3, 0}),
          .rotation = range(0, 360),
          .spin = range(-90, 90),
          .align = Align::launch,
          .color = gradient({10, 9, Color{80, 0, 0, 0}}),
          .blend = Blend::add}});
    add({{.name = "a",
          .rate = 40,
          .bursts = {{0, range(3, 50)}},
          .delay = range(0, 0.1),
          .duration = 0.3,
          .shape = {.type = ShapeType::box, .width = 9, .height = 4},
          .life = range(0.05, 0.4),
          .speed = 40,
          .color = ColorValue(Distribution::between, {steps({7, 8}), gradient({1, 12})})},
         {.name = "b",
          .bursts = {{.count = 2, .every = 0.05, .times = 2}},
          .shape = {.type = ShapeType::arc, .radius = 5, .spread = 90},
          .life = 0.1,
          .spawn = {{.emitter = "c"}},
          .draw = Draw::none},
         {.name = "c",
          .shape = {.type = ShapeType::points, .points = {{1, 2}, {-3, 0, 45}}},
          .life = 0.1,
          .speed = 30,
          .outward = true,
          .draw = Draw::square,
          .size = 3,
          .align = Align::velocity}});

    const auto child = [&](const char* name, Space space, CollisionType response, ShapeType shape) {
        EmitterDef def = worldly(heavy_emitter(name, space, Draw::streak), response, shape);
        def.motion = "";
        def.max_particles = 150;
        return def;
    };
    std::vector graph = {
        worldly(heavy_emitter("a", Space::local, Draw::streak), CollisionType::bounce, ShapeType::disc),
        worldly(weather, CollisionType::die, ShapeType::box),
        child("b", Space::world, CollisionType::bounce, ShapeType::mask),
        child("c", Space::world, CollisionType::slide, ShapeType::polyline),
        child("d", Space::local, CollisionType::stick, ShapeType::line),
        child("e", Space::world, CollisionType::bounce, ShapeType::ellipse)};
    graph[0].spawn = {{.on = Trigger::hit, .emitter = "b", .count = 3, .even = true},
                      {.on = Trigger::path, .emitter = "c", .rate = range(0, 4)}};
    graph[1].spawn = {{.on = Trigger::arrival, .emitter = "d"}, {.on = Trigger::birth, .emitter = "e", .chance = 0.3}};
    graph[2].spawn = {{.on = Trigger::death, .emitter = "b", .count = range(0, 2), .depth = 2}};
    graph[3].draw = Draw::ribbon;
    graph[3].closed = true;
    graph[5].like = "b";
    graph[3].center = Center::instance;
    add(graph);
    effects_.push_back(load_effect_text(formulas_text).value());
}

void BusyScene::tick(World& world, int number) {
    const auto n = static_cast<float>(number);
    if (number == 0) {
        handles_ = {world.play(effects_[0], {.rotation = 20, .flip_y = true}), world.play(effects_[1], {.layer = -2}),
                    world.play(effects_[0], {.scale = 1.5F, .tint = {255, 128, 64}, .time_scale = 0.37F})};
        static constexpr std::array<std::uint8_t, 12> cells = {1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1};
        world.add_collider(
            {TileGrid{.cells = cells.data(), .columns = 4, .rows = 3, .origin = {-40, -30}, .tile_size = {9, 7}}});
        world.add_collider({Plane{{0, 35}, {0.2F, -1}}});
        world.add_collider({Box{{25, 5}, {20, 6}, 25}});
        world.add_collider({Segment{{-30, 10}, {-5, 22}, 1}});
        ball_ = world.add_collider({Circle{{0, -20}, 6}});
        family_ = world.play(effects_[3], {.rotation = -15, .scale = 1.2F, .flip_x = true, .time_scale = 1.3F});
        formulas_ = world.play(effects_[4], {.scale = 1.1F, .time_scale = 0.9F});
    }
    world.set_rotation(formulas_, n * 5);
    world.set_param(formulas_, "level", 0.5 + number / 200.0);
    world.move(family_, {n / 4, 0});
    world.set_collider(ball_, {Circle{{n / 5, -20}, 6}});
    world.set_wind({n - 50, 3});
    if (number % 25 == 9) {
        world.shatter(family_, "e", {2, 2, {{255, 0, 0}, {0, 0, 0, 0}, {9, 99, 9, 99}, {}}});
    }
    for (int i = 0; i < 12; ++i) {
        handles_.push_back(world.play(
            effects_[2], {.position = {static_cast<float>(19 * i - 110), n - 40}, .layer = i % 2, .group = {i % 3}}));
    }
    world.kill(handles_[handles_.size() - 1 - static_cast<std::size_t>(number % 11)]);
    world.move(handles_[0], {n / 2, -n / 4});
    world.set_rotation(handles_[0], n * 7);
    world.set_flip(handles_[2], number % 20 < 9, false);
    world.set_param(handles_[2], "level", (number % 10) / 10.0);
    world.set_paused(handles_[1], number % 30 == 17);
    world.set_time_scale(Group{1}, number % 40 < 20 ? 0.6F : 1);
    world.set_paused(Group{2}, number % 16 == 5);
    world.set_quality(number % 50 < 40 ? 1 : 0.7F);
    for (const char* name : {"a", "b", "weather"}) {
        if (number > 20) {
            world.emit_particle(handles_[0], name,
                                {.position = Vec2{n, 0}, .size = 4, .rotation = n, .tint = {9, 99, 255, 200}});
        }
    }
    world.set_emitting(handles_[2], number % 32 != 7);
    world.set_scale(handles_[0], number < 60 ? 1 : 1.1F);
    switch (number) {
    case 44: world.seek(handles_[2], 700); break;
    case 55: world.teleport(handles_[0], {9, -9}); break;
    case 70: world.stop(handles_[2]); break;
    case 80: world.shift_origin({3, -5}); break;
    case 90: world.replace(effects_[2], effects_[2]); break;
    case 110: world.remove_collider(ball_); break;
    default: break;
    }
    world.step();
}

void Hashes::add(const World& world, const Canvas& rgba) {
    state = state * 31 + world.hash();
    pixels = mix_in(pixels, rgba.row(0),
                    4 * static_cast<std::size_t>(rgba.width()) * static_cast<std::size_t>(rgba.height()));
}

void Hashes::add(const World& world) {
    DrawList list;
    Mesh mesh;
    for (const View& view :
         {View{.center = {3.5F, -2}, .width = 160, .height = 120},
          View{.center = {0.3F, 9}, .width = 99, .height = 77, .zoom = 1.5F, .snap = false, .between_ticks = 0.4F}}) {
        world.draw(view, list);
        Canvas canvas = Canvas::create({.width = view.width, .height = view.height}).value();
        canvas.draw(list);
        add(world, canvas);
        const std::span<const Color> pico8 = named_palette("pico8");
        Canvas indexed =
            Canvas::create({view.width, view.height, PixelFormat::indexed8, {pico8.begin(), pico8.end()}}).value();
        Blur blur = Blur::create({.radius = 4, .fade_time = 0.2F, .drift = {50, -70}, .max_layer = -1}).value();
        for (const double time : {0.0, 0.1}) {
            blur.update(list, time);
        }
        indexed.draw(list, blur);
        pixels = mix_in(pixels, indexed.row(0), blur.picture().pixels.size());
        pixels = mix_in(pixels, blur.picture().pixels.data(), 4 * blur.picture().pixels.size());
        for (const DrawCall& call : list.calls()) {
            mesh.build(list, call.batches);
            pixels = mix_in(pixels, mesh.vertices().data(), mesh.vertices().size_bytes());
        }
    }
}

void Hashes::add(std::span<const Event> events) {
    for (const Event& event : events) {
        const std::array numbers = {event.position.x, event.position.y, event.velocity.x + 0, event.velocity.y + 0,
                                    event.normal.x};
        state = mix_in(mix_in(state, numbers.data(), sizeof numbers), &event.color, sizeof event.color) + event.id;
    }
}

Hashes fingerprint(const World& world) {
    Hashes hashes;
    hashes.add(world);
    return hashes;
}

Hashes run_busy_scene(const WorldDef& def) {
    World world(def);
    BusyScene scene;
    Snapshot snapshot;
    Hashes hashes;
    for (int tick = 0; tick < 120; ++tick) {
        scene.tick(world, tick);
        hashes.add(world.events());
        if (tick % 24 == 23) {
            hashes.add(world);
        } else if (tick == 100) {
            world.save(snapshot);
            world.advance(0.04);
            hashes.state += world.hash();
            world.restore(snapshot);
        }
    }
    return hashes;
}

} // namespace motes::test
