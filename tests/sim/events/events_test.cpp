// What comes of a particle's birth, path, hits and death: events for the game, and children.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

// One parent, and an emitter "child" with these keys.
Effect with_child(const std::string& parent, const std::string& child = "") {
    return effect_from("[[emitter]]\nname = 'parent'\nbursts = [{ count = 1 }]\n" + parent +
                       "\n[[emitter]]\nname = 'child'\nlife = 9\n" + child);
}

TEST(Events, AHitAndADeathTellAllAboutTheirMomentAtAnyTickRate) {
    for (const int rate : {7, 60, 144}) {
        World world({.tick_rate = 1.0 * rate});
        const Collider ground = world.add_collider({.shape = Plane{{0, 25}, {0, -1}}, .tag = 42});
        const Effect effect =
            single("name = 'drop'\nlife = 2\nspeed = 30\ndirection = 0\ndrift = { x = 10 }\ngravity = { y = 200 }\n"
                   "color = { gradient = ['#ff0000', '#0000ff'] }\nalpha = 0.6\n"
                   "collision = { type = 'die' }\nevents = { hit = true, death = true }");
        const Instance drop = world.play(effect, {.tint = {255, 255, 0}});
        const std::vector<Event> events = events_of(world, rate);
        ASSERT_EQ(events.size(), 2U);
        EXPECT_TRUE(events[0].type == EventType::hit && events[1].type == EventType::death);
        EXPECT_TRUE(events[0].collider == ground && events[0].tag == 42 && events[0].normal == (Vec2{0, -1}));
        EXPECT_TRUE(!events[1].collider && events[1].normal == Vec2{});
        for (const Event& event : events) {
            EXPECT_TRUE(event.instance == drop && event.emitter == "drop" && event.id == 0);
            EXPECT_TRUE(is_near(event.position, {20, 25}, rate == 7 ? 0.3 : 0.05)) << rate;
            EXPECT_TRUE(is_near(event.velocity, {40, 100}, 0.1)) << rate;
            EXPECT_EQ(event.color, (Color{191, 0, 0, 153}));
        }
    }
}

TEST(Events, EveryDeathIsReportedOnceHoweverShortTheLifeAndOnlyIfAskedFor) {
    World world;
    const std::string keys = "rate = 5000\nduration = 1\nlife = { pick = [0, 0.001, 0.0166667, 0.05, 0.3] }\n";
    const Instance slow = world.play(emitter(keys + "events = { death = true }"), {.time_scale = 0.37F});
    world.play(emitter(keys + "collision = { floor = 1 }\ngravity = { y = 900 }"));
    std::multiset<std::uint32_t> ids;
    for (int frame = 0; frame < 100; ++frame) {
        world.set_paused(slow, frame % 9 == 4);
        world.advance(0.05);
        for (const Event& event : world.events()) {
            ids.insert(event.id);
        }
    }
    EXPECT_EQ(ids.size(), 5000U);
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 5000U);
}

TEST(Events, EachBounceIsOneHitAndNoneComesAfterDeathInAPrewarmOrFromAKill) {
    World world;
    world.play(single("gravity = { y = 200 }\ncollision = { floor = 100 }\nevents = { hit = true }"));
    const std::vector<Event> hits = events_of(world, 500);
    ASSERT_EQ(hits.size(), 6U); // The next bounce would be under 0.05 px high.
    for (std::size_t n = 0; n < hits.size(); ++n) {
        EXPECT_NEAR(hits[n].velocity.y, 200 / std::pow(2, n), 0.3);
        EXPECT_FALSE(hits[n].collider);
    }

    const std::string falling =
        "speed = 60\ndirection = 90\nevents = { hit = true, death = true }\ncollision = { floor = 0.9 }\n";
    world.play(single(falling + "life = 0.01"));
    EXPECT_EQ(events_of(world, 2).size(), 1U);
    const Instance warm = world.play(emitter(falling + "rate = 99\nprewarm = 3"));
    EXPECT_TRUE(world.events().empty());
    world.kill(warm);
    EXPECT_TRUE(events_of(world, 2).empty());
}

// Between walls at x = -5 and 5, a particle hits one in each 1/200 s. That is three or four times in a tick.
World corridor(const WorldDef& def = {}) {
    World world(def);
    world.add_collider({.shape = Plane{{5, 0}, {-1, 0}}, .tag = 0});
    world.add_collider({.shape = Plane{{-5, 0}, {1, 0}}, .tag = 1});
    return world;
}

constexpr const char* rattling = "speed = 2000\ndrift = { y = 100 }\ncollision = { bounce = 1, friction = 0 }\n"
                                 "events = { hit = true }\nspawn = [{ on = 'hit', emitter = 'child' }]\n";

TEST(Events, EachOfSeveralHitsInATickHasItsEventAndItsChildren) {
    World world = corridor();
    world.play(with_child(std::string(rattling) + "direction = 0\nlife = 0.1"));
    const std::vector<Event> hits = events_of(world, 12);
    const std::vector<Particle> children = world.particles();
    ASSERT_EQ(hits.size(), 20U);
    ASSERT_EQ(children.size(), 20U);
    std::set<std::uint32_t> ids;
    for (std::size_t n = 0; n < hits.size(); ++n) {
        const double time = (static_cast<double>(n) + 0.5) / 200;
        const double side = n % 2 == 0 ? 1 : -1;
        EXPECT_EQ(hits[n].tag, n % 2);
        EXPECT_TRUE(is_near(hits[n].position, {5 * side, 100 * time}, 0.1)) << n;
        EXPECT_TRUE(is_near(hits[n].velocity, {2000 * side, 100}, 0.01)) << n;
        EXPECT_TRUE(is_near(hits[n].normal, -side, 0)) << n;
        EXPECT_TRUE(is_near(children[n].position, point(hits[n].position), 1e-3)) << n;
        EXPECT_NEAR(children[n].age, 0.2 - time, 1e-3);
        ids.insert(children[n].id);
    }
    EXPECT_EQ(ids.size(), 20U);
}

TEST(Events, SeveralHitsInATickComeInOneOrderOnAnyThreads) {
    const Effect effect = effect_from(std::string("[[emitter]]\nrate = 600000\nlife = 0.05\nspread = 360\n") +
                                      rattling + "[[emitter]]\nname = 'child'\nlife = 0.02");
    std::array worlds = {corridor(), corridor({.parallel_for = thread_pool(4)})};
    std::array<std::vector<Event>, 2> events;
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        worlds[i].play(effect);
        events[i] = events_of(worlds[i], 4);
        EXPECT_EQ(worlds[i].stats().dropped_events, 0U);
    }
    const auto are_same = [](const Event& a, const Event& b) { return a.id == b.id && a.position == b.position; };
    EXPECT_GT(events[0].size(), 100000U);
    EXPECT_TRUE(std::equal(events[0].begin(), events[0].end(), events[1].begin(), events[1].end(), are_same));
    EXPECT_EQ(worlds[0].hash(), worlds[1].hash());
}

TEST(Events, AreCappedAndOutliveTheirEffect) {
    World world({.max_events = 3});
    world.play(emitter("name = 'a name too long to be stored inside a string'\nbursts = [{ count = 5 }]\nlife = "
                       "0\nevents = { death = true }"));
    world.advance(0.1);
    world.play(emitter("rate = 1")); // This is when a World lets go of abandoned effects.
    ASSERT_EQ(world.events().size(), 3U);
    EXPECT_EQ(world.events()[2].emitter, "a name too long to be stored inside a string");
    EXPECT_EQ(world.stats().dropped_events, 2U);
    world.advance(0);
    EXPECT_TRUE(world.events().empty());
}

TEST(Children, AreBornAtTheParentsMomentAndPlaceAndInheritItsVelocity) {
    const std::string parent = "delay = 0.05\nlife = 0.5\nspeed = 40\ndirection = 0\ngravity = { y = 100 }\n";
    for (const int rate : {1, 7, 60}) {
        for (const char* spaces : {"ww", "lw", "wl", "ll"}) {
            const auto space = [&](int which) { return spaces[which] == 'l' ? "space = 'local'\n" : ""; };
            const Effect effect =
                with_child(parent + space(0) +
                               "spawn = [{ on = 'birth', emitter = 'child' }, { on = 'death', emitter = 'child' }]",
                           std::string(space(1)) + "inherit_velocity = 0.5\noffset = { x = 1 }");
            const auto all =
                after(effect, rate, {.position = {7, 0}, .rotation = 90, .scale = 2}, {.tick_rate = 1.0 * rate});
            ASSERT_EQ(all.size(), 2U) << rate << spaces;
            EXPECT_NEAR(all[0].age, 0.95, 1e-5);
            EXPECT_NEAR(all[1].age, 0.45, 1e-5);
            EXPECT_TRUE(is_near(all[0].position, {7, 2 + 40 * 0.95}, 1e-2)) << rate << spaces;
            EXPECT_TRUE(is_near(all[1].position, {7, 2 + 40 + 25 + 90 * 0.45}, 1e-2)) << rate << spaces;
        }
    }
}

TEST(Children, OfAHitLaunchOutOfTheSurfaceAndInheritTheBounce) {
    World world;
    world.add_collider({Plane{{50, 0}, {-1, -1}}});
    world.play(
        with_child("speed = 100\ndirection = -20\ncollision = { type = 'die' }\nspawn = [{ on = 'hit', emitter = "
                   "'child', count = 3, even = true }]",
                   "speed = 10\noutward = true\nspread = 90\ninherit_velocity = 1"),
        {.rotation = 20});
    run(world, 60);
    const auto all = world.particles();
    ASSERT_EQ(all.size(), 3U);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Complex velocity = polar(10, 180 + 45.0 * static_cast<double>(i)) + Complex(0, -100);
        EXPECT_TRUE(is_near(all[i].velocity, velocity, 1e-3));
        EXPECT_TRUE(is_near(all[i].position, 50.0 + velocity * 0.5, 0.1));
    }
}

TEST(Children, OfADeathByAHitLaunchOutOfTheSurfaceToo) {
    const auto all =
        after(with_child("speed = 60\ndirection = 60\ncollision = { type = 'die', floor = 9 }\nspawn = [{ on "
                         "= 'death', emitter = 'child' }]",
                         "speed = 10\noutward = true"),
              30);
    EXPECT_TRUE(is_near(all.at(0).velocity, {0, -10}, 1e-4));
}

TEST(Children, AlongThePathComeAtTheirRateAndAreTheSameAtAnyTickRate) {
    const Effect effect = with_child("delay = 0.01\nlife = 0.75\nspeed = 100\ndirection = 0\nspawn = [{ on = 'path', "
                                     "emitter = 'child', rate = 60 }]",
                                     "draw = 'circle'\nsize = [1, 9]");
    const auto usual = after(effect, 60);
    for (const int rate : {1, 30, 60, 144}) {
        const auto all = after(effect, rate, {}, {.tick_rate = 1.0 * rate});
        ASSERT_EQ(all.size(), 45U) << rate;
        for (std::size_t n = 0; n < all.size(); ++n) {
            EXPECT_NEAR(all[n].position.x, 100 * static_cast<double>(n) / 60, 1e-3);
            EXPECT_NEAR(all[n].age, 0.99 - static_cast<double>(n) / 60, 1e-5);
            EXPECT_TRUE(all[n].id == usual[n].id && all[n].width == usual[n].width);
        }
    }
}

TEST(Children, InheritTheColourOfTheMomentThroughGenerationsButNotItsAlpha) {
    const auto all = after(
        with_child("life = 0.1\ncolor = { gradient = ['#000000', '#ff800000'] }\nspawn = [{ on = 'death', emitter = "
                   "'child' }]",
                   "inherit_color = true\ncolor = '#80ffff'\nspawn = [{ on = 'birth', emitter = 'last' }]\n"
                   "[[emitter]]\nname = 'last'\ninherit_color = true"),
        10);
    ASSERT_EQ(all.size(), 2U);
    for (const Particle& p : all) {
        EXPECT_TRUE(std::abs(p.r - 0.5) < 0.01 && std::abs(p.g - 0.5) < 0.01 && p.b == 0 && p.a == 1);
    }
}

TEST(Children, ComeByChanceInTheirCountsAndThinWithQuality) {
    const auto children = [](const std::string& keys, float quality) {
        World world;
        world.set_quality(quality);
        world.play(
            effect_from("[[emitter]]\nbursts = [{ count = 4000 }]\nlife = 0\nspawn = [{ on = 'death', emitter = '1', " +
                        keys + " }]\n[[emitter]]"));
        world.step();
        return static_cast<double>(world.stats().particles);
    };
    EXPECT_NEAR(children("chance = 0.25", 1), 1000, 80);
    EXPECT_NEAR(children("count = [1, 4]", 1), 10000, 200);
    EXPECT_EQ(children("count = 10", 0.5F), 2000 * 5);
}

TEST(Children, OfAnArrivalAreBornOnTheTarget) {
    const auto all = after(
        with_child("life = 0.3\nhoming = { offset = { x = 70 } }\nspawn = [{ on = 'arrival', emitter = 'child' }]"),
        30);
    EXPECT_TRUE(is_near(all.at(0).position, 70, 1e-4));
}

TEST(Children, KeepAStoppedInstanceAliveUntilTheLastHasDied) {
    World world;
    const Instance rocket = world.play(with_child("rate = 1\nspawn = [{ on = 'death', emitter = 'child' }]"));
    world.step();
    world.stop(rocket);
    int finishes = 0;
    for (int tick = 2; tick <= 700; ++tick) {
        world.step();
        finishes += static_cast<int>(world.finished().size());
        ASSERT_EQ(world.alive(rocket), tick < 600) << tick;
    }
    EXPECT_EQ(finishes, 1);
}

TEST(Children, AreThereAfterAPrewarmJustAsIfItHadBeenPlayed) {
    const std::string parent = "rate = 20\nspeed = [9, 99]\ngravity = { y = 99 }\ncollision = { floor = 9 }\nspawn = "
                               "[{ on = 'hit', emitter = 'child' }]\n";
    const auto played = of("child", after(with_child(parent, "speed = 9"), 120));
    const auto warmed = of("child", after(with_child(parent + "prewarm = 2", "speed = 9"), 0));
    ASSERT_TRUE(played.size() > 10 && warmed.size() == played.size());
    for (std::size_t i = 0; i < played.size(); ++i) {
        EXPECT_TRUE(played[i].position == warmed[i].position && played[i].age == warmed[i].age);
    }
}

TEST(Children, InACycleStopAtItsDepth) {
    const auto births = [](const Effect& effect) {
        World world;
        world.play(effect);
        run(world, 60);
        EXPECT_EQ(world.stats().instances, 0U);
        return world.stats().births;
    };
    EXPECT_EQ(births(single("life = 0.1\nspawn = [{ on = 'death', emitter = '0', count = 2 }]")), 1U + 2 + 4 + 8 + 16);
    EXPECT_EQ(births(single("life = 0\nspawn = [{ on = 'birth', emitter = '1', depth = 9 }]\nname = 'a'",
                            "[[emitter]]\nname = '1'\nlife = 0\nspawn = [{ on = 'death', emitter = 'a', depth = 9 }]")),
              10U);
    // A chain that is no cycle is as long as it is written.
    std::string chain = "[[emitter]]\nbursts = [{ count = 1 }]\n";
    for (int next = 1; next < 100; ++next) {
        chain += "life = 0.001\nspawn = [{ on = 'death', emitter = '" + std::to_string(next) + "' }]\n[[emitter]]\n";
    }
    EXPECT_EQ(births(effect_from(chain + "life = 0")), 100U);
}

TEST(Children, ThatRunAwayAreHeldToTheBudgetInEachTick) {
    for (const char* life : {"0", "0.05"}) {
        World world({.max_particles = 2000});
        world.play(single(std::string("life = ") + life +
                          "\nspawn = [{ on = 'birth', emitter = '0', count = 3, depth = 64 }," +
                          " { on = 'death', emitter = '0', count = 1e9, depth = 64 }, { on = 'path', emitter = '0', "
                          "rate = 1e6, depth = 64 }]"));
        for (std::uint64_t tick = 1; tick <= 300; ++tick) {
            world.step();
            ASSERT_TRUE(world.stats().particles <= 2000 && world.stats().births <= 1 + 2000 * tick);
        }
        EXPECT_TRUE(world.stats().instances == 0 && world.stats().dropped_births > 0);
    }
}

TEST(Events, ByDefaultAllAreKeptAndALimitIsLoggedOnce) {
    const Effect rain = emitter("bursts = [{ count = 50000, every = 0.1 }]\nlife = 0.01\nevents = { death = true }");
    const World roomy = with(rain);
    EXPECT_EQ(roomy.events().size(), 50000U);
    EXPECT_EQ(roomy.events()[0].emitter_id, rain.emitter_id("0"));

    Diagnostics heard;
    World tight({.max_events = 10, .log = [&](const Diagnostic& it) { heard.push_back(it); }});
    tight.play(rain);
    run(tight, 20);
    EXPECT_TRUE(heard.size() == 1 && heard[0].problem == Problem::budget_full);
}

} // namespace
} // namespace motes::test
