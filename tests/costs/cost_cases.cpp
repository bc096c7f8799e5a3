// Does one piece of work beside some that it should not pay for. costs_test.py counts its instructions.
//
//     cost_cases CASE AMOUNT
#include <motes/bake.hpp>
#include <motes/motes.hpp>

#include <cstdio>
#include <cstdlib>
#include <map>

namespace motes::test {

/// Callgrind is told to count what happens in this function.
[[gnu::noinline]] bool counted(const std::function<bool()>& work) {
    const volatile bool is_done = work(); // So that the call is no jump.
    return is_done;
}

namespace {

Effect stream(const std::string& keys = "") {
    return load_effect_text("[[emitter]]\nrate = 15\nspeed = 20\n" + keys).value();
}

// A world with ten instances in layer and group 0.
struct Scene {
    Scene() {
        for (int i = 0; i < 10; ++i) {
            instance = world.play(effect);
        }
    }

    Scene& with_idle_effects(int count) {
        for (int i = 0; i < count; ++i) {
            world.kill(world.play(idle.emplace_back(stream())));
        }
        return *this;
    }

    // They are of the same effect, and each has a layer and a group of its own.
    Scene& with_others(int count) {
        for (int i = 1; i <= count; ++i) {
            world.play(effect, {.layer = i % 2 == 0 ? i : -i, .group = {i}});
        }
        return *this;
    }

    // The work is done twice, since the first time may allocate.
    bool count(const std::function<bool(Scene&)>& work) {
        for (int tick = 0; tick < 90; ++tick) {
            world.step();
        }
        return work(*this) && counted([&] { return work(*this); });
    }

    bool draw(const Selection& selection) {
        world.draw({.width = 640, .height = 360}, list, selection);
        return list.batches().size() == 1;
    }

    Effect effect = stream();
    std::vector<Effect> idle;
    World world;
    Instance instance;
    DrawList list;
    Snapshot snapshot;
};

bool frame(Scene& scene) {
    scene.world.kill(scene.world.play(scene.effect));
    scene.world.set_paused(Group{1}, false);
    scene.world.step();
    return scene.draw({});
}

bool rollback(Scene& scene) {
    return scene.world.save(scene.snapshot) && scene.world.restore(scene.snapshot);
}

bool load_with_atlas(int effects) {
    std::string png;
    const Diagnostics errors =
        write_png({1024, 1024, std::vector<Color>(std::size_t{1024} * 1024)}, [&](std::string_view bytes) {
            png += bytes;
            return true;
        });
    const std::string text =
        "[[sprite]]\nname = 's'\nimage = 'atlas.png'\nregion = { x = 0, y = 0, width = 8, height = 8 }\n"
        "[[emitter]]\nrate = 1\ndraw = 'sprite'\nsprite = 's'\n";
    Watcher watcher({.load = {.reader = [&](const std::string& path) { return path == "atlas.png" ? png : text; }}});
    return errors.empty() && counted([&] {
               int loaded = 0;
               for (int i = 0; i < effects; ++i) {
                   loaded += watcher.effect(std::to_string(i) + ".toml") ? 1 : 0;
               }
               return loaded == effects;
           });
}

bool load_beside_image(int side) {
    WatcherDef def = {.load = {.reader = [](const std::string& /*path*/) {
                          return std::string("[[emitter]]\nrate = 1\ndraw = 'sprite'\nsprite = 's'\n");
                      }}};
    const auto pixels = static_cast<std::size_t>(side) * static_cast<std::size_t>(side);
    def.load.resources = {.images = {{"atlas", {side, side, std::vector<Color>(pixels)}}},
                          .regions = {{"s", {"atlas", {0, 0, 8, 8}}}}};
    Watcher watcher(def);
    return counted([&] { return static_cast<bool>(watcher.effect("a.toml")); });
}

bool load_soft_shape_again(int is_intricate) {
    const std::string keys = std::string("draw = 'sprite'\nsprite = ") + (is_intricate != 0 ? "'puff'" : "'disc'");
    return stream(keys) && counted([&] { return static_cast<bool>(stream(keys)); });
}

// A minute of a slow stream: by a prewarm, or else tick by tick.
bool fill_the_sky(int prewarms) {
    const Effect effect = load_effect_text("[[emitter]]\nrate = 1\nlife = 99\ndrift = { x = 5 }\nprewarm = " +
                                           std::to_string(60 * prewarms))
                              .value();
    World world;
    return counted([&] {
        world.play(effect);
        for (int tick = 0; tick < 3600 && prewarms == 0; ++tick) {
            world.step();
        }
        return world.stats().particles == 60;
    });
}

// Among so many boxes, and a tile map as wide. The work is done twice, since the first time may allocate.
bool change_colliders(int count, bool removes_all) {
    World world;
    std::vector<Collider> boxes(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const std::div_t cell = std::div(i, 100);
        boxes[static_cast<std::size_t>(i)] =
            world.add_collider({Box{Vec2{static_cast<float>(cell.rem), static_cast<float>(cell.quot)} * 32, {16, 16}}});
    }
    const Collider map = world.add_collider({TileGrid{.columns = count, .rows = 9, .tile_size = {8, 8}, .copy = true}});
    std::size_t round = 0;
    const auto work = [&] {
        round += 1;
        for (const Collider box : removes_all&& round > 1 ? boxes : std::vector<Collider>()) {
            world.remove_collider(box);
        }
        world.set_collider(boxes[0], {Box{{900.0F * static_cast<float>(round), 0}, {16, 16}}});
        world.remove_collider(boxes[round]);
        const bool is_done =
            world.add_collider({Circle{{}, 1}}) && world.set_tile(map, static_cast<int>(round), 0, Tile::solid);
        world.step();
        return is_done;
    };
    world.step();
    return work() && counted(work);
}

// On a box, or on tiles that are the world's or the game's. Otherwise they fall too slowly to land.
bool step_debris(int ground, bool rests) {
    std::vector<std::uint8_t> cells(std::size_t{40} * 9);
    cells.resize(std::size_t{40} * 10, 1);
    World world;
    world.add_collider(ground == 0
                           ? ColliderDef{Box{{0, 80}, {640, 16}}}
                           : ColliderDef{TileGrid{cells.data(), 1, 40, 10, 0, {-320, -72}, {16, 16}, {}, ground == 1}});
    world.play(
        load_effect_text(
            "[[emitter]]\nbursts = [{ count = 4000 }]\nlife = 9\nshape = { type = 'box', width = 500, height = 99 }\n"
            "collision = { bounce = 0 }\ngravity = { y = " +
            std::string(rests ? "9000 }" : "1 }"))
            .value());
    for (int tick = 0; tick < 15; ++tick) {
        world.step();
    }
    return (world.particles()[0].velocity == Vec2{}) == rests && counted([&] {
               world.step();
               return true;
           });
}

const std::map<std::string, bool (*)(int)> cases = {
    {"collider", [](int n) { return change_colliders(n, false); }},
    {"all_colliders", [](int n) { return change_colliders(n, true); }},
    {"resting", [](int n) { return step_debris(n, true); }},
    {"falling", [](int n) { return step_debris(n, false); }},
    {"frame", [](int n) { return Scene().with_idle_effects(n).count(frame); }},
    {"rollback", [](int n) { return Scene().with_idle_effects(n).count(rollback); }},
    {"layer", [](int n) { return Scene().with_others(n).count([](Scene& it) {
                              return it.draw({0, 0});
                          }); }},
    {"group",
     [](int n) { return Scene().with_others(n).count([](Scene& it) { return it.draw({.group = Group{0}}); }); }},
    {"instance",
     [](int n) { return Scene().with_others(n).count([](Scene& it) { return it.draw({.instance = it.instance}); }); }},
    {"atlas", load_with_atlas},
    {"resources", load_beside_image},
    {"soft_shape", load_soft_shape_again},
    {"prewarm", fill_the_sky}};

} // namespace
} // namespace motes::test

int main(int argc, char** argv) {
    const auto found = argc == 3 ? motes::test::cases.find(argv[1]) : motes::test::cases.end();
    if (found == motes::test::cases.end() || !found->second(std::stoi(argv[2]))) {
        std::fputs("cost_cases: there is no such case, or its work was not done\n", stderr);
        return 1;
    }
}
