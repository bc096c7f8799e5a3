// Particles that rest fall asleep, and wake when what holds them changes.
#include "sim/collision/terrain.hpp"
#include "sim/world/world_state.hpp"

namespace motes::test {
namespace {

std::size_t sleepers(const World& world) {
    const detail::Pool& pool = detail::WorldAccess::state(world).sim.effects[0].pools[0];
    const float* const keys = pool.columns_at(pool.runs[0].first)[detail::Column::rest_key];
    return static_cast<std::size_t>(std::count_if(
        keys, keys + pool.runs[0].used, [](const float& key) { return detail::bit_copy<std::uint32_t>(key) != 0; }));
}

TileGrid copy_of(TileGrid grid) {
    grid.copy = true;
    return grid;
}

Effect grain(const std::string& keys = "", const std::string& collision = "") {
    return single("life = 99\ngravity = { x = '$push', y = 400 }\nwind = 1\n" + keys +
                      "\ncollision = { bounce = 0, friction = 0.5" + collision + " }",
                  "[params]\npush = 0\nbulk = 0\n");
}

TEST(Sleep, ComesOnEveryKindOfBedAndLastsThroughGustsThatFrictionHolds) {
    std::vector<std::vector<ColliderDef>> beds = {{},
                                                  {{copy_of(ground_map.grid())}},
                                                  {{Plane{{0, 16}, {0.2F, -1}}}},
                                                  {{Circle{{0, 36}, 20}}},
                                                  {{Segment{{-30, -50}, {0, 16}}}, {Segment{{0, 16}, {30, -50}}}}};
    for (const ColliderDef& ground : grounds) {
        beds.push_back({ground});
    }
    for (std::size_t bed = 0; bed < beds.size(); ++bed) {
        World world = world_with(beds[bed]);
        const Instance instance = world.play(grain("", bed == 0 ? ", floor = 16" : ""));
        run(world, 120);
        const Vec2 place = only(world).position;
        for (int tick = 0; tick < 9; ++tick) {
            world.set_param(instance, "push", 9 * tick - 40);
            world.step();
            ASSERT_TRUE(sleepers(world) == 1 && only(world).position == place) << bed;
        }
    }
}

TEST(Sleep, EndsWhenAnythingThatHeldItChanges) {
    struct Scene {
        World world;
        Instance instance;
        Collider ground;
        Map map = Map({"    ", "    ", "####"});
    };
    struct Case {
        std::function<void(Scene&)> change;
        Complex expected; // How far it goes in half a second.
        bool is_copied = true;
    };
    const Complex falls = {0, 50};
    const auto lower = [](Scene& it) {
        TileGrid grid = copy_of(it.map.grid());
        grid.origin.y += 20;
        it.world.teleport_collider(it.ground, {grid});
    };
    const std::vector<Case> cases = {
        {[](Scene& it) { it.world.remove_collider(it.ground); }, falls},
        {[](Scene& it) { it.world.set_tile(it.ground, 2, 2, Tile::empty); }, falls},
        {[](Scene& it) { it.map.cells[10] = ' '; }, falls, false},
        {[](Scene& it) { it.map.kinds['#'] = Tile::empty; }, falls, false},
        {[](Scene& it) { it.world.set_collider(it.ground, {.shape = copy_of(it.map.grid()), .category = 2}); }, falls},
        {[](Scene& it) {
             it.world.set_collider(it.ground, {copy_of(Map({"    ", "    ", "#   "}).grid())});
         },
         falls},
        {lower, {0, 20}},
        {[](Scene& it) {
             it.world.add_collider({Box{{4, 20}, {40, 12}}});
         },
         {0, -2}},
        {[](Scene& it) { it.world.set_param(it.instance, "push", 240); }, (240 - 200) / 8.0},
        {[](Scene& it) { it.world.set_param(it.instance, "bulk", 3); }, {0, -3}},
        {[](Scene& it) {
             it.world.set_wind({210, 0});
         },
         (210 - 200) / 2.0},
        {[](Scene& it) { // More changes than are noted one by one.
             for (int i = 0; i < 2000; ++i) {
                 it.world.add_collider({Circle{{900, static_cast<float>(i)}, 1}});
             }
             it.world.remove_collider(it.ground);
         },
         falls},
        {[](Scene& it) {
             it.world.set_paused(it.instance, true);
             it.world.remove_collider(it.ground);
             run(it.world, 3);
             it.world.set_paused(it.instance, false);
         },
         falls},
        {[](Scene& it) {
             Snapshot snapshot;
             it.world.set_tile(it.ground, 2, 2, Tile::empty);
             it.world.save(snapshot);
             run(it.world, 3);
             it.world.restore(snapshot);
         },
         falls},
    };
    for (std::size_t k = 0; k < cases.size(); ++k) {
        Scene scene;
        scene.ground = scene.world.add_collider({cases[k].is_copied ? copy_of(scene.map.grid()) : scene.map.grid()});
        scene.instance = scene.world.play(grain("", ", mask = 1, radius = '$bulk'"), {.position = {4, 0}});
        run(scene.world, 60);
        ASSERT_EQ(sleepers(scene.world), 1U);
        const Vec2 place = only(scene.world).position;
        cases[k].change(scene);
        run(scene.world, 30);
        EXPECT_TRUE(is_near(only(scene.world).position - place, cases[k].expected, 0.1)) << k;
    }
}

TEST(Sleep, EndsIfAnEditChangesWhatItCanHitOrItsFloorGivesWay) {
    World edited = world_with({grounds[0]});
    const Effect before = grain();
    edited.play(before);
    run(edited, 60);
    edited.replace(before, grain("", ", mask = 2"));
    run(edited, 30);
    EXPECT_NEAR(only(edited).position.y, 66, 0.1);

    World world;
    world.play(grain("", ", floor = 16, fallback_floor = true"));
    run(world, 60);
    world.add_collider({Circle{{900, 0}, 1}});
    run(world, 30);
    EXPECT_NEAR(only(world).position.y, 66, 0.1);
}

TEST(Sleep, EndsIfItsOwnUpdateLiftsOrKicksIt) {
    for (const char* update : {"y -= frame == 70 ? 9 : 0", "vy -= frame == 70 ? 300 : 0"}) {
        World world = world_with({grounds[0]});
        world.play(grain(std::string("update = '") + update + "'"));
        run(world, 73);
        EXPECT_LT(only(world).position.y, 9) << update;
    }
}

// Waking must move nothing by itself, or a collider that only passes by would be seen to.
TEST(Sleep, ChangesNoParticlesPlace) {
    const auto scene = [](bool keeps_awake) {
        World world =
            world_with({{Segment{{-60, 0}, {0, 30}}}, {Segment{{0, 30}, {40, 20}}}, {Box{{70, 24}, {60, 8}}}});
        world.play(emitter(
            "rate = 100\nlife = 9\nspeed = [0, 90]\ngravity = { y = 400 }\ncollision = { friction = [0, 0.8] }"));
        for (int tick = 0; tick < 180; ++tick) {
            if (keeps_awake) {
                world.remove_collider(world.add_collider({Box{{}, {999, 999}}}));
            }
            world.step();
        }
        EXPECT_GT(sleepers(world), 50U);
        return world.particles();
    };
    const std::vector<Particle> slept = scene(false);
    const std::vector<Particle> woken = scene(true);
    ASSERT_EQ(slept.size(), woken.size());
    for (std::size_t i = 0; i < slept.size(); ++i) {
        ASSERT_TRUE(is_near(slept[i].position, point(woken[i].position), skin)) << i;
    }
}

} // namespace
} // namespace motes::test
