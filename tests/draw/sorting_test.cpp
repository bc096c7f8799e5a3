// Sorting by y, slices of a list, and a view that is rotated.
#include "support/support.hpp"

namespace motes::test {
namespace {

constexpr View from_above = {.center = {3, -7}, .width = 400, .height = 400};

// The world y that each mark was sorted by, and that it is drawn at.
std::vector<std::pair<float, float>> grounds_and_places(const World& world, Sort sort) {
    DrawList list;
    world.draw(from_above, list, {.sort = sort});
    std::vector<std::pair<float, float>> all;
    for (const Batch& batch : list.batches()) {
        for (const float y : batch.y) {
            all.emplace_back(batch.ground + list.camera().y, y + list.camera().y);
        }
    }
    return all;
}

TEST(Sorting, ParticlesOfAllEmittersAndLayersComeInOrderOfYAndNoneIsLost) {
    World world;
    for (const std::string look :
         {"layer = 3", "draw = 'circle'\nsize = 3\nblend = 'add'", "draw = 'streak'\nlayer = -1", "space = 'local'"}) {
        const Effect effect = emitter("rate = 300\nlife = 2\nspeed = [10, 90]\n" + look);
        world.play(effect, {.position = {0, 20}});
        world.play(effect, {.position = {30, -40}, .rotation = 50});
    }
    run(world, 60);
    const auto sorted = grounds_and_places(world, Sort::particles);
    std::vector<float> wanted;
    for (const Particle& particle : world.particles()) {
        wanted.push_back(std::floor(particle.position.y));
    }
    std::sort(wanted.begin(), wanted.end());
    ASSERT_EQ(sorted.size(), wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        ASSERT_EQ(sorted[i], std::pair(wanted[i], wanted[i]));
    }
}

TEST(Sorting, AParticleKeepsTheGroundThatItsEmitterNames) {
    const std::string thrown = "offset.y = 5\nspeed = 100\ndirection = 270\ngravity.y = 100\n";
    for (const std::string space : {"space = 'world'\n", "space = 'local'\n"}) {
        for (const auto& [keys, sort, wanted] : {std::tuple("collision.floor = 12", Sort::particles, 42),
                                                 {"ground = 'birth'", Sort::particles, 35},
                                                 {"ground = 'birth'", Sort::instances, 35},
                                                 {"ground = 'instance'", Sort::particles, 30},
                                                 {"collision.floor = 12", Sort::instances, 30},
                                                 {"", Sort::particles, -3}}) {
            World world = with(single(std::string(thrown).append(space).append(keys)), {.position = {0, 30}});
            run(world, 29);
            EXPECT_EQ(grounds_and_places(world, sort), (std::vector{std::pair(static_cast<float>(wanted), -3.0F)}))
                << space << keys;
            world.shift_origin({0, 100});
            EXPECT_EQ(grounds_and_places(world, sort).at(0).first, static_cast<float>(wanted - 100)) << space << keys;
        }
    }
}

TEST(Sorting, InstancesLookAsIfEachWereDrawnByItselfFromTheBack) {
    World world;
    std::vector<Instance> from_the_back;
    for (const char* name : {"torch", "fire", "portal", "laser", "fire", "waterfall", "torch"}) {
        from_the_back.insert(from_the_back.begin(),
                             world.play(load_builtin_effect(name).value(),
                                        {.position = {0, -9.0F * static_cast<float>(from_the_back.size())}}));
    }
    run(world, 50);
    Canvas one_by_one = Canvas::create({.width = 400, .height = 400}).value();
    one_by_one.clear(black);
    DrawList list;
    for (const Instance instance : from_the_back) {
        world.draw(from_above, list, {.instance = instance});
        one_by_one.draw(list);
    }
    EXPECT_TRUE(picture(world, from_above, black, {.sort = Sort::instances}).pixels == one_by_one.to_image().pixels);
    EXPECT_FALSE(picture(world, from_above).pixels == one_by_one.to_image().pixels);
}

TEST(Sorting, ASpriteGoesBetweenTheSlicesInEitherAxes) {
    for (const Axes axes : {Axes(), Axes{.pixels_per_unit = 10, .y_up = true}}) {
        World world({.axes = axes});
        world.play(emitter("bursts = [{ count = 2 }]\noffset = { x = '8 * index - 4', y = '6 * index - 3' }\ndraw = "
                           "'square'\nsize = 8"));
        world.step();
        DrawList list;
        world.draw({.width = 32, .height = 32}, list, {.sort = Sort::particles});
        Canvas canvas = Canvas::create({.width = 32, .height = 32}).value();
        const float feet = axes.from_pixels({0, 1}).y;
        canvas.draw_slice(list, {.up_to = feet});
        EXPECT_EQ(pixel_at(canvas.to_image(), -4, 0), white);
        canvas.clear(red);
        canvas.draw_slice(list, {.after = feet});
        EXPECT_TRUE(pixel_at(canvas.to_image(), -4, 0) == red && pixel_at(canvas.to_image(), 4, 0) == white);
    }
}

TEST(Sorting, SlicesAddUpToTheWholeList) {
    World world;
    for (const char* name : {"smoke", "fire", "sparks", "rain", "laser"}) {
        world.play(load_builtin_effect(name).value(), {.position = {0, static_cast<float>(name[1] % 9 * 10)}});
    }
    run(world, 70);
    for (const Sort sort : {Sort::particles, Sort::none}) {
        DrawList list;
        world.draw(from_above, list, {.sort = sort});
        Canvas canvas = Canvas::create({.width = 400, .height = 400}).value();
        canvas.clear(black);
        std::optional<float> after;
        for (int y = -100; y < 150; y += 7) {
            canvas.draw_slice(list, {std::exchange(after, static_cast<float>(y)), static_cast<float>(y)});
        }
        canvas.draw_slice(list, {after});
        EXPECT_TRUE(canvas.to_image().pixels == picture(world, from_above, black, {.sort = sort}).pixels);
    }
}

TEST(Rotation, AQuarterTurnOfTheCameraTurnsPixelArtExactly) {
    World world;
    for (const std::string look : {"", "draw = 'circle'\nsize = [2, 9]", "draw = 'square'\nsize = 3\nheight = 6",
                                   "draw = 'sprite'\nsprite = 'digits'"}) {
        world.play(emitter("rate = 60\nlife = 2\nspeed = [10, 90]\ncolor = { pick = ['#f00', '#0f0'] }\n" + look));
    }
    run(world, 60);
    const Image upright = picture(world, {.center = {9, 4}, .width = 60, .height = 140});
    const Image turned = picture(world, {.center = {9, 4}, .width = 140, .height = 60, .rotation = 90});
    EXPECT_GT(lit(upright).size(), 500U);
    for (int y = -70; y < 70; ++y) {
        for (int x = -30; x < 30; ++x) {
            ASSERT_EQ(pixel_at(turned, y, -1 - x), pixel_at(upright, x, y)) << x << ", " << y;
        }
    }
}

TEST(Rotation, MarksLandWhereTheCameraPutsThemAndWeatherFillsTheCorners) {
    for (const bool y_up : {false, true}) {
        World world({.axes = {.y_up = y_up}});
        world.play(single("draw = 'sprite'\nsprite = 'glow'\nrotation = 10"), {.position = {100.25F, 0}});
        world.step();
        const DrawList list = list_of(
            world, {.center = {20.5F, 0}, .width = 400, .height = 400, .zoom = 2, .snap = false, .rotation = 30});
        const Mark mark = list.batches()[0][0];
        EXPECT_TRUE(is_near({list.origin().x + 2 * mark.position.x - 200, list.origin().y + 2 * mark.position.y - 200},
                            polar(2 * 79.75, y_up ? 30 : -30), 0.01));
        EXPECT_NEAR(mark.rotation, y_up ? 40 : 340, 0.01);
    }
    const World rain = with(emitter("bursts = [{ count = 900 }]\nshape = { type = 'box', width = 64, height = 64 "
                                    "}\nwrap = { width = 64, height = 64 }"));
    const auto seen = [&](float rotation) {
        return static_cast<double>(lit(picture(rain, {.width = 600, .height = 100, .rotation = rotation})).size());
    };
    EXPECT_NEAR(seen(60) / seen(0), 1, 0.1);
}

TEST(Sorting, InstancesInTheGamesOrderLookLikeADrawOfEach) {
    World world;
    std::vector<Effect> effects;
    for (const char* name : {"lightning", "boom", "magic", "snow", "slash", "coin_pickup", "fireworks"}) {
        effects.push_back(load_builtin_effect(name).value());
    }
    effects.push_back(emitter("rate = 90\nspeed = 60\ndraw = 'sprite'\nsprite = 'puff'\nsize = 20\nground = 'birth'\n"
                              "newest = 'behind'\ndissolve = { edge = 0.2, amount = 0.4 }"));
    std::vector<Instance> played;
    for (std::size_t i = 0; i < 48; ++i) {
        const auto place = static_cast<float>(i * 37 % 48);
        played.push_back(world.play(effects[i % effects.size()],
                                    {.position = {6 * place - 150, place}, .layer = static_cast<int>(i % 3)}));
        run(world, i % 4 == 0 ? 1 : 0);
    }
    run(world, 4);
    world.kill(played[7]);
    // Some are left out, so that those that are drawn are not all neighbours.
    std::vector<Instance> order;
    for (std::size_t i = 0; i < 40; ++i) {
        order.push_back(played[i * 11 % played.size()]);
    }
    const CanvasDef def = {.width = from_above.width, .height = from_above.height};
    Canvas each = Canvas::create(def).value();
    DrawList list;
    for (const Instance instance : order) {
        world.draw(from_above, list, {.instance = instance});
        each.draw(list);
    }
    order.insert(order.end(), {order[0], Instance()});
    world.draw_instances(from_above, list, order);
    Canvas together = Canvas::create(def).value();
    together.draw(list);
    EXPECT_GT(list.batches().size(), order.size());
    EXPECT_TRUE(together.to_image().pixels == each.to_image().pixels);

    world.draw_instances(from_above, list, {});
    EXPECT_TRUE(list.batches().empty());
}

} // namespace
} // namespace motes::test
