// Polygons, chains, sloping tiles, and the tiles that a world keeps.
#include "sim/collision/terrain.hpp"

#include <random>

namespace motes::test {
namespace {

using Wall = std::pair<Complex, Complex>;

// Each ray from `source` must end where a plain search of the walls says, unless it passes close to a wall's end.
void expect_rays_to_end_on(World& world, Vec2 source, const std::vector<Wall>& walls) {
    constexpr std::uint32_t rays = 360;
    for (const char* speed : {"200", "9000"}) { // The slow ones meet one face at a time.
        const Instance instance = world.play(emitter("bursts = [{ count = 360, even = true }]\ncollision = { type = "
                                                     "'die' }\nevents = { hit = true }\nlife = 2\nspeed = " +
                                                     std::string(speed)),
                                             {.position = source});
        std::map<std::uint32_t, Event> hits;
        for (const Event& hit : events_of(world, 60)) {
            hits[hit.id] = hit;
        }
        world.kill(instance);
        int checked = 0;
        for (std::uint32_t id = 0; id < rays; ++id) {
            double nearest = HUGE_VAL;
            Complex normal;
            bool is_unclear = false;
            for (const auto& [a, b] : walls) {
                const Complex from = (a - point(source)) * polar(1, -1.0 * id);
                const Complex to = (b - point(source)) * polar(1, -1.0 * id);
                const double distance = from.real() + (to - from).real() * from.imag() / (from - to).imag();
                is_unclear = is_unclear || std::min(std::abs(from.imag()), std::abs(to.imag())) < 0.1;
                if (from.imag() * to.imag() < 0 && distance > 0 && distance < nearest) {
                    nearest = distance;
                    normal = (b - a) / std::abs(b - a) * Complex(0, from.imag() < 0 ? 1 : -1);
                }
            }
            if (!is_unclear) {
                ASSERT_EQ(hits.contains(id), nearest < 190) << id;
            }
            if (!is_unclear && hits.contains(id)) {
                ASSERT_TRUE(is_near(hits[id].normal, normal, 1e-4)) << id;
                ASSERT_NEAR(((point(hits[id].position - source) - polar(nearest, id)) / normal).real(), 0, 2 * skin)
                    << id;
                checked += 1;
            }
        }
        EXPECT_GT(checked, 25);
    }
}

std::vector<Wall> walls_of(std::span<const Vec2> points, Complex position, double degrees, bool is_closed) {
    std::vector<Wall> walls;
    for (std::size_t i = 0; i + (is_closed ? 0 : 1) < points.size(); ++i) {
        walls.emplace_back(position + point(points[i]) * polar(1, degrees),
                           position + point(points[(i + 1) % points.size()]) * polar(1, degrees));
    }
    return walls;
}

TEST(ColliderShapes, RaysEndOnAPolygonOfEitherWindingAndOnAChain) {
    std::vector<Vec2> points = {{-20, -9}, {0, -25}, {22, -14}, {30, 9}, {4, 21}, {-17, 12}};
    for (int side = 0; side < 2; ++side, std::reverse(points.begin(), points.end())) {
        World solid = world_with({{Polygon{points, {40, 20}, 35}}});
        expect_rays_to_end_on(solid, {-3, 1}, walls_of(points, {40, 20}, 35, true));
        for (const bool is_closed : {false, true}) {
            World hollow = world_with({{Chain{points, {4, 2}, -70, 0, is_closed}}});
            expect_rays_to_end_on(hollow, {-3, 1}, walls_of(points, {4, 2}, -70, is_closed));
        }
    }
}

TEST(ColliderShapes, RaysEndOnEverySlopeAsItIsSeenOnTheScreen) {
    const std::vector<std::pair<Tile, std::vector<Vec2>>> outlines = {
        {Tile::slope_up, {{0, 1}, {1, 0}, {1, 1}}},
        {Tile::slope_down, {{0, 0}, {1, 1}, {0, 1}}},
        {Tile::slope_up_low, {{0, 1}, {1, 0.5F}, {1, 1}}},
        {Tile::slope_up_high, {{0, 0.5F}, {1, 0}, {1, 1}, {0, 1}}},
        {Tile::slope_down_high, {{0, 0}, {1, 0.5F}, {1, 1}, {0, 1}}},
        {Tile::slope_down_low, {{0, 0.5F}, {1, 1}, {0, 1}}},
        {Tile::ceiling_up, {{0, 0}, {1, 0}, {0, 1}}},
        {Tile::ceiling_down, {{0, 0}, {1, 0}, {1, 1}}}};
    for (auto [tile, corners] : outlines) {
        for (Vec2& corner : corners) {
            corner = {48 * corner.x, 32 * corner.y};
        }
        for (const Vec2 source : {Vec2{21, -17}, Vec2{30, 49}, Vec2{-9, 20}, Vec2{55, 13}}) {
            SCOPED_TRACE(testing::Message() << static_cast<int>(tile) << " from " << source.x);
            World world;
            world.set_tile(world.add_collider({TileGrid{
                               .columns = 3, .rows = 3, .origin = {-48, -32}, .tile_size = {48, 32}, .copy = true}}),
                           1, 1, tile);
            expect_rays_to_end_on(world, source, walls_of(corners, 0, 0, true));
        }
        // With y up, rows count upwards, and the tile looks the same.
        World flipped({.axes = {.y_up = true}});
        flipped.set_tile(flipped.add_collider({TileGrid{
                             .columns = 1, .rows = 2, .origin = {0, -32}, .tile_size = {48, 32}, .copy = true}}),
                         0, 0, tile);
        World plain = world_with({{Polygon{corners}}});
        for (const bool from_below : {false, true}) {
            const Effect drop = single(std::string("speed = 100\ncollision = { type = 'stick' }\ndirection = ") +
                                       (from_below ? "270" : "90"));
            flipped.play(drop, {.position = {12, from_below ? -40.0F : 8.0F}});
            plain.play(drop, {.position = {12, from_below ? 40.0F : -8.0F}});
        }
        run(flipped, 30);
        run(plain, 30);
        for (std::size_t i = 0; i < 2; ++i) {
            EXPECT_TRUE(
                is_near(flipped.particles().at(i).position, std::conj(point(plain.particles().at(i).position)), skin));
        }
    }
}

TEST(ColliderShapes, ASliderGoesDownTilesAPolygonAndAChainAsItDoesAPlane) {
    Map steep({"a      ", "#a     ", "##a    ", "###a   ", "####a  ", "#####a ", "######a"});
    Map gentle({"hl      ", "##hl    ", "####hl  ", "######hl"});
    steep.kinds['a'] = Tile::slope_down;
    gentle.kinds['h'] = Tile::slope_down_high;
    gentle.kinds['l'] = Tile::slope_down_low;
    for (const float fall : {1.0F, 0.5F}) {
        const std::array<Vec2, 4> points = {{{0, 0}, {9, 9 * fall}, {56, 56 * fall}, {0, 56 * fall}}};
        const Complex down = Complex(1, fall) / std::hypot(1, fall);
        for (const ColliderDef& hill :
             {ColliderDef{(fall == 1 ? steep : gentle).grid()}, ColliderDef{Polygon{points, {-16, 0}}},
              ColliderDef{Chain{points, {-16, 0}}},
              ColliderDef{Chain{.points = points, .position = {-16, 0}, .one_sided = true}}}) {
            for (const int rate : {30, 60, 144}) {
                for (const int radius : {0, 2}) {
                    World world = world_with({hill}, rate);
                    world.play(single("gravity = { y = 100 }\nevents = { hit = true }\ncollision = { type = 'slide', "
                                      "friction = 0.1, radius = " +
                                      std::to_string(radius) + " }"),
                               {.position = {-12, 4 * fall - 0.01F}});
                    const std::size_t hits = events_of(world, rate).size();
                    const Complex went = (point(only(world).position) - Complex(-12, 4 * fall)) / down;
                    EXPECT_NEAR(went.real(), 50 * (down.imag() - 0.1 * down.real()), 0.15)
                        << hill.shape.index() << " " << fall << " " << rate << " " << radius;
                    EXPECT_EQ(hits, 1U);
                }
            }
        }
    }
}

TEST(ColliderShapes, NothingLeavesACaveOfSlopesOrEntersAPolygon) {
    Map cave({"#######", "##u d##", "#u   d#", "#     #", "#a   b#", "##a b##", "#######"});
    for (const auto& [letter, tile] : {std::pair('u', Tile::ceiling_up),
                                       {'d', Tile::ceiling_down},
                                       {'a', Tile::slope_down},
                                       {'b', Tile::slope_up}}) {
        cave.kinds[static_cast<unsigned char>(letter)] = tile;
    }
    constexpr std::array<Vec2, 3> rock = {{{-5, 0}, {6, 1}, {0, 7}}};
    for (const char* response : {"bounce = 1, friction = 0", "type = 'slide'", "radius = 1.5"}) {
        World world = world_with({{cave.grid()}, {Polygon{rock, {12, 28}}}});
        world.play(emitter(std::string("bursts = [{ count = 200 }]\nlife = 9\ngravity = { y = 500 }\nspeed = { pick = "
                                       "[30, 300, 1e4] }\ncollision = { ") +
                           response + " }"),
                   {.position = {12, 20}});
        for (int tick = 0; tick < 90; ++tick) {
            world.step();
            ASSERT_EQ(world.stats().particles, 200U) << response;
            for (const Particle& p : world.particles()) {
                const Complex at = point(p.position) - Complex(12, 28);
                const auto is_behind = [&](const Wall& wall) {
                    return ((at - wall.first) / (wall.second - wall.first)).imag() > 0;
                };
                const std::vector<Wall> walls = walls_of(rock, 0, 0, true);
                ASSERT_FALSE(std::all_of(walls.begin(), walls.end(), is_behind));
                ASSERT_TRUE(std::abs(at.real()) + std::abs(at.imag()) < 24 &&
                            std::max(std::abs(at.real()), std::abs(at.imag())) < 20);
            }
        }
    }
}

TEST(ColliderShapes, APolygonIsRoundedByItsRadiusAndPutsOutWhatIsBornInIt) {
    constexpr std::array<Vec2, 6> square = {{{-10, -10}, {0, -10}, {10, -10}, {10, 10}, {-10, 10}, {-10, -10}}};
    for (const auto& [from, to] : {std::pair(Vec2{7, 2}, Complex(15, 2)), {{11, 11}, Complex(10, 10) + polar(5, 45)}}) {
        World world = world_with({{Polygon{.points = square, .radius = 3}}});
        world.play(single("collision = { radius = 2 }"), {.position = from});
        run(world, 2);
        EXPECT_TRUE(is_near(only(world).position, to, skin));
    }
}

TEST(ColliderShapes, AOneSidedChainStopsOnlyWhatComesFromItsFrontInEitherAxes) {
    constexpr std::array<Vec2, 3> ledge = {{{-20, 0}, {1, 0}, {20, 0}}};
    for (const bool y_up : {false, true}) {
        for (const float from : {-10.0F, 10.0F}) {
            World world({.axes = {.y_up = y_up}});
            world.add_collider({Chain{.points = ledge, .one_sided = true}});
            world.emit_particle(world.play(emitter("collision = { bounce = 0 }"), {.keep_alive = true}), "0",
                                {.position = Vec2{0, from}, .velocity = Vec2{0, -4 * from}});
            run(world, 30);
            EXPECT_NEAR(only(world).position.y, from < 0 ? 0 : -10, 2 * skin) << y_up;
        }
    }
}

TEST(ColliderShapes, ABadPolygonOrChainIsRefusedWithItsCause) {
    const std::vector<std::tuple<std::vector<Vec2>, bool, std::string>> bad = {
        {{{0, 0}, {1, 0}}, false, "number of a polygon's points"},
        {std::vector<Vec2>(257), false, "256"},
        {{{0, 0}, {9, 0}, {4, 2}, {4, 9}}, false, "convex"},
        {{{0, 0}, {9, 9}, {9, 0}, {0, 9}}, false, "convex"},
        {{{0, -10}, {6, 8}, {-10, -3}, {10, -3}, {-6, 8}}, false, "convex"},
        {{{0, 0}, {1, 1}, {3, 3}}, false, "one line"},
        {{{1, 1}, {1, 1}, {1, 1}}, false, "one line"},
        {{{0, 0}, {1, 0}, {NAN, 1}}, false, "point"},
        {{}, true, "number of a chain's points"},
        {{{2, 2}, {2, 2}}, true, "one place"}};
    std::string said;
    World world({.log = [&](const Diagnostic& refusal) { said = refusal.message; }});
    for (const auto& [points, is_chain, cause] : bad) {
        EXPECT_FALSE(world.add_collider(is_chain ? ColliderDef{Chain{points}} : ColliderDef{Polygon{points}}));
        EXPECT_NE(said.find(cause), std::string::npos) << said;
    }
}

TEST(OwnTiles, AreCopiedHashedRestoredAndKeptWhenTheGridMoves) {
    std::string said;
    World world({.log = [&](const Diagnostic& refusal) { said = refusal.message; }});
    Map map({"#   ", " =  "});
    TileGrid grid = map.grid();
    const Collider borrowed = world.add_collider({grid});
    grid.copy = true;
    const Collider own = world.add_collider({grid});
    map.cells[0] = ' ';
    EXPECT_TRUE(world.tile(own, 0, 0) == Tile::solid && world.tile(own, 1, 1) == Tile::platform);
    EXPECT_TRUE(world.tile(borrowed, 0, 0) == Tile::empty && world.tile(own, -1, 0) == Tile::empty);

    Snapshot snapshot;
    world.save(snapshot);
    const std::uint64_t hash = world.hash();
    EXPECT_TRUE(world.set_tile(own, 0, 0, Tile::slope_up) && world.hash() != hash);
    EXPECT_TRUE(world.set_tile(own, 0, 0, Tile::solid) && world.hash() == hash);
    world.set_tile(own, 3, 1, Tile::solid);
    grid.cells = nullptr;
    grid.origin.x += 8;
    EXPECT_TRUE(world.set_collider(own, {grid}) && world.tile(own, 3, 1) == Tile::solid);
    grid.rows = 3;
    EXPECT_TRUE(world.set_collider(own, {grid}) && world.tile(own, 3, 1) == Tile::empty);
    world.restore(snapshot);
    EXPECT_TRUE(world.hash() == hash && world.tile(own, 0, 0) == Tile::solid && world.tile(own, 3, 1) == Tile::empty);
    World other;
    EXPECT_TRUE(other.restore(snapshot) && other.tile(own, 1, 1) == Tile::platform);

    const auto is_refused = [&](bool result, const char* cause) {
        return !result && said.find(cause) != std::string::npos;
    };
    EXPECT_TRUE(is_refused(world.set_tile(borrowed, 0, 0, Tile::solid), "copy"));
    EXPECT_TRUE(is_refused(world.set_tile(own, 4, 0, Tile::solid), "column"));
    EXPECT_TRUE(is_refused(world.set_tile(own, 0, -1, Tile::solid), "row"));
    EXPECT_TRUE(is_refused(world.set_tile(own, 0, 0, static_cast<Tile>(99)), "kind"));
    EXPECT_TRUE(is_refused(world.set_tile(world.add_collider(grounds[0]), 0, 0, Tile::solid), "not a tile grid"));
}

TEST(OwnTiles, GiveTheSameBitsAsTheGamesAndAsOnesSetOneByOne) {
    std::mt19937 random(5);
    std::vector<Tile> kinds(40);
    for (std::uint8_t k = 0; k <= static_cast<std::uint8_t>(Tile::ceiling_down); ++k) {
        kinds[k] = static_cast<Tile>(k);
    }
    std::vector<std::uint8_t> cells(std::size_t{40} * 30);
    std::generate(cells.begin(), cells.end(), [&] { return static_cast<std::uint8_t>(random() % 40); });
    std::array<std::uint64_t, 3> hashes = {};
    for (std::size_t way = 0; way < hashes.size(); ++way) {
        World world;
        const Collider grid = world.add_collider(
            {TileGrid{way < 2 ? cells.data() : nullptr, 1, 40, 30, 0, {-240, -150}, {12, 10}, kinds, way > 0}});
        for (int i = 0; way == 2 && i < 40 * 30; ++i) {
            world.set_tile(grid, i % 40, i / 40, kinds[cells[static_cast<std::size_t>(i)]]);
        }
        world.play(emitter("rate = 1500\nlife = 2\nshape = { type = 'box', width = 520, height = 340 }\nspeed = [0, "
                           "300]\ngravity = { y = 400 }\ncollision = { radius = [0, 1] }"));
        run(world, 90);
        hashes[way] = hash_of_marks(world);
    }
    EXPECT_TRUE(hashes[1] == hashes[0] && hashes[2] == hashes[0]);
}

TEST(ColliderTree, FindsTheSameAfterAnyHistoryOfChanges) {
    std::mt19937 random(2);
    const auto somewhere = [&] {
        return ColliderDef{
            Circle{{static_cast<float>(random() % 600) - 300, static_cast<float>(random() % 250) + 40}, 2}};
    };
    World world;
    std::vector<std::pair<Collider, ColliderDef>> all;
    for (int round = 0; round < 1500; ++round) {
        const std::size_t which = all.empty() ? 0 : random() % all.size();
        if (const auto choice = random() % 4; choice < 2 || all.empty()) { // Half come in a row, as a level's do.
            const ColliderDef def =
                choice == 0 ? somewhere() : ColliderDef{Circle{{static_cast<float>(round) / 3 - 250, -60}, 0.1F}};
            all.emplace_back(world.add_collider(def), def);
        } else if (choice == 2) {
            world.teleport_collider(all[which].first, all[which].second = somewhere());
        } else {
            world.remove_collider(all[which].first);
            all.erase(all.begin() + static_cast<std::ptrdiff_t>(which));
        }
        if (round % 3 == 0) {
            run(world, 1);
        }
    }
    World fresh;
    for (const auto& [collider, def] : all) {
        fresh.add_collider(def);
    }
    for (World* const it : {&world, &fresh}) {
        it->play(emitter("bursts = [{ count = 999 }]\nspeed = 500\ncollision = {}"), {.seed = 1});
        run(*it, 40);
    }
    EXPECT_EQ(hash_of_marks(world), hash_of_marks(fresh));
    EXPECT_EQ(world.hash(), fresh.hash());
}

} // namespace
} // namespace motes::test
