// Loading, playing and drawing. It runs in the folder above this one.
#include "check.hpp"

#include <motes/motes.hpp>

#include <cstdlib>

using namespace motes;

static_assert(MOTES_VERSION_MAJOR >= 1 && MOTES_VERSION_MINOR >= 0 && MOTES_VERSION_PATCH >= 0);

namespace {

constexpr Color red = {255, 0, 0};
const char* const dart_text = R"(params = { v = 60 }
[[emitter]]
name = "dart"
bursts = [{ count = 1 }]
life = 9
speed = "$v"
direction = 0
draw = "square"
size = 4
color = "#f00"
collision = { type = "die" }
events = { hit = true, death = true })";

Effect dart() {
    return load_effect_text(dart_text, "dart.toml").value();
}

void run(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
    }
}

void load() {
    const Result<Effect> bad = load_effect_text("[[emitter]]\n sped = 1", "bad.toml");
    const Diagnostic& error = bad.diagnostics().at(0);
    CHECK(!bad && error.problem == Problem::unknown_key && error.severity == Severity::error && !error.message.empty());
    CHECK(error.key == "emitter[0].sped" && error.file == "bad.toml" && error.line == 2 && error.column == 2);
    CHECK(to_string(error).starts_with("bad.toml:2:2: ") && to_string(Diagnostics{error}).ends_with("\n"));

    const BuiltinEffect snow = find_builtin_effect("snow").value();
    CHECK(snow.name == "snow" && !snow.text.empty() && builtin_effects().size() >= 40 && load_builtin_effect("snow"));
    CHECK(load_effect("effects/values.toml").value().def().description.starts_with("Every spelling"));
    CHECK(parse_png(read_file("effects/sheet.png").value()).value().width == 16);
    CHECK(parse_palette("ff0000\n000000", "two.hex").value().at(0) == parse_color("#f00"));
    CHECK(named_palette(palette_names()[0]).size() == 16 && !version().empty());
    CHECK(!effect_schema().empty() && !effect_keys().empty());
    CHECK(unpremultiply(premultiply({255, 0, 0, 128})) == Color{255, 0, 0, 128});

    std::string text = dart_text;
    const FileReader reader = [&](const std::string& /*path*/) -> Result<std::string> { return text; };
    Watcher watcher(WatcherDef{.load = LoadOptions{.resources = {}, .reader = reader},
                               .interval = 0,
                               .log = print_diagnostic,
                               .loader = load_effect});
    World world;
    const Instance instance = world.play(watcher.effect("dart.toml"));
    text += "\n[[emitter]]\nbursts = [{ count = 2 }]";
    const std::vector<Reload> reloads = watcher.poll(world);
    world.step();
    CHECK(reloads.at(0).path == "dart.toml" && reloads[0].old_effect != reloads[0].new_effect &&
          world.count(instance) == 3);
    CHECK(watcher.poll().empty() && watcher.diagnostics("dart.toml").empty() && watcher.resources().images.empty());
}

void steer() {
    const Allocator allocator = {
        .allocate =
            [](std::size_t size, std::size_t alignment, void* /*context*/) {
                return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
            },
        .release = [](void* memory, std::size_t /*size*/, void* /*context*/) { std::free(memory); },
        .context = nullptr};
    const ParallelFor in_turn = [](std::size_t count, Task task) {
        for (std::size_t chunk = 0; chunk < count; ++chunk) {
            chunk % 2 == 0 ? task(chunk) : task.run(chunk, task.context);
        }
    };
    Diagnostics heard;
    const Axes axes = {.pixels_per_unit = 10, .y_up = true};
    CHECK(axes.from_pixels(axes.to_pixels({1, 2}) * 2) + Vec2{1, 1} - Vec2{3, 0} == Vec2{0, 5});
    World world(WorldDef{.tick_rate = 50,
                         .seed = 1,
                         .axes = axes,
                         .max_catch_up = 2,
                         .max_particles = 99,
                         .max_instances = 2,
                         .max_events = 9,
                         .allocator = allocator,
                         .reserved_bytes = 0,
                         .simd = std::string(simd_names().back()),
                         .parallel_for = in_turn,
                         .log = [&](const Diagnostic& it) { heard.push_back(it); }});
    const Effect effect = dart();
    const Instance one = world.play(effect, PlayOptions{.position = {1, 2},
                                                        .rotation = 90,
                                                        .scale = 2,
                                                        .flip_x = false,
                                                        .flip_y = false,
                                                        .tint = {},
                                                        .layer = 1,
                                                        .group = Group{.id = 3},
                                                        .time_scale = 1,
                                                        .params = {{"v", 10}},
                                                        .seed = 5,
                                                        .keep_alive = true,
                                                        .own_floor = false,
                                                        .period_ticks = 0});
    world.advance(1);
    const Particle p = world.particles().at(0);
    CHECK(one && one.id != 0 && p.instance == one && p.emitter == "dart" && p.id == 0 &&
          world.simd() == simd_names().back());
    CHECK(is_about(p.position.x, 1) && is_about(p.position.y, 4) && is_about(p.velocity.y, 2) && is_about(p.age, 1) &&
          is_about(p.life, 9));
    CHECK(is_about(p.width, 0.8) && is_about(p.height, 0.8) && is_about(p.rotation, 90) && p.r == 1 && p.g == 0 &&
          p.b == 0 && p.a == 1);
    const Bounds box = world.bounds(one).value();
    CHECK(box.min.y < 4 && box.max.y > 4 && is_about(world.time(one), 1));

    Snapshot snapshot;
    const std::uint64_t hash = world.hash();
    CHECK(world.save(snapshot));
    world.move(one, {0, 0});
    world.teleport(one, {5, 5});
    world.set_rotation(one, 0);
    world.set_scale(one, 1);
    world.set_flip(one, true, false);
    world.set_tint(one, {255, 255, 255, 0});
    world.set_layer(one, 2);
    world.set_group(one, Group{4});
    world.set_time_scale(one, 2);
    world.set_paused(one, false);
    world.set_emitting(one, true);
    world.set_paused(Group{4}, false);
    world.set_time_scale(Group{4}, 0.5);
    world.shift_origin({1, 0});
    CHECK(world.set_param(one, "v", 20.0) && world.seek(one, 2));
    CHECK(is_about(world.particles().at(0).position.x, 0) && world.particles()[0].a == 0);
    CHECK(world.restore(snapshot) && world.hash() == hash);

    const Instance other = world.play(effect);
    CHECK(!world.play(effect) && heard.at(0).problem == Problem::budget_full);
    const WorldStats stats = world.stats();
    CHECK(stats.ticks == 50 && stats.instances == 2 && stats.particles == 1 && stats.births == 1 &&
          stats.dropped_instances == 1);
    CHECK(stats.dropped_births == 0 && stats.dropped_events == 0 && stats.bytes <= stats.peak_bytes);
    world.kill(other);
    world.stop(Group{3});
    world.kill(Group{3});
    world.step();
    CHECK(!world.alive(one) && world.finished().size() == 2);

    world.set_quality(0.5);
    world.set_wind({1, 0});
    CHECK(world.quality() == 0.5 && world.wind() == Vec2{1, 0});
    const Instance stream = world.play(effect);
    world.replace(effect, load_effect_text("[[emitter]]\nname = 'a'\nrate = 2.2").value());
    const Timing timing = world.timing(stream, 50);
    CHECK(timing.endless && timing.longest_life == 1 && timing.full_at >= 1 && timing.settled_at >= 1);
    const Rounding rounding = timing.roundings.at(0);
    CHECK(rounding.emitter == "a" && rounding.key == "rate" && is_about(rounding.wanted, 2.2) &&
          is_about(rounding.fitted, 2));
}

void collide() {
    const std::array<std::uint8_t, 2> cells = {0, 1};
    const std::array kinds = {Tile::empty, Tile::solid};
    for (const ColliderDef& def :
         {ColliderDef{.shape = Plane{.point = {20, 0}, .normal = {-1, 0}}, .category = 1, .tag = 7},
          ColliderDef{Box{.center = {25, 0}, .size = {99, 10}, .rotation = 90}, 1, 7},
          ColliderDef{Circle{.center = {25, 0}, .radius = 5}, 1, 7},
          ColliderDef{Segment{.from = {21, -9}, .to = {21, 9}, .radius = 1}, 1, 7},
          ColliderDef{TileGrid{.cells = cells.data(),
          .cell_bytes = 1,
          .columns = 2,
          .rows = 1,
          .pitch = 0,
          .origin = {10, -5},
          .tile_size = {10, 10},
          .kinds = kinds},
                      1, 7}}) {
        World world;
        const Collider wall = world.add_collider({Circle{{0, 99}, 1}});
        CHECK(wall && wall.id != 0 && world.set_collider(wall, def));
        const Instance instance = world.play(dart());
        world.advance(0.5);
        CHECK(world.events().size() == 2 && world.events()[1].type == EventType::death);
        const Event hit = world.events()[0];
        CHECK(hit.type == EventType::hit && hit.instance == instance && hit.emitter == "dart" && hit.id == 0 &&
              hit.color == red);
        CHECK(is_about(hit.position.x, 20) && is_about(hit.velocity.x, 60) && is_about(hit.normal.x, -1) &&
              hit.collider == wall && hit.tag == 7);
        CHECK(hit.column == (std::holds_alternative<TileGrid>(def.shape) ? 1 : 0) && hit.row == 0);
        world.remove_collider(wall);
    }
}

// The keys of the frozen effect files that only a program can see.
void use_the_files() {
    Resources resources;
    resources.motions["rise"] = per_particle([](MotionParticle p) {
        p.vy = -10 + 0 * (p.x + p.y + p.vx + p.life + p.age + p.dt + p.random + p.data[motion_data_count - 1]);
    });
    World world({.max_catch_up = 9});
    const Instance moving = world.play(load_effect("effects/motion.toml", {.resources = resources}).value());
    world.advance(1.9);
    CHECK(is_about(world.particles().back().position.y, -19));
    CHECK(world.events().size() == 2 && world.events()[0].type == EventType::arrival &&
          world.events()[0].emitter == "homing");
    world.kill(moving);

    const Instance emitting = world.play(load_effect("effects/emission.toml").value());
    run(world, 30);
    CHECK(world.count(emitting, "head") == 1);
    world.stop(emitting);
    world.step();
    CHECK(world.count(emitting, "head") == 0 && world.count(emitting, "scenery") == 2);
}

void emit_by_hand() {
    const Motion push = [](const MotionBlock& block) {
        CHECK(block.instance && block.y.size() == block.count && block.life[0] > block.age[0] && block.random[0] < 1);
        block.x[0] += block.data[0][0] * block.dt[0] + 0 * (block.vx[0] + block.vy[0]);
    };
    const Image pair = {.width = 2, .height = 1, .pixels = {red, red}};
    const Resources resources = {
        .images = {{"atlas", pair}},
        .textures = {{"atlas", Texture{.handle = 9, .width = 2, .height = 1, .premultiplied = false}}},
        .regions = {{"dot", AtlasRegion{.atlas = "atlas", .region = Region{.x = 1, .y = 0, .width = 1, .height = 1}}}},
        .motions = {{"push", push}},
        .motions_optional = false};
    World world({.parallel_for = thread_pool(2)});
    const Instance instance = world.play(
        compile({.emitters = {{.name = "a", .motion = "push", .draw = Draw::sprite, .sprite = "dot"}}}, resources)
            .value(),
        {.keep_alive = true});
    CHECK(world.emit_particle(instance, "a",
                              ParticleDef{.position = Vec2{1, 2},
                                          .velocity = Vec2{0, 2},
                                          .life = 3.0F,
                                          .size = 4.0F,
                                          .rotation = 0.0F,
                                          .tint = red,
                                          .data = {10}}));
    run(world, 30);
    CHECK(is_about(world.particles().at(0).position.x, 6) && is_about(world.particles()[0].position.y, 3));
    CHECK(world.shatter(instance, "a", pair, Region{0, 0, 1, 1}) == 1);

    DrawList list;
    world.draw({.width = 64, .height = 64}, list);
    const Sprite& sprite = *list.calls()[0].sprite;
    CHECK(sprite.texture && sprite.texture->handle == 9 && sprite.frames.at(0) == Region{1, 0, 1, 1} &&
          sprite.image.pixels.at(0) == red);
    CHECK(sprite.image_id != 0 && sprite.frames_in_image.size() == 1 && sprite.palette_indices.empty());
}

void draw() {
    World world;
    const Instance instance = world.play(dart());
    run(world, 10);
    DrawList list((Allocator()));
    world.draw(View{.center = {10, 0}, .width = 16, .height = 16, .zoom = 2, .snap = true, .between_ticks = 1.0F}, list,
               Selection{.min_layer = 0, .max_layer = 0, .group = Group(), .instance = instance});
    CHECK(list.width() == 16 && list.height() == 16 && list.zoom() == 2 && list.origin() == Vec2{8, 8} &&
          list.camera() == Vec2{10, 0});
    CHECK(is_about(list.time(), 1.0 / 6) && list.batches(1, 2).empty());
    const DrawCall& call = list.calls()[0];
    const Batch& batch = list.batches()[0];
    CHECK(call.blend == batch.blend && call.filter == batch.filter && call.batches.size() == 1 && !batch.sprite &&
          batch.palette.empty());
    CHECK(batch.kind == MarkKind::quads && batch.layer == 0 && batch.camera == list.camera() && batch.size() == 1);
    CHECK(std::abs(batch.x[0]) <= 1 && batch.y[0] == 0 && batch.tail_x.empty() && batch.tail_y.empty() &&
          batch.frame.empty());
    CHECK(batch.extent[0] == (64U << 16U | 64U) && batch.detail[0] == 0 && batch.color[0] == red);
    const Mark mark = batch[0];
    CHECK(mark.position.x == batch.x[0] && mark.tail == Vec2() && mark.width == 4 && mark.height == 4 &&
          mark.rotation == 0 && !mark.mirrored);
    CHECK(mark.color == red && !mark.palette_index && mark.frame == 0 && mark.along == 0 && !mark.starts_ribbon);

    Mesh mesh((Allocator()));
    CHECK(mesh.build(list, call.batches) && mesh.vertices().size() == 4 && mesh.indices().size() == 6);
    const auto [x, y, u, v, color] = Vertex(mesh.vertices()[0]);
    CHECK(is_about(x, 4 + 2 * mark.position.x) && is_about(y + quad_nudge, 4) && u == 0 && v == 0 && color == red);

    std::array<std::uint8_t, 256> screen = {};
    Canvas canvas = Canvas::create(CanvasDef{.width = 16,
                                             .height = 16,
                                             .format = PixelFormat::indexed8,
                                             .palette = {{0, 0, 0}, red},
                                             .pixels = screen.data(),
                                             .pitch = 16,
                                             .dither = false,
                                             .parallel_for = {}})
                        .value();
    canvas.set_clip({0, 0, 16, 8});
    canvas.draw(list);
    CHECK(canvas.row(7)[8] == 1 && canvas.row(8)[8] == 0 && canvas.width() == canvas.height());
    canvas.clear({0, 0, 0});
    canvas.draw(list, call.batches);
    CHECK(canvas.to_image().pixels.at(7 * 16 + 8) == red);

    Blur blur = Blur::create({.radius = 1}, {}).value();
    CHECK(blur.update(list) && blur.update(list, 1) && blur.region().width > 8 && blur.picture().width == 16 &&
          blur.def().radius == 1);
    canvas.clear();
    canvas.draw(blur);
    canvas.draw(list, blur);
    CHECK(screen[7 * 16 + 8] == 1 && Blur::steps_per_second == 60);
    blur.clear();
    list.clear();
    CHECK(Blur::for_effect(load_effect("effects/blur.toml").value(), 1).value().lead_in() >= 0.5 &&
          !Blur::for_effect(dart()));
}

} // namespace

int main() {
    load();
    steer();
    collide();
    use_the_files();
    emit_by_hand();
    draw();
    return failures;
}
